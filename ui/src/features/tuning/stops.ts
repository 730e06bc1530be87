// A pace's stops: each is a level and the minutes that it should take.

export type Stop = [level: number, minutes: number];

/** A pace has about this many parts at first, and a drawn line up to twice as many. */
const PARTS = 5;

const short = (minutes: number) => Number(minutes.toPrecision(2));

/** A few evenly spaced points of a pace, both ends included. */
export function fewOf(points: Stop[], parts = PARTS): Stop[] {
  const places = Array.from({ length: parts + 1 }, (_, part) =>
    Math.round((part * (points.length - 1)) / parts),
  );
  return points.filter((_, at) => places.includes(at)).map(([level, minutes]) => [level, short(minutes)]);
}

/** The stops after a line is drawn over them. It replaces those between its ends. */
export function withStroke(stops: Stop[], stroke: Stop[]): Stop[] {
  const byLevel = (a: Stop, b: Stop) => a[0] - b[0];
  const drawn = [...new Map(stroke)].sort(byLevel);
  const [from, to] = [drawn[0]?.[0] ?? Infinity, drawn.at(-1)?.[0] ?? -Infinity];
  return [...stops.filter(([level]) => level < from || level > to), ...fewOf(drawn, 2 * PARTS)].sort(byLevel);
}

/** The stops after one is dragged to a time. It stays between its neighbours. */
export function withMoved(stops: Stop[], at: number, time: number): Stop[] {
  const [before, after] = [stops[at - 1]?.[1] ?? 0, stops[at + 1]?.[1] ?? Infinity];
  const held = Math.min(Math.max(time, before * 1.01, 0.001), after / 1.01);
  return stops.map((stop, place) => (place === at ? [stop[0], Number(held.toPrecision(3))] : stop));
}
