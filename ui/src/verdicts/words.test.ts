import { expect, test, vi } from 'vitest';

vi.stubGlobal('navigator', { language: 'en-US' });
const { bandPicture, bandText, intervalText, movement, valueText } = await import('./words');

const number = (value: number) => ({ type: 'number', value }) as const;

test.each([
  [19, 21, 'h', '19–21 h'],
  [0.4, 0.6, '%', '40%–60%'],
  [3, null, 'hits', 'at least 3 hits'],
  [null, 500, '', 'at most 500'],
  [-2, 2, '', '−2 to 2'],
])('a band from %s to %s %s reads "%s"', (min, max, unit, text) => {
  expect(bandText({ min, max, unit })).toBe(text);
});

test('a near miss shows the digits that miss', () => {
  expect(valueText({ unit: 'h', value: number(19.99996), digits: 7 })).toBe('19.99996 h');
  expect(valueText({ unit: 'h', value: number(20.996), digits: 3 })).toBe('21 h');
  expect(bandText({ min: null, max: 19.996, unit: 'h' })).toBe('at most 19.996 h');
});

test('a condition is wanted true', () => {
  expect(bandText({ min: null, max: null, unit: '', value: { type: 'boolean', value: false } })).toBe('true');
});

test.each([
  [0.42, 0.58, '42% to 58%'],
  [0.42, null, '42% or more'],
  [null, 0.58, '58% or less'],
  [0.5, 0.50001, ''],
])('an interval from %s to %s reads "%s"', (low, high, text) => {
  expect(intervalText({ unit: '%', interval: { low, high, runs: 100 } })).toBe(text);
});

test('a movement is the change since before', () => {
  expect(movement({ value: number(20), before: 26.4, unit: 'h' })).toEqual({ isRise: false, text: '−6.4 h' });
  expect(movement({ value: number(20), before: null, unit: 'h' })).toBeNull();
});

test('the picture centres the band, and keeps a far value in sight', () => {
  expect(bandPicture({ min: 10, max: 20 }, 15)).toEqual({ from: 0.3, to: 0.7, at: 0.5 });
  expect(bandPicture({ min: 10, max: 20 }, 900).at).toBe(1);
  expect(bandPicture({ min: null, max: 20 }, 20)).toEqual({ from: 0, to: 0.7, at: 0.7 });
});
