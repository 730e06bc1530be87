//! The expected figures are from separate programs: those in `benches/src/economy`, and one for the builder.

use super::{gives, near};
use crate::project::Project;

#[test]
fn the_idle_game_buys_what_pays_back_soonest() {
    let project = Project::sample("idle");
    gives(&project, &["goal=1e12", "prestige_at=0"], &[("economy.hours", 6.111_199_084)]);
    let long = [("economy.hours", 1_741.333_13), ("economy.actions_done", 18_898.0)];
    near(&project, &["goal=1e18", "prestige_at=1.5"], 1e-4, &long);
}

#[test]
fn builders_and_gems_shorten_the_way_to_the_last_hall() {
    let project = Project::sample("base-builder");
    for (change, days) in
        [("builders=2", 182.0 / 3.0), ("builders=1", 70.0), ("gems_per_visit=30", 148.0 / 3.0)]
    {
        gives(&project, &[change], &[("economy.days_to(milestones.hall_8)", days)]);
    }
}

#[test]
fn three_installs_in_a_hundred_finish_the_season() {
    // Three standard errors of 20,000 players.
    near(
        &Project::sample("season-pass"),
        &[],
        0.0036,
        &[("economy.arrival_rate(milestones.pass_done)", 0.0295)],
    );
}
