//! The engines, and the statistics of their runs. It does no I/O.
//!
//! An engine owns only the passing of time, and asks the project for every number. What it asks is declared in
//! `prumo_model::engine`. A [`Lab`] runs scenarios for the formulas that read them, and keeps the results.

mod arena;
pub mod army;
mod caveat;
pub mod combat;
mod fight;
pub mod journey;
mod lab;
mod part;
mod runner;
mod sample;
mod setup;
mod statistics;
mod stats;

use std::any::Any;

use prumo_formula::Error;

pub use caveat::{Cap, Caveat, Cutoff};
pub use lab::Lab;
pub use part::{Growth, Part};
pub use runner::Control;
pub use sample::Sample;
pub use setup::{Effort, Setup, Study};
pub use statistics::{Estimate, Measured, Readout, Spread};

type Outcome<T> = Result<T, Error>;

/// What the runs of a scenario came to. It holds names, and nothing that is only valid in one open project.
pub trait Results: Any + Send + Sync + std::fmt::Debug {
    fn runs(&self) -> u64;
    /// One of the engine's declared results.
    fn read(&self, name: &str, arguments: &[Argument]) -> Outcome<Readout>;
    /// About how much memory it holds.
    fn bytes(&self) -> usize;
}

/// A row is given by its key.
#[derive(Clone, Debug)]
pub enum Argument {
    Number(f64),
    Name(String),
}

struct Engine {
    name: &'static str,
    /// Names what is wrong with a set-up, without running it.
    check: fn(&Setup<'_>) -> Outcome<()>,
    run: fn(&Setup<'_>, &Control) -> Outcome<Sample>,
}

static ENGINES: &[Engine] = &[
    Engine { name: "fight", check: combat::check, run: combat::run },
    Engine { name: "arena", check: combat::check, run: combat::run },
    Engine { name: "army", check: army::check, run: army::run },
    Engine { name: "journey", check: journey::check, run: journey::run },
];

impl Setup<'_> {
    fn engine(&self) -> Outcome<&'static Engine> {
        let engine = ENGINES.iter().find(|engine| engine.name == self.scenario.engine);
        engine.ok_or_else(|| self.fault("Its engine is not in this version of Prumo."))
    }

    /// What keeps it from running, if that can be told beforehand.
    pub fn check(&self) -> Outcome<()> {
        (self.engine()?.check)(self)
    }

    /// Runs it, with no cache.
    pub fn run(&self, control: &Control) -> Outcome<Sample> {
        (self.engine()?.run)(self, control)
    }
}

impl Argument {
    fn name(&self) -> String {
        match self {
            Self::Number(number) => prumo_formula::number_text(*number),
            Self::Name(name) => name.clone(),
        }
    }

    fn share(&self) -> Outcome<f64> {
        match self {
            Self::Number(share) if (0.0..=1.0).contains(share) => Ok(*share),
            other => {
                Err(Error::new(format!("Expected a share from 0% to 100%, but found {}.", other.name())))
            }
        }
    }
}
