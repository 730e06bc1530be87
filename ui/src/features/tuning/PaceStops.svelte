<!-- Levels with their times, to type. -->
<script lang="ts">
  import Button from '../../design/Button.svelte';
  import { AddIcon, CloseIcon } from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import TextInput from '../../design/TextInput.svelte';
  import { numbers } from '../../lib/numbers';
  import { withStroke, type Stop } from './stops';

  /** `fewest` stops cannot be removed. */
  let {
    stops = $bindable(),
    heading = 'Minutes',
    fewest = 2,
  }: { stops: Stop[]; heading?: string; fewest?: number } = $props();

  let error = $state<string | null>(null);

  /** A retyped stop keeps its fields, and so Tab finds the next one. */
  const firstForms = new WeakMap<Stop, Stop>();
  const identity = (stop: Stop) => firstForms.get(stop) ?? stop;

  async function retype(old: Stop, part: 0 | 1, text: string) {
    const number = numbers.read(text) ?? NaN;
    const isSound = part === 0 ? Number.isInteger(number) && number >= 0 && number < 2 ** 32 : number > 0;
    error = isSound
      ? null
      : (['A level is a whole number.', `The ${heading.toLowerCase()} must be a number above 0.`][part] ??
        null);
    if (!isSound) return false;
    const next: Stop = part === 0 ? [number, old[1]] : [old[0], number];
    firstForms.set(next, identity(old));
    stops = [...stops.filter((stop) => stop !== old && stop[0] !== next[0]), next].sort(
      (a, b) => a[0] - b[0],
    );
    return true;
  }

  /** In the middle of the widest gap. */
  const between = $derived.by((): Stop | undefined => {
    const ends: Stop[] = stops.length === 1 ? [[1, 0], ...stops] : stops;
    const gaps = ends.slice(1).map((to, at) => ({ from: ends[at] ?? to, to }));
    const { from, to } = gaps.sort((a, b) => b.to[0] - b.from[0] - (a.to[0] - a.from[0]))[0] ?? {};
    return from && to && to[0] - from[0] > 1
      ? [Math.round((from[0] + to[0]) / 2), (from[1] + to[1]) / 2]
      : undefined;
  });
</script>

<ul class="scrolls gap-1" aria-label="Stops">
  <li class="hint"><span>Level</span><span>{heading}</span></li>
  {#each stops as stop (identity(stop))}
    <li data-level={stop[0]}>
      {#each [0, 1] as const as part (part)}
        <TextInput
          label={part === 0 ? 'Level' : heading}
          value={numbers.editable(stop[part])}
          numeric
          oncommit={(text) => retype(stop, part, text)}
          onrevert={() => (error = null)}
        />
      {/each}
      <Button
        small
        icon={CloseIcon}
        title="Remove the stop at level {stop[0]}"
        disabled={stops.length <= fewest}
        onclick={() => (stops = stops.filter((other) => other !== stop))}
      />
    </li>
  {/each}
</ul>
{#if error}<Notice>{error}</Notice>{/if}
<div>
  <Button
    small
    icon={AddIcon}
    disabled={!between}
    onclick={() => between && (stops = withStroke(stops, [between]))}
  >
    Add a stop
  </Button>
</div>

<style>
  ul {
    display: grid;
  }
  li {
    display: grid;
    grid-template-columns: 2fr 3fr 24px;
    align-items: center;
    gap: var(--space-1);
  }
</style>
