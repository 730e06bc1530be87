import { expect, test } from 'vitest';
import { ranked } from './ranking';

const entries = ['Export…', 'monsters.xp', 'xp_bonus', 'xp', 'poção_hp'].map((label) => ({ label }));
const find = (text: string) => ranked(entries, text).map(({ label }) => label);

test('the closest match comes first', () => {
  expect(find('xp')).toEqual(['xp', 'xp_bonus', 'monsters.xp', 'Export…']);
});

test('words match in any order, case and accent', () => {
  expect(find('HP pocao')).toEqual(['poção_hp']);
});

test('no text keeps everything, in order', () => {
  expect(find('')).toEqual(entries.map(({ label }) => label));
});
