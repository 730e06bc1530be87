<!-- A search field over a list. The arrows move through what was found, and Enter or a click picks. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';
  import { SearchIcon } from './icons';

  interface Props {
    label: string;
    placeholder: string;
    text: string;
    /** Undefined until the first answer. */
    entries: T[] | undefined;
    /** The entries do not answer the text yet. */
    isStale: boolean;
    /** The entry that Enter would pick. */
    onpoint?: (entry: T | undefined) => void;
    onpick: (entry: T) => unknown;
    line: Snippet<[T]>;
    /** For a finder that is all of its window, and is as tall as what it found. */
    large?: boolean;
    height: number;
    nothing?: string;
  }

  let { text = $bindable(), entries, isStale, onpoint, onpick, line, ...look }: Props = $props();

  const id = $props.id();
  const count = $derived(entries?.length ?? 0);
  let index = $derived.by(() => (void text, 0));
  const current = $derived(entries?.[Math.min(index, count - 1)]);
  $effect(() => onpoint?.(current));

  // Enter may come before the answer to the last letter.
  let isChosen = $state(false);
  $effect(() => {
    if (!isChosen || isStale) return;
    isChosen = false;
    const entry = current;
    if (entry !== undefined) queueMicrotask(() => onpick(entry));
  });

  function onkeydown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: count - 1 }[event.key];
    if (step !== undefined) index = (index + step) % Math.max(count, 1);
    else if (event.key === 'Enter' && !event.isComposing) isChosen = true;
    else return;
    event.preventDefault();
  }
</script>

<div class={['finder', { large: look.large }]} style:--height="{look.height}px">
  <label class="row">
    {#if look.large}<SearchIcon color="var(--ink-faint)" />{/if}
    <input
      class={['grow', { box: !look.large }]}
      role="combobox"
      aria-label={look.label}
      aria-expanded="true"
      aria-controls={id}
      aria-activedescendant="{id}-{index}"
      placeholder={look.placeholder}
      spellcheck="false"
      data-autofocus
      bind:value={text}
      {onkeydown}
    />
  </label>
  <div {id} role="listbox" aria-label="Found" aria-busy={isStale}>
    {#each entries ?? [] as entry, at (at)}
      <button
        id="{id}-{at}"
        type="button"
        class="item"
        role="option"
        tabindex="-1"
        aria-selected={entry === current}
        {@attach (element) => void (entry === current && element.scrollIntoView({ block: 'nearest' }))}
        onmousemove={(event) => !onpoint && (event.movementX || event.movementY) && (index = at)}
        onclick={() => {
          index = at;
          onpick(entry);
        }}
      >
        {@render line(entry)}
      </button>
    {:else}
      {#if entries}<p class="item hint">{look.nothing ?? 'Nothing has that name.'}</p>{/if}
    {/each}
  </div>
</div>

<style>
  [role='listbox'] {
    height: var(--height);
    margin-top: var(--space-2);
    overflow: hidden auto;
  }
  .item {
    background: none;
  }
  .item[aria-selected='true'] {
    background: var(--pressed);
  }
  .large {
    width: 580px;
  }
  .large label {
    gap: 10px;
    padding: 0 var(--space-4);
    border-bottom: var(--line);
  }
  .large input {
    height: 48px;
    outline: none;
    font-size: 14px;
  }
  .large [role='listbox'] {
    height: auto;
    max-height: var(--height);
    margin: 0;
    padding: 6px;
    scroll-padding: 6px;
  }
  .large .item {
    gap: 10px;
    height: 34px;
    padding: 0 10px;
  }
</style>
