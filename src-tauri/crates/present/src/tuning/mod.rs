//! Solving, sweeps, sensitivity and paces: `analysis` does the work, and these put it in the designer's words.

mod arrivals;
mod fixes;
mod influences;
mod limits;
mod obstacles;
mod overlays;
mod paces;
mod pictures;
mod solving;
mod suggestions;
mod sweeps;
mod tunables;

use prumo_model::Target;
use serde::Serialize;
use ts_rs::TS;

pub use self::arrivals::{ArrivalRequest, ArrivalView, arrival_personas, arrivals, rigid_curve};
pub use self::fixes::{Fixes, fixes};
pub use self::influences::{Influences, influences};
pub use self::limits::Limited;
pub use self::obstacles::sentences;
pub use self::overlays::{overlays, rows_picture};
pub use self::paces::{PaceView, pace, pace_clocks};
pub use self::solving::{ProposedValue, changes, proposed_value, vet};
pub use self::sweeps::{Sweep, SweepPlan, SweepPoint, SweepView, result_unit};
pub use self::tunables::{Tunable, TunableId, Vary, assignment, search, tunable};

/// A number and where it should be. With the unit `%`, it is a fraction.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Measured {
    pub name: String,
    pub unit: String,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

impl Measured {
    fn of(target: &Target) -> Self {
        Self { name: target.name.clone(), unit: target.unit.clone(), min: target.min, max: target.max }
    }

    fn named(name: impl Into<String>, unit: &str) -> Self {
        Self { name: name.into(), unit: unit.to_owned(), ..Self::default() }
    }
}
