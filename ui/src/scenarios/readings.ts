import type { ScenarioReading } from '../backend/bindings';
import { openOverlay } from '../design/overlay';
import { numbers, shownText } from '../lib/numbers';
import { amount } from '../targets/words';
import TargetDialog from './TargetDialog.svelte';

export function readingText(reading: ScenarioReading): string {
  return shownText(reading.value, (value) => amount(reading, value));
}

export function intervalText(reading: ScenarioReading): string {
  const { interval, unit } = reading;
  if (!interval) return '';
  if (amount(reading, interval.low) === amount(reading, interval.high)) return '';
  return `${numbers.brief(interval.low, { percent: unit === '%' })} to ${amount(reading, interval.high)}`;
}

export function makeTarget(reading: ScenarioReading) {
  openOverlay<{ reading: ScenarioReading }>(TargetDialog, { reading });
}
