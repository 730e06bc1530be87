// What a press and a drag do: select cells, rows or columns, move them, or fill.

import { boundsOf, holds, MARGIN, rangeOf, type Position, type Range, type Spreadsheet } from './model';
import { within } from './movement';
import type { RevoAdapter } from './revo';

/** What a drag would do if it ended now. */
export type Intent = { type: 'fill' | 'row' | 'column'; at: number } | null;

export interface Surface {
  grid: RevoAdapter;
  sheet: Spreadsheet;
  cursor: Position;
  extent: { rows: number; columns: number };
  select: (cursor: Position, range?: Range) => void;
  show: (intent: Intent) => void;
}

const SCROLL_EVERY_MS = 60;

/** Follows the pointer from cell to cell until it is let go. Beyond an edge, the grid scrolls. */
function drag({ grid, extent }: Surface, start: MouseEvent, over: (at: Position) => void, end = () => {}) {
  let pointer: MouseEvent | undefined;
  const listening = new AbortController();
  const { signal } = listening;

  function follow(scrolls: boolean) {
    if (!pointer) return;
    const { isBeyond, ...place } = grid.under(pointer);
    const at = within(place, extent);
    if (scrolls && isBeyond) grid.reveal(at, 0);
    over(at);
  }

  function move(event: MouseEvent) {
    if (!pointer && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < 4) return;
    pointer = event;
    follow(false);
  }

  const timer = setInterval(follow, SCROLL_EVERY_MS, true);
  signal.addEventListener('abort', () => clearInterval(timer));
  addEventListener('mousemove', move, { signal });
  addEventListener('mouseup', () => (listening.abort(), end()), { signal });
}

/** A drag whose outcome is shown until the release carries it out. */
function intend(surface: Surface, event: MouseEvent, intentAt: (at: Position) => Intent) {
  let intent: Intent = null;
  drag(
    surface,
    event,
    (at) => surface.show((intent = intentAt(at))),
    () => {
      surface.show(null);
      if (intent?.type === 'fill') surface.sheet.onfill(intent.at);
      else if (intent) surface.sheet.ondrop(intent.type, intent.at);
    },
  );
}

export function press(surface: Surface, hit: Position, event: MouseEvent) {
  const { sheet, extent, cursor, grid, select } = surface;
  const bounds = boundsOf(sheet.range);
  const all = { top: 0, left: 0, bottom: extent.rows - 1, right: extent.columns - 1 };
  const [isRow, isColumn] = [hit.column === MARGIN, hit.row === MARGIN];

  if (isRow && isColumn) return select(cursor, rangeOf(all));
  if (event.target instanceof Element && event.target.matches('.fill-handle')) {
    if (event.detail === 2) return sheet.onfill(all.bottom);
    return intend(surface, event, ({ row }) => (row > bounds.bottom ? { type: 'fill', at: row } : null));
  }

  const spanning = (from: Position, to: Position): Range => ({
    from: { row: isColumn ? 0 : from.row, column: isRow ? 0 : from.column },
    to: { row: isColumn ? all.bottom : to.row, column: isRow ? all.right : to.column },
  });
  const { from: first, to: last } = spanning(hit, hit);
  const isSelected = holds(bounds, first) && holds(bounds, last);
  if (event.button !== 0 && isSelected) return;

  if (isSelected && !event.shiftKey && (isRow || isColumn)) {
    const type = isRow ? 'row' : 'column';
    const [low, high] = isRow ? [bounds.top, bounds.bottom] : [bounds.left, bounds.right];
    return intend(surface, event, ({ [type]: at }) =>
      at >= low && at <= high ? null : { type, at: at > high ? at + 1 : at },
    );
  }

  const from = event.shiftKey ? sheet.range.from : hit;
  const active = event.shiftKey ? cursor : { ...first, ...(isColumn && { row: grid.firstWholeRow }) };
  select(active, spanning(from, hit));
  if (event.button === 0) drag(surface, event, (at) => select(active, spanning(from, at)));
}
