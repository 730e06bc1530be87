<!-- An editable grid: the cursor and the selection, and the keys and clicks that move them. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Input } from '../backend/bindings';
  import { pressed } from '../lib/keys';
  import { onTypingHistory } from '../lib/typing';
  import CellEditor from './CellEditor.svelte';
  import { boundsOf, HEADER_HEIGHT, MARGIN, rangeOf, ROW_HEIGHT } from './model';
  import type { Bounds, Cells, GridColumn, Position, Range, Spreadsheet } from './model';
  import { moved } from './movement';
  import { press, type Intent } from './pointer';
  import { RevoAdapter } from './revo';

  interface Props {
    label: string;
    columns: GridColumn[];
    rowCount: number;
    cells: Cells;
    cursor: Position;
    stale: boolean;
    spreadsheet?: Spreadsheet;
    onmove: (position: Position, range?: Range) => void;
    onscroll: (firstVisible: number) => void;
    onedit: (position: Position, input: Input) => void;
    /** A right click on the selection, or the menu key. */
    onmenu?: (event: MouseEvent) => void;
  }

  let {
    label,
    columns,
    rowCount,
    cells,
    cursor,
    stale,
    spreadsheet,
    onmove,
    onscroll,
    onedit,
    onmenu,
  }: Props = $props();

  let grid: RevoAdapter;
  let exit: HTMLElement;
  let frame: HTMLElement;
  let editor: CellEditor;
  let width = $state(0);
  let anchor = $state.raw<DOMRect>();
  let origin = $state.raw({ left: 0, top: 0 });
  let intent = $state.raw<Intent>(null);
  /** After a run of Tabs, Enter goes to the next row under the first of them. */
  let tabbedFrom: number | null = null;

  const cell = $derived(cells(cursor));
  const place = $derived(`${cursor.row} ${cursor.column}`);
  const spareRow = $derived(spreadsheet?.hasSpareRow ? rowCount : null);
  const lineCount = $derived(rowCount + (spareRow === null ? 0 : 1));
  const bounds = $derived(spreadsheet ? boundsOf(spreadsheet.range) : null);
  const gutter = $derived(spreadsheet ? Math.max(32, 14 + 7 * String(rowCount).length) : 0);
  const frozen = $derived(spreadsheet?.frozen ?? 1);

  export function focus() {
    editor.focus();
  }

  /** A right click as it would be on the current cell, for a menu that a key opens. */
  export function clickAtCursor(): MouseEvent {
    return new MouseEvent('contextmenu', {
      clientX: (anchor ?? origin).left,
      clientY: anchor?.bottom ?? origin.top,
    });
  }

  function attach(element: HTMLElement) {
    grid = new RevoAdapter((frame = element), layOut, (column, size) => spreadsheet?.onresize(column, size));
    onTypingHistory(element, () => {
      const wasEditing = editor.isEditing();
      editor.cancel();
      return wasEditing;
    });
  }

  function layOut() {
    onscroll(Math.floor(grid.view.top / ROW_HEIGHT));
    const outer = frame.getBoundingClientRect();
    const rect = grid.rectOf(cursor);
    const isInSight = rect && rect.top >= outer.top + HEADER_HEIGHT - 1 && rect.top < outer.bottom;
    anchor = isInSight && rect.left < outer.right && rect.right > outer.left ? rect : undefined;
    origin = outer;
  }

  $effect(() => grid.setColumns(columns, { frozen, gutter, width: width || frame.clientWidth }));
  $effect(() => grid.setRowCount(lineCount));
  $effect(() => grid.draw(cells, { cursor, bounds, intent, spareRow }));
  // A panel that opens beside the grid must not cover the cursor.
  $effect(() => {
    void [place, width];
    untrack(() => grid.reveal(cursor));
  });

  function selectWhole(kept: Partial<Bounds> = {}) {
    onmove(cursor, rangeOf({ top: 0, left: 0, bottom: rowCount - 1, right: columns.length - 1, ...kept }));
  }

  function open() {
    if (cell?.opens && !cell.editable) spreadsheet?.onopen(cursor);
    else editor.amend();
  }

  /** The keys that act on cells, while none is being edited. */
  function command(event: KeyboardEvent): boolean {
    const is = (...shortcuts: string[]) => shortcuts.some((keys) => pressed(event, keys));
    if (spreadsheet?.onkey(event)) return true;
    if (is('F2', 'Enter') || (is(' ') && (cell?.ticked !== undefined || cell?.opens))) open();
    else if (is('ContextMenu', 'Shift+F10')) onmenu?.(clickAtCursor());
    else if (is('Delete', 'Backspace')) void (cell?.editable && onedit(cursor, null));
    else if (bounds && is('Ctrl+A')) selectWhole();
    else if (bounds && is('Shift+ ')) selectWhole({ top: bounds.top, bottom: bounds.bottom });
    else if (bounds && is('Ctrl+ ')) selectWhole({ left: bounds.left, right: bounds.right });
    // With nothing to take back, Escape leaves the grid, which Tab would take long to do.
    else if (is('Escape')) frame.focus();
    else return false;
    return true;
  }

  /** After Escape the frame has the focus. Tab goes on from behind the editor, and Enter goes back into it. */
  function onkeydown(event: KeyboardEvent) {
    if (event.target !== frame) return;
    if (pressed(event, 'Tab')) exit.focus({ preventScroll: true });
    if (!pressed(event, 'Enter')) return;
    event.preventDefault();
    focus();
  }

  /** Answers whether the key was the grid's. */
  function onkey(event: KeyboardEvent): boolean {
    const { key, shiftKey } = event;
    const wasEditing = editor.isEditing();
    if (!wasEditing && command(event)) return true;
    if (key === 'Escape') return (editor.cancel(), true);

    const range = shiftKey && key !== 'Tab' && key !== 'Enter' ? spreadsheet?.range : undefined;
    const isFar = event.ctrlKey || event.metaKey;
    const page = Math.floor(grid.view.height / ROW_HEIGHT);
    const target = () =>
      moved(range?.to ?? cursor, event, {
        rows: range || isFar ? rowCount : lineCount,
        columns: columns.length,
        page,
      });
    if ((range && wasEditing) || (!target() && key !== 'Tab')) return false;
    // Storing may add a row, and so make room to move.
    editor.commit();
    const to = target();
    if (!to) return false;
    if (range) {
      onmove(cursor, { from: range.from, to });
      grid.reveal(to);
    } else {
      const column = key === 'Enter' ? (tabbedFrom ?? to.column) : to.column;
      tabbedFrom = key === 'Tab' && to.row === cursor.row ? (tabbedFrom ?? cursor.column) : null;
      onmove({ row: to.row, column });
    }
    return true;
  }

  function onmousedown(event: MouseEvent) {
    const hit = grid.hit(event.target);
    if (event.target instanceof Element && event.target.closest('input, .popup, .resizable')) return;
    if (hit || spreadsheet) editor.commit();
    editor.focus();
    tabbedFrom = null;
    // Scroll bars need their own press, but must not keep the focus.
    if (!hit) return void setTimeout(() => editor?.focus());
    event.preventDefault();
    if (spreadsheet) {
      const extent = { rows: rowCount, columns: columns.length };
      const show = (now: Intent) => (intent = now);
      press({ grid, sheet: spreadsheet, cursor, extent, select: onmove, show }, hit, event);
    } else if (hit.row !== MARGIN) {
      onmove(hit);
    }
  }

  function onclick(event: MouseEvent) {
    const hit = grid.hit(event.target);
    const isOn = (selector: string) => event.target instanceof Element && event.target.matches(selector);
    if (!hit || isOn('.fill-handle')) return;
    const [isMenu, isDouble] = [event.type === 'contextmenu', event.detail === 2];
    if (hit.row === MARGIN) {
      const below = new MouseEvent('contextmenu', { clientX: event.clientX, clientY: event.clientY });
      if (isMenu || isOn('.column-menu')) spreadsheet?.oncolumnmenu(below);
      else if (isDouble) spreadsheet?.ondetails('column');
    } else if (isMenu) onmenu?.(event);
    else if (isOn('.opener, .fold')) spreadsheet?.onopen({ ...hit, column: Math.max(0, hit.column) });
    else if (hit.column === MARGIN) void (isDouble && spreadsheet?.ondetails('row'));
    else if (isOn('.tick') || (isDouble && cell?.ticked === undefined)) open();
  }
</script>

<div
  class="grid"
  role="grid"
  tabindex="-1"
  aria-label={label}
  aria-busy={stale}
  bind:clientWidth={width}
  {@attach attach}
  {onkeydown}
  {onmousedown}
  {onclick}
  oncontextmenu={onclick}
>
  <CellEditor
    bind:this={editor}
    label="{columns[cursor.column]?.heading}, row {cursor.row + 1}"
    column={columns[cursor.column]}
    {cell}
    {anchor}
    {origin}
    {spreadsheet}
    {onkey}
    onstart={() => grid.reveal(cursor)}
    onedit={(input) => onedit(cursor, input)}
    onselectall={() => selectWhole()}
  />
  <span tabindex="-1" bind:this={exit}></span>
</div>

<style>
  .grid {
    --cursor: var(--border-strong);
    position: relative;
    flex: 1;
    min-width: 0;
    min-height: 0;
    overflow: clip;
    outline: none;
  }
  .grid:focus-visible::after {
    content: '';
    position: absolute;
    inset: 0;
    border: 2px solid var(--accent);
    pointer-events: none;
  }
  .grid:focus-within {
    --cursor: var(--accent);
  }
</style>
