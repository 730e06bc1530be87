<script lang="ts">
  import { untrack } from 'svelte';
  import type { Assignment, CurveView, Input } from '../../backend/bindings';
  import { ResetIcon } from '../../design/icons';
  import { openMenu } from '../../design/menu';
  import { reported } from '../../design/toasts.svelte';
  import Grid from '../../grid/Grid.svelte';
  import { rowWindow, type Cells, type Position } from '../../grid/model';
  import { within } from '../../grid/movement';
  import { preview } from '../../project/preview.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import { levelColumns } from './levelColumns';
  import type { PickLevel } from './look';

  interface Props {
    id: string;
    curve: CurveView;
    /** A level to go to. */
    wanted: { level: number } | undefined;
    onpick: PickLevel;
  }

  let { id, curve, wanted, onpick }: Props = $props();

  const VALUE_COLUMN = 1;
  /** During a drag the table follows only in the pauses, which leaves the frames to the chart. */
  const PAUSE_MS = 80;

  let firstVisible = $state(0);
  let position = $state.raw<Position>({ row: 0, column: VALUE_COLUMN });
  let paused = $state.raw<Assignment[]>([]);

  $effect(() => {
    const { changes } = preview;
    const timer = setTimeout(() => (paused = changes), PAUSE_MS);
    return () => clearTimeout(timer);
  });

  const page = query('levels', () => ({
    id,
    ...rowWindow(firstVisible),
    what_if: preview.isActive ? paused : [],
  }));
  // The columns follow each edit, whichever answer comes last, but not each step of a drag.
  const revision = $derived(curve.revision);
  const columns = $derived.by(() => (void page.value, void revision, levelColumns(untrack(() => curve))));
  const rowCount = $derived(curve.level_count);
  const cursor = $derived(within(position, { rows: rowCount, columns: columns.length }));

  const cells: Cells = $derived.by(() => {
    const [levels, start, order] = [page.value, page.args?.start ?? 0, columns];
    return ({ row, column }) => {
      const level = levels?.[row - start];
      return level && order[column]?.cell(level);
    };
  });

  function move(to: Position) {
    position = to;
    onpick(curve.start_level + to.row, columns[to.column]?.measure ?? 'value');
  }

  $effect(() => {
    const level = wanted?.level;
    if (wanted && level !== undefined)
      untrack(() => move({ row: level - curve.start_level, column: VALUE_COLUMN }));
  });

  function edit({ row, column }: Position, input: Input) {
    if (column !== VALUE_COLUMN) return;
    void reported(project.set(id, `${curve.level_field}.${curve.start_level + row}`, input));
  }

  function onmenu(event: MouseEvent) {
    if (!cells(cursor)?.overridden) return;
    openMenu(event, [
      { label: 'Reset to the curve', icon: ResetIcon, keys: 'Delete', run: () => edit(cursor, null) },
    ]);
  }
</script>

<Grid
  label="Levels"
  {columns}
  {rowCount}
  {cells}
  {cursor}
  stale={page.stale || (preview.isActive && paused !== preview.changes)}
  onmove={move}
  onscroll={(first) => (firstVisible = first)}
  onedit={edit}
  {onmenu}
/>
