import type { PictureSource } from '../backend/bindings';
import { call } from '../backend/shell';
import { reported } from '../design/toasts.svelte';
import { view } from '../lib/view.svelte';
import { saveFile } from '../project/files';

/** Saves a picture as PNG or SVG, or its numbers as CSV. It has one size, whatever the window's. */
export function savePicture(source: PictureSource, title: string, name: string) {
  const kind = name.endsWith('.csv') ? 'CSV' : `${name.slice(-3).toUpperCase()} picture`;
  const canvas = { width: 1200, height: 675, theme: view.theme };
  return reported(saveFile(title, kind, name, (path) => call('save_picture', { source, path, canvas })));
}
