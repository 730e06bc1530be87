//! The scenario page: its form, and the studies behind its tabs.

mod form;
mod readings;
pub(crate) mod study;

pub(crate) use study::Studies;
