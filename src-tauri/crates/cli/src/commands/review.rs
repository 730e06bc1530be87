//! Snapshots, variants, comments, patch notes and the report.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use prumo_workbench::api::{self, Nothing, Version, Versions};
use prumo_workbench::{Answer, Workbench};
use serde_json::{Value, json};

use super::{edit, open};
use crate::arguments::{WhatIf, one_of};
use crate::{Ending, output};

#[derive(Subcommand)]
pub enum Snapshot {
    /// Keep the project as it is now, under a name
    Take {
        file: PathBuf,
        name: String,
        #[arg(long, default_value = "")]
        note: String,
    },
    /// List the snapshots, oldest first
    List { file: PathBuf },
    /// Bring back a snapshot, or parts of it, as one undo step
    Restore {
        file: PathBuf,
        name: String,
        /// Such as xp, monsters.wolf or monsters.wolf.hp; with none, all but the playtest data
        #[arg(value_name = "PART")]
        parts: Vec<String>,
    },
    /// Mark a snapshot as approved, or as needing work
    Mark {
        file: PathBuf,
        name: String,
        #[arg(value_parser = one_of::<api::Approval>(&["approved", "needs-work", "unreviewed"]))]
        approval: api::Approval,
        /// The reviewer
        #[arg(long, default_value = "", value_name = "NAME")]
        by: String,
    },
    /// Delete a snapshot, as one undo step
    Remove { file: PathBuf, name: String },
}

#[derive(Subcommand)]
pub enum Variant {
    /// Give a variant values, and make it if it is new
    Set {
        file: PathBuf,
        name: String,
        #[arg(value_name = "REF=VALUE")]
        assignments: Vec<String>,
        /// Take a value out of the variant
        #[arg(long, value_name = "REF")]
        unset: Vec<String>,
        #[arg(long)]
        note: Option<String>,
    },
    /// List the variants with their values
    List { file: PathBuf },
    /// Store a variant's values in the project, as one undo step
    Apply { file: PathBuf, name: String },
    /// Delete a variant, as one undo step
    Remove { file: PathBuf, name: String },
}

#[derive(Subcommand)]
pub enum Comment {
    /// Comment on a target, curve, table, row or snapshot
    Add {
        file: PathBuf,
        /// Such as xp or monsters.wolf
        about: String,
        text: String,
        /// The author
        #[arg(long, default_value = "", value_name = "NAME")]
        by: String,
    },
    /// List the comments, oldest first
    List { file: PathBuf },
}

#[derive(Args)]
pub struct Report {
    file: PathBuf,
    /// The HTML file to write
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// A file, snapshot or variant to compare with; by default, the latest snapshot
    #[arg(long, value_name = "OLD")]
    against: Option<String>,
    /// Compare with this many times each scenario's runs, to tell a smaller change from noise
    #[arg(long, value_name = "N", default_value_t = 1)]
    runs_factor: u32,
    #[command(flatten)]
    what_if: WhatIf,
}

#[derive(Args)]
pub struct PatchNotes {
    file: PathBuf,
    /// A file, snapshot or variant
    #[arg(long, value_name = "OLD")]
    against: String,
    /// A file, snapshot or variant, in place of the current state
    #[arg(long, value_name = "NEW")]
    of: Option<String>,
}

fn outline(workbench: &Workbench) -> Answer<Option<api::ReviewOutline>> {
    Ok(workbench.outline(Nothing {})?.map(|outline| outline.review))
}

pub fn snapshot(command: Snapshot, as_json: bool) -> Answer<Ending> {
    let warnings = match command {
        Snapshot::Take { file, name, note } => open(&file)?.take_snapshot(name, note)?.notes,
        Snapshot::Restore { file, name, parts } => open(&file)?.restore_named(&name, &parts)?,
        Snapshot::Remove { file, name } => open(&file)?.remove_snapshot(&name).map(|()| Vec::new())?,
        Snapshot::Mark { file, name, approval, by } => {
            open(&file)?.mark_snapshot(&name, approval, &by).map(|()| Vec::new())?
        }
        Snapshot::List { file } => {
            let snapshots = outline(&open(&file)?)?.into_iter().flat_map(|it| it.snapshots);
            if as_json {
                let one = |it: api::SnapshotView| json!({ "name": it.name, "note": it.note, "time": it.time.map(|it| it as i64), "approval": it.approval, "reviewer": it.reviewer });
                output::json(&json!({ "snapshots": snapshots.map(one).collect::<Value>() }))?;
            } else {
                let row = |it: api::SnapshotView| {
                    [it.name, it.approval.name().replace('_', " "), it.reviewer, it.note]
                };
                output::table(["Snapshot", "Review", "By", "Note"], snapshots.map(row))?;
            }
            return Ok(Ending::Done);
        }
    };
    edit::done(&warnings, as_json)
}

pub fn variant(command: Variant, as_json: bool) -> Answer<Ending> {
    let warnings = match command {
        Variant::Set { file, name, assignments, unset, note } => {
            open(&file)?.set_in_variant(&name, &assignments, &unset, note.as_deref())?
        }
        Variant::Apply { file, name } => open(&file)?.apply_named_variant(&name)?,
        Variant::Remove { file, name } => open(&file)?.remove_variant(&name).map(|()| Vec::new())?,
        Variant::List { file } => {
            let api::Variants { variants, overrides } = open(&file)?.variants(Nothing {})?;
            let values = |at: usize| {
                overrides.iter().filter_map(move |row| row.reference.clone().zip(row.values[at].clone()))
            };
            let variants = variants.into_iter().enumerate();
            if as_json {
                let one = |(at, it): (usize, api::VariantView)| json!({ "name": it.name, "note": it.note, "set": values(at).collect::<Value>() });
                output::json(&json!({ "variants": variants.map(one).collect::<Value>() }))?;
            } else {
                let set = |at| {
                    values(at)
                        .map(|(reference, value)| format!("{reference}={value}"))
                        .collect::<Vec<_>>()
                        .join("\n")
                };
                output::table(
                    ["Variant", "Sets", "Note"],
                    variants.map(|(at, it)| [it.name, set(at), it.note]),
                )?;
            }
            return Ok(Ending::Done);
        }
    };
    edit::done(&warnings, as_json)
}

pub fn comment(command: Comment, as_json: bool) -> Answer<Ending> {
    let file = match command {
        Comment::Add { file, about, text, by } => {
            return open(&file)?.comment_on(&about, &by, &text).and_then(|()| edit::done(&[], as_json));
        }
        Comment::List { file } => file,
    };
    let comments = outline(&open(&file)?)?.into_iter().flat_map(|it| it.comments);
    if as_json {
        let one = |it: api::CommentView| json!({ "about": it.place.map(|it| it.label), "author": it.author, "text": it.text, "time": it.time.map(|it| it as i64), "resolved": it.resolved });
        output::json(&json!({ "comments": comments.map(one).collect::<Value>() }))?;
    } else {
        let row = |it: api::CommentView| {
            [
                it.place.map_or("(deleted)".to_owned(), |it| it.label),
                it.author,
                it.text,
                if it.resolved { "resolved" } else { "" }.to_owned(),
            ]
        };
        output::table(["About", "By", "Comment", ""], comments.map(row))?;
    }
    Ok(Ending::Done)
}

pub fn report(
    Report { file, output, against, runs_factor, what_if }: Report,
    as_json: bool,
) -> Answer<Ending> {
    open(&file)?.report_named(
        &output,
        against.as_deref(),
        what_if.variant.as_deref(),
        &what_if.set,
        runs_factor,
    )?;
    edit::done(&[], as_json)
}

pub fn patch_notes(PatchNotes { file, against, of }: PatchNotes, as_json: bool) -> Answer<Ending> {
    let workbench = open(&file)?;
    let new = of.map_or(Ok(Version::Current), |name| workbench.version_named(&name))?;
    let markdown = workbench.patch_notes(Versions { old: workbench.version_named(&against)?, new })?;
    if as_json { output::json(&json!({ "markdown": markdown })) } else { output::line(markdown.trim_end()) }?;
    Ok(Ending::Done)
}
