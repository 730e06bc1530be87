<!-- Laid over a chart of lines that stands on 0, to draw on it. -->
<script lang="ts">
  import type { Drawing } from '../../backend/bindings';
  import type { Stop } from './stops';

  let { drawing, ondraw }: { drawing: Drawing; ondraw: (stroke: Stop[]) => void } = $props();

  let trail = $state.raw<{ x: number; y: number }[] | null>(null);

  function follow(event: PointerEvent & { currentTarget: Element }) {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    if (event.type === 'pointerdown') {
      event.currentTarget.setPointerCapture(event.pointerId);
      trail = [];
    }
    trail &&= [...trail, { x: event.clientX - left, y: event.clientY - top }];
  }

  function finish() {
    const { hover, plot } = drawing;
    const values = hover.flatMap(({ values }) => values.filter((value) => value !== null));
    const highest = values.sort((a, b) => b.y - a.y)[0];
    const stroke = trail?.flatMap(({ x, y }): Stop[] => {
      const stop = [...hover].sort((a, b) => Math.abs(a.pixel - x) - Math.abs(b.pixel - x))[0];
      if (!stop || !highest || highest.pixel >= plot.bottom) return [];
      return [[stop.x, (highest.y * Math.max(plot.bottom - y, 1)) / (plot.bottom - highest.pixel)]];
    });
    trail = null;
    if (stroke?.length) ondraw(stroke);
  }
</script>

<svg role="presentation" onpointerdown={follow} onpointermove={follow} onpointerup={finish}>
  <polyline points={trail?.map(({ x, y }) => `${x},${y}`).join(' ')} />
</svg>

<style>
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    cursor: crosshair;
  }
  polyline {
    fill: none;
    stroke: var(--accent);
    stroke-width: 2;
  }
</style>
