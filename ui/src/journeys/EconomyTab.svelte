<script lang="ts">
  import Picker from '../design/Picker.svelte';
  import type { TabProps } from '../scenarios/engines';
  import Readings from '../scenarios/Readings.svelte';
  import { journeyOf } from './journey.svelte';
  import PersonaTab from './PersonaTab.svelte';
  import Plot from './Plot.svelte';

  let { thing }: TabProps = $props();

  const journey = journeyOf(() => thing.id);
  let wanted = $state('');
</script>

<PersonaTab {journey}>
  {#snippet children({ stocks })}
    {const stock = $derived(stocks.find(({ key }) => key === wanted) ?? stocks[0])}
    {#if stock}
      <div class="head">
        <div class="stack choice">
          <span class="heading">Currency or material</span>
          <Picker
            label="Currency or material"
            options={stocks.map(({ key, label }) => ({ value: key, label }))}
            value={stock.key}
            onpick={(key) => (wanted = key)}
          />
        </div>
        <Readings readings={[stock.earned, stock.spent]} />
      </div>
      <div class="charts">
        <Plot {journey} title="Sources and sinks" plot={{ type: 'flows', stock: stock.key }} />
        {#if stock.is_currency}<Plot
            {journey}
            title="Balance"
            plot={{ type: 'balance', stock: stock.key }}
          />{/if}
      </div>
    {:else}
      <p class="soft">
        Players earn nothing but XP. Give the journey a table of currencies, under Rules, to see their sources
        and sinks.
      </p>
    {/if}
  {/snippet}
</PersonaTab>

<style>
  .head {
    display: grid;
    grid-template-columns: 1fr 2fr;
    gap: var(--space-4);
    align-items: center;
  }
  .choice {
    gap: var(--space-1);
  }
  .charts {
    display: grid;
    flex: 1;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: var(--space-4);
  }
</style>
