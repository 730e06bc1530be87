import type { Shown } from '../backend/bindings';
import { shownText } from '../lib/numbers';
import type { GridCell } from './model';

/** A cell that only shows a value. */
export function valueCell(value: Shown, write?: (value: number) => string): GridCell {
  const shown = shownText(value, write);
  return { shown, text: shown, error: value.type === 'error' ? value.message : undefined };
}
