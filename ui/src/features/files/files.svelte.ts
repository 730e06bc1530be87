// Which project is open.

import { asFailure, refusal } from '../../backend/failure';
import { call } from '../../backend/shell';
import { reported, toasts } from '../../design/toasts.svelte';
import { fileName, folderOf } from '../../lib/paths';
import { pickProject } from '../../project/files';
import { navigation } from '../../project/navigation.svelte';
import { project } from '../../project/project.svelte';
import { mayEndWhatIfs } from '../../project/whatIfs';
import { openBackups } from './backups';

/** Why the last project would not open, for the start screen. */
export const opening = $state({ error: null as string | null });

async function enter(work: Promise<unknown>): Promise<boolean> {
  const error = await refusal(work);
  opening.error = project.isOpen ? null : error;
  if (!error) navigation.go();
  else if (project.isOpen) toasts.show('bad', error);
  return !error;
}

export async function newProject(sample?: string) {
  return (await mayEndWhatIfs()) && enter(project.switchTo('new_project', { sample }));
}

export async function openProject(path: string) {
  if (!(await mayEndWhatIfs())) return false;
  const work = project.switchTo('open_project', { path });
  const failure = await work.then(() => null, asFailure);
  if (failure?.code !== 'restorable') return enter(work);
  opening.error = null;
  openBackups(path, failure.message);
  return false;
}

export async function closeProject() {
  if (await mayEndWhatIfs()) await project.close();
}

export async function chooseProject() {
  const folder = project.isOpen ? folderOf(project.outline.path) : (await call('start_screen', {})).folder;
  const path = await pickProject('Open a project', folder);
  if (path) await openProject(path);
}

export async function saveCopy() {
  const current = project.outline.path;
  const save_as = fileName(current).replace(/(\.prumo)?$/, ' copy.prumo');
  const path = await pickProject('Save a copy as', folderOf(current), save_as);
  if (path && (await reported(project.switchTo('save_as', { path })))) {
    toasts.show('good', `You are now working in ${fileName(path)}.`);
  }
}
