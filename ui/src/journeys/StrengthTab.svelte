<script lang="ts">
  import type { TabProps } from '../scenarios/engines';
  import { journeyOf } from './journey.svelte';
  import PersonaTab from './PersonaTab.svelte';
  import Plot from './Plot.svelte';

  let { thing, form }: TabProps = $props();

  const journey = journeyOf(() => thing.id);
  const hasPower = $derived(
    form.sections.some(({ settings }) =>
      settings.some((it) => it.field.key === 'power' && (it.is_own || it.giver)),
    ),
  );
</script>

<PersonaTab {journey}>
  {#snippet children({ has_fights })}
    {#if has_fights}
      <Plot {journey} title="Heroes against enemies" plot={{ type: 'strength' }} />
      <Plot {journey} title="Lost fights" plot={{ type: 'losses' }} least={130} />
    {/if}
    {#if hasPower}
      <Plot {journey} title="Power" plot={{ type: 'power' }} />
    {:else if !has_fights}
      <p class="soft">
        This journey has no fights. Give it a rule for power, under Rules, to see how players grow.
      </p>
    {/if}
  {/snippet}
</PersonaTab>
