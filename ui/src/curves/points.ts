import type { PointList } from '../backend/bindings';
import { openOverlay } from '../design/overlay';
import { project } from '../project/project.svelte';
import PointsDialog from './PointsDialog.svelte';

const TITLES: Record<PointList, string> = {
  points: 'Paste points',
  overrides: 'Paste overrides',
  baseline: 'Paste a baseline',
};

export function pastePoints(id: string, list: PointList, text: string) {
  return project.edit('paste_points', { id, list, text });
}

export function askForText(title: string, take: (text: string) => Promise<unknown>) {
  const props = { title, take };
  openOverlay<typeof props>(PointsDialog, props);
}

export function askForPoints(id: string, list: PointList) {
  askForText(TITLES[list], (text) => pastePoints(id, list, text));
}
