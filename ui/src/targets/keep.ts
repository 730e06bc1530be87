import type { Subject, TargetSeed } from '../backend/bindings';
import { call } from '../backend/shell';
import { openOverlay } from '../design/overlay';
import { reported } from '../design/toasts.svelte';
import KeepDialog from './KeepDialog.svelte';

/** Offers to make a target of a number on screen. */
export async function keepInBand(subject: Subject, forEveryRow = false) {
  const seed = await reported(call('target_seed', subject));
  if (seed) openOverlay<{ seed: TargetSeed; forEveryRow: boolean }>(KeepDialog, { seed, forEveryRow });
}
