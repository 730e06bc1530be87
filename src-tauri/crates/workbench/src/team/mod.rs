//! Several people, one project: comparing and merging copies, git, and other programs' changes to the open file.

pub(crate) mod api;
mod diff;
mod git;
mod merging;
mod sources;
mod watching;

pub use diff::{Diff, DiffLine};
pub(crate) use git::is_of_merge_driver;
pub use git::{GitSetup, mend_git_setup, set_up_git};
pub use merging::MergeOutcome;
pub(crate) use watching::Rescue;
