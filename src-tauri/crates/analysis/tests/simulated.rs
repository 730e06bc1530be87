//! Solving through a fight, against what probability says of it.

#![allow(clippy::unwrap_used)]

use prumo_analysis::*;
use prumo_model::{Fields, Gap, Id, Kind, Project, Typing};
use prumo_sim::Lab;

/// A hero who hits for 10 with the chance `aim`, against harmless monsters. So a fight lasts `hp / 10 / aim` turns.
fn project(settings: &str) -> Project {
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
    Lab::default().attach(&draft.finish().project)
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
        solve(&project, &aim(&project), &[goal], &Watch::default())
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
    let found = solve(&project, &variables, &goals(&project), &Watch::default());
    // Ten hits take 20 turns, and 9 or 11 would miss the band.
    assert!(found.solved && found.values[0] == 1.0, "{found:?}");
    assert!(found.values[1..].iter().all(|hp| *hp > 90.0 && *hp <= 100.0), "{found:?}");
}

#[test]
fn a_win_rate_is_brought_off_its_plateau() {
    // Within the time limit the hero never wins now. 30 hits in 40 turns are an even chance at about 0.73.
    let project = project("aim=0.2; duel.time_limit=40; t.formula=duel.win_rate; t.min=0.35; t.max=0.65");
    let found = solve(&project, &aim(&project), &goals(&project), &Watch::default());
    assert!(found.solved && (0.70..0.77).contains(&found.values[0]), "{found:?}");
}

#[test]
fn an_answer_that_only_suits_one_seed_is_not_called_solved() {
    // The formula can tell the scenario's own seed and runs from any others, by their exact result.
    let lucky = project("t.formula=0").evaluate("duel.seconds").unwrap().number().unwrap();
    let project = project(&format!("t.formula=if(duel.seconds == {lucky}, 1, 0); t.min=1"));
    let found = solve(&project, &aim(&project), &goals(&project), &Watch::default());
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
    let found = solve(&project, &[aim(&project)[0].clone(), power], &goals, &Watch::default());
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
        let found = solve(&project, &variables, &goals(&project), &Watch::default());
        // The sides are even at the same HP, so no more change is needed than takes one of them there.
        let (hero, ogre) = (f64::from(hero), f64::from(ogre));
        let change = (found.values[0] / hero).ln().hypot((found.values[1] / ogre).ln());
        if !found.solved || change > 1.1 * (hero / ogre).ln() {
            wasteful.push((hero, ogre, found.solved, found.values));
        }
    }
    assert!(wasteful.is_empty(), "{wasteful:?}");
}
