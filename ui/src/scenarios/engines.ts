// What the window has for each engine. The Rules tab needs no line: it follows from the engine's declaration.

import type { Component } from 'svelte';
import type { ScenarioForm } from '../backend/bindings';
import type { MenuItem } from '../design/menu';
import { openOverlay } from '../design/overlay';
import HitTab from '../labs/HitTab.svelte';
import MatrixTab from '../labs/MatrixTab.svelte';
import ScoreTab from '../labs/ScoreTab.svelte';
import WeightsTab from '../labs/WeightsTab.svelte';
import type { Thing } from '../project/kinds';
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
  /** Asks for what a new one needs. Without it, a name and another scenario's rules are asked for. */
  create?: () => unknown;
}

const COMBAT_TABS: Tab[] = [
  // One line for each tab.
  { key: 'results', label: 'Results', view: ReadingsTab },
  { key: 'hits', label: 'Hit lab', view: HitTab },
  { key: 'matrix', label: 'Matrix', view: MatrixTab, sections: ['studies'] },
  { key: 'weights', label: 'Stat weights', view: WeightsTab },
  { key: 'score', label: 'Score check', view: ScoreTab },
];

export const ENGINES: Record<string, EngineView> = {
  fight: { noun: 'fight', help: 'One to eight a side, with no map', tabs: COMBAT_TABS },
  arena: { noun: 'arena fight', help: 'Teams on a grid', tabs: COMBAT_TABS },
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
