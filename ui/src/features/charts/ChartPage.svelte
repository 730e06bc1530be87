<script lang="ts">
  import type { ChartMark, ChartRow, DrawnPicture } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { ChartIcon, GoIcon } from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import Picker from '../../design/Picker.svelte';
  import { numbers } from '../../lib/numbers';
  import PageHeader from '../../page/PageHeader.svelte';
  import PinButton from '../../page/PinButton.svelte';
  import Picture from '../../picture/Picture.svelte';
  import type { Thing } from '../../project/kinds';
  import { navigation } from '../../project/navigation.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import { study } from '../../simulation/study.svelte';
  import StudyStatus from '../../simulation/StudyStatus.svelte';
  import ChartSettings from './ChartSettings.svelte';
  import CostFindings from './CostFindings.svelte';

  let { thing }: { thing: Thing } = $props();

  const id = $derived(thing.id);
  const answer = query('chart', () => ({ id }));
  const needsRun = $derived(answer.value?.needs_simulation ?? false);
  const simulated = study('simulate_chart', () => (needsRun ? { id } : null));
  const chart = $derived(needsRun ? simulated.value : answer.value);
  let drawn = $state.raw<DrawnPicture>();
  const table = $derived(project.outline.charts.find((chart) => chart.id === id)?.summary);

  // The pick is looked up again in each answer, so that it follows edits and goes when its row does.
  let wanted = $state.raw<ChartRow>();
  const isWanted = ({ id, formula }: ChartRow) => id === wanted?.id && formula === wanted.formula;
  const at = $derived(drawn?.marks.findIndex(({ rows }) => rows.some(isWanted)) ?? -1);
  const mark = $derived(drawn?.marks[at]);
  const row = $derived.by(() => {
    const listed = [...(chart?.cost?.fit?.far ?? []), ...(chart?.cost?.outclassed ?? [])];
    return (mark?.rows ?? listed.map(({ row }) => row)).find(isWanted);
  });

  $effect(() => {
    const column = row?.place.column;
    navigation.selection = {
      subject:
        row &&
        (column ? { type: 'cell', row: row.id, column } : { type: 'in_row', row: row.id, text: row.formula }),
    };
  });

  function pick(item: number | undefined) {
    wanted = drawn?.marks[drawn.drawing.spots.findIndex((spot) => spot.item === item)]?.rows[0];
  }

  const open = () => row && navigation.goTo(row.place);
</script>

{#snippet members({ rows, row_count }: ChartMark, chosen: ChartRow)}
  <span class="hint">One of {numbers.full(row_count)} rows:</span>
  <Picker
    label="Row of the bar"
    options={rows.map(({ id, name }) => ({ value: id, label: name }))}
    value={chosen.id}
    onpick={(next) => (wanted = rows.find(({ id }) => id === next))}
  />
{/snippet}

<PageHeader icon={ChartIcon} title={thing} summary={table && `Rows of ${table}`}>
  <PinButton {id} />
</PageHeader>

<div class="split">
  <ChartSettings {id} />
  <div class="results stack gap-0">
    <div class="picture">
      <Picture
        source={{ type: 'chart', id }}
        waits={simulated.stale}
        picked={drawn?.drawing.spots[at]?.item}
        onpick={pick}
        onopen={open}
        ondrawn={(next) => (drawn = next)}
      />
      {#if simulated.stale}<div class="status"><StudyStatus study={simulated} /></div>{/if}
    </div>
    <div class="notes scrolls">
      {#each chart?.notes ?? [] as note, index (index)}<Notice tone="info">{note}</Notice>{/each}
    </div>
    <div class="row bar picked" role="group" aria-label="Selected row">
      {#if row}
        {#if mark && mark.row_count > 1}
          {@render members(mark, row)}
        {:else}
          <strong class="clip">{row.name}</strong>
        {/if}
        <Button small icon={GoIcon} onclick={open}>Open in {table}</Button>
      {:else if drawn}
        <span class="hint clip">Click a dot or a bar to explain it. Double-click to open its row.</span>
      {/if}
    </div>
    {#if chart?.cost}<CostFindings
        cost={chart.cost}
        picked={row?.id}
        onpick={(next) => (wanted = next)}
      />{/if}
  </div>
</div>

<style>
  .results {
    overflow: hidden;
  }
  .bar {
    flex: none;
    min-height: 36px;
    padding: var(--space-1) 10px var(--space-1) var(--space-4);
  }
  .picture {
    --least-picture: 140px;
    position: relative;
    display: flex;
    flex: 1;
    margin: var(--space-2) 10px 0 var(--space-3);
  }
  .status {
    position: absolute;
    top: var(--control);
    right: 0;
    padding-inline: var(--space-2);
    border-radius: var(--radius-lg);
    background: var(--surface);
  }
  .notes {
    flex: none;
    max-height: 56px;
    padding: 0 var(--space-4);
  }
</style>
