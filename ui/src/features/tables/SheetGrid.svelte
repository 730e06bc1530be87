<!-- A table's grid with its keys and menus: on the table's page, or under a parent row. -->
<script lang="ts">
  import { openMenu } from '../../design/menu';
  import Grid from '../../grid/Grid.svelte';
  import type { Spreadsheet } from '../../grid/model';
  import { copy, fillTo, paste } from './blocks';
  import { moveColumn } from './columns';
  import { commandsOf, type Commands, type Surroundings } from './commands';
  import { moveRows } from './rows';
  import type { Sheet } from './sheet.svelte';

  let { label, sheet, show }: { label: string; sheet: Sheet; show: Surroundings['show'] } = $props();

  let grid: Grid;
  const own = $derived(commandsOf(sheet, { show, clickAtCursor: () => grid.clickAtCursor() }));

  export const focus = () => grid.focus();
  export const commands = (): Commands => own;

  const spreadsheet: Spreadsheet = $derived({
    range: sheet.range,
    frozen: sheet.look.frozen,
    hasSpareRow: sheet.hasSpareLine,
    onkey: own.onkey,
    onopen: own.open,
    oncolumnmenu: own.openColumnMenu,
    ondetails: show,
    oncopy: (cut) => copy(sheet, { cut }),
    onpaste: (text) => paste(sheet, text),
    onfill: (bottom) => fillTo(sheet, bottom),
    ondrop: (what, before) => (what === 'row' ? moveRows : moveColumn)(sheet, before),
    onresize: (column, width) => sheet.restyle({ widths: { ...sheet.look.widths, [column]: width } }),
  });
</script>

<Grid
  bind:this={grid}
  {label}
  {spreadsheet}
  columns={sheet.columns}
  rowCount={sheet.lineCount}
  cells={sheet.cells}
  cursor={sheet.cursor}
  stale={sheet.loaded.stale}
  onmove={(cursor, range) => sheet.moveTo(cursor, range)}
  onscroll={(first) => (sheet.firstVisible = first)}
  onedit={(at, input) => sheet.edit(at, input)}
  onmenu={(event) => openMenu(event, own.cellMenu())}
/>
