//! Solving through a fight, against what probability says of it.

#![allow(clippy::unwrap_used)]

use prumo_analysis::*;
use prumo_model::{Fields, Gap, Id, Kind, Project, Typing};
use prumo_sim::Simulator;

/// A hero who hits for 10 with the chance `aim`, against harmless monsters. So a fight lasts `hp / 10 / aim` turns.
fn project(settings: &str) -> Project {
    prumo_engines::install();
    let empty = Project::default();
    let mut draft = empty.draft();
    for (kind, name) in [(Kind::Constant, "aim"), (Kind::Scenario, "duel"), (Kind::Target, "t")] {
        draft.add(kind, Id::PROJECT, None, name, Fields::new()).unwrap();
    }
    let table = draft.add(Kind::Table, Id::PROJECT, None, "m", Fields::new()).unwrap();
    let columns =
        ["hp", "power"].map(|name| draft.add(Kind::Column, table, None, name, Fields::new()).unwrap());
    let rows = draft.add_rows(table, Gap::Last, 3, None).unwrap();
    for (row, (key, cells)) in rows.into_iter().zip([("hero", [1, 10]), ("rat", [20, 0]), ("ogre", [300, 0])])
    {
        draft.set(row, "name", key).unwrap();
        columns
            .iter()
            .zip(cells)
            .for_each(|(column, cell)| draft.set(row, &column.to_string(), cell).unwrap());
    }
    let fight =
        "duel.allies=m.hero; duel.enemies=m.ogre; duel.hit=if(chance(aim), attacker.power, 0); duel.runs=200";
    for setting in format!("aim=0.5; aim.min=0.1; aim.max=1; {fight}; {settings}").split(';') {
        let (reference, text) = setting.split_once('=').unwrap();
        let slot = draft.content().slot(reference).unwrap();
        draft.enter(slot.id, &slot.field, text, Typing::Script).unwrap();
    }
    Simulator::default().attach(&draft.finish().project)
}

fn aim(project: &Project) -> [Variable; 1] {
    [Variable::new(project, Input::Number(project.slot("aim").unwrap())).unwrap()]
}

fn goals(project: &Project) -> Vec<Goal> {
    Goal::of_target(project, project.targets().next().unwrap())
}

#[test]
fn a_goal_behind_a_fight_is_met_in_few_trials_and_the_same_way_twice() {
    let run = || {
        let project = project("t.formula=0");
        let goal = Goal::equal_to(&project, "duel.seconds", 40.0).unwrap();
        solve(&project, &aim(&project), &[goal], Preferences::default(), &Watch::default())
    };
    let found = run();
    // 30 hits in 40 turns.
    assert!(found.solved && found.is_confirmed && (found.values[0] - 0.75).abs() < 0.02, "{found:?}");
    assert!(found.trials <= 10, "{} trials", found.trials);
    assert_eq!(run().values, found.values);
}

#[test]
fn each_monster_gets_the_hp_for_its_fight() {
    let project = project(
        "t.table=m; t.filter=power < 1; t.formula=duel.against(this).seconds; t.min=18.5; t.max=21.5",
    );
    let variables = Variable::cells(&project, project.id_at("m.hp").unwrap());
    let found = solve(&project, &variables, &goals(&project), Preferences::default(), &Watch::default());
    // Ten hits take 20 turns, and 9 or 11 would miss the band.
    assert!(found.solved && found.values[0] == 1.0, "{found:?}");
    assert!(found.values[1..].iter().all(|hp| *hp > 90.0 && *hp <= 100.0), "{found:?}");
}

#[test]
fn a_win_rate_is_brought_off_its_plateau() {
    // Within the time limit the hero never wins now. 30 hits in 40 turns are an even chance at about 0.73.
    let project = project(
        "aim=0.2; duel.time_limit=40; duel.at_time_limit=ends; t.formula=duel.win_rate; t.min=0.35; t.max=0.65",
    );
    let found = solve(&project, &aim(&project), &goals(&project), Preferences::default(), &Watch::default());
    assert!(found.solved && (0.70..0.77).contains(&found.values[0]), "{found:?}");
}

#[test]
fn the_middle_of_a_tight_band_is_seldom_moved_by_the_seed_s_luck() {
    let is_off = |seed: &u32| {
        // One blow, which lands with the chance `aim`, wins. A thousand fights tell that to ±3 points.
        let project = project(&format!(
            "aim=0.2; m.ogre.hp=10; duel.time_limit=1; duel.at_time_limit=ends; duel.runs=1000; duel.seed={seed}; \
            t.formula=duel.win_rate; t.min=0.45; t.max=0.55"
        ));
        let found =
            solve(&project, &aim(&project), &goals(&project), Preferences::default(), &Watch::default());
        assert!(found.solved, "seed {seed}: {found:?}");
        (found.values[0] - 0.5).abs() > 0.025
    };
    // Fresh seeds can share that luck by chance.
    assert!((1..=30).filter(is_off).count() <= 2);
}

#[test]
fn an_answer_that_only_suits_one_seed_is_not_called_solved() {
    // The formula can tell the scenario's own seed and runs from any others, by their exact result.
    let lucky = project("t.formula=0").evaluate("duel.seconds").unwrap().number().unwrap();
    let project = project(&format!("t.formula=if(duel.seconds == {lucky}, 1, 0); t.min=1"));
    let found = solve(&project, &aim(&project), &goals(&project), Preferences::default(), &Watch::default());
    assert!(!found.solved && !found.is_confirmed, "{found:?}");
}

#[test]
fn a_fights_own_monster_is_among_what_moves_it() {
    let project = project("t.formula=duel.seconds");
    let found = sensitivity(&project, project.targets().next().unwrap(), &Watch::default());
    let ogre = Input::Number(project.slot("m.ogre.hp").unwrap());
    let swing = found.influences.iter().find(|it| it.variable.input == ogre).unwrap().swing;
    // 33 hits against 27, at two turns each.
    assert!((swing - 12.0).abs() < 1.5, "{swing}");
}

#[test]
fn what_moves_a_target_is_told_in_values_that_were_measured() {
    let project = project("t.formula=duel.seconds; aim=0.95");
    let found = sensitivity(&project, project.targets().next().unwrap(), &Watch::default());
    let aim = Input::Number(project.slot("aim").unwrap());
    let [_, higher] = found.influences.iter().find(|it| it.variable.input == aim).unwrap().ends;
    // With no miss, every fight has 30 turns.
    assert_eq!(higher, (1.0, Some(30.0)));
}

#[test]
fn a_swept_point_has_its_interval() {
    let project = project("t.formula=duel.seconds");
    let [aim] = aim(&project);
    let swept = sweep(&project, &[(aim, vec![0.5, 1.0])], &goals(&project)[0], &Watch::default());
    // The turns have a variance of 30 × 0.5 / 0.5² = 60, so 200 runs give ±1.15 by Student's t. Batches tell that to a sixth.
    let (low, high) = swept[0].1.interval.unwrap();
    assert!(((high - low) / 2.0 - 1.15).abs() < 0.4, "{low} to {high}");
    assert_eq!(swept[1].1.interval, Some((30.0, 30.0)));
}

#[test]
fn a_simulated_target_that_holds_is_not_broken_for_another() {
    // Fights of at least 50 turns allow an aim of 0.6 at most, so the hero's power must give way.
    let project = project("t.formula=duel.seconds; t.min=50");
    let power = Variable::new(&project, Input::Number(project.slot("m.hero.power").unwrap())).unwrap();
    let goals = [goals(&project), vec![Goal::equal_to(&project, "aim", 0.9).unwrap()]].concat();
    let found = solve(
        &project,
        &[aim(&project)[0].clone(), power],
        &goals,
        Preferences::default(),
        &Watch::default(),
    );
    // 50 turns at 0.9 are 45 hits, which are 300 HP at a power of 6.67.
    assert!(found.solved && (found.values[0] - 0.9).abs() < 0.005, "{found:?}");
    assert!((5.0..6.9).contains(&found.values[1]), "{found:?}");
}

#[test]
fn a_sure_win_is_not_made_a_gamble_by_shrinking_both_sides() {
    let mut wasteful = Vec::new();
    for (hero, ogre) in [256, 330, 400, 500].into_iter().flat_map(|hero| [110, 162, 200].map(|it| (hero, it)))
    {
        let project = project(&format!(
            "m.hero.hp={hero}; m.ogre.hp={ogre}; m.ogre.power=10; duel.hit=attacker.power * uniform(0.5, 1.5);
            t.formula=duel.win_rate; t.min=0.6; t.max=0.8"
        ));
        let variable = |cell| Variable::new(&project, Input::Number(project.slot(cell).unwrap())).unwrap();
        let variables = ["m.hero.hp", "m.ogre.hp"].map(|cell| variable(cell).kept_positive());
        let found = solve(&project, &variables, &goals(&project), Preferences::default(), &Watch::default());
        // The sides are even at the same HP, so no more change is needed than takes one of them there.
        let (hero, ogre) = (f64::from(hero), f64::from(ogre));
        let change = (found.values[0] / hero).ln().hypot((found.values[1] / ogre).ln());
        if !found.solved || change > 1.1 * (hero / ogre).ln() {
            wasteful.push((hero, ogre, found.solved, found.values));
        }
    }
    assert!(wasteful.is_empty(), "{wasteful:?}");
}

/// One blow decides, so the hero wins with the chance `aim`.
fn coin(band: &str) -> Project {
    project(&format!(
        "m.ogre.hp=10; m.ogre.power=10; duel.ties=listed; duel.runs=1000; t.formula=duel.win_rate;
        duel.hit=if(attacker.hp > 1 or chance(aim), attacker.power, 0); {band}"
    ))
}

fn solved(project: &Project, preferences: Preferences) -> Solution {
    solve(project, &aim(project), &goals(project), preferences, &Watch::default())
}

#[test]
fn a_wide_band_is_confirmed() {
    for seed in 1..=5 {
        let project = coin(&format!("t.min=0.6; t.max=0.8; duel.seed={seed}"));
        let found = solved(&project, Preferences::default());
        assert!(found.is_confirmed && (0.65..0.75).contains(&found.values[0]), "{found:?}");
        let found = solved(&project, Preferences { aim_at: AimAt::Inside, ..Preferences::default() });
        assert!(found.is_confirmed && (0.6..0.66).contains(&found.values[0]), "{found:?}");
    }
}

#[test]
fn a_band_that_only_a_long_run_can_settle_is_confirmed() {
    // 1,000 runs give ±2.8 points, and 16,000 give ±0.7.
    for seed in 1..=5 {
        let found =
            solved(&coin(&format!("t.min=0.68; t.max=0.72; duel.seed={seed}")), Preferences::default());
        assert!(found.is_confirmed && (0.68..0.72).contains(&found.values[0]), "{found:?}");
    }
}

#[test]
fn a_condition_is_made_surely_true() {
    for seed in 1..=5 {
        let project = coin(&format!("t.formula=duel.win_rate > 0.6; duel.seed={seed}"));
        let found = solved(&project, Preferences::default());
        assert!(found.is_confirmed && found.values[0] > 0.6, "{found:?}");
    }
}

#[test]
fn an_unsure_answer_is_not_solved() {
    let found = solved(&coin("t.min=0.7; t.max=0.705"), Preferences::default());
    assert_eq!((found.solved, found.is_confirmed, found.verdicts[0].status), (false, false, Status::Unsure));
    assert!(found.obstacles.contains(&(0, Obstacle::Unsure)), "{found:?}");
    assert!((found.values[0] - 0.7).abs() < 0.02, "{found:?}");
}

/// The ogre's HP for a fight whose length is in a band, from `hp`. The time limit is 600 s, and a blow a second deals 10.
fn raid(hp: u32, settings: &str, low: f64) -> Solution {
    let project = project(&format!("m.ogre.hp={hp}; duel.runs=50; t.formula=duel.seconds; {settings}"));
    let hp = Variable::new(&project, Input::Number(project.slot("m.ogre.hp").unwrap())).unwrap();
    let mut hp = hp.kept_whole();
    hp.low = low;
    solve(&project, &[hp], &goals(&project), Preferences::default(), &Watch::default())
}

#[test]
fn a_fight_that_times_out_is_no_answer_and_a_real_one_is_found() {
    for hp in [12_000, 300_000, 500] {
        let found = raid(hp, "aim=1; t.min=480; t.max=720", 1.0);
        assert!(found.is_confirmed && (4791.0..=6000.0).contains(&found.values[0]), "{hp}: {found:?}");
        // Half the blows miss, so the length varies by about 23 s and must keep well clear of the limit.
        let found = raid(hp, "t.min=480; t.max=720", 1.0);
        assert!(found.is_confirmed && (2400.0..2700.0).contains(&found.values[0]), "{hp}: {found:?}");
    }
}

#[test]
fn a_time_limit_that_leaves_no_answer_is_named() {
    for (band, low) in [("t.min=480; t.max=720", 9000.0), ("t.min=700; t.max=900", 1.0)] {
        let found = raid(12_000, &format!("aim=1; {band}"), low);
        assert!(!found.solved && matches!(found.obstacles[..], [(0, Obstacle::CutShort(_))]), "{found:?}");
    }
}
