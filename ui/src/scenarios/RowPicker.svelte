<!-- Finds a row, or a whole table, for a line-up. -->
<script lang="ts">
  import type { LineupEntry } from '../backend/bindings';
  import Dialog from '../design/Dialog.svelte';
  import { RowIcon, TableIcon } from '../design/icons';
  import { query } from '../project/query.svelte';

  interface Props {
    title: string;
    id: string;
    field: string;
    onpick: (entry: LineupEntry) => unknown;
    close: () => void;
  }

  let { title, id, field, onpick, close }: Props = $props();

  let text = $state('');
  let isWaiting = $state(false);
  const found = query('lineup_choices', () => ({ id, field, text }));
  const entries = $derived(found.value ?? []);
  let current = $derived((void entries, 0));

  function pick(entry: LineupEntry | undefined) {
    isWaiting = false;
    if (!entry) return;
    onpick(entry);
    close();
  }

  function onkeydown(event: KeyboardEvent) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step) current = Math.min(Math.max(current + step, 0), entries.length - 1);
    else if (event.key === 'Enter') isWaiting = true;
    else return;
    event.preventDefault();
  }

  // Enter may come before the answer to what was typed.
  $effect(() => {
    if (isWaiting && !found.stale) pick(entries[current]);
  });
</script>

<Dialog {title} {close} width={400}>
  <input
    class="box"
    aria-label="Find a row"
    placeholder="Find a row or a table"
    spellcheck="false"
    data-autofocus
    bind:value={text}
    {onkeydown}
  />
  <div class="list" role="listbox" aria-label="Rows">
    {#each entries as entry, index (entry.id)}
      <button
        type="button"
        class="item"
        role="option"
        tabindex="-1"
        aria-selected={index === current}
        onclick={() => pick(entry)}
        {@attach (element) => void (index === current && element.scrollIntoView({ block: 'nearest' }))}
      >
        {#if entry.key === null}<TableIcon />{:else}<RowIcon />{/if}
        <span class="grow clip">{entry.key ?? `Every row of ${entry.table}`}</span>
        <span class="hint clip">{entry.table}</span>
      </button>
    {:else}
      {#if found.value}<p class="hint">No row or table has that in its name.</p>{/if}
    {/each}
  </div>
</Dialog>

<style>
  .list {
    height: 280px;
    overflow: hidden auto;
  }
  [aria-selected='true'] {
    background: var(--accent-wash);
  }
</style>
