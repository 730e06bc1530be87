// What the pointer reads on a tornado, a heat map or the dots of rows.

import type { Measured, Sweep, SweepAxis, TuningPicture } from '../backend/bindings';
import type { Reading } from '../charts/reading';
import { numbers } from '../lib/numbers';
import { amount, intervalText } from '../targets/words';
import { inputText } from './varying';

const valueText = (measured: Measured, value: number | null) =>
  value === null ? 'no value' : amount(measured, value);

export const axisText = ({ key, percent }: SweepAxis, value: number) => inputText({ ...key, percent }, value);

export function pointReading({ measured, axes, points }: Sweep, index: number): Reading | undefined {
  const point = points[index];
  if (!point) return undefined;
  const inputs = axes.map((axis, at) => ({ label: axis.label, text: axisText(axis, point.inputs[at] ?? 0) }));
  const ends = intervalText({ ...point, unit: measured.unit });
  return {
    title: valueText(measured, point.value),
    lines: [...inputs, ...(ends ? [{ label: '95% interval', text: ends }] : [])],
  };
}

export function reading(picture: TuningPicture, item: number): Reading | undefined {
  if (picture.type === 'sweep') return pointReading(picture.sweep, item);
  if (picture.type === 'tornado') {
    const { measured, inputs } = picture.influences;
    const influence = inputs[Math.floor(item / 2)];
    const lines = influence?.ends.map(([at, value]) => ({
      label: `At ${inputText(influence.input, at)}`,
      text: valueText(measured, value),
    }));
    return influence && lines && { title: influence.input.label, lines };
  }
  const { measured, rows, now, proposed } = picture.overlay;
  const [row] = [...now, ...proposed][item] ?? [];
  const lines = Object.entries({ Now: now, Proposed: proposed }).flatMap(([label, points]) =>
    points.filter(([x]) => x === row).map(([, y]) => ({ label, text: amount(measured, y) })),
  );
  return row === undefined ? undefined : { title: rows[row] ?? '', lines };
}

export function measuredOf(picture: TuningPicture): Measured {
  if (picture.type === 'tornado') return picture.influences.measured;
  return picture.type === 'sweep' ? picture.sweep.measured : picture.overlay.measured;
}

/** For a picture of lines, the words for a place across it. Undefined for one of spots. */
export function across(picture: TuningPicture): ((x: number) => string) | undefined {
  if (picture.type === 'overlay' && picture.overlay.rows.length === 0)
    return (x) => `Level ${numbers.full(x)}`;
  const [axis, other] = picture.type === 'sweep' ? picture.sweep.axes : [];
  return axis && !other ? (x) => `${axis.label} ${axisText(axis, axis.percent ? x / 100 : x)}` : undefined;
}
