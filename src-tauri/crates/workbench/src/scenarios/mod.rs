//! A scenario's page: its form, its tabs, and making a new one.

mod combat;
mod creating;
mod explaining;
mod form;
mod lineup;
mod offers;
mod reports;
mod simulating;
mod wiring;

pub(crate) use explaining::{explain_mapping, explain_stat};
pub(crate) use offers::add_offers;
pub(crate) use wiring::findings;

/// What these commands take and give.
pub(crate) mod api {
    pub use prumo_engines::Questions;
    pub use prumo_engines::combat::views::placement::Placement;
    pub use prumo_engines::combat::views::replay::FightReplay;
    pub use prumo_engines::wiring::Severity;
    pub use prumo_present::report::{Block, Report, Tile};

    pub use super::creating::*;
    pub use super::form::*;
    pub use super::lineup::*;
    pub use super::wiring::ScenarioFinding;
}
