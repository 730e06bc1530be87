//! Each command: what it asks of the workbench, and how it prints the answer.

pub mod arrivals;
pub mod backup;
mod check;
mod completions;
mod diff;
mod edit;
mod eval;
pub mod export;
mod fit;
mod import;
mod list;
pub mod matchups;
pub mod merge;
pub mod reports;
pub mod review;
pub mod search;
pub mod sim;
mod solve;
mod sweep;

use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use prumo_workbench::api::FailureCode;
use prumo_workbench::{Answer, BackupKeeper, Workbench};

use crate::Ending;
use crate::arguments::{Command, WhatIf};

static KEEPER: LazyLock<BackupKeeper> = LazyLock::new(BackupKeeper::of_user);

pub static ALLOWS_PROGRAMS: AtomicBool = AtomicBool::new(false);

/// Once the command is over, and whether or not it ended well.
pub fn back_up() {
    crate::output::warn(&KEEPER.catch_up());
}

fn workbench() -> Workbench {
    let workbench = Workbench::new(None, KEEPER.clone());
    if ALLOWS_PROGRAMS.load(Ordering::Relaxed) {
        workbench.allow_programs();
    }
    workbench
}

fn open(file: &Path) -> Answer<Workbench> {
    let workbench = workbench();
    workbench.open(file).map_err(|mut failure| {
        if failure.code == FailureCode::Restorable {
            failure.message += &format!(" To bring back its newest backup: prumo backup restore {file:?}");
        }
        failure
    })?;
    Ok(workbench)
}

/// With the variant, if one is asked for, laid over it.
fn open_for(file: &Path, what_if: &WhatIf) -> Answer<Workbench> {
    let workbench = open(file)?;
    if let Some(name) = &what_if.variant {
        crate::output::warn(&workbench.try_variant(name)?);
    }
    Ok(workbench)
}

pub fn run(command: Command, json: bool) -> Answer<Ending> {
    let warnings = match command {
        Command::Check { file, what_if, arithmetic, strict, reports } => {
            return check::run(&file, &what_if, arithmetic, strict, &reports, json);
        }
        Command::Solve(solve) => return solve::run(&open(&solve.file)?, solve, json),
        Command::Sweep(sweep) => return sweep::run(&open_for(&sweep.file, &sweep.what_if)?, sweep, json),
        Command::Arrivals(it) => return arrivals::run(&open(&it.file)?, it, json),
        Command::Search(it) => return search::run(&open_for(&it.file, &it.what_if)?, it, json),
        Command::Matchups(it) => return matchups::run(&open_for(&it.file, &it.what_if)?, it, json),
        Command::Fit(fit) => return fit::run(&open(&fit.file)?, fit, json),
        Command::Eval { file, formula, explain, what_if } => {
            return eval::run(&open_for(&file, &what_if)?, &formula, &what_if.set, explain, json);
        }
        Command::Sim(sim) => return sim::run(sim, json),
        Command::Diff { old, new } => return diff::run(&open(&old)?, &open(&new)?, json),
        Command::Merge { versions, settling } => return merge::run(versions, &settling, json),
        Command::Git(command) => return merge::git(command, json),
        Command::List { file } => return list::things(&open(&file)?, json),
        Command::History { file } => return list::history(&open(&file)?, json),
        Command::Backup(command) => return backup::run(command, json),
        Command::Import(import) => return import::run(&open(&import.file)?, import, json),
        Command::Export(export) => {
            return export::run(&open_for(&export.file, &export.what_if)?, export, json);
        }
        Command::Report(report) => return review::report(report, json),
        Command::PatchNotes(notes) => return review::patch_notes(notes, json),
        Command::Snapshot(command) => return review::snapshot(command, json),
        Command::Variant(command) => return review::variant(command, json),
        Command::Comment(command) => return review::comment(command, json),
        Command::Undo { file } => return edit::undo(&open(&file)?, json),
        Command::Redo { file } => return edit::redo(&open(&file)?, json),
        Command::Completions { shell } => return completions::run(shell),

        Command::Set { file, assignments } => open(&file)?.set_references(&assignments)?,
        Command::Add { file, kind, name, fields } => open(&file)?.add_named(kind, &name, &fields)?,
        Command::Remove { file, names, force } => open(&file)?.remove_named(&names, force)?,
        Command::New { file, from } => workbench().create(&file, from.as_deref()).map(|()| Vec::new())?,
        Command::Unpack { file, dir } => open(&file)?.unpack(&dir).map(|()| Vec::new())?,
        Command::Pack { dir, file, replace } => {
            workbench().pack(&dir, &file, replace).map(|()| Vec::new())?
        }
    };
    edit::done(&warnings, json)
}
