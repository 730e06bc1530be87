<script lang="ts">
  import PageHeader from '../app/PageHeader.svelte';
  import { view } from '../app/view.svelte';
  import type { ChartMark, ChartRow, ChartView } from '../backend/bindings';
  import { call } from '../backend/shell';
  import Button from '../design/Button.svelte';
  import { ChartIcon, GoIcon } from '../design/icons';
  import Notice from '../design/Notice.svelte';
  import Picker from '../design/Picker.svelte';
  import { numbers } from '../lib/numbers';
  import type { Thing } from '../project/kinds';
  import { navigation } from '../project/navigation.svelte';
  import { project } from '../project/project.svelte';
  import { query } from '../project/query.svelte';
  import PinButton from '../review/PinButton.svelte';
  import { study } from '../scenarios/study.svelte';
  import StudyStatus from '../scenarios/StudyStatus.svelte';
  import ChartSettings from './ChartSettings.svelte';
  import CostFindings from './CostFindings.svelte';
  import Legend from './Legend.svelte';
  import Marks from './Marks.svelte';
  import SaveButton from './SaveButton.svelte';

  let { thing }: { thing: Thing } = $props();

  const id = $derived(thing.id);
  let width = $state(0);
  let height = $state(0);
  const question = $derived(
    width > 0 && height > 0 ? { id, canvas: { width, height, theme: view.theme } } : null,
  );
  const answer = query('chart', () => question);
  const waits = $derived(answer.value?.needs_simulation ?? false);
  const simulated = study('simulate_chart', () => (waits && question ? { query: question } : null));
  const stale = $derived(waits ? simulated.stale : answer.stale);

  // The last picture stays, dimmed, while the next is simulated.
  let chart = $state.raw<ChartView>();
  $effect(() => {
    if (!waits) chart = answer.value;
    else if (!simulated.stale) chart = simulated.value;
  });
  const table = $derived(project.outline.charts.find((chart) => chart.id === id)?.summary);

  // The pick is looked up again in each answer, so that it follows edits and goes when its row does.
  let wanted = $state.raw<ChartRow>();
  const isWanted = ({ id, formula }: ChartRow) => id === wanted?.id && formula === wanted.formula;
  const mark = $derived(wanted && chart?.marks.find(({ rows }) => rows.some(isWanted)));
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

  const open = () => row && navigation.goTo(row.place);
</script>

{#snippet members({ rows, row_count }: ChartMark, chosen: ChartRow)}
  <span class="hint">One of {numbers.full(row_count)} rows:</span>
  <Picker
    label="Row of the bar"
    options={rows.map(({ id, key }) => ({ value: id, label: key }))}
    value={chosen.id}
    onpick={(next) => (wanted = rows.find(({ id }) => id === next))}
  />
{/snippet}

<PageHeader icon={ChartIcon} title={thing} summary={table && `Rows of ${table}`}>
  <PinButton {id} />
</PageHeader>

<div class="editor">
  <ChartSettings {id} />
  <div class="results">
    <div class="row bar">
      <div class="grow"><Legend entries={chart?.drawing?.legend ?? []} wrap /></div>
      {#if chart?.drawing}
        <SaveButton
          name={thing.name}
          write={(path, canvas) => call('save_table_chart', { query: { id, canvas }, path })}
        />
      {/if}
    </div>
    <div class="canvas" bind:clientWidth={width} bind:clientHeight={height}>
      {#if chart}
        <Marks {chart} {stale} picked={mark} onpick={(next) => (wanted = next?.rows[0])} onopen={open} />
      {:else if answer.failure}
        <Notice boxed>{answer.failure.message}</Notice>
      {/if}
      {#if waits && stale}<div class="status"><StudyStatus study={simulated} /></div>{/if}
    </div>
    <div class="notes">
      {#each chart?.notes ?? [] as note, index (index)}<Notice tone="info">{note}</Notice>{/each}
    </div>
    <div class="row bar picked" role="group" aria-label="Selected row">
      {#if row}
        {#if mark && mark.row_count > 1}
          {@render members(mark, row)}
        {:else}
          <strong class="clip">{row.key}</strong>
        {/if}
        <Button small icon={GoIcon} onclick={open}>Open in {table}</Button>
      {:else if chart?.drawing}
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
  .editor {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / clamp(232px, 18vw, 300px) minmax(0, 1fr);
    min-height: 0;
  }
  .results {
    display: flex;
    flex-direction: column;
    overflow: hidden;
  }
  .bar {
    flex: none;
    min-height: 36px;
    padding: var(--space-1) 10px var(--space-1) var(--space-4);
  }
  .canvas {
    position: relative;
    flex: 1;
    min-height: 140px;
    margin: 0 var(--space-2);
  }
  .status {
    position: absolute;
    top: 0;
    right: 0;
    padding-inline: var(--space-2);
    border-radius: var(--radius-lg);
    background: var(--surface);
  }
  .notes {
    flex: none;
    max-height: 56px;
    padding: 0 var(--space-4);
    overflow: hidden auto;
  }
</style>
