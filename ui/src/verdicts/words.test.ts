import { expect, test, vi } from 'vitest';

vi.stubGlobal('navigator', { language: 'en-US' });
const { bandPicture, movement } = await import('./words');

const number = (value: number) => ({ type: 'number', value }) as const;

test('a movement is the change since before', () => {
  expect(movement({ value: number(20), before: 26.4, unit: 'h' })).toEqual({ isRise: false, text: '−6.4 h' });
  expect(movement({ value: number(0.52), before: 0.25, unit: '%' })?.text).toBe('+27 points');
  expect(movement({ value: number(20), before: null, unit: 'h' })).toBeNull();
});

test('the picture centres the band, and keeps a far value in sight', () => {
  expect(bandPicture({ min: 10, max: 20 }, 15)).toEqual({ from: 0.3, to: 0.7, at: 0.5 });
  expect(bandPicture({ min: 10, max: 20 }, 900).at).toBe(1);
  expect(bandPicture({ min: null, max: 20 }, 20)).toEqual({ from: 0, to: 0.7, at: 0.7 });
});
