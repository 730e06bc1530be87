use crate::game::{Game, game};

/// The hero's hits put `effect` on a dummy, which strikes back for 10.
fn afflict(effect: &str) -> Game {
    let units = "units
        id    | hp   | power | armor | interval | dodge
        hero  | 1000 | 0     | 0     | 1        | 0
        dummy | 1000 | 10    | 0.8   | 1        | 0";
    let effects = "effects
        id     | duration | period | damage | stuns | stat     | flat  | percent | stacking | max_stacks
        poison | 3        |        | 5      |       |          |       |         | refresh  | 2
        stun   | 2        |        | 0      | true  |          |       |         |          |
        slow   | 100      |        | 0      |       | interval |       | 1       |          |
        sunder |          |        | 0      |       | armor    | -0.05 |         | stack    |";
    let scenario = format!("allies = 'units.hero'\nenemies = 'units.dummy'\nties = 'listed'\nruns = 2\ntime_limit = 6
        effects = 'effects'\npulse = 'effect.damage * stacks'\ninterval = 'unit.interval'
        hit = '''damage = attacker.power\neffects = if(attacker == units.hero and attacker.turns <= 3, effects.{effect}, [])'''");
    game(&[units, effects], &scenario)
}

#[test]
fn stacking_rules() {
    // It is put on in turns 1 to 3, each time before the dummy's own turn.
    let pulses = |stacking: &str| {
        afflict("poison")
            .with(&[&format!("effects.poison.stacking={stacking}"), "s.time_limit=20"])
            .number("s.damage_with(effects.poison)")
            / 5.0
    };
    assert_eq!(pulses("ignore"), 3.0);
    assert_eq!(pulses("refresh"), 5.0);
    assert_eq!(pulses("extend"), 9.0);
    assert_eq!(pulses("stack"), 1.0 + 2.0 * 4.0);
    // The third renews the first: turns 1 to 5, and 2 to 4.
    assert_eq!(pulses("separate"), 5.0 + 3.0);
}

#[test]
fn a_stun_costs_its_turns_whoever_is_first() {
    assert_eq!(afflict("stun").lines("dummy>"), ["5 dummy>hero 10", "6 dummy>hero 10"]);
    let slower = afflict("stun").with(&["s.initiative=unit.power"]);
    assert_eq!(slower.lines("dummy>"), ["1 dummy>hero 10", "6 dummy>hero 10"]);
}

#[test]
fn by_intervals_effects_count_seconds() {
    let by_intervals = |effect| afflict(effect).with(&["s.timing=intervals"]);
    assert_eq!(by_intervals("stun").lines("dummy>"), ["5 dummy>hero 10", "6 dummy>hero 10"]);
    assert_eq!(
        by_intervals("slow").lines("dummy>"),
        ["1 dummy>hero 10", "3 dummy>hero 10", "5 dummy>hero 10"]
    );
    // From 1.5 to 6, as the last hit is at 3.
    by_intervals("poison").with(&["effects.poison.period=0.5"]).gives(&[("s.damage_dealt", 50.0)]);
}

#[test]
fn armour_reductions_add_in_points_and_stop_at_nothing() {
    let hit = "s.hit=damage = if(attacker == units.hero, floor(100 * (1 - defender.armor)), 0)\neffects = effects.sunder";
    let game = afflict("sunder").with(&[hit, "s.combine=max(0, base + flat)", "s.time_limit=3"]);
    assert_eq!(game.lines("hero>"), ["1 hero>dummy 20", "2 hero>dummy 25", "3 hero>dummy 30"]);
    assert_eq!(game.with(&["effects.sunder.flat=-0.5"]).lines("hero>")[2], "3 hero>dummy 100");
}

#[test]
fn a_stunned_unit_cannot_dodge_and_a_devoured_one_dies() {
    let hit = "s.hit=missed = not defender.stunned and chance(defender.dodge)\ndamage = 1";
    let game = afflict("stun").with(&[hit, "units.dummy.dodge=1"]);
    game.gives(&[("s.damage_dealt", 0.0)]);
    game.with(&["s.mapping.units=start_effects = if(id == \"dummy\", \"stun\", [])"])
        .gives(&[("s.damage_dealt", 2.0)]);
    let devour = "s.hit=if(attacker == units.dummy and time == 2, defender.hp, 0)";
    game.with(&[devour]).gives(&[("s.loss_rate", 1.0), ("s.seconds", 2.0)]);
}

#[test]
fn a_stat_is_found_after_a_rename_and_a_misspelt_one_is_named() {
    let game = afflict("sunder")
        .with(&["s.hit=damage = 100 * defender.armor\neffects = effects.sunder", "s.time_limit=2"]);
    game.with(&["units.armor.name=plating"]).gives(&[("s.damage_dealt", 80.0 + 75.0)]);
    game.with(&["effects.sunder.stat=armour"])
        .fails("s.seconds", &["effects.sunder.stat", "Did you mean armor?"]);
}

#[test]
fn a_rule_can_count_stacks() {
    let hit = "s.hit=damage = defender.stacks.sunder\neffects = effects.sunder";
    afflict("sunder").with(&[hit]).gives(&[("s.damage_dealt", 15.0)]);
}
