<!-- A table's chart, whose dots and bars can be pointed at and picked. -->
<script lang="ts">
  import type { ChartMark, ChartView, Spot } from '../backend/bindings';
  import { numbers, shownText, withUnit } from '../lib/numbers';
  import Spots from './Spots.svelte';

  interface Props {
    chart: ChartView;
    stale: boolean;
    picked: ChartMark | undefined;
    onpick: (mark: ChartMark | undefined) => void;
    onopen: () => void;
  }

  let { chart, stale, picked, onpick, onopen }: Props = $props();

  const spots = $derived(chart.drawing?.spots ?? []);
  const markAt = (spot: Spot | undefined) => spot && chart.marks[spots.indexOf(spot)];

  function read(spot: Spot) {
    const [mark, entry] = [markAt(spot), chart.drawing?.legend[spot.series]];
    if (!mark) return undefined;
    const lines = mark.readings.map(({ label, value, unit }) => ({
      label,
      text: withUnit(shownText(value, numbers.full), unit),
    }));
    const isGroup = entry?.name && !lines.some(({ label }) => label === entry.name);
    return { title: mark.title, lines: isGroup ? [{ entry, label: entry.name, text: '' }, ...lines] : lines };
  }
</script>

<Spots
  drawing={chart.drawing}
  problem={chart.problem}
  {stale}
  {read}
  picked={picked && spots[chart.marks.indexOf(picked)]}
  onpick={(spot) => onpick(markAt(spot))}
  {onopen}
/>
