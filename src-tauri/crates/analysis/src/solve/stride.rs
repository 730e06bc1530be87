//! The step that would be best if the slopes held: the smallest change that brings the goals to their aims.

use nalgebra::{DMatrix, DVector};

use super::aim::Aim;
use super::slopes::Slopes;
use super::trials::{Trial, Trials};

/// The cost of changing a variable by its own size. It only chooses among answers that are about as good.
const THRIFT: f64 = 2e-4;
/// Up to so many variables with steps are rounded one at a time, so that the rest can make up for each.
const ROUNDED_SINGLY: usize = 12;

pub(super) struct Stride {
    pub moves: Vec<f64>,
    /// The cost that it should save.
    pub gain: f64,
}

struct Model<'a> {
    slopes: &'a DMatrix<f64>,
    /// The goals that have numbers, each with its row of the slopes and its place.
    goals: Vec<(usize, &'a Aim, f64)>,
    /// How far each variable has come already.
    moved: DVector<f64>,
    thrift: f64,
    bounds: Vec<(f64, f64)>,
}

/// No variable goes further than `reach`.
pub(super) fn plan(trials: &Trials, here: &Trial, slopes: &Slopes, reach: f64) -> Stride {
    let (variables, rulers) = (trials.task.variables, &trials.rulers);
    let places: Vec<f64> =
        rulers.iter().zip(&here.values).map(|(ruler, value)| ruler.place(*value)).collect();
    let to = |variable: usize, value: f64| rulers[variable].place(value) - places[variable];
    let bounds = |at: usize| {
        (to(at, variables[at].low).clamp(-reach, 0.0), to(at, variables[at].high).clamp(0.0, reach))
    };
    let moved = DVector::from_vec(trials.moves(&trials.start, here));
    let mut model = Model {
        slopes: &slopes.0,
        goals: trials.live(here).filter_map(|(goal, aim, it)| Some((goal, aim, aim.place(it)?))).collect(),
        thrift: THRIFT / (1.0 + moved.norm_squared()),
        moved,
        bounds: (0..variables.len()).map(bounds).collect(),
    };
    let still = DVector::zeros(variables.len());
    let mut moves = model.minimise(still.clone());

    let mut stepped: Vec<usize> = (0..variables.len()).filter(|at| variables[*at].step.is_some()).collect();
    let coarseness =
        |at: usize| slopes.0.column(at).norm() * to(at, here.values[at] + variables[at].step.unwrap_or(0.0));
    stepped.sort_by(|a, b| coarseness(*b).total_cmp(&coarseness(*a)));
    for batch in stepped.chunks(if stepped.len() <= ROUNDED_SINGLY { 1 } else { stepped.len() }) {
        for &at in batch {
            // One that has no reason to move stays, even between two steps.
            let is_idle = moves[at].abs() < 1e-4;
            moves[at] = if is_idle {
                0.0
            } else {
                to(at, variables[at].allow(rulers[at].value(places[at] + moves[at])))
            };
            model.bounds[at] = (moves[at], moves[at]);
        }
        moves = model.minimise(moves);
    }
    Stride { gain: model.miss(&still) - model.miss(&moves), moves: moves.data.into() }
}

impl Model<'_> {
    fn miss(&self, moves: &DVector<f64>) -> f64 {
        let shifts = self.slopes * moves;
        self.goals.iter().map(|(goal, aim, place)| aim.cost_at(place + shifts[*goal])).sum()
    }

    fn cost(&self, moves: &DVector<f64>) -> f64 {
        self.miss(moves) + self.thrift * (&self.moved + moves).norm_squared()
    }

    /// The cost is convex and quadratic in pieces, so Newton's method, kept within the bounds, ends in a few steps.
    fn minimise(&self, mut moves: DVector<f64>) -> DVector<f64> {
        for _ in 0..40 {
            let Some(direction) = self.newton(&moves) else { break };
            let along = |halvings| {
                let mut next = &moves + &direction * 0.5f64.powi(halvings);
                next.iter_mut().zip(&self.bounds).for_each(|(by, (low, high))| *by = by.max(*low).min(*high));
                next
            };
            let to_beat = self.cost(&moves) * (1.0 - 1e-9);
            let Some(next) = (0..40).map(along).find(|next| self.cost(next) < to_beat) else { break };
            moves = next;
        }
        moves
    }

    fn newton(&self, moves: &DVector<f64>) -> Option<DVector<f64>> {
        let (count, shifts) = (moves.len(), self.slopes * moves);
        let mut gradient = (&self.moved + moves) * self.thrift;
        let mut curvature = DMatrix::identity(count, count) * self.thrift;
        for (goal, aim, place) in &self.goals {
            // Most goals follow few of the variables.
            let row = self.slopes.row(*goal);
            let slopes: Vec<(usize, f64)> =
                row.iter().copied().enumerate().filter(|it| it.1 != 0.0).collect();
            for (zone, weight) in aim.pulls {
                let overshoot = zone.overshoot(place + shifts[*goal]);
                for &(at, slope) in slopes.iter().filter(|_| overshoot != 0.0) {
                    gradient[at] += weight * overshoot * slope;
                    slopes.iter().for_each(|&(other, its)| curvature[(at, other)] += weight * slope * its);
                }
            }
        }
        for (at, (low, high)) in self.bounds.iter().enumerate() {
            let is_held =
                (moves[at] <= *low && gradient[at] >= 0.0) || (moves[at] >= *high && gradient[at] <= 0.0);
            if is_held {
                curvature.row_mut(at).fill(0.0);
                curvature.column_mut(at).fill(0.0);
                (curvature[(at, at)], gradient[at]) = (1.0, 0.0);
            }
            curvature[(at, at)] *= 1.0 + 1e-12;
        }
        Some(-curvature.cholesky()?.solve(&gradient))
    }
}
