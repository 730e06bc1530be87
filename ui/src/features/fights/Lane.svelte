<!-- The units on the field along a line, by the variable that gives their place on it. -->
<script lang="ts">
  import type { FighterState, FightEvent, FightReplay } from '../../backend/bindings';
  import { numbers } from '../../lib/numbers';
  import RowIcon from '../../project/RowIcon.svelte';
  import Meter from './Meter.svelte';

  interface Props {
    replay: FightReplay;
    variable: number;
    states: FighterState[];
    event: FightEvent | undefined;
  }

  let { replay, variable, states, event }: Props = $props();

  const name = $derived(replay.variables[variable]?.name ?? '');
  const length = $derived(Math.max(1, ...replay.fighters.map(({ scales }) => scales[variable] ?? 0)));
  const walking = $derived(
    states.filter(
      ({ fighter, status }) => status === 'fighting' && replay.fighters[fighter]?.scales[variable],
    ),
  );
</script>

<div class="lane" role="group" aria-label="Lane">
  {#each walking as { fighter, hp, max_hp, variables, effects } (fighter)}
    {const own = $derived(replay.fighters[fighter])}
    {const place = $derived(variables[variable]?.value ?? 0)}
    <div
      class={['mark', own?.side, { acts: event?.actor === fighter || event?.target === fighter }]}
      data-on-lane={own?.name}
      title={[own?.name, `${name} ${numbers.brief(place)}`, `${numbers.brief(hp)} HP`, ...effects].join('\n')}
      style:left="{(place / length) * 100}%"
    >
      {#if own?.side === 'allies'}<span class="label">{own.name}</span>{/if}
      {#if own?.icon}<RowIcon source={own.icon} />{:else}<div class="body"></div>{/if}
      {#if own?.side === 'enemies'}<Meter label="HP" value={hp} most={max_hp} />{/if}
    </div>
  {/each}
  <span class="end start hint figure">0</span>
  <span class="end hint figure">{name} {numbers.brief(length)}</span>
</div>

<style>
  .lane {
    position: relative;
    flex: none;
    height: 80px;
    margin-inline: var(--space-5);
    background: linear-gradient(var(--border-strong), var(--border-strong)) 0 50% / 100% 2px no-repeat;
  }
  .mark {
    --side: var(--accent-ink);
    position: absolute;
    bottom: 55%;
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 2px;
    translate: -50%;
    transition: left var(--pace);
  }
  .enemies {
    --side: var(--warn);
    top: 55%;
    bottom: auto;
    align-items: stretch;
  }
  .body {
    width: 14px;
    height: 14px;
    border: 2px solid var(--side);
    border-radius: 50%;
    background: var(--surface);
  }
  .enemies .body {
    border-radius: 0;
  }
  .acts .body {
    background: var(--side);
  }
  .label {
    font-size: var(--text-xs);
    white-space: nowrap;
  }
  .end {
    position: absolute;
    top: 16px;
    right: 0;
  }
  .start {
    right: auto;
  }
</style>
