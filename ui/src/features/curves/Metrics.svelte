<script lang="ts">
  import type { CurveMetrics } from '../../backend/bindings';
  import { numbers } from '../../lib/numbers';

  let { metrics, showLevel }: { metrics: CurveMetrics | null; showLevel: (level: number) => void } = $props();

  const MOST_SPANS = 12;
  const FIGURES = [
    { key: 'total', label: 'Total' },
    { key: 'average_step', label: 'Average step' },
    { key: 'average_growth', label: 'Average growth' },
    { key: 'min', label: 'Lowest' },
    { key: 'max', label: 'Highest' },
  ] as const;
  const MARKS = [
    { key: 'plateaus', label: 'Plateaus', help: 'Levels that grow far less than their neighbours' },
    { key: 'spikes', label: 'Spikes', help: 'Levels that jump far more than their neighbours' },
    { key: 'drops', label: 'Drops', help: 'Levels that fall below the one before' },
  ] as const;
</script>

{#if metrics}
  <dl class="figures">
    {#each FIGURES as { key, label } (key)}
      {const value = $derived(metrics[key])}
      <div>
        <dt class="hint">{label}</dt>
        <dd class="figure" data-metric={key}>
          <strong>
            {value === null ? '–' : numbers.brief(value, { percent: key === 'average_growth' })}
          </strong>
        </dd>
      </div>
    {/each}
  </dl>
  <dl class="marks">
    {#each MARKS as { key, label, help } (key)}
      <dt class="hint" title={help}>{label}</dt>
      <dd class="row wrap gap-1" data-metric={key}>
        {#each metrics[key].slice(0, MOST_SPANS) as { from, to } (from)}
          <button class="figure pill warn" onclick={() => showLevel(from)}>
            {from === to ? from : `${from}–${to}`}
          </button>
        {:else}
          <span class="soft">None</span>
        {/each}
        {#if metrics[key].length > MOST_SPANS}
          <span class="hint">and {numbers.full(metrics[key].length - MOST_SPANS)} more</span>
        {/if}
      </dd>
    {/each}
  </dl>
{:else}
  <p class="soft">Metrics appear once the curve has values.</p>
{/if}

<style>
  .figures {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: var(--space-2) var(--space-3);
    max-width: 640px;
  }
  .marks {
    display: grid;
    grid-template-columns: 64px 1fr;
    align-items: baseline;
    gap: var(--space-1);
    padding-top: var(--space-2);
    border-top: var(--line);
    font-size: var(--text-sm);
  }
</style>
