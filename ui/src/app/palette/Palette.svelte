<script lang="ts">
  import Finder from '../../design/Finder.svelte';
  import Modal from '../../design/Modal.svelte';
  import { shortcutLabel } from '../../lib/keys';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import { actionEntries, formulaEntry, placeEntry, thingEntries, type Entry } from './entries';
  import { ranked } from './ranking';

  let { close }: { close: () => void } = $props();

  const MOST_SHOWN = 60;
  let text = $state('');

  const sought = $derived(project.isOpen ? text.trim() : '');
  const places = query('find', () => (sought ? { text: sought } : null));
  const cells = query('find_address', () => (sought ? { text: sought } : null));
  const entries = $derived([
    ...(sought ? (cells.value ?? []) : []).map(({ address, place }) => ({
      ...placeEntry({ place, title: null }),
      kind: `was ${address}`,
    })),
    ...ranked([...thingEntries(), ...actionEntries(), ...(places.value ?? []).map(placeEntry)], text).slice(
      0,
      MOST_SHOWN,
    ),
    ...(sought ? [formulaEntry(sought)] : []),
  ]);

  function onpick(entry: Entry) {
    close();
    entry.run();
  }
</script>

<Modal label="Find anything" {close}>
  <Finder
    large
    label="Find anything"
    placeholder="Find a table, a row or a command, or type a formula"
    height={352}
    bind:text
    {entries}
    isStale={places.stale || cells.stale}
    {onpick}
  >
    {#snippet line(entry)}
      <entry.icon /><span class="grow clip">{entry.label}</span>
      {#if entry.title}<span class="clip title">{entry.title}</span>{/if}
      {#if entry.keys}<kbd>{shortcutLabel(entry.keys)}</kbd>{:else}<span class="hint">{entry.kind}</span>{/if}
    {/snippet}
  </Finder>
</Modal>

<style>
  .title {
    max-width: 45%;
    font-weight: var(--medium);
  }
</style>
