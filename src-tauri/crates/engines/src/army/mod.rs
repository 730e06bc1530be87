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
    runner: prumo_sim::Runner {
        declaration: &declaration::DECLARATION,
        check,
        run,
        is_usual: |_, _, _| false,
        outside: None,
    },
    views: &views::VIEWS,
    template: template::TEMPLATE,
    wiring: crate::wiring::Hooks {
        parts: |parts| {
            ["attackers", "defenders"].into_iter().for_each(|side| parts.add_listed("stack", side))
        },
        outputs: |_, _| Vec::new(),
        unsigned: &["kills", "left"],
        check: |_, _| Ok(Vec::new()),
        runs: 32.0,
        forms: &[],
        fixes: &[],
    },
    examples: examples::EXAMPLES,
    pacing: None,
};
