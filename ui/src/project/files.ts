import { pickFile } from '../backend/shell';
import { toasts } from '../design/toasts.svelte';
import { fileName, folderOf } from '../lib/paths';
import { project } from './project.svelte';

/** Asks for a project file, by default from beside the open one. */
export function pickProject(title: string, folder = folderOf(project.outline.path), save_as?: string) {
  return pickFile({ title, kind: 'Prumo project', extensions: ['prumo'], folder, save_as });
}

/** Asks where to save a file, has it written there, and says so. False if the user cancels. */
export async function saveFile(
  title: string,
  kind: string,
  save_as: string,
  write: (path: string) => Promise<unknown>,
) {
  const [extensions, folder] = [save_as.split('.').slice(-1), folderOf(project.outline.path)];
  const path = await pickFile({ title, kind, extensions, folder, save_as });
  if (!path) return false;
  await write(path);
  toasts.show('good', `Saved ${fileName(path)}.`);
  return true;
}
