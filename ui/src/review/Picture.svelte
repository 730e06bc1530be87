<!-- A chart in the flow of a page, with its legend. -->
<script lang="ts">
  import { view } from '../app/view.svelte';
  import type { Figure } from '../backend/bindings';
  import Legend from '../charts/Legend.svelte';
  import Lines from '../charts/Lines.svelte';
  import { numbers } from '../lib/numbers';
  import { query } from '../project/query.svelte';

  let { figure, height = 220 }: { figure: Figure; height?: number } = $props();

  let width = $state(0);
  const answer = query('figure', () =>
    width > 0 ? { figure, canvas: { width, height, theme: view.theme } } : null,
  );
</script>

<div>
  <div class="legend"><Legend entries={answer.value?.legend ?? []} wrap /></div>
  <div class="canvas" style:height="{height}px" bind:clientWidth={width}>
    <Lines
      drawing={answer.value ?? null}
      problem={answer.failure?.message}
      stale={answer.stale}
      title={(level) => `Level ${numbers.full(level)}`}
      text={numbers.brief}
    />
  </div>
  {#if answer.value?.note}<p class="hint">{answer.value.note}</p>{/if}
</div>

<style>
  .canvas {
    position: relative;
  }
</style>
