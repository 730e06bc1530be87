import type { FighterState, FighterVariable, FightReplay, ReplayVariable } from '../../backend/bindings';
import { numbers } from '../../lib/numbers';

export type Shown = ReplayVariable & FighterVariable & { scale: number };

/** A fighter's variables as they stand, its side's included. Those that it never has any of are left out. */
export function variablesOf(replay: Pick<FightReplay, 'variables' | 'fighters'>, now: FighterState): Shown[] {
  return replay.variables.flatMap((variable, at) => {
    const [scale, state] = [replay.fighters[now.fighter]?.scales[at], now.variables[at]];
    return scale && state ? [{ ...variable, ...state, scale }] : [];
  });
}

/** A variable that never holds more than one row is known by that row, and a longer list by its count. */
export function variableText({ name, value, items, scale }: Shown): string {
  return items && scale === 1 ? `${name}: ${items[0] ?? 'none'}` : `${name} ${numbers.brief(value)}`;
}
