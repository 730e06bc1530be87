import type { Version } from '../../backend/bindings';
import { pickFile } from '../../backend/shell';
import { openOverlay } from '../../design/overlay';
import { folderOf } from '../../lib/paths';
import { openProject } from '../files';
import ExportDialog from './ExportDialog.svelte';
import { lastImport } from './folders';
import ImportDialog from './ImportDialog.svelte';

const SPREADSHEETS = ['csv', 'tsv', 'txt', 'xlsx', 'xlsm', 'xlsb', 'xls', 'ods'];
const DATA = ['json', 'jsonl', 'ndjson', 'jsonc', 'json5', 'yaml', 'yml', 'toml', 'xml'];
const EDITORS = ['asset', 'tres', 'cdb', 'rpgproject', 'rmmzproject'];

export async function chooseFolder() {
  const title = 'Import a folder';
  const path = await pickFile({ title, kind: 'Folders', extensions: [], is_folder: true });
  if (path) await importFile(path);
}

export async function chooseImport() {
  const path = await pickFile({
    title: 'Import a file',
    kind: 'Spreadsheets and game data',
    extensions: [...SPREADSHEETS, ...DATA, ...EDITORS],
  });
  if (path) importFile(path);
}

function importFile(path: string) {
  lastImport.folder = /\.(asset|tres)$/i.test(path) ? folderOf(path) : path;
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
