<!-- State or draw the minutes that each level should take, and get the XP curve that gives them. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Dialog from '../../design/Dialog.svelte';
  import Notice from '../../design/Notice.svelte';
  import Picker from '../../design/Picker.svelte';
  import Segmented from '../../design/Segmented.svelte';
  import { reported } from '../../design/toasts.svelte';
  import Picture from '../../picture/Picture.svelte';
  import type { Thing } from '../../project/kinds';
  import Progress from '../../project/Progress.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import PaceStops from './PaceStops.svelte';
  import { Search } from './search.svelte';
  import Sketch from './Sketch.svelte';
  import { fewOf, withStroke, type Stop } from './stops';

  let { curve, close }: { curve: Thing; close: () => void } = $props();

  const PLOTS = [
    { value: 'minutes', label: 'Minutes' },
    { value: 'xp', label: 'XP' },
  ] as const;

  let stops = $state.raw<Stop[]>([]);
  let plot = $state<'minutes' | 'xp'>('minutes');
  let clock = $state('');
  const clocks = query('pace_clocks', () => ({}));
  const job = new Search('pace');
  const pace = $derived(job.value);

  $effect(() => {
    const asked = { curve: curve.id, scenario: clock || null, stops };
    untrack(async () => {
      const now = (await job.start(asked))?.now.filter(([, minutes]) => minutes > 0);
      if (now?.length && stops.length === 0) stops = fewOf(now);
    });
  });
  $effect(() => () => job.clear());

  async function run() {
    if (pace && (await reported(project.apply(pace.changes)))) close();
  }
</script>

<Dialog
  title="Shape {curve.name} by its pace"
  width={900}
  action={{ label: 'Use this curve', run, disabled: !pace?.changes.length || job.progress !== null }}
  {close}
>
  <div class="columns">
    <div class="stack side">
      {#if clocks.value?.length}
        <Picker
          label="Timed by"
          options={[{ value: '', label: 'Estimated by its pacing' }, ...clocks.value]}
          value={clock}
          onpick={(next) => (clock = next)}
        />
      {/if}
      <p class="hint">Type the minutes that some levels should take, or draw them on the chart.</p>
      {#if stops.length > 0}<PaceStops bind:stops />{/if}
    </div>
    <div class="stack">
      {#if job.failure}<Notice boxed>{job.failure}</Notice>{/if}
      {#if pace}
        <Picture source={{ type: 'kept', id: pace[plot].id }} stale={job.progress !== null}>
          {#snippet tools()}<Segmented label="Show" options={[...PLOTS]} bind:value={plot} />{/snippet}
          {#snippet overlay(drawing)}
            {#if plot === 'minutes'}<Sketch
                {drawing}
                ondraw={(stroke) => (stops = withStroke(stops, stroke))}
              />{/if}
          {/snippet}
        </Picture>
      {/if}
      <div class="result">
        {#if job.progress}
          <Progress {job} stage="Finding the curve" />
        {:else if pace}
          <p>
            Reaching level {pace.level} takes <strong>{pace.hours[1]}</strong>, from {pace.hours[0]} now.
            <span class="hint">The curve becomes typed-in points.</span>
          </p>
          {#if pace.warning}<Notice tone="warn">{pace.warning}</Notice>{/if}
        {/if}
      </div>
    </div>
  </div>
</Dialog>

<style>
  .columns {
    display: grid;
    grid-template: 400px / 200px minmax(0, 1fr);
    gap: var(--space-5);
  }
  .side {
    min-height: 0;
  }
  .result {
    min-height: 40px;
  }
</style>
