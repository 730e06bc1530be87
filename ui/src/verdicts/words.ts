// A target's numbers, in words.

import type { Caveat, TargetView } from '../backend/bindings';
import { count, numbers, shownText } from '../lib/numbers';

/** With the digits that it takes to see on which side of its band it lies. */
export function valueText({ value, text }: Pick<TargetView, 'value' | 'text'>): string {
  return shownText(value, () => text);
}

/** Its value; or for a target on every row, how many hold. */
export function summaryText(target: TargetView): string {
  const { rows } = target;
  return rows ? `${numbers.full(rows.held)} of ${count(rows.count, 'row')}` : valueText(target);
}

export function caveatLabel({ kind }: Caveat): string {
  return { time_limit: 'Cut short', gave_up: 'Players gave up', cap: 'Capped', estimate: 'Estimate' }[kind];
}

/** Where the band and the value lie in a picture of them, from 0 to 1. A value far outside stays at the edge. */
export function bandPicture({ min, max }: Pick<TargetView, 'min' | 'max'>, value: number | null) {
  const anchor = min ?? max ?? value ?? 0;
  const span = (min !== null && max !== null ? max - min : 0) || Math.abs(anchor) || 1;
  const origin = min ?? anchor - span;
  const place = (at: number) => Math.min(Math.max(0.3 + (0.4 * (at - origin)) / span, 0), 1);
  return {
    from: min === null ? 0 : place(min),
    to: max === null ? 1 : place(max),
    at: value === null ? null : place(value),
  };
}
