//! Each command: what it asks of the workbench, and how it prints the answer.

mod check;
mod diff;
mod edit;
mod eval;
pub mod export;
mod import;
mod list;
pub mod merge;
pub mod reports;
mod solve;

use std::path::Path;

use prumo_workbench::script::Solve;
use prumo_workbench::{Answer, Workbench};

use crate::Ending;
use crate::arguments::Command;

fn open(file: &Path) -> Answer<Workbench> {
    let workbench = Workbench::default();
    workbench.open(file)?;
    Ok(workbench)
}

pub fn run(command: Command, json: bool) -> Answer<Ending> {
    let warnings = match command {
        Command::Check { file, what_if, arithmetic, strict, reports } => {
            return check::run(&file, &what_if.set, arithmetic, strict, &reports, json);
        }
        Command::Solve { file, vary, goal, apply } => {
            return solve::run(&open(&file)?, &Solve { vary, goals: goal, apply }, json);
        }
        Command::Eval { file, formula, explain, what_if } => {
            return eval::run(&open(&file)?, &formula, &what_if.set, explain, json);
        }
        Command::Diff { old, new } => return diff::run(&open(&old)?, &open(&new)?, json),
        Command::Merge { versions, settling } => return merge::run(versions, &settling, json),
        Command::Git(command) => return merge::git(command, json),
        Command::List { file } => return list::things(&open(&file)?, json),
        Command::History { file } => return list::history(&open(&file)?, json),
        Command::Import(import) => return import::run(&open(&import.file)?, import, json),
        Command::Export(export) => return export::run(&open(&export.file)?, export, json),
        Command::Undo { file } => return edit::undo(&open(&file)?, json),
        Command::Redo { file } => return edit::redo(&open(&file)?, json),

        Command::Set { file, assignments } => open(&file)?.set_references(&assignments)?,
        Command::Add { file, kind, name, fields } => open(&file)?.add_named(kind.into(), &name, &fields)?,
        Command::Remove { file, names, force } => open(&file)?.remove_named(&names, force)?,
        Command::New { file, from } => {
            Workbench::default().create(&file, from.as_deref()).map(|()| Vec::new())?
        }
        Command::Unpack { file, dir } => open(&file)?.unpack(&dir).map(|()| Vec::new())?,
        Command::Pack { dir, file, replace } => {
            Workbench::default().pack(&dir, &file, replace).map(|()| Vec::new())?
        }
    };
    edit::done(&warnings, json)
}
