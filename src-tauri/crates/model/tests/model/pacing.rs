use prumo_model::{Milestone, TimeUnit};

use crate::bench::{Bench, curve};

/// Levels take 600, 1200, 1800… XP, at 10 a minute: level n takes n hours.
fn paced(settings: &[&str]) -> Bench {
    let mut bench = curve(&["preset=linear", "base=600", "step=600", "end_level=10", "xp_per_minute=10"]);
    bench.tune(settings);
    bench
}

#[test]
fn a_fixed_rate() {
    paced(&[]).gives("[xp.hours_to(n) for n in [1, 2, 5, 11]]", "[0, 1, 10, 55]");
    paced(&["match_duration_minutes=20"]).gives("[xp.minutes_in(3), xp.matches_in(3)]", "[180, 9]");
}

#[test]
fn bonuses_and_lost_matches() {
    paced(&["bonus_multiplier=2", "win_rate=25%"]).gives("[xp.rate_at(1), xp.hours_to(5)]", "[5, 20]");
    paced(&["win_rate=0.6", "loss_share=0.5"]).gives("[xp.rate_at(1), xp.hours_to(5)]", "[8, 12.5]");
}

#[test]
fn rates_by_range_and_by_formula() {
    let mut bench = paced(&["rate_ranges=1-2:20; 2-3:5"]);
    bench.gives("[xp.minutes_in(n) for n in 1..4]", "[30, 60, 360, 240]");
    bench.tune(&["xp_per_minute="]);
    bench.gives("xp.hours_to(4)", "7.5");
    bench.fails("xp.hours_to(5)", "No range holds level 4.");
    bench.tune(&["rate_formula=xp(level) / 30"]);
    bench.gives("xp.hours_to(5)", "2");
    bench.tune(&["rate_formula=2 - level"]);
    bench.fails("xp.minutes_in(3)", "negative");
}

#[test]
fn days() {
    let mut bench = paced(&[]);
    bench.fails("xp.days_to(5)", "needs xp.minutes_per_day");
    bench.tune(&["sessions_per_day=3", "match_duration_minutes=40"]);
    bench.gives("xp.days_to(5)", "5");
    bench.tune(&["minutes_per_day=240"]);
    bench.gives("xp.days_to(5)", "2.5");
}

#[test]
fn caps_stretch_days_but_not_hours() {
    // Uncapped, a day brings 1200 XP, and level 5 takes 6000.
    let mut bench = paced(&["sessions_per_day=3", "match_duration_minutes=40", "xp_cap_per_day=5000"]);
    bench.gives("xp.days_to(5)", "5");
    bench.tune(&["xp_cap_per_day=600"]);
    bench.gives("[xp.days_to(5), xp.hours_to(5)]", "[10, 10]");
    bench.tune(&["xp_cap_per_session=100"]);
    bench.gives("xp.days_to(5)", "20");
}

#[test]
fn a_rate_of_0_is_never_and_no_problem() {
    for setting in
        ["xp_per_minute=0", "win_rate=0", "minutes_per_day=0", "xp_cap_per_day=0", "rate_ranges=2-2:0"]
    {
        let bench = paced(&["minutes_per_day=60", setting]);
        assert!(bench.evaluate("xp.days_to(5)").unwrap_err().is_never(), "{setting}");
        bench.gives("xp.days_to(1)", "0");
        assert!(bench.problems().is_empty());
    }
}

#[test]
fn bad_or_missing_pacing_spares_the_values() {
    curve(&[]).fails("xp.hours_to(2)", "needs xp.xp_per_minute");
    let bench = paced(&["win_rate=80"]);
    bench.fails("xp.hours_to(2)", "win_rate must be from 0% to 100%");
    bench.gives("xp.total(3)", "1800");
    assert_eq!(bench.troubles(), ["xp ×1"]);
}

#[test]
fn a_milestone_is_a_target_with_a_band_of_5_percent() {
    let mut bench = paced(&[]);
    let milestone = Milestone { curve: bench.id("xp"), level: 5, unit: TimeUnit::Hours };
    for amount in [3.0, 20.0] {
        bench.edit(|draft| draft.set_milestone(milestone, amount).map(drop)).unwrap();
    }
    let [target] = bench.targets().collect::<Vec<_>>()[..] else { panic!("one target") };
    assert_eq!(
        (target.formula.text.as_str(), target.min, target.max),
        ("xp.hours_to(5)", Some(19.0), Some(21.0))
    );
    assert_eq!(bench.milestone(target.id), Some(milestone));
    assert_eq!(bench.value_of(target.id).unwrap().number(), Some(10.0));
}
