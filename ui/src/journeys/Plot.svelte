<!-- One of a journey's charts, under its controls and its legend. It takes the height that is left. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { view } from '../app/view.svelte';
  import type { JourneyPlot } from '../backend/bindings';
  import { call } from '../backend/shell';
  import Legend from '../charts/Legend.svelte';
  import Lines from '../charts/Lines.svelte';
  import SaveButton from '../charts/SaveButton.svelte';
  import { numbers } from '../lib/numbers';
  import { study } from '../scenarios/study.svelte';
  import type { Journey } from './journey.svelte';

  interface Props {
    journey: Journey;
    plot: JourneyPlot;
    title: string;
    least?: number;
    /** In place of the title. */
    children?: Snippet;
  }

  let { journey, plot, title, least = 220, children }: Props = $props();

  let [width, height] = $state([0, 0]);
  const drawn = study('journey_chart', () =>
    width && height ? { ...journey.question, plot, canvas: { width, height, theme: view.theme } } : null,
  );
</script>

<section class="stack" aria-label={title}>
  <div class="row">
    <div class="row grow">
      {#if children}{@render children()}{:else}<h2>{title}</h2>{/if}
    </div>
    <SaveButton
      name={title}
      write={(path, canvas) =>
        call('save_journey_chart', {
          chart: { ...journey.question, plot, canvas },
          path,
        })}
    />
  </div>
  <div class="legend"><Legend entries={drawn.failure ? [] : (drawn.value?.legend ?? [])} wrap /></div>
  <div class="canvas" style:min-height="{least}px" bind:clientWidth={width} bind:clientHeight={height}>
    <Lines
      drawing={drawn.failure ? null : (drawn.value ?? null)}
      problem={drawn.failure?.message}
      stale={drawn.stale && !journey.stale}
      title={(level) => `Level ${numbers.full(level)}`}
      text={numbers.brief}
    />
  </div>
</section>

<style>
  section {
    flex: 1 0 auto;
    gap: var(--space-1);
  }
  .legend {
    min-height: 18px;
  }
  .canvas {
    position: relative;
    flex: 1;
  }
</style>
