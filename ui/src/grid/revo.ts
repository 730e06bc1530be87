// The only module that knows RevoGrid, which draws, scrolls and resizes.
//
// The cursor, the keys and the editor are Grid.svelte's. RevoGrid's own move the cursor 70 ms after a key,
// so fast typing lands in the wrong cell, and they listen to the whole document, other fields included.

import type { ColumnRegular } from '@revolist/revogrid';
import { defineCustomElements } from '@revolist/revogrid/loader';
import { HEADER_HEIGHT, MARGIN, ROW_HEIGHT, type Cells, type GridColumn, type Position } from './model';
import './revo.css';
import { cellClasses, cellContent, heading, rowNumber, type Marks } from './templates';

defineCustomElements();

/** Frozen columns leave at least this much for the others to scroll in. */
const SCROLLING_WIDTH = 160;

const knownIcons: unknown[] = [];

/** Stands for an icon where columns are compared as text. */
function iconNumber(icon: unknown): number {
  if (!knownIcons.includes(icon)) knownIcons.push(icon);
  return knownIcons.indexOf(icon);
}

export interface Frame {
  frozen: number;
  width: number;
  /** The width of the rows' numbers, or 0 for none. */
  gutter: number;
}

export class RevoAdapter {
  #grid: HTMLRevoGridElement;
  #columns: GridColumn[] = [];
  #look = '';
  #frozen = 1;
  #widths = new Map<string, number>();
  #cells: Cells = () => undefined;
  #marks: Marks = { cursor: { row: 0, column: 0 }, bounds: null, intent: null, spareRow: null };
  #revealing: ReturnType<typeof setTimeout> | undefined;

  /** `onlayout` is called whenever cells may have moved on the screen. */
  constructor(parent: HTMLElement, onlayout: () => void, onresize: (column: string, width: number) => void) {
    const grid = (this.#grid = document.createElement('revo-grid'));
    Object.assign(grid, {
      theme: 'compact',
      rowSize: ROW_HEIGHT,
      resize: true,
      readonly: true,
      filter: false,
    });
    Object.assign(grid, { canFocus: false, useClipboard: false, canDrag: false, accessible: false });
    grid.addEventListener('aftercolumnresize', ({ detail }) => {
      for (const { prop, size } of Object.values(detail)) {
        if (!size) continue;
        this.#widths.set(String(prop), size);
        onresize(String(prop), size);
      }
      onlayout();
    });
    // Each part of the grid reports by itself, and measuring between them would lay the page out each time.
    let frame = 0;
    const layOutSoon = () => {
      frame ||= requestAnimationFrame(() => ((frame = 0), grid.isConnected && onlayout()));
    };
    grid.addEventListener('scroll', layOutSoon, true);
    grid.addEventListener('afterrender', layOutSoon);
    // Its attribution stays in sight, but would be a stop for Tab with nothing to show for it.
    grid.addEventListener('afterrender', () =>
      grid.querySelector('.attribution a')?.setAttribute('tabindex', '-1'),
    );
    grid.addEventListener('wheel', () => clearTimeout(this.#revealing), { capture: true, passive: true });
    parent.prepend(grid);
  }

  setColumns(columns: GridColumn[], { frozen, width, gutter }: Frame) {
    for (const { id, width } of columns) if (!this.#widths.has(id)) this.#widths.set(id, width);
    this.#columns = columns;
    // RevoGrid scrolls by its unfrozen part, so one must be left.
    const least = gutter ? 0 : 1;
    this.#frozen = Math.max(least, Math.min(frozen, columns.length - 1));
    while (this.#frozen > least && gutter + this.#span(0, this.#frozen) > width - SCROLLING_WIDTH)
      this.#frozen -= 1;

    const icons = (column: GridColumn) => [column.icon, ...(column.marks ?? [])].map(iconNumber);
    const look = JSON.stringify([
      this.#frozen,
      gutter,
      columns.map((it) => [{ ...it, width: 0 }, icons(it)]),
    ]);
    if (look === this.#look) return;
    this.#look = look;
    const defined = columns.map((column, index) => this.#define(column, index));
    this.#grid.columns = gutter ? [this.#gutter(gutter), ...defined] : defined;
  }

  setRowCount(count: number) {
    // Cells are looked up by position, so the rows need only be there to be counted.
    if (this.#grid.source?.length !== count) this.#grid.source = new Array<object>(count).fill({});
  }

  draw(cells: Cells, marks: Marks) {
    this.#cells = cells;
    this.#marks = marks;
    // Before its first drawing it has nothing to refresh, and says so.
    this.#grid.refresh('rgRow').catch(() => {});
  }

  #span(start: number, end: number): number {
    return this.#columns.slice(start, end).reduce((sum, { id }) => sum + (this.#widths.get(id) ?? 0), 0);
  }

  #gutter(size: number): ColumnRegular {
    return {
      prop: 'gutter',
      size,
      minSize: size,
      maxSize: size,
      pin: 'colPinStart',
      columnProperties: () => ({ class: { gutter: true }, 'data-column': MARGIN, title: 'Select all' }),
      cellProperties: ({ rowIndex: row }) => {
        const { bounds } = this.#marks;
        const active = bounds !== null && row >= bounds.top && row <= bounds.bottom;
        const look = cellClasses(undefined, { row, column: -Infinity }, this.#marks);
        return { 'data-row': row, 'data-column': MARGIN, class: { ...look, gutter: true, active } };
      },
      cellTemplate: (h, { rowIndex: row }) => rowNumber(h, this.#cells({ row, column: 0 }), row, this.#marks),
    };
  }

  #define(column: GridColumn, index: number): ColumnRegular {
    const look = {
      numeric: !!column.numeric,
      computed: !!column.computed,
      first: index === 0,
      'last-frozen': index === this.#frozen - 1,
    };
    return {
      prop: column.id,
      size: this.#widths.get(column.id),
      minSize: 48,
      pin: index < this.#frozen ? 'colPinStart' : undefined,
      columnProperties: () => ({ class: look, 'data-column': index, title: column.help ?? '' }),
      columnTemplate: (h) => heading(h, column),
      cellProperties: ({ rowIndex: row }) => {
        const at = { row, column: index };
        const cell = this.#cells(at);
        const isSpare = row === this.#marks.spareRow;
        return {
          'data-row': row,
          // The spare line is not yet a row, and its cells are no column's.
          'data-column': isSpare ? undefined : index,
          'data-spare': isSpare ? index : undefined,
          title:
            cell?.error ??
            cell?.warning ??
            cell?.estimate ??
            cell?.help ??
            (cell?.overridden ? 'Set by hand' : ''),
          class: { ...look, ...cellClasses(cell, at, this.#marks) },
          style: cell?.heat == null ? {} : { '--share': `${Math.round(6 + 94 * cell.heat)}%` },
        };
      },
      cellTemplate: (h, { rowIndex: row }) => {
        const at = { row, column: index };
        return cellContent(h, this.#cells(at), at, this.#marks);
      },
    };
  }

  hit(target: EventTarget | null): Position | null {
    if (!(target instanceof Element) || target.matches('.resizable')) return null;
    const place = target.closest<HTMLElement>('[data-column], [data-spare]')?.dataset;
    return place ? { row: Number(place.row ?? MARGIN), column: Number(place.column ?? place.spare) } : null;
  }

  /** The cell in line with the pointer, which may be beyond the grid's edge. */
  under({ clientX, clientY }: MouseEvent): Position & { isBeyond: boolean } {
    const outer = this.#grid.getBoundingClientRect();
    const { left, top, width } = this.view;
    const y = clientY - outer.top - HEADER_HEIGHT;
    const scrollsFrom =
      this.#grid.querySelector('revogr-viewport-scroll.rgCol')?.getBoundingClientRect().left ?? 0;
    const x = clientX - scrollsFrom;
    const isScrolling = x >= 0 || clientX < outer.left;
    const along = this.#span(0, this.#frozen) + x + (isScrolling ? left : 0);
    const column = this.#columns.findIndex((_, index) => this.#span(0, index + 1) > along);
    return {
      row: Math.floor((top + y) / ROW_HEIGHT),
      column: column < 0 ? this.#columns.length : column,
      isBeyond: clientY < outer.top || clientY > outer.bottom || clientX < outer.left || x > width,
    };
  }

  /** Where a cell is on the screen, if it is drawn. */
  rectOf({ row, column }: Position): DOMRect | undefined {
    const selector = `[data-row="${row}"]:is([data-column="${column}"], [data-spare="${column}"])`;
    return this.#grid.querySelector(selector)?.getBoundingClientRect();
  }

  /** The stretch of the scrolling part that is in sight, in pixels. */
  get view() {
    const across = this.#grid.querySelector(`revogr-viewport-scroll.rgCol`);
    const down = this.#grid.querySelector('revogr-viewport-scroll.colPinStart .vertical-inner');
    const [left, width] = [across?.scrollLeft ?? 0, across?.clientWidth ?? 0];
    return { left, width, top: down?.scrollTop ?? 0, height: down?.clientHeight ?? 0 };
  }

  get firstWholeRow(): number {
    return Math.ceil(this.view.top / ROW_HEIGHT);
  }

  /**
   * Scrolls as little as brings the cell into sight. RevoGrid drops a request that meets a redraw, and cannot
   * scroll to a row that it has yet to count, so this checks, and asks again.
   */
  reveal(position: Position, tries = 20) {
    clearTimeout(this.#revealing);
    const wasInSight = this.#scrollTo(position);
    if (tries > 0 && !wasInSight) this.#revealing = setTimeout(() => this.reveal(position, tries - 1), 60);
  }

  #scrollTo({ row, column }: Position): boolean {
    const { left, width, top, height } = this.view;
    if (height < ROW_HEIGHT) return false;
    const [start, end] = [this.#span(this.#frozen, column), this.#span(this.#frozen, column + 1)];
    const x = column < this.#frozen ? left : Math.min(Math.max(left, end - width), start);
    const y = Math.min(Math.max(top, (row + 1) * ROW_HEIGHT - height), row * ROW_HEIGHT);
    const isInSight = Math.abs(x - left) < 2 && Math.abs(y - top) < 2;
    if (!isInSight) void this.#grid.scrollToCoordinate({ x, y });
    return isInSight;
  }
}
