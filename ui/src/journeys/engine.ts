import { openOverlay } from '../design/overlay';
import type { EngineView } from '../scenarios/engines';
import EconomyTab from './EconomyTab.svelte';
import MilestonesTab from './MilestonesTab.svelte';
import NewJourneyDialog from './NewJourneyDialog.svelte';
import ProgressTab from './ProgressTab.svelte';
import StrengthTab from './StrengthTab.svelte';
import TimelineTab from './TimelineTab.svelte';
import WallsTab from './WallsTab.svelte';

export const JOURNEY: EngineView = {
  noun: 'journey',
  help: 'Simulated players, from the content to the hours',
  tabs: [
    { key: 'progress', label: 'Progress', view: ProgressTab },
    { key: 'milestones', label: 'Milestones', view: MilestonesTab },
    { key: 'walls', label: 'Walls', view: WallsTab },
    { key: 'strength', label: 'Strength', view: StrengthTab },
    { key: 'economy', label: 'Economy', view: EconomyTab },
    { key: 'timeline', label: 'Timeline', view: TimelineTab },
  ],
  create: () => openOverlay<object>(NewJourneyDialog, {}),
};
