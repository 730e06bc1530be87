import type { Version } from '../../backend/bindings';
import { pickFile } from '../../backend/shell';
import { openOverlay } from '../../design/overlay';
import { openProject } from '../files';
import ExportDialog from './ExportDialog.svelte';
import ImportDialog from './ImportDialog.svelte';

export async function chooseGame() {
  const title = 'Choose the folder of a game';
  const path = await pickFile({ title, kind: 'Folders', extensions: [], is_folder: true });
  if (path) await importFile(path);
}

export async function chooseImport() {
  const path = await pickFile({
    title: 'Import a file',
    kind: 'Spreadsheets and game data',
    extensions: ['csv', 'tsv', 'txt', 'xlsx', 'xlsm', 'xlsb', 'xls', 'ods', 'json', 'jsonl', 'ndjson', 'cdb'],
  });
  if (path) importFile(path);
}

function importFile(path: string) {
  openOverlay<{ path: string }>(ImportDialog, { path });
}

export function takeDroppedFile(path: string) {
  return /\.prumo$/i.test(path) ? openProject(path) : importFile(path);
}

/** A snapshot or a variant, to export in place of the current state. */
export interface Other {
  version: Version;
  name: string;
}

export function openExport(other?: Other) {
  openOverlay<{ other?: Other }>(ExportDialog, { other });
}
