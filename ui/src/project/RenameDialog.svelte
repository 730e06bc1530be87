<script lang="ts">
  import { refusal } from '../backend/failure';
  import Dialog from '../design/Dialog.svelte';
  import Notice from '../design/Notice.svelte';
  import type { Thing } from './kinds';
  import { project } from './project.svelte';

  let { thing, close }: { thing: Thing; close: () => void } = $props();
  let name = $derived(thing.name);
  let error = $state<string | null>(null);

  async function run() {
    error = await refusal(project.set(thing.id, 'name', name));
    if (!error) close();
  }
</script>

<Dialog title="Rename {thing.name}" action={{ label: 'Rename', run }} width={400} {close}>
  <input
    class={['box', { invalid: error }]}
    aria-label="Name"
    spellcheck="false"
    data-autofocus
    bind:value={name}
    onfocus={(event) => event.currentTarget.select()}
  />
  {#if error}<Notice>{error}</Notice>{:else if thing.kind !== 'variant'}<p class="hint">
      Formulas that use it follow the new name.
    </p>{/if}
</Dialog>
