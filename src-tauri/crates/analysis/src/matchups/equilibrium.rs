//! Best play in a symmetric game: the mix of picks that no pick beats on average.

use microlp::{ComparisonOp, OptimizationDirection, Problem, Variable};
use nalgebra::DMatrix;

/// Shares and edges under this are the linear programme's rounding.
const ROUNDING: f64 = 1e-7;

/// `chances[a][b]` is the chance that `a` beats `b`, and `chances[b][a]` is 1 minus that.
///
/// Where several mixes are equally good, as with two rows that are alike, it gives the most even one. So a roster in
/// which all is 50% has equal shares, and a share is large only where it must be.
pub fn equilibrium(chances: &[Vec<f64>]) -> Option<Vec<f64>> {
    let largest = chances.iter().flatten().map(|it| (it - 0.5).abs()).fold(0.0, f64::max);
    let edge = |chance: &f64| if (chance - 0.5).abs() < super::TIE { 0.0 } else { (chance - 0.5) / largest };
    let game = Game { edges: chances.iter().map(|row| row.iter().map(edge).collect()).collect() };
    let mut settled = vec![None; chances.len()];
    loop {
        let (mut shares, top) = game.solve(&settled, None)?;
        let mut at_top: Vec<usize> =
            (0..shares.len()).filter(|at| settled[*at].is_none() && shares[*at] > top - ROUNDING).collect();
        if top < ROUNDING
            || at_top.len() == settled.iter().filter(|it| it.is_none()).count()
            || game.has_only(&shares)
        {
            shares.iter_mut().filter(|it| **it < ROUNDING).for_each(|it| *it = 0.0);
            let total: f64 = shares.iter().sum();
            return Some(shares.into_iter().map(|it| it / total).collect());
        }
        // Those that stay at the top when all of them are pushed down together can go no lower.
        while let Some((lower, _)) = game.solve(&settled, Some((top, &at_top))) {
            let staying: Vec<usize> =
                at_top.iter().copied().filter(|at| lower[*at] > top - 10.0 * ROUNDING).collect();
            if staying.len() == at_top.len() || staying.is_empty() {
                break;
            }
            at_top = staying;
        }
        if at_top.is_empty() {
            return Some(shares);
        }
        at_top.into_iter().for_each(|at| settled[at] = Some(top));
    }
}

struct Game {
    /// By how much each row is ahead of each, from -1 to 1.
    edges: Vec<Vec<f64>>,
}

impl Game {
    /// An equilibrium in which no settled share is over its value, and the largest of the others. That is as small as
    /// can be; or with `lowered`, it is as given there, and those shares are as small as can be.
    fn solve(&self, settled: &[Option<f64>], lowered: Option<(f64, &[usize])>) -> Option<(Vec<f64>, f64)> {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let share = |(at, settled): (usize, &Option<f64>)| {
            let weight = f64::from(lowered.is_some_and(|it| it.1.contains(&at)));
            problem.add_var(weight, (0.0, settled.or(lowered.map(|it| it.0)).map_or(1.0, |it| it + 1e-10)))
        };
        let shares: Vec<Variable> = settled.iter().enumerate().map(share).collect();
        let top = problem.add_var(f64::from(lowered.is_none()), (0.0, 1.0));
        problem.add_constraint(shares.iter().map(|it| (*it, 1.0)).collect::<Vec<_>>(), ComparisonOp::Eq, 1.0);
        for (rival, edges) in self.edges.iter().enumerate() {
            let terms: Vec<_> =
                shares.iter().copied().zip(edges.iter().copied()).filter(|it| it.1 != 0.0).collect();
            if !terms.is_empty() {
                problem.add_constraint(terms, ComparisonOp::Le, 1e-11);
            }
            if settled[rival].is_none() {
                problem.add_constraint([(shares[rival], 1.0), (top, -1.0)], ComparisonOp::Le, 0.0);
            }
        }
        let solution = problem.solve().ok()?.into_solution().ok()?;
        Some((shares.iter().map(|it| solution.var_value(*it)).collect(), solution.var_value(top)))
    }

    /// Whether this is the only equilibrium: every other row loses to it, and its own rows break even in one way only.
    fn has_only(&self, shares: &[f64]) -> bool {
        let (played, others): (Vec<usize>, Vec<usize>) =
            (0..shares.len()).partition(|at| shares[*at] > ROUNDING);
        let edge =
            |row: usize| self.edges[row].iter().zip(shares).map(|(edge, share)| edge * share).sum::<f64>();
        let among = DMatrix::from_fn(played.len(), played.len(), |a, b| self.edges[played[a]][played[b]]);
        others.into_iter().all(|row| edge(row) < -ROUNDING) && among.rank(ROUNDING) + 1 == played.len()
    }
}
