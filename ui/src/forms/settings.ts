import { openOverlay } from '../design/overlay';
import SettingsDialog from './SettingsDialog.svelte';

export function openSettings() {
  openOverlay<object>(SettingsDialog, {});
}
