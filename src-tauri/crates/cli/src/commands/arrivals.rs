use prumo_workbench::api::{ArrivalRequest, Failure, TimeUnit};
use prumo_workbench::{Answer, Workbench};
use serde_json::{Value, json};

use crate::{Ending, arguments, output};

fn stop(text: &str) -> Answer<(u32, f64)> {
    let read = text
        .split_once('=')
        .and_then(|(level, time)| level.trim().parse().ok().zip(time.trim().parse().ok()));
    read.ok_or_else(|| {
        Failure::invalid(format!("Expected a level and its time, as in 25=7, but found {text}."))
    })
}

pub fn run(workbench: &Workbench, arguments: arguments::Arrivals, as_json: bool) -> Answer<Ending> {
    let arguments::Arrivals { curve, stops, hours, persona, scenario, apply, .. } = arguments;
    let (unit, symbol) = if hours { (TimeUnit::Hours, "h") } else { (TimeUnit::Days, "days") };
    let mut stops: Vec<(u32, f64)> = stops.iter().map(|it| stop(it)).collect::<Answer<_>>()?;
    stops.sort_by_key(|it| it.0);
    let request = ArrivalRequest { curve: curve.clone(), scenario, persona, unit, stops: stops.clone() };
    let (view, values) = workbench.arrivals_named(request, apply)?;
    output::warn(&view.warnings);
    let met =
        stops.iter().zip(&view.reached).map(|(&(level, wanted), &(_, reached))| (level, wanted, reached));
    if as_json {
        let stops: Value = met
            .map(|(level, wanted, reached)| json!({ "level": level, "wanted": wanted, "reached": reached }))
            .collect();
        let values: Value =
            values.iter().map(|(level, value)| json!({ "level": level, "value": value })).collect();
        output::json(
            &json!({ "stops": stops, "values": values, "applied": apply, "warnings": view.warnings }),
        )?;
        return Ok(Ending::Done);
    }
    let row = |(level, wanted, reached): (u32, f64, Option<f64>)| {
        let value = values.iter().find(|it| it.0 == level).map(|it| output::amount(it.1, ""));
        let reached = reached.map_or("never".to_owned(), |it| output::amount(it, symbol));
        [level.to_string(), output::amount(wanted, symbol), reached, value.unwrap_or_default()]
    };
    output::table(["Level", "Wanted", "Reached", "Value there"], met.map(row))?;
    output::say(&if apply {
        format!("{curve} now has typed-in points.")
    } else {
        "Nothing was changed. Add --apply to store it.".to_owned()
    });
    Ok(Ending::Done)
}
