//! Simulated players through the samples, beside their fights alone.

use std::sync::Arc;

use prumo_formula::Value;
use prumo_model::Project;
use prumo_sim::{Argument, Control, Effort, Results, ScenarioVariant, Setup};

use crate::Fallible;
use crate::measure::{Size, median};
use crate::samples::samples;

const PLAYERS: f64 = 1000.0;
/// As many as the window's first estimate has.
const FEW: f64 = 8.0;

fn study(project: &Project, scenario: &str, runs: f64) -> Fallible<ScenarioVariant> {
    Ok(ScenarioVariant::of(project.require(scenario)?.id()).with("runs", Value::Number(runs)))
}

fn time(
    project: &Project,
    label: &str,
    study: &ScenarioVariant,
    threads: usize,
    repeats: usize,
) -> Fallible<Arc<dyn Results>> {
    let (control, mut results) = (Control { threads: Some(threads), watcher: None }, None);
    median(label, repeats, |_| {
        results = Some(Setup::new(project, study, Effort::default())?.run(&control)?.all);
        Ok(())
    })?;
    Ok(results.ok_or("it was not run")?)
}

/// Reused fights must not move the median time to any level by more than 2%.
fn compare(reused: &dyn Results, played: &dyn Results) -> Fallible {
    let hours = |results: &dyn Results, level: u32| {
        results.read("hours_to", &[Argument::Number(level.into())]).and_then(|it| it.value).ok()
    };
    let offs = (2..).map_while(|level| Some((hours(reused, level)? / hours(played, level)? - 1.0).abs()));
    let furthest = offs.reduce(f64::max).ok_or("no level was reached")?;
    println!("    their median times to each level differ by {:.2}% at the most", furthest * 100.0);
    if furthest <= 0.02 { Ok(()) } else { Err("reused fights change the journey".into()) }
}

fn sample(project: &Project, fight: &str, size: Size) -> Fallible {
    let (players, repeats) = (PLAYERS * f64::from(size.0), size.repeats(3));
    time(project, "a first estimate, on one thread", &study(project, "journey", FEW)?, 1, 3)?;
    let all = study(project, "journey", players)?;
    let results = time(project, &format!("{players} players, on two threads"), &all, 2, repeats)?;
    let reuses = Setup::new(project, &all, Effort::default())?.optional("full_players")?.is_some();
    if reuses && size.0 == 1 {
        let in_full = all.with("full_players", Value::Boolean(false));
        compare(&*results, &*time(project, "  with every fight played (baseline)", &in_full, 2, 1)?)?;
    }
    if !reuses {
        let fights = (results.read("fights", &[])?.value? * players).round();
        let label = format!("  as many fights of {fight} alone, {fights} (baseline)");
        time(project, &label, &study(project, fight, fights)?, 2, repeats)?;
    }
    Ok(())
}

pub fn run(size: Size) -> Fallible {
    for (name, project) in samples()? {
        let fight = project.named("journey").and_then(|it| project.name_of(project.scenario(it.id())?.like?));
        if let Some(fight) = fight {
            println!("Journeys: {name}");
            sample(&project, fight, size)?;
        }
    }
    Ok(())
}
