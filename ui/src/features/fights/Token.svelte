<!-- A unit in a replay: its bars, its effects, and what is happening to it. -->
<script lang="ts">
  import type { ReplayFighter, FighterState, FightEvent } from '../../backend/bindings';
  import { FallenIcon } from '../../design/icons';
  import { numbers } from '../../lib/numbers';
  import RowIcon from '../../project/RowIcon.svelte';
  import Meter from './Meter.svelte';
  import { breakable } from './names';
  import { variableText, type Shown } from './variables';
  import Variables from './Variables.svelte';

  interface Props {
    fighter: ReplayFighter;
    now: FighterState;
    variables: Shown[];
    event: FightEvent | undefined;
    /** In a cell of a grid, with no room for figures. */
    small: boolean;
  }

  let { fighter, now, variables, event, small }: Props = $props();

  const { name, side } = $derived(fighter);
  const { hp, max_hp, status, cell, effects } = $derived(now);
  const isFallen = $derived(status === 'fallen');
  const acts = $derived(event?.actor === now.fighter && event.kind !== 'enters');
  const hpText = $derived(`${numbers.brief(hp)} / ${numbers.brief(max_hp)}`);
</script>

<div
  class={[
    'token',
    side,
    { small, acts, fallen: isFallen, benched: status === 'benched', wide: variables.length > 3 },
  ]}
  data-fighter={name}
  title={[name, `${hpText} HP`, ...variables.map(variableText), ...effects].join('\n')}
  style:--row={cell.row}
  style:--column={cell.column}
>
  <div class="name">
    {#if isFallen}<FallenIcon aria-label="Fallen" />{:else}<RowIcon
        source={fighter.icon}
        size={small ? 14 : 24}
      />{/if}
    {#if !small || !isFallen}{breakable(name)}{/if}
  </div>
  {#if !small || !isFallen}
    <Meter label="HP" value={hp} most={max_hp} />
  {/if}
  {#if small}
    {#each variables.filter(({ display }) => display === 'bar' && !isFallen) as { name, value, scale } (name)}
      <Meter thin label={name} {value} most={scale} />
    {/each}
    {#if effects.length > 0}<span class="effects clip">{effects.join(', ')}</span>{/if}
  {:else}
    <span class="figure hp-left">{hpText}</span>
    {#if status === 'benched'}<span class="soft">On the bench</span>{/if}
    <div class="variables"><Variables {variables} /></div>
    {#if effects.length > 0}<span class="effects">{effects.join(', ')}</span>{/if}
  {/if}
  {#if event?.tag && event.target === now.fighter}
    {#key event}<span class={['tag figure', event.kind]}>{event.tag}</span>{/key}
  {/if}
</div>

<style>
  .token {
    --side: var(--accent-ink);
    display: flex;
    flex-direction: column;
    gap: 3px;
    z-index: 1;
    border: 1px solid var(--side);
    border-radius: var(--radius-lg);
    background: var(--accent-wash);
    font-size: var(--text-xs);
    transition: var(--pace);
    transition-property: top, left;
  }
  .token:not(.small) {
    position: relative;
    flex: 0 1 132px;
    min-width: 76px;
    min-height: 88px;
    padding: var(--space-2);
  }
  .token.wide:not(.small) {
    flex-basis: 380px;
  }
  .variables {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(64px, 1fr));
    gap: 2px var(--space-2);
  }
  .benched {
    border-style: dashed;
    background: none;
  }
  .small {
    justify-content: center;
    gap: 1px;
    padding: 1px 3px;
    font-size: 10px;
  }
  .enemies {
    --side: var(--warn);
    border-radius: 0;
    background: var(--warn-wash);
  }
  .acts {
    box-shadow: 0 0 0 2px var(--side);
  }
  .token:has(.tag) {
    z-index: 2;
  }
  .fallen {
    z-index: 0;
    border-color: var(--border-strong);
    border-style: dashed;
    background: none;
    color: var(--ink-faint);
  }
  .small.fallen {
    border-color: transparent;
  }
  .name {
    overflow: hidden;
    font-size: var(--text-sm);
    font-weight: var(--medium);
    line-height: 1.15;
    text-overflow: ellipsis;
  }
  .name :global(svg) {
    vertical-align: -3px;
  }
  .small .name {
    font-size: inherit;
    text-align: center;
  }
  .effects {
    flex: none;
    color: var(--code-keyword);
    font-weight: var(--medium);
    line-height: 1.15;
  }
  .tag {
    position: absolute;
    top: -10px;
    left: 50%;
    translate: -50%;
    padding: 0 6px;
    border-radius: 9px;
    background: var(--ink);
    color: var(--surface);
    font-size: var(--text-sm);
    font-weight: var(--bold);
    animation: rise var(--pace) ease-out;
  }
  .harms {
    background: var(--bad);
  }
  .heals {
    background: var(--good);
  }
  @keyframes rise {
    from {
      top: 4px;
    }
  }
  @media (prefers-reduced-motion: reduce) {
    .token {
      --pace: 0s;
    }
  }
</style>
