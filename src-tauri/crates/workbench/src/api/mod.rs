//! What commands take and give. The TypeScript types are generated from these.
//!
//! Ids travel as text, because JavaScript loses integers above 2^53.

mod army;
mod chart;
mod curve;
mod export;
mod fight;
mod files;
mod formula;
mod grid;
mod import;
mod journey;
mod labs;
mod outline;
mod review;
mod scenario;
mod table;
mod target;
mod team;
mod tuning;

pub use army::*;
pub use chart::*;
pub use curve::*;
pub use export::*;
pub use fight::*;
pub use files::*;
pub use formula::*;
pub use grid::*;
pub use import::*;
pub use journey::*;
pub use labs::*;
pub use outline::*;
pub use prumo_chart::{Canvas, Drawing, Notation, Theme};
pub use prumo_present::*;
pub use review::*;
pub use scenario::*;
pub use table::*;
pub use target::*;
pub use team::*;
pub use tuning::*;

pub use crate::jobs::*;
pub use crate::pictures::*;
