import type { MergeSource } from '../../backend/bindings';
import { call, pickFile } from '../../backend/shell';
import { openOverlay } from '../../design/overlay';
import { folderOf } from '../../lib/paths';
import { project } from '../../project/project.svelte';
import MergeDialog from './MergeDialog.svelte';

export function pickCopy(title: string) {
  const folder = folderOf(project.outline.path);
  return pickFile({ title, folder, kind: 'Prumo project', extensions: ['prumo'] });
}

export function openMerge(source: MergeSource) {
  openOverlay<{ source: MergeSource }>(MergeDialog, { source });
}

/** While git waits for this file to be merged, the other copy is git's. */
export async function chooseMerge() {
  if (await call('has_git_conflict', {})) return openMerge({ from: 'git' });
  const path = await pickCopy('Merge another copy');
  if (path) openMerge({ from: 'copy', path });
}
