//! Benches, timed entry, large sides, waves and series.

use crate::small_fight::{ARENA, INTERVALS, SmallFight, TURNS, fight};

/// A squire of 10 HP stands before the hero, who waits on the bench.
fn benched() -> SmallFight {
    fight(&["units.squire | hp: 10 | power: 1"]).set(&["allies=[units.squire, units.hero]", "ally_slots=1"])
}

#[test]
fn the_bench_comes_in_as_places_fall_free() {
    // The squire strikes twice and falls, and the hero has the third turn.
    benched().in_order().trades(12.0, 15.0);
    benched().gives(&[("s.damage_by(units.hero)", 10.0), ("s.survivors", 1.0), ("s.loss_rate", 0.0)]);
    benched().set(&["time_limit=1"]).ends_with("count(unit.bench) * unit.place", 1.0);
    let rats =
        fight(&["units.rat | hp: 10"]).set(&["enemies=[units.rat, units.rat, units.rat]", "enemy_slots=2"]);
    // The third enters in the first turn, and falls in the third. Only the second and then it have struck.
    rats.in_order().gives(&[("s.win_rate", 1.0), ("s.seconds", 3.0), ("s.damage_taken", 10.0)]);
}

#[test]
fn an_area_does_not_reach_the_bench() {
    benched()
        .and(&["skills.quake | target: all_enemies | does: damage = 3", "units.rat | skills: quake"])
        .trades(3.0, 9.0);
}

#[test]
fn a_skill_or_a_trigger_switches_with_the_bench() {
    let events = [
        "records.outs | event: leave | value: other.power",
        "records.ins | event: enter | applies_to: allies",
    ];
    let by_skill = benched()
        .and(&events)
        .and(&["skills.swap | target: benched_ally | does: switches = true", "units.squire | skills: swap"]);
    by_skill.gives(&[("s.damage_dealt", 20.0), ("s.survivors", 2.0), ("s.outs", 10.0), ("s.ins", 2.0)]);
    let retreat = "triggers.retreat | event: damaged | target: benched_ally | then: switches = true";
    let by_trigger = benched().and(&[retreat, "units.squire | triggers: retreat"]);
    by_trigger.in_order().gives(&[("s.damage_dealt", 21.0), ("s.hp_left", 95.0 / 110.0)]);
}

#[test]
fn time_does_not_run_back_for_an_effect_that_ended_on_the_bench() {
    let game = benched()
        .and(&["effects.haste | duration: 1", "units.hero | start_effects: haste"])
        .and(&["records.lost_at | event: effect_lost | value: time"])
        .only(&[INTERVALS]);
    game.gives(&[("s.lost_at", 2.0)]);
}

#[test]
fn units_enter_at_their_time_and_a_side_waits_for_them() {
    let late =
        fight(&["units.rat | hp: 10", "records.came | event: enter | applies_to: enemies | value: time"])
            .set(&["enemies=[units.rat, units.rat]", "time_limit=20"])
            .set(&["entry_time=if(unit.is_ally, 0, 3 * unit.lineup_place)"]);
    late.gives(&[("s.came", 9.0), ("s.seconds", 6.0), ("s.win_rate", 1.0)]);
    // Each wave counts from its own start.
    late.set(&["enemies=[[units.rat], [units.rat]]"]).gives(&[("s.came", 9.0), ("s.seconds", 6.0)]);
    late.set(&["time_limit=5"]).gives(&[("s.timeout_rate", 1.0), ("s.enemy_hp_left", 0.5)]);
}

#[test]
fn two_hundred_a_side_fight() {
    let sides = ["allies=[units.hero for n in 1..200]", "enemies=[units.rat for n in 1..200]", "runs=1"];
    let hosts = fight(&[]).set(&sides).set(&["time_limit=1"]);
    // The heroes fell 20 rats, and the other 180 fell 9 heroes.
    hosts.in_order().gives(&[("s.damage_dealt", 2000.0), ("s.damage_taken", 900.0), ("s.survivors", 191.0)]);
    let tough = hosts.and(&["units.hero | hp: 9999", "units.rat | hp: 9999"]);
    tough.set(&["rows=20", "columns=20"]).only(&[ARENA]).trades(2000.0, 1000.0);
    let queue = hosts.set(&["enemies=[units.rat for n in 1..1024]", "enemy_slots=1"]);
    queue.only(&[TURNS]).gives(&[("s.damage_dealt", 2000.0)]);
    queue.set(&["enemies=[units.rat for n in 1..1025]"]).fails(&["s.enemies", "1,024"]);
}

/// Three rats in turn, each of which falls to the second blow.
fn rats(waves_are: &str) -> SmallFight {
    fight(&["units.rat | hp: 20"]).set(&[
        "enemies=[[units.rat], [units.rat], [units.rat]]",
        "time_limit=20",
        &format!("waves_are={waves_are}"),
    ])
}

#[test]
fn three_waves_of_one_rat_cost_what_three_fights_do() {
    for waves_are in ["waves", "fights"] {
        let quick = rats(waves_are).set(&["initiative=-unit.power"]).in_order();
        quick.gives(&[
            ("s.damage_taken", 30.0),
            ("s.against(units.rat).damage_taken", 10.0),
            ("s.seconds", 6.0),
        ]);
        rats(waves_are).in_order().gives(&[("s.damage_taken", 15.0), ("s.seconds", 6.0)]);
        // In the arena a rat has its second turn half the time.
        rats(waves_are).only(&[ARENA]).near("s.damage_taken", 3.0 * 7.5, 0.5);
    }
}

#[test]
fn a_series_keeps_wounds_and_what_lasts() {
    let counting = |waves_are: &str, cells: &str| {
        rats(waves_are)
            .and(&[&format!("variables.n | start: 1 | {cells}")])
            .set(&["hit=damage = attacker.power\nattacker_n = 1"])
    };
    counting("waves", "lasts: false").ends_with("unit.n", 7.0);
    counting("fights", "lasts: false").ends_with("unit.n", 3.0);
    counting("fights", "lasts: true").ends_with("unit.n", 7.0);
    counting("fights", "scope: side").ends_with("unit.n", 3.0);
    counting("fights", "scope: side | lasts: true").ends_with("unit.n", 7.0);
    rats("fights").in_order().gives(&[("s.hp_left", 0.85), ("s.waves_cleared", 3.0)]);

    let blessed = |lasts: &str| {
        rats("fights").and(&[
            &format!("effects.might | stat: power | flat: 10 | {lasts}"),
            "triggers.bless | event: enter | applies_to: allies | when: unit.wave == 1 | then: effects = effects.might",
        ])
    };
    blessed("lasts: false").gives(&[("s.seconds", 5.0)]);
    blessed("lasts: true").gives(&[("s.seconds", 3.0)]);
    blessed("lasts: true | duration: 2").only(&[TURNS, ARENA]).gives(&[("s.seconds", 4.0)]);
}

#[test]
fn each_fight_of_a_series_has_its_own_uses_summons_and_time() {
    let smash = ["skills.smash | uses: 1 | does: damage = 20", "units.hero | skills: smash"];
    rats("waves").and(&smash).gives(&[("s.seconds", 5.0)]);
    rats("fights").and(&smash).gives(&[("s.seconds", 3.0)]);
    let pet =
        ["triggers.call | event: enter | uses: 1 | then: summons = units.rat", "units.hero | triggers: call"];
    rats("fights").and(&pet).gives(&[("s.uses_of(triggers.call)", 3.0)]);
    rats("fights").and(&pet).ends_with("unit.place", 1.0 + 2.0);
    rats("waves").set(&["time_limit=2"]).gives(&[("s.win_rate", 0.0)]);
    rats("fights").set(&["time_limit=2"]).gives(&[("s.win_rate", 1.0)]);
    rats("fights").ends_with("time", 2.0);
}

#[test]
fn one_who_is_brought_back_in_a_later_fight_starts_it_anew() {
    rats("fights")
        .and(&[
            "units.squire | hp: 5 | power: 1",
            "units.hero | triggers: raise",
            "variables.n | start: 1",
            "triggers.raise | event: enter | target: fallen_ally | then: heal = 5",
            "records.seen | event: turn_start | when: unit == units.squire | value: unit.n + 10 * unit.turns",
        ])
        .set(&["allies=[units.squire, units.hero]", "hit=damage = attacker.power\nattacker_n = 1"])
        .in_order()
        .gives(&[("s.in_wave(records.seen, 1)", 11.0), ("s.in_wave(records.seen, 2)", 11.0)]);
}

#[test]
fn by_intervals_each_fight_of_a_series_regenerates_by_its_own_clock() {
    // A fight takes 1.5 s, in which one second passes.
    let quick = rats("fights").set(&["interval=0.75", "upkeep=n = 1"]).and(&["variables.n | lasts: true"]);
    quick.only(&[INTERVALS]).ends_with("unit.n", 3.0);
}

#[test]
fn the_enemies_side_starts_its_variables_from_the_foes_of_that_fight() {
    // The walls are 5 and 20, so the second fight takes three blows more.
    rats("fights")
        .and(&["variables.wall | scope: side | applies_to: enemies | absorbs: true | start: unit.power"])
        .and(&["units.ogre | hp: 20 | power: 20"])
        .set(&["enemies=[[units.rat], [units.ogre]]"])
        .gives(&[("s.seconds", 3.0 + 4.0)]);
}

#[test]
fn rest_and_rewards_come_between_waves() {
    for waves_are in ["waves", "fights"] {
        rats(waves_are).set(&["between_waves=heal = 4"]).in_order().gives(&[("s.hp_left", 0.93)]);
        let paid = rats(waves_are)
            .and(&["variables.gold | lasts: true"])
            .set(&["between_waves=gold = 10 * unit.wave"]);
        paid.ends_with("unit.gold", 30.0);
        // An effect that is given here is there in the next fight, though it does not last beyond it.
        let fed = rats(waves_are).and(&["effects.fed | stat: power | flat: 10"]);
        fed.set(&["between_waves=effects = effects.fed"]).gives(&[("s.seconds", 4.0)]);
        // Each ally calls one after each wave, which makes 2 and then 4. In a series, the first summons is gone by then.
        let joined = rats(waves_are).set(&["between_waves=summons = units.hero"]);
        let company = joined.and(&[
            "records.company | event: fight_end | applies_to: enemies | value: unit.enemies | summary: last",
        ]);
        company.gives(&[("s.company", if waves_are == "waves" { 4.0 } else { 2.0 })]);
    }
}

#[test]
fn a_reward_is_the_best_of_three() {
    // The highest of three from 1 to 4 is 3 once in four times, and else 4.
    rats("fights")
        .and(&["variables.deck | type: list | lasts: true"])
        .and(&["records.worth | event: fight_end | applies_to: allies | value: sum(unit.deck)"])
        .set(&["between_waves=deck = max(take(shuffle(1..4), 3))"])
        .near("s.worth", 2.0 * 3.75, 0.07);
}

#[test]
fn a_journey_refuses_a_variable_that_lasts() {
    let variables = "variables\nid | lasts | absorbs | applies_to | start\nward | true | true | allies | 40";
    let game = crate::journey::hunting(&[variables], "").with(&["duel.variables=variables"]);
    game.fails("s.hours", &["ward", "lasts between fights"]);
    // A ward that starts anew takes all four blows of each rat, so there is no rest.
    game.with(&["variables.ward.lasts=false"]).gives(&[("s.hours * 3600", 24.0 * 12.0)]);
}

#[test]
fn each_fight_of_a_series_begins_with_the_first_of_the_line_up() {
    // The squire switches out at once, and the hero fells a rat in the next turn.
    let game = benched()
        .and(&["skills.swap | target: benched_ally | does: switches = true", "units.squire | skills: swap"])
        .and(&["units.rat | hp: 10 | power: 0"])
        .set(&["enemies=[[units.rat], [units.rat]]", "time_limit=9"])
        .only(&[TURNS]);
    game.set(&["waves_are=fights"]).gives(&[("s.uses_of(skills.swap)", 2.0), ("s.seconds", 4.0)]);
    game.gives(&[("s.uses_of(skills.swap)", 1.0), ("s.seconds", 3.0)]);
}

#[test]
fn rest_is_nobodys_healing() {
    rats("fights").set(&["between_waves=heal = 4"]).gives(&[("s.healing_by(units.hero)", 0.0)]);
}
