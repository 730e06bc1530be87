//! The step that would be best if the slopes held: the smallest change that brings the goals to their aims.

use nalgebra::{DMatrix, DVector};

use super::aim::{Aim, Ambition};
use super::slopes::Slopes;
use super::trials::{Trial, Trials};

/// The cost of changing a variable by its own size. It only chooses among answers that are about as good.
const THRIFT: f64 = 2e-4;
/// Up to so many variables with steps are rounded one at a time, so that the rest can make up for each.
const ROUNDED_SINGLY: usize = 12;
/// For a plan that should go all the way: twenty times a variable's value.
pub(super) const LONG_REACH: f64 = 3.0;
/// Up to so many variables, what the middles of the bands would cost is weighed at each step.
const MOST_WEIGHED: usize = 60;

pub(super) struct Stride {
    pub moves: Vec<f64>,
    /// The cost that it should save.
    pub gain: f64,
    /// How far the goals would still be from safely inside their bands, as a sum of squares.
    pub shortfall: f64,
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
    let mut model = Model::new(trials, &trials.aims, here, slopes, reach);
    let mut moves = model.best_moves();

    let jumps = |at: &usize| variables[*at].step.is_some() || !variables[*at].is_in_range(here.values[*at]);
    let mut stepped: Vec<usize> =
        (0..variables.len()).filter(|at| !trials.is_held[*at]).filter(jumps).collect();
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
    let gain = model.miss(&DVector::zeros(variables.len())) - model.miss(&moves);
    Stride { gain, shortfall: model.shortfall(&moves), moves: moves.data.into() }
}

/// Gives the goals more leeway if their middles would take a change out of all proportion.
///
/// Twelve win rates against each other have a mean that hardly follows any variable. If it is a point off the
/// middle, raising every HP by half may cure that, which nobody wants.
pub(super) fn weigh_middles(trials: &mut Trials, here: &Trial, slopes: &Slopes) {
    let ambition = trials.ambition;
    if !(2..=MOST_WEIGHED).contains(&trials.rulers.len()) || trials.aims.len() < 2 || ambition.leeway >= 1.0 {
        return;
    }
    let change = |leeway: f64| {
        let aims = trials.aims_with(Ambition { leeway, ..ambition });
        let model = Model::new(trials, &aims, here, slopes, LONG_REACH);
        (model.best_moves() + &model.moved).norm()
    };
    // What each goal's middle would take if the others did not matter.
    let alone = trials.live(here).map(|(goal, aim, _)| aim.depth() / slopes.0.row(goal).norm());
    let fair = alone.filter(|it| it.is_finite()).fold(0.0, libm::hypot);
    let least = change(1.0);
    let most = least + f64::max(1.5 * fair, 0.1 * least);
    let mut leeways = [0.0, 0.25, 0.5, 0.75].into_iter().filter(|it| *it >= ambition.leeway);
    let leeway = leeways.find(|it| change(*it) <= most).unwrap_or(1.0);
    if leeway > ambition.leeway {
        trials.take_aim(Ambition { leeway, ..ambition });
    }
}

impl<'a> Model<'a> {
    fn new(trials: &Trials, aims: &'a [Aim], here: &Trial, slopes: &'a Slopes, reach: f64) -> Self {
        let moved = DVector::from_vec(trials.moves(&trials.start, here));
        let bounds = |at: usize| {
            let (variable, ruler) = (&trials.task.variables[at], trials.rulers[at]);
            let to = |value: f64| ruler.place(value) - ruler.place(here.values[at]);
            match trials.is_held[at] {
                true => (-moved[at], -moved[at]),
                false => (to(variable.low).clamp(-reach, 0.0), to(variable.high).clamp(0.0, reach)),
            }
        };
        let placed =
            |(goal, _, verdict): (usize, _, _)| Some((goal, &aims[goal], aims[goal].place(verdict)?));
        Self {
            slopes: &slopes.0,
            goals: trials.live(here).filter_map(placed).collect(),
            thrift: THRIFT / (1.0 + moved.norm_squared()),
            bounds: (0..moved.len()).map(bounds).collect(),
            moved,
        }
    }

    fn best_moves(&self) -> DVector<f64> {
        let least = self.bounds.iter().map(|(low, high)| low.max(0.0).min(*high));
        self.minimise(DVector::from_iterator(self.bounds.len(), least))
    }

    fn shortfall(&self, moves: &DVector<f64>) -> f64 {
        let shifts = self.slopes * moves;
        self.goals
            .iter()
            .map(|(goal, aim, place)| aim.pulls[0].0.overshoot(place + shifts[*goal]).powi(2))
            .sum()
    }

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
