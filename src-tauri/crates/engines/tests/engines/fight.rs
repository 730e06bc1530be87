use crate::game::{Game, game};

pub fn duel() -> Game {
    let units = "units
        id    | hp  | power | speed | interval
        hero  | 100 | 30    | 5     | 0.1
        ogre  | 100 | 20    | 9     | 0.3
        rat   | 10  | 1     | 1     | 1";
    game(
        &[units],
        "allies = 'units.hero'\nenemies = 'units.ogre'\nhit = 'attacker.power'\nties = 'listed'\nruns = 20",
    )
}

#[test]
fn by_turns_a_death_ends_it_at_once() {
    // Four hits of 30 kill, and the ogre has answered three.
    duel().gives(&[
        ("s.win_rate", 1.0),
        ("s.seconds", 4.0),
        ("s.hp_left", 0.4),
        ("s.damage_dealt", 100.0),
        ("s.dps", 25.0),
    ]);
    duel()
        .with(&["s.initiative=unit.speed", "s.turn_seconds=6"])
        .gives(&[("s.hp_left", 0.2), ("s.time_to_kill", 24.0)]);
}

#[test]
fn intervals_meet_as_on_paper() {
    // Three tenths are 0.3, where the faster ogre goes first.
    let game = duel().with(&["s.timing=intervals", "s.interval=unit.interval", "s.initiative=unit.speed"]);
    let order: Vec<_> =
        game.story().iter().map(|line| line.split(' ').nth(1).unwrap()[..4].to_owned()).collect();
    assert_eq!(order, ["hero", "hero", "ogre", "hero", "hero"]);
    game.gives(&[("s.seconds", 0.4)]);
    game.with(&["s.opening=at_once"]).gives(&[("s.seconds", 0.3), ("s.hp_left", 0.6)]);
}

#[test]
fn hp_runs_out_as_on_paper() {
    let tenths = duel().with(&["units.ogre.hp=1", "units.hero.power=0.1", "units.ogre.power=0"]);
    tenths.gives(&[("s.seconds", 10.0)]);
    tenths.with(&["project.arithmetic=double"]).gives(&[("s.seconds", 11.0)]);
}

#[test]
fn a_timeout_is_no_win_and_no_loss() {
    let game = duel().with(&["s.time_limit=3"]);
    game.gives(&[
        ("s.timeout_rate", 1.0),
        ("s.win_rate", 0.0),
        ("s.loss_rate", 0.0),
        ("s.enemy_hp_left", 0.1),
    ]);
    assert!(game.0.evaluate("s.time_to_kill").unwrap_err().is_never());
}

#[test]
fn lifesteal_and_regeneration_stop_at_full_hp() {
    // The first 25 find the hero whole, and each later 20 only make up for the ogre's hit.
    let game =
        duel().with(&["s.hit=damage = attacker.power\nattacker_heal = if(attacker == units.hero, 25, 0)"]);
    game.gives(&[("s.hp_left", 1.0), ("s.healing_by(units.hero)", 60.0)]);
    duel().with(&["s.upkeep=heal = if(unit == \"hero\", 5, 0)"]).gives(&[("s.hp_left", 0.55)]);
}

#[test]
fn a_miss_does_nothing_and_thorns_strike_back() {
    let game = duel().with(&["s.hit=missed = mod(attacker.turns, 2) == 1\ndamage = attacker.power"]);
    game.gives(&[("s.seconds", 8.0), ("s.hp_left", 0.4)]);
    let thorns = "s.hit=damage = attacker.power\nattacker_damage = if(defender == units.ogre, 10, 0)";
    duel().with(&[thorns]).gives(&[("s.hp_left", 0.1), ("s.damage_by(units.ogre)", 90.0)]);
}

#[test]
fn targets_and_waves() {
    let both = duel().with(&["s.enemies=[units.ogre, units.rat]"]);
    assert_eq!(both.lines("hero>")[0], "1 hero>ogre 30");
    assert_eq!(both.with(&["s.targeting=weakest"]).lines("hero>")[0], "1 hero>rat 30");
    // A second attack goes to the next enemy.
    assert_eq!(
        both.with(&["s.targeting=weakest", "s.attacks=2"]).lines("1 hero>"),
        ["1 hero>rat 30", "1 hero>ogre 30"]
    );
    // The hero keeps its wounds: 60 from the first ogre, then the second needs two hits.
    let waves = duel().with(&["s.enemies=[[units.ogre], [units.ogre], [units.rat]]"]);
    waves.gives(&[
        ("s.loss_rate", 1.0),
        ("s.waves_cleared", 1.0),
        ("s.seconds", 6.0),
        ("s.enemy_hp_left", 50.0 / 210.0),
    ]);
}

#[test]
fn a_tower_cannot_be_hit() {
    let game = duel().with(&["s.mapping.units=out_of_reach = id == \"rat\"", "s.allies=units.rat"]);
    game.gives(&[("s.win_rate", 1.0), ("s.seconds", 100.0), ("s.damage_taken", 0.0)]);
}

#[test]
fn a_mapping_gives_stats_by_level() {
    let game = duel().with(&["s.mapping.units=power = power * level\nmax_hp = hp + 10 * level"]);
    // At level 2 it has 120 HP and hits for 60; the ogre has 110.
    game.gives(&[
        ("s.at_level(2).seconds", 2.0),
        ("s.at_level(2).hp_left", 100.0 / 120.0),
        ("s.seconds", 4.0),
    ]);
    game.gives(&[
        ("s.boosted(\"power\", 10).seconds", 3.0),
        ("s.with(units.ogre).against(units.rat).seconds", 1.0),
    ]);
}

#[test]
fn sampled_results_agree_with_exact_ones() {
    // Each side kills in one hit, and hits half the time. Going first wins 1/2 + 1/8 + … = 2/3.
    let game = duel().with(&["s.hit=if(chance(50%), 100, 0)", "s.runs=40000"]);
    game.near("s.win_rate", 2.0 / 3.0, 0.01);
    game.near("s.seconds", 4.0 / 3.0, 0.015);
    game.gives(&[("s.seconds_at(50%)", 1.0), ("s.seconds_at(90%)", 2.0)]);
    game.with(&["s.ties=random"]).near("s.win_rate", 0.5, 0.01);
}

#[test]
fn the_reference_duel() {
    let units = "units
        id      | hp   | damage | defense | absorption | crit | crit_damage | speed | lifesteal
        hero    | 1200 | 64     | 20      | 0.1        | 0.08 | 1.6         | 1.25  | 0.05
        monster | 1500 | 70     | 12      | 0          | 0.05 | 1.5         | 1.1   | 0";
    let scenario = "allies = 'units.hero'\nenemies = 'units.monster'\nties = 'listed'\nattacks = 'unit.speed'\nruns = 30000
        hit = '''
        raw = attacker.damage * if(chance(attacker.crit), attacker.crit_damage, 1)
        damage = max(1, ceil(max(raw - defender.defense - raw * defender.absorption, raw * 15%)))
        attacker_heal = ceil(damage * attacker.lifesteal)'''";
    game(&[units], scenario).near("s.win_rate", 0.975, 0.003);
}
