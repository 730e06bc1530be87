//! The engines, against fights worked out by hand.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod arena;
mod army;
mod caveats;
mod choices;
mod coverage;
mod effects;
mod errors;
mod fight;
mod fight_cache;
mod game;
mod journey;
mod loot;
mod plans;
mod recipes;
mod records;
mod renames;
mod rosters;
mod setups;
mod simulator;
mod skills;
mod small_fight;
mod trials;
mod triggers;
mod variables;
