//! Plays a few fights slowly, to learn why a skill is not used, and which healing comes out under 0.

use std::collections::{BTreeMap, BTreeSet};

use prumo_formula::Output;
use prumo_sim::Outcome;

use super::costs::Price;
use super::{Battle, Combat, Lineup, Unit};

/// The outputs that a minus sign does not turn into their opposite.
pub(super) const HEALING: &[&str] = &["heal", "attacker_heal"];
const MOST_FIGHTS: u64 = 8;
/// Rules run as written here, so long or large fights are probed less.
const MOST_TURNS: f64 = 2000.0;

/// What keeps a unit from an action. The later it is listed, the nearer the action came.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Obstacle {
    Limits,
    /// The most that it had of a variable, and what it needs. A list has no numbers.
    Cost {
        /// The prices before this one, which it could pay.
        paid: usize,
        variable: usize,
        had: f64,
        needs: f64,
    },
    NoTarget,
    Condition,
    None,
}

#[derive(Default)]
pub(super) struct Probe {
    /// By kind of unit, and then the action's place among its own.
    pub nearest: BTreeMap<(usize, usize), Obstacle>,
    /// Each a rule and an output.
    pub below_zero: BTreeSet<(&'static str, String)>,
}

impl Probe {
    pub fn note_outputs(&mut self, rule: &'static str, outputs: &[Output], values: &[f64]) {
        let below = outputs
            .iter()
            .zip(values)
            .filter(|(it, value)| **value < 0.0 && (HEALING.contains(&&*it.name) || rule == "pulse"));
        self.below_zero.extend(below.map(|(it, _)| (rule, it.name.to_string())));
    }
}

impl Battle<'_> {
    pub(super) fn probe(&mut self, lineup: &Lineup) -> Outcome<Probe> {
        let (stream, mut turns) = (self.combat.roster.setup.stream()?, 0.0);
        let units = lineup.allies.len() + lineup.waves.iter().map(Vec::len).sum::<usize>();
        self.combat.time_limit = self.combat.time_limit.min((MOST_TURNS / units as f64).ceil());
        (self.combat.is_plain, self.combat.probe) = (true, Some(Box::default()));
        for run in 0..MOST_FIGHTS {
            // It asks what a fight would not, so a fault here is none of the scenario's.
            if turns > MOST_TURNS || self.play(lineup, stream.keyed(run)).is_err() {
                break;
            }
            turns += self.units().iter().map(|it| it.turns.get()).sum::<f64>();
        }
        Ok(self.combat.probe.take().map(|it| *it).unwrap_or_default())
    }
}

impl Combat<'_> {
    /// Tries each of a unit's actions, and takes none.
    #[cold]
    pub(super) fn probe_actions(&mut self, unit: &Unit) -> Outcome<()> {
        for (at, action) in unit.kind.actions.iter().enumerate() {
            let Some(skill) = &action.skill else { continue };
            self.work_out_prices(unit, skill, action)?;
            let cost = self.unpaid(unit, action).map(|(paid, price)| match price {
                Price::Amount { variable, needs, .. } => Obstacle::Cost {
                    paid,
                    variable: variable.index.into(),
                    had: unit.value_of(variable),
                    needs,
                },
                Price::Items { variable, .. } => {
                    Obstacle::Cost { paid, variable: variable.index.into(), had: 0.0, needs: 0.0 }
                }
            });
            let obstacle = match cost {
                _ if !self.is_within_limits(unit, action) => Obstacle::Limits,
                Some(cost) => cost,
                None if self.gather(unit, action.target, action.reach).is_empty() => Obstacle::NoTarget,
                None if action.chance <= 0.0 || self.target_for(unit, action)?.is_none() => {
                    Obstacle::Condition
                }
                None => Obstacle::None,
            };
            if let Some(probe) = &mut self.probe {
                let nearest = probe.nearest.entry((unit.kind.index, at)).or_insert(obstacle);
                *nearest = if obstacle > *nearest { obstacle } else { *nearest };
            }
        }
        Ok(())
    }
}
