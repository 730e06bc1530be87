//! Looks for the best builds where there are too many to try: a genetic algorithm, whose winners climb by single
//! swaps. It starts afresh whenever it stalls. Its dice are fixed, so a project always gets the same answer.

use std::collections::HashMap;

use prumo_formula::Stream;
use prumo_sim::{Control, Outcome};

use super::leaders::{Entry, Leaders};
use super::scoring::{Pace, Score, Scorer};
use super::space::below;
use super::{race, stretch};

const POPULATION: usize = 32;
/// Generations without a better build, after which a population is given up.
const PATIENCE: usize = 6;
/// Of the allowance: the part for the first random builds, for the frontier, and what climbs may take beyond it.
const OPENING: f64 = 0.12;
const FRONTIER: f64 = 0.15;
const OVERRUN: f64 = 0.25;
/// A simulation takes so much longer than a check that a build which is not simulated counts for this little.
const UNSIMULATED: f64 = 0.02;
/// A build that was tried before counts too, so that a small space ends.
const REPEATED: f64 = 0.1;

struct Explorer<'a> {
    scorer: &'a Scorer<'a>,
    leaders: &'a mut Leaders,
    control: &'a Control,
    known: HashMap<Vec<u32>, Score>,
    dice: Stream,
    allowance: f64,
    spent: f64,
}

pub(super) fn explore(
    scorer: &Scorer<'_>,
    allowance: usize,
    leaders: &mut Leaders,
    control: &Control,
) -> Outcome<()> {
    let (known, allowance) = (HashMap::new(), allowance as f64);
    let mut explorer =
        Explorer { scorer, leaders, control, known, dice: Stream::new(1), allowance, spent: 0.0 };
    let mut opening = OPENING;
    while explorer.is_within(1.0 - FRONTIER)
        || (explorer.leaders.frontier.is_empty() && explorer.is_within(1.0))
    {
        let best = explorer.evolve(std::mem::take(&mut opening))?;
        explorer.climb(best)?;
    }
    explorer.widen_frontier()?;
    explorer.leaders.ranked.first().cloned().map_or(Ok(()), |best| explorer.climb(best))
}

impl Explorer<'_> {
    fn is_within(&self, share: f64) -> bool {
        self.spent < share * self.allowance
    }

    fn progress(&self) -> Control {
        let share = (self.spent / self.allowance).min(1.0);
        stretch(self.control, share, share)
    }

    fn entries(&mut self, mut builds: Vec<Vec<u32>>) -> Outcome<Vec<Entry>> {
        let (asked, is_simulated) = (builds.len(), self.scorer.pace() == Pace::Simulation);
        builds.sort_unstable();
        builds.dedup();
        let new: Vec<u32> =
            builds.iter().filter(|it| !self.known.contains_key(*it)).flatten().copied().collect();
        let scores = self.scorer.score(&new, race::first_effort(usize::MAX), &self.progress())?;
        let check = if is_simulated { UNSIMULATED } else { 1.0 };
        self.spent += (asked - scores.len()) as f64 * REPEATED * check;
        for (build, score) in new.chunks_exact(self.scorer.space.width).zip(scores) {
            self.spent += if self.scorer.has_passed_screening(score) { 1.0 } else { check };
            self.leaders.offer(build, score);
            self.known.insert(build.to_vec(), score);
        }
        Ok(builds.into_iter().map(|build| Entry { score: self.known[&build], build }).collect())
    }

    /// Keeps the best of a population and some more builds.
    fn select(&mut self, population: &mut Vec<Entry>, builds: Vec<Vec<u32>>) -> Outcome<()> {
        let mut new = self.entries(builds)?;
        new.retain(|new| population.iter().all(|it| it.build != new.build));
        population.append(&mut new);
        population.sort_by(|a, b| a.score.rank(b.score));
        population.truncate(POPULATION);
        Ok(())
    }

    /// Draws random builds until a share of the allowance is spent, and breeds the best of them.
    fn evolve(&mut self, opening: f64) -> Outcome<Entry> {
        let (space, mut population) = (self.scorer.space, Vec::new());
        while population.is_empty() || self.is_within(opening) {
            let builds = (0..3 * POPULATION).map(|_| space.random(&mut self.dice)).collect();
            self.select(&mut population, builds)?;
        }
        let mut stalled = 0;
        while stalled < PATIENCE && self.is_within(1.0 - FRONTIER) {
            let child = |dice: &mut Stream| {
                let parents = [(); 2].map(|()| &population[below(dice, population.len())].build[..]);
                let mut child = space.cross(parents, dice);
                (0..below(dice, 3)).for_each(|_| space.mutate(&mut child, dice));
                child
            };
            let (best, children) =
                (population[0].score, (0..2 * POPULATION).map(|_| child(&mut self.dice)).collect());
            self.select(&mut population, children)?;
            stalled = if population[0].score.rank(best).is_lt() { 0 } else { stalled + 1 };
        }
        Ok(population.swap_remove(0))
    }

    /// Swaps one row at a time, while any swap is better.
    fn climb(&mut self, mut best: Entry) -> Outcome<()> {
        let space = self.scorer.space;
        let mut moves = space.moves(&best.build);
        while !moves.is_empty() && self.is_within(1.0 + OVERRUN) {
            let some = 0..moves.len().min(2 * POPULATION);
            let some = some
                .map(|_| space.moved(&best.build, moves.swap_remove(below(&mut self.dice, moves.len()))))
                .collect();
            let found = self.entries(some)?.into_iter().min_by(|a, b| a.score.rank(b.score));
            if let Some(better) = found.filter(|it| it.score.rank(best.score).is_lt()) {
                (moves, best) = (space.moves(&better.build), better);
            }
        }
        Ok(())
    }

    /// The best builds are mostly dear ones, so the cheap end of the frontier gets a look of its own.
    fn widen_frontier(&mut self) -> Outcome<()> {
        while !self.leaders.frontier.is_empty() && self.is_within(1.0) {
            let (space, frontier, dice) = (self.scorer.space, &self.leaders.frontier, &mut self.dice);
            let near = |_| {
                let Entry { mut build, score } = frontier[below(dice, frontier.len())].clone();
                (0..=below(dice, 2)).for_each(|_| space.mutate(&mut build, dice));
                (build, score.cost)
            };
            let (builds, costs): (Vec<_>, Vec<_>) = (0..4 * POPULATION).map(near).unzip();
            let screened = self.scorer.screen(&builds.concat(), &self.progress())?;
            // Most changes make a cheap build dearer, and few of those are needed.
            let is_wanted = |at: &usize| screened[*at].cost <= costs[*at] || at.is_multiple_of(4);
            self.entries((0..builds.len()).filter(is_wanted).map(|at| builds[at].clone()).collect())?;
        }
        Ok(())
    }
}
