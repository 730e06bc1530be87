//! Questions about a project: do its targets hold, what would meet them, and what shape are its curves.
//! It does no I/O, and changes nothing: what it tries, it tries on what-ifs.

mod arrivals;
mod bins;
mod cost;
mod curve_personas;
mod fit;
mod goal;
mod matchups;
mod metrics;
mod mispricing;
mod observed;
mod pace;
mod paired;
mod search;
mod sensitivity;
mod solve;
mod sweep;
mod targets;
mod variable;
mod watch;

pub use arrivals::{Arrivals, Clock, Reshaped};
pub use bins::Bins;
pub use cost::{CostFit, NoFit, Outclassed, Priced, Weight, fit_cost, outclassed};
pub use curve_personas::{CurvePersona, curve_personas};
pub use fit::{Fit, fit, fit_in_either_form};
pub use goal::Goal;
pub use matchups::{Figure, RoundRobin, Standing, equilibrium, pairing_variant, round_robin};
pub use metrics::{Mark, Metrics, metrics};
pub use mispricing::{Mispriced, Pricing, Scored, pricing};
pub use observed::{Finishers, Observed, Summary, is_elapsed, observe};
pub use pace::{ByLevel, Pace, Paced};
pub use paired::{Measure, Noise, paired_noise};
pub use search::{Allowance, Build, Found, NoBuild, read_search_result, search, search_within, shortlisted};
pub use sensitivity::{Influence, Sensitivity, as_number, sensitivity};
pub use solve::{AimAt, Change, Fix, Fixes, Obstacle, Preferences, Solution, fixes, solve};
pub use sweep::sweep;
pub use targets::{Band, RowVerdicts, Status, Verdict, judge};
pub use variable::{Input, Variable, what_if};
pub use watch::Watch;
