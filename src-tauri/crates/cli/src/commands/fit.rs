use std::io::Read;
use std::path::Path;

use prumo_workbench::api::{Failure, FitSource, FitView};
use prumo_workbench::script::Fitted;
use prumo_workbench::{Answer, Workbench};
use serde_json::{Map, Value, json};

use crate::{Ending, arguments, output};

/// Far more than the most levels that a curve can have would take.
const LARGEST_FILE: u64 = 100_000_000;

pub fn run(workbench: &Workbench, arguments: arguments::Fit, as_json: bool) -> Answer<Ending> {
    let arguments::Fit { curve, points, baseline, shape, preset, apply, .. } = arguments;
    let to = match points {
        Some(path) => FitSource::Pasted { text: read(&path)?, cumulative: shape.map(|it| it == "totals") },
        None if baseline => FitSource::Baseline,
        None => FitSource::Values,
    };
    let Fitted { fits, mut notes, warnings } = workbench.fit_named(&curve, to, preset.as_deref(), apply)?;
    notes.extend(fits.first().and_then(|fit| fit.also.clone()));
    output::warn(&warnings);
    if as_json {
        let fits: Value = fits.iter().map(fit_json).collect();
        output::json(&json!({ "fits": fits, "applied": apply, "notes": notes, "warnings": warnings }))?;
        return Ok(Ending::Done);
    }
    output::table(["Preset", "Average", "Worst", "Parameters"], fits.iter().map(fit_row))?;
    notes.extend(fits.first().filter(|_| apply).map(|fit| format!("Applied {}.", fit.name)));
    notes.iter().for_each(|note| output::say(note));
    Ok(Ending::Done)
}

fn read(path: &Path) -> Answer<String> {
    let mut bytes = Vec::new();
    let size = std::fs::File::open(path).and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes));
    match size.map_err(|error| Failure::invalid(format!("{}: {error}", path.display())))? as u64 {
        LARGEST_FILE => {
            Err(Failure::invalid(format!("{} is too large for a list of points.", path.display())))
        }
        _ => Ok(String::from_utf8_lossy(&bytes).into_owned()),
    }
}

fn fit_row(fit: &FitView) -> [String; 4] {
    let off = |error: f64| format!("{:.1}% off", error * 100.0);
    let parameters: Vec<String> =
        fit.parameters.iter().map(|it| format!("{}={}", it.name, it.value)).collect();
    let worst = if fit.worst_error > 0.0 {
        format!("{} at level {}", off(fit.worst_error), fit.worst_level)
    } else {
        "exact".to_owned()
    };
    [fit.name.clone(), off(fit.average_error), worst, parameters.join(" ")]
}

fn fit_json(fit: &FitView) -> Value {
    let parameters: Map<String, Value> =
        fit.parameters.iter().map(|it| (it.name.clone(), json!(it.value))).collect();
    json!({
        "preset": fit.name,
        "parameters": parameters,
        "average_error": fit.average_error,
        "worst_error": fit.worst_error,
        "worst_level": fit.worst_level,
    })
}
