use prumo_workbench::api::{Problem, TargetStatus, TargetView};
use prumo_workbench::script::Checked;
use prumo_workbench::{Answer, Workbench};
use serde_json::{Value, json};

use crate::{Ending, output};

pub fn run(workbench: &Workbench, what_if: &[String], as_json: bool) -> Answer<Ending> {
    let Checked { targets, problems } = workbench.check(what_if)?;
    let met = targets.iter().filter(|target| target.status == TargetStatus::Met).count();
    for problem in &problems {
        let others =
            if problem.count > 1 { format!(" ({} more fail too)", problem.count - 1) } else { String::new() };
        output::say(&format!("error: {}: {}{others}", problem.place.label, problem.message));
    }
    if as_json {
        let (targets, problems): (Value, Value) =
            (targets.iter().map(target_json).collect(), problems.iter().map(problem_json).collect());
        output::json(&json!({ "targets": targets, "problems": problems }))?;
    } else {
        if !targets.is_empty() {
            output::table(["Status", "Target", "Value", "Wanted", ""], targets.iter().map(target_row))?;
        }
        output::line(&format!(
            "Targets that hold: {met} of {}. Errors in the content: {}.",
            targets.len(),
            problems.len()
        ))?;
    }
    Ok(if met == targets.len() && problems.is_empty() { Ending::Done } else { Ending::FellShort })
}

fn target_row(target: &TargetView) -> [String; 5] {
    let status = match target.status {
        TargetStatus::Met => "met",
        TargetStatus::Missed => "MISSED",
        TargetStatus::Error => "ERROR",
    };
    [
        status.to_owned(),
        target.name.clone(),
        output::shown(&target.value, &target.unit),
        output::band(target.min, target.max, &target.unit),
        output::shown_json(&target.value).1.unwrap_or_default().to_owned(),
    ]
}

fn target_json(target: &TargetView) -> Value {
    let (value, message) = output::shown_json(&target.value);
    json!({ "name": target.name, "value": value, "status": target.status, "min": target.min, "max": target.max, "message": message })
}

fn problem_json(problem: &Problem) -> Value {
    json!({ "place": problem.place.label, "message": problem.message, "count": problem.count })
}
