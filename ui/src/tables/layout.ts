// A table as a grid: the key first, then the other columns in their order.

import type { ColumnView, RowView, TableView } from '../backend/bindings';
import { valueCell } from '../grid/cell';
import { fittingWidth, type GridCell, type GridColumn } from '../grid/model';
import { numbers } from '../lib/numbers';

/** A column with its place among a row's cells. Null for the rows' own keys, where no column holds them. */
export type Slot = (ColumnView & { index: number }) | null;

export function slotsOf(table: TableView): Slot[] {
  const slots = table.columns.map((column, index) => ({ ...column, index }));
  const key = slots.find((slot) => slot.is_key) ?? null;
  return [key, ...slots.filter((slot) => slot !== key)];
}

export function gridCell(row: RowView, slot: Slot): GridCell | undefined {
  if (!slot) return { shown: row.key, text: row.key, editable: true };
  const cell = row.cells[slot.index];
  if (!cell) return undefined;
  const style = { decimals: slot.decimals, percent: slot.column_type === 'percent' };
  const shown = valueCell(cell.shown, (value) => numbers.full(value, style));
  const isTyped = slot.formula === null || cell.overridden;
  return {
    ...shown,
    shown: (shown.error && isTyped && cell.text) || shown.shown,
    text: cell.text,
    editable: true,
    overridden: cell.overridden,
    ticked: slot.column_type === 'boolean' && !shown.error ? shown.shown === 'true' : undefined,
  };
}

export function gridColumn(slot: Slot, sample: RowView[]): GridColumn {
  const texts = sample.map((row) => gridCell(row, slot)?.shown ?? '');
  if (!slot) {
    return { id: 'key', heading: 'Key', help: 'How formulas name the row', width: keyWidth('Key', texts) };
  }
  const { id, heading, unit, formula, note, name } = slot;
  const fullHeading = `${formula === null ? '' : 'ƒ '}${heading} ${unit}`;
  return {
    id,
    heading,
    unit,
    help: [formula === null ? name : `${name} = ${formula}`, note].join('\n').trim(),
    numeric: slot.column_type === 'number' || slot.column_type === 'percent',
    computed: formula !== null,
    hasProblem: slot.has_problem,
    width: slot.is_key ? keyWidth(fullHeading, texts) : fittingWidth(fullHeading, texts),
  };
}

function keyWidth(heading: string, texts: string[]): number {
  return Math.max(120, fittingWidth(heading, texts));
}
