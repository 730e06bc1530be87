// A table as a grid: the key first, then the other columns in their order.

import type { ColumnView, RowView, TableView } from '../../backend/bindings';
import { FilterIcon, GroupIcon, SortDownIcon, SortUpIcon } from '../../design/icons';
import { valueCell } from '../../grid/cell';
import { fittingWidth, type GridCell, type GridColumn } from '../../grid/model';
import { numbers } from '../../lib/numbers';
import { rowIcon } from '../../project/rowIcons';
import { choicesOf } from './cells';
import type { Look } from './look';
import { columnIcon, TYPES } from './types';

export type Column = ColumnView & { index: number };

/** A column with its place among a row's cells. Null for the rows' own keys, where no column holds them. */
export type Slot = Column | null;

/** Child rows are known by their parent, so their own keys are left out unless a column holds them. */
export function slotsOf(table: TableView): Slot[] {
  const slots = table.columns.map((column, index) => ({ ...column, index }));
  const first =
    slots.find(({ is_key }) => is_key) ?? slots.find(({ id }) => id === table.parent_column) ?? null;
  return [first, ...slots.filter((slot) => slot !== first)];
}

export function gridCell(row: RowView, slot: Slot): GridCell | undefined {
  if (!slot) return { shown: row.key, text: row.key, editable: true };
  const cell = row.cells[slot.index];
  if (!cell) return undefined;
  const type = slot.column_type;
  const style = { decimals: slot.decimals, percent: type === 'percent' };
  // A group's percentage is an average, whose last digits say nothing.
  const write = row.group && style.percent ? numbers.brief : numbers.full;
  const value = {
    ...valueCell(cell.shown, (value) => write(value, style)),
    estimate: cell.estimate ?? undefined,
  };
  if (row.group) return { ...value, help: cell.warning ?? undefined };
  const isFormula = cell.has_formula || (slot.formula !== null && !cell.overridden);
  const leads = (type === 'reference' || type === 'curve') && value.shown !== '' && !value.error;
  return {
    ...value,
    shown: (value.error && !isFormula && cell.text) || value.shown,
    text: cell.text,
    editable: type !== 'children',
    opens: type === 'children' || leads,
    overridden: cell.overridden,
    hasFormula: cell.has_formula,
    help: cell.has_formula ? cell.text : undefined,
    warning: cell.warning ?? undefined,
    heat: cell.heat,
    chip: type === 'enum' && !value.error,
    ticked: type === 'boolean' && !value.error && !cell.has_formula ? value.shown === 'true' : undefined,
  };
}

/** A row's cells from left to right. A group's heading has its label in the first. */
export function gridLine(row: RowView, slots: Slot[]): (GridCell | undefined)[] {
  const cells = slots.map((slot) => gridCell(row, slot));
  if (!row.group)
    return cells.map((cell, index) => (cell && index === 0 ? { ...cell, icon: rowIcon(row.icon) } : cell));
  const group = row.group.collapsed ? 'collapsed' : 'open';
  const label = { shown: row.key || 'Blank', tag: numbers.full(row.group.row_count) };
  return cells.map((cell, index) => ({ shown: '', text: '', ...(index ? cell : label), group, opens: true }));
}

const ICON_WIDTH = 16;

export function gridColumn(slot: Slot, sample: RowView[], look: Look): GridColumn {
  const texts = sample.map((row) => gridCell(row, slot)?.shown ?? '');
  if (!slot) {
    const width = look.widths.key ?? Math.max(120, fittingWidth('Key', texts));
    return { id: 'key', heading: 'Key', help: 'How formulas name the row', width };
  }
  const { id, heading, unit, formula, note, name, column_type: type } = slot;
  const { numeric, picked } = TYPES[type];
  const sort = look.sort.find(({ column }) => column === id);
  const fitting = Math.max(
    fittingWidth(`${heading} ${unit}`, []) + ICON_WIDTH,
    fittingWidth('', texts) +
      (picked ? ICON_WIDTH : 0) +
      (slot.is_key && sample.some(({ icon }) => icon) ? 26 : 0),
    slot.is_key ? 120 : 0,
    type === 'formula' ? 200 : 0,
    numeric || texts.some(Boolean) ? 0 : picked ? 150 : 110,
  );
  return {
    id,
    heading,
    unit,
    help: [formula === null ? name : `${name} = ${formula}`, note].join('\n').trim(),
    icon: columnIcon(slot),
    marks: [
      ...(sort ? [sort.descending ? SortDownIcon : SortUpIcon] : []),
      ...(look.only.some(({ column }) => column === id) ? [FilterIcon] : []),
      ...(look.group_by === id ? [GroupIcon] : []),
    ],
    // A formula is read from its start.
    numeric: numeric && !(type === 'formula' && texts.some((text) => /\p{L}/u.test(text))),
    computed: formula !== null,
    hasProblem: slot.has_problem,
    choices: picked ? choicesOf(slot) : undefined,
    formulas: type === 'text' ? undefined : { owner: id, when: type === 'formula' ? 'always' : 'after =' },
    width: look.widths[id] ?? fitting,
  };
}
