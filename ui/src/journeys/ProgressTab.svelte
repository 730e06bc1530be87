<script lang="ts">
  import Segmented from '../design/Segmented.svelte';
  import type { TabProps } from '../scenarios/engines';
  import Readings from '../scenarios/Readings.svelte';
  import { journeyOf, shown, UNITS } from './journey.svelte';
  import PersonaTab from './PersonaTab.svelte';
  import Plot from './Plot.svelte';

  let { thing }: TabProps = $props();

  const HEADLINE = ['hours', 'days', 'finish_rate', 'fights'];
  const journey = journeyOf(() => thing.id);
</script>

<PersonaTab {journey}>
  {#snippet children({ readings })}
    <Readings readings={readings.filter(({ name }) => HEADLINE.includes(name))} />
    <Plot {journey} title="Time to each level" plot={{ type: 'progress', unit: shown.unit ?? 'hours' }}>
      <Segmented label="Time shown" options={UNITS} bind:value={shown.unit} />
    </Plot>
  {/snippet}
</PersonaTab>
