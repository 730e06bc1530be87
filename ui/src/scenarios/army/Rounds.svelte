<!-- How a battle went, round by round. -->
<script lang="ts">
  import { view } from '../../app/view.svelte';
  import type { ArmyPlot, Canvas } from '../../backend/bindings';
  import { call } from '../../backend/shell';
  import Legend from '../../charts/Legend.svelte';
  import Lines from '../../charts/Lines.svelte';
  import SaveButton from '../../charts/SaveButton.svelte';
  import { numbers } from '../../lib/numbers';
  import type { Thing } from '../../project/kinds';
  import { study } from '../study.svelte';

  interface Props {
    thing: Thing;
    plot: ArmyPlot;
    title: string;
    byStack: boolean;
    /** Until the battles have been run, the last picture stays. */
    waits: boolean;
  }

  let { thing, plot, title, byStack, waits }: Props = $props();

  const HEIGHT = 230;
  let width = $state(0);
  const chart = (canvas: Canvas) => ({ id: thing.id, plot, by_stack: byStack, canvas });
  const drawn = study('army_chart', () =>
    width > 0 && !waits ? { chart: chart({ width, height: HEIGHT, theme: view.theme }) } : null,
  );
  let drawing = $state.raw<typeof drawn.value>();
  $effect(() => {
    if (drawn.value) drawing = drawn.value;
  });
</script>

<section class="card" aria-label={title}>
  <div class="row">
    <h3 class="grow">{title}</h3>
    <SaveButton
      name="{thing.name} {plot}"
      write={(path, canvas) => call('save_army_chart', { chart: chart(canvas), path })}
    />
  </div>
  <Legend entries={drawing?.legend ?? []} wrap />
  <div class="canvas" style:height="{HEIGHT}px" bind:clientWidth={width}>
    <Lines
      drawing={drawing ?? null}
      problem={drawn.failure?.message}
      stale={!waits && drawn.stale}
      title={(round) => `Round ${numbers.full(round)}`}
      text={numbers.brief}
    />
  </div>
</section>

<style>
  section {
    min-width: 0;
    padding: var(--space-2) var(--space-2) var(--space-1) var(--space-3);
  }
  .canvas {
    position: relative;
  }
</style>
