import { pickFile } from '../backend/shell';
import { openOverlay } from '../design/overlay';
import { newProject, openProject } from '../project/files.svelte';
import { project } from '../project/project.svelte';
import ExportDialog from './ExportDialog.svelte';
import ImportDialog from './ImportDialog.svelte';

export async function chooseImport() {
  const path = await pickFile({
    title: 'Import a file',
    kind: 'Spreadsheets and xpBalance curves',
    extensions: ['csv', 'tsv', 'txt', 'json'],
  });
  if (path) await importFile(path);
}

/** With no project open, it makes one to import into. */
async function importFile(path: string) {
  if (project.isOpen || (await newProject())) openOverlay<{ path: string }>(ImportDialog, { path });
}

export function takeDroppedFile(path: string) {
  return /\.prumo$/i.test(path) ? openProject(path) : importFile(path);
}

export function openExport() {
  openOverlay<object>(ExportDialog, {});
}
