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

  /** A long ranking comes taller than it was asked for, and scrolls from this height on. */
  const TALLEST = 480;

  let width = $state(0);
  const answer = query('figure', () =>
    width > 0 && !waits ? { figure, canvas: { width, height, theme: view.theme } } : null,
  );
  let drawing = $state.raw<Drawing>();
  $effect(() => {
    drawing = answer.value ?? (answer.failure ? undefined : drawing);
  });
</script>

<div>
  <div class="legend"><Legend entries={drawing?.legend ?? []} wrap /></div>
  <div
    class="canvas"
    style:height="{Math.max(height, Math.min(drawing?.height ?? 0, TALLEST))}px"
    bind:clientWidth={width}
  >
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
