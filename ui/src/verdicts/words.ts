// A target's numbers, in words.

import type { Caveat, TargetView } from '../backend/bindings';
import { count, numbers, shownText, withUnit } from '../lib/numbers';

type Measured = Pick<TargetView, 'unit'>;
type Banded = Pick<TargetView, 'unit' | 'min' | 'max'>;

const style = ({ unit }: Measured) => ({ percent: unit === '%' });
const suffix = ({ unit }: Measured) => (unit && unit !== '%' ? ` ${unit}` : '');

const BRIEF_DIGITS = 3;
/** A band shows as it was typed. */
const BAND_DIGITS = 12;

export function amount({ unit }: Measured, value: number): string {
  return numbers.amount(value, unit);
}

function inDigits({ unit }: Measured, value: number, digits: number): string {
  return withUnit(numbers.significant(value, digits, unit === '%'), unit === '%' ? '' : unit);
}

/** With the digits that it takes to see on which side of its band it lies. */
export function valueText(target: Pick<TargetView, 'unit' | 'value' | 'digits'>): string {
  return shownText(target.value, (value) =>
    target.digits > BRIEF_DIGITS ? inDigits(target, value, target.digits) : amount(target, value),
  );
}

/** Its value; or for a target on every row, how many hold. */
export function summaryText(target: TargetView): string {
  const { rows } = target;
  return rows ? `${numbers.full(rows.held)} of ${count(rows.count, 'row')}` : valueText(target);
}

export function bandText(target: Banded & Partial<Pick<TargetView, 'value'>>): string {
  const { min, max } = target;
  if (target.value?.type === 'boolean') return 'true';
  const bound = (value: number) => inDigits(target, value, BAND_DIGITS);
  if (min === null) return max === null ? 'any value' : `at most ${bound(max)}`;
  if (max === null) return `at least ${bound(min)}`;
  if (min === max) return bound(min);
  return `${numbers.significant(min, BAND_DIGITS, target.unit === '%')}${min < 0 ? ' to ' : '–'}${bound(max)}`;
}

/** Empty if there is none, or it is too narrow to show. */
export function intervalText(target: Pick<TargetView, 'unit' | 'interval'>): string {
  if (!target.interval) return '';
  const { low, high } = target.interval;
  if (low === null) return high === null ? 'unknown' : `${amount(target, high)} or less`;
  if (high === null) return `${amount(target, low)} or more`;
  if (amount(target, low) === amount(target, high)) return '';
  return `${numbers.brief(low, style(target))} to ${amount(target, high)}`;
}

export function caveatLabel({ kind }: Caveat): string {
  return { time_limit: 'Cut short', gave_up: 'Players gave up', cap: 'Capped', estimate: 'Estimate' }[kind];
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
