<!-- One row with all its fields, hidden ones too; its child rows; and what uses it. -->
<script lang="ts">
  import type { RowView } from '../../backend/bindings';
  import Places from '../../project/Places.svelte';
  import { query } from '../../project/query.svelte';
  import ChildRows from './ChildRows.svelte';
  import type { Slot } from './layout';
  import RowField from './RowField.svelte';

  interface Props {
    row: RowView;
    slots: Slot[];
    /** The child rows that the keys are to go to. */
    wanted?: { column: string };
  }

  let { row, slots, wanted }: Props = $props();

  const asked = query('used_by', () => ({ id: row.id }));
  const users = $derived(asked.args?.id === row.id ? asked.value : undefined);
  const hasChildren = (slot: Slot) => slot?.column_type === 'children';
</script>

<div class="stack gap-1">
  <!-- Unlike `#key`, this leaves a field that is being torn down its own row, for a last edit to reach. -->
  {#each [row] as own (own.id)}
    {#each slots.filter((slot) => !hasChildren(slot)) as column (column?.id)}<RowField
        row={own}
        {column}
      />{/each}
  {/each}
</div>
{#each slots.filter(hasChildren) as slot (`${slot?.id} ${slot?.references}`)}
  {#if slot?.references}
    <ChildRows
      heading={slot.heading}
      table={slot.references}
      parent={row}
      wanted={wanted?.column === slot.id ? wanted : undefined}
    />
  {/if}
{/each}
<section aria-label="What uses the row">
  <h3 class="heading">Used by</h3>
  {#if users?.length}<Places places={users} />{:else if users}<p class="hint">Nothing names this row.</p>{/if}
</section>

<style>
  h3 {
    margin-bottom: var(--space-1);
  }
</style>
