//! The `army` engine: stacks of troops that strike once a round.

mod accumulate;
mod battle;
pub mod declaration;
mod examples;
mod muster;
mod results;
mod scene;
mod template;
mod views;

pub use results::{ArmyResults, StackResults};
pub(crate) use results::{check, run};

/// Places in whatever is kept by side.
const ATTACKERS: usize = 0;
const DEFENDERS: usize = 1;

pub(crate) static ENGINE: crate::Engine = crate::Engine {
    runner: prumo_sim::Runner { declaration: &declaration::DECLARATION, check, run },
    views: &views::VIEWS,
    template: template::TEMPLATE,
    examples: examples::EXAMPLES,
    pacing: None,
};
