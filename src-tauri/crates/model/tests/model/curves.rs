use std::collections::BTreeMap;

use crate::bench::curve;

#[test]
fn levels_can_start_at_0() {
    let bench = curve(&["preset=linear", "start_level=0", "end_level=2"]);
    assert_eq!(bench.levels(), [50.0, 100.0, 150.0]);
    bench.gives("[xp.total(n) for n in 0..3]", "[0, 50, 150, 300]");
    for level in ["-1", "3", "1.5", "1e30"] {
        bench.fails(&format!("xp({level})"), &format!("xp has no level {level}."));
    }
}

#[test]
fn caps_and_clamps_hold_where_the_exponential_overflows() {
    let mut bench = curve(&["preset=hardCap", "end_level=100000"]);
    bench.gives("xp(100000)", "5000");
    bench.tune(&["preset=exponential", "clamp_max=1e9"]);
    bench.gives("xp(100000)", "1000000000");
    bench.tune(&["preset=softCap", "clamp_max=", "cap_strength=0.999"]);
    let wanted = 5000.0 * 0.02f64.powf(0.001) * 1.15f64.powf(99.999);
    assert!((bench.number("xp(100000)") / wanted - 1.0).abs() < 1e-9);
}

#[test]
fn an_overflow_names_its_first_level_and_spares_those_before() {
    // 100 × 10^307 is the first value beyond a double.
    let bench = curve(&["growth=10", "end_level=400"]);
    assert_eq!(bench.troubles(), ["xp(308) ×93"]);
    bench.fails("xp.total(350)", "xp(308): Overflow");
    bench.gives("xp(3)", "10000");
}

#[test]
fn a_curve_has_at_most_a_million_levels() {
    for end in ["1000001", "1e12"] {
        assert!(curve(&[]).refusal(&format!("xp.end_level={end}")).starts_with("xp.end_level: "));
    }
    curve(&["start_level=5", "end_level=4"]).fails("xp(5)", "end_level must be 5 or more");
}

#[test]
fn clamps_come_before_rounding_and_still_hold_after() {
    let mut bench =
        curve(&["expression=base * level / 3", "end_level=4", "decimals=2", "clamp_min=40", "clamp_max=120"]);
    assert_eq!(bench.levels(), [40.0, 66.67, 100.0, 120.0]);
    bench.tune(&["decimals=0", "clamp_min=40.2", "clamp_max=120.7"]);
    assert_eq!(bench.levels(), [41.0, 67.0, 100.0, 120.0]);
    bench.tune(&["decimals=-1"]);
    assert_eq!(bench.levels(), [50.0, 70.0, 100.0, 120.0]);
    bench.tune(&["clamp_min=200"]);
    bench.fails("xp(1)", "clamp_max must be at least clamp_min");
}

#[test]
fn an_expression_reads_settings_and_parameters_of_its_own() {
    let mut bench = curve(&["end_level=3", "params.bonus=7", "expression=tierStep * level + bonus"]);
    assert_eq!(bench.levels(), [17.0, 27.0, 37.0]);
    bench.tune(&["bonus=1", "tier_step=2"]);
    assert_eq!(bench.levels(), [3.0, 5.0, 7.0]);
    bench.tune(&["expression=1 / (level - 2)"]);
    assert_eq!(bench.troubles(), ["xp(2) ×1"]);
    bench.tune(&["expression=level > 1"]);
    bench.fails("xp(1)", "A curve needs a number");
}

#[test]
fn points_are_joined_by_straight_lines() {
    let mut bench = curve(&[]);
    let id = bench.id("xp");
    bench.edit(|draft| draft.set_points(id, &BTreeMap::from([(2, 10.0), (4, 20.5), (5, 0.0)]))).unwrap();
    assert_eq!(bench.levels(), [10.0, 15.3, 20.5, 0.0]);
    bench.set(&["xp(3)=11", "xp.end_level=6"]);
    bench.gives("xp(3)", "11");
    bench.fails("xp(6)", "outside the typed-in points");
    bench.edit(|draft| draft.set_points(id, &BTreeMap::from([(1, 1.5e-8), (2, 1.0)]))).unwrap();
    assert_eq!(bench.levels(), [1.5e-8, 1.0]);
}

#[test]
fn an_override_stands_as_typed_and_survives_a_switch_to_points() {
    let mut bench = curve(&["end_level=3", "clamp_max=200"]);
    let edits = bench.set(&["xp(2)=999.5"]);
    bench.gives("xp.total(3)", "1099.5");
    bench.undo(&edits);
    bench.gives("xp.total(3)", "215");
    for (value, settings) in [(150.0, "clamp_max=200"), (999.5, "clamp_max=200"), (150.5, "clamp_max=")] {
        let mut bench = bench.clone();
        bench.tune(&[settings]);
        bench.set(&[&format!("xp(2)={value}")]);
        bench.tune(&["preset=points"]);
        assert_eq!(bench.levels(), [100.0, value, 132.0]);
    }
}

#[test]
fn running_totals() {
    let mut bench =
        curve(&["expression=100 * (level^2 - 1)", "end_level=4", "cumulative=true", "xp_per_minute=10"]);
    bench.gives("[xp(3), xp.total(3), xp.to_next(3), xp.hours_to(4)]", "[800, 800, 700, 2.5]");
    bench.gives("[xp.level_at(x) for x in [0, 299, 300, 1e9]]", "[1, 1, 2, 4]");
    bench.fails("xp.to_next(4)", "has no next");
    bench.tune(&["cumulative=false"]);
    bench.gives("[xp.total(4), xp.to_next(4)]", "[1100, 1500]");
}

#[test]
fn a_curve_can_read_its_own_other_levels() {
    let mut bench = curve(&["end_level=10", "expression=if(level <= 2, 1, xp(level - 1) + xp(level - 2))"]);
    bench.gives("xp(10)", "55");
    bench.tune(&["expression=if(level == 10, 0, xp(level + 1) + 1)"]);
    bench.gives("xp(1)", "9");
    bench.tune(&["expression=1 + xp.total(level)"]);
    bench.gives("xp(10)", "512");
    bench.tune(&["expression=if(level == 3, xp(3), 1)"]);
    bench.fails("xp(3)", "in a cycle: xp(3) → xp(3).");
    bench.gives("xp(4)", "1");
}
