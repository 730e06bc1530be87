use codespan_reporting::diagnostic::Severity;
use prumo_workbench::api::Explanation;
use prumo_workbench::{Answer, Workbench};
use serde_json::{Value, json};

use crate::{Ending, output};

pub fn run(
    workbench: &Workbench,
    formula: &str,
    what_if: &[String],
    explains: bool,
    as_json: bool,
) -> Answer<Ending> {
    let evaluation = workbench.evaluate(formula, what_if, explains)?;
    for (message, excerpt) in &evaluation.warnings {
        output::report(Severity::Warning, message, Some(excerpt));
    }
    let tree = evaluation.explanation.as_ref().map(|explanation| lines(explanation, 0).join("\n"));
    // The way to an error is part of the error, not a result.
    let (value, words) = evaluation.value.inspect_err(|_| tree.iter().for_each(|tree| output::say(tree)))?;
    match (as_json, &evaluation.explanation) {
        (true, Some(explanation)) => {
            output::json(&json!({ "value": value, "explanation": to_json(explanation) }))
        }
        (true, None) => output::json(&json!({ "value": value })),
        (false, _) => output::line(&tree.unwrap_or(words)),
    }?;
    Ok(Ending::Done)
}

fn lines(line: &Explanation, depth: usize) -> Vec<String> {
    let one_line = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("; ");
    let mut text = format!("{}{}", "  ".repeat(depth), one_line(&line.text));
    // A formula of several lines is spelled out by its steps below.
    if let Some(formula) = line.formula.as_ref().filter(|formula| !formula.trim().contains('\n')) {
        text += &format!(" = {}", one_line(formula));
    }
    text += &format!(" = {}", output::shown(&line.value, ""));
    text.extend(line.note.iter().map(|note| format!("  ({note})")));
    [text].into_iter().chain(line.parts.iter().flat_map(|part| lines(part, depth + 1))).collect()
}

fn to_json(line: &Explanation) -> Value {
    let parts: Vec<Value> = line.parts.iter().map(to_json).collect();
    let (value, error) = output::shown_json(&line.value);
    json!({ "text": line.text, "formula": line.formula, "value": value, "error": error, "note": line.note, "parts": parts })
}
