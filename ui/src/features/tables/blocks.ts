// The commands on the selected cells.

import type { FillMode, Selection } from '../../backend/bindings';
import { call } from '../../backend/shell';
import { openOverlay } from '../../design/overlay';
import { toasts } from '../../design/toasts.svelte';
import { rangeOf } from '../../grid/model';
import { shortcutLabel } from '../../lib/keys';
import { project } from '../../project/project.svelte';
import BulkDialog from './BulkDialog.svelte';
import type { Sheet } from './sheet.svelte';

export function clear(sheet: Sheet) {
  const { selection } = sheet;
  return sheet.run(() => project.edit('clear_cells', selection));
}

export function copy(sheet: Sheet, { cut = false, with_headings = false } = {}) {
  const { selection, row, slot } = sheet;
  // The rows' own keys are in no column, and are copied only by themselves.
  const key = selection.columns.length === 0 && !slot ? row?.key : undefined;
  const text = sheet.run(async () => key ?? call('copy_cells', { selection, with_headings }));
  // A webview lets the clipboard be written only during the gesture, so it gets a promise of the text.
  const blob = text.then((text) =>
    text === undefined ? Promise.reject() : new Blob([text], { type: 'text/plain' }),
  );
  const written = navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
  return sheet.run(async () => {
    await written;
    if (cut) await project.edit('clear_cells', selection);
  });
}

export function paste(sheet: Sheet, text: string, values_only = false) {
  const { selection, bounds } = sheet;
  const further_columns = sheet.columnsIn(bounds.right + 1).map(({ id }) => id);
  // No column holds the rows' own keys, so one is pasted as if typed.
  if (selection.columns.length === 0 && /^[^\t\n]+\n?$/.test(text)) sheet.edit(sheet.cursor, text.trim());
  else if (text !== '')
    void sheet.reshape(() => project.edit('paste', { selection, further_columns, text, values_only }));
}

export function pasteFromMenu(sheet: Sheet, { valuesOnly = false } = {}) {
  navigator.clipboard.readText().then(
    (text) => paste(sheet, text, valuesOnly),
    () => toasts.show('info', `The clipboard could not be read from here. Press ${shortcutLabel('Ctrl+V')}.`),
  );
}

function fill(selection: Selection, mode: FillMode) {
  return project.edit('fill', { selection, mode });
}

/** A single row is filled from the one above. */
export function fillDown(sheet: Sheet) {
  const { top, bottom } = sheet.selection;
  const selection = { ...sheet.selection, top: top === bottom ? Math.max(0, top - 1) : top };
  return sheet.run(() => fill(selection, { type: 'down' }));
}

export function fillSeries(sheet: Sheet) {
  const { selection } = sheet;
  return sheet.run(() => fill(selection, { type: 'series', seeds: null }));
}

/** As in a spreadsheet, the handle copies a lone number, and counts on from a name or a date. */
export function fillTo(sheet: Sheet, bottom: number) {
  const { selection, selectedColumns, bounds, cursor } = sheet;
  if (bottom <= bounds.bottom) return;
  const lines = Array.from({ length: bounds.bottom - bounds.top + 1 }, (_, at) =>
    sheet.near(bounds.top + at),
  );
  const seeds = lines.filter((line) => !line?.group).length;
  const counts =
    seeds > 1 || selectedColumns.every(({ column_type }) => ['text', 'date'].includes(column_type));
  sheet.moveTo(cursor, rangeOf({ ...bounds, bottom }));
  void sheet.run(() => fill({ ...selection, bottom }, counts ? { type: 'series', seeds } : { type: 'down' }));
}

export async function changeNumbers(sheet: Sheet) {
  openOverlay<{ selection: Selection }>(BulkDialog, { selection: await sheet.pinnedSelection() });
}
