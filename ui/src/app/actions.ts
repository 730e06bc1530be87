// What the menus, the shortcuts and the palette can do. The ids are those of the menu items in `menu.rs`.

import type { Theme } from '../backend/bindings';
import { quit } from '../backend/shell';
import type { Action } from '../design/actions';
import * as icons from '../design/icons';
import { isOverlayOpen, openOverlay } from '../design/overlay';
import { reported, toasts } from '../design/toasts.svelte';
import { openPatchNotes } from '../features/compare/patchNotes';
import { chooseFolder, chooseImport, openExport } from '../features/exchange/exchange';
import { openBackups } from '../features/files/backups';
import { chooseProject, closeProject, newProject, saveCopy } from '../features/files/files.svelte';
import { TOGGLE_PROBLEMS } from '../features/problems/panel.svelte';
import { addVariant, openReport, review, setReadOnly, takeSnapshot } from '../features/review/review.svelte';
import { newScenarioActions } from '../features/scenarios/creating.svelte';
import { chooseMerge } from '../features/team/team';
import { openSettings } from '../forms/settings';
import { finishTyping, stepTyping, type HistoryStep } from '../lib/typing';
import { view } from '../lib/view.svelte';
import { HELP } from '../help/help';
import { PANELS, TRAVEL } from '../page/panels';
import { KIND_ICONS, type ThingKind } from '../project/kinds';
import { navigation, type Page } from '../project/navigation.svelte';
import { project } from '../project/project.svelte';
import { addThing } from '../project/things';
import AboutDialog from './AboutDialog.svelte';
import Palette from './palette/Palette.svelte';
import ShortcutsDialog from './ShortcutsDialog.svelte';

async function step(direction: HistoryStep) {
  await project.settled();
  if (project.outline[direction]) await reported(project.edit(direction, {}));
}

export function storeTyping() {
  finishTyping();
  return project.settled();
}

const theme = (label: string, chosen: Theme | null) => ({
  label,
  always: true,
  ticked: () => view.chosenTheme.value === chosen,
  run: () => (view.chosenTheme.value = chosen),
});

/** Refuses at once what read-only mode would refuse at the end of a dialog. */
const storing = (run: () => unknown) => (): unknown =>
  project.isOpen && review.isReadOnly
    ? toasts.show('info', 'Leave read-only mode first: this changes the file.')
    : run();

const add = (kind: ThingKind) => ({ label: `New ${kind}`, icon: icons.AddIcon, run: () => addThing(kind) });

const go = (label: string, kind: Page['kind']) => ({
  label: `Go to ${label}`,
  icon: KIND_ICONS[kind],
  run: () => navigation.go({ kind }),
});

const openTool = (label: string, icon: icons.Icon, tool: Page['tool']) => ({
  label: `Open ${label}`,
  icon,
  run: () => navigation.go({ kind: 'target', tool }),
});

export const ACTIONS = {
  find: {
    label: 'Find anything',
    keys: 'Ctrl+K',
    always: true,
    run: (): void => openOverlay<object>(Palette, {}),
  },
  overview: go('the overview', 'project'),
  targets: go('targets', 'target'),
  solver: openTool('the solver', icons.SolveIcon, 'solver'),
  sweeps: openTool('sweeps', icons.SweepIcon, 'sweeps'),
  odds: openTool('the odds of drops and upgrades', icons.ChartIcon, 'odds'),
  constants: go('constants', 'constant'),
  profiles: go('export profiles', 'profile'),
  compare: go('Compare', 'compare'),
  snapshots: go('snapshots', 'snapshot'),
  variants: go('variants', 'variant'),
  new_table: add('table'),
  new_chart: add('chart'),
  new_curve: add('curve'),
  new_rule: add('rule'),
  new_search: { ...add('search'), label: 'New search for the best builds', icon: KIND_ICONS.search },
  new_matchups: { ...add('matchups'), icon: KIND_ICONS.matchups },
  new_constant: add('constant'),
  new_target: add('target'),
  undo: { label: 'Undo', keys: 'Ctrl+Z', icon: icons.UndoIcon, run: () => step('undo') },
  redo: { label: 'Redo', keys: 'Ctrl+Shift+Z', icon: icons.RedoIcon, run: () => step('redo') },
  import: {
    label: 'Import…',
    keys: 'Ctrl+I',
    icon: icons.ImportIcon,
    always: true,
    run: storing(() => reported(chooseImport())),
  },
  import_folder: {
    label: 'Import a folder: Unity, Godot, RPG Maker…',
    icon: icons.OpenIcon,
    always: true,
    run: () => reported(chooseFolder()),
  },
  export: { label: 'Export…', keys: 'Ctrl+E', icon: icons.ExportIcon, run: () => openExport() },
  snapshot: { label: 'Take a snapshot…', icon: icons.SnapshotIcon, run: () => takeSnapshot() },
  new_variant: { label: 'New variant…', icon: icons.AddIcon, run: () => addVariant() },
  report: { label: 'Save a report…', icon: icons.ReportIcon, run: () => openReport() },
  patch_notes: { label: 'Patch notes…', icon: icons.CopyIcon, run: openPatchNotes },
  read_only: {
    label: 'Read-only mode, for what-ifs',
    icon: icons.ReadOnlyIcon,
    ticked: () => review.isReadOnly,
    run: () => setReadOnly(!review.isReadOnly),
  },
  settings: {
    label: 'Project settings…',
    icon: icons.SettingsIcon,
    run: openSettings,
  },
  new: { label: 'New project', keys: 'Ctrl+N', icon: icons.AddIcon, always: true, run: () => newProject() },
  open: {
    label: 'Open a project…',
    keys: 'Ctrl+O',
    icon: icons.OpenIcon,
    always: true,
    run: () => reported(chooseProject()),
  },
  save_as: {
    label: 'Save a copy as…',
    keys: 'Ctrl+Shift+S',
    icon: icons.FileIcon,
    run: () => reported(saveCopy()),
  },
  backups: {
    label: 'Restore a backup…',
    icon: icons.ResetIcon,
    run: storing(() => openBackups(project.outline.path)),
  },
  merge: { label: 'Merge another copy…', icon: icons.MergeIcon, run: storing(() => reported(chooseMerge())) },
  close: {
    label: 'Close project',
    keys: 'Ctrl+W',
    icon: icons.CloseIcon,
    run: () => reported(closeProject()),
  },
  // WebView2 keeps keys from the menu bar, so the page has this too.
  quit: { label: 'Quit', keys: 'Ctrl+Q', always: true, run: () => storeTyping().finally(quit) },
  ...TRAVEL,
  ...PANELS,
  problems: TOGGLE_PROBLEMS,
  theme_system: theme('System theme', null),
  theme_light: theme('Light theme', 'light'),
  theme_dark: theme('Dark theme', 'dark'),
  help: HELP,
  shortcuts: {
    label: 'Keyboard shortcuts',
    keys: 'Shift+F1',
    always: true,
    run: (): void => openOverlay<object>(ShortcutsDialog, {}),
  },
  about: { label: 'About Prumo', always: true, run: (): void => openOverlay<object>(AboutDialog, {}) },
} satisfies Record<string, Action>;

/** By id, with those that make a scenario. */
export function allActions(): Map<string, Action> {
  return new Map([
    ...Object.entries<Action>(ACTIONS),
    ...newScenarioActions().map((it) => [it.id, it] as const),
  ]);
}

export function isAvailable(action: Action): boolean {
  return action.always === true || project.isOpen;
}

/** Carries out a menu item or a shortcut. */
export function perform(id: string) {
  if ((id === 'undo' || id === 'redo') && stepTyping(id)) return;
  const action = allActions().get(id);
  if (!action || !isAvailable(action) || (isOverlayOpen() && id !== 'help' && id !== 'quit')) return;
  finishTyping();
  action.run();
}
