<script lang="ts">
  import type { TypePreview } from '../backend/bindings';
  import Dialog from '../design/Dialog.svelte';
  import Notice from '../design/Notice.svelte';
  import { count } from '../lib/numbers';
  import Examples from './Examples.svelte';

  interface Props {
    title: string;
    preview: TypePreview;
    apply: () => Promise<unknown>;
    close: () => void;
  }

  let { title, preview, apply, close }: Props = $props();
  const { converted, failing, examples, notes } = $derived(preview);
</script>

<Dialog
  {title}
  action={{ label: failing ? 'Change anyway' : 'Change type', run: () => apply().then(close), focus: true }}
  width={520}
  {close}
>
  {#if converted > 0}<Notice tone="good">{count(converted, 'cell')} would convert.</Notice>{/if}
  {#if failing > 0}
    <Notice tone="warn">
      {count(failing, 'cell')} would not convert. What was typed is kept, and listed as a problem.
    </Notice>
    <Examples {examples} />
  {/if}
  {#each notes as note, index (index)}<Notice tone="info">{note}</Notice>{/each}
</Dialog>
