<!-- A curve's picture, with a legend and a read-out laid over it. -->
<script lang="ts">
  import type { CurvePlot, Drawing } from '../backend/bindings';
  import Legend from '../charts/Legend.svelte';
  import Lines from '../charts/Lines.svelte';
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

  const { unit, measure } = $derived(PLOTS[plot]);
  const text = (value: number) => (unit ? `${numbers.brief(value)} ${unit}` : numbers.full(value));
</script>

<Lines
  {drawing}
  {problem}
  {stale}
  title={(level) => `Level ${numbers.full(level)}`}
  {text}
  onpick={(level) => onpick(level, measure)}
>
  {#snippet overlay({ plot: { left, top, right }, legend, note })}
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
  {/snippet}
</Lines>

<style>
  .legend,
  .caption {
    position: absolute;
    pointer-events: none;
  }
  /* Beside the axis title, where no line or marker can be. */
  .legend {
    bottom: 3px;
  }
</style>
