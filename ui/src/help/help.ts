// Which page of the manual is about what is in view.

import { HelpIcon } from '../design/icons';
import { openOverlay } from '../design/overlay';
import { navigation, type Page } from '../project/navigation.svelte';
import { project } from '../project/project.svelte';
import HelpDialog from './HelpDialog.svelte';
import { CONTENTS } from './manual';

const PAGES: Record<Page['kind'], string> = {
  project: 'window',
  table: 'tables',
  curve: 'curves',
  rule: 'formulas',
  constant: 'formulas',
  scenario: 'engines',
  search: 'search',
  matchups: 'search',
  chart: 'charts',
  target: 'tuning',
  profile: 'export',
  compare: 'review',
  snapshot: 'review',
  variant: 'review',
};

function pageInView(): string {
  const { kind, id } = navigation.page;
  const marked = [...document.querySelectorAll<HTMLElement>('[data-manual]')].at(-1)?.dataset.manual;
  const engine = project.outline.scenarios.find((it) => it.id === id)?.manual;
  return marked ?? (project.isOpen ? (engine ?? PAGES[kind]) : CONTENTS);
}

export const HELP = {
  label: 'Help on this screen',
  keys: 'F1',
  icon: HelpIcon,
  always: true,
  run() {
    if (!document.querySelector('dialog[aria-label=Manual]'))
      openOverlay<{ first: string }>(HelpDialog, { first: pageInView() });
  },
};
