// What a page tells a grid, in no library's terms.

import type { Icon } from '../design/icons';
import type { Choices } from './choices.svelte';

export interface GridColumn {
  id: string;
  heading: string;
  unit?: string;
  /** Shown on pointing at the heading. */
  help?: string;
  /** Its type. A click on it opens the column's menu. */
  icon?: Icon;
  /** After the heading: how the column is sorted or filtered. */
  marks?: Icon[];
  numeric?: boolean;
  computed?: boolean;
  hasProblem?: boolean;
  choices?: Choices;
  /** Which cells are edited as formulas, and whose names those can use. */
  formulas?: { owner: string; when: 'always' | 'after =' };
  /** Until the user resizes it. */
  width: number;
}

export interface GridCell {
  shown: string;
  /** What an editor starts with. */
  text: string;
  editable?: boolean;
  /** Given for a cell that is ticked, not typed in. */
  ticked?: boolean;
  overridden?: boolean;
  hasFormula?: boolean;
  error?: string;
  warning?: string;
  /** Why the value is not exact. */
  estimate?: string;
  /** Shown on pointing at the cell. */
  help?: string;
  /** A word before the value. */
  tag?: string;
  /** Before the value. */
  icon?: { address: string } | { emoji: string };
  chip?: boolean;
  /** It leads somewhere, by an arrow. One that is not editable opens on Enter too. */
  opens?: boolean;
  /** From 0 to 1. */
  heat?: number | null;
  found?: boolean;
  /** Given for the cells of a group's heading. */
  group?: 'open' | 'collapsed';
}

export interface Position {
  row: number;
  column: number;
}

/** A block of cells. Shift and the pointer move its `to`. */
export interface Range {
  from: Position;
  to: Position;
}

/** All four are included. */
export interface Bounds {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

export function boundsOf({ from, to }: Range): Bounds {
  return {
    top: Math.min(from.row, to.row),
    bottom: Math.max(from.row, to.row),
    left: Math.min(from.column, to.column),
    right: Math.max(from.column, to.column),
  };
}

export function rangeOf({ top, bottom, left, right }: Bounds): Range {
  return { from: { row: top, column: left }, to: { row: bottom, column: right } };
}

export function holds({ top, bottom, left, right }: Bounds, { row, column }: Position): boolean {
  return row >= top && row <= bottom && column >= left && column <= right;
}

/** What makes a grid a spreadsheet. Without it, one cell is selected at a time. */
export interface Spreadsheet {
  range: Range;
  /** How many columns stay in sight. */
  frozen: number;
  /** An empty line after the last, in which typing adds a row. */
  hasSpareRow: boolean;
  /** A key that may be a command's. Answers whether it was. */
  onkey: (event: KeyboardEvent) => boolean;
  oncopy: (cut: boolean) => void;
  onpaste: (text: string) => void;
  onopen: (position: Position) => void;
  /** A double click on a row's number or on a heading. */
  ondetails: (of: 'row' | 'column') => void;
  oncolumnmenu: (event: MouseEvent) => void;
  onresize: (column: string, width: number) => void;
  /** The fill handle was taken down to this row. */
  onfill: (bottom: number) => void;
  /** The selected rows or columns were dropped before this one. */
  ondrop: (what: 'row' | 'column', before: number) => void;
}

/** The column of the rows' numbers, and the row of the headings. */
export const MARGIN = -1;

/** Undefined for a row that has not arrived. */
export type Cells = (position: Position) => GridCell | undefined;

export const ROW_HEIGHT = 28;
export const HEADER_HEIGHT = 32;

const STRIDE = 50;

/** The rows to fetch while `firstVisible` is at the top. It changes once in `STRIDE` rows of scrolling. */
export function rowWindow(firstVisible: number): { start: number; count: number } {
  return { start: Math.max(0, (Math.floor(firstVisible / STRIDE) - 1) * STRIDE), count: 4 * STRIDE };
}

/** A width that fits the heading and the sample texts. */
export function fittingWidth(heading: string, texts: string[]): number {
  const wideLetters = heading.match(/[A-Zmw]/g)?.length ?? 0;
  const longest = Math.max(
    heading.trim().length * 6.6 + wideLetters * 3,
    ...texts.map((text) => text.length * 7.4),
  );
  return Math.round(Math.min(Math.max(longest + 26, 68), 280));
}
