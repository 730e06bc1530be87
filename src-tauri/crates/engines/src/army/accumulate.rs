//! Adds battles up.

use prumo_sim::{Accumulator, Outcome};

use super::battle::Battle;
use super::results::{ArmyResults, StackResults};
use super::{ATTACKERS, DEFENDERS};

fn add_at(sums: &mut Vec<f64>, at: usize, amount: f64) {
    if at >= sums.len() {
        sums.resize(at + 1, 0.0);
    }
    sums[at] += amount;
}

fn add_all(sums: &mut Vec<f64>, more: Vec<f64>) {
    more.into_iter().enumerate().for_each(|(at, amount)| add_at(sums, at, amount));
}

impl ArmyResults {
    pub(super) fn add(&mut self, battle: &mut Battle<'_>, winner: Option<usize>, run: u64) -> Outcome<()> {
        let muster = battle.scene.muster;
        if self.stacks.is_empty() {
            self.stacks.extend(muster.stacks.iter().map(|stack| StackResults {
                id: battle.scene.setup.project.id_of(stack.mapped.row),
                name: stack.mapped.name.clone(),
                is_attacker: stack.side == ATTACKERS,
                start: stack.start,
                ..StackResults::default()
            }));
        }
        let (mut left, width) = ([0.0; 2], muster.stacks.len());
        for (at, (own, stack)) in self.stacks.iter_mut().zip(&muster.stacks).enumerate() {
            let (survivors, mut before) = (battle.left(at)?, stack.start);
            left[stack.side] += survivors;
            own.left.add(survivors, run);
            own.kills.add(battle.killed[at], run);
            for (round, counts) in battle.history.chunks(width).enumerate() {
                add_at(&mut own.losses, round, before - counts[at]);
                before = counts[at];
            }
        }
        for side in [ATTACKERS, DEFENDERS] {
            self.left[side].add(left[side], run);
            let mut before = 0.0;
            for (round, counts) in battle.history.chunks(width).enumerate() {
                let lost = muster.starts[side] - counts[muster.sides[side].clone()].iter().sum::<f64>();
                add_at(&mut self.squares[side], round, lost * lost - before);
                before = lost * lost;
            }
        }
        let share = |side: usize| left[side] / muster.starts[side];
        self.raised_margin.add(1.0 + share(ATTACKERS) - share(DEFENDERS), run);
        self.rounds.add(battle.scene.round as f64, run);
        self.endings[winner.unwrap_or(2)] += 1;
        self.has_chance |= battle.scene.has_drawn;
        self.cut_short += u64::from(battle.is_cut_short());
        Ok(())
    }
}

impl Accumulator for ArmyResults {
    fn merge(&mut self, later: Self) {
        if self.stacks.is_empty() {
            *self = later;
            return;
        }
        self.endings = std::array::from_fn(|at| self.endings[at] + later.endings[at]);
        self.has_chance |= later.has_chance;
        self.cut_short += later.cut_short;
        self.rounds.merge(later.rounds);
        self.raised_margin.merge(later.raised_margin);
        self.left.iter_mut().zip(later.left).for_each(|(own, later)| own.merge(later));
        self.squares.iter_mut().zip(later.squares).for_each(|(own, later)| add_all(own, later));
        for (own, later) in self.stacks.iter_mut().zip(later.stacks) {
            own.left.merge(later.left);
            own.kills.merge(later.kills);
            add_all(&mut own.losses, later.losses);
        }
    }
}
