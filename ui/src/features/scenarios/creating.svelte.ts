// The commands that make a scenario, one for each of the backend's engines.

import type { EngineEntry } from '../../backend/bindings';
import { call } from '../../backend/shell';
import { AddIcon } from '../../design/icons';
import { openOverlay } from '../../design/overlay';
import NewScenarioDialog from './NewScenarioDialog.svelte';

let engines = $state.raw<EngineEntry[]>([]);

export async function loadEngines() {
  engines = await call('engines', {});
}

/** The ids are those of the menu bar's items. */
export function newScenarioActions() {
  return engines.map((engine) => ({
    id: `new_scenario.${engine.name}`,
    noun: engine.noun,
    label: `New ${engine.noun}…`,
    icon: AddIcon,
    help: engine.help,
    run: () => openOverlay<{ engine: EngineEntry }>(NewScenarioDialog, { engine }),
  }));
}
