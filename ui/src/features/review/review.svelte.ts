// What the review's pages share: the versions to choose from, and the ways into each other.

import type { Restorable, Version, Versions } from '../../backend/bindings';
import { PlaytestIcon } from '../../design/icons';
import type { MenuItem } from '../../design/menu';
import { openOverlay } from '../../design/overlay';
import { prompt, type Prompt } from '../../design/prompt';
import { reported, toasts } from '../../design/toasts.svelte';
import { shortcutLabel } from '../../lib/keys';
import { locale } from '../../lib/numbers';
import { Stored } from '../../lib/stored.svelte';
import { navigation } from '../../project/navigation.svelte';
import { project } from '../../project/project.svelte';
import { mayEndWhatIfs } from '../../project/whatIfs';
import ReportDialog from './ReportDialog.svelte';

export const CURRENT: Version = { type: 'current' };

/** Who comments and approves at this machine. */
export const author = new Stored('author', '');

const calendar = new Intl.DateTimeFormat(locale, { dateStyle: 'medium' });
export const dateText = (time: number | null) => (time === null ? '' : calendar.format(time * 1000));

class Review {
  #chosen = $state.raw<Partial<Versions> & { path?: string }>({});

  get isReadOnly() {
    return project.outline.review.what_ifs !== null;
  }

  /** The stored project while there are what-ifs, else the latest snapshot. */
  get usualOld(): Version | null {
    const { what_ifs, snapshots } = project.outline.review;
    const latest = snapshots.at(-1);
    if (what_ifs?.length) return { type: 'stored' };
    return latest ? { type: 'snapshot', id: latest.id } : null;
  }

  /** What was deleted since it was chosen gives way to the usual. */
  #side(side: keyof Versions): Version | undefined {
    const version = this.#chosen.path === project.outline.path ? this.#chosen[side] : undefined;
    if (version?.type === 'stored' && !project.outline.review.what_ifs?.length) return CURRENT;
    if (version?.type !== 'snapshot' && version?.type !== 'variant') return version;
    return project.outline.review[`${version.type}s`].some(({ id }) => id === version.id)
      ? version
      : undefined;
  }

  get old() {
    return this.#side('old') ?? this.usualOld;
  }

  get new() {
    return this.#side('new') ?? CURRENT;
  }

  compare(old: Version | null, next: Version = CURRENT) {
    this.#chosen = { old: old ?? undefined, new: next, path: project.outline.path };
    navigation.go({ kind: 'compare' });
  }
}

export const review = new Review();

export async function setReadOnly(is_on: boolean, variant?: string) {
  return (await mayEndWhatIfs()) && reported(project.edit('read_only', { is_on, variant }));
}

export function resetWhatIfs() {
  return reported(project.edit('read_only', { is_on: true }));
}

export function openReport(of: Version = CURRENT, against = review.usualOld, runsFactor = 1) {
  openOverlay<{ of: Version; against: Version | null; runsFactor: number }>(ReportDialog, {
    of,
    against,
    runsFactor,
  });
}

function askName(title: string, action: string, help: string, submit: Prompt['submit']) {
  prompt({
    title,
    action,
    label: 'Name',
    placeholder: 'Name',
    help,
    hasNote: true,
    accepts: Boolean,
    submit,
  });
}

export function takeSnapshot() {
  const help = 'It keeps the whole project as it is now, to compare with or to go back to.';
  askName('Take a snapshot', 'Take', help, async (name, note) => {
    await project.edit('take_snapshot', { name, note });
    toasts.show('good', `Took the snapshot ${name}.`);
  });
}

export function addVariant(from: Version = { type: 'stored' }) {
  const help =
    from.type === 'stored'
      ? 'A variant is a set of values to try in place of the project’s own.'
      : 'It starts with the values that differ from the project’s own.';
  askName('New variant', 'Add', help, async (name, note) => {
    await project.edit('add_variant', { name, note, from });
    if (review.isReadOnly) toasts.show('good', `Kept as the variant ${name}.`);
    else navigation.go({ kind: 'variant' });
  });
}

export async function undoable(work: Promise<unknown>, done: string) {
  if (await reported(work)) toasts.show('info', `${done} ${shortcutLabel('Ctrl+Z')} takes that back.`);
}

export function playtestItem(table: string): MenuItem {
  const isMarked = project.outline.review.observed.includes(table);
  return {
    label: isMarked ? 'Mark as game data' : 'Mark as playtest data',
    help: isMarked ? undefined : 'Imports add to it, and exports leave it out',
    icon: PlaytestIcon,
    run: () => reported(project.set(table, 'observed', !isMarked)),
  };
}

/** With no parts, everything. */
export function restore(from: Version, parts: Restorable[], what: string) {
  return undoable(project.edit('restore', { from, parts }), `Restored ${what}.`);
}
