//! What a project looks like to people: answers as data, and pictures. It holds no session and does no I/O.

pub mod caveats;
pub mod charts;
mod common;
pub mod curves;
pub mod explain;
mod failure;
mod form;
pub mod forms;
pub mod naming;
pub mod odds;
mod picture;
pub mod playtests;
pub mod report;
pub mod review;
pub mod searches;
pub mod show;
mod target;
pub mod targets;
pub mod timeline;
pub mod tuning;

pub use common::*;
pub use form::*;
pub use picture::*;
pub use prumo_analysis::Status;
pub use prumo_model::{DecimalMark, Kind, TimeUnit};
pub use target::*;

/// What every command gives.
pub type Answer<T> = Result<T, Failure>;
