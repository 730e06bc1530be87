import { openOverlay } from '../../design/overlay';
import BackupsDialog from './BackupsDialog.svelte';

export function openBackups(path: string, trouble?: string) {
  openOverlay<{ path: string; trouble?: string }>(BackupsDialog, { path, trouble });
}
