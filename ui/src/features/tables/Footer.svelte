<!-- How many rows there are, and what the selection comes to. -->
<script lang="ts">
  import { count, numbers } from '../../lib/numbers';
  import { query } from '../../project/query.svelte';
  import type { Sheet } from './sheet.svelte';

  let { sheet }: { sheet: Sheet } = $props();

  const { top, bottom, left, right } = $derived(sheet.bounds);
  const summary = query('summarize', () => (top < bottom || left < right ? sheet.selection : null));
  const [shown = 0, all = 0] = $derived([sheet.loaded.value?.row_count, sheet.table?.row_count]);
  const figures = $derived.by(() => {
    if (!summary.value) return [];
    const { sum, average, min, max, cells } = summary.value;
    return Object.entries({ Sum: sum, Average: average, Min: min, Max: max, Count: numbers.full(cells) });
  });
</script>

<div class="row hint" role="status" aria-label="Selection">
  <span class="grow clip">{shown < all ? `${numbers.full(shown)} of ` : ''}{count(all, 'row')}</span>
  {#each figures as [name, figure] (name)}
    {#if figure}
      <span class="figure" aria-busy={summary.stale}>
        {name} <b class="medium" data-figure={name}>{figure}</b>
      </span>
    {/if}
  {/each}
</div>

<style>
  div {
    flex: none;
    gap: var(--space-4);
    height: 26px;
    padding: 0 var(--space-4);
    overflow: hidden;
    border-top: var(--line);
  }
  b {
    color: var(--ink);
  }
</style>
