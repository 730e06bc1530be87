<!-- What a lab found, under its heading and legend. Without a height it fills its parent. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { view } from '../app/view.svelte';
  import type { LabPicture } from '../backend/bindings';
  import { call } from '../backend/shell';
  import Legend from '../charts/Legend.svelte';
  import Lines from '../charts/Lines.svelte';
  import SaveButton from '../charts/SaveButton.svelte';
  import Spots from '../charts/Spots.svelte';
  import { query } from '../project/query.svelte';
  import { drawnText, readingOf } from './words';

  interface Props {
    picture: LabPicture;
    height?: number;
    picked?: number;
    onpick?: (item: number | undefined) => void;
    /** Beside the legend. */
    children?: Snippet;
  }

  let { picture, height: fixed, picked, onpick, children }: Props = $props();

  let width = $state(0);
  let height = $state(0);
  const drawn = query('draw_lab', () =>
    width > 0 && height > 0 ? { picture, canvas: { width, height, theme: view.theme } } : null,
  );
  // The read-outs go by the picture that was drawn, which may be a step behind.
  const shown = $derived(drawn.args?.picture ?? picture);
  const figure = $derived({ drawing: drawn.value ?? null, problem: drawn.failure?.message });
  // A large matrix scrolls, so that every row and column keeps its name.
  const heat = $derived(picture.marks.type === 'heat' ? picture.marks : undefined);
</script>

<section class={{ fills: fixed === undefined }} aria-label={picture.title}>
  <div class="row">
    <h3 class="heading clip">{picture.title}</h3>
    <div class="grow"><Legend entries={drawn.value?.legend ?? []} wrap /></div>
    {@render children?.()}
    <SaveButton name={picture.title} write={(path, canvas) => call('save_lab', { picture, canvas, path })} />
  </div>
  <div class="window" style:height={fixed && `${fixed}px`}>
    <div
      class="canvas"
      style:min-width={heat && `${Math.min(heat.columns.length * 30 + 180, 4000)}px`}
      style:min-height={heat && `${Math.min(heat.rows.length * 18 + 100, 4000)}px`}
      bind:clientWidth={width}
      bind:clientHeight={height}
    >
      {#if shown.marks.type === 'line'}
        <Lines
          {...figure}
          title={(x) => `${shown.x.label}: ${drawnText(x, shown.x)}`}
          text={(y) => drawnText(y, shown.y)}
        />
      {:else}
        <Spots
          {...figure}
          read={({ item }) => readingOf(shown, item)}
          picked={drawn.value?.spots.find(({ item }) => item === picked)}
          onpick={(spot) => onpick?.(spot?.item)}
        />
      {/if}
    </div>
  </div>
  {#if drawn.value?.note}<p class="hint">{drawn.value.note}</p>{/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    min-width: 0;
  }
  .window {
    position: relative;
    overflow: auto;
  }
  .canvas {
    position: absolute;
    inset: 0;
  }
  .fills {
    flex: 1;
  }
  .fills .window {
    flex: 1;
    min-height: 200px;
  }
</style>
