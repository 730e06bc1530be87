use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use prumo_workbench::Answer;
use prumo_workbench::api::Tile;
use prumo_workbench::script::{Simulate, Simulated};
use serde_json::{Map, json};

use crate::arguments::WhatIf;
use crate::{Ending, output};

#[derive(Args)]
pub struct Sim {
    file: PathBuf,
    scenario: String,
    /// In place of the scenario's own number
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// By default, one for each core. The results are the same with any number
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Run on until the win rate is known to within this, such as 0.005
    #[arg(long, value_name = "SHARE")]
    precision: Option<f64>,
    /// Print the text and tables of this tab of the window, such as Milestones
    #[arg(long, value_name = "NAME", conflicts_with_all = ["runs", "seed", "threads", "precision"])]
    tab: Option<String>,
    #[command(flatten)]
    what_if: WhatIf,
}

pub fn run(
    Sim { file, scenario, runs, seed, threads, precision, tab, what_if }: Sim,
    as_json: bool,
) -> Answer<Ending> {
    let (workbench, start) = (super::open_for(&file, &what_if)?, Instant::now());
    let workbench = workbench.with_job(0, |progress| {
        if std::io::stderr().is_terminal() {
            eprint!("{:.0}%\r", progress.fraction * 100.0);
        }
    });
    if let Some(tab) = tab {
        let (parts, warnings) = workbench.tab_named(&scenario, &tab, &what_if.set)?;
        super::check::say_findings(&warnings);
        if as_json { output::json(&json!({ "parts": parts })) } else { output::parts(parts) }?;
        return Ok(Ending::Done);
    }
    let simulate = Simulate { scenario, runs, seed, threads: threads.map(usize::from), precision };
    let Simulated { runs, seed, results, warnings } = workbench.simulate_named(&simulate, &what_if.set)?;
    super::check::say_findings(&warnings);
    output::warn_of(results.iter().flat_map(|it| &it.caveats));
    if as_json {
        let by_name = |value: fn(&Tile) -> serde_json::Value| -> Map<_, _> {
            results.iter().map(|it| (it.name.clone(), value(it))).collect()
        };
        output::json(&json!({
            "results": by_name(|it| output::shown_json(&it.value).0),
            "intervals": by_name(|it| output::interval_json(it.interval)),
            "caveats": by_name(|it| json!(it.caveats)),
            "runs": runs,
            "seed": seed as u64,
            "elapsed_seconds": start.elapsed().as_secs_f64(),
        }))?;
    } else {
        let row = |it: &Tile| {
            let interval = it.interval.filter(|it| it.low.is_none() || it.low != it.high);
            [
                it.name.clone(),
                output::shown(&it.value, &it.unit),
                interval.map(|ends| output::interval(ends, &it.unit)).unwrap_or_default(),
            ]
        };
        output::table(["Result", "Value", "95% interval"], results.iter().map(row))?;
        output::line(&format!("Runs: {runs}. Seed: {seed}."))?;
    }
    Ok(Ending::Done)
}
