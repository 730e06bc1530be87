//! What was cut short travels with a result, and widens its interval to all that it could have been.

use prumo_engines::army::declaration::LAST_ROUND;
use prumo_engines::combat::declaration::TIMEOUT;
use prumo_engines::journey::declaration::{HORIZON, POINTS_CAP};
use prumo_sim::Cutoff;

use crate::coverage::trip;
use crate::game::{Game, game};

const OPEN: f64 = f64::INFINITY;

/// The boss takes 1,200 blows of a second each, and the time limit is 600.
fn raid() -> Game {
    game(
        &["units\nid | hp | attack\nhero | 1000000 | 10\nboss | 12000 | 1"],
        "allies = 'units.hero'\nenemies = 'units.boss'\nhit = 'attacker.attack'\nties = 'listed'\nruns = 20",
    )
}

#[track_caller]
fn is(game: &Game, formula: &str, interval: (f64, f64), causes: &[Cutoff]) {
    let measured = game.measure(formula);
    let found: Vec<Cutoff> = measured.caveats.into_iter().map(|it| it.cause).collect();
    assert_eq!((measured.interval, found.as_slice()), (Some(interval), causes), "{formula}");
}

#[test]
fn a_fight_that_times_out_could_have_gone_either_way() {
    let (game, timeout) = (raid(), &[Cutoff::TimeLimit(&TIMEOUT)]);
    is(&game, "s.seconds", (600.0, OPEN), timeout);
    is(&game, "s.seconds_at(50%) / 60", (10.0, OPEN), timeout);
    is(&game, "-s.damage_dealt", (-OPEN, -6000.0), timeout);
    is(&game, "min(s.seconds, 900)", (600.0, 900.0), timeout);
    is(&game, "s.win_rate", (0.0, 1.0), timeout);
    is(&game, "s.seconds < 720", (0.0, 1.0), timeout);
    is(&game, "s.timeout_rate", (1.0, 1.0), &[]);
    is(&game, "s.dps", (10.0, 10.0), &[]);
    is(&game.with(&["s.timing=intervals", "s.hit=1000000"]), "s.seconds", (1.0, 1.0), &[]);
    is(&game.with(&["s.time_limit=1500"]), "s.seconds", (1200.0, 1200.0), &[]);
    is(&game.with(&["s.at_time_limit=ends"]), "s.damage_dealt", (6000.0, 6000.0), &[]);
}

#[test]
fn a_percentile_short_of_the_timeouts_stands() {
    // Half the blows end it, so a fight lasts one second in half the runs, and over five in 1 of 32.
    let game = raid().with(&[
        "s.hit=if(attacker.attack > 1 and chance(50%), 12000, 0)",
        "s.time_limit=5",
        "s.runs=2000",
    ]);
    is(&game, "s.seconds_at(60%)", (2.0, 2.0), &[]);
    is(&game, "s.seconds_at(99%)", (5.0, OPEN), &[Cutoff::TimeLimit(&TIMEOUT)]);
    assert_eq!(game.measure("s.time_to_kill").interval.unwrap().1, OPEN);
    assert_eq!(game.measure("s.time_to_kill_at(99%)").interval.unwrap().1, OPEN);
}

#[test]
fn players_who_stop_have_not_finished() {
    // The level takes 3,000 minutes, and a player gives up after 1,440.
    let game =
        trip(&["duel.hit=1", "s.xp_needed=3000", "s.pace=60", "s.runs=2", "s.kill_reward=xp = 1\ngems = 1"]);
    let account = "gave up, and the rest of the way is not counted. The commonest stop is at level 1, because the next \
                   level takes over 24 hours";
    let gave_up = Cutoff::GaveUp { run: "player", account: account.to_owned() };
    is(&game, "s.earned(money.gems)", (1441.0, OPEN), &[gave_up]);
    let patient = game.with(&["s.give_up_hours=100"]);
    is(&patient, "s.earned(money.gems)", (3000.0, 3000.0), &[]);
    let brief = patient.with(&["s.horizon=1"]);
    let fights = brief.number("s.fights");
    is(&brief, "s.fights", (fights, OPEN), &[Cutoff::Horizon(&HORIZON)]);
    is(&brief.with(&["s.at_horizon=ends"]), "s.fights", (fights, fights), &[]);
}

#[test]
fn a_windfall_of_points_is_spent_and_an_endless_one_is_named() {
    let with_points = |points: u32| {
        let money = format!("money\nid | start\npoints | {points}");
        let tables = [
            "units\nid | hp\nhero | 1",
            "zones\nid | min_level | duration\nchore | 1 | 1",
            &money,
            "talents\nid | price | currency:money\nmight | 1 | points",
        ];
        let settings = "engine = 'journey'\nallies = 'units.hero'\nzones = 'zones'\ncurrencies = 'money'\ntalents = 'talents'
            last_level = 2\nxp_needed = '1'\nzone_reward = 'xp = 1'\nruns = 1";
        game(&tables, settings)
    };
    is(&with_points(50_000), "s.spent(money.points)", (50_000.0, 50_000.0), &[]);
    is(&with_points(1_000_000), "s.spent(money.points)", (0.0, OPEN), &[Cutoff::Cap(&POINTS_CAP)]);
}

#[test]
fn a_battle_that_reaches_its_last_round() {
    // Each side loses 1 of 100 in a round.
    let game = game(
        &["stacks\nid | count\nred | 100\nblue | 100"],
        "engine = 'army'\nattackers = 'stacks.red'\ndefenders = 'stacks.blue'\nkills = '1'\nround_limit = 10",
    );
    is(&game, "s.rounds", (10.0, OPEN), &[Cutoff::TimeLimit(&LAST_ROUND)]);
    is(&game, "s.attackers_lost", (10.0, 100.0), &[Cutoff::TimeLimit(&LAST_ROUND)]);
    is(&game, "s.attackers_after(4)", (96.0, 96.0), &[]);
    is(&game.with(&["s.at_round_limit=ends"]), "s.draw_rate", (1.0, 1.0), &[]);
    is(&game.with(&["s.round_limit=100"]), "s.draw_rate", (1.0, 1.0), &[]);
}
