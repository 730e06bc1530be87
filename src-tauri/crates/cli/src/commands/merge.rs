use std::path::{Path, PathBuf};

use clap::{Args, Subcommand, ValueEnum};
use prumo_workbench::Answer;
use prumo_workbench::api::{self, MergeConflict, MergeConflictKind, MergeSide, MergeSource};
use prumo_workbench::script::{MergeOutcome, set_up_git};
use serde_json::{Value, json};

use super::diff::or_blank;
use super::open;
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
    #[arg(long)]
    prefer: Option<Side>,
    /// Even if the result has errors that neither side had
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Ours,
    Theirs,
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
    /// As merge, with advice for PATH in a conflict. git merge calls this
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
        Git::Text { file } => output::line(open(&file)?.as_lines()?.trim_end()).map(|()| Ending::Done),
        Git::Resolve { file, settling } => {
            let ending = merge(&file, MergeSource::Git, &settling, as_json)?;
            if let Ending::Done = ending {
                output::say(&format!("Now tell git: git add {:?}", file.display().to_string()));
            }
            Ok(ending)
        }
        Git::Driver { versions, path } => {
            let ending = run(versions, &Settling::default(), as_json)?;
            if let Ending::FellShort = ending {
                output::say(&format!(
                    "{path} has none of their changes yet. Before git add, open it and choose File > Merge Another \
                     Copy, or give the option to: prumo git resolve {path:?}"
                ));
            }
            Ok(ending)
        }
    }
}

/// The bare name where that finds this program, since it outlasts an update that moves it.
fn program() -> PathBuf {
    let Ok(own) = std::env::current_exe().and_then(|own| own.canonicalize()) else { return "prumo".into() };
    let name = format!("prumo{}", std::env::consts::EXE_SUFFIX);
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&folders).find_map(|folder| folder.join(&name).canonicalize().ok());
    if found.as_ref() == Some(&own) { "prumo".into() } else { own }
}

pub fn run(Versions { base, ours, theirs }: Versions, settling: &Settling, as_json: bool) -> Answer<Ending> {
    merge(&ours, MergeSource::Copy { path: theirs, base: Some(base) }, settling, as_json)
}

fn merge(ours: &Path, source: MergeSource, settling: &Settling, as_json: bool) -> Answer<Ending> {
    let prefer =
        settling.prefer.map(|side| if let Side::Ours = side { MergeSide::Ours } else { MergeSide::Theirs });
    let request = api::Merge { source, choices: Default::default(), prefer };
    let MergeOutcome { preview, is_stored } = open(ours)?.merge_if_settled(&request, settling.force)?;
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
        |text: &String| if conflict.kind == MergeConflictKind::Value { or_blank(text) } else { text.clone() };
    [conflict.place.clone(), words(&conflict.base), words(&conflict.ours), words(&conflict.theirs)]
}
