//! A simulator under Prumo, beside the same simulator by itself.

use std::path::Path;
use std::process::Command;

use prumo_model::{Fields, Id, Kind};
use prumo_sim::{Consents, Control, Effort, Host, ScenarioVariant, Setup};

use crate::Fallible;
use crate::measure::{Size, median, succeed};

struct Everything;

impl Consents for Everything {
    fn has(&self, _: &str) -> bool {
        true
    }

    fn add(&self, _: &str) {}
}

pub fn run(size: Size) -> Fallible {
    let (runs, folder) = (4000 * size.0, Path::new(env!("CARGO_MANIFEST_DIR")).join("src/program"));
    println!("{runs} runs of 1 ms, with the starter's content, on one thread");
    let starter = crate::samples::sample("starter")?;
    let mut draft = starter.draft();
    let id = draft.add(Kind::Scenario, Id::PROJECT, None, "game", Fields::new())?;
    draft.set(id, "engine", "program")?;
    draft.set(id, "command", "python3 busy.py")?;
    draft.set(id, "runs", runs)?;
    let (project, variant) = (draft.finish().project, ScenarioVariant::of(id));
    let under = median("under Prumo, its start included", size.repeats(3), |_| {
        let (host, control) =
            (Host::new(folder.clone(), Everything), Control { threads: Some(1), watcher: None });
        Setup::new(&project, &variant, Effort::default())?.on(Some(&host)).run(&control)?;
        Ok(())
    })?;
    let alone = median("by itself (baseline)", size.repeats(3), |_| {
        succeed(Command::new("python3").args(["busy.py", &runs.to_string()]).current_dir(&folder))
    })?;
    println!("    Prumo adds {:.1}%", (under / alone - 1.0) * 100.0);
    Ok(())
}
