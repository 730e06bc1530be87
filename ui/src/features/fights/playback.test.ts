import { expect, test } from 'vitest';
import { opening, statesAt } from './playback';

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
