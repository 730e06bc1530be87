// What the window has for each engine. The Rules tab needs no line: it follows from the engine's declaration.

import type { Component } from 'svelte';
import type { ScenarioForm } from '../backend/bindings';
import type { MenuItem } from '../design/menu';
import { openOverlay } from '../design/overlay';
import Glance from '../fights/Glance.svelte';
import LineupTab from '../fights/LineupTab.svelte';
import NewFightDialog from '../fights/NewFightDialog.svelte';
import ReplayTab from '../fights/ReplayTab.svelte';
import ResultsTab from '../fights/ResultsTab.svelte';
import HitTab from '../labs/HitTab.svelte';
import MatrixTab from '../labs/MatrixTab.svelte';
import ScoreTab from '../labs/ScoreTab.svelte';
import WeightsTab from '../labs/WeightsTab.svelte';
import { JOURNEY } from '../journeys/engine';
import type { Thing } from '../project/kinds';
import ArmyTab from './army/ArmyTab.svelte';
import NewArmyDialog from './army/NewArmyDialog.svelte';
import NewScenarioDialog from './NewScenarioDialog.svelte';
import ReadingsTab from './ReadingsTab.svelte';

export interface TabProps {
  thing: Thing;
  form: ScenarioForm;
}

export interface Tab {
  key: string;
  label: string;
  view: Component<TabProps>;
  /** The keys of the form's sections that it shows, and that the Rules tab therefore leaves out. */
  sections?: string[];
}

export interface EngineView {
  /** As it follows "New". */
  noun: string;
  help: string;
  /** The first is the one that opens. */
  tabs: Tab[];
  /** Stays above the Rules tab, and answers each edit. It shows what keeps the scenario from running, too. */
  glance?: Component<{ thing: Thing }>;
  /** Asks for what a new one needs. Without it, a name and another scenario's rules are asked for. */
  create?: () => unknown;
}

const COMBAT_TABS: Tab[] = [
  // One line for each tab.
  { key: 'results', label: 'Results', view: ResultsTab, sections: ['runs'] },
  { key: 'lineup', label: 'Line-up', view: LineupTab, sections: ['sides', 'places'] },
  { key: 'replay', label: 'Replay', view: ReplayTab },
  { key: 'hits', label: 'Hit lab', view: HitTab },
  { key: 'matrix', label: 'Matrix', view: MatrixTab, sections: ['studies'] },
  { key: 'weights', label: 'Stat weights', view: WeightsTab },
  { key: 'score', label: 'Score check', view: ScoreTab },
];

const combat = (engine: string, noun: string, help: string): EngineView => ({
  noun,
  help,
  tabs: COMBAT_TABS,
  glance: Glance,
  create: () => openOverlay<{ engine: string; noun: string }>(NewFightDialog, { engine, noun }),
});

export const ENGINES: Record<string, EngineView> = {
  fight: combat('fight', 'fight', 'One to eight a side, with no map'),
  arena: combat('arena', 'arena fight', 'Teams on a grid'),
  army: {
    noun: 'army battle',
    help: 'Stacks of troops, round by round',
    tabs: [{ key: 'results', label: 'Results', view: ArmyTab, sections: ['sides'] }],
    create: () => openOverlay(NewArmyDialog, {}),
  },
  journey: JOURNEY,
};

export function tabsOf(engine: string): Tab[] {
  return ENGINES[engine]?.tabs ?? [{ key: 'results', label: 'Results', view: ReadingsTab }];
}

export function newScenarioItems(): MenuItem[] {
  return Object.entries(ENGINES).map(([engine, { noun, help, create }]) => ({
    label: `New ${noun}…`,
    help,
    run: create ?? (() => openOverlay<{ engine: string; noun: string }>(NewScenarioDialog, { engine, noun })),
  }));
}
