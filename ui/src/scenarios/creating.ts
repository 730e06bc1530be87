// The commands that make a scenario, one for each engine.

import { AddIcon } from '../design/icons';
import { openOverlay } from '../design/overlay';
import NewFightDialog from '../fights/NewFightDialog.svelte';
import NewJourneyDialog from '../journeys/NewJourneyDialog.svelte';
import NewArmyDialog from './army/NewArmyDialog.svelte';

const command = (noun: string, help: string, run: () => void) => ({
  label: `New ${noun}…`,
  icon: AddIcon,
  help,
  run,
});

const combat = (engine: string, noun: string, help: string) =>
  command(noun, help, () => openOverlay<{ engine: string; noun: string }>(NewFightDialog, { engine, noun }));

export const NEW_SCENARIOS = {
  new_fight: combat('fight', 'fight', 'One to eight a side, with no map'),
  new_arena: combat('arena', 'arena fight', 'Teams on a grid'),
  new_army: command('army battle', 'Stacks of troops, round by round', () =>
    openOverlay<object>(NewArmyDialog, {}),
  ),
  new_journey: command('journey', 'Simulated players, from the content to the hours', () =>
    openOverlay<object>(NewJourneyDialog, {}),
  ),
};
