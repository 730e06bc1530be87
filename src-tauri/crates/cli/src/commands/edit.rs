use prumo_workbench::api::Nothing;
use prumo_workbench::{Answer, Workbench};
use serde_json::json;

use crate::{Ending, output};

/// The end of a command that has no result to print.
pub fn done(warnings: &[String], as_json: bool) -> Answer<Ending> {
    output::warn(warnings);
    if as_json {
        output::json(&json!({ "warnings": warnings }))?;
    }
    Ok(Ending::Done)
}

pub fn undo(workbench: &Workbench, as_json: bool) -> Answer<Ending> {
    walked("Undone", workbench.undo(Nothing {})?.outline.redo, as_json)
}

pub fn redo(workbench: &Workbench, as_json: bool) -> Answer<Ending> {
    walked("Redone", workbench.redo(Nothing {})?.outline.undo, as_json)
}

fn walked(verb: &str, step: Option<String>, as_json: bool) -> Answer<Ending> {
    let step = step.unwrap_or_default();
    if as_json { output::json(&json!({ "step": step })) } else { output::line(&format!("{verb}: {step}")) }?;
    Ok(Ending::Done)
}
