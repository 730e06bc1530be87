<!-- One line of an explanation, which unfolds to the values that it came from. -->
<script lang="ts">
  import type { Explanation } from '../backend/bindings';
  import Breakable from '../design/Breakable.svelte';
  import { DownIcon, GoIcon, RightIcon } from '../design/icons';
  import Notice from '../design/Notice.svelte';
  import { shownText } from '../lib/numbers';
  import { navigation } from '../project/navigation.svelte';
  import { query } from '../project/query.svelte';
  import Step from './Step.svelte';

  let { step, startsOpen = false }: { step: Explanation; startsOpen?: boolean } = $props();

  let toggled = $state<boolean>();
  const canOpen = $derived(step.parts.length > 0 || step.more !== null || step.formula !== null);
  const isOpen = $derived(canOpen && (toggled ?? (startsOpen && step.more === null)));

  const deeper = query('explain', () => (isOpen && step.more ? { type: 'formula', text: step.more } : null));
  const { formula, parts } = $derived(deeper.value ?? step);
</script>

<li>
  <div class="item" data-step={step.text}>
    <button class="line grow" disabled={!canOpen} aria-expanded={isOpen} onclick={() => (toggled = !isOpen)}>
      <span class="twist">
        {#if isOpen}<DownIcon />{:else if canOpen}<RightIcon />{/if}
      </span>
      <span class="grow">
        <code><Breakable text={step.text} /></code>
        {#if step.note}<span class="hint">{step.note}</span>{/if}
      </span>
      <span
        class={['value figure clip', step.value.type]}
        title={'message' in step.value ? step.value.message : null}
      >
        {shownText(step.value)}
      </span>
    </button>
    {#if step.place}
      {const place = $derived(step.place)}
      <button
        class="go"
        title="Go to {place.label}"
        aria-label="Go to {place.label}"
        onclick={() => navigation.goTo(place)}
      >
        <GoIcon />
      </button>
    {/if}
  </div>
  {#if isOpen}
    <ul>
      {#if formula}<li class="formula"><code>= {formula}</code></li>{/if}
      {#if deeper.failure}<li><Notice>{deeper.failure.message}</Notice></li>{/if}
      {#each parts as part, index (index)}<Step step={part} />{/each}
    </ul>
  {/if}
</li>

<style>
  .item {
    position: relative;
    min-height: 24px;
    padding: 3px 20px 3px 2px;
  }
  .line {
    display: flex;
    gap: 2px;
    font-size: var(--text-sm);
    line-height: 18px;
  }
  code,
  .hint {
    font-size: var(--text-xs);
  }
  .hint {
    white-space: nowrap;
  }
  .twist,
  .go {
    display: flex;
    flex: none;
    align-items: center;
    width: 14px;
    height: 18px;
    color: var(--ink-faint);
  }
  .item :global(.lucide) {
    width: 13px;
    height: 13px;
  }
  .go {
    position: absolute;
    top: 3px;
    right: 2px;
  }
  .go:hover {
    color: var(--accent-ink);
  }
  .value {
    flex: none;
    max-width: 50%;
    padding-left: 6px;
    font-weight: var(--medium);
  }
  .error {
    color: var(--bad);
  }
  ul {
    margin-left: var(--space-2);
    border-left: var(--line);
  }
  .formula {
    padding: 0 var(--space-2) 2px;
    color: var(--ink-faint);
    white-space: pre-wrap;
  }
</style>
