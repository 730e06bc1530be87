import { expect, test, vi } from 'vitest';

vi.stubGlobal('navigator', { language: 'en-US' });
const { bandPicture, bandText, movement, valueText } = await import('./words');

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
  const band = { min: 19, max: 21, unit: 'h' };
  expect(valueText({ ...band, value: number(21.004), status: 'missed' })).toBe('21.004 h');
  expect(valueText({ ...band, value: number(20.996), status: 'met' })).toBe('21 h');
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
