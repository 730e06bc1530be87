import type { Area } from '../backend/bindings';

export interface Point {
  x: number;
  y: number;
}

const REACH = 24;

export function middle({ left, top, right, bottom }: Area): Point {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

/** The index of the area under the pointer or closest to it, if one is within reach. */
export function nearest(areas: Area[], { x, y }: Point): number | undefined {
  let best: number | undefined;
  let least = REACH;
  areas.forEach(({ left, top, right, bottom }, index) => {
    const distance = Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0));
    if (distance <= least) [best, least] = [index, distance];
  });
  return best;
}
