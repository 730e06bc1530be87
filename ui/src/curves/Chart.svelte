<!-- A curve's picture, with a legend and a read-out laid over it. -->
<script lang="ts">
  import type { CurvePlot, Drawing, Hover, LegendEntry } from '../backend/bindings';
  import Figure from '../charts/Figure.svelte';
  import Legend from '../charts/Legend.svelte';
  import Readout from '../charts/Readout.svelte';
  import Notice from '../design/Notice.svelte';
  import { numbers } from '../lib/numbers';
  import { PLOTS, type PickLevel } from './look';

  interface Props {
    drawing: Drawing | null;
    problem: string | null;
    plot: CurvePlot;
    stale: boolean;
    onpick: PickLevel;
  }

  let { drawing, problem, plot, stale, onpick }: Props = $props();

  let pointer = $state<number | null>(null);
  const { unit, measure } = $derived(PLOTS[plot]);
  const hovered = $derived.by(() => {
    const x = pointer;
    if (x === null || !drawing?.hover.length) return undefined;
    return drawing.hover.reduce((best, next) =>
      Math.abs(next.pixel - x) < Math.abs(best.pixel - x) ? next : best,
    );
  });

  function lines({ values }: Hover, legend: LegendEntry[]) {
    const text = (value: number) => (unit ? `${numbers.brief(value)} ${unit}` : numbers.full(value));
    return legend.flatMap((entry, index) =>
      values[index] ? [{ entry, label: entry.name, text: text(values[index].y) }] : [],
    );
  }
</script>

<Figure
  {drawing}
  {problem}
  {stale}
  onpoint={(point) => (pointer = point?.x ?? null)}
  onpick={() => hovered && onpick(hovered.x, measure)}
>
  {#snippet children({ plot: { left, top, right, bottom }, legend, note })}
    <div class="legend" style:left="{left}px" style:max-width="{(right - left) / 2 - 28}px">
      <Legend entries={legend} />
    </div>
    <div
      class="caption stack"
      style:left="{left + 10}px"
      style:top="{top + 28}px"
      style:max-width="{(right - left) * 0.7}px"
    >
      {#if problem}<Notice boxed>{problem}</Notice>{/if}
      {#if note}<Notice boxed tone="info">{note}</Notice>{/if}
    </div>
    {#if hovered}
      <div class="rule" style:left="{hovered.pixel}px" style:top="{top}px" style:height="{bottom - top}px">
        {#each hovered.values as value, index (index)}
          {#if value}
            <span class="dot" style:top="{value.pixel - top}px" style:color={legend[index]?.color}></span>
          {/if}
        {/each}
        <div class="anchor">
          <Readout
            title="Level {numbers.full(hovered.x)}"
            lines={lines(hovered, legend)}
            flipped={hovered.pixel > (left + right) / 2}
          />
        </div>
      </div>
    {/if}
  {/snippet}
</Figure>

<style>
  .legend,
  .caption,
  .rule,
  .anchor {
    position: absolute;
    pointer-events: none;
  }
  /* Beside the axis title, where no line or marker can be. */
  .legend {
    bottom: 3px;
  }
  .rule {
    width: 1px;
    background: var(--border-strong);
  }
  .dot {
    position: absolute;
    margin: -5px 0 0 -4.5px;
    padding: 3px;
    border: 2px solid var(--surface);
    border-radius: 50%;
    background: currentcolor;
  }
  .anchor {
    top: 28%;
  }
</style>
