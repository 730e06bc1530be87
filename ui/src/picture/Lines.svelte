<!-- A picture of lines and their intervals, read at the x under the pointer. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Drawing, Hover, LegendEntry } from '../backend/bindings';
  import Figure, { type FigureState } from './Figure.svelte';
  import Readout from './Readout.svelte';

  interface Props extends FigureState {
    /** The read-out's title at an x, and a y in words. */
    title: (x: number) => string;
    text: (y: number) => string;
    onpick?: (x: number) => void;
    /** Laid over the picture, under the read-out. */
    overlay?: Snippet<[Drawing]>;
  }

  let { drawing, title, text, onpick, overlay, ...shown }: Props = $props();

  let pointer = $state<number | null>(null);
  const hovered = $derived.by(() => {
    const x = pointer;
    if (x === null || !drawing?.hover.length) return undefined;
    return drawing.hover.reduce((best, next) =>
      Math.abs(next.pixel - x) < Math.abs(best.pixel - x) ? next : best,
    );
  });

  function lines({ values }: Hover, legend: LegendEntry[]) {
    return legend.flatMap((entry, index) => {
      const value = values[index];
      if (!value) return [];
      const from = value.low === null ? '' : `${text(value.low)} to `;
      return [{ entry, label: entry.name, text: from + text(value.y) }];
    });
  }
</script>

<Figure
  {drawing}
  {...shown}
  stops={() => drawing?.hover.map(({ pixel }) => ({ x: pixel, y: 0 })) ?? []}
  onpoint={(point) => (pointer = point?.x ?? null)}
  onpick={() => hovered && onpick?.(hovered.x)}
>
  {#snippet children(drawn)}
    {const { left, top, right, bottom } = $derived(drawn.plot)}
    {const { legend } = $derived(drawn)}
    {@render overlay?.(drawn)}
    {#if hovered}
      <div class="rule" style:left="{hovered.pixel}px" style:top="{top}px" style:height="{bottom - top}px">
        {#each hovered.values as value, index (index)}
          {#if value && value.low === null}
            <span class="dot" style:top="{value.pixel - top}px" style:color={legend[index]?.color}></span>
          {/if}
        {/each}
        <div class="anchor">
          <Readout
            title={title(hovered.x)}
            lines={lines(hovered, legend)}
            flipped={hovered.pixel > (left + right) / 2}
          />
        </div>
      </div>
    {/if}
  {/snippet}
</Figure>

<style>
  .rule,
  .anchor {
    position: absolute;
    pointer-events: none;
  }
  .rule {
    width: 1px;
    background: var(--border-strong);
  }
  .dot {
    position: absolute;
    margin: -5px 0 0 -4.5px;
    padding: 3px;
    border: 2px solid var(--surface);
    border-radius: 50%;
    background: currentcolor;
  }
  .anchor {
    top: 28%;
  }
</style>
