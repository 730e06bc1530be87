import type { Subject, TargetSeed } from '../backend/bindings';
import { call } from '../backend/shell';
import { openOverlay } from '../design/overlay';
import { reported } from '../design/toasts.svelte';
import KeepDialog from './KeepDialog.svelte';

export interface Keeping {
  /** An empty band is for the designer to type. Without a band, the formula is a condition. */
  seed: Omit<TargetSeed, 'band'> & { band: number[] | null };
  forEveryRow?: boolean;
}

export function offerTarget(keeping: Keeping) {
  openOverlay<Keeping>(KeepDialog, keeping);
}

/** Offers to make a target of a number on screen. */
export async function keepInBand(subject: Subject, forEveryRow = false) {
  const seed = await reported(call('target_seed', subject));
  if (seed) offerTarget({ seed, forEveryRow });
}
