//! The samples with variables and triggers, against separate programs that play the same rules.

use super::{gives, near};
use crate::project::Project;

/// Each result comes with its tolerance: about four standard errors of 1,000 runs against the program's 10,000.
#[track_caller]
fn agrees(project: &Project, scenario: &str, what_if: &[&str], results: &[(&str, f64, f64)]) {
    let runs = format!("{scenario}.runs=1000");
    let errors: Vec<String> = results
        .iter()
        .map(|(name, wanted, tolerance)| format!("({scenario}.{name} - {wanted}) / {tolerance}"))
        .collect();
    let cases: Vec<(&str, f64)> = errors.iter().map(|it| (it.as_str(), 0.0)).collect();
    near(project, &[what_if, &[&runs]].concat(), 1.0, &cases);
}

/// The figures are those of `benches/src/combat/jrpg.py`.
#[test]
fn the_jrpgs_boss_and_dungeon() {
    let project = Project::sample("jrpg");
    let longer = ["monsters.boss.hp=9500", "monsters.boss.attack=66", "potions=1"];
    for (scenario, what_if, [wins, seconds, mp_left]) in [
        ("boss_fight", &[][..], [0.6486, 11.161, 80.27]),
        ("boss_fight", &longer, [0.133, 12.381, 64.07]),
        ("dungeon", &[], [0.5839, 19.565, 21.66]),
        ("dungeon", &["monsters.orc.attack=56", "potions=1"], [0.6026, 19.669, 20.19]),
    ] {
        let results = [("win_rate", wins, 0.065), ("seconds", seconds, 0.2), ("mp_left", mp_left, 2.5)];
        agrees(&project, scenario, what_if, &results);
    }
}

/// The figures are those of `benches/src/combat/deck.py`.
#[test]
fn the_deck_builders_run() {
    let project = Project::sample("deck-builder");
    agrees(&project, "run", &[], &[("win_rate", 0.3309, 0.06), ("floors_cleared", 6.8315, 0.15)]);
    let restless = ["start_hp=60", "energy=4", "rest_heal=0"];
    agrees(&project, "run", &restless, &[("win_rate", 0.1056, 0.04), ("floors_cleared", 5.9969, 0.15)]);
}

/// The lane has no chance, so a program that walks its creeps second by second gives these exactly.
#[test]
fn the_lanes_leaks() {
    let project = Project::sample("tower-defense");
    for (creeps, hp, leaks) in [(14, 60, 11.0), (8, 40, 0.0), (8, 100, 7.0), (40, 40, 32.0), (40, 60, 37.0)] {
        let (creeps, hp) = (format!("lane_creeps={creeps}"), format!("lane_creep_hp={hp}"));
        gives(&project, &[&creeps, &hp], &[("lane.leaks", leaks)]);
    }
}
