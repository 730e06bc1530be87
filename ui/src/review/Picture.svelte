<!-- A chart in the flow of a page, with its legend. -->
<script lang="ts">
  import { view } from '../app/view.svelte';
  import type { Drawing, Figure } from '../backend/bindings';
  import Legend from '../charts/Legend.svelte';
  import Lines from '../charts/Lines.svelte';
  import { numbers } from '../lib/numbers';
  import { query } from '../project/query.svelte';

  interface Props {
    figure: Figure;
    height?: number;
    /** Its simulation is run elsewhere, with progress. Meanwhile the last picture stays, dimmed. */
    waits?: boolean;
  }

  let { figure, height = 220, waits = false }: Props = $props();

  /** Under the plot, for the ticks and the axis title. */
  const AXIS_ROOM = 48;
  const TALLEST = 480;

  let width = $state(0);
  const answer = query('figure', () =>
    width > 0 && !waits ? { figure, canvas: { width, height, theme: view.theme } } : null,
  );
  let drawing = $state.raw<Drawing>();
  $effect(() => {
    drawing = answer.value ?? (answer.failure ? undefined : drawing);
  });
  // A long ranking comes taller than it was asked for.
  const needed = $derived(
    drawing && drawing.plot.bottom + AXIS_ROOM / 2 > height ? drawing.plot.bottom + AXIS_ROOM : 0,
  );
</script>

<div>
  <div class="legend"><Legend entries={drawing?.legend ?? []} wrap /></div>
  <div class="canvas" style:height="{Math.max(height, Math.min(needed, TALLEST))}px" bind:clientWidth={width}>
    <Lines
      drawing={drawing ?? null}
      problem={answer.failure?.message}
      stale={waits || answer.stale}
      title={(level) => `Level ${numbers.full(level)}`}
      text={numbers.brief}
    />
  </div>
  {#if drawing?.note}<p class="hint">{drawing.note}</p>{/if}
</div>

<style>
  .canvas {
    position: relative;
  }
</style>
