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
  import Log from './Log.svelte';
  import { dwell, opening, statesAt } from './playback';
  import Token from './Token.svelte';

  let { thing, replay, stale }: { thing: Thing; replay: FightReplay; stale: boolean } = $props();

  const SPEEDS = ['1', '2', '4', '16'].map((value) => ({ value, label: `${value}×` }));
  const speed = new Stored<string | undefined>('replay speed', '1');

  const { events, fighters, grid } = $derived(replay);
  const last = $derived(events.length - 1);
  let at = $derived(opening(events));
  let isPlaying = $state(false);
  const event = $derived(events[at]);
  const states = $derived(statesAt(events, at));
  const rate = $derived(Number(speed.value) || 1);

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
    const subject = { type: 'fight_event', scenario: thing.id, fight: replay.number, event: index } as const;
    const canExplain = events[index]?.has_rule && !stale;
    navigation.selection = canExplain ? { thing, subject } : { thing };
    if (canExplain) view.inspector.value = true;
  }
</script>

{#snippet tokens(among: FighterState[])}
  {#each among as now (now.fighter)}
    {const fighter = $derived(fighters[now.fighter])}
    {#if fighter}<Token {fighter} {now} {event} small={grid !== null} />{/if}
  {/each}
{/snippet}

<div class="fill" aria-busy={stale} style:--pace="{200 / rate}ms">
  <div class={['stage fill', { cards: !grid }]} aria-label="Field">
    {#if grid}
      <Board size={grid}>{@render tokens(states)}</Board>
    {:else}
      {#each [['enemies', 'Enemies'], ['allies', 'Allies']] as [side, title] (side)}
        <div class="row">
          <h3 class="heading">{title}</h3>
          <div class="grow side">
            {@render tokens(states.filter(({ fighter }) => fighters[fighter]?.side === side))}
          </div>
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
  <Log {replay} {at} onpick={pick} />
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
  h3 {
    width: 60px;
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
