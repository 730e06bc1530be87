<!-- Asks what becomes of a column's typed values when it gets a formula. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { FormulaPreview } from '../../backend/bindings';
  import Dialog from '../../design/Dialog.svelte';
  import Notice from '../../design/Notice.svelte';
  import Segmented from '../../design/Segmented.svelte';
  import { count } from '../../lib/numbers';
  import Examples from './Examples.svelte';

  interface Props {
    name: string;
    preview: FormulaPreview;
    apply: (keepsValues: boolean) => Promise<unknown>;
    oncancel: () => void;
    close: () => void;
  }

  let { name, preview, apply, oncancel, close }: Props = $props();

  const OPTIONS = [
    { value: 'replace', label: 'Replace them' },
    { value: 'keep', label: 'Keep them, as set by hand' },
  ];
  let choice = $state(untrack(() => (preview.error ? 'keep' : 'replace')));
  const keeps = $derived(choice === 'keep');

  const run = () => apply(keeps).then(close);

  function cancel() {
    close();
    oncancel();
  }
</script>

<Dialog
  title="{name} has {count(preview.typed, 'typed value')}"
  action={{ label: keeps ? 'Add the formula' : 'Replace the values', run, focus: true }}
  width={520}
  close={cancel}
>
  {#if preview.error}<Notice>The formula is in error. {preview.error}</Notice>{/if}
  <div class="row"><Segmented label="The typed values" options={OPTIONS} bind:value={choice} /></div>
  {#if keeps}
    <p class="soft">The formula fills the empty cells, and any cell that you clear later.</p>
  {:else}
    <Examples examples={preview.examples} />
  {/if}
</Dialog>
