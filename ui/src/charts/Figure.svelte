<!-- The backend's picture, filling its parent, and where the pointer is on it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Drawing } from '../backend/bindings';
  import Notice from '../design/Notice.svelte';
  import type { Point } from './nearest';

  interface Props {
    drawing: Drawing | null;
    /** Shown where there is no drawing. */
    problem: string | null;
    stale: boolean;
    onpoint: (pointer: Point | null) => void;
    onpick: () => void;
    onopen?: () => void;
    /** What is laid over the picture. */
    children: Snippet<[Drawing]>;
  }

  let { drawing, problem, stale, onpoint, onpick, onopen, children }: Props = $props();

  function follow(event: PointerEvent & { currentTarget: HTMLElement }) {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    onpoint({ x: event.clientX - left, y: event.clientY - top });
  }
</script>

{#if drawing}
  <figure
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
