<!-- Where an arena's units start: dragged, or moved by the arrow keys. -->
<script lang="ts">
  import type { GridCell, Placed } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { ResetIcon } from '../../design/icons';
  import Picker from '../../design/Picker.svelte';
  import { reported } from '../../design/toasts.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import Board from './Board.svelte';
  import { breakable } from './names';

  let { id }: { id: string } = $props();

  const STEPS: Record<string, GridCell> = {
    ArrowUp: { row: -1, column: 0 },
    ArrowDown: { row: 1, column: 0 },
    ArrowLeft: { row: 0, column: -1 },
    ArrowRight: { row: 0, column: 1 },
  };

  const asked = query('placement', () => ({ id }));
  // A move is shown at once, and the next builds on it.
  let placement = $derived(asked.value);
  let chosenWave = $state(0);
  let drag = $state<{ key: string; to: GridCell } | null>(null);
  const wave = $derived(Math.min(chosenWave, (placement?.waves.length ?? 1) - 1));
  const units = $derived([
    ...(placement?.allies ?? []).map((unit, at) => ({ ...unit, side: 'allies', key: `ally ${at}` })),
    ...(placement?.waves[wave] ?? []).map((unit, at) => ({ ...unit, side: 'enemies', key: `enemy ${at}` })),
  ]);

  const same = (a: GridCell, b: GridCell) => a.row === b.row && a.column === b.column;

  function within({ row, column }: GridCell, size: GridCell): GridCell {
    const clamp = (value: number, count: number) => Math.min(Math.max(Math.floor(value), 0), count - 1);
    return { row: clamp(row, size.row), column: clamp(column, size.column) };
  }

  function move(from: GridCell, to: GridCell) {
    if (!placement || same(from, to)) return;
    const moved = (unit: Placed) => ({
      ...unit,
      cell: same(unit.cell, from) ? to : same(unit.cell, to) ? from : unit.cell,
    });
    const { size, allies, waves } = placement;
    placement = { size, allies: allies.map(moved), waves: waves.map((wave) => wave.map(moved)) };
    void reported(project.edit('move_unit', { id, from, to }));
  }

  function follow(event: PointerEvent & { currentTarget: HTMLElement }, size: GridCell) {
    const board = event.currentTarget.parentElement?.getBoundingClientRect();
    if (!drag || !board) return;
    const row = ((event.clientY - board.top) / board.height) * size.row;
    drag.to = within({ row, column: ((event.clientX - board.left) / board.width) * size.column }, size);
  }

  function press(event: KeyboardEvent, from: GridCell, size: GridCell) {
    const step = STEPS[event.key];
    if (event.key === 'Escape') drag = null;
    if (!step) return;
    event.preventDefault();
    move(from, within({ row: from.row + step.row, column: from.column + step.column }, size));
  }

  const reset = () =>
    reported(project.apply(['ally_cells', 'enemy_cells'].map((field) => ({ id, field, input: null }))));
</script>

<section class="stack flex-none gap-2" aria-label="Places">
  <div class="row">
    <h3>Places</h3>
    <span class="hint grow clip">
      {placement
        ? 'Drag a unit, or move it with the arrow keys.'
        : 'The grid is shown once the fight can be set up.'}
    </span>
    {#if placement && placement.waves.length > 1}
      <Picker
        label="Wave"
        options={placement.waves.map((_, at) => ({ value: String(at), label: `Wave ${at + 1}` }))}
        value={String(wave)}
        onpick={(at) => (chosenWave = Number(at))}
      />
    {/if}
    <Button small icon={ResetIcon} onclick={reset}>Line up at the edges</Button>
  </div>
  {#if placement}
    {const { size } = $derived(placement)}
    <div class="stack" style:height="{Math.min(size.row * 42 + 1, 420)}px">
      <Board {size}>
        {#each units as { key, name, side, cell } (key)}
          {const at = $derived(drag?.key === key ? drag.to : cell)}
          <button
            type="button"
            class={['unit', side, { held: drag?.key === key }]}
            aria-label="{name}, {side}, row {cell.row + 1}, column {cell.column + 1}"
            title={name}
            style:--row={at.row}
            style:--column={at.column}
            onpointerdown={(event) => {
              event.currentTarget.setPointerCapture(event.pointerId);
              event.currentTarget.focus();
              drag = { key, to: cell };
            }}
            onpointermove={(event) => follow(event, size)}
            onpointerup={() => {
              if (drag) move(cell, drag.to);
              drag = null;
            }}
            onpointercancel={() => (drag = null)}
            onkeydown={(event) => press(event, cell, size)}
          >
            {breakable(name)}
          </button>
        {/each}
      </Board>
    </div>
  {/if}
</section>

<style>
  .row :global(.box) {
    width: 110px;
  }
  .unit {
    overflow: hidden;
    border: 1px solid currentColor;
    border-radius: var(--radius-lg);
    background: var(--accent-wash);
    color: var(--accent-ink);
    font-size: var(--text-xs);
    font-weight: var(--medium);
    line-height: 1.15;
    text-align: center;
    cursor: grab;
    touch-action: none;
  }
  .enemies {
    border-radius: 0;
    background: var(--warn-wash);
    color: var(--warn);
  }
  .held {
    z-index: 1;
    box-shadow: var(--shadow);
    cursor: grabbing;
  }
</style>
