//! Several people, one project: comparing and merging copies, git, and other programs' changes to the open file.

mod diff;
mod git;
mod merging;
mod watching;

pub use diff::{Diff, DiffLine};
pub use git::{GitSetup, set_up_git};
pub use merging::MergeOutcome;
pub(crate) use watching::Rescue;
