// The state of an open table: the rows near the view, the cursor, and the edits made at it.

import type { Input, RowView } from '../backend/bindings';
import { call } from '../backend/shell';
import { reported } from '../design/toasts.svelte';
import { rowWindow, type Cells, type Position } from '../grid/model';
import { within } from '../grid/movement';
import { navigation } from '../project/navigation.svelte';
import { project } from '../project/project.svelte';
import { query, Query } from '../project/query.svelte';
import { gridCell, gridColumn, slotsOf } from './layout';

export type Sheet = ReturnType<typeof openSheet>;

export function openSheet(id: () => string) {
  let firstVisible = $state(0);
  let wanted = $state.raw<Position>({ row: 0, column: 0 });
  /** A column that is wanted before its place is known. */
  let wantedColumn = $state<string | null>(null);

  const plain = () => ({
    view: { table: id(), sort: [], filter: '', only: [], group_by: null, collapsed: [], parent: null },
    heat: [],
  });

  // Asked for together, so that the cells always match the columns.
  const loaded = new Query(
    () => ({ ...plain(), ...rowWindow(firstVisible) }),
    async (page) => {
      const [table, { rows }] = await Promise.all([
        call('table', { id: page.view.table }),
        call('rows', page),
      ]);
      return { table, rows, start: page.start };
    },
  );

  const table = $derived(loaded.value?.table);
  const slots = $derived(table ? slotsOf(table) : []);
  const columns = $derived(slots.map((slot) => gridColumn(slot, loaded.value?.rows.slice(0, 50) ?? [])));
  const cursor = $derived.by(() => {
    const column = wantedColumn ? slots.findIndex((slot) => slot?.id === wantedColumn) : wanted.column;
    return within({ row: wanted.row, column }, { rows: table?.row_count ?? 0, columns: slots.length });
  });

  const near = (row: number) => loaded.value?.rows[row - loaded.value.start];
  const far = query('rows', () =>
    table?.row_count && !near(cursor.row) ? { ...plain(), start: cursor.row, count: 1 } : null,
  );
  const row = $derived(near(cursor.row) ?? (far.args?.start === cursor.row ? far.value?.rows[0] : undefined));
  const slot = $derived(slots[cursor.column] ?? null);

  const cells: Cells = $derived.by(() => {
    const [page, order] = [loaded.value, slots];
    return (at) => {
      const found = page?.rows[at.row - page.start];
      return found && gridCell(found, order[at.column] ?? null);
    };
  });

  async function rowAt(start: number): Promise<RowView | undefined> {
    return near(start) ?? (await call('rows', { ...plain(), start, count: 1 })).rows[0];
  }

  async function edit(at: Position, input: Input) {
    const field = slots[at.column]?.id ?? 'name';
    const target = await rowAt(at.row);
    if (target) await project.set(target.id, field, input);
  }

  function moveTo(position: Position, column: string | null = null) {
    wanted = position;
    wantedColumn = column;
  }

  /** After the cursor's row, or else last. */
  async function addRow(after?: RowView) {
    const index = after ? cursor.row + 1 : Infinity;
    const added = project.edit('add', { kind: 'row', table: id(), after: after?.id, fields: {} });
    if (await reported(added)) moveTo({ row: index, column: 0 });
  }

  async function addColumn(after?: string): Promise<string | null> {
    const added = await reported(project.edit('add', { kind: 'column', table: id(), after, fields: {} }));
    if (!added?.created) return null;
    moveTo(cursor, added.created);
    navigation.naming = added.created;
    return added.created;
  }

  return {
    loaded,
    edit,
    moveTo,
    addRow,
    addColumn,
    scrollTo: (first: number) => (firstVisible = first),
    get table() {
      return table;
    },
    get slots() {
      return slots;
    },
    get columns() {
      return columns;
    },
    get cells() {
      return cells;
    },
    get cursor() {
      return cursor;
    },
    /** The cursor's row and column. */
    get row() {
      return row;
    },
    get slot() {
      return slot;
    },
  };
}
