//! Questions about a project: do its targets hold, what would meet them, and what shape are its curves.
//! It does no I/O, and changes nothing: what it tries, it tries on what-ifs.

mod bins;
mod changes;
mod cost;
mod fit;
mod merge;
mod metrics;
mod observed;
mod solve;
mod targets;

pub use bins::Bins;
pub use changes::{ChangeKind, Shown, TypedChange, changes, field_text, row_text};
pub use cost::{CostFit, NoFit, Outclassed, Priced, Weight, fit_cost, outclassed};
pub use fit::{Fit, fit};
pub use merge::{Conflict, ConflictKind, Merged, Side, merge};
pub use metrics::{Mark, Metrics, metrics};
pub use observed::{Observed, observe};
pub use solve::{Cancelled, Fix, Fixes, Goal, Solution, Variable, fixes, solve};
pub use targets::{Band, RowVerdicts, Status, Verdict, judge};
