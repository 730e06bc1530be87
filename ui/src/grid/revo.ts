// The only module that knows RevoGrid, which draws, scrolls and resizes.
//
// The cursor, the keys and the editor are Grid.svelte's. RevoGrid's own move the cursor 70 ms after a key,
// so fast typing lands in the wrong cell, and they listen to the whole document, other fields included.

import type { ColumnRegular } from '@revolist/revogrid';
import { defineCustomElements } from '@revolist/revogrid/loader';
import { ROW_HEIGHT, type Cells, type GridColumn, type Position } from './model';
import './revo.css';

defineCustomElements();

export interface Hit {
  /** Null in the heading. */
  row: number | null;
  column: number;
}

export class RevoAdapter {
  #grid: HTMLRevoGridElement;
  #columns: GridColumn[] = [];
  #widths = new Map<string, number>();
  #cells: Cells = () => undefined;
  #cursor: Position = { row: 0, column: 0 };
  #revealing: ReturnType<typeof setTimeout> | undefined;

  /** `onlayout` is called whenever cells may have moved on the screen. */
  constructor(parent: HTMLElement, onlayout: () => void) {
    const grid = (this.#grid = document.createElement('revo-grid'));
    Object.assign(grid, { theme: 'compact', rowSize: ROW_HEIGHT, resize: true, readonly: true });
    Object.assign(grid, { canFocus: false, useClipboard: false, canDrag: false, accessible: false });
    grid.addEventListener('aftercolumnresize', ({ detail }) => {
      for (const { prop, size } of Object.values(detail)) if (size) this.#widths.set(String(prop), size);
      onlayout();
    });
    grid.addEventListener('scroll', onlayout, true);
    grid.addEventListener('afterrender', onlayout);
    grid.addEventListener('wheel', () => clearTimeout(this.#revealing), { capture: true, passive: true });
    parent.prepend(grid);
  }

  setColumns(columns: GridColumn[]) {
    for (const { id, width } of columns) if (!this.#widths.has(id)) this.#widths.set(id, width);
    const look = (list: GridColumn[]) => JSON.stringify(list.map((column) => ({ ...column, width: 0 })));
    if (look(columns) === look(this.#columns)) return;
    this.#columns = columns;
    this.#grid.columns = columns.map((column, index) => this.#define(column, index));
  }

  setRowCount(count: number) {
    // Cells are looked up by position, so the rows need only be there to be counted.
    if (this.#grid.source?.length !== count) this.#grid.source = new Array<object>(count).fill({});
  }

  draw(cells: Cells, cursor: Position) {
    this.#cells = cells;
    this.#cursor = cursor;
    // Before its first drawing it has nothing to refresh, and says so.
    this.#grid.refresh('rgRow').catch(() => {});
  }

  #define(column: GridColumn, index: number): ColumnRegular {
    const look = { numeric: !!column.numeric, computed: !!column.computed };
    return {
      prop: column.id,
      size: this.#widths.get(column.id),
      minSize: 48,
      pin: index === 0 ? 'colPinStart' : undefined,
      columnProperties: () => ({ class: look, 'data-column': index, title: column.help ?? '' }),
      columnTemplate: (h) => [
        column.hasProblem ? h('span', { class: 'problem-mark', title: 'Has a problem' }, '!') : null,
        column.computed ? h('span', { class: 'formula-mark' }, 'ƒ') : null,
        h('span', { class: 'heading-text clip' }, column.heading),
        column.unit ? h('span', { class: 'heading-unit' }, column.unit) : null,
      ],
      cellProperties: ({ rowIndex: row }) => {
        const cell = this.#cells({ row, column: index });
        const inRow = row === this.#cursor.row;
        return {
          'data-row': row,
          'data-column': index,
          title: cell?.error ?? (cell?.overridden ? 'Set by hand' : ''),
          class: {
            ...look,
            'in-row': inRow,
            current: inRow && index === this.#cursor.column,
            overridden: !!cell?.overridden,
            failed: !!cell?.error,
          },
        };
      },
      cellTemplate: (h, { rowIndex: row }) => {
        const cell = this.#cells({ row, column: index });
        if (cell?.ticked !== undefined) {
          return h('span', {
            key: 'tick',
            class: 'tick',
            role: 'checkbox',
            'aria-checked': String(cell.ticked),
          });
        }
        return [cell?.tag ? h('span', { key: 'tag', class: 'tag' }, cell.tag) : null, cell?.shown ?? ''];
      },
    };
  }

  hit({ target }: MouseEvent): Hit | null {
    if (!(target instanceof Element) || target.matches('.resizable')) return null;
    const place = target.closest<HTMLElement>('[data-column]')?.dataset;
    return place ? { row: place.row ? Number(place.row) : null, column: Number(place.column) } : null;
  }

  /** Where a cell is on the screen, if it is drawn. */
  rectOf({ row, column }: Position): DOMRect | undefined {
    return this.#grid.querySelector(`[data-row="${row}"][data-column="${column}"]`)?.getBoundingClientRect();
  }

  /** The stretch of the scrolling part that is in sight, in pixels. */
  get view() {
    const across = this.#grid.querySelector(`revogr-viewport-scroll.rgCol`);
    const down = this.#grid.querySelector('revogr-viewport-scroll.colPinStart .vertical-inner');
    const [left, width] = [across?.scrollLeft ?? 0, across?.clientWidth ?? 0];
    return { left, width, top: down?.scrollTop ?? 0, height: down?.clientHeight ?? 0 };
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
    const sizes = this.#columns.slice(1, column + 1).map(({ id }) => this.#widths.get(id) ?? 0);
    const right = sizes.reduce((sum, size) => sum + size, 0);
    const x = column === 0 ? left : Math.min(Math.max(left, right - width), right - (sizes.at(-1) ?? 0));
    const y = Math.min(Math.max(top, (row + 1) * ROW_HEIGHT - height), row * ROW_HEIGHT);
    const isInSight = Math.abs(x - left) < 2 && Math.abs(y - top) < 2;
    if (!isInSight) void this.#grid.scrollToCoordinate({ x, y });
    return isInSight;
  }
}
