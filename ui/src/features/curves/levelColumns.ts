import type { CurveView, LevelMeasure, LevelView, Shown } from '../../backend/bindings';
import { valueCell } from '../../grid/cell';
import { fittingWidth, type GridCell, type GridColumn } from '../../grid/model';
import { numbers } from '../../lib/numbers';

export interface LevelColumn extends GridColumn {
  /** What Explain shows for a cell of it. */
  measure: LevelMeasure;
  cell: (level: LevelView) => GridCell;
}

type Measured = { [K in keyof LevelView]: LevelView[K] extends Shown ? K : never }[keyof LevelView];

export function levelColumns(curve: CurveView): LevelColumn[] {
  const last = curve.stops.at(-1);

  function column(
    id: string,
    heading: string,
    cell: LevelColumn['cell'],
    more?: Partial<LevelColumn>,
  ): LevelColumn {
    const width = fittingWidth(heading, last ? [cell(last).shown] : []);
    return { id, heading, width, numeric: true, measure: 'value', cell, ...more };
  }

  const shown = (
    key: Measured,
    heading: string,
    write?: (value: number) => string,
    more?: Partial<LevelColumn>,
  ) => column(key, heading, (level) => valueCell(level[key], write), more);
  const places = (decimals: number) => (value: number) => numbers.full(value, { decimals });

  const value = (level: LevelView) => ({
    ...valueCell(level.value),
    text: level.text,
    editable: true,
    overridden: level.typed && curve.level_field === 'overrides',
    tag: level.mark ?? undefined,
    estimate: level.estimate ?? undefined,
  });

  const baseline = [
    shown('baseline', 'Baseline'),
    shown('difference', 'Difference', (value) => (value > 0 ? '+' : '') + numbers.full(value)),
    shown(
      'difference_share',
      'Diff. %',
      (value) => (value > 0 ? '+' : '') + numbers.full(value, { percent: true, decimals: 1 }),
    ),
  ];
  const pacing = [
    shown('minutes', 'Minutes', places(1), { help: 'Estimated minutes spent in this level' }),
    shown('hours', 'Hours to', places(2), { help: 'Estimated hours to reach this level', measure: 'hours' }),
    shown('days', 'Days to', places(1), { help: 'Estimated days to reach this level', measure: 'days' }),
    shown('matches', 'Matches', places(1), { help: 'Estimated matches played in this level' }),
  ];

  return [
    column('level', 'Level', ({ level }) => valueCell({ type: 'number', value: level })),
    column('value', 'Value', value, {
      width: 132,
      help: 'Type over a value to set it by hand. Delete resets it.',
    }),
    curve.cumulative
      ? shown('to_next', 'To next')
      : shown('total', 'Total', undefined, { help: 'What it takes to reach this level', measure: 'total' }),
    ...(curve.baseline === null ? [] : baseline),
    // Days and matches each need settings of their own.
    ...pacing.filter(({ cell }) => curve.has_pacing && curve.stops.some((stop) => cell(stop).shown !== '')),
  ];
}
