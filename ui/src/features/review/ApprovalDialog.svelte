<!-- Asks who gives a verdict on a snapshot, as several people may use one window. -->
<script lang="ts">
  import type { Approval } from '../../backend/bindings';
  import Dialog from '../../design/Dialog.svelte';
  import { APPROVALS } from './approval';

  interface Props {
    snapshot: string;
    approval: Approval;
    save: (reviewer: string) => Promise<unknown>;
    close: () => void;
  }

  let { snapshot, approval, save, close }: Props = $props();

  let reviewer = $state('');

  async function run() {
    if (await save(reviewer.trim())) close();
  }
</script>

<Dialog title="{snapshot}: {APPROVALS[approval].label}" action={{ label: 'Record', run }} {close}>
  <input class="box" aria-label="Reviewer" placeholder="Your name" data-autofocus bind:value={reviewer} />
  <p class="hint">The name stands beside the verdict, here and in reports.</p>
</Dialog>
