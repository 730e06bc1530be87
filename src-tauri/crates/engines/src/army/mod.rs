//! The `army` engine: stacks of troops that strike once a round.

mod accumulate;
mod battle;
pub mod declaration;
mod muster;
mod results;
mod scene;

pub use results::{ArmyResults, StackResults};
pub(crate) use results::{check, run};

/// Places in whatever is kept by side.
const ATTACKERS: usize = 0;
const DEFENDERS: usize = 1;

pub(crate) static ENGINE: crate::Engine = crate::Engine {
    runner: prumo_sim::Runner { declaration: &declaration::DECLARATION, check, run },
    pacing: None,
};
