//! How far a formula could be off, given how far the results that it reads could be.
//!
//! Each result in turn is moved to the ends of its interval, and the effects are added as independent errors are.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use prumo_formula::Value;
use prumo_model::{Outcome, Project};

use super::Lab;
use crate::Estimate;

/// More results than this are moved all together, which errs on the wide side.
const MOVED_ALONE: usize = 12;

#[derive(Clone, Debug)]
pub struct Measured {
    pub value: Outcome,
    /// Of 95%, for a number that reads a simulation.
    pub interval: Option<(f64, f64)>,
    /// The most runs behind any result that it reads; 0 if it reads none.
    pub runs: u64,
    /// It is a condition, which noise could turn.
    pub may_turn: bool,
}

#[derive(Debug, Default)]
pub(super) struct Probe(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    /// The results that are not exact.
    reads: Vec<u64>,
    runs: u64,
    /// Which to move, or else all; and whether up.
    moved: Option<(Option<u64>, bool)>,
}

impl Probe {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn read(&self, key: u64, estimate: Estimate, runs: u64) -> f64 {
        let mut state = self.lock();
        match state.moved {
            Some((which, is_up)) if which.is_none_or(|it| it == key) => {
                return if is_up { estimate.high } else { estimate.low };
            }
            Some(_) => {}
            None => {
                state.runs = state.runs.max(runs);
                if estimate.low < estimate.high
                    && state.reads.len() <= MOVED_ALONE
                    && !state.reads.contains(&key)
                {
                    state.reads.push(key);
                }
            }
        }
        estimate.value
    }
}

impl Lab {
    /// Computes a formula with its interval. It works as well on a project without a lab.
    pub fn measure(project: &Project, formula: &dyn Fn(&Project) -> Outcome) -> Measured {
        let plain = |value| Measured { value, interval: None, runs: 0, may_turn: false };
        let Some(lab) = Self::of(project).filter(|_| project.scenarios().next().is_some()) else {
            return plain(formula(project));
        };
        let probe = Arc::new(Probe::default());
        let project = Self { probe: Some(Arc::clone(&probe)), ..lab.clone() }.attach(project);
        let value = formula(&project);
        let State { reads, runs, .. } = std::mem::take(&mut *probe.lock());
        let mut measured = Measured { runs, ..plain(value) };
        let Some(middle) = measured.value.as_ref().ok().filter(|_| runs > 0) else { return measured };
        let moves =
            if reads.len() > MOVED_ALONE { vec![None] } else { reads.into_iter().map(Some).collect() };
        let (mut below, mut above) = (0.0_f64, 0.0_f64);
        for which in moves {
            let ends = [false, true].map(|is_up| {
                probe.lock().moved = Some((which, is_up));
                formula(&project).ok()
            });
            measured.may_turn |=
                matches!(middle, Value::Boolean(_)) && ends.iter().flatten().any(|end| end != middle);
            let offsets = ends.iter().flatten().filter_map(|end| Some(end.number()? - middle.number()?));
            below = below.hypot(offsets.clone().fold(0.0, f64::min));
            above = above.hypot(offsets.fold(0.0, f64::max));
        }
        measured.interval = middle.number().map(|middle| (middle - below, middle + above));
        measured
    }
}
