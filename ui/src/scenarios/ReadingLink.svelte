<!-- A simulated number in a line or a cell. A click makes a target of it, if a formula can read it. -->
<script lang="ts">
  import type { ScenarioReading } from '../backend/bindings';
  import { intervalText } from '../targets/words';
  import { makeTarget, readingText } from './readings';

  let { reading }: { reading: ScenarioReading } = $props();

  const interval = $derived(intervalText(reading) && `95% interval: ${intervalText(reading)}. `);
</script>

{#if reading.formula}
  <button
    type="button"
    class="figure"
    title="{interval}Click to make a target of it."
    data-formula={reading.formula}
    onclick={() => makeTarget(reading)}
  >
    {readingText(reading)}
  </button>
{:else}
  <span class="figure" title={interval}>{readingText(reading)}</span>
{/if}

<style>
  button {
    border-bottom: 1px dotted var(--ink-ghost);
    line-height: 1.2;
  }
  button:hover {
    color: var(--accent-ink);
  }
</style>
