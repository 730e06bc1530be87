use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};
use prumo_workbench::api::{ExportFormat, ExportOption, Exported, Failure, FailureCode};
use prumo_workbench::script::ExportNamed;
use prumo_workbench::{Answer, Workbench, export_formats};
use serde_json::json;

use crate::arguments::WhatIf;
use crate::{Ending, output};

#[derive(Args)]
pub struct Export {
    pub file: PathBuf,
    /// Tables, curves or constants; by default, everything
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[arg(long, ignore_case = true, value_parser = formats(), required_unless_present = "profile")]
    format: Option<String>,
    /// One of the format's options, such as keyed
    #[arg(long, value_name = "WORD", value_delimiter = ',')]
    option: Vec<String>,
    /// Only these columns of their table, such as monsters.id,monsters.hp
    #[arg(long, value_name = "TABLE.COLUMN", value_delimiter = ',')]
    columns: Vec<String>,
    /// A file, or a folder for several; by default, standard output
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The folder of the original files, for a format that rewrites them
    #[arg(long, value_name = "DIR")]
    originals: Option<PathBuf>,
    /// Run a profile that is stored in the project
    #[arg(long, value_name = "NAME", conflicts_with_all = ["names", "format", "option", "columns", "output", "originals"])]
    profile: Vec<String>,
    /// Let the profile write outside the project's folder, into hidden folders and through links
    #[arg(long, requires = "profile")]
    allow_outside: bool,
    /// Also replace files that Prumo did not write
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    pub what_if: WhatIf,
}

fn formats() -> PossibleValuesParser {
    let words = |option: &ExportOption| {
        format!(" --option {}", option.choices.iter().map(|it| &*it.value).collect::<Vec<_>>().join("|"))
    };
    let value = |format: ExportFormat| {
        let options: String = format.options.iter().map(words).collect();
        PossibleValue::new(format.name).help(format.summary + &options)
    };
    PossibleValuesParser::new(export_formats().into_iter().map(value))
}

pub fn run(workbench: &Workbench, export: Export, as_json: bool) -> Answer<Ending> {
    let Some(format) = export.format else { return run_profiles(workbench, &export, as_json) };
    let Export { names, option: options, columns, output: path, originals, what_if, replace, .. } = export;
    let named =
        ExportNamed { names, columns, format, options, path, originals, what_if: what_if.set, replace };
    let delivery = workbench.export_named(&named).map_err(with_flag)?;
    output::warn(&delivery.exported.warnings);
    match delivery.text {
        Some(text) => output::bytes(&text),
        None => list(&delivery.exported, as_json),
    }?;
    Ok(Ending::Done)
}

fn with_flag(mut failure: Failure) -> Failure {
    failure.message += match failure.code {
        FailureCode::NeedsConsent => " Nothing was written. To allow it, add --allow-outside.",
        FailureCode::WouldReplace => " Nothing was written. Export elsewhere, or add --replace.",
        _ => "",
    };
    failure
}

fn run_profiles(workbench: &Workbench, export: &Export, as_json: bool) -> Answer<Ending> {
    let exported = workbench
        .run_named_profiles(&export.profile, export.allow_outside, export.replace, &export.what_if.set)
        .map_err(with_flag)?;
    output::warn(&exported.warnings);
    list(&exported, as_json).map(|()| Ending::Done)
}

fn list(Exported { files, warnings }: &Exported, as_json: bool) -> Answer<()> {
    if as_json {
        return output::json(&json!({ "files": files, "warnings": warnings }));
    }
    if files.is_empty() {
        output::say("No file needed a change.");
    }
    files.iter().for_each(|file| output::say(&format!("Wrote {file}")));
    Ok(())
}
