// A target's numbers, in words.

import type { TargetView } from '../backend/bindings';
import { count, numbers, shownText } from '../lib/numbers';

type Measured = Pick<TargetView, 'unit'>;
type Banded = Pick<TargetView, 'unit' | 'min' | 'max'>;

const style = ({ unit }: Measured) => ({ percent: unit === '%' });
const suffix = ({ unit }: Measured) => (unit && unit !== '%' ? ` ${unit}` : '');

export function amount(target: Measured, value: number): string {
  return numbers.brief(value, style(target)) + suffix(target);
}

export function valueText(target: Banded & Pick<TargetView, 'value' | 'status'>): string {
  return shownText(target.value, (value) => {
    // A near miss must not be rounded onto the bound that it misses.
    const text = amount(target, value);
    const looksMet = [target.min, target.max].some(
      (bound) => bound !== null && amount(target, bound) === text,
    );
    return target.status === 'missed' && looksMet
      ? numbers.full(value, style(target)) + suffix(target)
      : text;
  });
}

/** Its value; or for a target on every row, how many hold. */
export function summaryText(target: TargetView): string {
  const { rows } = target;
  return rows ? `${numbers.full(rows.held)} of ${count(rows.count, 'row')}` : valueText(target);
}

export function bandText(target: Banded): string {
  const { min, max } = target;
  if (min === null) return max === null ? 'any value' : `at most ${amount(target, max)}`;
  if (max === null) return `at least ${amount(target, min)}`;
  if (min === max) return amount(target, min);
  return `${numbers.brief(min, style(target))}${min < 0 ? ' to ' : '–'}${amount(target, max)}`;
}

/** By how much the last edit, or the what-if, moved it. */
export function movement({ value, before, unit }: Pick<TargetView, 'value' | 'before' | 'unit'>) {
  if (before === null || value.type !== 'number' || value.value === before) return null;
  const change = value.value - before;
  return { isRise: change > 0, text: numbers.signed(change, style({ unit })) + suffix({ unit }) };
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
