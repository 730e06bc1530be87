//! What engines share: a scenario as they read it, rule calls, the runner, the cache and the statistics. It does no I/O.
//!
//! A [`Simulator`] runs scenarios for the formulas that read them, and keeps the results.

mod caveat;
mod host;
mod mapped_row;
mod rule;
mod runner;
mod sample;
mod setup;
mod simulator;
mod statistics;
mod streams;

use std::any::Any;
use std::sync::OnceLock;

use prumo_formula::{Error, Value};
use prumo_model::engine::Declaration;

pub use caveat::{Cap, Capped, Caveat, Cut, Cutoff, Limit};
pub use host::{CREATE_NO_WINDOW, Consents, Host};
pub use mapped_row::{Growth, KEY_SEPARATORS, MappedRow, did_you_mean, waves_in};
pub use rule::{PlanKey, Rule, Scene, grown, plan_failed};
pub use runner::{Accumulator, Control};
pub use sample::{Batches, Sample};
pub use setup::{Effort, ScenarioVariant, Setup, value_formula};
pub use simulator::{Simulator, install_search_reader};
pub use statistics::{BATCHES, Estimate, Evidence, Histogram, Input, Measured, Readout, margin};
pub use streams::Streams;

pub type Outcome<T> = Result<T, Error>;

/// What the runs of a scenario came to. It holds names, and nothing that is only valid in one open project.
pub trait Results: Any + Send + Sync + std::fmt::Debug {
    fn runs(&self) -> u64;
    /// One of the engine's declared results.
    fn read(&self, name: &str, arguments: &[Argument]) -> Outcome<Readout>;
    /// The names of the results that the project defines, which `read` takes too.
    fn recorded(&self) -> Vec<arcstr::ArcStr> {
        Vec::new()
    }
    /// The level that counts as the end, where players go through levels.
    fn last_level(&self) -> Option<usize> {
        None
    }
    /// About how much memory it holds.
    fn bytes(&self) -> usize;
}

#[derive(Clone, Debug)]
pub enum Argument {
    Number(f64),
    Name(String),
    /// Its table's name, and its key.
    Row(String, String),
}

/// The part of an engine that runs scenarios.
pub struct Runner {
    pub declaration: &'static Declaration,
    /// Names what is wrong with a set-up, without running it.
    pub check: fn(&Setup<'_>) -> Outcome<()>,
    pub run: fn(&Setup<'_>, &Control) -> Outcome<Sample>,
    /// Whether the scenario would take this value for a setting anyway, so that a variant can share its runs.
    pub is_usual: fn(&Setup<'_>, &str, &Value) -> bool,
    /// A hash of what its runs depend on outside the project.
    pub outside: Option<fn(&Setup<'_>, &Host) -> u64>,
}

static RUNNERS: OnceLock<Vec<&'static Runner>> = OnceLock::new();

/// Makes engines known to every project in this process. Only the first call counts.
pub fn install(runners: impl IntoIterator<Item = &'static Runner>) {
    let runners = RUNNERS.get_or_init(|| runners.into_iter().collect());
    prumo_model::engine::install(runners.iter().map(|it| it.declaration));
}

impl Setup<'_> {
    fn engine(&self) -> Outcome<&'static Runner> {
        let mut runners = RUNNERS.get().into_iter().flatten().copied();
        let runner = runners.find(|it| it.declaration.name == self.scenario.engine);
        runner.ok_or_else(|| self.fault("Its engine is not in this version of Prumo."))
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
    pub fn name(&self) -> String {
        match self {
            Self::Number(number) => prumo_formula::number_text(*number),
            Self::Name(name) | Self::Row(_, name) => name.clone(),
        }
    }

    pub fn share(&self) -> Outcome<f64> {
        match self {
            Self::Number(share) if (0.0..=1.0).contains(share) => Ok(*share),
            other => {
                Err(Error::new(format!("Expected a share from 0% to 100%, but found {}.", other.name())))
            }
        }
    }
}
