<!-- What a cost curve found: the worth of each stat, the rows far from it, and the bad buys. -->
<script lang="ts">
  import type { ChartRow, CostView } from '../../backend/bindings';
  import { FallIcon, RiseIcon } from '../../design/icons';
  import Segmented from '../../design/Segmented.svelte';
  import { numbers } from '../../lib/numbers';

  let { cost, picked, onpick }: { cost: CostView; picked?: string; onpick: (row: ChartRow) => void } =
    $props();

  const { fit } = $derived(cost);
  const tabs = $derived([
    ...(fit
      ? [
          { value: 'worth', label: 'Stat worth' },
          { value: 'far', label: `Far from the curve (${numbers.full(fit.far_count)})` },
        ]
      : []),
    { value: 'outclassed', label: `Bad buys (${numbers.full(cost.outclassed_count)})` },
  ]);
  let wanted = $state('worth');
  const tab = $derived(fit ? wanted : 'outclassed');
</script>

{#snippet rest(shown: number, count: number)}
  {#if count > shown}<p class="hint">And {numbers.full(count - shown)} more.</p>{/if}
{/snippet}

<section class="stack" aria-label="Findings">
  <Segmented
    label="Findings to show"
    options={tabs}
    bind:value={() => tab, (next) => (wanted = next ?? wanted)}
  />
  <div class="list scrolls">
    {#if fit && tab === 'worth'}
      <p class="verdict">
        <strong>{fit.verdict}.</strong>
        {fit.summary}
      </p>
      <ul class="worths">
        {#each fit.weights as weight, index (index)}
          <li>
            <p class="hint clip">{weight.label}</p>
            {#if weight.worth !== null}<p class="figure"><strong>{weight.worth}</strong></p>{/if}
            {#if weight.remark}<p class="soft">{weight.remark}</p>{/if}
          </li>
        {/each}
      </ul>
    {:else if fit && tab === 'far'}
      {#each fit.far as far (far.row.id)}
        <button class="item" aria-pressed={far.row.id === picked} onclick={() => onpick(far.row)}>
          {#if far.is_overpriced}<RiseIcon />{:else}<FallIcon />{/if}
          <strong class="grow clip medium">{far.row.name}</strong>
          <span class="soft figure">{far.prices}</span>
          <span class="figure miss right">{far.miss}</span>
        </button>
      {:else}
        <p class="hint">No price is far from what its stats are worth.</p>
      {/each}
      {@render rest(fit.far.length, fit.far_count)}
    {:else}
      {#each cost.outclassed as { row, price, by, by_price } (row.id)}
        <button class="item" aria-pressed={row.id === picked} onclick={() => onpick(row)}>
          <span class="grow">
            <strong class="medium">{row.name}</strong>
            <span class="soft">costs {price}, but</span>
            {by.name} <span class="soft">is as good or better for {by_price}</span>
          </span>
        </button>
      {:else}
        <p class="hint">No row is beaten or equalled on every stat by a cheaper one.</p>
      {/each}
      {@render rest(cost.outclassed.length, cost.outclassed_count)}
    {/if}
  </div>
</section>

<style>
  section {
    flex: 0 1 clamp(180px, 26vh, 280px);
    gap: var(--space-2);
    min-height: 0;
    padding: var(--space-2) var(--space-3) 0;
    border-top: var(--line);
    font-size: var(--text-sm);
  }
  .list > p,
  .worths {
    padding: 0 var(--space-2) var(--space-2);
  }
  .worths {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2) var(--space-5);
  }
  .worths li {
    max-width: 200px;
  }
  .worths strong {
    font-size: var(--text-md);
  }
  .miss {
    min-width: 76px;
  }
</style>
