// What the window has for each engine. The Rules tab needs no line: it follows from the engine's declaration.

import type { Component } from 'svelte';
import type { ScenarioForm } from '../backend/bindings';
import Glance from '../fights/Glance.svelte';
import LineupTab from '../fights/LineupTab.svelte';
import ReplayTab from '../fights/ReplayTab.svelte';
import ResultsTab from '../fights/ResultsTab.svelte';
import EconomyTab from '../journeys/EconomyTab.svelte';
import MilestonesTab from '../journeys/MilestonesTab.svelte';
import ProgressTab from '../journeys/ProgressTab.svelte';
import StrengthTab from '../journeys/StrengthTab.svelte';
import TimelineTab from '../journeys/TimelineTab.svelte';
import WallsTab from '../journeys/WallsTab.svelte';
import HitTab from '../labs/HitTab.svelte';
import MatrixTab from '../labs/MatrixTab.svelte';
import ScoreTab from '../labs/ScoreTab.svelte';
import WeightsTab from '../labs/WeightsTab.svelte';
import type { Thing } from '../project/kinds';
import ArmyTab from './army/ArmyTab.svelte';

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

interface EngineView {
  /** The first is the one that opens. */
  tabs: Tab[];
  /** Stays above the Rules tab, and answers each edit. It shows what keeps the scenario from running, too. */
  glance?: Component<{ thing: Thing }>;
}

const COMBAT: EngineView = {
  tabs: [
    { key: 'results', label: 'Results', view: ResultsTab, sections: ['runs'] },
    { key: 'lineup', label: 'Line-up', view: LineupTab, sections: ['sides', 'places'] },
    { key: 'replay', label: 'Replay', view: ReplayTab },
    { key: 'hits', label: 'Hit lab', view: HitTab },
    { key: 'matrix', label: 'Matrix', view: MatrixTab, sections: ['studies'] },
    { key: 'weights', label: 'Stat weights', view: WeightsTab },
    { key: 'score', label: 'Score check', view: ScoreTab },
  ],
  glance: Glance,
};

export const ENGINES: Record<string, EngineView> = {
  fight: COMBAT,
  arena: COMBAT,
  army: { tabs: [{ key: 'results', label: 'Results', view: ArmyTab, sections: ['sides'] }] },
  journey: {
    tabs: [
      { key: 'progress', label: 'Progress', view: ProgressTab },
      { key: 'milestones', label: 'Milestones', view: MilestonesTab },
      { key: 'walls', label: 'Walls', view: WallsTab },
      { key: 'strength', label: 'Strength', view: StrengthTab },
      { key: 'economy', label: 'Economy', view: EconomyTab },
      { key: 'timeline', label: 'Timeline', view: TimelineTab },
    ],
  },
};

export function tabsOf(engine: string): Tab[] {
  return ENGINES[engine]?.tabs ?? [];
}
