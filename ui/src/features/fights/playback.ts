import type { FighterState, FightEvent } from '../../backend/bindings';

/** At normal speed, how long each kind of event stays in view. */
const MILLISECONDS: Record<FightEvent['kind'], number> = {
  enters: 120,
  moves: 220,
  upkeep: 120,
  harms: 650,
  heals: 650,
  falls: 500,
  trigger: 400,
  other: 500,
};

export const dwell = ({ kind }: Pick<FightEvent, 'kind'>, speed: number) => MILLISECONDS[kind] / speed;

/** The event at which both sides have entered, and nobody has acted. */
export function opening(events: Pick<FightEvent, 'kind'>[]): number {
  const first = events.findIndex(({ kind }) => kind !== 'enters');
  return Math.max((first < 0 ? events.length : first) - 1, 0);
}

/** Everyone who has entered, as they stand after an event. */
export function statesAt(events: Pick<FightEvent, 'changes'>[], at: number): FighterState[] {
  const states = new Map<number, FighterState>();
  for (const { changes } of events.slice(0, at + 1))
    for (const state of changes) states.set(state.fighter, state);
  return [...states.values()];
}

/** Those who had fallen when the latest of their side entered, such as an earlier wave. */
export function replaced(
  events: Pick<FightEvent, 'kind' | 'actor' | 'changes'>[],
  at: number,
  sideOf: (fighter: number) => string | undefined,
): Set<number> {
  const [fallen, gone] = [new Set<number>(), new Set<number>()];
  for (const { kind, actor, changes } of events.slice(0, at + 1)) {
    for (const { fighter, status } of changes) {
      if (status === 'fallen') fallen.add(fighter);
      else for (const set of [fallen, gone]) set.delete(fighter);
    }
    if (kind === 'enters') for (const one of fallen) if (sideOf(one) === sideOf(actor)) gone.add(one);
  }
  return gone;
}
