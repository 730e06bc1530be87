<!-- A table's chart, whose dots and bars can be pointed at and picked. -->
<script lang="ts">
  import type { ChartMark, ChartView, Spot } from '../backend/bindings';
  import { numbers, shownText } from '../lib/numbers';
  import { withUnit } from './charts';
  import Figure from './Figure.svelte';
  import { nearest, type Point } from './nearest';
  import Readout from './Readout.svelte';

  interface Props {
    chart: ChartView;
    stale: boolean;
    picked: ChartMark | undefined;
    onpick: (mark: ChartMark | undefined) => void;
    onopen: () => void;
  }

  let { chart, stale, picked, onpick, onopen }: Props = $props();

  let pointer = $state.raw<Point | null>(null);
  const spots = $derived(chart.drawing?.spots ?? []);
  const areas = $derived(spots.map(({ area }) => area));
  const index = $derived((pointer && nearest(areas, pointer)) ?? -1);
  const [hovered, mark] = $derived([spots[index], chart.marks[index]]);
  const lines = $derived(
    mark?.readings.map(({ label, value, unit }) => ({
      label,
      text: withUnit(shownText(value, numbers.full), unit),
    })) ?? [],
  );
</script>

{#snippet outline(spot: Spot | undefined, look: string)}
  {#if spot}
    {const { left, top, right, bottom } = $derived(spot.area)}
    <span
      class={['outline', look, { dot: left === right && top === bottom }]}
      style:left="{left}px"
      style:top="{top}px"
      style:width="{right - left}px"
      style:height="{bottom - top}px"
    ></span>
  {/if}
{/snippet}

<Figure
  drawing={chart.drawing}
  problem={chart.problem}
  {stale}
  onpoint={(point) => (pointer = point)}
  onpick={() => onpick(mark)}
  {onopen}
>
  {#snippet children({ plot, legend })}
    {@render outline(hovered, 'hovered')}
    {@render outline(picked && spots[chart.marks.indexOf(picked)], 'picked')}
    {#if hovered && mark}
      {const { left, top, right } = $derived(hovered.area)}
      {const entry = $derived(legend[hovered.series])}
      {const flipped = $derived(left + right > plot.left + plot.right)}
      {const isGroup = $derived(entry?.name && !lines.some(({ label }) => label === entry.name))}
      <div class="anchor" style:left="{flipped ? left : right}px" style:top="{top}px">
        <Readout
          title={mark.title}
          lines={entry && isGroup ? [{ entry, label: entry.name, text: '' }, ...lines] : lines}
          {flipped}
          down={top / plot.bottom}
        />
      </div>
    {/if}
  {/snippet}
</Figure>

<style>
  .outline,
  .anchor {
    position: absolute;
    pointer-events: none;
  }
  .outline {
    box-sizing: content-box;
    margin: -2px;
    border: 2px solid var(--ink-faint);
    border-radius: 2px;
  }
  .picked {
    border-color: var(--ink);
  }
  .dot {
    margin: -8px;
    padding: 6px;
    border-radius: 50%;
  }
</style>
