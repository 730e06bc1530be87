//! Players who reuse the first players' fights, against the same players playing every one.

use std::path::Path;

use prumo_engines::journey::JourneyResults;
use prumo_engines::population::Players;
use prumo_model::Project;
use prumo_sim::{Effort, Setup, Simulator};

use crate::game::Game;
use crate::journey::hunting;

/// A third of the blows miss, so that some fights are lost.
fn chancy(settings: &[&str]) -> Game {
    hunting(&[], "")
        .with(&["duel.hit=if(chance(2/3), attacker.attack, 0)", "units.rat.attack=16"])
        .with(settings)
}

#[test]
fn without_chance_a_reused_fight_is_the_fight_itself() {
    // As with every fight played: 24 rats of 20 s, and 10 gold each.
    hunting(&[], "full_players = 2")
        .with(&["s.runs=9"])
        .gives(&[("s.hours_to(4, 90%) * 3600", 24.0 * 20.0 - 8.0), ("s.earned(money.gold)", 240.0)]);
}

#[test]
fn lost_fights_come_as_often_as_when_all_are_played() {
    let (played, reused) = (chancy(&["s.runs=2000"]), chancy(&["s.runs=2000", "s.full_players=500"]));
    let (hours, losses) = (played.number("s.hours"), played.number("s.losses"));
    assert!(losses > 1.0 && losses != reused.number("s.losses"), "{losses}");
    reused.near("s.hours", hours, 0.02 * hours);
    reused.near("s.losses", losses, 0.1 * losses);
}

#[test]
fn threads_change_nothing_and_a_timeline_is_the_player_that_was_counted() {
    let game = chancy(&["s.runs=41", "s.full_players=6"]);
    let under = |threads| {
        let game = Game(Simulator::vary(&game.0.simulated_by(None), |simulator| {
            simulator.control.threads = Some(threads)
        }));
        ["s.hours_to(4, 10%)", "s.hours_to(4, 90%)", "s.losses"].map(|it| game.number(it))
    };
    assert_eq!(under(1), under(3));

    let variant = game.variant();
    let setup = Setup::new(&game.0, &variant, Effort::default()).unwrap();
    let hours: f64 = (0..41)
        .map(|run| prumo_engines::journey::timeline(&setup, run).unwrap().moments.last().unwrap().hours)
        .sum();
    let counted = JourneyResults::of(&game.0, &variant).unwrap().levels[3].arrival.hours.mean();
    assert!((hours / 41.0 - counted).abs() < 1e-9, "{hours} {counted}");
}

#[test]
fn the_medians_of_the_auto_battler_stay_within_two_percent() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../data/auto-battler");
    prumo_engines::install();
    let game = Game(Simulator::default().attach(&Project::new(prumo_store::text::pack(&sample).unwrap())))
        .with(&["journey.runs=120", "journey.last_level=20", "journey.milestones=[]"]);
    let (played, reused) =
        (game.with(&["journey.full_players=120"]), game.with(&["journey.full_players=30"]));
    assert_ne!(played.number("journey.fights"), reused.number("journey.fights"));
    for median in ["journey.hours_to(10)", "journey.hours_to(15)", "journey.hours_to(20)"] {
        let hours = played.number(median);
        reused.near(median, hours, 0.02 * hours);
    }
}
