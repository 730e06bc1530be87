import type { LabAxis, LabPicture, LabPoint } from '../backend/bindings';
import type { Reading } from '../charts/reading';
import { numbers } from '../lib/numbers';

/** A drawn axis has a share as points out of 100. */
export function drawnText(value: number, { unit }: LabAxis): string {
  return numbers.amount(unit === '%' ? value / 100 : value, unit);
}

function interval({ ends }: LabPoint, { unit }: LabAxis) {
  return ends
    ? [{ label: '95% interval', text: ends.map((end) => numbers.amount(end, unit)).join(' to ') }]
    : [];
}

/** What the pointer reads on a bar, a dot or a cell. */
export function readingOf({ marks, x, y }: LabPicture, item: number): Reading | undefined {
  const line = (axis: LabAxis, value: number) => ({
    label: axis.label,
    text: numbers.amount(value, axis.unit),
  });
  if (marks.type === 'heat') {
    const [cell, across] = [marks.cells[item], marks.columns.length];
    return {
      title: `${marks.rows[Math.floor(item / across)]} against ${marks.columns[item % across]}`,
      lines: [cell == null ? { label: marks.value.label, text: 'none' } : line(marks.value, cell)],
    };
  }
  if (marks.type === 'bars') {
    const bar = marks.bars[item];
    if (!bar) return undefined;
    const to = bar.to === bar.from ? '' : ` to under ${numbers.full(bar.to)}`;
    return { title: `${x.label}: ${numbers.full(bar.from)}${to}`, lines: [line(y, bar.share)] };
  }
  const point = marks.points[item];
  if (!point) return undefined;
  const rest = marks.type === 'ranking' ? interval(point, x) : [line(y, point.y), ...interval(point, y)];
  return { title: point.name, lines: [line(x, point.x), ...rest] };
}
