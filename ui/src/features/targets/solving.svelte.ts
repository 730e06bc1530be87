import type { TargetView } from '../../backend/bindings';
import { tuningState } from '../tuning';

/** The id of the target whose fixes are open above the strip. */
export const solving = $state({ id: null as string | null });

/** Rows want a value each, and trying every input alone through a simulation takes too long. */
export function hasQuickFixes(target: TargetView): boolean {
  return target.rows === null && !target.is_simulated;
}

/** What a missed target's Solve button does. */
export function solve(target: TargetView) {
  if (hasQuickFixes(target)) solving.id = target.id;
  else void tuningState().solver.openFor(target);
}
