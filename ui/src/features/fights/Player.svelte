<script lang="ts">
  import { untrack } from 'svelte';
  import type { FighterState, FightReplay } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { PauseIcon, PlayIcon, StepBackIcon, StepForwardIcon } from '../../design/icons';
  import Segmented from '../../design/Segmented.svelte';
  import Slider from '../../design/Slider.svelte';
  import { numbers } from '../../lib/numbers';
  import { Stored } from '../../lib/stored.svelte';
  import { view } from '../../lib/view.svelte';
  import type { Thing } from '../../project/kinds';
  import { navigation } from '../../project/navigation.svelte';
  import Board from './Board.svelte';
  import Lane from './Lane.svelte';
  import Log from './Log.svelte';
  import { dwell, opening, replaced, statesAt } from './playback';
  import Token from './Token.svelte';
  import { variablesOf } from './variables';
  import Variables from './Variables.svelte';

  let {
    thing,
    replay,
    variant,
    stale,
  }: { thing: Thing; replay: FightReplay; variant?: string; stale: boolean } = $props();

  const CARDS_BESIDE_LANE = 5;
  const SPEEDS = ['1', '2', '4', '16'].map((value) => ({ value, label: `${value}×` }));
  const speed = new Stored<string | undefined>('replay speed', '1');

  const { events, fighters, grid } = $derived(replay);
  const last = $derived(events.length - 1);
  let at = $derived(opening(events));
  let isPlaying = $state(false);
  const event = $derived(events[at]);
  const states = $derived(statesAt(events, at));
  const lane = $derived(replay.variables.findIndex(({ display }) => display === 'lane'));
  const gone = $derived(replaced(events, at, (fighter) => fighters[fighter]?.side));
  // On a lane the fallen would soon outnumber the rest, and a grid has no place for a bench.
  const isShown = ({ fighter, status }: FighterState) =>
    status === 'fighting' ||
    (status === 'fallen' && lane < 0 && !gone.has(fighter)) ||
    (status === 'benched' && !grid);
  const sideOf = (side: string) => states.filter(({ fighter }) => fighters[fighter]?.side === side);
  // The lane has the rest of a crowd.
  const cardsOf = (side: string) =>
    sideOf(side)
      .filter(isShown)
      .slice(0, lane < 0 ? undefined : CARDS_BESIDE_LANE);
  const rate = $derived(Number(speed.value) || 1);

  const UNSEEN = { waiting: 'to come', benched: 'on the bench', fallen: 'fallen', left: 'left' };

  // A line of another fight is not this one's.
  $effect(() => {
    void replay;
    navigation.selection = { thing: untrack(() => thing) };
  });

  $effect(() => {
    if (!isPlaying || !event) return;
    if (at >= last) return void (isPlaying = false);
    const timer = setTimeout(() => (at += 1), dwell(event, rate));
    return () => clearTimeout(timer);
  });

  function seek(to: number) {
    isPlaying = false;
    at = Math.min(Math.max(to, 0), last);
  }

  function toggle() {
    if (at >= last) at = opening(events);
    isPlaying = !isPlaying;
  }

  function pick(index: number) {
    seek(index);
    const subject = {
      type: 'fight_event',
      scenario: thing.id,
      variant,
      fight: replay.number,
      event: index,
    } as const;
    const canExplain = events[index]?.has_rule && !stale;
    navigation.selection = canExplain ? { thing, subject } : { thing };
    if (canExplain) view.inspector.value = true;
  }
</script>

{#snippet tokens(among: FighterState[])}
  {#each among.filter(isShown) as now (now.fighter)}
    {const fighter = $derived(fighters[now.fighter])}
    {const variables = $derived(
      variablesOf(replay, now).filter((it) => !it.is_shared && it.display !== 'lane'),
    )}
    {#if fighter}<Token {fighter} {now} {variables} {event} small={grid !== null} />{/if}
  {/each}
{/snippet}

{#snippet summary(side: FighterState[])}
  {const more = $derived(lane < 0 || grid ? 0 : side.filter(isShown).length - CARDS_BESIDE_LANE)}
  {#if more > 0}<span class="hint figure">{numbers.full(more)} more</span>{/if}
  {#each Object.entries(UNSEEN) as [status, words] (status)}
    {const count = $derived(side.filter((it) => it.status === status && !isShown(it)).length)}
    {#if count > 0}<span class="hint figure">{numbers.full(count)} {words}</span>{/if}
  {/each}
  {#if side[0]}<Variables variables={variablesOf(replay, side[0]).filter((it) => it.is_shared)} />{/if}
{/snippet}

<div class="fill" aria-busy={stale} style:--pace="{200 / rate}ms">
  <div class={['stage fill', { cards: !grid }]} aria-label="Field">
    {#if grid}
      <Board size={grid}>{@render tokens(states)}</Board>
      <div class="row spread flex-none">
        {#each ['allies', 'enemies'] as side (side)}<div class="row">
            {@render summary(sideOf(side))}
          </div>{/each}
      </div>
    {:else}
      {#if lane >= 0}<Lane {replay} variable={lane} {states} {event} />{/if}
      {#each [['enemies', 'Enemies'], ['allies', 'Allies']] as const as [side, title] (side)}
        <div class="row">
          <div class="title stack gap-1 flex-none" aria-label={title} role="group">
            <h3 class="heading">{title}</h3>
            {@render summary(sideOf(side))}
          </div>
          <div class="grow side">{@render tokens(cardsOf(side))}</div>
        </div>
      {/each}
    {/if}
  </div>
  <div class="row transport flex-none">
    <Button icon={StepBackIcon} title="Step back" disabled={at <= 0} onclick={() => seek(at - 1)} />
    <Button
      look="primary"
      icon={isPlaying ? PauseIcon : PlayIcon}
      title={isPlaying ? 'Pause' : 'Play'}
      onclick={toggle}
    />
    <Button icon={StepForwardIcon} title="Step forward" disabled={at >= last} onclick={() => seek(at + 1)} />
    <div class="grow stack">
      <Slider
        label="Position"
        range={{ min: 0, max: last, step: 1 }}
        value={at}
        onmove={seek}
        onrelease={seek}
      />
    </div>
    <output class="figure soft right" aria-label="Time">
      {#if replay.counts_turns}Turn {numbers.full(event?.time ?? 0)}{:else}{numbers.full(event?.time ?? 0, {
          decimals: 1,
        })} s{/if}
    </output>
    <Segmented label="Speed" options={SPEEDS} bind:value={speed.value} />
  </div>
  <Log {replay} {at} onpick={pick} ontoggle={toggle} />
</div>

<style>
  .stage {
    flex: 4;
    padding: var(--space-1) var(--space-4) 0;
  }
  .cards {
    flex: 0 1 auto;
    gap: var(--space-4);
    max-height: 60%;
    padding-block: var(--space-3) var(--space-1);
    overflow: hidden auto;
  }
  .title {
    width: 76px;
  }
  .spread {
    justify-content: space-between;
  }
  .side {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-3) var(--space-2);
  }
  .transport {
    padding: var(--space-2) var(--space-4);
  }
  output {
    min-width: 60px;
  }
</style>
