<script lang="ts">
  import Button from '../../design/Button.svelte';
  import { ReadOnlyIcon } from '../../design/icons';
  import { count } from '../../lib/numbers';
  import { addVariant, CURRENT, resetWhatIfs, review, setReadOnly } from './review.svelte';

  let { whatIfs }: { whatIfs: string[] } = $props();

  const listed = $derived(whatIfs.slice(0, 20).join(', '));
</script>

<div class="row" role="status" aria-label="Read-only">
  <ReadOnlyIcon />
  <strong class="flex-none">Read-only</strong>
  {#if whatIfs.length > 0}
    <span class="grow clip" title={listed}>{count(whatIfs.length, 'what-if')}: {listed}</span>
    <Button small onclick={() => review.compare({ type: 'stored' })}>Compare</Button>
    <Button small onclick={() => addVariant(CURRENT)}>Keep as a variant</Button>
    <Button small onclick={resetWhatIfs}>Reset</Button>
  {:else}
    <span class="grow clip">Values that you change are only tried. Comments and approvals are stored.</span>
  {/if}
  <Button small title="Edit the project again" onclick={() => setReadOnly(false)}>Leave</Button>
</div>

<style>
  div {
    flex: none;
    gap: 6px;
    height: 34px;
    padding: 0 var(--space-2) 0 var(--space-4);
    background: var(--accent-wash);
    color: var(--accent-ink);
    font-size: var(--text-sm);
  }
</style>
