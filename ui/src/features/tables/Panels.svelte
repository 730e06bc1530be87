<!-- The panel beside the grid: the cursor's row or column, or the table's own settings. -->
<script lang="ts" module>
  export interface Panel {
    of: 'row' | 'column' | 'table';
    /** In the row form, the child rows to go to. */
    column?: string;
  }
</script>

<script lang="ts">
  import Button from '../../design/Button.svelte';
  import { DeleteIcon, DownIcon, UpIcon } from '../../design/icons';
  import ThingForm from '../../forms/ThingForm.svelte';
  import { deleteThing } from '../../project/things';
  import ColumnSettings from './ColumnSettings.svelte';
  import RowForm from './RowForm.svelte';
  import type { Sheet } from './sheet.svelte';
  import SidePanel from './SidePanel.svelte';

  let { sheet, panel, close }: { sheet: Sheet; panel: Panel; close: () => void } = $props();

  const { row, slot, table, cursor } = $derived(sheet);
  const wanted = $derived(panel.column ? { column: panel.column } : undefined);
  const step = (by: number) => sheet.moveTo({ ...cursor, row: cursor.row + by });
</script>

{#if panel.of === 'row'}
  <SidePanel label="Row form" kind="Row" name={row?.key ?? ''} {close}>
    {#snippet buttons()}
      <Button small icon={UpIcon} title="Previous row" disabled={cursor.row === 0} onclick={() => step(-1)} />
      <Button
        small
        icon={DownIcon}
        title="Next row"
        disabled={cursor.row >= sheet.lineCount - 1}
        onclick={() => step(1)}
      />
    {/snippet}
    {#if row}
      <RowForm {row} slots={sheet.allSlots} {wanted} />
    {:else}
      <p class="hint">Select a row to see all its fields.</p>
    {/if}
  </SidePanel>
{:else if panel.of === 'column' && table}
  <SidePanel label="Column settings" kind="Column" name={slot?.name ?? ''} {close}>
    {#snippet buttons()}
      {#if slot}
        <Button
          small
          icon={DeleteIcon}
          title="Delete column"
          onclick={() => deleteThing({ kind: 'column', id: slot.id, name: slot.name })}
        />
      {/if}
    {/snippet}
    {#each slot ? [slot] : [] as column (column.id)}
      <ColumnSettings table={table.id} {column} />
    {:else}
      <p class="hint">
        These are the rows' own keys. In the table's settings, a column can be made to hold them.
      </p>
    {/each}
  </SidePanel>
{:else if table}
  <SidePanel label="Table settings" kind="Table" name={table.name} {close}>
    <ThingForm id={table.id} />
  </SidePanel>
{/if}
