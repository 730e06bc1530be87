// How a heading and a cell look, as elements for the adapter's `h` to make.

import { flushSync, mount, unmount } from 'svelte';
import { DownIcon, GoIcon, MissedIcon, RightIcon, type Icon } from '../design/icons';
import { holds, type Bounds, type GridCell, type GridColumn, type Position } from './model';
import type { Intent } from './pointer';

type Make<Node> = (
  tag: string,
  attributes: Record<string, string | ((event: Event) => void)>,
  text?: string,
) => Node;

export interface Marks {
  cursor: Position;
  /** Null in a grid that selects one cell at a time. */
  bounds: Bounds | null;
  intent: Intent;
  spareRow: number | null;
}

const drawings = new Map<Icon, string>();

/** Only ever an icon's own markup, never a user's text. */
function drawing(icon: Icon): string {
  const known = drawings.get(icon);
  if (known) return known;
  const target = document.createElement('span');
  const shown = mount(icon, { target });
  flushSync();
  const markup = target.innerHTML;
  void unmount(shown);
  drawings.set(icon, markup);
  return markup;
}

const glyph = <Node>(h: Make<Node>, name: string, icon: Icon, title = '') =>
  h('span', { key: name, class: `glyph ${name}`, innerHTML: drawing(icon), title });

export function heading<Node>(h: Make<Node>, column: GridColumn): (Node | null)[] {
  const { icon, marks = [] } = column;
  return [
    icon ? glyph(h, 'type', icon) : null,
    icon ? glyph(h, 'column-menu', DownIcon, 'Column menu') : null,
    column.hasProblem
      ? h('span', { key: 'problem', class: 'problem-mark', title: 'Has a problem' }, '!')
      : null,
    h('span', { key: 'text', class: 'heading-text clip' }, column.heading),
    column.unit ? h('span', { key: 'unit', class: 'heading-unit' }, column.unit) : null,
    ...marks.map((mark, index) => glyph(h, `view-mark mark-${index}`, mark)),
  ];
}

export function cellClasses(cell: GridCell | undefined, at: Position, marks: Marks): Record<string, boolean> {
  const { cursor, bounds, intent } = marks;
  const isBlock = bounds !== null && (bounds.top < bounds.bottom || bounds.left < bounds.right);
  const filled = bounds &&
    intent?.type === 'fill' && { ...bounds, top: bounds.bottom + 1, bottom: intent.at };
  return {
    'in-row': !isBlock && at.row === cursor.row,
    current: at.row === cursor.row && at.column === cursor.column,
    selected: isBlock && holds(bounds, at),
    filling: !!filled && holds(filled, at),
    'drop-above': intent?.type === 'row' && intent.at === at.row,
    'drop-below': intent?.type === 'row' && intent.at === at.row + 1,
    'drop-before': intent?.type === 'column' && intent.at === at.column,
    'drop-after': intent?.type === 'column' && intent.at === at.column + 1,
    spare: at.row === marks.spareRow,
    group: !!cell?.group,
    heated: cell?.heat != null,
    found: !!cell?.found,
    overridden: !!cell?.overridden,
    'own-formula': !!cell?.hasFormula,
    doubted: !!cell?.warning,
    failed: !!cell?.error,
  };
}

function markMissing({ target }: Event) {
  if (!(target instanceof HTMLElement)) return;
  target.classList.add('missing');
  target.title = 'This row’s picture was not found';
}

const icon = <Node>(h: Make<Node>, own: NonNullable<GridCell['icon']>) =>
  'emoji' in own
    ? h('span', { key: 'emoji', class: 'row-icon' }, own.emoji)
    : h('img', { key: own.address, class: 'row-icon', src: own.address, alt: '', onError: markMissing });

export function cellContent<Node>(h: Make<Node>, cell: GridCell | undefined, at: Position, marks: Marks) {
  const { bounds, spareRow } = marks;
  const hasHandle = at.row === bounds?.bottom && at.column === bounds.right && at.row !== spareRow;
  const handle = hasHandle ? h('span', { key: 'handle', class: 'fill-handle', title: 'Drag to fill' }) : null;
  const estimate = cell?.estimate ? h('span', { key: 'estimate', class: 'estimate' }, '≈') : null;
  if (cell?.ticked !== undefined) {
    const state = { role: 'checkbox', 'aria-checked': String(cell.ticked) };
    return [h('span', { key: 'tick', class: 'tick', ...state }), estimate, handle];
  }
  return [
    cell?.tag ? h('span', { key: 'tag', class: 'tag' }, cell.tag) : null,
    cell?.icon ? icon(h, cell.icon) : null,
    estimate,
    cell?.warning ? glyph(h, 'warning', MissedIcon) : null,
    cell?.chip && cell.shown ? h('span', { key: 'chip', class: 'chip' }, cell.shown) : (cell?.shown ?? ''),
    cell?.opens && !cell.group ? glyph(h, 'opener', GoIcon, 'Open') : null,
    handle,
  ];
}

export function rowNumber<Node>(h: Make<Node>, first: GridCell | undefined, row: number, marks: Marks) {
  if (first?.group) return glyph(h, 'fold', first.group === 'open' ? DownIcon : RightIcon);
  return row === marks.spareRow ? '+' : String(row + 1);
}
