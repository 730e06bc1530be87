//! What a project looks like to people: answers as data, and pictures. It holds no session and does no I/O.

pub mod caveats;
mod common;
mod failure;
mod form;
mod picture;
pub mod playtests;
pub mod show;
mod target;
pub mod timeline;

pub use common::*;
pub use form::*;
pub use picture::*;
pub use target::*;

/// What every command gives.
pub type Answer<T> = Result<T, Failure>;
