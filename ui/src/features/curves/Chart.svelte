<!-- A curve's picture under its switches, with the legend and the notices laid over it. -->
<script lang="ts">
  import type { CurveView, Notation } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { openMenu } from '../../design/menu';
  import Notice from '../../design/Notice.svelte';
  import Segmented from '../../design/Segmented.svelte';
  import Legend from '../../picture/Legend.svelte';
  import Picture from '../../picture/Picture.svelte';
  import { preview } from '../../project/preview.svelte';
  import { PLOTS, plotsFor, type Look, type PickLevel } from './look';

  interface Props {
    id: string;
    curve: CurveView | undefined;
    look: Look;
    onpick: PickLevel;
  }

  let { id, curve, look = $bindable(), onpick }: Props = $props();

  const NOTATIONS: Record<Notation, { label: string; example: string }> = {
    short: { label: 'Short', example: '12K' },
    scientific: { label: 'Scientific', example: '1e4' },
    letters: { label: 'Idle letters', example: '12aa' },
  };

  const { plot, log, notation } = $derived(look);
  const notationItems = $derived(
    (Object.keys(NOTATIONS) as Notation[]).map((next) => ({
      label: `${NOTATIONS[next].label}: ${NOTATIONS[next].example}`,
      chosen: next === notation,
      run: () => (look = { ...look, notation: next }),
    })),
  );
</script>

<Picture
  bare
  source={{ type: 'curve', id, look: { plot, log, notation }, what_if: preview.changes }}
  onpickx={(level) => onpick(level, PLOTS[plot].measure)}
>
  <Segmented
    label="What to plot"
    options={plotsFor(curve)}
    bind:value={() => plot, (next) => (look = { ...look, plot: next ?? plot })}
  />
  {#snippet tools()}
    <Button
      small
      look="quiet"
      title="Logarithmic scale"
      aria-pressed={log}
      onclick={() => (look = { ...look, log: !log })}
    >
      Log
    </Button>
    <Button
      small
      look="quiet"
      title="How large numbers are written"
      onclick={(event) => openMenu(event, notationItems)}
    >
      {NOTATIONS[notation].example}
    </Button>
  {/snippet}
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
      {#if curve?.problem}<Notice boxed>{curve.problem}</Notice>{/if}
      {#if note}<Notice boxed tone="info">{note}</Notice>{/if}
    </div>
  {/snippet}
</Picture>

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
