<!-- A tornado, a sweep or an overlay, under its legend. Without a height it fills its parent. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { view } from '../app/view.svelte';
  import type { Drawing, TuningPicture } from '../backend/bindings';
  import { call } from '../backend/shell';
  import Legend from '../charts/Legend.svelte';
  import Lines from '../charts/Lines.svelte';
  import SaveButton from '../charts/SaveButton.svelte';
  import Spots from '../charts/Spots.svelte';
  import { query } from '../project/query.svelte';
  import { amount } from '../targets/words';
  import { across, measuredOf, reading } from './readings';

  interface Props {
    picture: TuningPicture;
    height?: number;
    stale?: boolean;
    /** Gets the item that is clicked; on a line, the place of its point. */
    onpick?: (item: number) => void;
    picked?: number;
    /** Beside the legend, and over a picture of lines. */
    tools?: Snippet;
    overlay?: Snippet<[Drawing]>;
  }

  let { picture, height: fixed, stale = false, onpick, picked, tools, overlay }: Props = $props();

  let width = $state(0);
  let height = $state(0);
  const drawn = query('draw_tuning', () =>
    width > 0 && height > 0 ? { picture, canvas: { width, height, theme: view.theme } } : null,
  );
  // The read-outs go by the picture that was drawn, which may be a step behind.
  const shown = $derived(drawn.args?.picture ?? picture);
  const measured = $derived(measuredOf(shown));
  const title = $derived(across(shown));
  const figure = $derived({ drawing: drawn.value ?? null, problem: drawn.failure?.message, stale });

  function pickAt(x: number) {
    const [axis] = shown.type === 'sweep' ? shown.sweep.axes : [];
    const index = axis?.values.findIndex((value) => value * (axis.percent ? 100 : 1) === x) ?? -1;
    if (index >= 0) onpick?.(index);
  }
</script>

<div class={['frame', { fills: fixed === undefined }]} data-picture={measured.name}>
  <div class="row">
    <div class="grow"><Legend entries={drawn.value?.legend ?? []} wrap /></div>
    {@render tools?.()}
    <SaveButton
      name={measured.name}
      write={(path, canvas) => call('save_tuning', { picture, canvas, path })}
    />
  </div>
  <div
    class="canvas"
    style:height={fixed && `${fixed}px`}
    bind:clientWidth={width}
    bind:clientHeight={height}
  >
    {#if title}
      <Lines
        {...figure}
        {title}
        text={(y) => amount(measured, measured.unit === '%' ? y / 100 : y)}
        onpick={pickAt}
        {overlay}
      />
    {:else}
      <Spots
        {...figure}
        read={({ item }) => reading(shown, item)}
        picked={drawn.value?.spots.find(({ item }) => item === picked)}
        onpick={(spot) => spot && onpick?.(spot.item)}
      />
    {/if}
  </div>
  {#if drawn.value?.note}<p class="hint">{drawn.value.note}</p>{/if}
</div>

<style>
  .frame {
    display: flex;
    flex: none;
    flex-direction: column;
    min-width: 0;
  }
  .canvas {
    position: relative;
  }
  .fills,
  .fills .canvas {
    flex: 1;
    min-height: 180px;
  }
</style>
