<!-- State or drag the times at which players should reach some levels, and get the XP curve that gives them. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { TimeUnit } from '../../backend/bindings';
  import Dialog from '../../design/Dialog.svelte';
  import Notice from '../../design/Notice.svelte';
  import Picker from '../../design/Picker.svelte';
  import Segmented from '../../design/Segmented.svelte';
  import { reported } from '../../design/toasts.svelte';
  import Picture from '../../picture/Picture.svelte';
  import Progress from '../../project/Progress.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import Handles from './Handles.svelte';
  import PaceStops from './PaceStops.svelte';
  import { Search } from './search.svelte';
  import type { Stop } from './stops';

  let { id, unit = 'days', close }: { id: string; unit?: TimeUnit; close: () => void } = $props();

  const UNITS = [
    { value: 'days', label: 'Days' },
    { value: 'hours', label: 'Hours of play' },
  ] as const;
  const PLOTS = [
    { value: 'times', label: 'Time' },
    { value: 'xp', label: 'XP' },
  ] as const;

  let stops = $state.raw<Stop[]>([]);
  let plot = $state<'times' | 'xp'>('times');
  let clock = $state('');
  let persona = $state('');
  /** The unit that the stops are in. */
  let typedIn: TimeUnit | undefined;
  const name = $derived(project.outline.curves.find((curve) => curve.id === id)?.name ?? '');
  const clocks = query('pace_clocks', () => ({}));
  const personas = query('arrival_personas', () => ({ curve: id, scenario: clock || null }));
  const job = new Search('arrivals');
  const found = $derived(job.value);
  /** It stays while a stop is refused, so that the point can be dragged back. */
  let drawn = $state.raw<typeof found>();
  $effect(() => {
    if (found) drawn = found;
  });

  $effect(() => {
    const isKept = typedIn === unit;
    const asked = { curve: id, scenario: clock || null, persona: persona || null, unit, stops: [...stops] };
    untrack(async () => {
      const usual = (await job.start(isKept ? asked : { ...asked, stops: [] }))?.usual;
      if (usual?.length && !isKept) [typedIn, stops] = [asked.unit, usual];
    });
  });
  $effect(() => () => job.clear());
  // A curve's own pacing may say nothing of a day's play, where its personas do.
  $effect(() => {
    const first = personas.value?.[0]?.value;
    if (first) untrack(() => (persona ||= clock ? '' : first));
  });

  async function run() {
    if (found && (await reported(project.apply(found.changes)))) close();
  }
</script>

<Dialog
  title="Shape {name} by arrival times"
  width={900}
  action={{ label: 'Use this curve', run, disabled: !found?.changes.length || job.progress !== null }}
  {close}
>
  <div class="columns">
    <div class="stack side">
      {#if clocks.value?.length}
        <Picker
          label="Timed by"
          options={[{ value: '', label: 'Estimated by its pacing' }, ...clocks.value]}
          value={clock}
          onpick={(next) => ([clock, persona] = [next, ''])}
        />
      {/if}
      {#if personas.value?.length}
        <Picker
          label="Players"
          options={[{ value: '', label: 'No one persona' }, ...personas.value]}
          value={persona}
          onpick={(next) => (persona = next)}
        />
      {/if}
      <Segmented label="Times are in" options={[...UNITS]} bind:value={unit} />
      <p class="hint">Type when players should reach some levels, or drag the points on the chart.</p>
      {#if stops.length > 0}<PaceStops
          bind:stops
          heading={unit === 'days' ? 'Day' : 'Hours'}
          fewest={1}
        />{/if}
    </div>
    <div class="stack">
      {#if job.failure}<Notice boxed>{job.failure}</Notice>{/if}
      {#if drawn}
        <Picture source={{ type: 'kept', id: drawn[plot].id }} stale={!found || job.progress !== null}>
          {#snippet tools()}<Segmented label="Show" options={[...PLOTS]} bind:value={plot} />{/snippet}
          {#snippet overlay(drawing)}
            {#if plot === 'times'}<Handles {drawing} {stops} onmove={(next) => (stops = next)} />{/if}
          {/snippet}
        </Picture>
      {/if}
      <div class="result">
        {#if job.progress}
          <Progress {job} stage="Finding the curve" />
        {:else if found?.warnings.length}
          <Notice tone="warn">{found.warnings.slice(0, 2).join(' ')}</Notice>
        {:else if found?.changes.length}
          <Notice tone="good">
            This curve meets every time, and never falls. It becomes typed-in points.
          </Notice>
        {/if}
      </div>
    </div>
  </div>
</Dialog>

<style>
  .columns {
    display: grid;
    grid-template: 420px / 210px minmax(0, 1fr);
    gap: var(--space-5);
  }
  .side {
    min-height: 0;
  }
  .result {
    min-height: 40px;
  }
</style>
