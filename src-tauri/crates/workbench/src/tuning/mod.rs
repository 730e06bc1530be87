//! Solving, sweeps, sensitivity and paces: `analysis` does the work, and these put it in the designer's words.

mod fixes;
mod influences;
mod limits;
mod obstacles;
mod overlays;
mod paces;
mod pictures;
mod proposals;
mod seeds;
mod suggestions;
mod sweeps;
mod tunables;
mod watching;

pub(crate) use limits::Limited;
pub(crate) use obstacles::sentences;
pub(crate) use proposals::{changes, preferences, vet};
pub(crate) use sweeps::{csv, run_sweep};
pub(crate) use tunables::tunable;

use prumo_model::Target;

use crate::api::Measured;

impl Measured {
    pub(crate) fn of(target: &Target) -> Self {
        Self { name: target.name.clone(), unit: target.unit.clone(), min: target.min, max: target.max }
    }

    pub(crate) fn named(name: impl Into<String>, unit: &str) -> Self {
        Self { name: name.into(), unit: unit.to_owned(), ..Self::default() }
    }
}
