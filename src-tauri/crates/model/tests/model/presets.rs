use prumo_model::curve::{presets, profiles};
use prumo_model::{DecimalMark, Typing};

use crate::bench::curve;

/// Growth is 3/2, so that 40 levels fit exactly in whole numbers.
const SETTINGS: &[&str] = &[
    "end_level=40",
    "base=80",
    "growth=1.5",
    "step=35",
    "offset=5",
    "exponent=3",
    "tier_step=10",
    "tier_multiplier=1.5",
    "cap_value=4000",
    "cap_strength=0.5",
    "plateau_start_level=20",
    "plateau_end_level=30",
    "plateau_factor=0.3",
];

fn nearest(numerator: u128, denominator: u128) -> u128 {
    (2 * numerator + denominator) / (2 * denominator)
}

fn exact(preset: &str, n: u32) -> u128 {
    let (top, bottom) = (3u128.pow(n), 2u128.pow(n));
    let (steps, geometric) = (u128::from(n), 80 * top + 5 * bottom);
    match preset {
        "linear" => 85 + 35 * steps,
        "exponential" => nearest(geometric, bottom),
        "power" => 80 * (steps + 1).pow(3) + 5,
        "tiered" => nearest((80 + 35 * steps) * 3u128.pow(n / 10), 2u128.pow(n / 10)) + 5,
        // At half strength the value is √(cap × E), and the nearest whole number to √x is ⌈⌊√(4x)⌋ / 2⌉.
        "softCap" if geometric > 4000 * bottom => (4 * 4000 * geometric / bottom).isqrt().div_ceil(2),
        "softCap" | "hardCap" => nearest(geometric, bottom).min(4000),
        "diminishingReturns" => 85 + nearest(3920 * (top - bottom), top),
        "piecewise" => {
            85 + nearest((1..=n).map(|level| if (20..30).contains(&level) { 105 } else { 350 }).sum(), 10)
        }
        _ => panic!("{preset} has no exact form here"),
    }
}

#[test]
fn each_preset_matches_exact_arithmetic() {
    for preset in presets::ALL {
        let mut bench = curve(SETTINGS);
        bench.tune(&[&format!("preset={}", preset.name)]);
        let wanted: Vec<f64> = (0..40).map(|n| exact(preset.name, n) as f64).collect();
        assert_eq!(bench.levels(), wanted, "{}", preset.name);
    }
}

#[test]
fn each_preset_matches_its_formula() {
    for preset in presets::ALL {
        for more in [
            &[][..],
            &["start_level=0", "plateau_start_level=0", "growth=1.07", "decimals=3", "tier_step=2.5"],
        ] {
            let mut bench = curve(SETTINGS);
            bench.tune(more);
            bench.tune(&[&format!("preset={}", preset.name)]);
            let values = bench.levels();
            bench.tune(&["preset=expression"]);
            assert_eq!(bench.text("xp.expression"), preset.formula);
            assert_eq!(bench.levels(), values, "{}", preset.name);
        }
    }
}

#[test]
fn a_preset_reads_the_parameters_that_it_lists_and_no_others() {
    for preset in presets::ALL {
        let mut bench = curve(SETTINGS);
        bench.tune(&[&format!("preset={}", preset.name)]);
        for (name, value) in SETTINGS[1..].iter().filter_map(|setting| setting.split_once('=')) {
            let mut changed = bench.clone();
            changed.tune(&[&format!(
                "{name}={}",
                value.parse::<f64>().unwrap() * if value == "20" { 0.5 } else { 2.0 }
            )]);
            assert_eq!(
                changed.levels() != bench.levels(),
                preset.parameters.contains(&name),
                "{} {name}",
                preset.name
            );
        }
    }
}

#[test]
fn a_new_curve() {
    curve(&[]).gives("[xp(n) for n in [1, 2, 10, 50, 100]]", "[100, 115, 352, 94231, 102114213]");
}

#[test]
fn a_soft_cap_runs_from_none_to_hard() {
    assert_eq!(curve(&["preset=softCap", "cap_strength=0"]).levels(), curve(&[]).levels());
    assert_eq!(curve(&["preset=softCap", "cap_strength=1"]).levels(), curve(&["preset=hardCap"]).levels());
}

#[test]
fn each_preset_under_each_profile_is_a_sensible_start() {
    // The hours of play that each profile's help speaks of.
    let promised = [("rpg", 40.0), ("idle", 60.0 * 8.0), ("roguelite", 20.0), ("casual", 35.0 * 25.0 / 60.0)];
    assert_eq!(promised.len(), profiles::ALL.len());
    let mut odd = Vec::new();
    for (profile, hours) in promised {
        for preset in presets::ALL {
            let mut bench = curve(&["offset=-900", "clamp_max=5", "bonus_multiplier=0", "cumulative=true"]);
            bench.tune(&[&format!("profile={profile}"), &format!("preset={}", preset.name)]);
            let (values, ratio) = (bench.levels(), bench.number("xp.hours_to(xp.end_level)") / hours);
            let rises = values.is_sorted() && values[0] > 0.0 && values[values.len() - 1] > 5.0 * values[0];
            let is_whole = values.iter().all(|value| value.fract() == 0.0);
            if !(rises && is_whole && (0.4..2.5).contains(&ratio) && bench.number("xp.days_to(10)") > 0.0) {
                odd.push(format!("{profile} {}: {ratio:.2} times as long", preset.name));
            }
        }
    }
    assert_eq!(odd, [""; 0]);
}

#[test]
fn switching_fills_unusable_parameters_for_a_person_only() {
    let unusable =
        curve(&["tier_step=0", "tier_multiplier=0", "cap_value=0", "cap_strength=7", "plateau_end_level=0"]);
    assert!(unusable.problems().is_empty());
    for (preset, named) in [
        ("tiered", "tier_step"),
        ("softCap", "cap_value"),
        ("hardCap", "cap_value"),
        ("diminishingReturns", "cap_value"),
        ("piecewise", "plateau_end_level"),
    ] {
        let (mut script, mut person, edit) =
            (unusable.clone(), unusable.clone(), format!("xp.preset={preset}"));
        script.set(&[&edit]);
        script.fails("xp(1)", &format!("xp: {named} must be"));
        assert_eq!(script.troubles(), ["xp ×1"]);
        person.enter(&[&edit], Typing::Person(DecimalMark::Point)).unwrap();
        assert!(person.problems().is_empty() && person.number("xp(100) / xp(1)") > 10.0, "{preset}");
    }
}
