// What a table's keys and menus do.

import * as icons from '../../design/icons';
import { openMenu, type MenuItem } from '../../design/menu';
import { reported } from '../../design/toasts.svelte';
import type { Position } from '../../grid/model';
import { pressed } from '../../lib/keys';
import type { Thing } from '../../project/kinds';
import { navigation } from '../../project/navigation.svelte';
import { deleteThing, renameThing } from '../../project/things';
import { keepInBand } from '../../verdicts/keep';
import { fightTroop } from '../scenarios';
import * as blocks from './blocks';
import { follow } from './cells';
import * as columns from './columns';
import { toggled } from './look';
import * as rows from './rows';
import type { Sheet } from './sheet.svelte';
import { SHORTCUTS, type Shortcut } from './shortcuts';
import { TYPES } from './types';

/** The parts of the page around a grid. */
export type Part = 'row' | 'column' | 'find' | 'replace' | 'filter';

export interface Surroundings {
  /** With `column`, the row form scrolls to that column. */
  show: (part: Part, column?: string) => void;
  clickAtCursor: () => MouseEvent;
}

export type Commands = ReturnType<typeof commandsOf>;

export function commandsOf(sheet: Sheet, { show, clickAtCursor }: Surroundings) {
  const KEYED: Record<Shortcut, () => unknown> = {
    fillDown: () => blocks.fillDown(sheet),
    fillSeries: () => blocks.fillSeries(sheet),
    bulk: () => blocks.changeNumbers(sheet),
    clear: () => blocks.clear(sheet),
    follow: () => open(sheet.cursor),
    insertBelow: () => rows.insertRows(sheet, sheet.bounds.bottom + 1),
    insertAbove: () => rows.insertRows(sheet, sheet.bounds.top),
    duplicateRows: () => rows.duplicateRows(sheet),
    deleteRows: () => rows.deleteRows(sheet),
    moveUp: () => rows.moveRows(sheet, sheet.bounds.top - 1),
    moveDown: () => rows.moveRows(sheet, sheet.bounds.bottom + 2),
    moveLeft: () => columns.moveColumn(sheet, sheet.cursor.column - 1),
    moveRight: () => columns.moveColumn(sheet, sheet.cursor.column + 2),
    rowForm: () => show('row'),
    columnSettings: () => show('column'),
    columnMenu: () => openColumnMenu(clickAtCursor()),
    find: () => show('find'),
    replace: () => show('replace'),
    filter: () => show('filter'),
  };

  const keyed = (id: Shortcut, icon: icons.Icon, more?: Partial<MenuItem>): MenuItem => ({
    ...SHORTCUTS[id],
    icon,
    run: KEYED[id],
    ...more,
  });
  const item = (label: string, icon: icons.Icon, run: () => unknown, more?: Partial<MenuItem>): MenuItem => ({
    label,
    icon,
    run,
    ...more,
  });
  const present = (items: (MenuItem | false | undefined)[]) => items.filter((it) => !!it);
  const apart = { apart: true };

  function onkey(event: KeyboardEvent): boolean {
    const ids = Object.keys(SHORTCUTS) as Shortcut[];
    const id = pressed(event, 'Backspace') ? 'clear' : ids.find((id) => pressed(event, SHORTCUTS[id].keys));
    if (id) KEYED[id]();
    return id !== undefined;
  }

  /** Folds a group, opens child rows, or follows a reference. */
  function open(at: Position) {
    const [line, slot, cell] = [sheet.near(at.row), sheet.slots[at.column], sheet.cells(at)];
    if (line?.group) sheet.restyle({ collapsed: toggled(sheet.look.collapsed, line.key) });
    else if (slot?.column_type === 'children') show('row', slot.id);
    else if (slot && cell?.opens) void follow(slot, cell.shown);
  }

  async function insertColumn(after?: string) {
    const id = await columns.addColumn(sheet, after);
    if (id) show('column', id);
  }

  function rowMenu(): MenuItem[] {
    const hasRows = rows.selectedCount(sheet) > 0;
    const which = rows.selectedRows(sheet);
    const troop = sheet.table?.holds_troops ? sheet.row : undefined;
    return present([
      troop && item('Open as a fight', icons.ScenarioIcon, () => reported(fightTroop(troop.id)), apart),
      sheet.row && keyed('rowForm', icons.FormIcon, apart),
      keyed('insertAbove', icons.RowIcon, { apart: !sheet.row }),
      keyed('insertBelow', icons.RowIcon),
      item('Insert several rows…', icons.RowIcon, () => rows.askToInsertRows(sheet)),
      hasRows && keyed('duplicateRows', icons.DuplicateIcon, { label: `Duplicate ${which}` }),
      hasRows && keyed('moveUp', icons.RiseIcon),
      hasRows && keyed('moveDown', icons.FallIcon),
      hasRows && keyed('deleteRows', icons.DeleteIcon, { label: `Delete ${which}` }),
    ]);
  }

  function keep(label: string, forEveryRow: boolean) {
    const { subject } = navigation.selection;
    const isNumber = !!sheet.slot && TYPES[sheet.slot.column_type].numeric;
    return (
      isNumber &&
      subject?.type === 'cell' &&
      item(label, icons.TargetIcon, () => keepInBand(subject, forEveryRow))
    );
  }

  function cellMenu(): MenuItem[] {
    const { selectedColumns, slot } = sheet;
    const cell = sheet.cells(sheet.cursor);
    const isComputed = selectedColumns.length > 0 && selectedColumns.every(({ formula }) => formula !== null);
    return present([
      cell?.opens && cell.editable && keyed('follow', icons.GoIcon, { label: `Go to ${cell.shown}` }),
      item('Cut', icons.CutIcon, () => blocks.copy(sheet, { cut: true }), { keys: 'Ctrl+X', apart: true }),
      item('Copy', icons.CopyIcon, () => blocks.copy(sheet), { keys: 'Ctrl+C' }),
      item('Copy with headings', icons.CopyIcon, () => blocks.copy(sheet, { with_headings: true })),
      item('Paste', icons.PasteIcon, () => blocks.pasteFromMenu(sheet), { keys: 'Ctrl+V' }),
      item('Paste values', icons.PasteIcon, () => blocks.pasteFromMenu(sheet, { valuesOnly: true })),
      isComputed
        ? keyed('clear', icons.ResetIcon, { label: 'Reset to formula' })
        : keyed('clear', icons.ClearIcon),
      keyed('fillDown', icons.FillDownIcon, apart),
      keyed('fillSeries', icons.SeriesIcon),
      keyed('bulk', icons.BulkIcon),
      keep('Keep this in a band…', false),
      ...rowMenu(),
      !!slot && keyed('columnMenu', icons.ColumnIcon, { label: `Column ${slot.name}…`, apart: true }),
    ]);
  }

  function viewMenu(): MenuItem[] {
    const { slot, look, cursor } = sheet;
    if (!slot) return [keyed('filter', icons.FilterIcon)];
    const { id } = slot;
    const [isGrouped, isFrozen] = [look.group_by === id, cursor.column < look.frozen];
    const group = () => sheet.restyle({ group_by: isGrouped ? null : id, collapsed: [] });
    const freeze = () => sheet.restyle({ frozen: isFrozen ? cursor.column : cursor.column + 1 });
    const heat = () => sheet.restyle({ heat: toggled(look.heat, id) });
    return present([
      item('Sort ascending', icons.SortUpIcon, () => columns.sortBy(sheet, id, false), apart),
      item('Sort descending', icons.SortDownIcon, () => columns.sortBy(sheet, id, true)),
      item('Filter by values…', icons.FilterIcon, () => columns.filterByValues(sheet, slot)),
      keyed('filter', icons.FilterIcon),
      item(isGrouped ? 'Ungroup' : `Group by ${slot.name}`, icons.GroupIcon, group),
      TYPES[slot.column_type].numeric &&
        item(look.heat.includes(id) ? 'Remove the heat map' : 'Heat map', icons.HeatIcon, heat),
      item(isFrozen ? 'Unfreeze' : 'Freeze up to here', icons.FreezeIcon, freeze),
      sheet.bounds.right > 0 && item('Hide', icons.HideIcon, () => columns.hideColumns(sheet)),
    ]);
  }

  function columnMenu(): MenuItem[] {
    const { slot, slots, cursor } = sheet;
    if (!slot) return viewMenu();
    const thing: Thing = { kind: 'column', id: slot.id, name: slot.name };
    const left = slots[cursor.column - 1];
    return present([
      keyed('columnSettings', icons.SettingsIcon),
      item('Rename…', icons.RenameIcon, () => renameThing(thing)),
      keep('Keep every row in a band…', true),
      ...viewMenu(),
      !!left && item('Insert column before', icons.ColumnIcon, () => insertColumn(left.id), apart),
      item('Insert column after', icons.ColumnIcon, () => insertColumn(slot.id), { apart: !left }),
      item('Add unlock time…', icons.UnlockIcon, () => columns.addUnlockTime(sheet)),
      item('Duplicate column', icons.DuplicateIcon, () => columns.duplicateColumn(sheet, slot.id)),
      cursor.column > 1 && keyed('moveLeft', icons.BackIcon),
      cursor.column > 0 && cursor.column < slots.length - 1 && keyed('moveRight', icons.ArrowIcon),
      item(`Delete column ${slot.name}`, icons.DeleteIcon, () => deleteThing(thing)),
    ]);
  }

  function openColumnMenu(event: MouseEvent) {
    openMenu(event, columnMenu());
  }

  return { onkey, open, keyed, insertColumn, rowMenu, cellMenu, viewMenu, openColumnMenu };
}
