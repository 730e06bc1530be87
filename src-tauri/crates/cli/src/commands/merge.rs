use std::path::PathBuf;

use clap::{Args, Subcommand};
use prumo_workbench::Answer;
use prumo_workbench::api::{self, ConflictKind, MergeConflict, MergeSide, MergeSource};
use prumo_workbench::script::{MergeOutcome, mend_git_setup, set_up_git};
use serde_json::{Value, json};

use super::diff::or_blank;
use super::open;
use crate::arguments::one_of;
use crate::{Ending, output};

/// The JSON has them all.
const CONFLICTS_PRINTED: usize = 100;

#[derive(Args)]
pub struct Versions {
    /// What both copies began from
    base: String,
    /// The copy that takes in the other's changes
    ours: PathBuf,
    theirs: String,
}

#[derive(Args, Default)]
pub struct Settling {
    /// The side that wins every conflict
    #[arg(long, value_parser = one_of::<MergeSide>(&["ours", "theirs"]))]
    prefer: Option<MergeSide>,
    /// Even if the result has errors that neither side had
    #[arg(long)]
    force: bool,
}

#[derive(Subcommand)]
pub enum Git {
    /// Have git merge projects by cell, and show their changes as text. Run it once in each clone
    Setup {
        /// Any folder of the repository
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// Finish merging a project that git left in conflict
    Resolve {
        file: PathBuf,
        #[command(flatten)]
        settling: Settling,
    },
    /// Print a line for each typed-in value. git diff calls this
    Text { file: PathBuf },
    /// As merge, but it stores what does not conflict, and keeps the conflicts in PATH. git merge calls this
    Driver {
        #[command(flatten)]
        versions: Versions,
        path: String,
    },
}

pub fn git(command: Git, as_json: bool) -> Answer<Ending> {
    match command {
        Git::Setup { dir } => {
            let setup = set_up_git(&dir, &program())?;
            output::say("git now merges this clone's projects by cell, and shows their changes as text.");
            if setup.is_new {
                output::say(&format!(
                    "Commit {}. Each teammate runs this once too.",
                    setup.attributes.display()
                ));
            }
            super::edit::done(&[], as_json)
        }
        Git::Text { file } => {
            // A failure would end the whole of git log.
            let text = open(&file).and_then(|it| it.as_lines()).unwrap_or_else(|failure| {
                let cause = failure.message.replace(&format!("{}: ", file.display()), "");
                let bytes = file.metadata().map_or(0, |it| it.len());
                format!("This version, of {bytes} bytes, cannot be read. {cause}")
            });
            output::line(text.trim_end()).map(|()| Ending::Done)
        }
        Git::Resolve { file, settling } => {
            let workbench = open(&file)?;
            let settle = || workbench.merge_if_settled(&request(MergeSource::Git, &settling), settling.force);
            let mut outcome = settle()?;
            // Several merges may have left conflicts.
            while outcome.is_stored && !workbench.open_conflicts()?.is_empty() {
                outcome = settle()?;
            }
            let ending = tell(outcome, as_json)?;
            if let Ending::Done = ending {
                output::say(&format!("Now tell git: git add {:?}", file.display().to_string()));
            }
            Ok(ending)
        }
        Git::Driver { versions: Versions { base, ours, theirs }, path } => {
            mend_git_setup(".".as_ref());
            let request = request(MergeSource::Copy { path: theirs, base: Some(base) }, &Settling::default());
            let outcome = open(&ours)?.merge_keeping_conflicts(&request)?;
            let advice = match (outcome.preview.unsettled_count, outcome.preview.errors.len()) {
                (0, 0) => return tell(outcome, as_json),
                (0, _) => format!("Together, the changes make errors. Mend them in {path} before git add."),
                _ => format!(
                    "{path} keeps the conflicts, and fails prumo check until they are settled. Open it, or run: \
                     prumo git resolve {path:?} --prefer ours (or theirs)"
                ),
            };
            tell(outcome, as_json)?;
            output::say(&advice);
            Ok(Ending::FellShort)
        }
    }
}

/// The bare name where that finds this program, since it outlasts an update that moves it.
fn program() -> PathBuf {
    let Ok(own) = std::env::current_exe().map(|own| prumo_workbench::resolved(&own)) else {
        return "prumo".into();
    };
    let name = format!("prumo{}", std::env::consts::EXE_SUFFIX);
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&folders).map(|folder| folder.join(&name)).find(|it| it.is_file());
    if found.is_some_and(|it| prumo_workbench::resolved(&it) == own) { "prumo".into() } else { own }
}

pub fn run(Versions { base, ours, theirs }: Versions, settling: &Settling, as_json: bool) -> Answer<Ending> {
    let request = request(MergeSource::Copy { path: theirs, base: Some(base) }, settling);
    tell(open(&ours)?.merge_if_settled(&request, settling.force)?, as_json)
}

fn request(source: MergeSource, settling: &Settling) -> api::Merge {
    api::Merge { source, choices: Default::default(), prefer: settling.prefer }
}

fn tell(MergeOutcome { preview, is_stored }: MergeOutcome, as_json: bool) -> Answer<Ending> {
    let (conflicts, is_settled) = (&preview.conflicts, preview.unsettled_count == 0);
    // Until the conflicts are settled, the rest is about a project that may never be.
    let (notes, errors) =
        if is_settled { (&preview.notes[..], &preview.errors[..]) } else { (&[][..], &[][..]) };
    notes.iter().for_each(|note| output::say(&format!("note: {note}")));
    errors
        .iter()
        .for_each(|it| output::say(&format!("{}: {it}", if is_stored { "warning" } else { "error" })));
    if as_json {
        let conflict = |it: &MergeConflict| json!({ "kind": it.kind, "place": it.place, "base": it.base, "ours": it.ours, "theirs": it.theirs, "winner": it.winner });
        output::json(&json!({
            "merged": is_stored, "changes": if is_stored { preview.change_count } else { 0 },
            "conflicts": conflicts.iter().map(conflict).collect::<Value>(), "errors": errors, "notes": notes,
        }))?;
    } else if !conflicts.is_empty() {
        output::table(
            ["Conflict", "Base", "Ours", "Theirs"],
            conflicts.iter().take(CONFLICTS_PRINTED).map(row),
        )?;
    }
    output::say(&match (is_stored, is_settled, conflicts.len()) {
        (true, _, 0) => format!("Merged. Changes taken in: {}.", preview.change_count),
        (true, false, count) => {
            format!("Changes taken in: {}. Conflicts left open: {count}.", preview.change_count)
        }
        (true, _, count) => {
            format!("Merged. Changes taken in: {}. Conflicts settled: {count}.", preview.change_count)
        }
        (_, true, _) => "Nothing was merged: together, the changes make errors that neither side had. \
            To merge anyway and mend them afterwards, add --force."
            .to_owned(),
        (_, _, count) => format!(
            "Nothing was merged. Conflicts: {count}. Settle them with --prefer ours or --prefer theirs."
        ),
    });
    Ok(if is_stored { Ending::Done } else { Ending::FellShort })
}

fn row(conflict: &MergeConflict) -> [String; 4] {
    let words =
        |text: &String| if conflict.kind == ConflictKind::Value { or_blank(text) } else { text.clone() };
    let base = conflict.base.as_ref().map_or_else(|| "(none)".to_owned(), words);
    [conflict.place.clone(), base, words(&conflict.ours), words(&conflict.theirs)]
}
