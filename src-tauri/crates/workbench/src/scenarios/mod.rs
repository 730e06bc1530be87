//! The scenario page: its form, and the studies behind its tabs.

mod army;
mod form;
mod lineup;
mod new_army;
mod offers;
mod readings;
pub(crate) mod study;

pub(crate) use lineup::explain_part;
pub(crate) use offers::add_offers;
pub(crate) use readings::formula;
