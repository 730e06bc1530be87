<!-- A unit in a replay: its bars, its effects, and what is happening to it. -->
<script lang="ts">
  import type { ReplayFighter, FighterState, FightEvent } from '../../backend/bindings';
  import { FallenIcon } from '../../design/icons';
  import { numbers } from '../../lib/numbers';
  import { breakable } from './names';

  interface Props {
    fighter: ReplayFighter;
    now: FighterState;
    event: FightEvent | undefined;
    /** In a cell of a grid, with no room for figures. */
    small: boolean;
  }

  let { fighter, now, event, small }: Props = $props();

  const { name, side, mana_scale } = $derived(fighter);
  const { hp, max_hp, mana, cell, effects } = $derived(now);
  const isFallen = $derived(hp <= 0);
  const acts = $derived(event?.actor === now.fighter && event.kind !== 'enters');
  const hpText = $derived(`${numbers.brief(hp)} / ${numbers.brief(max_hp)}`);
  const manaText = $derived(mana_scale > 0 ? `${numbers.brief(mana)} mana` : '');
</script>

{#snippet bar(label: string, look: string, value: number, most: number)}
  <div class={['bar', look]} role="meter" aria-label={label} aria-valuenow={value} aria-valuemax={most}>
    <div style:width="{Math.min(Math.max(value / most, 0), 1) * 100}%"></div>
  </div>
{/snippet}

<div
  class={['token', side, { small, acts, fallen: isFallen }]}
  data-fighter={name}
  title={[name, `${hpText} HP`, manaText, ...effects].filter(Boolean).join('\n')}
  style:--row={cell.row}
  style:--column={cell.column}
>
  <div class="name">
    {#if isFallen}<FallenIcon aria-label="Fallen" />{/if}
    {#if !small || !isFallen}{breakable(name)}{/if}
  </div>
  {#if !small || !isFallen}
    {@render bar('HP', 'hp', hp, max_hp)}
    {#if mana_scale > 0}{@render bar('Mana', 'mana', mana, mana_scale)}{/if}
  {/if}
  {#if small}
    {#if effects.length > 0}<span class="effects clip">{effects.join(', ')}</span>{/if}
  {:else}
    <span class="figure hp-left">{hpText}</span>
    {#if manaText}<span class="figure soft">{manaText}</span>{/if}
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
  .bar {
    flex: none;
    height: 5px;
    overflow: hidden;
    border-radius: 2px;
    background: var(--border-strong);
  }
  .bar div {
    height: 100%;
    background: var(--good);
    transition: width var(--pace);
  }
  .mana {
    height: 3px;
  }
  .mana div {
    background: var(--accent);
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
