<!-- Any picture, under its legend. Without a height it fills its parent. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { view } from '../app/view.svelte';
  import type { Drawing, PictureSource, Quantity } from '../backend/bindings';
  import { call } from '../backend/shell';
  import { numbers, withUnit } from '../lib/numbers';
  import { query } from '../project/query.svelte';
  import Legend from './Legend.svelte';
  import Lines from './Lines.svelte';
  import SaveButton from './SaveButton.svelte';
  import Spots from './Spots.svelte';

  interface Props {
    source: PictureSource;
    height?: number;
    /** What it shows is being worked out again. */
    stale?: boolean;
    /** An item of a picture of dots, bars or cells. */
    picked?: number;
    onpick?: (item: number | undefined) => void;
    /** For a picture of lines: the x that is clicked. */
    onpickx?: (x: number) => void;
    /** Before the legend, such as a title or a switch. */
    children?: Snippet;
    /** Over a picture of lines. */
    overlay?: Snippet<[Drawing]>;
  }

  let { source, height: fixed, stale = false, picked, onpick, onpickx, children, overlay }: Props = $props();

  let width = $state(0);
  let height = $state(0);
  const asked = query('draw', () =>
    width > 0 && height > 0 ? { source, canvas: { width, height, theme: view.theme } } : null,
  );
  const drawn = $derived(asked.value);
  const figure = $derived({
    drawing: drawn?.drawing ?? null,
    problem: asked.failure?.message,
    stale: stale || asked.stale,
  });

  const amount = ({ unit }: Quantity, text: string) => withUnit(text, unit);

  function read({ item }: { item: number }) {
    const tooltip = drawn?.tooltips[item];
    return tooltip && { ...tooltip, lines: tooltip.lines.map(([label, text]) => ({ label, text })) };
  }
</script>

<div class={['frame', { fills: fixed === undefined }]} data-picture={drawn?.title}>
  <div class="row">
    {@render children?.()}
    <div class="grow"><Legend entries={drawn?.drawing.legend ?? []} wrap /></div>
    <SaveButton
      name={drawn?.title ?? 'chart'}
      write={(path, canvas) => call('save_picture', { source, canvas, path })}
    />
  </div>
  <div
    class="canvas"
    style:height={fixed && `${fixed}px`}
    bind:clientWidth={width}
    bind:clientHeight={height}
  >
    {#if drawn && drawn.tooltips.length === 0}
      {const { x, y } = $derived(drawn)}
      <Lines
        {...figure}
        title={(at) => `${x.label} ${amount(x, numbers.full(at))}`.trim()}
        text={(value) => amount(y, numbers.brief(value))}
        onpick={onpickx}
        {overlay}
      />
    {:else}
      <Spots
        {...figure}
        {read}
        picked={drawn?.drawing.spots.find(({ item }) => item === picked)}
        onpick={(spot) => onpick?.(spot?.item)}
      />
    {/if}
  </div>
  {#if drawn?.drawing.note}<p class="hint">{drawn.drawing.note}</p>{/if}
</div>

<style>
  .frame {
    display: flex;
    flex-direction: column;
    min-width: 0;
  }
  .canvas {
    position: relative;
  }
  .fills,
  .fills .canvas {
    flex: 1;
  }
  .fills .canvas {
    min-height: 200px;
  }
</style>
