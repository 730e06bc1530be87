import type { CurveLook, CurvePlot, CurveView, LevelMeasure } from '../../backend/bindings';

/** How the user likes to see a curve. */
export type Look = CurveLook & { levels: number[] };

export const DEFAULT_LOOK: Look = { plot: 'per_level', log: false, notation: 'short', levels: [] };

/** Selects one of a level's numbers, to be explained. */
export type PickLevel = (level: number, measure: LevelMeasure) => void;

interface Plot {
  label: string;
  help: string;
  measure: LevelMeasure;
  needsPacing?: boolean;
}

export const PLOTS: Record<CurvePlot, Plot> = {
  per_level: { label: 'Per level', help: 'The value at each level', measure: 'value' },
  total: { label: 'Total', help: 'What it takes to reach each level', measure: 'total' },
  hours: {
    label: 'Hours',
    help: 'Estimated hours to reach each level',
    measure: 'hours',
    needsPacing: true,
  },
  days: {
    label: 'Days',
    help: 'Estimated days to reach each level',
    measure: 'days',
    needsPacing: true,
  },
  minutes_per_level: {
    label: 'Pace',
    help: 'Estimated minutes spent in each level',
    measure: 'value',
    needsPacing: true,
  },
};

export function plotsFor(curve: CurveView | undefined) {
  return (Object.keys(PLOTS) as CurvePlot[])
    .map((value) => ({ value, ...PLOTS[value] }))
    .filter(({ needsPacing }) => !needsPacing || curve?.has_pacing);
}
