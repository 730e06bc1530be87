import { expect, test } from 'vitest';
import { fewOf, withStroke, type Stop } from './stops';

test('a pace starts as six stops in two digits', () => {
  const points = Array.from({ length: 11 }, (_, at): Stop => [at + 1, 1.234 * (at + 1)]);
  expect(fewOf(points).flat()).toEqual([1, 1.2, 3, 3.7, 5, 6.2, 7, 8.6, 9, 11, 11, 14]);
});

test('a drawn line replaces the stops that it passes, and its last pass counts', () => {
  const stops: Stop[] = [
    [1, 2],
    [5, 9],
    [9, 20],
  ];
  const stroke: Stop[] = [
    [6, 1],
    [4, 3],
    [6, 4],
  ];
  expect(withStroke(stops, stroke).flat()).toEqual([1, 2, 4, 3, 6, 4, 9, 20]);
});
