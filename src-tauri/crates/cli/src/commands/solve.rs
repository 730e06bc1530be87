use prumo_workbench::script::{Solve, SolvedGoal};
use prumo_workbench::{Answer, Workbench};
use serde_json::{Map, Value, json};

use crate::{Ending, output};

pub fn run(workbench: &Workbench, request: &Solve, as_json: bool) -> Answer<Ending> {
    let answer = workbench.solve(request)?;
    output::warn(&answer.warnings);
    if as_json {
        let values: Map<String, Value> =
            answer.values.iter().map(|(reference, _, new)| (reference.clone(), json!(new))).collect();
        let goal = |it: &SolvedGoal| json!({ "name": it.name, "value": output::shown_json(&it.value).0, "met": it.is_met });
        output::json(
            &json!({ "solved": answer.solved, "values": values, "goals": answer.goals.iter().map(goal).collect::<Value>() }),
        )?;
    } else {
        let values = answer
            .values
            .iter()
            .map(|(reference, old, new)| [reference.clone(), old.to_string(), new.to_string()]);
        output::table(["Input", "Now", if answer.solved { "Solved" } else { "Nearest" }], values)?;
        output::line("")?;
        let goal = |it: &SolvedGoal| {
            let status = if it.is_met { "met" } else { "MISSED" };
            [
                status.to_owned(),
                it.name.clone(),
                output::shown(&it.value, ""),
                output::band(it.min, it.max, ""),
            ]
        };
        output::table(["Status", "Goal", "Value", "Wanted"], answer.goals.iter().map(goal))?;
    }
    output::say(match (answer.solved, request.apply) {
        (true, true) => "Solved and stored.",
        (true, false) => "Solved. Add --apply to store it.",
        (false, _) => "Not solved: no value in range meets every goal. Nothing was stored.",
    });
    Ok(if answer.solved { Ending::Done } else { Ending::FellShort })
}
