<script lang="ts">
  import { SearchIcon } from '../design/icons';
  import Modal from '../design/Modal.svelte';
  import { shortcutLabel } from '../lib/keys';
  import { project } from '../project/project.svelte';
  import { query } from '../project/query.svelte';
  import { actionEntries, formulaEntry, placeEntry, thingEntries, type Entry } from './entries';
  import { ranked } from './ranking';

  let { close }: { close: () => void } = $props();

  const MOST_SHOWN = 60;
  let text = $state('');
  let index = $derived.by(() => (void text, 0));

  const sought = $derived(project.isOpen ? text.trim() : '');
  // The last word finds rows and columns, and the others narrow them: "monsters hp".
  const word = $derived(sought.split(/[\s.]+/).findLast(Boolean));
  const places = query('find', () => (word ? { text: word } : null));
  const entries = $derived([
    ...ranked([...thingEntries(), ...actionEntries(), ...(places.value ?? []).map(placeEntry)], text).slice(
      0,
      MOST_SHOWN,
    ),
    ...(sought ? [formulaEntry(sought)] : []),
  ]);

  function choose(entry: Entry | undefined) {
    if (!entry) return;
    close();
    entry.run();
  }

  // Enter may come before the rows and columns that the last letter finds.
  let isChosen = $state(false);
  $effect(() => {
    if (!isChosen || places.stale) return;
    isChosen = false;
    const entry = entries[index];
    queueMicrotask(() => choose(entry));
  });

  function onkeydown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: entries.length - 1 }[event.key];
    if (step !== undefined) index = (index + step) % Math.max(entries.length, 1);
    else if (event.key === 'Enter' && !event.isComposing) isChosen = true;
    else return;
    event.preventDefault();
  }
</script>

<Modal label="Find anything" {close}>
  <div class="palette">
    <label class="row">
      <SearchIcon color="var(--ink-faint)" />
      <input
        class="grow"
        role="combobox"
        aria-label="Find anything"
        aria-expanded="true"
        aria-controls="found"
        aria-activedescendant="found-{index}"
        placeholder="Find a table, a row or a command, or type a formula"
        spellcheck="false"
        data-autofocus
        bind:value={text}
        {onkeydown}
      />
    </label>
    <div id="found" role="listbox">
      {#each entries as entry, at (at)}
        <button
          id="found-{at}"
          class="item"
          role="option"
          tabindex="-1"
          aria-selected={at === index}
          {@attach (element) => void (at === index && element.scrollIntoView({ block: 'nearest' }))}
          onmousemove={(event) => (event.movementX || event.movementY) && (index = at)}
          onclick={() => choose(entry)}
        >
          <entry.icon /><span class="grow clip">{entry.label}</span>
          {#if entry.keys}<kbd>{shortcutLabel(entry.keys)}</kbd>{:else}<span class="hint">
              {entry.kind}
            </span>{/if}
        </button>
      {:else}
        <p class="item hint">Nothing has that name.</p>
      {/each}
    </div>
  </div>
</Modal>

<style>
  .palette {
    width: 580px;
  }
  label {
    gap: 10px;
    padding: 0 var(--space-4);
    border-bottom: var(--line);
  }
  input {
    height: 48px;
    outline: none;
    font-size: 14px;
  }
  [role='listbox'] {
    max-height: 352px;
    padding: 6px;
    overflow: hidden auto;
    scroll-padding: 6px;
  }
  .item {
    gap: 10px;
    height: 34px;
    padding: 0 10px;
    background: none;
  }
  .item[aria-selected='true'] {
    background: var(--pressed);
  }
</style>
