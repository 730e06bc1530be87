use std::time::{SystemTime, UNIX_EPOCH};

use clap::{Subcommand, ValueHint};
use prumo_workbench::Answer;
use prumo_workbench::api::{BackupView, ByPath};
use serde_json::json;

use super::{edit, workbench};
use crate::{Ending, output};

#[derive(Subcommand)]
pub enum Backup {
    /// List a project's backups, the newest first. The project may be damaged or missing
    List {
        #[arg(value_hint = ValueHint::FilePath)]
        file: String,
    },
    /// Bring a backup back, as one undo step. A damaged file is kept under another name
    Restore {
        #[arg(value_hint = ValueHint::FilePath)]
        file: String,
        /// As in the list; by default, the newest
        number: Option<u32>,
    },
}

pub fn run(command: Backup, as_json: bool) -> Answer<Ending> {
    match command {
        Backup::List { file } => list(file, as_json).map(|()| Ending::Done),
        Backup::Restore { file, number } => {
            edit::done(&workbench().restore_backup(file, number)?.notes, as_json)
        }
    }
}

fn list(path: String, as_json: bool) -> Answer<()> {
    let list = workbench().backups(ByPath { path })?;
    if as_json {
        return output::json(&json!(list));
    }
    let row = |BackupView { number, time, bytes, step, .. }| {
        [number.to_string(), age(time), format!("{} kB", (bytes / 1000.0).ceil()), step.unwrap_or_default()]
    };
    match list.folder {
        None => output::say("Backups are turned off."),
        Some(_) if list.backups.is_empty() => output::say("There are none yet. Each change makes one."),
        Some(folder) => {
            output::table(["Number", "Made", "Size", "Last change"], list.backups.into_iter().map(row))?;
            output::say(&format!("They are in {folder}"));
        }
    }
    Ok(())
}

fn age(time: f64) -> String {
    let seconds = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64() - time;
    let mut units = [(86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes"), (1.0, "seconds")].into_iter();
    let unit = units.find(|(length, _)| seconds >= 2.0 * length);
    unit.map_or("just now".to_owned(), |(length, name)| format!("{} {name} ago", (seconds / length).floor()))
}
