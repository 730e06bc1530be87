use prumo_workbench::api::{Sweep, SweepPoint};
use prumo_workbench::{Answer, Workbench};
use serde_json::{Map, Value, json};

use crate::{Ending, arguments, output};

pub fn run(workbench: &Workbench, arguments: arguments::Sweep, as_json: bool) -> Answer<Ending> {
    let arguments::Sweep { measure, vary, points, output: path, what_if, .. } = arguments;
    let sweep = workbench.sweep_named(&measure, &vary, points, &what_if.set)?;
    let failed: Vec<&String> = sweep.points.iter().filter_map(|point| point.problem.as_ref()).collect();
    if let Some(first) = failed.first() {
        output::warn(&[format!("{} of {} points have no value: {first}", failed.len(), sweep.points.len())]);
    }
    let cut_short: Vec<_> = sweep.points.iter().filter_map(|point| point.caveats.first()).collect();
    if let Some(first) = cut_short.first() {
        output::warn(&[format!(
            "{} of {} points cannot be taken as they stand. {}",
            cut_short.len(),
            sweep.points.len(),
            first.message
        )]);
    }
    match path {
        Some(path) if path.as_os_str() == "-" => output::bytes(sweep.csv().as_bytes())?,
        Some(path) => {
            workbench.save_sweep(&sweep, &path)?;
            if as_json { print_json(&sweep)? } else { output::say(&format!("Wrote {}.", path.display())) }
        }
        None if as_json => print_json(&sweep)?,
        None => print_table(&sweep)?,
    }
    Ok(Ending::Done)
}

fn print_json(Sweep { axes, points, .. }: &Sweep) -> Answer<()> {
    let point = |SweepPoint { inputs, value, interval, caveats, problem }: &SweepPoint| {
        let inputs: Map<String, Value> =
            axes.iter().zip(inputs).map(|(axis, it)| (axis.label.clone(), json!(it))).collect();
        json!({ "inputs": inputs, "value": value, "interval": output::interval_json(*interval), "caveats": caveats, "message": problem })
    };
    output::json(&json!({ "points": points.iter().map(point).collect::<Value>() }))
}

fn print_table(Sweep { measured, axes, points }: &Sweep) -> Answer<()> {
    let input = |point: &SweepPoint, at: usize| {
        output::amount(point.inputs[at], if axes[at].percent { "%" } else { "" })
    };
    let value =
        |point: &SweepPoint| point.value.map_or("none".to_owned(), |it| output::amount(it, &measured.unit));
    let note = |point: &SweepPoint| {
        let interval = point.interval.map(|it| format!("95%: {}", output::interval(it, &measured.unit)));
        interval.unwrap_or_default() + if point.caveats.is_empty() { "" } else { " (see the warning)" }
    };
    match axes.as_slice() {
        [x, y] => output::table(
            [&x.label, &y.label, &measured.name, ""],
            points.iter().map(|it| [input(it, 0), input(it, 1), value(it), note(it)]),
        ),
        _ => output::table(
            [&axes[0].label, &measured.name, ""],
            points.iter().map(|it| [input(it, 0), value(it), note(it)]),
        ),
    }
}
