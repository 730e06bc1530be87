//! What rules see of other units, and how actions and targets are chosen.

use crate::small_fight::{ARENA, SmallFight, fight};

/// The hero faces a rat, an imp and a bat that do not strike, and has the skill `zap`.
fn zapping(cells: &str) -> SmallFight {
    fight(&[
        "units.hero | skills: zap",
        "units.imp | hp: 50 | power: 2",
        "units.bat | hp: 70 | power: 1",
        "skills.zap | does: damage = 20",
        &format!("skills.zap | {cells}"),
        "records.hurt | event: damaged | value: event.damage * 1000 ^ (unit.lineup_place - 1)",
    ])
    .set(&["enemies=[units.rat, units.imp, units.bat]", "attacks=if(unit.is_ally, 1, 0)"])
}

/// The HP that the rat, the imp and the bat lose.
#[track_caller]
fn hurts(fight: &SmallFight, [rat, imp, bat]: [f64; 3]) {
    fight.gives(&[("s.hurt", rat + 1e3 * imp + 1e6 * bat)]);
}

#[test]
fn rules_read_both_sides_and_their_places() {
    let seeing = zapping("uses: 0")
        .and(&["effects.marked | stacking: stack", "units.imp | start_effects: marked, marked"]);
    seeing.ends_with("sum(it.hp * it.place for it in unit.living_enemies)", 70.0 + 100.0 + 210.0);
    seeing.ends_with("sum(it.stacks[effects.marked] for it in unit.living_enemies)", 2.0);
    seeing.ends_with("argmax(it.power for it in unit.living_allies) == unit", 1.0);
    // With the rat gone, places close up, and those of the line-up do not.
    let first = "10 * unit.living_enemies[1].place + unit.living_enemies[1].lineup_place";
    seeing.and(&["units.rat | hp: 30"]).ends_with(first, 12.0);
    seeing.set(&["ally_cells=2:3"]).only(&[ARENA]).ends_with("10 * unit.grid_row + unit.grid_column", 23.0);
}

#[test]
fn two_units_of_one_row_are_two_and_each_equals_the_row() {
    let twins = fight(&[]).set(&["allies=[units.hero, units.hero]"]);
    twins.ends_with("count(it for it in unit.living_allies if it != unit)", 2.0);
    twins.ends_with("count(it for it in unit.living_allies if it == units.hero)", 4.0);
    twins.set(&["enemies=units.hero", "hit=if(attacker == defender, 0, 1)"]).trades(6.0, 3.0);
}

#[test]
fn a_chance_in_a_condition_is_rolled_once_however_many_targets_there_are() {
    let fickle = zapping("does: damage = 1").set(&["ready=chance(30%)"]);
    fickle.near("s.uses_of(skills.zap)", 0.9, 0.08);
    fickle.set(&["action_score=target.hp"]).near("s.uses_of(skills.zap)", 0.9, 0.08);
    // Only the last target gets as far as the roll.
    fickle.set(&["ready=target == units.bat and chance(30%)"]).near("s.uses_of(skills.zap)", 0.9, 0.08);
    // Each turn has a roll of its own: a median of 0 would mean one for the whole fight.
    fickle.near("s.damage_with(skills.zap, 50%)", 1.0, 0.0);
}

#[test]
fn a_targets_score_steers_attacks_and_the_skills_that_name_no_other_aim() {
    let by_hp = ["target_score=target.hp"];
    // 100, 80, and then the bat's 70 is over the rat's 60.
    hurts(&zapping("uses: 3").set(&by_hp), [40.0, 0.0, 20.0]);
    hurts(&zapping("uses: 0").set(&["target_score=-target.power"]), [0.0, 0.0, 30.0]);
    hurts(&zapping("uses: 1 | target: weakest_enemy").set(&by_hp), [20.0, 20.0, 0.0]);
    let tied = zapping("uses: 0").set(&["target_score=target.power < 5", "targeting=weakest"]).in_order();
    tied.fails(&["s.target_score", "Expected a number"]);
    // The weakest of those over 50 HP is the bat, until it is down to 50.
    hurts(&tied.set(&["target_score=if(target.hp > 50, 1, 0)"]), [10.0, 0.0, 20.0]);
}

#[test]
fn the_action_and_the_target_with_the_highest_score_are_taken() {
    let choosing = zapping("size: 20")
        .and(&["skills.nuke | size: 60 | does: damage = 60", "units.hero | skills: zap, nuke"])
        .set(&[
            "skill_order=score",
            "action_score=if(action.size >= target.hp, 100 + target.hp, 60 - action.size + target.power)",
        ]);
    // The nuke fells the imp. Nothing else can be felled, so zaps go to the strongest.
    hurts(&choosing, [40.0, 50.0, 0.0]);
    // In the order of priority, the score chooses only the target.
    hurts(&choosing.set(&["skill_order=priority"]), [60.0, 0.0, 0.0]);
    hurts(&choosing.set(&["ready=target != units.rat"]), [0.0, 50.0, 70.0]);
    choosing.set(&["action_score="]).fails(&["s.action_score", "say what that is"]);
}

#[test]
fn a_turn_holds_several_actions() {
    let twice = ["actions_per_turn=2", "time_limit=2"];
    hurts(&zapping("cooldown: 1").set(&twice), [60.0, 0.0, 0.0]);
    hurts(&zapping("uses: 3").set(&twice), [70.0, 0.0, 0.0]);
    hurts(&zapping("uses: 9").set(&["actions_per_turn=6", "time_limit=1"]), [100.0, 20.0, 0.0]);
    fight(&[]).set(&["actions_per_turn=2", "attacks=2", "time_limit=1"]).trades(40.0, 20.0);
    fight(&[]).set(&["actions_per_turn=0"]).trades(0.0, 0.0);
    fight(&[]).set(&["actions_per_turn=1.5"]).near("s.damage_dealt", 45.0, 1.0);
    fight(&[]).set(&["actions_per_turn=1001"]).fails(&["s.actions_per_turn", "hero", "at most 1000"]);
}

#[test]
fn hits_have_a_number_and_can_choose_a_new_target() {
    let once = |does: &str| zapping(&format!("hits: 3 | does: {does}")).set(&["time_limit=1"]);
    hurts(&once("damage = attacker.hit_number ^ 2"), [14.0, 0.0, 0.0]);
    fight(&[]).set(&["attacks=3", "hit=attacker.hit_number"]).trades(18.0, 18.0);
    hurts(&once("damage = 60"), [100.0, 0.0, 0.0]);
    hurts(&once("damage = 60\nretarget = true"), [100.0, 50.0, 0.0]);
    let chain = once("damage = 40 / attacker.hit_number\nretarget = attacker.hit_number == 1");
    chain.set(&["target_score=target.hp"]).gives(&[("s.hurt", 40.0 + 1e6 * (20.0 + 40.0 / 3.0))]);
    let volley = ["attacks=if(unit.is_ally, 2, 0)", "time_limit=1", "target_score=target.hp"];
    hurts(&zapping("uses: 0").set(&volley).set(&["hit=damage = 40"]), [80.0, 0.0, 0.0]);
    hurts(&zapping("uses: 0").set(&volley).set(&["hit=damage = 40\nretarget = true"]), [40.0, 0.0, 40.0]);
}

#[test]
fn a_skill_that_was_begun_makes_all_its_hits_whatever_its_condition_then_says() {
    let spray =
        zapping("hits: 3 | cost: 10 | does: damage = 1\nretarget = true").set(&["time_limit=1", "attacks=0"]);
    let spray = spray.and(&["units.hero | max_mana: 10"]);
    spray.set(&["ready=unit.mana >= 10"]).trades(3.0, 0.0);
    spray.set(&["ready=chance(50%)"]).near("s.damage_dealt - 3 * s.uses_of(skills.zap)", 0.0, 1e-9);
    // It still prefers those on whom the condition holds.
    hurts(&spray.set(&["ready=target.hp_share == 1"]), [1.0, 1.0, 1.0]);
}

#[test]
fn a_condition_is_not_asked_of_those_after_the_target() {
    // It would divide by 0 for the ogre, who stands first but is never the weakest.
    let rows = [
        "units.ogre | hp: 500 | power: 0",
        "units.hero | skills: jab",
        "skills.jab | target: weakest_enemy | does: damage = 7",
    ];
    fight(&rows)
        .set(&["enemies=[units.ogre, units.rat]", "ready=1 / (500 - target.hp) > 0"])
        .trades(21.0, 15.0);
}
