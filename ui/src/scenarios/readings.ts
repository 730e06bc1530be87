import type { ScenarioReading } from '../backend/bindings';
import { shownText } from '../lib/numbers';
import { navigation } from '../project/navigation.svelte';
import { offerTarget } from '../targets/keep';
import { amount } from '../targets/words';

export function readingText(reading: ScenarioReading): string {
  return shownText(reading.value, (value) => amount(reading, value));
}

export function makeTarget({ label, formula, unit, value: shown }: ScenarioReading) {
  const name = `${navigation.thing?.name}: ${label}`;
  const value = shown.type === 'number' ? shown.value : null;
  offerTarget({ seed: { name, formula, unit, value, band: [], each_row: null } });
}
