//! The commands of the command line, which names things as formulas do, and reads numbers alike in every locale.
//!
//! Unlike the window, it refuses a formula or a setting that cannot work: a script has no one to mend it.

mod changing;
mod exporting;
mod fitting;
mod reading;
mod reviewing;
mod searching;
mod simulating;
mod solving;
mod sweeping;
mod varying;

pub use crate::team::{Diff, DiffLine, GitSetup, MergeOutcome, mend_git_setup, set_up_git};
pub use exporting::{Delivery, ExportNamed};
pub use fitting::Fitted;
pub use prumo_present::report::Plain;
pub use prumo_present::searches::{BestBuilds, MeasuredBuild, Tiers, tier};
pub use reading::{Checked, Evaluation};
pub use searching::{Asked, pick_fields};
pub use simulating::{Simulate, Simulated};
pub use solving::{Solve, Solved, SolvedGoal};
