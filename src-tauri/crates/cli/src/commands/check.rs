use std::path::Path;

use prumo_workbench::Answer;
use prumo_workbench::api::{
    Difference, Differences, Problem, RowValue, ScenarioFinding, Severity, Status, TargetRows, TargetView,
};
use prumo_workbench::script::Checked;
use serde_json::{Value, json};

use super::reports::{Findings, Reports};
use crate::arguments::WhatIf;
use crate::{Ending, output};

/// For each column or curve. The JSON has more.
const PROBLEMS_PRINTED: usize = 10;

pub fn run(
    file: &Path,
    what_if: &WhatIf,
    compares_arithmetic: bool,
    is_strict: bool,
    reports: &Reports,
    as_json: bool,
) -> Answer<Ending> {
    let workbench = super::open_for(file, what_if)?;
    let Checked { targets, problems, warnings, differences } =
        workbench.check(&what_if.set, compares_arithmetic)?;
    reports.write(
        &workbench,
        &Findings { file, targets: &targets, problems: &problems, warnings: &warnings, is_strict },
    )?;
    let met = targets.iter().filter(|target| target.status == Status::Met).count();
    let mut errors = 0;
    for listed in problems
        .chunk_by(|a, b| (&a.place.id, &a.place.column, a.count) == (&b.place.id, &b.place.column, b.count))
    {
        let count = listed.len().max(listed[0].count as usize);
        for Problem { place, message, .. } in listed.iter().take(PROBLEMS_PRINTED) {
            // The error of a run begins with its own place.
            let is_placed = message.strip_prefix(&place.label).is_some_and(|it| it.starts_with([':', ',']));
            let place = if is_placed { String::new() } else { format!("{}: ", place.label) };
            output::say(&format!("error: {place}{message}"));
        }
        let printed = listed.len().min(PROBLEMS_PRINTED);
        if count > printed {
            output::say(&format!("error: and {} more there", count - printed));
        }
        errors += count;
    }
    say_findings(&warnings);
    let unsure = targets.iter().filter(|target| target.status == Status::Unsure);
    output::warn(&unsure.map(|it| format!("{} is unsure. {}", it.name, reasons(it))).collect::<Vec<_>>());
    if as_json {
        let mut report = json!({
            "targets": targets.iter().map(target_json).collect::<Value>(),
            "problems": problems.iter().map(problem_json).collect::<Value>(),
            "warnings": warnings.iter().map(finding_json).collect::<Value>(),
        });
        if let Some(Differences { count, values }) = &differences {
            report["arithmetic"] =
                json!({ "count": count, "values": values.iter().map(difference_json).collect::<Value>() });
        }
        output::json(&report)?;
    } else {
        if !targets.is_empty() {
            output::table(["Status", "Target", "Value", "Wanted", ""], targets.iter().map(target_row))?;
        }
        output::line(&format!(
            "Targets that hold: {met} of {}. Errors in the content: {errors}.",
            targets.len()
        ))?;
        differences.as_ref().map_or(Ok(()), print_differences)?;
    }
    let passes = problems.is_empty() && !targets.iter().any(|target| fails(target, is_strict));
    Ok(if passes { Ending::Done } else { Ending::FellShort })
}

pub fn say_findings(findings: &[ScenarioFinding]) {
    for ScenarioFinding { severity, place, message, .. } in findings {
        let word = if *severity == Severity::Note { "note" } else { "warning" };
        output::say(&format!("{word}: {}: {message}", place.label));
    }
}

fn finding_json(ScenarioFinding { severity, place, message, .. }: &ScenarioFinding) -> Value {
    json!({ "severity": severity, "place": place.label, "message": message })
}

pub fn fails(target: &TargetView, is_strict: bool) -> bool {
    matches!(target.status, Status::Missed | Status::Error) || (is_strict && target.status != Status::Met)
}

fn print_differences(Differences { count, values }: &Differences) -> Answer<()> {
    output::line(&format!("Values that depend on the arithmetic: {count}."))?;
    let row = |it: &Difference| {
        [it.place.label.clone(), output::shown(&it.on_paper, ""), output::shown(&it.as_doubles, "")]
    };
    if values.is_empty() {
        Ok(())
    } else {
        output::table(["Value", "On paper", "As doubles"], values.iter().map(row))
    }
}

fn difference_json(Difference { place, on_paper, as_doubles }: &Difference) -> Value {
    json!({ "place": place.label, "paper": output::shown_json(on_paper).0, "double": output::shown_json(as_doubles).0 })
}

pub fn status_word(target: &TargetView) -> &'static str {
    match target.status {
        Status::Met => "met",
        Status::Unsure => "unsure",
        Status::Missed => "MISSED",
        Status::Error => "ERROR",
    }
}

pub fn target_row(target: &TargetView) -> [String; 5] {
    let (value, wanted) = output::against_band(target);
    let notes = [
        rows_note(target),
        output::shown_json(&target.value).1.map(str::to_owned),
        target.build.clone(),
        Some(reasons(target)),
    ];
    [
        status_word(target).to_owned(),
        target.name.clone(),
        value,
        wanted,
        notes.into_iter().flatten().collect::<Vec<_>>().join(" ").trim_end().to_owned(),
    ]
}

/// What cut it short, and why it is unsure.
fn reasons(TargetView { caveats, doubt, .. }: &TargetView) -> String {
    caveats.iter().map(|it| &*it.message).chain(doubt.as_deref()).collect::<Vec<_>>().join(" ")
}

fn rows_note(target: &TargetView) -> Option<String> {
    let TargetRows { count, held, worst, .. } = target.rows.as_ref()?;
    Some(format!("In {worst}; {held} of {count} rows hold."))
}

pub fn target_json(target: &TargetView) -> Value {
    let (value, message) = output::shown_json(&target.value);
    let mut report = json!({ "name": target.name, "value": value, "status": target.status, "min": target.min, "max": target.max, "message": message, "interval": output::interval_json(target.interval), "caveats": target.caveats, "doubt": target.doubt });
    if let Some(build) = &target.build {
        report["build"] = json!(build);
    }
    if let Some(TargetRows { table, count, held, worst, failing, .. }) = &target.rows {
        let row = |it: &RowValue| json!({ "key": it.key, "value": output::shown_json(&it.value).0, "status": it.status });
        let failing: Value = failing.iter().map(row).collect();
        report["rows"] =
            json!({ "table": table, "count": count, "held": held, "worst": worst, "failing": failing });
    }
    report
}

fn problem_json(problem: &Problem) -> Value {
    json!({ "place": problem.place.label, "message": problem.message, "count": problem.count })
}
