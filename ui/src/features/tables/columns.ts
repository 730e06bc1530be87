// The commands on columns.

import { call } from '../../backend/shell';
import { openOverlay } from '../../design/overlay';
import { navigation } from '../../project/navigation.svelte';
import { project } from '../../project/project.svelte';
import type { Column } from './layout';
import type { Sheet } from './sheet.svelte';
import UnlockDialog from './UnlockDialog.svelte';
import ValuesDialog from './ValuesDialog.svelte';

/** After a column, or else last. Answers with its id. */
export async function addColumn(sheet: Sheet, after?: string): Promise<string | undefined> {
  const { table } = sheet.view;
  const added = await sheet.run(() => project.edit('add', { kind: 'column', table, after, fields: {} }));
  if (!added?.created) return;
  sheet.moveToColumn(added.created);
  navigation.naming = added.created;
  return added.created;
}

export async function duplicateColumn(sheet: Sheet, id: string) {
  const copy = await sheet.run(() => project.edit('duplicate', { id }));
  if (copy?.created) sheet.moveToColumn(copy.created);
}

/** Moves the cursor's column to the gap before a place on screen. The first column stays first. */
export async function moveColumn(sheet: Sheet, before: number) {
  const { slot, slots, cursor } = sheet;
  if (!slot || cursor.column === 0 || before < 1 || before > slots.length) return;
  const after = slots[before - 1]?.id ?? null;
  if (after === slot.id) return;
  sheet.moveToColumn(slot.id);
  await sheet.run(() => project.edit('move_after', { id: slot.id, after }));
}

/** The newest sort leads, and the earlier ones settle its ties. */
export function sortBy(sheet: Sheet, column: string, descending: boolean) {
  sheet.restyle({
    sort: [{ column, descending }, ...sheet.look.sort.filter((sort) => sort.column !== column)],
  });
}

/** Expands every group if any is collapsed, and otherwise collapses them all. */
export async function toggleGroups(sheet: Sheet, column: string) {
  const values = sheet.look.collapsed.length
    ? []
    : await sheet.run(() => call('values', { column, text: '' }));
  sheet.restyle({ collapsed: values?.map(({ value }) => value) ?? [] });
}

export function hideColumns(sheet: Sheet) {
  const ids = sheet.columnsIn(Math.max(1, sheet.bounds.left), sheet.bounds.right + 1).map(({ id }) => id);
  sheet.restyle({ hidden: [...sheet.look.hidden, ...ids] });
  sheet.moveTo(sheet.cursor);
}

export function filterByValues(sheet: Sheet, column: Column) {
  openOverlay<{ sheet: Sheet; column: Column }>(ValuesDialog, { sheet, column });
}

export function addUnlockTime(sheet: Sheet) {
  openOverlay<{ sheet: Sheet }>(UnlockDialog, { sheet });
}

/** Takes a column of text that is called `icon`, or else adds one. */
export function addIcons(sheet: Sheet) {
  const own = sheet.table?.columns.find(
    (it) => it.column_type === 'text' && it.name.toLowerCase() === 'icon',
  );
  const fields = { name: 'icon', type: 'text', icons: true };
  return sheet.run(() =>
    own
      ? project.set(own.id, 'icons', true)
      : project.edit('add', { kind: 'column', table: sheet.view.table, fields }),
  );
}
