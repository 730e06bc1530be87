import { expect, test, vi } from 'vitest';

vi.stubGlobal('navigator', { language: 'en-US' });
const { bandPicture } = await import('./words');

test('the picture centres the band, and keeps a far value in sight', () => {
  expect(bandPicture({ min: 10, max: 20 }, 15)).toEqual({ from: 0.3, to: 0.7, at: 0.5 });
  expect(bandPicture({ min: 10, max: 20 }, 900).at).toBe(1);
  expect(bandPicture({ min: null, max: 20 }, 20)).toEqual({ from: 0, to: 0.7, at: 0.7 });
});
