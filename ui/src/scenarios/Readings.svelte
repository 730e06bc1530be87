<!-- Simulated numbers as tiles, each with its 95% interval and a way to make it a target. -->
<script lang="ts">
  import type { ScenarioReading } from '../backend/bindings';
  import Button from '../design/Button.svelte';
  import { TargetIcon } from '../design/icons';
  import Caveats from '../targets/Caveats.svelte';
  import { intervalText } from '../targets/words';
  import { makeTarget, readingText } from './readings';

  interface Props {
    readings: ScenarioReading[];
    /** What cut them short is already said on the page. */
    isQuiet?: boolean;
  }

  let { readings, isQuiet = false }: Props = $props();

  /** In digits of the page's own size: a value is set larger than that, and its label and interval smaller. */
  const width = (it: ScenarioReading) =>
    Math.max(readingText(it).length * 1.55, intervalText(it).length * 0.8, it.label.length * 0.8 + 3);
  const longest = $derived(Math.max(0, ...readings.map(width)));
</script>

<ul style:--longest={longest}>
  {#each readings as reading (reading.formula)}
    <li data-reading={reading.name} title={'message' in reading.value ? reading.value.message : reading.help}>
      <span class="soft clip">{reading.label}</span>
      <Button
        small
        icon={TargetIcon}
        title="Make a target of {reading.label}"
        onclick={() => makeTarget(reading)}
      />
      <output class="figure clip">{readingText(reading)}</output>
      <span class="hint figure clip" title="95% interval">{intervalText(reading)}</span>
    </li>
  {/each}
</ul>
{#if !isQuiet}<Caveats caveats={readings.flatMap(({ caveats }) => caveats)} />{/if}

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(max(120px, var(--longest) * 1ch + 16px), 100%), 1fr));
    gap: var(--space-2);
  }
  li {
    display: grid;
    grid-template: auto auto 18px / minmax(0, 1fr) auto;
    align-items: center;
    padding: var(--space-1) var(--space-1) var(--space-2) var(--space-3);
    border: var(--line);
    border-radius: var(--radius-lg);
  }
  .soft {
    font-size: var(--text-sm);
  }
  output,
  .hint {
    grid-column: 1 / -1;
  }
  output {
    font-size: var(--text-xl);
    font-weight: var(--bold);
    line-height: 1.2;
  }
</style>
