use std::sync::Arc;

use prumo_engines::combat::{Ending, EventKind, FightResults};
use prumo_formula::Stream;
use prumo_sim::Simulator;

use crate::fight::duel;
use crate::game::Game;

fn noisy() -> Game {
    duel().with(&["s.hit=roll(5, 40)", "s.runs=3000"])
}

#[test]
fn streams_are_splitmix64() {
    // The first two outputs for the state 0, from the generator's reference code.
    let [first, second] =
        [0xe220_a839_7b1d_cdaf_u64, 0x6e78_9e6a_a1b9_65f4].map(|it| (it >> 11) as f64 / 2f64.powi(53));
    assert_eq!([Stream::default().at(0), Stream::default().at(1)], [first, second]);
}

#[test]
fn results_depend_on_the_seed_and_not_on_threads() {
    let all = "[s.win_rate, s.seconds, s.hp_left, s.dps, s.damage_by(units.ogre, 90%)]";
    let on = |game: &Game, threads| {
        let mut simulator = Simulator::default();
        simulator.control.threads = Some(threads);
        simulator.attach(&game.0).evaluate(all).unwrap()
    };
    assert_eq!(on(&noisy(), 1), on(&noisy(), 5));
    assert_ne!(on(&noisy(), 1), on(&noisy().with(&["s.seed=2"]), 1));
}

#[test]
fn a_new_source_of_chance_leaves_the_others_alone() {
    let with_extra = noisy().with(&["s.hit=flourish = roll(1, 6)\nroll(5, 40)"]);
    assert_eq!(noisy().number("s.hp_left"), with_extra.number("s.hp_left"));
    assert_eq!(noisy().number("s.hp_left"), noisy().number("s.boosted(\"speed\", 3).hp_left"));
}

#[test]
fn results_are_recalled_until_something_that_they_read_changes() {
    let game = duel();
    let is_recalled = |game: &Game| {
        Simulator::vary(&game.0, |simulator| simulator.only_recalls = true).evaluate("s.seconds").is_ok()
    };
    assert!(!is_recalled(&game));
    game.number("s.seconds");
    assert!(is_recalled(&game.with(&["units.hero.speed=99", "s.note=Hello"])));
    for change in
        ["units.hero.power=31", "units.ogre.hp=1", "s.ties=random", "s.hit=1", "project.arithmetic=double"]
    {
        assert!(!is_recalled(&game.with(&[change])), "{change}");
    }
    assert!(is_recalled(&game.with(&["units.hero.power=31"]).with(&["units.hero.power=30"])));
}

#[test]
fn a_stopped_run_is_not_kept() {
    let game = noisy();
    let stopped =
        Simulator::vary(&game.0, |simulator| simulator.control.watcher = Some(Arc::new(|share| share < 0.5)));
    assert!(stopped.evaluate("s.win_rate").unwrap_err().is_unsimulated());
    assert!(game.0.evaluate("s.win_rate").is_ok());
}

#[test]
fn a_blank_and_a_zero_are_recalled_apart() {
    // The blank moves from one row to the next, so only its place tells the two versions apart.
    let game = crate::game::game(
        &["units\nid | hp | bonus\nhero | 1 | \nrat | 6 | 0\nbat | 1 | 1"],
        "allies = 'units.hero'\nenemies = 'units.rat'\nties = 'listed'\nhit = 'if(attacker.max_hp > 1, 0, if(is_blank(attacker.bonus), 2, 3))'",
    );
    assert_eq!(game.number("s.seconds"), 3.0);
    assert_eq!(game.with(&["units.hero.bonus=0", "units.rat.bonus="]).number("s.seconds"), 2.0);
}

#[test]
fn runs_go_on_until_the_precision_is_reached() {
    let game = duel().with(&["s.hit=if(chance(50%), 100, 0)", "s.runs=400", "s.precision=1%"]);
    let (low, high) = game.measure("s.win_rate").interval.unwrap();
    assert!((0.007..=0.02).contains(&(high - low)));
    assert_eq!(game.measure("units.hero.hp").interval, None);
}

#[test]
fn the_typical_best_and_worst_fights_replay_and_explain() {
    let game = noisy();
    let results = Simulator::default().results(&game.0, &game.variant()).unwrap();
    let results: &FightResults = (&*results as &dyn std::any::Any).downcast_ref().unwrap();
    let [typical, best, worst] = results.examples().map(|run| game.replay(run, None));
    let hp = |replay: &prumo_engines::combat::Replay| replay.events.last().unwrap().units[0].hp / 100.0;
    assert_eq!(
        (hp(&best), hp(&typical), worst.ending),
        (game.number("s.hp_left_at(100%)"), game.number("s.hp_left_at(50%)"), Ending::Loss)
    );
    for (at, event) in game.replay(3, None).events.iter().enumerate() {
        if let EventKind::Hits { damage, .. } = event.kind {
            let (rule, explanation) = game.replay(3, Some(at)).explanation.unwrap();
            assert_eq!((rule.as_str(), explanation.value.unwrap().number()), ("s.hit", Some(damage)));
        }
    }
}
