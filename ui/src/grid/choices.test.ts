import { expect, test } from 'vitest';
import { likeliest } from './choices.svelte';

const listed = (...values: string[]) => values.map((value) => ({ value, detail: '' }));

test.each([
  ['Wolf', ['dire_wolf', 'wolfhound', 'wolf'], 2],
  ['wol', ['dire_wolf', 'wolfhound', 'wolf'], 1],
  ['ring', ['earring'], -1],
  ['', ['wolf'], -1],
  ['bat', [], -1],
])('%j among %j stands for number %d', (text, values, expected) => {
  expect(likeliest(listed(...values), text)).toBe(expected);
});

test('a row is found by its whole name', () => {
  expect(likeliest([{ value: 'rat', detail: 'Giant Rat' }], 'giant rat')).toBe(0);
});

test('a typing mistake does not make a label', () => {
  expect(likeliest([{ value: 'wepon', detail: '', make: () => {} }], 'wepon')).toBe(-1);
});

test('a list that was cut short completes nothing', () => {
  const keys = Array.from({ length: 200 }, (_, index) => `m1${index}`);
  expect(likeliest(listed(...keys), 'm1')).toBe(-1);
});
