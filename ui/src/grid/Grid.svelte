<!--
  An editable grid. One field, hidden until it is typed in, lies over the current cell and holds its text,
  selected. So typing replaces, and accents, input methods, copy and paste are the system's own.
-->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Input } from '../backend/bindings';
  import Notice from '../design/Notice.svelte';
  import { onTypingHistory } from '../lib/typing';
  import { HEADER_HEIGHT, ROW_HEIGHT, type Cells, type GridColumn, type Position } from './model';
  import { moved } from './movement';
  import { RevoAdapter } from './revo';

  interface Props {
    label: string;
    columns: GridColumn[];
    rowCount: number;
    cells: Cells;
    cursor: Position;
    stale: boolean;
    onmove: (position: Position) => void;
    onscroll: (firstVisible: number) => void;
    onedit: (position: Position, input: Input) => void;
    /** A right click on the current cell. */
    onmenu?: (event: MouseEvent) => void;
    onheading?: (column: number, event: MouseEvent) => void;
  }

  let { label, columns, rowCount, cells, cursor, stale, onmove, onscroll, onedit, onmenu, onheading }: Props =
    $props();

  let grid: RevoAdapter;
  let frame: HTMLElement;
  let field: HTMLInputElement;
  /** After `typing` over a cell the arrows move on; while `amending` it they move the caret. */
  let mode = $state<'typing' | 'amending' | null>(null);
  let spot = $state({ left: 0, top: 0, width: 0, isInSight: false, isLow: false, isRight: false });

  const cell = $derived(cells(cursor));
  const place = $derived(`${cursor.row} ${cursor.column}`);

  export function focus() {
    field.focus();
  }

  function attach(element: HTMLElement) {
    grid = new RevoAdapter((frame = element), layOut);
    onTypingHistory(element, () => {
      const wasEditing = mode !== null;
      mode = null;
      return wasEditing;
    });
  }

  // A panel that opens beside the grid must not cover the cursor.
  let width = $state(0);

  function layOut() {
    onscroll(Math.floor(grid.view.top / ROW_HEIGHT));
    const outer = frame.getBoundingClientRect();
    const rect = grid.rectOf(cursor);
    const [left, top] = rect ? [rect.left - outer.left, rect.top - outer.top] : [0, 0];
    const isInSight = top >= HEADER_HEIGHT - 1 && top < outer.height;
    const [isLow, isRight] = [top > outer.height - 100, left > outer.width / 2];
    spot = { left, top, width: rect?.width ?? 0, isInSight, isLow, isRight };
  }

  function offerText() {
    field.value = cell?.text ?? '';
    if (document.activeElement === field) field.select();
  }

  $effect(() => grid.setColumns(columns));
  $effect(() => grid.setRowCount(rowCount));
  $effect(() => grid.draw(cells, cursor));
  $effect(() => {
    void [place, width];
    untrack(() => grid.reveal(cursor));
  });
  $effect(() => {
    if (mode === null) offerText();
  });

  function commit() {
    if (mode === null) return;
    mode = null;
    if (field.value !== cell?.text) onedit(cursor, field.value === '' ? null : field.value);
  }

  function amend() {
    if (!cell?.editable) return;
    if (cell.ticked !== undefined) return onedit(cursor, !cell.ticked);
    mode = 'amending';
    field.setSelectionRange(field.value.length, field.value.length);
  }

  /** Answers whether the key was the grid's. */
  function act(event: KeyboardEvent): boolean {
    const { key } = event;
    if (mode === null && (key === 'F2' || key === 'Enter' || (key === ' ' && cell?.ticked !== undefined))) {
      amend();
    } else if (mode === null && (key === 'Delete' || key === 'Backspace')) {
      if (cell?.editable) onedit(cursor, null);
    } else if (key === 'Escape') {
      // With nothing to take back, Escape leaves the grid, which Tab would take long to do.
      if (mode === null) frame.focus();
      mode = null;
    } else {
      if (mode === 'amending' && ['ArrowLeft', 'ArrowRight', 'Home', 'End'].includes(key)) return false;
      const page = Math.floor(grid.view.height / ROW_HEIGHT);
      const to = moved(cursor, event, { rows: rowCount, columns: columns.length, page });
      if (!to) return false;
      commit();
      onmove(to);
    }
    return true;
  }

  function onmousedown(event: MouseEvent) {
    const hit = grid.hit(event);
    if (hit?.row == null) return;
    event.preventDefault();
    commit();
    field.focus();
    onmove({ row: hit.row, column: hit.column });
  }

  function onclick(event: MouseEvent) {
    const hit = grid.hit(event);
    if (!hit) return;
    const isTick = event.target instanceof Element && event.target.matches('.tick');
    if (hit.row === null) onheading?.(hit.column, event);
    else if (event.type === 'contextmenu') onmenu?.(event);
    else if (isTick || (event.detail === 2 && cell?.ticked === undefined)) amend();
  }
</script>

<!-- svelte-ignore a11y_click_events_have_key_events (the keys go to the field) -->
<div
  class="grid"
  role="grid"
  tabindex="-1"
  aria-label={label}
  aria-busy={stale}
  bind:clientWidth={width}
  {@attach attach}
  {onmousedown}
  {onclick}
  oncontextmenu={onclick}
>
  <div class="spot" style:translate="{spot.left}px {spot.top}px" style:width="{spot.width}px">
    <input
      bind:this={field}
      class={{ editing: mode, figure: columns[cursor.column]?.numeric }}
      aria-label="{columns[cursor.column]?.heading}, row {cursor.row + 1}"
      spellcheck="false"
      readonly={cell && !cell.editable}
      oninput={() => ((mode ??= 'typing'), grid.reveal(cursor))}
      onkeydown={(event) => !event.isComposing && act(event) && event.preventDefault()}
      onfocus={() => mode === null && offerText()}
      onblur={commit}
    />
    {#if cell?.error && spot.isInSight}
      <div class={['callout', { low: spot.isLow, right: spot.isRight }]}><Notice>{cell.error}</Notice></div>
    {/if}
  </div>
</div>

<style>
  .grid {
    --cursor: var(--border-strong);
    position: relative;
    flex: 1;
    min-width: 0;
    min-height: 0;
    overflow: clip;
    outline: none;
    isolation: isolate;
  }
  .grid:focus-within {
    --cursor: var(--accent);
  }
  .spot {
    position: absolute;
    top: 0;
    left: 0;
    z-index: 20;
    pointer-events: none;
  }
  input {
    display: block;
    width: 100%;
    min-width: 24px;
    height: 28px;
    padding: 0 10px 1px;
    outline-offset: -2px;
    background: var(--surface);
    opacity: 0;
  }
  input.editing {
    opacity: 1;
    pointer-events: auto;
  }
  input.figure {
    text-align: right;
  }
  .callout {
    position: absolute;
    width: max-content;
    max-width: 280px;
    margin: var(--space-1) 0;
    padding: var(--space-2) 10px;
    border-radius: var(--radius);
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  .low {
    bottom: 100%;
  }
  .right {
    right: 0;
  }
</style>
