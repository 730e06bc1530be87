// The commands on the selected rows.

import { call } from '../../backend/shell';
import { prompt } from '../../design/prompt';
import { toasts } from '../../design/toasts.svelte';
import { rangeOf } from '../../grid/model';
import { shortcutLabel } from '../../lib/keys';
import { count } from '../../lib/numbers';
import { project } from '../../project/project.svelte';
import { afterAsking } from '../../project/things';
import type { Sheet } from './sheet.svelte';

export function selectedCount({ bounds, lineCount }: Sheet): number {
  return Math.max(0, Math.min(bounds.bottom + 1, lineCount) - bounds.top);
}

/** "row wolf", or "3 rows". */
export function selectedRows(sheet: Sheet): string {
  const amount = selectedCount(sheet);
  return amount === 1 && sheet.row ? `row ${sheet.row.key}` : count(amount, 'row');
}

/** Above a line, or else last. */
export function insertRows(sheet: Sheet, before: number | null, amount = 1) {
  const seen = before === null ? { view: sheet.view, revision: null } : sheet.seen;
  // Where the new row will be is known at once, so typing can go straight on.
  if (sheet.hasSpareLine) sheet.moveTo({ row: Math.min(before ?? Infinity, sheet.lineCount), column: 0 });
  return sheet.reshape(async () => {
    const { created } = await project.edit('insert_rows', { ...seen, before, count: amount });
    if (created && !sheet.hasSpareLine) sheet.moveTo({ row: await sheet.uncover(created), column: 0 });
  });
}

export function askToInsertRows(sheet: Sheet) {
  prompt({
    title: 'Insert rows below',
    action: 'Insert',
    label: 'How many',
    initial: '10',
    help: 'How many, as a whole number.',
    accepts: (text) => /^[1-9]\d{0,8}$/.test(text),
    submit: (text) => void insertRows(sheet, sheet.bounds.bottom + 1, Number(text)),
  });
}

export function duplicateRows(sheet: Sheet) {
  const { selection, bounds, cursor } = sheet;
  if (selectedCount(sheet) === 0) return;
  return sheet.reshape(async () => {
    const { created } = await project.edit('duplicate_rows', selection);
    if (!created) return;
    const top = await sheet.uncover(created);
    const copies = rangeOf({ ...bounds, top, bottom: top + bounds.bottom - bounds.top });
    sheet.moveTo({ ...cursor, row: top }, sheet.hasSpareLine ? copies : undefined);
  });
}

export async function deleteRows(sheet: Sheet) {
  const [name, amount] = [selectedRows(sheet), selectedCount(sheet)];
  const selection = await sheet.pinnedSelection();
  const users = amount > 0 && (await sheet.run(() => call('rows_used_by', selection)));
  if (!users) return;
  await afterAsking({ kind: amount === 1 ? 'row' : 'selection', name }, users, async () => {
    const first = { ...sheet.cursor, row: sheet.bounds.top };
    if (!(await sheet.reshape(() => project.edit('remove_rows', selection)))) return;
    sheet.moveTo(first);
    toasts.show('info', `Deleted ${name}. ${shortcutLabel('Ctrl+Z')} undoes it.`);
  });
}

/** To the gap above a line. The selection goes along. */
export function moveRows(sheet: Sheet, before: number) {
  const { bounds, cursor, lineCount } = sheet;
  const { view } = sheet.seen;
  // A column that is gone sorts nothing, and must not stand in the way.
  const sort = view.sort.filter(({ column }) => sheet.column(column));
  const group_by = sheet.column(view.group_by)?.id ?? null;
  const selection = { ...sheet.selection, view: { ...view, sort, group_by } };
  if (before < 0 || before > lineCount || selectedCount(sheet) === 0) return;
  const by = before > bounds.bottom ? before - bounds.bottom - 1 : before - bounds.top;
  if (sort.length === 0 && group_by === null) {
    const moved = rangeOf({ ...bounds, top: bounds.top + by, bottom: bounds.bottom + by });
    sheet.moveTo({ ...cursor, row: cursor.row + by }, moved);
  }
  return sheet.reshape(() => project.edit('move_rows', { selection, before }));
}
