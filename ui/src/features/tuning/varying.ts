// What may move, as the user is typing it.

import type { Tunable, TunableId, Vary } from '../../backend/bindings';

export interface Varying extends Pick<Vary, 'each_row' | 'low' | 'high' | 'step'> {
  tunable: Tunable;
}

export function varying(tunable: Tunable, each_row: boolean): Varying {
  return { tunable, each_row, low: '', high: '', step: '' };
}

export function asVary({ tunable: { id, field }, ...limits }: Varying): Vary {
  return { id, field, ...limits };
}

export function isSame(a: TunableId, b: TunableId): boolean {
  return a.id === b.id && a.field === b.field;
}
