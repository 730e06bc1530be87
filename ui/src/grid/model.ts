// What a page tells a grid, in no library's terms. The first column is frozen.

export interface GridColumn {
  id: string;
  heading: string;
  unit?: string;
  /** Shown on pointing at the heading. */
  help?: string;
  numeric?: boolean;
  computed?: boolean;
  hasProblem?: boolean;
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
  error?: string;
  /** A word before the value. */
  tag?: string;
}

export interface Position {
  row: number;
  column: number;
}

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
  const longest = Math.max(heading.trim().length * 6.6, ...texts.map((text) => text.length * 7.4));
  return Math.round(Math.min(Math.max(longest + 26, 68), 280));
}
