//! Skills that are paid with the items of a list.

use crate::small_fight::{SmallFight, fight};

/// A hero who plays nothing but cards, against a rat that outlasts them. Card `cN` does N damage.
fn holding(count: usize, hand: &str) -> SmallFight {
    let cards: Vec<_> =
        (1..=count).map(|it| format!("skills.c{it} | resource: hand | does: damage = {it}")).collect();
    let keys: Vec<_> = (1..=count).map(|it| format!("c{it}")).collect();
    fight(&cards.iter().map(String::as_str).collect::<Vec<_>>())
        .and(&[
            &format!("units.hero | power: 0 | skills: {}", keys.join(", ")),
            "units.rat | hp: 9999",
            &format!("variables.hand | type: list | start: {hand}"),
        ])
        .in_order()
}

#[test]
fn cards_are_played_in_the_order_of_their_table_and_the_first_copy_goes() {
    // Three turns play 1, 1 and 2.
    let hand = holding(3, "[skills.c3, skills.c2, skills.c1, 7, skills.c2, skills.c3, skills.c1]");
    hand.trades(4.0, 15.0);
    hand.ends_with("unit.hand == [skills.c3, 7, skills.c2, skills.c3]", 1.0);
}

#[test]
fn a_rule_reads_the_hand_as_it_is_now() {
    let hand = holding(2, "[skills.c1, skills.c2, skills.c1, skills.c1, skills.c2]");
    // Each card is paid before it hits, so they see 4, 3 and 2.
    hand.and(&["skills.c1 | does: damage = count(attacker.hand)"]).trades(9.0, 15.0);
    // Two are played, of 1 each.
    hand.set(&["ready=count(unit.hand) > 3"]).trades(2.0, 15.0);
}

#[test]
fn a_hand_that_changes_in_a_turn_is_counted_again() {
    let hand = holding(3, "[skills.c1, skills.c3]").set(&["actions_per_turn=9", "time_limit=1"]);
    hand.and(&["skills.c1 | does: damage = 1\nattacker_hand = [skills.c2, skills.c2]"]).trades(8.0, 45.0);
    hand.and(&["skills.c1 | does: damage = 1\nset_attacker_hand = [skills.c2]"]).trades(3.0, 45.0);
}

#[test]
fn cards_with_limits_and_without_share_a_hand() {
    // 1 and 3, and then 1 again once it has cooled down. 2 is tried in between, but is not held.
    let limited = ["skills.c1 | cooldown: 2", "skills.c2 | uses: 5"];
    let hand = holding(3, "[skills.c3, skills.c1, skills.c3, skills.c1]").and(&limited);
    hand.trades(5.0, 15.0);
    hand.ends_with("unit.hand == [skills.c3]", 1.0);
}

#[test]
fn the_same_list_is_a_new_hand_each_time() {
    let dealt = holding(2, "[]").set(&["actions_per_turn=if(unit.is_ally, 9, 1)"]).and(&[
        "variables.deck | type: list | start: [skills.c2, skills.c1, skills.c2]",
        "triggers.deal | event: turn_start | applies_to: allies | then: set_hand = unit.deck",
    ]);
    dealt.trades(15.0, 15.0);
    dealt.ends_with("count(unit.deck) - count(unit.hand)", 3.0);
}

#[test]
fn a_game_may_have_hundreds_of_cards() {
    for count in [64, 65, 256, 300] {
        let last = format!("skills.c{count}");
        let hand = holding(count, &format!("[{last}, skills.c1, {last}, skills.c20, skills.c1]"));
        hand.set(&["time_limit=9"]).gives(&[
            ("s.damage_dealt", 22.0 + 2.0 * count as f64),
            ("s.uses_of(skills.c1)", 2.0),
            (&format!("s.uses_of({last})"), 2.0),
        ]);
    }
}

#[test]
fn a_second_list_and_a_side_pay_too() {
    let hand = holding(3, "[skills.c2]")
        .set(&["time_limit=9"])
        .and(&["variables.belt | type: list | start: [skills.c3, skills.c3]", "skills.c3 | resource: belt"]);
    hand.gives(&[("s.damage_dealt", 8.0)]);
    let two = hand.set(&["allies=[units.hero, units.hero]"]);
    two.gives(&[("s.damage_dealt", 16.0)]);
    two.and(&["variables.hand | scope: side"]).gives(&[("s.damage_dealt", 14.0)]);
}

#[test]
fn lists_outlast_a_long_fight() {
    // The ring turns by one place in each of 900 turns, which leaves 270,000 items behind.
    let ring = holding(1, "[skills.c1 for n in 1..1000]").set(&["time_limit=900"]).and(&[
        "units.rat | power: 0",
        "variables.ring | type: list | start: 1..301",
        "triggers.turn | event: turn_end | applies_to: allies | then: set_ring = append(drop(unit.ring, 1), take(unit.ring, 1))",
    ]);
    ring.set(&["runs=2"]).ends_with("unit.ring[1] * 1000 + count(unit.hand)", 299_100.0);
}

#[test]
fn all_the_lists_of_a_fight_have_a_limit() {
    let many = fight(&["variables.bag | type: list | start: 1..10000"]).set(&["runs=1", "time_limit=1"]);
    let army = "[units.rat for n in 1..250]";
    many.set(&[&format!("allies={army}"), &format!("enemies={army}")]).fails(&["2,000,000 items in all"]);
}

/// One turn of up to nine cards, with 4 energy, against a rat that does nothing.
fn one_turn(hand: &str) -> SmallFight {
    let turn = ["actions_per_turn=if(unit.is_ally, 9, 0)", "time_limit=1", "cost=needs_energy = skill.cost"];
    holding(3, hand).set(&turn).set(&["attacks=0"]).and(&[
        "variables.energy | start: 4",
        "variables.weak | max: 3",
        "skills.c1 | cost: 3 | does: damage = 10\ndefender_weak = 2",
        "skills.c2 | cost: 2 | does: damage = if(defender.weak > 0, 300, 200)",
        "skills.c3 | cost: 1 | does: damage = if(defender.weak > 0, 3000, 2000)",
    ])
}

#[test]
fn a_card_sees_what_the_cards_before_it_did() {
    let turn = one_turn("[skills.c3, skills.c2, skills.c3, skills.c1]");
    // The first leaves 1 energy, which is too little for the second, and pays for one of the third.
    turn.trades(3010.0, 0.0);
    turn.and(&["variables.energy | start: 2"]).trades(200.0, 0.0);
    // The third gives energy back, so the second has its turn after all, and then the other third.
    turn.and(&["skills.c3 | does: damage = 1\nset_defender_weak = 0\nattacker_energy = 2"])
        .trades(211.0, 0.0);
}

#[test]
fn a_turn_of_cards_ends_with_its_actions_or_its_enemy() {
    let turn = one_turn("[skills.c3 for n in 1..4]");
    turn.set(&["actions_per_turn=if(unit.is_ally, 3, 0)"]).trades(6000.0, 0.0);
    turn.and(&["units.rat | hp: 2500"]).gives(&[("s.uses_of(skills.c3)", 2.0), ("s.win_rate", 1.0)]);
    // The cards that are left go to what its death brings.
    let burst =
        ["triggers.burst | event: death | then: summons = units.ghost", "units.ghost | hp: 9000 | power: 0"];
    turn.and(&burst).and(&["units.rat | hp: 2500 | triggers: burst"]).trades(6500.0, 0.0);
}

#[test]
fn each_card_of_a_turn_meets_conditions_shields_and_triggers() {
    let turn = one_turn("[skills.c3 for n in 1..4]");
    turn.set(&["ready=target.hp > 4000"]).trades(6000.0, 0.0);
    turn.and(&["variables.ward | absorbs: true | start: 2500"]).trades(5500.0, 0.0);
    turn.and(&["skills.c3 | target: self | does: damage = 5"]).trades(0.0, 20.0);
    for event in ["skill_used", "before_hit", "after_hit", "before_being_hit", "after_being_hit", "damaged"] {
        turn.and(&[&format!("triggers.t | event: {event} | applies_to: everyone | then: weak = 0")])
            .gives(&[("s.uses_of(triggers.t)", 4.0)]);
    }
}

#[test]
fn a_replay_shows_the_cards_of_a_hand_and_only_the_size_of_another_list() {
    use prumo_engines::combat::Display::{Bar, List, Number};
    let game = holding(1, "[skills.c1]").and(&["variables.pile | type: list"]).game();
    let shown: Vec<_> = game.replay(0, None).variables.iter().map(|it| it.display).collect();
    assert_eq!(shown, [Bar, List, Number]);
}
