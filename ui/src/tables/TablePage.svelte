<script lang="ts">
  import PageHeader from '../app/PageHeader.svelte';
  import Button from '../design/Button.svelte';
  import Empty from '../design/Empty.svelte';
  import * as icons from '../design/icons';
  import { openMenu, type MenuItem } from '../design/menu';
  import Notice from '../design/Notice.svelte';
  import { reported } from '../design/toasts.svelte';
  import { chooseImport, openExport } from '../exchange/exchange';
  import Grid from '../grid/Grid.svelte';
  import { count } from '../lib/numbers';
  import type { Thing } from '../project/kinds';
  import { navigation } from '../project/navigation.svelte';
  import { addThing, deleteThing } from '../project/things';
  import FormulaBar from './FormulaBar.svelte';
  import SettingsPanel from './SettingsPanel.svelte';
  import { openSheet } from './sheet.svelte';

  let { thing }: { thing: Thing } = $props();

  const sheet = openSheet(() => thing.id);
  const { table, row, slot } = $derived(sheet);
  let grid = $state<Grid>();

  /** The id of the column, or of the table, whose settings are open. */
  let panelId = $state<string | null>(null);
  const panel = $derived(panelId === thing.id ? thing : columnThing(panelId));

  function columnThing(id: string | null | undefined): Thing | undefined {
    const column = table?.columns.find((column) => column.id === id);
    return column && { kind: 'column', id: column.id, name: column.name };
  }

  $effect(() => {
    const { row, column } = navigation.page;
    sheet.moveTo({ row: row ?? 0, column: 0 }, column);
    panelId = (row == null && column) || null;
  });

  // A cell that was gone to, or a new row, is ready for typing as soon as the grid is there.
  let wantsFocus = $derived(navigation.page.row != null);
  $effect(() => {
    if (!wantsFocus || !grid || sheet.loaded.stale) return;
    grid.focus();
    wantsFocus = false;
  });

  $effect(() => {
    const subject = row && slot ? ({ type: 'cell', row: row.id, column: slot.id } as const) : undefined;
    navigation.selection = { subject, thing: slot?.is_key ? thing : (columnThing(slot?.id) ?? thing) };
  });

  async function addColumn(after?: string) {
    panelId = await sheet.addColumn(after);
  }

  async function addRow(below = false) {
    await sheet.addRow(below ? row : undefined);
    wantsFocus = true;
  }

  function rowMenu(): MenuItem[] {
    if (!row) return [];
    const doomed: Thing = { kind: 'row', id: row.id, name: row.key };
    const reset = {
      label: 'Reset to formula',
      icon: icons.ResetIcon,
      run: () => sheet.edit(sheet.cursor, null),
    };
    return [
      ...(slot && row.cells[slot.index]?.overridden ? [reset] : []),
      { label: 'Insert row below', icon: icons.RowIcon, run: () => addRow(true) },
      { label: `Delete row ${row.key}`, icon: icons.DeleteIcon, run: () => deleteThing(doomed) },
    ];
  }

  function columnMenu(id: string | undefined): MenuItem[] {
    const column = columnThing(id);
    if (!column) return [];
    return [
      { label: 'Column settings', icon: icons.SettingsIcon, run: () => (panelId = column.id) },
      { label: 'Insert column after', icon: icons.ColumnIcon, run: () => addColumn(column.id) },
      { label: `Delete column ${column.name}`, icon: icons.DeleteIcon, run: () => deleteThing(column) },
    ];
  }

  function onheading(column: number, event: MouseEvent) {
    const id = sheet.slots[column]?.id;
    if (!id) return;
    sheet.moveTo({ row: sheet.cursor.row, column });
    if (event.type === 'click') panelId = id;
    else openMenu(event, columnMenu(id));
  }

  const tableItem = { label: 'Table settings', icon: icons.SettingsIcon, run: () => (panelId = thing.id) };
</script>

<PageHeader
  icon={icons.TableIcon}
  title={thing}
  summary={table && [count(table.row_count, 'row'), table.note].filter(Boolean).join(' · ')}
  menu={[...rowMenu(), ...columnMenu(slot?.id), tableItem]}
>
  <Button look="quiet" icon={icons.AddIcon} title="Add a row" onclick={() => addRow()}>Row</Button>
  <Button look="quiet" icon={icons.AddIcon} title="Add a column" onclick={() => addColumn()}>Column</Button>
  <Button look="quiet" icon={icons.ChartIcon} onclick={() => addThing('chart')}>Chart</Button>
  <Button look="quiet" icon={icons.ImportIcon} onclick={chooseImport}>Import</Button>
  <Button look="quiet" icon={icons.ExportIcon} onclick={openExport}>Export</Button>
</PageHeader>

{#if row}<FormulaBar {row} {slot} />{/if}

<div class="body">
  {#if sheet.loaded.failure}
    <div class="sheet"><Notice boxed>{sheet.loaded.failure.message}</Notice></div>
  {:else if table?.row_count === 0}
    <Empty
      icon={icons.TableIcon}
      title="No rows yet"
      text="A table has a row for each item, monster or skill. Its columns are typed in, or computed by a formula."
    >
      <Button look="primary" icon={icons.AddIcon} onclick={() => addRow()}>Add the first row</Button>
      <Button icon={icons.ImportIcon} onclick={chooseImport}>Import a spreadsheet</Button>
    </Empty>
  {:else if table}
    <Grid
      bind:this={grid}
      label={thing.name}
      columns={sheet.columns}
      rowCount={table.row_count}
      cells={sheet.cells}
      cursor={sheet.cursor}
      stale={sheet.loaded.stale}
      onmove={sheet.moveTo}
      onscroll={sheet.scrollTo}
      onedit={(at, input) => reported(sheet.edit(at, input))}
      onmenu={(event) => openMenu(event, [...rowMenu(), ...columnMenu(slot?.id)])}
      {onheading}
    />
  {/if}
  {#if panel}<SettingsPanel thing={panel} close={() => (panelId = null)} />{/if}
</div>

<style>
  .body {
    display: flex;
    flex: 1;
    min-height: 0;
  }
</style>
