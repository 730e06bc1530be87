//! What commands take and give, gathered from the features for the command line. The TypeScript types are generated from these.
//!
//! Ids travel as text, because JavaScript loses integers above 2^53.

pub use crate::export::api::*;
pub use crate::grid::api::*;
pub use crate::import::api::*;
pub use crate::outline::api::*;
pub use crate::projects::api::*;
pub use crate::tables::api::*;
pub use crate::team::api::*;
pub use prumo_analysis::{AimAt as SolveAim, Change as SolveChange};
pub use prumo_chart::{Canvas, Drawing, Notation, Theme};
pub use prumo_merge::{ConflictKind, Side as MergeSide};
pub use prumo_model::curve::RateRange;
pub use prumo_model::{Approval, ChartKind, ColumnType};
pub use prumo_present::*;
pub use prumo_present::{charts::*, curves::*, explain::*, review::*, timeline::TimelineView, tuning::*};

pub use crate::jobs::*;
pub use crate::scenarios::api::*;
pub use crate::{formulas::*, review::*, tuning::*};
