import { call, pickFile } from '../../backend/shell';
import { folderOf } from '../../lib/paths';
import { project } from '../../project/project.svelte';
import type { Choice } from './choice';

/** Where each project was last exported to since the window opened, by the project's path. */
export const lastFolders = new Map<string, string>();
/** The format that it was exported in then, so that a profile can be made of that export. */
export const lastFormats = new Map<string, Pick<Choice, 'format' | 'options'>>();

/** What was last chosen for import, which is where an export into an engine's own files starts to look. */
export const lastImport: { folder?: string } = {};

/** A folder that the user picked, as a profile stores it. The profile then writes there unasked. */
export function profileFolder(path: string) {
  return call('choose_profile_folder', { path });
}

export async function browseForFolder() {
  const where = { kind: 'Folders', extensions: [], folder: folderOf(project.outline.path) };
  const path = await pickFile({ ...where, title: 'Export to a folder', is_folder: true });
  return path ? profileFolder(path) : undefined;
}
