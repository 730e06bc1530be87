use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use prumo_workbench::api::{SoFar, Status};
use prumo_workbench::script::{Solve, SolvedGoal};
use prumo_workbench::{Answer, Workbench};
use serde_json::{Map, Value, json};

use crate::{Ending, arguments, output};

/// A solve that ends sooner says nothing of its progress.
const REPORT_EVERY: Duration = Duration::from_secs(3);

pub fn run(workbench: &Workbench, arguments: arguments::Solve, as_json: bool) -> Answer<Ending> {
    let arguments::Solve { vary, scale, goal, target, fit, change, aim, apply, .. } = arguments;
    let (start, reports) = (Instant::now(), AtomicU32::new(0));
    let workbench = workbench.with_job(0, move |progress| {
        let due = start.elapsed().div_duration_f32(REPORT_EVERY) as u32;
        if let Some(SoFar::Solve { met, goals, .. }) = progress.so_far
            && reports.fetch_max(due, Ordering::Relaxed) < due
        {
            output::say(&format!(
                "{:.0}%: the best so far meets {met} of {goals}.",
                progress.fraction * 100.0
            ));
        }
    });
    let request = Solve { vary, scale, goals: goal, targets: target, fitted: fit, change, aim, apply };
    let answer = workbench.solve(&request)?;
    output::warn(&answer.warnings);
    if as_json {
        let values: Map<String, Value> =
            answer.values.iter().map(|(reference, _, new)| (reference.clone(), json!(new))).collect();
        let goal = |it: &SolvedGoal| json!({ "name": it.name, "before": output::shown_json(&it.before).0, "value": output::shown_json(&it.value).0, "interval": it.interval, "status": it.status, "met": it.status == Status::Met });
        output::json(
            &json!({ "solved": answer.solved, "confirmed": answer.is_confirmed, "values": values, "goals": answer.goals.iter().map(goal).collect::<Value>(), "obstacles": answer.obstacles, "trials": answer.trials }),
        )?;
    } else {
        let values = answer
            .values
            .iter()
            .map(|(reference, old, new)| [reference.clone(), old.to_string(), new.to_string()]);
        output::table(["Input", "Now", if answer.solved { "Solved" } else { "Nearest" }], values)?;
        output::line("")?;
        let goal = |it: &SolvedGoal| {
            let status = match it.status {
                Status::Met => "met",
                Status::Unsure => "unsure",
                Status::Missed => "MISSED",
                Status::Error => "ERROR",
            };
            [
                status.to_owned(),
                it.name.clone(),
                output::shown(&it.before, ""),
                output::shown(&it.value, ""),
                it.interval.map_or(String::new(), |(low, high)| {
                    let [low, high] = [low, high].map(|end| Some(end).filter(|it| it.is_finite()));
                    output::band(low, high, "")
                }),
                output::band(it.min, it.max, ""),
            ]
        };
        output::table(
            ["Status", "Goal", "Before", "After", "95% interval", "Wanted"],
            answer.goals.iter().map(goal),
        )?;
    }
    answer.obstacles.iter().for_each(|obstacle| output::say(obstacle));
    if answer.is_confirmed {
        output::say("Confirmed on fresh seeds.");
    }
    output::say(match (answer.solved, apply) {
        (true, true) => "Solved and stored.",
        (true, false) => "Solved. Add --apply to store it.",
        (false, _) => "Not solved: these are the nearest values found. Nothing was stored.",
    });
    Ok(if answer.solved { Ending::Done } else { Ending::FellShort })
}
