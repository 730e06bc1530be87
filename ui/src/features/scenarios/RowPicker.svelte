<!-- Finds a row, or a whole table, for a line-up. -->
<script lang="ts">
  import type { LineupEntry } from '../../backend/bindings';
  import Dialog from '../../design/Dialog.svelte';
  import Finder from '../../design/Finder.svelte';
  import { RowIcon, TableIcon } from '../../design/icons';
  import { query } from '../../project/query.svelte';

  interface Props {
    title: string;
    id: string;
    field: string;
    onpick: (entry: LineupEntry) => unknown;
    close: () => void;
  }

  let { title, id, field, onpick, close }: Props = $props();

  let text = $state('');
  const found = query('lineup_choices', () => ({ id, field, text }));

  function pick(entry: LineupEntry) {
    onpick(entry);
    close();
  }
</script>

<Dialog {title} {close} width={400}>
  <Finder
    label="Find a row"
    placeholder="Find a row or a table"
    nothing="No row or table has that in its name."
    height={280}
    bind:text
    entries={found.value}
    isStale={found.stale}
    onpick={pick}
  >
    {#snippet line(entry)}
      {#if entry.name === null}<TableIcon />{:else}<RowIcon />{/if}
      <span class="grow clip">{entry.name ?? `Every row of ${entry.table}`}</span>
      <span class="hint clip">{entry.table}</span>
    {/snippet}
  </Finder>
</Dialog>
