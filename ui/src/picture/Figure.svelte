<!-- The backend's picture, filling its parent, and where the pointer is on it. The arrow keys point too. -->
<script lang="ts" module>
  export interface FigureState {
    drawing: Drawing | null;
    /** Shown where there is no drawing. */
    problem?: string;
    stale: boolean;
    onopen?: () => void;
  }
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Drawing } from '../backend/bindings';
  import Notice from '../design/Notice.svelte';
  import type { Point } from './nearest';

  interface Props extends FigureState {
    /** The places that the arrow keys go through. */
    stops: () => Point[];
    onpoint: (pointer: Point | null) => void;
    onpick: () => void;
    /** What is laid over the picture. */
    children: Snippet<[Drawing]>;
  }

  let { drawing, problem, stale, stops, onpoint, onpick, onopen, children }: Props = $props();

  const STEPS: Record<string, number> = {
    ArrowRight: 1,
    ArrowDown: 1,
    ArrowLeft: -1,
    ArrowUp: -1,
    PageDown: 10,
    PageUp: -10,
    End: Infinity,
    Home: -Infinity,
  };

  /** Under the plot of a picture that fits. */
  const AXIS_ROOM = 20;

  let height = $state(0);
  let stop = -1;
  const scrolls = $derived(height > 0 && (drawing?.plot.bottom ?? 0) + AXIS_ROOM > height);

  function follow({ clientX, clientY, currentTarget }: PointerEvent & { currentTarget: HTMLElement }) {
    const { left, top } = currentTarget.getBoundingClientRect();
    onpoint({ x: clientX - left, y: clientY - top + currentTarget.scrollTop });
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const step = STEPS[event.key];
    if (event.target !== event.currentTarget || !(step || event.key === 'Enter')) return;
    event.preventDefault();
    if (!step) return onpick();
    const points = stops();
    stop = Math.max(0, Math.min(stop + step, points.length - 1));
    const point = points[stop] ?? null;
    if (point && scrolls) event.currentTarget.scrollTop = point.y - height / 2;
    onpoint(point);
  }
</script>

{#if drawing}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
  <figure
    class={{ scrolls }}
    tabindex="0"
    bind:clientHeight={height}
    {onkeydown}
    onblur={() => onpoint(null)}
    aria-label="Chart"
    aria-busy={stale}
    onpointermove={follow}
    onpointerdown={follow}
    onpointerleave={() => onpoint(null)}
    onpointerup={onpick}
    ondblclick={onopen}
  >
    <!-- eslint-disable-next-line svelte/no-at-html-tags -- the backend escapes all text in it -->
    <div class="picture">{@html drawing.svg}</div>
    {@render children(drawing)}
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
  figure {
    border-radius: var(--radius);
    outline-offset: -2px;
  }
  .scrolls {
    overflow-y: auto;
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
</style>
