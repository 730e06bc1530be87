// The state of an open table: its view, the rows near the screen, the selection, and typing into a cell.

import { untrack } from 'svelte';
import type { Input, RowRef, Rows, RowView, Selection, TableView, View } from '../../backend/bindings';
import { call } from '../../backend/shell';
import { reported, toasts } from '../../design/toasts.svelte';
import { boundsOf, rowWindow, type Cells, type GridCell, type Position, type Range } from '../../grid/model';
import { within } from '../../grid/movement';
import { serial } from '../../lib/scheduling';
import type { Stored } from '../../lib/stored.svelte';
import { project } from '../../project/project.svelte';
import { query, Query } from '../../project/query.svelte';
import { completed } from './cells';
import { gridColumn, gridLine, slotsOf, type Column } from './layout';
import { IN_ORDER, storedLook, UNFILTERED, type Look } from './look';

const SPARE_CELL: GridCell = { shown: '', text: '', editable: true };

/** Make it while a component starts. With a parent, it holds that row's child rows. */
export class Sheet {
  #id: string;
  #parent: () => RowView | undefined;
  #look: Stored<Look>;
  #wanted = $state.raw<{ cursor: Position; range?: Range; column?: string }>({
    cursor: { row: 0, column: 0 },
  });
  #grid = String(Math.random());
  #applied = $state(0);
  #shown?: { page: Rows & { start: number }; view: View };
  #enqueue = serial();
  #busy = $state(0);
  #isReshaped = $state(false);
  /** The rows typed into the spare line, by their lines, until they arrive. */
  #promised = $state.raw<Record<number, Promise<string | null | undefined>>>({});
  #described?: { revision: number; table: Promise<TableView> };

  firstVisible = $state(0);
  /** The cells that Find has matched, as `line column`. */
  found = $state.raw<ReadonlySet<string>>();

  constructor(id: string, parent: () => RowView | undefined = () => undefined) {
    this.#id = id;
    this.#parent = parent;
    this.#look = storedLook(id, untrack(parent) !== undefined);
    $effect(() => {
      const { value: page, args, stale } = this.loaded;
      if (!page || !args) return;
      untrack(() => {
        this.#keepCursorOnItsRow(page, args.view);
        if (!stale) this.#keepNames(page);
      });
    });
    $effect(() => {
      if (this.#busy > 0 || this.loaded.stale) return;
      this.#promised = {};
      this.#isReshaped = false;
    });
  }

  get look(): Look {
    return this.#look.value;
  }

  restyle(change: Partial<Look>) {
    this.#look.value = { ...this.look, ...change };
    if (Object.keys(IN_ORDER).some((part) => part in change)) this.applyAgain();
  }

  /** Until then, rows keep their lines whatever is typed into them. */
  applyAgain() {
    this.#applied += 1;
  }

  #keepNames({ names }: Rows) {
    const look = { ...this.look, ...names };
    if (JSON.stringify(look) !== JSON.stringify({ ...this.look, named: this.look.named ?? [] }))
      this.#look.value = look;
  }

  /** An undo or another program may add or delete rows above the cursor. */
  #keepCursorOnItsRow(page: Rows & { start: number }, view: View) {
    const before = this.#shown;
    this.#shown = { page, view };
    if (!before || this.#isReshaped || before.view.held?.applied !== view.held?.applied) return;
    const follow = ({ row, column }: Position): Position => {
      const id = before.page.rows[row - before.page.start]?.id;
      const at = id ? page.rows.findIndex((line) => line.id === id) : -1;
      return { row: at < 0 ? row : page.start + at, column };
    };
    const { cursor, range, column } = this.#wanted;
    const moved = range && { from: follow(range.from), to: follow(range.to) };
    this.#wanted = { cursor: follow(cursor), range: moved, column };
  }

  get view(): View {
    const { sort, filter, only, group_by, collapsed, named = [] } = this.look;
    const [parent, held] = [this.#parent()?.id ?? null, { grid: this.#grid, applied: this.#applied }];
    return { table: this.#id, sort, filter, only, group_by, collapsed, named, parent, held };
  }

  // Asked for together, so that the cells always match the columns. Scrolling asks only for rows.
  readonly loaded = new Query(
    () => ({ view: this.view, heat: this.look.heat, ...rowWindow(this.firstVisible) }),
    async (page) => {
      const { revision } = project;
      if (this.#described?.revision !== revision)
        this.#described = { revision, table: call('table', { id: this.#id }) };
      const [table, rows] = await Promise.all([this.#described.table, call('rows', page)]);
      return { table, ...rows, start: page.start };
    },
  );

  readonly table = $derived(this.loaded.value?.table);
  /** Hidden ones too, but not the one that names the parent which the rows are shown under. */
  readonly allSlots = $derived.by(() => {
    const slots = this.table ? slotsOf(this.table) : [];
    return this.#parent() ? slots.filter((slot) => slot?.id !== this.table?.parent_column) : slots;
  });
  readonly slots = $derived(
    this.allSlots.filter((slot, at) => !at || !this.look.hidden.includes(slot?.id ?? '')),
  );
  readonly columns = $derived.by(() => {
    const sample = untrack(() => this.loaded.value?.rows.slice(0, 50) ?? []);
    return this.slots.map((slot) => gridColumn(slot, sample, this.look));
  });

  /** Whether the lines are the table's rows as they stand. */
  readonly isInOrder = $derived.by(() => {
    const { sort, only, filter, group_by } = this.look;
    return !filter && ![...sort, ...only, { column: group_by }].some(({ column }) => this.column(column));
  });
  /** New rows come last, unless there are groups. */
  readonly hasSpareLine = $derived.by(() => !this.column(this.look.group_by));
  readonly lineCount = $derived(
    Math.max(
      this.loaded.value?.line_count ?? 0,
      ...Object.keys(this.#promised).map((line) => Number(line) + 1),
    ),
  );
  #extent = $derived({ rows: this.lineCount + (this.hasSpareLine ? 1 : 0), columns: this.slots.length });

  readonly cursor = $derived.by(() => {
    const { cursor, column } = this.#wanted;
    const named = column ? this.slots.findIndex((slot) => slot?.id === column) : cursor.column;
    return within({ row: cursor.row, column: named }, this.#extent);
  });
  readonly range = $derived.by(() => {
    const { from, to } = this.#wanted.range ?? { from: this.cursor, to: this.cursor };
    return { from: within(from, this.#extent), to: within(to, this.#extent) };
  });
  readonly bounds = $derived(boundsOf(this.range));
  readonly selectedColumns = $derived(this.columnsIn(this.bounds.left, this.bounds.right + 1));
  /** What the lines on screen are of. While the user's own edits move rows, they mean what those lead to. */
  readonly seen = $derived.by(() => {
    const { value: page, args } = this.loaded;
    const isAhead = this.#isReshaped || Object.keys(this.#promised).length > 0;
    return page && args && !isAhead
      ? { view: args.view, revision: page.revision }
      : { view: this.view, revision: null };
  });
  readonly selection: Selection = $derived({
    ...this.seen,
    top: this.bounds.top,
    bottom: this.bounds.bottom,
    columns: this.selectedColumns.map(({ id }) => id),
  });

  #far = query('rows', () => {
    const start = this.cursor.row;
    return start < this.lineCount && !this.near(start)
      ? { view: this.view, heat: [], start, count: 1 }
      : null;
  });
  /** The cursor's row, unless it is on a group's heading or the spare line. */
  readonly row = $derived.by(() => {
    const far = this.#far.args?.start === this.cursor.row ? this.#far.value?.rows[0] : undefined;
    const line = this.near(this.cursor.row) ?? far;
    return line?.group ? undefined : line;
  });
  readonly slot = $derived(this.slots[this.cursor.column] ?? null);

  readonly cells: Cells = $derived.by(() => {
    const { slots, found } = this;
    const page = this.loaded.value;
    const lines: (GridCell | undefined)[][] = [];
    return ({ row, column }) => {
      if (!page) return undefined;
      if (row >= page.line_count)
        return slots[column]?.column_type === 'children' ? { shown: '', text: '' } : SPARE_CELL;
      const line = page.rows[row - page.start];
      const cell = line && (lines[row - page.start] ??= gridLine(line, slots))[column];
      return cell && found?.has(`${row} ${slots[column]?.id}`) ? { ...cell, found: true } : cell;
    };
  });

  column(id: string | null | undefined): Column | undefined {
    return this.allSlots.find((slot) => slot?.id === id) ?? undefined;
  }

  columnsIn(start: number, end?: number): Column[] {
    return this.slots.slice(start, end).filter((slot) => slot !== null);
  }

  near(line: number): RowView | undefined {
    const page = this.loaded.value;
    return page?.rows[line - page.start];
  }

  moveTo(cursor: Position, range?: Range) {
    this.#wanted = { cursor, range };
  }

  /** To a column by its id, which may be hidden, or not have arrived yet. */
  moveToColumn(column: string, row = this.cursor.row) {
    const { hidden } = this.look;
    if (hidden.includes(column)) this.restyle({ hidden: hidden.filter((id) => id !== column) });
    this.#wanted = { cursor: { row, column: 0 }, column };
  }

  /** The line of a row. Whatever hides it is cleared. */
  async uncover(row: RowRef): Promise<number> {
    const locate = () => call('locate', { view: this.view, row });
    let line = await locate();
    if (line === null && this.look.collapsed.length > 0) {
      this.restyle({ collapsed: [] });
      line = await locate();
    }
    if (line === null && !this.isInOrder) {
      this.restyle(UNFILTERED);
      toasts.show('info', 'The filter hid this row, and was cleared.');
      line = await locate();
    }
    return line ?? 0;
  }

  /** Runs work after the typing that came before it, and reports its failure. */
  async run<T>(work: () => Promise<T>): Promise<T | undefined> {
    this.#busy += 1;
    const result = await reported(project.prepare(this.#enqueue(work)));
    this.#busy -= 1;
    return result;
  }

  /** The selection for a dialog: it means the same rows whatever happens before the dialog is answered. */
  async pinnedSelection(): Promise<Selection> {
    const { selection } = this;
    if (selection.revision !== null) return selection;
    return { ...selection, revision: await this.#enqueue(async () => project.revision) };
  }

  /** Runs work that moves rows about. Until they arrive, the screen no longer tells which row is where. */
  reshape<T>(work: () => Promise<T>): Promise<T | undefined> {
    this.#isReshaped = true;
    return this.run(work);
  }

  edit(at: Position, input: Input) {
    const { view, slots } = this;
    const slot = slots[at.column] ?? null;
    const field = slot?.id ?? 'name';
    if (at.row >= this.lineCount && !this.#isReshaped) {
      if (input === null || !this.hasSpareLine) return;
      const added = this.run(async () => this.#addRow(field, await completed(slot, input)));
      this.#promised = { ...this.#promised, [at.row]: added };
      return;
    }
    const seen = this.#isReshaped ? undefined : (this.near(at.row)?.id ?? this.#promised[at.row]);
    void this.run(async () => {
      const id =
        (await seen) ?? (await call('rows', { view, heat: [], start: at.row, count: 1 })).rows[0]?.id;
      if (id === undefined && input !== null) await this.#addRow(field, await completed(slot, input));
      if (id) await project.set(id, field, await completed(slot, input));
    });
  }

  async #addRow(field: string, input: Input) {
    const [column, parent] = [this.table?.parent_column, this.#parent()];
    const fields = { ...(column && parent && { [column]: parent.key }), [field]: input };
    return (await project.edit('add', { kind: 'row', table: this.#id, fields })).created;
  }
}
