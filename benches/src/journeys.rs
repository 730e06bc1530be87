//! Simulated players through the samples, beside their fights alone.

use prumo_formula::Value;
use prumo_model::Project;
use prumo_sim::{Control, Effort, Results, Setup, Study};

use crate::Fallible;
use crate::detuning::samples;
use crate::measure::median;

/// A debug build only shows that the benchmark runs.
const PLAYERS: f64 = if cfg!(debug_assertions) { 20.0 } else { 1000.0 };
/// As many as the window's first estimate has.
const FEW: f64 = 8.0;

fn study(project: &Project, scenario: &str, runs: f64) -> Fallible<Study> {
    Ok(Study::of(project.require(scenario)?.id()).with("runs", Value::Number(runs)))
}

fn run_on(project: &Project, study: &Study, threads: usize) -> Fallible<std::sync::Arc<dyn Results>> {
    Ok(Setup::new(project, study, Effort::default())?
        .run(&Control { threads: Some(threads), watcher: None })?)
}

fn sample(project: &Project, fight: &str) -> Fallible {
    let time =
        |label: &str, study: &Study, threads| median(label, 3, |_| run_on(project, study, threads).map(drop));
    let few = study(project, "journey", FEW)?;
    time("a first estimate, on one thread", &few, 1)?;
    for players in [PLAYERS / 4.0, PLAYERS / 2.0, PLAYERS] {
        time(&format!("{players} players, on two threads"), &study(project, "journey", players)?, 2)?;
    }
    let fights = (run_on(project, &few, 1)?.read("fights", &[])?.value * PLAYERS).round();
    time(
        &format!("  as many fights of {fight} alone, {fights} (baseline)"),
        &study(project, fight, fights)?,
        2,
    )
    .map(drop)
}

pub fn run() -> Fallible {
    for (name, project) in samples()? {
        let fight = project.named("journey").and_then(|it| project.name_of(project.scenario(it.id())?.like?));
        if let Some(fight) = fight {
            println!("Journeys: {name}");
            sample(&project, fight)?;
        }
    }
    Ok(())
}
