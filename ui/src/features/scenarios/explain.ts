import { view } from '../../lib/view.svelte';
import { navigation } from '../../project/navigation.svelte';

/** Shows in Explain where a row's stats come from. `level` names the setting that may give it one. */
export function explainUnit(scenario: string, row: string, level: string | null) {
  navigation.selection = { ...navigation.selection, subject: { type: 'mapped', scenario, row, level } };
  view.inspector.value = true;
}
