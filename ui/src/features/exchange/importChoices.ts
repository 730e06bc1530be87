import type { BlockShape, ColumnType, Import, ImportShape } from '../../backend/bindings';

/** What the user has corrected. All else is guessed. */
export type Choices = Omit<Import, 'path' | 'dry_run'>;

export const noChoices = (): Choices => ({
  types: [],
  transposed: false,
  remove_missing: false,
  legacy: false,
});

/** For a change that gives the table other columns, which the choices made for the old ones would not fit. */
export const NEW_COLUMNS = { key: undefined, types: [] } satisfies Partial<Choices>;

function options<T extends string>(labels: Record<T, string>) {
  return (Object.entries(labels) as [T, string][]).map(([value, label]) => ({ value, label }));
}

export const TYPES = options<Exclude<ColumnType, 'children'> | 'skip'>({
  number: 'Decimal',
  whole: 'Whole number',
  percent: 'Percent',
  text: 'Text',
  boolean: 'True or false',
  enum: 'Choice',
  reference: 'Reference',
  curve: 'Curve',
  list: 'List',
  date: 'Date',
  range: 'Damage range',
  dice: 'Dice',
  duration: 'Duration',
  formula: 'Formula per row',
  skip: 'Leave out',
});

export const SHAPES = options<ImportShape>({
  table: 'A table',
  curve: 'A curve, per level',
  totals: 'A curve of running totals',
});

export const BLOCK_SHAPES = options<BlockShape>({
  down: 'A table, an item in each row',
  across: 'A table, an item in each column',
  constants: 'Constants',
  grid: 'A plain grid',
  left_out: 'Nothing: leave it out',
});

/** What follows a block's name in the drawing of its sheet. */
export const BLOCK_TAGS: Record<BlockShape, string> = {
  down: '↓',
  across: '→',
  constants: 'constants',
  grid: '(grid)',
  left_out: 'left out',
};

export const MARKS = options({ point: 'Point: 1,234.5', comma: 'Comma: 1.234,5' });

export const DATE_ORDERS = options({ day: 'Day first: 31/12', month: 'Month first: 12/31' });

export const SEPARATORS = options<string>({
  ',': 'Comma',
  ';': 'Semicolon',
  '\t': 'Tab',
  '|': 'Bar',
  ' ': 'Space',
});

export const ENCODINGS = options<string>({
  'UTF-8': 'UTF-8',
  'UTF-16LE': 'UTF-16',
  'windows-1252': 'Western',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1254': 'Turkish',
  Shift_JIS: 'Japanese',
  GBK: 'Simplified Chinese',
  Big5: 'Traditional Chinese',
  'EUC-KR': 'Korean',
});

/** The options, with the present value among them even if it is a rare one. */
export function including(known: { value: string; label: string }[], value: string) {
  return known.some((option) => option.value === value) ? known : [...known, { value, label: value }];
}

/** By the user's own clock, as 2026-03-01. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
