import type { Position } from './model';

export interface Extent {
  rows: number;
  columns: number;
  /** How many rows are in sight. */
  page: number;
}

type Key = Pick<KeyboardEvent, 'key' | 'shiftKey' | 'ctrlKey' | 'metaKey'>;

export function within({ row, column }: Position, { rows, columns }: Omit<Extent, 'page'>): Position {
  return { row: Math.max(0, Math.min(row, rows - 1)), column: Math.max(0, Math.min(column, columns - 1)) };
}

/** Where a key takes the cursor, as in a spreadsheet. Null if it is not a key that moves it. */
export function moved(from: Position, key: Key, extent: Extent): Position | null {
  const isFar = key.ctrlKey || key.metaKey;
  const reach = isFar ? Infinity : 1;
  const onward = key.shiftKey ? -1 : 1;

  if (key.key === 'Tab') {
    // Past the first or last cell, Tab leaves the grid.
    const index = from.row * extent.columns + from.column + onward;
    if (index < 0 || index >= extent.rows * extent.columns) return null;
    return { row: Math.floor(index / extent.columns), column: index % extent.columns };
  }

  const steps: Record<string, [rows: number, columns: number]> = {
    ArrowUp: [-reach, 0],
    ArrowDown: [reach, 0],
    ArrowLeft: [0, -reach],
    ArrowRight: [0, reach],
    PageUp: [-extent.page, 0],
    PageDown: [extent.page, 0],
    Home: [isFar ? -Infinity : 0, -Infinity],
    End: [isFar ? Infinity : 0, Infinity],
    Enter: [onward, 0],
  };
  const step = steps[key.key];
  return step ? within({ row: from.row + step[0], column: from.column + step[1] }, extent) : null;
}
