//! RPG Maker's battle rules, one at a time. Each expected value is worked out by hand from the game's script.

use serde_json::{Value, json};

use crate::troops::{change, fight, import, skill, traits};
use crate::window::Window;

const ATTACK: u32 = 1;
const BLAST: u32 = 2;
const ACTION_END: u32 = 1;
const TURN_END: u32 = 2;

fn action(skill: u32, rating: u32, (kind, a, b): (u32, f64, f64)) -> Value {
    json!({"skillId": skill, "rating": rating, "conditionType": kind, "conditionParam1": a, "conditionParam2": b})
}

fn always(skill: u32, rating: u32) -> Value {
    action(skill, rating, (0, 0.0, 0.0))
}

fn effect(code: u32, id: u32, value1: f64, value2: f64) -> Value {
    json!({"code": code, "dataId": id, "value1": value1, "value2": value2})
}

fn state(restriction: u32, removal: u32, turns: u32, own: &[(u32, u32, f64)]) -> Value {
    json!({"name": "Curse", "restriction": restriction, "autoRemovalTiming": removal, "minTurns": turns, "maxTurns": turns, "traits": traits(own)})
}

/// A hero of 1,000 HP and 100 atk goes first against a foe of 600 HP and 50 atk, and a hit takes the user's atk.
/// Unchanged, he wins in 6 turns and loses 5 × 50 HP. With 1 MP, he opens with a Hex, which also puts on states 2 and 3.
fn files(changes: &Value) -> Value {
    let stats = [1000, 0, 100, 10, 10, 10, 500, 10].map(|it| [0, it]);
    let foe = json!({"name": "Foe", "params": [600, 10, 50, 10, 10, 10, 1, 10], "traits": [], "actions": [always(ATTACK, 5)]});
    let mut files = json!({
        "Actors": [{"name": "Hero", "classId": 1, "equips": [0], "traits": [], "initialLevel": 1, "maxLevel": 1}],
        "Classes": [{"name": "Knight", "expParams": [30, 20, 30, 30], "params": stats, "traits": [], "learnings": [{"level": 1, "skillId": 3}]}],
        "Weapons": [{"name": "Stick", "params": [0, 0, 0, 0, 0, 0, 0, 0], "traits": []}],
        "Armors": [],
        "Enemies": [foe, foe],
        "Troops": [{"name": "Duel", "members": [{"enemyId": 1, "hidden": false}]}],
        "Skills": [
            skill("Attack", "a.atk", json!({"/damage/elementId": -1})),
            skill("Blast", "200", json!({"/stypeId": 1})),
            skill("Hex", "a.atk", json!({"/mpCost": 1, "/effects": [effect(21, 2, 1.0, 0.0), effect(21, 3, 1.0, 0.0)]})),
        ],
        "States": [state(4, 0, 1, &[]), state(0, 0, 1, &[]), state(0, 0, 1, &[])],
        "System": {"elements": ["", "Physical"], "skillTypes": ["", "Magic"], "weaponTypes": [""], "partyMembers": [1]},
    });
    change(&mut files, changes);
    files
}

fn opened(files: &Value, runs: u32) -> Window {
    let window = Window::empty();
    import(&window, files);
    window.set(&fight(&window, "duel"), "runs", json!(runs));
    window
}

/// The turns that it lasts, and the HP that the hero loses.
fn duel(changes: Value) -> (f64, f64) {
    let window = opened(&files(&changes), 8);
    (window.number("duel_fight.seconds"), window.number("duel_fight.damage_taken"))
}

/// The same, where the hero's first hit puts a state on the foe.
fn hexed(state: Value, mut changes: Value) -> (f64, f64) {
    (changes["/Classes/0/params/1/1"], changes["/States/1"]) = (json!(1), state);
    duel(changes)
}

fn two_foes() -> Value {
    json!([{"enemyId": 1, "hidden": false}, {"enemyId": 2, "hidden": false}])
}

#[test]
fn attack_times_repeat_anyones_attack_on_one_target() {
    assert_eq!(duel(json!({"/Enemies/0/traits": traits(&[(34, 0, 2.0)])})), (6.0, 5.0 * 3.0 * 50.0));
    let twice = traits(&[(34, 0, 1.0)]);
    assert_eq!(duel(json!({"/Actors/0/traits": twice})), (3.0, 2.0 * 50.0));
    // The second hit is lost on a foe that the first has killed.
    let frail = json!({"/Actors/0/traits": twice, "/Troops/0/members": two_foes(), "/Enemies/0/params/0": 100, "/Enemies/1/params/0": 100});
    assert_eq!(duel(frail), (2.0, 50.0));
}

#[test]
fn only_usable_actions_are_rated() {
    let actions = json!([always(BLAST, 9), always(ATTACK, 5)]);
    let blasts = |count: f64| (6.0, count * 200.0 + (5.0 - count) * 50.0);
    assert_eq!(duel(json!({"/Enemies/0/actions": actions, "/Skills/1/mpCost": 5})), blasts(2.0));
    // TP starts at 0 when it is preserved, and each hit gives floor(50 × 100 / 600) = 8. Turn 4 begins with 24.
    let tp = json!({"/Enemies/0/actions": actions, "/Skills/1/tpCost": 24, "/Enemies/0/traits": traits(&[(62, 3, 1.0)])});
    assert_eq!(duel(tp), blasts(1.0));
    // The Blast of turn 1 was chosen before the silence, and is lost.
    assert_eq!(
        hexed(state(0, 0, 1, &[(42, 1, 1.0)]), json!({"/Enemies/0/actions": actions})),
        (6.0, 4.0 * 50.0)
    );
}

#[test]
fn ratings_weigh_three_two_and_one_from_the_best_usable_down() {
    let actions =
        json!([always(3, 9), always(ATTACK, 5), always(ATTACK, 4), always(BLAST, 3), always(BLAST, 2)]);
    let window = opened(&files(&json!({"/Enemies/0/actions": actions, "/Skills/2/mpCost": 11})), 600);
    // One in 3 + 2 + 1 of five actions. The standard error is 0.034.
    assert!((window.number(r#"duel_fight.uses_of("blast")"#) - 5.0 / 6.0).abs() < 0.12);
}

#[test]
fn an_enemy_without_a_valid_action_idles() {
    assert_eq!(duel(json!({"/Enemies/0/actions": [always(BLAST, 5)], "/Skills/1/mpCost": 5})), (6.0, 400.0));
    assert_eq!(duel(json!({"/Enemies/0/actions": []})), (6.0, 0.0));
}

#[test]
fn turns_count_from_0_in_mv_and_from_1_in_mz() {
    // The foe acts in turns 0 to 4, or 1 to 5. A repeating condition never holds in turn 0.
    for (a, b, in_mv, in_mz) in
        [(0.0, 0.0, 1.0, 0.0), (5.0, 0.0, 0.0, 1.0), (1.0, 2.0, 2.0, 3.0), (0.0, 1.0, 4.0, 5.0)]
    {
        let mut changes = json!({"/Enemies/0/actions": [action(ATTACK, 5, (1, a, b))]});
        assert_eq!(duel(changes.clone()).1, in_mv * 50.0, "{a} + {b}x");
        changes["/System/advanced"] = json!({});
        assert_eq!(duel(changes).1, in_mz * 50.0, "{a} + {b}x in MZ");
    }
}

#[test]
fn actions_are_chosen_before_anyone_acts() {
    // The foe is at half HP after the hero's third hit, and in the state after his first.
    let blasting =
        |condition| json!({"/Enemies/0/actions": [always(ATTACK, 5), action(BLAST, 9, condition)]});
    assert_eq!(duel(blasting((2, 0.0, 0.5))).1, 3.0 * 50.0 + 2.0 * 200.0);
    assert_eq!(hexed(state(0, TURN_END, 2, &[]), blasting((4, 2.0, 0.0))).1, 4.0 * 50.0 + 200.0);
}

#[test]
fn a_stun_ends_with_the_turn_or_with_the_action_after_it() {
    let stunned =
        |removal, agi: u32| hexed(state(4, removal, 1, &[]), json!({"/Enemies/0/params/6": agi})).1 / 50.0;
    // Of a slower foe's five actions, and of a faster one's six.
    assert_eq!([stunned(TURN_END, 1), stunned(ACTION_END, 1)], [4.0, 3.0]);
    assert_eq!([stunned(TURN_END, 999), stunned(ACTION_END, 999)], [6.0, 5.0]);
}

#[test]
fn parameter_rates_multiply() {
    let weak = |removal, turns| state(0, removal, turns, &[(21, 2, 0.5)]);
    // 50 × 50% × 50% is 12.5, which rounds to 13.
    assert_eq!(hexed(weak(0, 1), json!({"/States/2": weak(0, 1)})).1, 5.0 * 13.0);
    assert_eq!(hexed(weak(TURN_END, 2), json!({})).1, 2.0 * 25.0 + 3.0 * 50.0);
    assert_eq!(hexed(weak(ACTION_END, 2), json!({})).1, 3.0 * 25.0 + 2.0 * 50.0);
}

#[test]
fn bare_hands_have_element_1() {
    let weakness = traits(&[(11, 1, 2.0)]);
    assert_eq!(duel(json!({"/Enemies/0/traits": weakness})).0, 3.0);
    assert_eq!(duel(json!({"/Enemies/0/traits": weakness, "/Actors/0/equips": [1]})).0, 6.0);
    // An enemy has no hands.
    assert_eq!(duel(json!({"/Actors/0/traits": weakness})).1, 250.0);
}

#[test]
fn recovering_less_than_nothing_does_damage() {
    let changes = json!({"/Enemies/0/actions": [always(BLAST, 5)], "/Skills/1/damage/type": 0, "/Skills/1/effects": [effect(11, 0, -0.1, -20.0)]});
    assert_eq!(duel(changes).1, 5.0 * (100.0 + 20.0));
}

#[test]
fn poison_kills_only_with_slip_death() {
    // The foe goes to 500 and 200 in turn 1, and to 100 in turn 2. It strikes before each turn ends.
    let poison = || state(0, 0, 1, &[(22, 7, -0.5)]);
    assert_eq!(hexed(poison(), json!({"/System/optSlipDeath": true})), (2.0, 100.0));
    assert_eq!(hexed(poison(), json!({"/System/optSlipDeath": false})), (3.0, 100.0));
    // The turn of the win has no end.
    assert_eq!(duel(json!({"/Actors/0/traits": traits(&[(22, 7, -0.125)])})).1, 5.0 * (50.0 + 125.0));
}

#[test]
fn the_fight_goes_on_when_the_last_to_act_falls() {
    let mut changes = json!({"/Troops/0/members": two_foes(), "/Enemies/0/params/6": 100, "/Skills/0/scope": 2, "/System/optSlipDeath": true});
    changes["/Enemies/1/traits"] = traits(&[(22, 7, -1.0)]);
    assert_eq!(duel(changes.clone()), (6.0, 250.0 + 50.0));
    // Now by its own hand. The hero's poison shows that each turn still ends once.
    changes["/Enemies/1/traits"] = json!([]);
    (changes["/Enemies/1/actions"], changes["/Skills/1/scope"]) = (json!([always(BLAST, 5)]), json!(11));
    (changes["/Skills/1/damage/formula"], changes["/Actors/0/traits"]) =
        (json!("b.hp"), traits(&[(22, 7, -0.125)]));
    assert_eq!(duel(changes), (6.0, 5.0 * (50.0 + 125.0)));
}

#[test]
fn mv_holds_stats_to_999_and_mz_does_not() {
    // Twice 800 atk against 4,800 HP, by a trait. Then twice 600 atk against 9,999 HP, by a state.
    let mut strong = json!({"/Classes/0/params/2/1": 800, "/Actors/0/traits": traits(&[(21, 2, 2.0)]), "/Enemies/0/params/0": 4800});
    let mut enraged = json!({"/Classes/0/params/0/1": 9999, "/Enemies/0/params/2": 600});
    let rage = || state(0, 0, 1, &[(21, 2, 2.0)]);
    assert_eq!((duel(strong.clone()).0, hexed(rage(), enraged.clone()).1), (5.0, 5.0 * 999.0));
    (strong["/System/advanced"], enraged["/System/advanced"]) = (json!({}), json!({}));
    assert_eq!((duel(strong).0, hexed(rage(), enraged).1), (3.0, 5.0 * 1200.0));
}

#[test]
fn a_stat_is_capped_once_after_its_states() {
    // Half of 1,200 atk is 600, and not half of 999.
    let strong = json!({"/Classes/0/params/0/1": 9999, "/Enemies/0/params/2": 600, "/Enemies/0/traits": traits(&[(21, 2, 2.0)])});
    assert_eq!(hexed(state(0, 0, 1, &[(21, 2, 0.5)]), strong).1, 5.0 * 600.0);
}

#[test]
fn poison_counts_for_its_state_and_for_who_put_it_on() {
    // The foe loses 100 to the hero and 150 to poison in each of two turns, and its last 100 to the hero.
    let mut poison = state(0, 0, 1, &[(22, 7, -0.25)]);
    poison["name"] = json!("Venom");
    let window = opened(&files(&json!({"/Classes/0/params/1/1": 1, "/States/1": poison})), 8);
    let read = |result: &str| window.number(&format!("duel_fight.{result}"));
    let results = ["damage_with(states.venom)", "damage_by(actors.hero)", "damage_by(enemies.foe)"];
    assert_eq!(results.map(read), [300.0, 600.0, 100.0]);
}

#[test]
fn a_formula_that_fails_gives_0() {
    // Only an actor has a level.
    assert_eq!(duel(json!({"/Skills/0/damage/formula": "a.atk + a.level * 100"})), (3.0, 0.0));
}

#[test]
fn arithmetic_is_in_doubles() {
    // 50 × 1.15 is 57.49999999999999 there, whether the formula or a state multiplies.
    assert_eq!(duel(json!({"/Skills/0/damage/formula": "a.atk * 1.15"})).1, 5.0 * 57.0);
    assert_eq!(hexed(state(0, 0, 1, &[(21, 2, 1.15)]), json!({})).1, 5.0 * 57.0);
}

#[test]
fn cures_and_damage_remove_states() {
    let mut sleep = state(4, 0, 1, &[]);
    change(&mut sleep, &json!({"/removeByDamage": true, "/chanceByDamage": 100}));
    // It wakes in turn 2, for which it had chosen nothing.
    assert_eq!(hexed(sleep, json!({})).1, 3.0 * 50.0);
    let cure = skill("Cure", "0", json!({"/scope": 11, "/effects": [effect(22, 2, 1.0, 0.0)]}));
    let changes = json!({"/Skills/1": cure, "/Enemies/0/actions": [always(ATTACK, 5), action(BLAST, 9, (4, 2.0, 0.0))]});
    assert_eq!(hexed(state(0, 0, 1, &[(21, 2, 0.5)]), changes).1, 25.0 + 3.0 * 50.0);
}

#[test]
fn a_fast_guard_halves_the_hits_of_its_turn() {
    let guard =
        skill("Guard", "0", json!({"/scope": 11, "/speed": 2000, "/effects": [effect(21, 2, 1.0, 0.0)]}));
    let guarding = state(0, TURN_END, 1, &[(62, 1, 1.0)]);
    assert_eq!(
        duel(json!({"/Skills/1": guard, "/States/1": guarding, "/Enemies/0/actions": [always(BLAST, 5)]})).0,
        12.0
    );
}

#[test]
fn the_party_revives_whoever_fell_in_an_earlier_turn() {
    let raise = skill(
        "Raise",
        "0",
        json!({"/scope": 9, "/mpCost": 1, "/damage/type": 0, "/effects": [effect(22, 1, 1.0, 0.0)]}),
    );
    let mut files = files(
        &json!({"/Skills/2": raise, "/Skills/0/scope": 2, "/Classes/0/params/1/1": 1, "/System/partyMembers": [1, 2]}),
    );
    let mut frail = files["Actors"][0].clone();
    change(&mut frail, &json!({"/name": "Squire", "/traits": traits(&[(21, 0, 0.01)])}));
    files["Actors"].as_array_mut().unwrap().push(frail);
    // The squire hits once and loses his 10 HP. The hero spends turn 2 on giving him 1, which he loses too.
    assert_eq!(opened(&files, 8).number("duel_fight.damage_taken"), 5.0 * 50.0 + 10.0 + 1.0);
}

#[test]
fn action_times_give_further_actions() {
    assert_eq!(duel(json!({"/Enemies/0/traits": traits(&[(61, 0, 1.0)])})), (6.0, 10.0 * 50.0));
}

#[test]
fn a_game_without_its_settings_is_taken_for_mv() {
    let mut files = files(&json!({"/Enemies/0/actions": [action(ATTACK, 5, (1, 0.0, 0.0))]}));
    files.as_object_mut().unwrap().remove("System");
    let window = opened(&files, 2);
    assert_eq!(window.number("duel_fight.damage_taken"), 50.0);
    change(&mut files, &json!({"/System": {"weaponTypes": [""], "advanced": {}}}));
    import(&window, &files);
    assert_eq!(window.number("duel_fight.damage_taken"), 0.0);
}
