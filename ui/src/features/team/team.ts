import type { MergeSource } from '../../backend/bindings';
import { call } from '../../backend/shell';
import { openOverlay } from '../../design/overlay';
import { pickProject } from '../../project/files';
import MergeDialog from './MergeDialog.svelte';

export function openMerge(source: MergeSource) {
  openOverlay<{ source: MergeSource }>(MergeDialog, { source });
}

/** While git waits for this file to be merged, the other copy is git's. */
export async function chooseMerge() {
  if (await call('has_git_conflict', {})) return openMerge({ from: 'git' });
  const path = await pickProject('Merge another copy');
  if (path) openMerge({ from: 'copy', path });
}
