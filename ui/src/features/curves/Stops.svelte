<!-- The levels to keep an eye on, under the chart. -->
<script lang="ts">
  import type { CurveView } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { AddIcon, CloseIcon } from '../../design/icons';
  import { prompt } from '../../design/prompt';
  import { numbers } from '../../lib/numbers';
  import type { PickLevel } from './look';

  interface Props {
    curve: CurveView;
    stale: boolean;
    /** The levels that the user added. */
    added: number[];
    onpick: PickLevel;
  }

  let { curve, stale, added = $bindable(), onpick }: Props = $props();

  function ask() {
    const [first, last] = [curve.start_level, curve.start_level + curve.level_count - 1];
    const level = (text: string) => numbers.read(text) ?? NaN;
    prompt({
      title: 'Watch another level',
      action: 'Watch',
      label: 'Level to watch',
      help: `A level from ${numbers.full(first)} to ${numbers.full(last)}.`,
      accepts: (text) => Number.isInteger(level(text)) && level(text) >= first && level(text) <= last,
      submit: (text) => (added = [...added.filter((other) => other !== level(text)), level(text)]),
    });
  }
</script>

<section class="row" aria-label="Levels to watch" aria-busy={stale}>
  <h2 class="hint">{curve.has_pacing ? 'Estimated time to' : 'Value at'}</h2>
  <ul class="grow">
    {#each curve.stops as stop (stop.level)}
      {const main = $derived(curve.has_pacing ? stop.hours : stop.value)}
      <li class="row" data-level={stop.level}>
        <button
          class="figure"
          title={'message' in main ? main.message : 'Explain this number'}
          onclick={() => onpick(stop.level, curve.has_pacing ? 'hours' : 'value')}
        >
          <span class="hint">Level {numbers.full(stop.level)}</span>
          <span>
            <strong>{stop.reading}</strong>
            <span class="hint">{stop.days_text}</span>
          </span>
        </button>
        {#if added.includes(stop.level)}
          <Button
            small
            icon={CloseIcon}
            title="Stop watching level {stop.level}"
            onclick={() => (added = added.filter((level) => level !== stop.level))}
          />
        {/if}
      </li>
    {/each}
  </ul>
  <Button small icon={AddIcon} title="Watch another level" onclick={ask} />
</section>

<style>
  section {
    flex: none;
    height: var(--stops-height);
    padding: 0 10px 0 var(--space-4);
    border-top: var(--line);
  }
  h2 {
    width: 60px;
    font-weight: normal;
    line-height: 1.3;
  }
  ul {
    display: flex;
    overflow-x: auto;
  }
  li {
    flex: 1 0 0;
    gap: 0;
    min-width: max-content;
    max-width: 180px;
  }
  li > button {
    display: grid;
    padding: 2px var(--space-2);
    border-radius: var(--radius);
    line-height: 1.3;
  }
  li > button:hover {
    background: var(--hover);
  }
  strong {
    margin-right: 2px;
    font-size: var(--text-lg);
  }
</style>
