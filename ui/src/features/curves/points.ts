import type { ComponentProps } from 'svelte';
import type { PointList } from '../../backend/bindings';
import { openOverlay } from '../../design/overlay';
import { project } from '../../project/project.svelte';
import PointsDialog from './PointsDialog.svelte';

const TITLES: Record<PointList, string> = {
  points: 'Paste points',
  overrides: 'Paste overrides',
  baseline: 'Paste a baseline',
};

type Question = Omit<ComponentProps<typeof PointsDialog>, 'close'>;

export function clearBaseline(id: string) {
  return project.edit('paste_points', { id, list: 'baseline', text: '', cumulative: null });
}

export function askForText(question: Question) {
  openOverlay<Question>(PointsDialog, question);
}

export function askForPoints(id: string, list: PointList) {
  askForText({
    title: TITLES[list],
    id,
    list,
    take: (text, cumulative) => project.edit('paste_points', { id, list, text, cumulative }),
  });
}
