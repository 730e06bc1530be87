//! The `army` engine: stacks of troops that strike once a round.

mod battle;
mod muster;
mod results;
mod scene;
mod tally;

pub use results::{ArmyResults, StackResults};
pub(crate) use results::{check, run};

/// Places in whatever is kept by side.
const ATTACKERS: usize = 0;
const DEFENDERS: usize = 1;
