//! Variables, shields and costs.

use crate::small_fight::{SmallFight, fight};

fn raging(variable: &str) -> SmallFight {
    fight(&[&format!("variables.rage | {variable}")]).set(&["hit=damage = attacker.power\nattacker_rage = 4"])
}

#[test]
fn a_number_starts_gains_and_keeps_within_its_bounds() {
    raging("type: number").ends_with("unit.rage", 12.0);
    raging("start: unit.power / 2").ends_with("unit.rage", 17.0);
    raging("max: 9").ends_with("unit.rage", 9.0);
    raging("max:formula(unit): unit.power + 1").ends_with("unit.rage", 11.0);
    raging("min: 20").ends_with("unit.rage", 32.0);
    let draining = ["hit=defender_rage = -4"];
    raging("start: 5").set(&draining).ends_with("unit.rage", -7.0);
    raging("start: 5 | min: 0").set(&draining).ends_with("unit.rage", 0.0);
    raging("start: 50 | max: 30")
        .set(&["hit=set_attacker_rage = attacker.rage - 1"])
        .ends_with("unit.rage", 27.0);
}

#[test]
fn a_rule_reads_the_state_before_its_own_changes() {
    // 0, 4 and 8 more, for each.
    raging("type: number")
        .set(&["hit=attacker_rage = 4\ndamage = attacker.power + attacker.rage"])
        .trades(42.0, 27.0);
}

#[test]
fn a_start_draws_once_for_each_unit_and_reads_the_variables_above_it() {
    let rolled = fight(&[
        "variables.luck | start: roll(1, 6)",
        "variables.twice | start: unit.luck * 2",
        "records.alike | event: fight_end | applies_to: allies | value: unit.luck == unit.living_enemies[1].luck",
    ])
    .set(&["hit=attacker.luck"]);
    rolled.near("s.damage_dealt", 10.5, 0.6);
    rolled.near("s.damage_by(units.hero, 10%)", 3.0, 0.0);
    rolled.near("s.alike", 1.0 / 6.0, 0.04);
    rolled.ends_with("unit.twice - 2 * unit.luck", 0.0);
}

#[test]
fn a_side_shares_one_and_a_side_without_it_gains_nothing() {
    let pair = ["allies=[units.hero, units.hero]"];
    raging("scope: unit").set(&pair).ends_with("unit.rage", 2.0 * 12.0);
    raging("scope: side | start: 1").set(&pair).ends_with("unit.rage", 2.0 * 25.0);
    raging("scope: side").set(&pair).ends_with("unit.living_enemies[1].rage", 2.0 * 12.0);
    raging("applies_to: enemies | start: 7")
        .ends_with("unit.rage + 100 * unit.living_enemies[1].rage", 1900.0);
}

#[test]
fn a_list_is_added_to_and_replaced() {
    let noting = fight(&["variables.seen | type: list | start: [7]"]);
    let adding = noting.set(&["hit=attacker_seen = attacker.turns"]);
    adding.ends_with("unit.seen == [7, 1, 2, 3]", 1.0);
    noting.set(&["hit=attacker_seen = [1, 1]"]).ends_with("sum(unit.seen)", 13.0);
    noting
        .set(&["hit=set_attacker_seen = append(drop(attacker.seen, 1), time)"])
        .ends_with("sum(unit.seen)", 3.0);
    noting.set(&["hit=set_attacker_seen = []"]).ends_with("count(unit.seen)", 0.0);
    noting.set(&["hit=attacker_seen = [[1], [2]]"]).fails(&["variables.seen", "hero", "list inside a list"]);
    noting.set(&["hit=attacker_seen = 1..4000"]).fails(&["variables.seen", "10,000"]);
}

#[test]
fn a_row_holds_a_row_a_unit_or_a_text() {
    let holding = fight(&["variables.mark | type: row"]);
    holding.ends_with("is_blank(unit.mark)", 1.0);
    holding.and(&["variables.mark | start: units.rat"]).ends_with("unit.mark.power", 5.0);
    holding.set(&["hit=damage = attacker.power\nattacker_mark = defender"]).ends_with("unit.mark.hp", 70.0);
    let stance =
        "hit=damage = if(default(attacker.mark, \"\") == \"wrath\", 2, 1)\nattacker_mark = \"wrath\"";
    holding.set(&[stance]).trades(5.0, 5.0);
    holding.set(&["hit=attacker_mark = [1, 2]"]).fails(&["variables.mark", "one row"]);
    let endless = ["hit=attacker_mark = concat(\"turn \", time)", "time_limit=10001", "runs=1"];
    holding.set(&endless).fails(&["10,000 different texts"]);
}

#[test]
fn shields_absorb_in_their_order_before_hp() {
    let shielded = fight(&["variables.shield | absorbs: true | applies_to: allies | start: 7"]);
    shielded.trades(30.0, 8.0);
    let two = shielded.and(&["variables.ward | absorbs: true | start: 20"]);
    two.trades(10.0, 0.0);
    two.ends_with("100 * unit.shield + unit.ward", 12.0);
    shielded.set(&["hit=damage = attacker.power\nignores_shields = true"]).trades(30.0, 15.0);
    let seen = shielded.and(&["records.soaked | event: after_being_hit | value: event.absorbed"]);
    seen.gives(&[("s.soaked", 7.0)]);
    // What a hit gives comes after its damage: 5, then 2 and 2.
    fight(&["variables.shield | absorbs: true | applies_to: allies"])
        .set(&["hit=damage = attacker.power\ndefender_shield = 3"])
        .trades(30.0, 9.0);
}

#[test]
fn shields_absorb_pulses_returned_damage_and_triggers() {
    let shielded = fight(&["variables.shield | absorbs: true | applies_to: allies | start: 20"]);
    let poisoned = shielded.and(&["effects.poison | period: 1", "units.hero | start_effects: poison"]);
    poisoned.set(&["pulse=damage = 4"]).trades(30.0, 15.0 + 12.0 - 20.0);
    poisoned.set(&["pulse=damage = 4\nignores_shields = true"]).trades(30.0, 12.0);
    assert!(poisoned.set(&["pulse=damage = 0\nignores_shields = true"]).game().lines("hero>hero").is_empty());
    shielded.set(&["hit=damage = attacker.power\nattacker_damage = 3"]).trades(39.0, 4.0);
    let burning = |then: &str| {
        shielded.and(&[&format!("triggers.burn | event: turn_end | applies_to: allies | then: {then}")])
    };
    burning("damage = 4").trades(30.0, 7.0);
    burning("damage = 4\nignores_shields = true").trades(30.0, 12.0);
}

#[test]
fn regeneration_and_pulses_change_variables() {
    let counting =
        fight(&["variables.rage | start: 1", "effects.fury | period: 1", "units.hero | start_effects: fury"]);
    counting.set(&["upkeep=rage = 2"]).ends_with("unit.rage", 7.0);
    counting.set(&["pulse=set_rage = unit.rage * 2"]).ends_with("unit.rage", 8.0);
}

fn smashing(cells: &str) -> SmallFight {
    fight(&[
        "units.hero | skills: smash",
        "variables.rage | start: 5",
        &format!("skills.smash | does: damage = 20 | {cells}"),
    ])
}

#[test]
fn a_skill_costs_any_variable() {
    smashing("resource: rage | cost: 2").trades(50.0, 15.0);
    smashing("resource: rage | cost: 2").ends_with("unit.rage", 1.0);
    smashing("resource: rage | cost: 2").set(&["cost=needs = 5\nspends = 0"]).trades(60.0, 15.0);
    // Two heroes have five between them.
    let shared =
        smashing("resource: rage | cost: 1").and(&["variables.rage | scope: side", "units.rat | hp: 999"]);
    shared.set(&["allies=[units.hero, units.hero]"]).gives(&[("s.uses_of(skills.smash)", 5.0)]);
    let both = smashing("cost: 10").set(&["cost=needs_rage = 3"]);
    both.and(&["units.hero | max_mana: 99"]).gives(&[("s.uses_of(skills.smash)", 1.0)]);
    both.and(&["units.hero | max_mana: 9"]).gives(&[("s.uses_of(skills.smash)", 0.0)]);
}

#[test]
fn two_costs_in_one_variable_add_up() {
    // 2 and 1 more leave 2 of the 5, which do not pay for a second use.
    smashing("resource: rage | cost: 2")
        .set(&["cost=needs_rage = 1"])
        .gives(&[("s.uses_of(skills.smash)", 1.0)]);
}

#[test]
fn mana_is_a_variable_like_the_others() {
    let casting = smashing("cost: 10").and(&["units.hero | max_mana: 25"]);
    casting.ends_with("unit.mana", 5.0);
    casting.and(&["variables.mana | start: 12"]).ends_with("unit.mana", 2.0);
}

#[test]
fn a_list_pays_with_its_items() {
    let hand = "variables.hand | type: list | start: [skills.smash, skills.jab, skills.smash]";
    let cards = smashing("resource: hand").and(&[hand, "skills.jab | does: damage = 1"]);
    cards.trades(50.0, 15.0);
    cards.ends_with("unit.hand == [skills.jab]", 1.0);
    let gems = smashing("cost: 0").and(&["variables.gems | type: list | start: [1, 2, 1, 1]"]);
    gems.set(&["cost=needs_gems = [1, 1]"]).trades(40.0, 15.0);
    gems.set(&["cost=needs_gems = [1, 1]"]).ends_with("unit.gems == [2, 1]", 1.0);
}

#[test]
fn a_replay_says_how_to_show_each() {
    use prumo_engines::combat::Display::{Bar, Hidden, Lane, Number};
    let rows = [
        "variables.rage | max: 9",
        "variables.shield | absorbs: true",
        "variables.combo | min: 0",
        "variables.walked | display: lane",
        "variables.secret | display: hidden",
    ];
    let shown: Vec<_> = fight(&rows).game().replay(0, None).variables.iter().map(|it| it.display).collect();
    assert_eq!(shown, [Bar, Bar, Bar, Number, Lane, Hidden]);
}

#[test]
fn a_misspelt_variable_in_a_hit_is_refused() {
    raging("min: 0")
        .set(&["hit=attacker_rgae = 4\ndamage = 1"])
        .fails(&["s.hit", "Did you mean attacker_rage?"]);
    smashing("does: set_defender_rgae = 0").fails(&["skills.smash.does", "Did you mean set_defender_rage?"]);
    // A step that is read, an output and an idle step are no such thing.
    let others = "hit=attacker_range = 2\nidle = 1\nattacker_heal = 1\ndamage = attacker_range";
    raging("min: 0").set(&[others]).trades(6.0, 6.0);
}

#[test]
fn a_bad_variable_is_named_with_its_cause() {
    let cases: [(&str, &[&str]); 9] = [
        ("variables.rage | type: numbr", &["variables.rage.type", "number"]),
        ("variables.rage | scope: team", &["variables.rage.scope", "side"]),
        ("variables.rage | min: 5 | max: 1", &["variables.rage", "min, 5, is over its max, 1"]),
        ("variables.rage | start: \"much\"", &["variables.rage", "must be numbers"]),
        (
            "variables.rage | start: 1 / (unit.power - 5)",
            &["variables.rage.start", "rat", "Division by zero"],
        ),
        ("variables.hand | type: list | max: 3", &["variables.hand.max", "Only a number"]),
        ("variables.hand | type: list | absorbs: true", &["variables.hand.type", "must be a number"]),
        ("variables.turns | min: 0", &["variables.turns", "use this name"]),
        ("variables.power | min: 0", &["units.hero", "power, which is also a variable"]),
    ];
    cases.iter().for_each(|(row, words)| fight(&[row]).fails(words));
    smashing("resource: rgae").fails(&["skills.smash.resource", "Did you mean rage?"]);
    let rows: Vec<String> = (0..256).map(|it| format!("variables.v{it} | start: {it}")).collect();
    let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    fight(&rows[1..]).ends_with("unit.v255", 255.0);
    fight(&rows).fails(&["s.variables", "at most 255"]);
}

#[test]
fn a_misspelt_variable_is_refused_in_regeneration_and_in_a_cost() {
    raging("type: number").set(&["upkeep=heal = 1\nrgae = 2"]).fails(&[
        "s.upkeep",
        "rgae",
        "Did you mean rage?",
    ]);
    raging("type: number").set(&["cost=needs_rgae = 2"]).fails(&["s.cost", "needs_rgae"]);
}

#[test]
fn keys_in_a_text_are_a_list() {
    let skills = ["skills.jab | uses: 1 | does: damage = 1", "skills.cut | uses: 1 | does: damage = 2"];
    fight(&skills).set(&["mapping.units=skills = if(power == 10, \"jab, cut\", [])"]).trades(13.0, 15.0);
}
