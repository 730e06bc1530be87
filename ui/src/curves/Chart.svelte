<!-- The backend's picture, with a legend and a read-out laid over it. -->
<script lang="ts">
  import type { CurvePlot, Drawing, LegendEntry } from '../backend/bindings';
  import Notice from '../design/Notice.svelte';
  import { numbers } from '../lib/numbers';
  import { PLOTS, type PickLevel } from './look';

  interface Props {
    drawing: Drawing | null;
    problem: string | null;
    plot: CurvePlot;
    stale: boolean;
    onpick: PickLevel;
  }

  let { drawing, problem, plot, stale, onpick }: Props = $props();

  let pointer = $state<number | null>(null);
  const { unit, measure } = $derived(PLOTS[plot]);
  const hovered = $derived.by(() => {
    const x = pointer;
    if (x === null || !drawing?.hover.length) return undefined;
    return drawing.hover.reduce((best, next) =>
      Math.abs(next.pixel - x) < Math.abs(best.pixel - x) ? next : best,
    );
  });

  function follow(event: PointerEvent & { currentTarget: HTMLElement }) {
    pointer = event.clientX - event.currentTarget.getBoundingClientRect().left;
  }
</script>

{#snippet swatch({ role, color }: LegendEntry)}
  <span class={['swatch', role]} style:color></span>
{/snippet}

{#if drawing}
  {const { left, top, right, bottom } = $derived(drawing.plot)}
  <figure
    aria-label="Chart"
    aria-busy={stale}
    onpointermove={follow}
    onpointerleave={() => (pointer = null)}
    onpointerup={() => hovered && onpick(hovered.x, measure)}
  >
    <!-- eslint-disable-next-line svelte/no-at-html-tags -- the backend escapes all text in it -->
    <div class="picture">{@html drawing.svg}</div>
    <ul aria-label="Legend" style:left="{left}px" style:max-width="{(right - left) / 2 - 28}px">
      {#each drawing.legend as entry, index (index)}
        <li class="row">{@render swatch(entry)}<span class="clip">{entry.name}</span></li>
      {/each}
    </ul>
    <div
      class="caption stack"
      style:left="{left + 10}px"
      style:top="{top + 28}px"
      style:max-width="{(right - left) * 0.7}px"
    >
      {#if problem}<Notice boxed>{problem}</Notice>{/if}
      {#if drawing.note}<Notice boxed tone="info">{drawing.note}</Notice>{/if}
    </div>
    {#if hovered}
      <div class="rule" style:left="{hovered.pixel}px" style:top="{top}px" style:height="{bottom - top}px">
        {#each hovered.values as value, index (index)}
          {#if value}<span
              class="dot"
              style:top="{value.pixel - top}px"
              style:color={drawing.legend[index]?.color}
            ></span>{/if}
        {/each}
        <div class={['readout', { flipped: hovered.pixel > (left + right) / 2 }]} role="tooltip">
          <strong>Level {numbers.full(hovered.x)}</strong>
          {#each drawing.legend as entry, index (index)}
            {const value = $derived(hovered.values[index])}
            {#if value}
              <p class="row">
                {@render swatch(entry)}<span class="grow clip soft">{entry.name}</span>
                <span class="figure">{unit ? numbers.brief(value.y) : numbers.full(value.y)} {unit}</span>
              </p>
            {/if}
          {/each}
        </div>
      </div>
    {/if}
  </figure>
{:else if problem}
  <div class="problem"><Notice boxed>{problem}</Notice></div>
{/if}

<style>
  figure,
  .problem {
    position: absolute;
    inset: 0;
    overflow: hidden;
    contain: strict;
  }
  .problem {
    display: grid;
    place-content: center;
    padding: var(--space-5);
  }
  /* A shape that is redrawn under the pointer would never report its leaving. */
  .picture :global(svg) {
    display: block;
    pointer-events: none;
  }
  .picture :global(text) {
    font-family: var(--font);
  }
  ul,
  .caption,
  .rule {
    position: absolute;
    font-size: var(--text-sm);
    pointer-events: none;
  }
  /* Beside the axis title, where no line or marker can be. */
  ul {
    bottom: 3px;
    display: flex;
    gap: var(--space-3);
    color: var(--ink-soft);
  }
  .row {
    gap: 6px;
  }
  .swatch {
    flex: none;
    width: 14px;
    border-top: 2px solid;
  }
  .swatch.baseline {
    border-top-style: dashed;
  }
  .swatch.dots {
    width: 6px;
    margin: 0 4px;
    border: 3px solid;
    border-radius: 50%;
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
  .readout {
    position: absolute;
    top: 28%;
    left: 12px;
    width: max-content;
    max-width: 240px;
    padding: 6px 10px;
    border-radius: var(--radius);
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  .flipped {
    right: 12px;
    left: auto;
  }
</style>
