import type { Versions } from '../../backend/bindings';
import { openOverlay } from '../../design/overlay';
import { toasts } from '../../design/toasts.svelte';
import { review } from '../review';
import PatchNotesDialog from './PatchNotesDialog.svelte';

/** Of the versions that Compare shows. */
export function openPatchNotes() {
  const versions = review.old && { old: review.old, new: review.new };
  if (versions) openOverlay<{ versions: Versions }>(PatchNotesDialog, { versions });
  else toasts.show('info', 'Patch notes list what has changed since a snapshot. Take one first.');
}
