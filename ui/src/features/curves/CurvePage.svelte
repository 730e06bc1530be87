<script lang="ts">
  import type { Subject } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { CurveIcon, ExportIcon, PaceIcon } from '../../design/icons';
  import { openOverlay } from '../../design/overlay';
  import { Stored } from '../../lib/stored.svelte';
  import PageHeader from '../../page/PageHeader.svelte';
  import PinButton from '../../page/PinButton.svelte';
  import type { Thing } from '../../project/kinds';
  import { navigation } from '../../project/navigation.svelte';
  import { preview } from '../../project/preview.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import { openExport } from '../exchange';
  import { ArrivalDialog, PaceDialog } from '../tuning';
  import Chart from './Chart.svelte';
  import CurveDetails from './CurveDetails.svelte';
  import CurveSettings from './CurveSettings.svelte';
  import { DEFAULT_LOOK, plotsFor, type Look, type PickLevel } from './look';
  import Stops from './Stops.svelte';

  let { thing }: { thing: Thing } = $props();

  const id = $derived(thing.id);
  const look = $derived(new Stored<Look>(`curve ${id}`, DEFAULT_LOOK));
  const answer = query('curve', () => ({ id, levels: look.value.levels, what_if: preview.changes }));
  const curve = $derived(answer.value);

  // The answer carries the targets, which spares the strip a request at each step of a drag.
  $effect.pre(() => {
    preview.tried = curve && answer.args?.what_if.length ? curve.targets : null;
  });

  $effect(() => {
    const isOffered = !curve || plotsFor(curve).some(({ value }) => value === look.value.plot);
    if (!isOffered) look.value = { ...look.value, plot: 'per_level' };
  });

  let picked = $state.raw<Subject>();
  const onpick: PickLevel = (level, measure) => (picked = { type: 'level', curve: id, level, measure });
  const lastLevel = $derived(curve && curve.start_level + curve.level_count - 1);
  $effect(() => {
    const last: Subject | undefined =
      lastLevel === undefined ? undefined : { type: 'level', curve: id, level: lastLevel, measure: 'value' };
    navigation.selection = { subject: picked ?? last, thing };
  });
</script>

<PageHeader
  icon={CurveIcon}
  title={thing}
  summary={project.outline.curves.find((item) => item.id === id)?.summary}
>
  <Button look="quiet" icon={PaceIcon} onclick={() => openOverlay<{ id: string }>(ArrivalDialog, { id })}>
    From arrival times
  </Button>
  <Button
    look="quiet"
    icon={PaceIcon}
    onclick={() => openOverlay<{ curve: Thing }>(PaceDialog, { curve: thing })}
  >
    From a pace
  </Button>
  <Button look="quiet" icon={ExportIcon} onclick={() => openExport()}>Export</Button>
  <PinButton {id} />
</PageHeader>

<div class="split" style:--stops-height="54px">
  <CurveSettings {id} {curve} />
  <div class="stack gap-0">
    <div class="picture"><Chart {id} {curve} bind:look={look.value} {onpick} /></div>
    {#if curve}
      <Stops
        {curve}
        stale={answer.stale}
        bind:added={() => look.value.levels, (levels) => (look.value = { ...look.value, levels })}
        {onpick}
      />
    {:else}
      <div class="awaited"></div>
    {/if}
    <CurveDetails {id} {curve} {onpick} />
  </div>
</div>

<style>
  .picture {
    --least-picture: 140px;
    --picture-bar-gap: 2px;
    display: flex;
    flex: 1;
    margin: var(--space-2) 10px var(--space-1) var(--space-3);
  }
  .awaited {
    height: var(--stops-height);
  }
</style>
