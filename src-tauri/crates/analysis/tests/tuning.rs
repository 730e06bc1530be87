//! Several variables, rows, sweeps, sensitivity and paces, against answers worked out by hand.

#![allow(clippy::unwrap_used)]

use std::sync::atomic::{AtomicUsize, Ordering};

use prumo_analysis::*;
use prumo_model::{Fields, Gap, Id, Kind, Project, Typing};

/// Constants `a`, `b` and `c` at 10, a curve `xp`, targets `t` and `u`, and a table `m` whose rows have
/// `hp` 30, 50, 90 and 90 and `armor` 0, 1, 2 and 2. Then `REF=VALUE`s, apart by semicolons.
fn project(settings: &str) -> Project {
    let empty = Project::default();
    let mut draft = empty.draft();
    let things = [(Kind::Constant, "a b c"), (Kind::Curve, "xp"), (Kind::Target, "t u"), (Kind::Table, "m")];
    for (kind, name) in
        things.iter().flat_map(|(kind, names)| names.split(' ').map(move |name| (*kind, name)))
    {
        draft.add(kind, Id::PROJECT, None, name, Fields::new()).unwrap();
    }
    let table = draft.content().id_at("m").unwrap();
    let columns =
        ["hp", "armor"].map(|name| draft.add(Kind::Column, table, None, name, Fields::new()).unwrap());
    let rows = draft.add_rows(table, Gap::Last, 4, None).unwrap();
    for (row, cells) in rows.into_iter().zip([[30, 0], [50, 1], [90, 2], [90, 2]]) {
        columns
            .iter()
            .zip(cells)
            .for_each(|(column, cell)| draft.set(row, &column.to_string(), cell).unwrap());
    }
    for setting in format!("a=10; b=10; c=10; t.formula=0; u.formula=0; {settings}").split(';') {
        let (reference, text) = setting.split_once('=').unwrap();
        let slot = draft.content().slot(reference).unwrap();
        draft.enter(slot.id, &slot.field, text, Typing::Script).unwrap();
    }
    draft.finish().project
}

fn variable(project: &Project, reference: &str) -> Variable {
    Variable::new(project, Input::Number(project.slot(reference).unwrap())).unwrap()
}

fn goals(project: &Project) -> Vec<Goal> {
    project.targets().flat_map(|target| Goal::of_target(project, target)).collect()
}

/// `vary` has references or columns, apart by spaces.
fn solved_with(
    settings: &str,
    vary: &str,
    preferences: Preferences,
    limit: impl Fn(&mut Variable),
) -> Solution {
    let project = project(settings);
    let variables = vary.split(' ').flat_map(|it| match it.starts_with("m.") {
        true => Variable::cells(&project, project.id_at(it).unwrap()),
        false => vec![variable(&project, it)],
    });
    let mut variables: Vec<Variable> = variables.collect();
    variables.iter_mut().for_each(limit);
    solve(&project, &variables, &goals(&project), preferences, &Watch::default())
}

fn solved_in_steps(settings: &str, vary: &str, step: Option<f64>) -> Solution {
    solved_with(settings, vary, Preferences::default(), |it| it.step = step)
}

fn solved(settings: &str, vary: &str) -> Solution {
    solved_in_steps(settings, vary, None)
}

#[test]
fn two_equations_are_solved_in_few_trials() {
    let found = solved("t.formula=a + b; t.min=49; t.max=51; u.formula=a / b; u.min=3.9; u.max=4.1", "a b");
    assert_eq!((found.solved, &found.values[..]), (true, &[40.0, 10.0][..]));
    assert!(found.trials <= 40, "{} trials", found.trials);
}

#[test]
fn the_change_is_shared_and_spares_what_does_not_help() {
    // Of all pairs whose product is 400, 20 and 20 is the nearest to 10 and 10.
    assert_eq!(solved("t.formula=a * b; t.min=390; t.max=410", "a b c").values, [20.0, 20.0, 10.0]);
}

#[test]
fn a_target_that_holds_is_kept_but_not_centred() {
    let found = solved("t.formula=a * b; t.min=390; t.max=410; u.formula=b + c; u.min=0; u.max=21", "a b");
    let [a, b] = found.values[..] else { panic!() };
    assert!(found.solved && (10.0..=11.0).contains(&b) && (a * b - 400.0).abs() <= 1.0, "{found:?}");
    assert_eq!(solved("t.formula=a; t.min=9; t.max=100", "a").values, [10.0]);
}

#[test]
fn bands_that_barely_overlap_are_both_met() {
    let found = solved("t.formula=a; t.min=20; t.max=60; u.formula=a; u.min=59.5; u.max=300", "a");
    assert!(found.solved && (59.5..=60.0).contains(&found.values[0]), "{found:?}");
}

#[test]
fn steps_are_kept_to() {
    // 3a + 7b is 130 at (20, 10), and at no other multiples of 5 above 0.
    let found = solved_in_steps("t.formula=3 * a + 7 * b; t.min=129; t.max=131", "a b", Some(5.0));
    assert_eq!((found.solved, &found.values[..]), (true, &[20.0, 10.0][..]));
    let found = solved_in_steps("t.formula=a; t.min=21; t.max=24", "a", Some(5.0));
    assert_eq!((found.solved, &found.obstacles[..]), (false, &[(0, Obstacle::Leaps)][..]));
}

#[test]
fn each_row_gets_its_own_answer() {
    // Hits deal 10, 9, 8 and 8, so 5 hits are 41–50, 37–45 and 33–40 HP. The first row's 3 hits hold.
    let found =
        solved_in_steps("t.table=m; t.formula=ceil(hp / (a - armor)); t.min=3; t.max=5", "m.hp", Some(1.0));
    let hits: Vec<f64> = found.verdicts.iter().filter_map(Verdict::number).collect();
    assert!(found.solved && found.values[0] == 30.0, "{found:?}");
    assert_eq!(hits[..4], [3.0, 4.0, 4.0, 4.0]);
}

#[test]
fn rows_that_read_each_other_are_solved_together() {
    let found = solved("t.table=m; t.formula=hp / prev(hp, 10); t.min=1.99; t.max=2.01", "m.hp");
    assert!(found.solved, "{found:?}");
    assert!(
        found.values.iter().zip([20.0, 40.0, 80.0, 160.0]).all(|(it, exact)| (it / exact - 1.0).abs() < 0.02)
    );
}

fn up_to_60(settings: &str) -> Solution {
    solved_with(settings, "m.hp", Preferences::default(), |it| (it.low, it.high) = (20.0, 60.0))
}

#[test]
fn a_range_leaves_alone_the_rows_that_need_not_move() {
    let found = up_to_60("t.table=m; t.filter=armor < 2; t.formula=hp; t.min=40; t.max=60");
    assert_eq!((found.solved, &found.values[..]), (true, &[50.0, 50.0, 90.0, 90.0][..]));
    // These two hold as they are, outside the range.
    let found = up_to_60("t.table=m; t.formula=hp - 20 * armor; t.min=30; t.max=50");
    assert_eq!((found.solved, &found.values[..]), (true, &[30.0, 50.0, 90.0, 90.0][..]));
    let found = up_to_60("t.formula=sum(r.hp for r in m if r.armor < 2); t.min=99; t.max=101");
    assert_eq!((found.solved, &found.values[2..]), (true, &[90.0, 90.0][..]));
}

#[test]
fn a_row_that_must_move_comes_into_its_range() {
    let found = up_to_60("t.table=m; t.formula=hp; t.min=30; t.max=50");
    assert_eq!((found.solved, &found.values[..]), (true, &[30.0, 50.0, 40.0, 40.0][..]));
    let found = up_to_60("t.table=m; t.filter=armor > 1; t.formula=hp; t.min=80; t.max=85");
    assert!(!found.solved && found.obstacles.contains(&(0, Obstacle::Outside { variable: 2 })), "{found:?}");
}

#[test]
fn a_row_that_is_filtered_out_stays_even_if_it_would_help() {
    // The first row cannot pass 60, so only a lower mean would give it twice the mean.
    let found = up_to_60("t.table=m; t.filter=armor < 1; t.formula=hp / mean(r.hp for r in m); t.min=1.5");
    assert_eq!((found.solved, &found.values[..]), (false, &[60.0, 50.0, 90.0, 90.0][..]));
}

const FEWEST: Preferences = Preferences { change: Change::Fewest, aim_at: AimAt::Middle };
const INSIDE: Preferences = Preferences { change: Change::Smallest, aim_at: AimAt::Inside };

#[test]
fn the_fewest_changes_can_be_asked_for() {
    let values = |settings, vary| solved_with(settings, vary, FEWEST, |_| {}).values;
    // Doubling `b` is less than making `a` four times as large.
    assert_eq!(values("t.formula=a * b^2; t.min=3900; t.max=4100", "a b c"), [10.0, 20.0, 10.0]);
    // Only `c` serves both.
    let both = "t.formula=a + c; t.min=29; t.max=31; u.formula=b + c; u.min=29; u.max=31";
    assert_eq!(values(both, "a b c"), [10.0, 10.0, 20.0]);
    // 260 must become 370, and no row may pass 130, so one row can add 100 at most.
    let sum = "t.formula=sum(r.hp for r in m); t.min=369; t.max=371";
    let found = solved_with(sum, "m.hp", FEWEST, |it| it.high = 130.0);
    let moved = found.values.iter().zip([30.0, 50.0, 90.0, 90.0]).filter(|(new, old)| *new != old).count();
    assert_eq!((found.solved, moved), (true, 2), "{found:?}");
}

#[test]
fn just_inside_a_band_can_be_asked_for() {
    let value = |settings, step| solved_with(settings, "a", INSIDE, |it| it.step = step).values[0];
    assert!((20.0..=20.3).contains(&value("t.formula=a * 3; t.min=60; t.max=3000", None)));
    // 40 is the most that takes four hits of 10, and 41 the least that takes five.
    assert_eq!(value("a=200; t.formula=ceil(a / 10); t.min=2; t.max=4", Some(1.0)), 40.0);
    assert_eq!(value("t.formula=ceil(a / 10); t.min=5; t.max=9", Some(1.0)), 41.0);
}

#[test]
fn a_middle_that_takes_a_change_out_of_all_proportion_is_given_up() {
    // The shares have a mean of 1 whatever the HP, and only far more HP all round would wear the rest down.
    let share = "hp / mean(r.hp for r in m) + 0.02 * (65 / hp)^0.2";
    let found = solved(&format!("t.table=m; t.formula={share}; t.min=0.96; t.max=1.04"), "m.hp");
    // The least change leaves the geometric mean, 59, where it is.
    assert!(found.solved && found.values.iter().all(|hp| (53.0..66.0).contains(hp)), "{found:?}");
}

#[test]
fn a_tie_between_constants_does_not_stop_it() {
    let found = solved("t.formula=min(a, b); t.min=19; t.max=21", "a b");
    assert!(found.solved && found.values.iter().all(|it| (19.0..=22.0).contains(it)), "{found:?}");
}

#[test]
fn a_tie_for_the_largest_does_not_stop_it() {
    let found = solved("t.formula=max(r.hp for r in m); t.max=70", "m.hp");
    assert!(found.solved && found.values[..2] == [30.0, 50.0], "{found:?}");
    assert!(found.values[2..].iter().all(|hp| (65.0..=70.0).contains(hp)), "{found:?}");
}

#[test]
fn what_stands_in_the_way_is_named() {
    let found = solved("t.formula=a; t.max=5; u.formula=a * b; u.min=200", "a");
    assert!(!found.solved && found.obstacles.contains(&(0, Obstacle::NotWith(vec![1]))), "{found:?}");
    let found = solved("a.max=12; b.max=15; t.formula=a * b; t.min=200", "c a b");
    let ends = [1, 2].map(|variable| (0, Obstacle::Range { variable, is_high: true }));
    assert_eq!((&found.values[..], &found.obstacles[..]), (&[10.0, 12.0, 15.0][..], &ends[..]));
    // The other target is met all the same.
    let found = solved("t.formula=c; t.min=11; u.formula=a; u.min=20; u.max=40", "a");
    assert_eq!(
        (found.solved, found.values[0], &found.obstacles[..]),
        (false, 30.0, &[(0, Obstacle::Unmoved)][..])
    );
}

#[test]
fn a_target_with_no_value_is_given_one() {
    let found = solved("t.formula=sqrt(a - 25); t.min=2.9; t.max=3.1", "a");
    assert_eq!((found.solved, found.values[0]), (true, 34.0));
}

#[test]
fn a_search_that_is_stopped_gives_its_best_and_is_not_solved() {
    let project = project("t.formula=a; t.min=1e9");
    let asked = AtomicUsize::new(0);
    let watch = Watch { is_stopped: &|| asked.fetch_add(1, Ordering::Relaxed) > 24, ..Watch::default() };
    let found = solve(&project, &[variable(&project, "a")], &goals(&project), Preferences::default(), &watch);
    assert!(!found.solved && found.values[0] > 10.0 && found.values[0] < 1e9, "{found:?}");
}

#[test]
fn a_sweep_runs_through_the_first_input_fastest() {
    let project = project("a.min=0; a.max=1");
    let (a, hp) = (
        variable(&project, "a"),
        Variable::new(&project, Input::Column(project.id_at("m.hp").unwrap())).unwrap(),
    );
    assert_eq!((a.spread(11)[3], hp.spread(3)), (0.3, vec![0.5, 1.0, 1.5]));
    let goal = Goal::of_formula(&project, "sum(r.hp for r in m) / a").unwrap();
    let swept = sweep(&project, &[(a, vec![0.0, 1.0]), (hp, vec![1.0, 2.0])], &goal, &Watch::default());
    let numbers: Vec<_> = swept.into_iter().map(|(_, it)| it.number()).collect();
    assert_eq!(numbers, [None, Some(260.0), None, Some(520.0)]);
}

#[test]
fn inputs_are_ranked_by_what_a_tenth_does() {
    let project = project("t.formula=a^3 + b + 0 * c + sum(r.hp for r in m)");
    let found = sensitivity(&project, project.targets().next().unwrap(), &Watch::default());
    // 11³ − 9³; a fifth of 260; 11 − 9; nothing.
    assert_eq!(found.influences.iter().map(|it| it.swing).collect::<Vec<_>>(), [602.0, 52.0, 2.0, 0.0]);
    assert_eq!(found.influences[1].variable.input, Input::Column(project.id_at("m.hp").unwrap()));
}

#[test]
fn a_small_whole_number_moves_by_one_where_a_tenth_is_rounded_away() {
    let project = project("a=2; t.formula=5 * round(a)");
    let found = sensitivity(&project, project.targets().next().unwrap(), &Watch::default());
    assert_eq!(found.influences[0].ends, [(1.0, Some(5.0)), (3.0, Some(15.0))]);
}

#[test]
fn a_swept_column_is_scaled_exactly() {
    let project = project("a=1");
    let hp = Variable::new(&project, Input::Column(project.id_at("m.hp").unwrap())).unwrap();
    let goal = Goal::of_formula(&project, "min(r.hp for r in m)").unwrap();
    let swept = sweep(&project, &[(hp, vec![0.65, 0.75])], &goal, &Watch::default());
    assert_eq!(swept.iter().map(|it| it.1.number()).collect::<Vec<_>>(), [Some(19.5), Some(22.5)]);
}

#[test]
fn a_pace_gives_the_curve_that_keeps_it() {
    let stops = ByLevel::from([(1, 2.0), (3, 6.0)]);
    let values = |settings: &str| {
        let project = project(&format!("xp.growth=2; xp.end_level=5; {settings}"));
        let curve = project.id_at("xp").unwrap();
        let after = Pace { curve, scenario: None, stops: &stops }
            .fit(&project, &Watch::default())
            .unwrap()
            .change
            .project;
        (1..=5).map(|level| after.curve(curve).unwrap().value(level).unwrap()).collect::<Vec<_>>()
    };
    // 2, 4 and 6 minutes at 10, 20 and 30 a minute. Levels past the last stop keep their XP.
    assert_eq!(values("xp.rate_formula=10 * level; xp(2)=7"), [20.0, 80.0, 180.0, 800.0, 1600.0]);
    assert_eq!(values("xp.xp_per_minute=10; xp.cumulative=true"), [100.0, 120.0, 160.0, 220.0, 1020.0]);
}
