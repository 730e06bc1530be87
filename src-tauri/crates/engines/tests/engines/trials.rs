use prumo_engines::combat::{Bearing, Breakpoint, Hit, StatWeight, Strike, Trial, WEIGHED_RESULTS, Weights};
use prumo_formula::{Names, Row, Symbol, Value};
use prumo_sim::{Control, Effort, Setup};

use crate::game::{Game, game, game_with};

const UNITS: &str = "units
    id | hp | attack | crit | luck
    hero | 100 | 10 | 0.25 | 3
    wolf | 30 | 4 | 0 | 0";
const SIDES: &str = "allies = 'units.hero'\nenemies = 'units.wolf'\nties = 'listed'\n";

fn duel(hit: &str) -> Game {
    game(&[UNITS], &format!("{SIDES}hit = '''{hit}'''"))
}

fn row(game: &Game, formula: &str) -> Row {
    let Ok(Value::Row(row)) = game.0.evaluate(formula) else { panic!("{formula} is no row") };
    row
}

fn tried<T>(game: &Game, strike: Strike, work: impl FnOnce(&mut Trial<'_>) -> T) -> T {
    let variant = game.variant();
    let units = ["units.hero", "units.wolf"].map(|it| (row(game, it), None));
    work(&mut Trial::new(Setup::new(&game.0, &variant, Effort::default()).unwrap(), units, strike).unwrap())
}

#[test]
fn a_hit_and_its_kills_are_counted_exactly() {
    let game = duel("critical = chance(attacker.crit)\ndamage = attacker.attack * if(critical, 2, 1)");
    let (hit, kills) = tried(&game, Strike::BasicAttack, |it| (it.hit().unwrap(), it.kills().unwrap()));
    assert_eq!((hit.damage, hit.critical, hit.is_exact), (vec![(10.0, 0.75), (20.0, 0.25)], 0.25, true));
    // Two hits kill unless neither is critical: 1 − (3/4)².
    assert_eq!(kills.within, [0.0, 0.4375, 1.0]);
    assert_eq!((kills.mean(), kills.hits_for(0.5), kills.is_exact), (Some(2.5625), Some(3), true));
}

#[test]
fn kills_follow_the_hp_that_is_left() {
    let game = duel("missed = chance(50%)\ndamage = if(defender.hp_share <= 70%, defender.hp, 10)");
    let kills = tried(&game, Strike::BasicAttack, |it| it.kills().unwrap());
    // Any two hits that land kill: 1 − (n + 1) / 2ⁿ.
    assert_eq!(kills.within[..4], [0.0, 0.25, 0.5, 0.6875]);
    assert!((kills.mean().unwrap() - 4.0).abs() < 1e-6 && kills.is_exact);
}

#[test]
fn whole_and_broken_amounts_kill_alike() {
    let kills = |hit, hp| tried(&duel(hit).with(&[hp]), Strike::BasicAttack, |it| it.kills().unwrap().within);
    let (whole, thirds) =
        (kills("roll(0, 9)", "units.wolf.hp=60"), kills("roll(0, 9) / 3", "units.wolf.hp=20"));
    assert_eq!(whole.len(), thirds.len());
    assert!(whole.iter().zip(thirds).all(|(a, b)| (a - b).abs() < 1e-12));
}

#[test]
fn exact_kills_agree_with_the_fights() {
    let game = duel("roll(1, 6) + floor(defender.hp / 10)").with(&["s.runs=4000", "units.hero.hp=1e6"]);
    let mean = tried(&game, Strike::BasicAttack, |it| it.kills().unwrap().mean().unwrap());
    game.near("s.time_to_kill", mean, 0.06);
}

#[test]
fn a_hit_of_any_size_is_called_estimated() {
    let (hit, kills) =
        tried(&duel("uniform(10, 20)"), Strike::BasicAttack, |it| (it.hit().unwrap(), it.kills().unwrap()));
    assert!(!hit.is_exact && !kills.is_exact);
    assert!((Hit::mean(&hit.damage) - 15.0).abs() < 0.01 && (kills.within[1] - 0.5).abs() < 0.02);
}

#[test]
fn skills_and_rules_can_be_tried() {
    let scenario = format!("name = 's'\n{SIDES}hit = '1'\nskill_hit = 'attacker.attack * skill.power'");
    let rules = "[[rules]]\nname = 'rend'\nparameters = ['a', 'b']\nformula = 'b.hp / 2 + a.luck'";
    let game = game_with(
        &[UNITS, "skills\nid | power\nsmash | 2.5"],
        &[("scenarios/s.toml", &scenario), ("rules.toml", rules)],
    );
    let Some(Symbol::Rule { handle, .. }) = game.0.symbol("rend") else { panic!() };
    for (strike, damage) in [(Strike::Skill(row(&game, "skills.smash")), 25.0), (Strike::Rule(handle), 18.0)]
    {
        assert_eq!(tried(&game, strike, |it| it.hit().unwrap().damage), [(damage, 1.0)]);
        assert_eq!(tried(&game, strike, |it| it.example(0).unwrap().value), Ok(Value::Number(damage)));
    }
}

#[test]
fn breakpoints_are_where_the_hits_to_kill_change() {
    let sweep = |game: &Game, unit, stat, ends| {
        tried(game, Strike::BasicAttack, |it| it.sweep(unit, stat, ends, &Control::default()).unwrap())
    };
    let step = |value, before, hits| Breakpoint { value, before: Some(before), hits: Some(hits) };
    // ceil(30 / attack)
    let attack = sweep(&duel("attacker.attack"), 0, "attack", [Some(7.0), Some(300.0)]);
    assert_eq!(attack.breakpoints, [step(8.0, 5, 4), step(10.0, 4, 3), step(15.0, 3, 2), step(30.0, 2, 1)]);
    let hp = sweep(&duel("attacker.attack"), 1, "hp", [Some(15.0), Some(35.0)]);
    assert_eq!(hp.breakpoints, [step(21.0, 2, 3), step(31.0, 3, 4)]);
    // One critical hit in two is enough, which half of the players get from 1 − √½ on.
    let crit = sweep(&duel("if(chance(attacker.crit), 20, 10)"), 0, "crit", [None, None]);
    assert_eq!(crit.breakpoints, [step(0.2929, 3, 2)]);
}

fn weighed(game: &Game, amounts: &[(&str, f64)]) -> Weights {
    let amounts: Vec<_> = amounts.iter().map(|(stat, amount)| (stat.to_string(), *amount)).collect();
    let variant = game.variant();
    let setup = Setup::new(&game.0, &variant, Effort::default()).unwrap();
    prumo_engines::combat::weights(&setup, None, &amounts, &Control::default()).unwrap()
}

fn weight<'w>(weights: &'w Weights, stat: &str) -> &'w StatWeight {
    weights.stats.iter().find(|it| it.stat == stat).unwrap()
}

fn result(name: &str) -> usize {
    WEIGHED_RESULTS.iter().position(|it| *it == name).unwrap()
}

#[test]
fn a_stat_that_changes_nothing_says_why() {
    let game = duel("attacker.attack + min(attacker.crit, 20%)").with(&["s.runs=20"]);
    let weights = weighed(&game, &[("attack", 1.0)]);
    let bearings = ["hp", "attack", "crit", "luck"].map(|stat| weight(&weights, stat).bearing);
    // A hit of 11.2 still takes three to kill, and one of 10.0025 does too.
    assert_eq!(bearings, [Bearing::Counts, Bearing::NeedsMore, Bearing::Unread, Bearing::Unread]);
    let game = duel("attacker.attack * (0.8 + min(attacker.crit, 20%))").with(&["s.runs=20"]);
    let weights = weighed(&game, &[("attack", 5.0)]);
    assert_eq!(weight(&weights, "crit").bearing, Bearing::Capped);
    let zero = prumo_sim::Estimate::exactly(0.0);
    assert_eq!(weight(&weights, "luck").changes, [Some(zero); 8]);
    // Two hits in place of three, so 30 HP go in 2 s and not in 3.
    let changes = weight(&weights, "attack").changes;
    assert_eq!(changes[result("seconds")], Some(prumo_sim::Estimate::exactly(-1.0)));
    assert_eq!(changes[result("dps")], Some(prumo_sim::Estimate::exactly(5.0)));
}

#[test]
fn pairs_of_fights_give_a_narrow_interval() {
    // One swing, which wins if it is critical. With 5 points more, a fight is turned 5% of the time and never lost.
    let game = duel("if(chance(attacker.crit), 30, 0)").with(&["s.runs=2000", "s.time_limit=1"]);
    let weights = weighed(&game, &[("crit", 0.05)]);
    let change = weight(&weights, "crit").changes[result("win_rate")].unwrap();
    assert!(change.low < 0.05 && 0.05 < change.high);
    let paired = 1.959_964 * (change.value * (1.0 - change.value) / 1999.0).sqrt();
    assert!((change.high - change.value - paired).abs() < 1e-6);
    game.gives(&[(r#"s.boosted("crit", 5%).win_rate - s.win_rate"#, change.value)]);
    for (name, value) in WEIGHED_RESULTS.iter().zip(weights.results) {
        game.gives(&[(&format!("s.{name}"), value.unwrap())]);
    }
}
