//! The commands and their flags, which scripts rely on: add to them, and never change one.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use prumo_workbench::api::{Kind, SolveAim, SolveChange};
use serde::de::DeserializeOwned;

use crate::commands::export::Export;
use crate::commands::review;
use crate::commands::{merge, reports};

#[derive(Parser)]
#[command(name = "prumo", version, about = "Balance a game from the command line.", after_help = AFTER_HELP)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print JSON instead of a table
    #[arg(long, global = true)]
    pub json: bool,
    /// Let scenarios start the programs that they name
    #[arg(long, global = true)]
    pub allow_programs: bool,
}

const AFTER_HELP: &str = "\
A REF is a constant (crit_damage), a cell (monsters.wolf.hp) or a setting (xp.growth).
Exit status: 0 done; 1 a target is missed, a goal is not solved, no build is legal or a merge has conflicts; 2 any error.";

const ADDABLE: [&str; 12] = [
    "constant", "table", "column", "row", "curve", "rule", "scenario", "search", "matchups", "target",
    "chart", "profile",
];

/// Reads one of the names as the variant that is called so in JSON.
pub fn one_of<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    names: &[&'static str],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).try_map(|name| serde_json::from_value(name.replace('-', "_").into()))
}

#[derive(Subcommand)]
pub enum Command {
    /// Make an empty project, or a copy of a sample. Never overwrites
    New {
        file: PathBuf,
        /// The sample to copy, such as starter
        #[arg(long, value_name = "SAMPLE")]
        from: Option<String>,
    },
    /// Name what a project holds
    List { file: PathBuf },
    /// Evaluate a formula
    Eval {
        file: PathBuf,
        #[arg(allow_hyphen_values = true)]
        formula: String,
        /// Show each step, down to the typed-in values
        #[arg(long)]
        explain: bool,
        #[command(flatten)]
        what_if: WhatIf,
    },
    /// Edit values, as one undo step
    Set {
        file: PathBuf,
        #[arg(required = true, value_name = "REF=VALUE")]
        assignments: Vec<String>,
    },
    /// Add a constant, table, column, row, curve, rule, scenario, search, matchups, target, chart or export profile
    Add {
        file: PathBuf,
        #[arg(value_parser = one_of::<Kind>(&ADDABLE))]
        kind: Kind,
        /// For a column or a row, with its table: monsters.dps
        name: String,
        /// Such as formula='xp.hours_to(50)' min=19 max=21
        #[arg(value_name = "FIELD=VALUE")]
        fields: Vec<String>,
    },
    /// Remove things, columns or rows, as one undo step
    Remove {
        file: PathBuf,
        #[arg(required = true, value_name = "NAME")]
        names: Vec<String>,
        /// Even if a formula still uses it
        #[arg(long)]
        force: bool,
    },
    /// Take back the last change
    Undo { file: PathBuf },
    /// Make the last undone change again
    Redo { file: PathBuf },
    /// List the changes that can be undone and redone
    History { file: PathBuf },
    /// List and restore the backups that each change makes
    #[command(subcommand)]
    Backup(crate::commands::backup::Backup),
    /// Read a spreadsheet, JSON, or another editor's files: add them, or update by key
    Import(Import),
    /// Write a table, a curve, or everything
    Export(Export),
    /// Run a scenario
    Sim(crate::commands::sim::Sim),
    /// Validate the content and judge every target
    Check {
        file: PathBuf,
        /// Fail on a target that is unsure, too
        #[arg(long)]
        strict: bool,
        /// List the values on which arithmetic as on paper and as doubles differ
        #[arg(long)]
        arithmetic: bool,
        #[command(flatten)]
        reports: reports::Reports,
        #[command(flatten)]
        what_if: WhatIf,
    },
    /// List what was typed differently, and each target before and after
    Diff { old: PathBuf, new: PathBuf },
    /// Merge another copy's changes by cell, as one undo step
    Merge {
        #[command(flatten)]
        versions: merge::Versions,
        #[command(flatten)]
        settling: merge::Settling,
    },
    /// Set up git to merge and show projects, or finish a merge that it could not
    #[command(subcommand)]
    Git(merge::Git),
    /// Write one HTML file for a producer: targets, charts, changes and comments
    Report(review::Report),
    /// Print what changed for players, in Markdown
    PatchNotes(review::PatchNotes),
    /// Take, list, restore and approve snapshots
    #[command(subcommand)]
    Snapshot(review::Snapshot),
    /// Keep named sets of values beside the project's own
    #[command(subcommand)]
    Variant(review::Variant),
    /// Add and list comments
    #[command(subcommand)]
    Comment(review::Comment),
    /// Find the smallest change that meets goals, or the stored targets
    Solve(Solve),
    /// Work out a formula or a target as one or two inputs run through a range
    Sweep(Sweep),
    /// Find the best builds: the rows to pick for the highest or lowest value of a formula
    Search(crate::commands::search::Search),
    /// Play each row of a table against each other: win rates, counters and best play
    Matchups(crate::commands::matchups::Matchups),
    /// Find the presets that come closest to a curve's values, its baseline or a file of points
    Fit(Fit),
    /// Find the smooth, rising curve on which players reach some levels at given times
    Arrivals(Arrivals),
    /// Write the text form into a folder
    Unpack { file: PathBuf, dir: PathBuf },
    /// Make a project from a text form
    Pack {
        dir: PathBuf,
        file: PathBuf,
        /// If the project exists, replace its content, as one undo step
        #[arg(long)]
        replace: bool,
    },
    /// Print the script with which a shell completes commands and flags
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct WhatIf {
    /// Try a value without storing it
    #[arg(long, value_name = "REF=VALUE")]
    pub set: Vec<String>,
    /// Try a variant's values, under any --set
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
}

#[derive(Args)]
pub struct Solve {
    pub file: PathBuf,
    /// What may move, and how far. A column, such as monsters.hp, moves each of its rows on its own
    #[arg(long, required_unless_present = "scale", value_name = "REF[=LO..HI[:STEP]]")]
    pub vary: Vec<String>,
    /// A column whose rows all move by one factor, and how far that may go
    #[arg(long, value_name = "COLUMN[=LO..HI]")]
    pub scale: Vec<String>,
    /// A value to reach, within 0.5% or the simulation's noise
    #[arg(long, value_name = "FORMULA = N", allow_hyphen_values = true)]
    pub goal: Vec<String>,
    /// A stored target that counts. With no --goal and no --target, all of them do
    #[arg(long, value_name = "NAME")]
    pub target: Vec<String>,
    /// A stored target to bring to what its playtests found, in place of its band
    #[arg(long, value_name = "TARGET")]
    pub fit: Vec<String>,
    /// Share the smallest change among the inputs, or move the fewest of them
    #[arg(long, value_parser = one_of::<SolveChange>(&["smallest", "fewest"]), default_value = "smallest")]
    pub change: SolveChange,
    /// Bring a missed target to the middle of its band, or just inside it
    #[arg(long, value_parser = one_of::<SolveAim>(&["middle", "inside"]), default_value = "middle")]
    pub aim: SolveAim,
    /// Store the answer, if it meets every goal
    #[arg(long)]
    pub apply: bool,
}

#[derive(Args)]
pub struct Sweep {
    pub file: PathBuf,
    /// A formula, or the name of a target
    #[arg(allow_hyphen_values = true)]
    pub measure: String,
    /// An input and its range; once or twice. A column, such as monsters.hp, is scaled by a factor
    #[arg(long, required = true, value_name = "REF[=LO..HI[:STEP]]")]
    pub vary: Vec<String>,
    /// How many values of each input; by default 11, or one for each STEP
    #[arg(long, value_name = "N")]
    pub points: Option<usize>,
    /// Write a .csv, .svg or .png file, or - for CSV on standard output
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub what_if: WhatIf,
}

#[derive(Args)]
pub struct Fit {
    pub file: PathBuf,
    pub curve: String,
    /// Fit to a text file of levels and values, in place of the curve's own
    #[arg(long, value_name = "PATH")]
    pub points: Option<PathBuf>,
    /// Fit to the curve's baseline
    #[arg(long, conflicts_with = "points")]
    pub baseline: bool,
    /// What the points are: values per level, or running totals; by default, a guess
    #[arg(long = "as", requires = "points", value_parser = ["curve", "totals"])]
    pub shape: Option<String>,
    /// Fit only this preset
    #[arg(long, value_name = "NAME")]
    pub preset: Option<String>,
    /// Store the best fit, as one undo step
    #[arg(long)]
    pub apply: bool,
}

#[derive(Args)]
pub struct Arrivals {
    pub file: PathBuf,
    pub curve: String,
    /// A level and the day on which it is reached, as in 10=1 25=7 50=30
    #[arg(required = true, value_name = "LEVEL=TIME")]
    pub stops: Vec<String>,
    /// The times are hours of play, and not days
    #[arg(long)]
    pub hours: bool,
    /// A row of the curve's table of personas, or of the scenario's
    #[arg(long, value_name = "KEY")]
    pub persona: Option<String>,
    /// Time the levels by a journey, and not by the curve's pacing
    #[arg(long, value_name = "NAME")]
    pub scenario: Option<String>,
    /// Store the curve, as one undo step
    #[arg(long)]
    pub apply: bool,
}

#[derive(Args)]
pub struct Import {
    pub file: PathBuf,
    /// A file, or a folder of them
    pub source: String,
    /// The table or curve to add or update; by default, the source's name
    #[arg(long)]
    pub name: Option<String>,
    /// A workbook's sheet, or one of the tables of a data file or a folder; * for all of them
    #[arg(long)]
    pub sheet: Option<String>,
    /// The cells to read, such as B2:F40
    #[arg(long)]
    pub range: Option<String>,
    /// The row that has the headings, from 1; 0 if there are none
    #[arg(long, value_name = "N")]
    pub header_row: Option<u32>,
    /// The columns that name the rows, with commas between them; none to go by their order
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    pub key: Option<Vec<String>>,
    /// Such as utf-8, windows-1252, shift_jis or gbk
    #[arg(long)]
    pub encoding: Option<String>,
    /// The sign between cells, or tab
    #[arg(long, value_name = "SIGN")]
    pub separator: Option<String>,
    /// The order in dates such as 01/02/2026
    #[arg(long, value_parser = ["day-first", "month-first"])]
    pub dates: Option<String>,
    /// The file has one item per column
    #[arg(long)]
    pub transposed: bool,
    /// What to make: a table, a curve of values per level, or a curve of running totals
    #[arg(long = "as", value_parser = ["table", "curve", "totals"])]
    pub shape: Option<String>,
    /// A column's type, such as hp=whole; or skip, to leave it out
    #[arg(long = "type", value_name = "COLUMN=TYPE")]
    pub types: Vec<String>,
    /// Remove the rows that the file does not have
    #[arg(long)]
    pub remove_missing: bool,
    /// The file is playtest data from this day, such as 2026-03-01
    #[arg(long, value_name = "DATE")]
    pub played_on: Option<String>,
    /// The decimal mark, for a file whose numbers can be read two ways
    #[arg(long)]
    pub decimal: Option<Decimal>,
    /// Read an xpBalance preset as GDD Manager's engine does
    #[arg(long)]
    pub legacy: bool,
    /// Also write, as JSON, where each cell of a workbook went
    #[arg(long, value_name = "PATH")]
    pub map: Option<PathBuf>,
    /// Say what would change, and store nothing
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Decimal {
    Point,
    Comma,
}
