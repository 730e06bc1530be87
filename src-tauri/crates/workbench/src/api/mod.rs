//! What commands take and give. The TypeScript types are generated from these.
//!
//! Ids travel as text, because JavaScript loses integers above 2^53.

mod army;
mod export;
mod fight;
mod files;
mod grid;
mod import;
mod journey;
mod labs;
mod outline;
mod scenario;
mod table;
mod team;

pub use army::*;
pub use export::*;
pub use fight::*;
pub use files::*;
pub use grid::*;
pub use import::*;
pub use journey::*;
pub use labs::*;
pub use outline::*;
pub use prumo_chart::{Canvas, Drawing, Notation, Theme};
pub use prumo_present::*;
pub use prumo_present::{charts::*, curves::*, explain::*, review::*, timeline::TimelineView, tuning::*};
pub use scenario::*;
pub use table::*;
pub use team::*;

pub use crate::jobs::*;
pub use crate::{
    charts::*, curves::*, explain::*, formulas::*, pictures::*, review::*, targets::*, tuning::*,
};
