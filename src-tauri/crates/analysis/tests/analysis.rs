#![allow(clippy::unwrap_used)]

use std::collections::BTreeMap;

use prumo_analysis::{
    Fit, Goal, Input, Mark, Metrics, Preferences, Variable, Watch, fit, fit_in_either_form, fixes, metrics,
    solve,
};
use prumo_formula::Arithmetic;
use prumo_model::curve::Points;
use prumo_model::{Fields, Id, Kind, Project, Typing};

/// A curve `xp`, a constant `k` and a target `goal`, with `REF=VALUE`s apart by semicolons.
fn project(settings: &str) -> Project {
    let empty = Project::default();
    let mut draft = empty.draft();
    for (kind, name) in [(Kind::Curve, "xp"), (Kind::Constant, "k"), (Kind::Target, "goal")] {
        draft.add(kind, Id::PROJECT, None, name, Fields::new()).unwrap();
    }
    for setting in format!("k=1; goal.formula=0; {settings}").split(';') {
        let (reference, text) = setting.split_once('=').unwrap();
        let slot = draft.content().slot(reference).unwrap();
        draft.enter(slot.id, &slot.field, text, Typing::Script).unwrap();
    }
    draft.finish().project
}

fn measure(settings: &str) -> Metrics {
    let project = project(settings);
    metrics(&project.curve(project.id_at("xp").unwrap()).unwrap()).unwrap()
}

fn marked(settings: &str, wanted: Mark) -> Vec<u32> {
    measure(settings).marks.into_iter().filter(|(_, mark)| *mark == wanted).map(|(level, _)| level).collect()
}

#[test]
fn metrics_of_a_doubling_curve() {
    let Metrics { total, average_step, average_growth, min, max, .. } =
        measure("xp.base=10; xp.growth=2; xp.end_level=4");
    assert_eq!((total, min, max), (Some(150.0), 10.0, 80.0));
    assert!(
        (average_step.unwrap() - 70.0 / 3.0).abs() < 1e-12 && (average_growth.unwrap() - 1.0).abs() < 1e-12
    );
}

#[test]
fn smooth_curves_have_no_marks() {
    for settings in [
        "xp.growth=1.15",
        "xp.growth=3",
        "xp.growth=1.01; xp.base=10",
        "xp.growth=0.9",
        "xp.preset=linear; xp.step=0.4",
        "xp.preset=power; xp.exponent=3",
        "xp.preset=power; xp.exponent=0.3",
        "xp.preset=diminishingReturns",
    ] {
        assert_eq!(measure(settings).marks, [], "{settings}");
    }
}

#[test]
fn tiers_spike_caps_level_off_and_overrides_drop() {
    assert_eq!(
        measure("xp.preset=tiered; xp.end_level=31").marks,
        [11, 21, 31].map(|level| (level, Mark::Spike))
    );
    assert_eq!(marked("xp.preset=piecewise", Mark::Plateau), (21..=30).collect::<Vec<_>>());
    // 100 × 2^4 is the cap.
    assert_eq!(
        marked("xp.preset=hardCap; xp.growth=2; xp.cap_value=1600; xp.end_level=8", Mark::Plateau),
        [6, 7, 8]
    );
    assert_eq!(measure("xp.preset=linear; xp(10)=5000").marks, [(10, Mark::Spike), (11, Mark::Drop)]);
}

fn points(levels: u32, value: impl Fn(f64) -> f64) -> BTreeMap<u32, f64> {
    (1..=levels).map(|level| (level, value(level.into()))).collect()
}

fn fitted(values: BTreeMap<u32, f64>, decimals: i32) -> Vec<Fit> {
    fit(&Points { values, cumulative: false }, decimals, Arithmetic::Paper)
}

fn value_at(fit: &Fit, level: u32) -> f64 {
    fit.curve.finish((fit.preset.value)(&fit.curve, level.into()), Arithmetic::Paper).unwrap()
}

#[test]
fn fitted_totals_start_at_zero_and_never_fall() {
    // No preset has this shape, and the closest ones with a free offset start below 0.
    let values = points(60, |level| {
        (500.0 * (level - 1.0) + 15.0 * (level - 1.0).powi(3) + 1.4f64.powf(level - 1.0)).round() - 1.0
    });
    let fits = fit(&Points { values, cumulative: true }, 0, Arithmetic::Paper);
    assert!(fits.len() >= 4, "{fits:?}");
    for fit in fits {
        let totals: Vec<f64> = (1..=60).map(|level| value_at(&fit, level)).collect();
        assert!(totals[0] == 0.0 && totals.is_sorted_by(|a, b| a < b), "{fit:?}");
    }
    let doubling =
        Points { values: points(20, |level| 100.0 * (2f64.powf(level - 1.0) - 1.0)), cumulative: true };
    let best = fit(&doubling, 0, Arithmetic::Paper).remove(0);
    assert_eq!(best.parameters, [("base", 100.0), ("growth", 2.0), ("offset", -100.0)]);
}

#[test]
fn totals_lead_back_to_the_costs_that_they_add_up() {
    // Levels cost 100, 150, 200 and so on.
    let values = points(30, |level| 100.0 * (level - 1.0) + 25.0 * (level - 1.0) * (level - 2.0));
    let best = fit_in_either_form(&Points { values, cumulative: true }, 0, Arithmetic::Paper).remove(0);
    assert_eq!(best.parameters, [("base", 100.0), ("step", 50.0), ("offset", 0.0)]);
    assert_eq!((best.curve.cumulative, best.curve.end_level, best.worst_error), (false, 30, 0.0));
}

#[test]
fn a_fit_is_negative_only_where_the_points_can_be() {
    let falling = [(1, 900.0), (2, 500.0), (3, 200.0), (4, 0.0), (9, 0.0)];
    let fits = fitted(falling.into(), 0);
    assert!(!fits.is_empty() && fits.iter().all(|fit| (1..=9).all(|level| value_at(fit, level) >= 0.0)));
    let best = fitted(points(5, |level| 25.0 - 10.0 * level), 0).remove(0);
    assert_eq!((value_at(&best, 5), best.worst_error), (-25.0, 0.0));
}

#[test]
fn fitting_recovers_the_preset_that_made_the_points() {
    let geometric = |level: f64| 80.0 * 1.12f64.powf(level - 1.0);
    type Case<'a> = (&'a str, &'a dyn Fn(f64) -> f64, &'a [(&'a str, f64)]);
    let cases: [Case<'_>; 8] = [
        ("linear", &|level| 45.0 + 35.0 * level, &[("base", 80.0), ("step", 35.0)]),
        (
            "exponential",
            &|level| geometric(level) + 500.0,
            &[("base", 80.0), ("growth", 1.12), ("offset", 500.0)],
        ),
        ("power", &|level| 0.8 * level.powi(3), &[("base", 0.8), ("exponent", 3.0)]),
        (
            "tiered",
            &|level| (45.0 + 35.0 * level) * 1.5f64.powf(((level - 1.0) / 7.0).floor()),
            &[("tier_step", 7.0), ("tier_multiplier", 1.5)],
        ),
        ("hardCap", &|level| geometric(level).min(4000.0), &[("growth", 1.12), ("cap_value", 4000.0)]),
        (
            "softCap",
            &|level| geometric(level).min(4000.0 * (geometric(level) / 4000.0).powf(0.25)),
            &[("cap_strength", 0.75)],
        ),
        (
            "diminishingReturns",
            &|level| 80.0 + 3920.0 * (1.0 - 1.12f64.powf(1.0 - level)),
            &[("cap_value", 4000.0)],
        ),
        (
            "piecewise",
            &|level| 45.0 + 35.0 * level - 28.0 * (level.clamp(17.0, 29.0) - 17.0),
            &[("plateau_start_level", 17.0), ("plateau_end_level", 29.0), ("plateau_factor", 0.2)],
        ),
    ];
    for (preset, value, parameters) in cases {
        let best = fitted(points(60, value), 9).remove(0);
        assert_eq!(best.preset.name, preset);
        assert!(
            best.worst_error < 1e-5 && parameters.iter().all(|it| best.parameters.contains(it)),
            "{best:?}"
        );
    }
}

#[test]
fn fitting_states_its_error() {
    let mut points = points(40, |level| 100.0 * level);
    points.insert(20, 4000.0);
    let line = fitted(points, 0).into_iter().find(|fit| fit.preset.name == "linear").unwrap();
    assert_eq!(line.worst_level, 20);
    assert!((line.worst_error - 0.5).abs() < 0.01, "{line:?}");
    assert!(fitted([(1, 5.0), (2, 6.0)].into(), 0).is_empty());
}

fn solved(settings: &str, reference: &str) -> (bool, f64) {
    let project = project(settings);
    let variable = Variable::new(&project, Input::Number(project.slot(reference).unwrap())).unwrap();
    let goals = Goal::of_target(&project, project.targets().next().unwrap());
    let solution = solve(&project, &[variable], &goals, Preferences::default(), &Watch::default());
    (solution.solved, solution.values[0])
}

#[test]
fn the_solver_aims_at_the_middle_of_a_band_with_few_digits() {
    assert_eq!(solved("goal.formula=k * 3; goal.min=30; goal.max=60", "k"), (true, 15.0));
    assert_eq!(solved("goal.formula=1 / k; goal.min=999; goal.max=1001", "k"), (true, 0.001));
    assert_eq!(solved("goal.formula=k; goal.min=-3e9; goal.max=-1e9", "k"), (true, -2e9));
}

#[test]
fn the_solver_copes_with_floors_turns_conditions_and_whole_numbers() {
    let (is_solved, value) = solved("goal.formula=floor(k / 10); goal.min=7; goal.max=7", "k");
    assert!(is_solved && (70.0..80.0).contains(&value), "{value}");
    let (is_solved, value) = solved("goal.formula=(k - 37)^2; goal.max=0.01", "k");
    assert!(is_solved && (value - 37.0).abs() <= 0.1, "{value}");
    let (is_solved, value) = solved("goal.formula=k > 12", "k");
    assert!(is_solved && value > 12.0 && value <= 20.0, "{value}");
    assert_eq!(
        solved("goal.formula=xp.end_level * 2; goal.min=80; goal.max=83", "xp.end_level"),
        (true, 41.0)
    );
}

#[test]
fn the_solver_keeps_to_a_range_and_leaves_a_met_bound_alone() {
    assert_eq!(solved("k.min=0; k.max=4; goal.formula=k; goal.min=9", "k"), (false, 4.0));
    assert_eq!(solved("goal.formula=k; goal.max=9", "k"), (true, 1.0));
}

#[test]
fn an_open_band_is_met_by_a_small_change() {
    let (is_solved, value) = solved("k=1.12; goal.formula=k^48; goal.max=200", "k");
    // 200^(1/48) is 1.1167.
    assert!(is_solved && (1.116..=1.1167).contains(&value), "{value}");
}

#[test]
fn a_milestone_gets_one_fix_for_each_setting_that_can_reach_it() {
    // Levels 1 and 2 take 100 + 200 XP, at 10 a minute: 30 minutes, where 15 are wanted.
    let project = project(
        "xp.growth=2; xp.xp_per_minute=10; goal.formula=xp.hours_to(3) * 60; goal.min=14; goal.max=16",
    );
    let target = project.targets().next().unwrap();
    let found = fixes(&project, target, &|| false).unwrap();
    fn field(input: &Input) -> &str {
        if let Input::Number(slot) = input { &slot.field } else { "" }
    }
    let fixed: BTreeMap<&str, f64> =
        found.fixes.iter().map(|fix| (field(&fix.variable.input), fix.new)).collect();
    let wanted = [
        ("base", 50.0),
        ("growth", 0.5),
        ("offset", -75.0),
        ("xp_per_minute", 20.0),
        ("bonus_multiplier", 2.0),
    ];
    assert_eq!(fixed, wanted.into());
    assert_eq!(found.out_of_reach.iter().map(field).collect::<Vec<_>>(), ["win_rate", "loss_share"]);
    assert!(fixes(&project, target, &|| true).is_none());
}
