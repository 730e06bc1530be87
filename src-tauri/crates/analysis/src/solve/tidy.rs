//! Makes an answer one that a designer would keep: no needless change, and no needless digits.

use std::rc::Rc;

use super::AimAt;
use super::aim::Aim;
use super::trials::{Trial, Trials, Tried};
use crate::variable::in_digits;

struct Tidier<'a, 'b> {
    trials: &'a mut Trials<'b>,
    /// What was found. Everything is held against this, so that small losses do not add up.
    found: Rc<Trial>,
    kept: Rc<Trial>,
}

pub(super) fn tidy(trials: &mut Trials) -> Rc<Trial> {
    trials.budget = trials.all.len() + 20 + 30 * trials.rulers.len().min(1000);
    let found = Rc::clone(&trials.best);
    let mut tidier = Tidier { trials, kept: Rc::clone(&found), found };
    // Whatever ends it early, what is kept is sound.
    tidier.put_back().and_then(|()| tidier.draw_back()).and_then(|()| tidier.shorten()).ok();
    tidier.kept
}

impl Tidier<'_, '_> {
    fn is_as_good(&self, trial: &Trial) -> bool {
        let (trials, found) = (&*self.trials, &*self.found);
        let mut goals = trials.live(trial).map(|(goal, aim, it)| (aim, it, &found.verdicts[goal]));
        match trials.is_met(found) {
            true => {
                trials.is_met(trial)
                    && goals.all(|(aim, it, was)| {
                        let [now, was] = [it, was].map(|it| aim.offset(it).map_or(f64::INFINITY, f64::abs));
                        now <= if was == 0.0 { 0.0 } else { was + 0.03 }
                    })
            }
            false => {
                trial.gaps() <= found.gaps()
                    && trials.cost(trial) <= trials.cost(found) * 1.001
                    && goals.all(|(_, it, was)| it.is_met() || !was.is_met())
            }
        }
    }

    fn offer(&mut self, trial: Rc<Trial>) -> bool {
        let is_taken = self.is_as_good(&trial);
        if is_taken {
            self.kept = trial;
        }
        is_taken
    }

    /// The user asked for no more change than takes each goal into its band.
    fn is_sparing(&self) -> bool {
        self.trials.ambition.aim_at == AimAt::Inside
    }

    /// Whether a rounder number would take a goal that should be just inside its band well into it.
    fn strays(&self, trial: &Trial) -> bool {
        let shift = |(goal, aim, now): (usize, &Aim, _)| {
            Some(aim.place(now)? - aim.place(&self.kept.verdicts[goal])?)
        };
        self.is_sparing() && self.trials.live(trial).filter_map(shift).any(|by| by.abs() > 0.15)
    }

    /// Leaves alone each variable that was not needed.
    fn put_back(&mut self) -> Tried<()> {
        for variable in self.trials.changed(&self.kept) {
            let mut values = self.kept.values.clone();
            values[variable] = self.trials.start.values[variable];
            let trial = self.trials.at(&values)?;
            self.offer(trial);
        }
        Ok(())
    }

    /// On a stair, or past the end of an open band, less of the same change does as well.
    fn draw_back(&mut self) -> Tried<()> {
        let (far, start) = (Rc::clone(&self.kept), Rc::clone(&self.trials.start));
        let back = self.trials.moves(&far, &start);
        let (mut good, mut bad, mut share) = (0.0, 1.0, 0.1);
        let halvings = if self.trials.is_costly { 3 } else { 9 };
        for _ in 0..halvings + if self.is_sparing() { 2 } else { 0 } {
            let trial = self.trials.moved(&far, back.iter().map(|by| by * share).enumerate())?;
            match self.offer(trial) {
                true => good = share,
                false if good == 0.0 && !self.is_sparing() => break,
                false => bad = share,
            }
            share = f64::midpoint(good, bad);
        }
        Ok(())
    }

    fn shorten(&mut self) -> Tried<()> {
        let changed = self.trials.changed(&self.kept);
        self.round(&changed, if self.trials.is_costly { 2 } else { 1 })?;
        if !self.trials.is_costly && changed.len() > 1 {
            changed.iter().try_for_each(|variable| self.round(&[*variable], 1))?;
        }
        Ok(())
    }

    /// Takes the fewest digits that are as good, and not much more of a change.
    fn round(&mut self, variables: &[usize], fewest: usize) -> Tried<()> {
        let most_change = if self.is_sparing() { 1.02 } else { 1.1 } * self.trials.change(&self.kept);
        for digits in fewest..15 {
            let mut nearest = self.kept.values.clone();
            let mut further = nearest.clone();
            for &at in variables {
                // The 1 of a growth of 1.15 is no digit.
                let digits = digits + usize::from(self.trials.rulers[at].unit < 0.5);
                let (value, start) = (nearest[at], self.trials.start.values[at]);
                nearest[at] = in_digits(value, digits);
                let last_place = libm::pow(10.0, libm::log10(value.abs()).floor() + 1.0 - digits as f64);
                let falls_short = (nearest[at] - value) * (value - start) < 0.0;
                let past = in_digits(nearest[at] + last_place.copysign(value - start), digits);
                further[at] = if falls_short { past } else { nearest[at] };
            }
            // At the edge of a stair, only rounding onward stays on it.
            for values in [nearest, further].into_iter().take(if self.trials.is_costly { 1 } else { 2 }) {
                let rounded = Trial { values, verdicts: Vec::new() };
                if self.trials.change(&rounded) <= most_change {
                    let trial = self.trials.at(&rounded.values)?;
                    if !self.strays(&trial) && self.offer(trial) {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }
}
