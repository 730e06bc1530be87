<script lang="ts">
  import type { Slider } from '../backend/bindings';

  interface Props {
    label: string;
    range: Slider;
    value: number;
    onmove: (value: number) => void;
    /** Once for a whole drag, or a whole press of a key. */
    onrelease: (value: number) => void;
  }

  let { label, range, value, onmove, onrelease }: Props = $props();

  let moved: number | null = null;
  let isKeyDown = false;
  const share = $derived((value - range.min) / (range.max - range.min || 1));

  function release() {
    isKeyDown = false;
    if (moved !== null) onrelease(moved);
    moved = null;
  }
</script>

<!-- A held key fires `change` at every step, and a drag that ends where it began fires none. -->
<input
  type="range"
  aria-label="{label} slider"
  min={range.min}
  max={range.max}
  step={range.step}
  {value}
  style:--share={Math.min(Math.max(share, 0), 1)}
  oninput={(event) => onmove((moved = event.currentTarget.valueAsNumber))}
  onchange={() => isKeyDown || release()}
  onkeydown={() => (isKeyDown = true)}
  onkeyup={release}
  onpointerup={release}
  onblur={release}
/>

<style>
  input {
    --thumb: 14px;
    --filled: calc(var(--thumb) / 2 + var(--share) * (100% - var(--thumb)));
    display: block;
    width: 100%;
    height: 18px;
    appearance: none;
  }
  input::-webkit-slider-runnable-track {
    height: 4px;
    border-radius: 2px;
    background: linear-gradient(to right, var(--accent) var(--filled), var(--pressed) var(--filled));
  }
  input::-webkit-slider-thumb {
    width: var(--thumb);
    height: var(--thumb);
    margin-top: -5px;
    border: 2px solid var(--accent);
    border-radius: 50%;
    background: var(--on-accent);
    appearance: none;
  }
  input:active::-webkit-slider-thumb {
    box-shadow: 0 0 0 3px color-mix(in srgb, var(--accent) 35%, transparent);
  }
  input:focus-visible {
    border-radius: 9px;
    outline: 2px solid var(--accent);
    outline-offset: 1px;
  }
</style>
