//! Results that the project defines.

use crate::small_fight::{SmallFight, fight};

fn recording(cells: &str) -> SmallFight {
    fight(&["records.r | event: turn_start", &format!("records.r | {cells}")])
}

#[test]
fn the_values_of_a_fight_come_to_their_summary() {
    let values = "applies_to: allies | value: [4, -9, 2][unit.turns]";
    recording(values).gives(&[("s.r", -3.0), ("s.mean_of(records.r)", -3.0)]);
    for (summary, wanted) in
        [("sum", -3.0), ("mean", -1.0), ("min", -9.0), ("max", 4.0), ("first", 4.0), ("last", 2.0)]
    {
        recording(&format!("{values} | summary: {summary}")).gives(&[("s.r", wanted)]);
    }
}

#[test]
fn a_record_counts_events_of_its_side_on_its_condition() {
    recording("summary: sum").gives(&[("s.r", 6.0)]);
    recording("applies_to: enemies | value: unit.power").gives(&[("s.r", 15.0)]);
    recording("when: time > 1").gives(&[("s.r", 4.0)]);
    recording("value: time > 2").gives(&[("s.r", 2.0)]);
    recording("when: false").gives(&[("s.r", 0.0)]);
    recording("when: false | summary: max").game().fails("s.r", &["r was not recorded"]);
    // The fallen are counted at the end.
    recording("event: fight_end | value: unit.power").and(&["units.rat | hp: 10"]).gives(&[("s.r", 15.0)]);
}

/// The hero's luck is 1 to 4, and from 3 on it fells the rat in time.
fn lucky(value: &str) -> SmallFight {
    recording(&format!("event: enter | applies_to: allies | value: {value}"))
        .and(&["variables.luck | start: roll(1, 4)", "units.rat | hp: 9"])
        .and(&["records.is_lucky | event: enter | applies_to: allies | value: unit.luck > 2"])
        .set(&["hit=attacker.luck"])
}

#[test]
fn percentiles_hold_for_negative_values_and_fractions() {
    let spread = lucky("[-2500.5, -1, 0.25, 7][unit.luck]").set(&["runs=400"]).game();
    for (share, wanted) in [("10%", -2500.5_f64), ("40%", -1.0), ("60%", 0.25), ("90%", 7.0)] {
        spread.near(&format!("s.percentile_of(records.r, {share})"), wanted, wanted.abs() / 1000.0);
    }
    let mean = lucky("-unit.luck").set(&["runs=400"]).game();
    mean.near("s.r", -2.5, 0.2);
}

#[test]
fn given_keeps_the_fights_in_which_a_record_came_to_a_value() {
    let split = lucky("unit.luck").set(&["runs=200"]);
    split.gives(&[
        ("s.given(records.is_lucky, true).win_rate", 1.0),
        ("s.given(records.is_lucky, false).win_rate", 0.0),
        ("s.given(records.r, 2).damage_dealt", 6.0),
        ("s.given(records.r, 3, 4).is_lucky", 1.0),
        ("s.given(records.r, 2).against(units.hero).r", 2.0),
    ]);
    split.near("s.given(records.r, 2, 4).win_rate", 2.0 / 3.0, 0.06);
    let game = split.game();
    game.fails("s.given(records.r, 5).win_rate", &["none of the fights"]);
    game.fails("s.given(\"lucky\", 1).win_rate", &["no record lucky"]);
    game.fails("s.given(records.r, \"one\").win_rate", &["a number, true or false"]);
    game.fails("s.given(records.r, 1).given(records.is_lucky, true).win_rate", &["given"]);
}

#[test]
fn a_wave_has_its_own_values_in_the_fights_that_reach_it() {
    for waves_are in ["waves_are=waves", "waves_are=fights"] {
        let waves = recording("event: wave_end | applies_to: allies | value: unit.hp | summary: last")
            .and(&["units.rat | hp: 20", "records.blows | event: after_hit"])
            .set(&["enemies=[[units.rat], [units.rat, units.rat]]", "time_limit=20", waves_are])
            .in_order();
        // One blow from the first rat; then two, one and one.
        waves.gives(&[
            ("s.in_wave(records.r, 1)", 95.0),
            ("s.in_wave(records.r, 2, 90%)", 75.0),
            ("s.r", 75.0),
            ("s.in_wave(records.blows, 1)", 3.0),
            ("s.in_wave(records.blows, 2)", 8.0),
        ]);
        waves.game().fails("s.in_wave(records.r, 3)", &["not recorded in wave 3"]);
        waves.game().fails("s.in_wave(records.r, 0)", &["a wave's number"]);
    }
    // Only a luck of 3 or 4 gets to the second wave in time.
    lucky("1")
        .and(&["records.r | value: unit.luck > 2", "variables.luck | lasts: true"])
        .set(&["enemies=[[units.rat], [units.rat]]", "waves_are=fights"])
        .near("s.in_wave(records.r, 2)", 1.0, 0.0);
}

#[test]
fn a_bad_record_is_named_with_its_cause() {
    recording("summary: total").fails(&["records.r.summary", "sum"]);
    recording("value: \"much\"").fails(&["records.r.value", "hero", "Expected a number"]);
    recording("value: 1 / (time - 2)").fails(&["records.r.value", "Division by zero"]);
    fight(&["records.win_rate | event: enter"]).fails(&["records.win_rate", "result or a setting"]);
    fight(&["records.blows | event: enter"]).game().fails("s.blwos", &["Did you mean blows?"]);
}
