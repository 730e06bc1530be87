<script lang="ts">
  import type { JourneyWall } from '../backend/bindings';
  import Button from '../design/Button.svelte';
  import { CurveIcon } from '../design/icons';
  import Notice from '../design/Notice.svelte';
  import Segmented from '../design/Segmented.svelte';
  import { reported, toasts } from '../design/toasts.svelte';
  import { numbers } from '../lib/numbers';
  import { project } from '../project/project.svelte';
  import type { TabProps } from '../scenarios/engines';
  import { journeyOf } from './journey.svelte';
  import PersonaTab from './PersonaTab.svelte';
  import Plot from './Plot.svelte';

  let { thing }: TabProps = $props();

  type Shown = 'minutes' | 'xp_rate';
  const PLOTS: { value: Shown; label: string }[] = [
    { value: 'minutes', label: 'Minutes in each level' },
    { value: 'xp_rate', label: 'XP per minute' },
  ];

  const journey = journeyOf(() => thing.id);
  let type = $state<Shown | undefined>('minutes');

  function effect({ minutes, times, stuck_share }: JourneyWall): string {
    const slow =
      minutes === null
        ? ''
        : `It takes ${numbers.brief(minutes)} min, ${numbers.brief(times ?? 1)} times as long as the slowest of the three levels before.`;
    const stuck =
      stuck_share > 0 ? `${numbers.brief(stuck_share, { percent: true })} of players stop here.` : '';
    return `${slow} ${stuck}`;
  }

  async function adopt(curve: string) {
    await project.edit('adopt_xp_rates', { ...journey.question });
    toasts.show('good', `The pacing of ${curve} now has the simulated XP rates.`);
  }
</script>

<PersonaTab {journey}>
  {#snippet children({ walls, curve })}
    <Plot {journey} title="Pace" plot={{ type: type ?? 'minutes' }}>
      <Segmented label="Pace shown" options={PLOTS} bind:value={type} />
      {#if curve !== null}
        <Button
          small
          icon={CurveIcon}
          disabled={journey.isEstimate}
          title="Sets the XP per minute of {curve} by level range, so that its estimate follows this journey"
          onclick={() => reported(adopt(curve))}
        >
          Use these rates in {curve}
        </Button>
      {/if}
    </Plot>
    <section class="stack walls" aria-label="Walls">
      {#each walls as wall (wall.level)}
        <Notice tone="warn"><strong>Level {wall.level}: {wall.cause}.</strong> {effect(wall)}</Notice>
      {:else}
        <Notice tone="good">
          No walls: no level stops 5% of the players, and none of 5 minutes or more takes 1.5 times as long as
          the slowest of the three before it.
        </Notice>
      {/each}
    </section>
  {/snippet}
</PersonaTab>

<style>
  .walls {
    gap: var(--space-1);
  }
</style>
