<!-- A fight in sentences. A line whose numbers come from a rule opens in Explain. -->
<script lang="ts">
  import type { FightReplay } from '../../backend/bindings';
  import { FormulaIcon } from '../../design/icons';
  import { numbers } from '../../lib/numbers';

  interface Props {
    replay: FightReplay;
    at: number;
    onpick: (at: number) => void;
    /** Plays or pauses. */
    ontoggle: () => void;
  }

  let { replay, at, onpick, ontoggle }: Props = $props();

  /** A long fight has thousands of lines, so only those in and near the view are drawn. */
  const LINE = 24;
  const SPARE = 10;

  let list = $state<HTMLElement>();
  let top = $state(0);
  let height = $state(0);
  const first = $derived(Math.max(Math.floor(top / LINE) - SPARE, 0));
  const lines = $derived(replay.events.slice(first, first + Math.ceil(height / LINE) + 2 * SPARE));

  $effect(() => {
    if (!list) return;
    list.scrollTop = Math.min(Math.max(list.scrollTop, (at + 2) * LINE - height), Math.max(at - 1, 0) * LINE);
  });

  function onkeydown(event: KeyboardEvent) {
    if (event.key === ' ') {
      event.preventDefault();
      return ontoggle();
    }
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: replay.events.length - 1, Enter: at }[
      event.key
    ];
    if (to === undefined || !replay.events[to]) return;
    event.preventDefault();
    onpick(to);
  }
</script>

<div
  class="log scrolls"
  role="listbox"
  aria-label="Log"
  aria-activedescendant="event-{at}"
  tabindex="0"
  bind:this={list}
  bind:clientHeight={height}
  onscroll={(event) => (top = event.currentTarget.scrollTop)}
  {onkeydown}
>
  <div style:height="{replay.events.length * LINE}px" style:padding-top="{first * LINE}px">
    {#each lines as event, offset (first + offset)}
      {const index = $derived(first + offset)}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list takes the keys) -->
      <div
        id="event-{index}"
        class={['row line', event.kind, { later: index > at }]}
        role="option"
        aria-selected={index === at}
        style:height="{LINE}px"
        onclick={() => onpick(index)}
      >
        <span class="time hint figure flex-none">
          {#if replay.events[index - 1]?.time !== event.time}
            {replay.counts_turns
              ? `Turn ${numbers.full(event.time)}`
              : `${numbers.full(event.time, { decimals: 2 })} s`}
          {/if}
        </span>
        <span class="grow clip text" title={event.text}>{event.text}</span>
        {#if event.has_rule}<FormulaIcon color="var(--ink-faint)" aria-label="Opens in Explain" />{/if}
      </div>
    {/each}
  </div>
  <p class="end">
    {#if replay.is_cut_short}The log stops here, and the fight goes on.{/if}
    {replay.ending}
  </p>
</div>

<style>
  .log {
    flex: 2;
    min-height: 96px;
    border-top: var(--line);
    contain: strict;
  }
  .line {
    padding: 0 var(--space-4);
  }
  .line:hover {
    background: var(--hover);
  }
  .line[aria-selected='true'] {
    background: var(--accent-wash);
  }
  .time {
    width: 60px;
  }
  .trigger .text {
    font-style: italic;
  }
  .later {
    color: var(--ink-faint);
  }
  .falls,
  .end {
    font-weight: var(--bold);
  }
  .end {
    padding: 2px var(--space-4) var(--space-2) 84px;
  }
</style>
