import { expect, test } from 'vitest';
import { opening, replaced, statesAt } from './playback';

const state = (fighter: number, hp: number) => ({
  fighter,
  hp,
  max_hp: 9,
  status: 'fighting' as const,
  variables: [],
  cell: { row: 0, column: 0 },
  effects: [],
});

test('a unit stays as its last change left it, and is absent until it enters', () => {
  const events = [[state(0, 9)], [state(1, 9)], [state(0, 4)], [], [state(1, 0)]].map((changes) => ({
    changes,
  }));
  const hp = (at: number) => statesAt(events, at).map((it) => it.hp);
  expect([0, 1, 3, 4].map(hp)).toEqual([[9], [9, 9], [4, 9], [4, 0]]);
});

test('a replay opens once the first units have entered', () => {
  expect(opening((['enters', 'enters', 'harms', 'enters'] as const).map((kind) => ({ kind })))).toBe(1);
});

test('the fallen are replaced when another of their side enters, until they rise', () => {
  const falls = (actor) => ({ kind: 'falls', actor, changes: [{ ...state(actor, 0), status: 'fallen' }] });
  const comes = (kind, actor) => ({ kind, actor, changes: [state(actor, 9)] });
  const events = [falls(0), falls(1), comes('enters', 2), comes('heals', 1)];
  const sideOf = (fighter) => (fighter === 0 ? 'allies' : 'enemies');
  expect([1, 2, 3].map((at) => [...replaced(events, at, sideOf)])).toEqual([[], [1], []]);
});
