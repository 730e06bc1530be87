<!-- Laid over a chart of lines that stands on 0: a handle at each stop, to drag up and down. -->
<script lang="ts">
  import type { Drawing } from '../../backend/bindings';
  import { numbers } from '../../lib/numbers';
  import { withMoved, type Stop } from './stops';

  let { drawing, stops, onmove }: { drawing: Drawing; stops: Stop[]; onmove: (stops: Stop[]) => void } =
    $props();

  /** What an arrow key changes a time by. */
  const NUDGE = 1.05;

  let dragged = $state.raw<Stop[] | null>(null);

  const pixelsEach = $derived.by(() => {
    const values = drawing.hover.flatMap(({ values }) => values.filter((value) => value !== null));
    const highest = values.sort((a, b) => b.y - a.y)[0];
    return highest && highest.y > 0 ? (drawing.plot.bottom - highest.pixel) / highest.y : 0;
  });

  function left(level: number) {
    const [first, last] = [drawing.hover[0], drawing.hover.at(-1)];
    if (!first || !last || first.x === last.x) return 0;
    return first.pixel + ((level - first.x) * (last.pixel - first.pixel)) / (last.x - first.x);
  }

  function drag(event: PointerEvent & { currentTarget: HTMLElement }, at: number) {
    if (event.type === 'pointerdown') {
      event.currentTarget.setPointerCapture(event.pointerId);
      dragged = stops;
    } else if (dragged) {
      const top = event.currentTarget.offsetParent?.getBoundingClientRect().top ?? 0;
      dragged = withMoved(stops, at, (drawing.plot.bottom - (event.clientY - top)) / pixelsEach);
    }
  }

  function drop() {
    if (dragged && dragged !== stops) onmove(dragged);
    dragged = null;
  }

  function nudge(event: KeyboardEvent, at: number, time: number) {
    const factor = { ArrowUp: NUDGE, ArrowDown: 1 / NUDGE }[event.key];
    if (!factor) return;
    event.preventDefault();
    onmove(withMoved(stops, at, time * factor));
  }
</script>

<div class="handles">
  {#each pixelsEach > 0 ? (dragged ?? stops) : [] as [level, time], at (level)}
    <span
      role="slider"
      tabindex="0"
      aria-label="Time to level {level}"
      aria-orientation="vertical"
      aria-valuenow={time}
      title="Level {level}: {numbers.brief(time)}"
      style:left="{left(level)}px"
      style:top="{Math.max(drawing.plot.bottom - time * pixelsEach, 0)}px"
      onpointerdown={(event) => drag(event, at)}
      onpointermove={(event) => drag(event, at)}
      onpointerup={drop}
      onkeydown={(event) => nudge(event, at, time)}
    ></span>
  {/each}
</div>

<style>
  .handles {
    position: absolute;
    inset: 0;
    pointer-events: none;
  }
  span {
    position: absolute;
    width: 14px;
    height: 14px;
    border: 2px solid var(--accent);
    border-radius: 50%;
    background: var(--surface);
    cursor: ns-resize;
    pointer-events: auto;
    translate: -50% -50%;
  }
</style>
