use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};
use prumo_workbench::api::{ExportFormat, ExportOption, Exported, Failure, FailureCode};
use prumo_workbench::script::{Delivery, ExportNamed};
use prumo_workbench::{Answer, Workbench, export_formats};
use serde_json::json;

use crate::arguments::WhatIf;
use crate::{Ending, output};

#[derive(Args)]
pub struct Export {
    pub file: PathBuf,
    /// Tables, curves, constants, rules or scenarios; by default, all the values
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
    /// Keep running, and export again after each change
    #[arg(long)]
    watch: bool,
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

const LOOK_EVERY: Duration = Duration::from_millis(150);

pub fn run(workbench: &Workbench, export: Export, as_json: bool) -> Answer<Ending> {
    if !export.watch {
        return once(workbench, &export, as_json).map(|()| Ending::Done);
    }
    if export.profile.is_empty() && export.output.is_none() {
        return Err(Failure::invalid("To watch, name a profile or give -o."));
    }
    let (workbench, mut seen) = (workbench.live(), None);
    loop {
        // A file that is being replaced cannot be read for a moment, so nothing ends the watch.
        let look = workbench.look_again();
        let state = Some(look.clone().map_err(|it| it.message));
        if std::mem::replace(&mut seen, state.clone()) != state {
            look.and_then(|_| once(&workbench, &export, as_json))
                .unwrap_or_else(|failure| output::error(&failure));
        }
        std::thread::sleep(LOOK_EVERY);
    }
}

fn once(workbench: &Workbench, export: &Export, as_json: bool) -> Answer<()> {
    let Export {
        names, option, columns, output, originals, profile, allow_outside, replace, what_if, ..
    } = export;
    let delivery = match export.format.clone() {
        Some(format) => workbench.export_named(&ExportNamed {
            names: names.clone(),
            columns: columns.clone(),
            format,
            options: option.clone(),
            path: output.clone(),
            originals: originals.clone(),
            what_if: what_if.set.clone(),
            replace: *replace,
        }),
        None => workbench
            .run_named_profiles(profile, *allow_outside, *replace, &what_if.set)
            .map(|exported| Delivery { text: None, exported }),
    };
    let Delivery { text, exported } = delivery.map_err(with_flag)?;
    output::warn(&exported.warnings);
    text.map_or_else(|| list(&exported, as_json), |text| output::bytes(&text))
}

fn with_flag(mut failure: Failure) -> Failure {
    failure.message += match failure.code {
        FailureCode::NeedsConsent => " Nothing was written. To allow it, add --allow-outside.",
        FailureCode::WouldReplace => " Nothing was written. Export elsewhere, or add --replace.",
        _ => "",
    };
    failure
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
