//! What commands take and give. The TypeScript types are generated from these.
//!
//! Ids travel as text, because JavaScript loses integers above 2^53.

mod export;
mod files;
mod grid;
mod import;
mod outline;
mod table;
mod team;

pub use export::*;
pub use files::*;
pub use grid::*;
pub use import::*;
pub use outline::*;
pub use prumo_chart::{Canvas, Drawing, Notation, Theme};
pub use prumo_present::*;
pub use prumo_present::{charts::*, curves::*, explain::*, review::*, timeline::TimelineView, tuning::*};
pub use table::*;
pub use team::*;

pub use crate::jobs::*;
pub use crate::scenarios::api::*;
pub use crate::{charts::*, curves::*, formulas::*, pictures::*, review::*, targets::*, tuning::*};
