use std::path::PathBuf;

use clap::Args;
use prumo_workbench::script::{Asked, BestBuilds, MeasuredBuild, pick_fields};
use prumo_workbench::{Answer, Workbench};
use serde_json::{Map, Value, json};

use crate::arguments::WhatIf;
use crate::{Ending, output};

#[derive(Args)]
pub struct Search {
    pub file: PathBuf,
    /// A stored search, in place of --pick. Other flags replace its settings
    #[arg(conflicts_with_all = ["pick", "save"])]
    name: Option<String>,
    /// 'build = 6 of items'; or one of, up to 6 of, one per COLUMN of, 20 points over. ' where CONDITION' may follow
    #[arg(long, value_name = "NAME = N of TABLE", required_unless_present = "name")]
    pick: Vec<String>,
    /// Find the builds for which this is highest
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, required_unless_present_any = ["name", "minimize"])]
    maximize: Option<String>,
    /// Find those for which it is lowest
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, conflicts_with = "maximize")]
    minimize: Option<String>,
    /// Only builds for which this holds
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    conditions: Vec<String>,
    /// What a build costs, which gives the frontier
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    cost: Option<String>,
    /// The most that a build may cost
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    budget: Option<String>,
    /// How many builds to list [default: 10]
    #[arg(long, value_name = "N")]
    top: Option<u32>,
    /// How many builds to try where there are too many for all
    #[arg(long, value_parser = ["quick", "usual", "thorough"])]
    effort: Option<String>,
    /// Store it under this name, for targets to read
    #[arg(long, value_name = "NAME", conflicts_with = "variant")]
    save: Option<String>,
    #[command(flatten)]
    pub what_if: WhatIf,
}

/// One condition that holds where all of these do.
pub fn all_of(conditions: &[String]) -> Option<String> {
    match conditions {
        [] | [_] => conditions.first().cloned(),
        _ => Some(conditions.iter().map(|it| format!("({it})")).collect::<Vec<_>>().join(" and ")),
    }
}

pub fn given<const N: usize>(fields: [(&str, Option<String>); N]) -> Vec<(String, String)> {
    fields.into_iter().filter_map(|(field, text)| Some((field.to_owned(), text?))).collect()
}

pub fn run(workbench: &Workbench, it: Search, as_json: bool) -> Answer<Ending> {
    let direction = it.maximize.as_ref().map(|_| "maximize").or(it.minimize.as_ref().map(|_| "minimize"));
    let mut fields = given([
        ("direction", direction.map(str::to_owned)),
        ("formula", it.maximize.or(it.minimize)),
        ("condition", all_of(&it.conditions)),
        ("cost", it.cost),
        ("budget", it.budget),
        ("top", it.top.map(|it| it.to_string())),
        ("effort", it.effort),
    ]);
    for (place, pick) in it.pick.iter().enumerate() {
        fields.extend(pick_fields(place, pick)?);
    }
    workbench.search_named(&Asked { name: it.name, fields, save: it.save, what_if: it.what_if.set }, |all| {
        output::warn(&all.warnings());
        output::warn_of(all.best.iter().flat_map(|it| &it.value.caveats));
        all.found.obstacle.iter().for_each(|it| output::say(&it.to_string()));
        if as_json { output::json(&to_json(all)) } else { print(all) }?;
        Ok(if all.best.is_empty() { Ending::FellShort } else { Ending::Done })
    })
}

fn to_json(all: &BestBuilds<'_>) -> Value {
    let build = |it: &MeasuredBuild| {
        let pick = |(name, is_list, keys): (&str, bool, &[String])| {
            (name.to_owned(), if is_list { json!(keys) } else { json!(keys.first()) })
        };
        let (picks, value): (Map<String, Value>, _) = (all.picks(it).map(pick).collect(), &it.value);
        json!({ "picks": picks, "value": value.value.number(), "interval": output::interval_json(value.interval), "cost": it.cost, "tied": it.is_tied, "caveats": value.caveats })
    };
    let shares =
        |rows: Vec<(&str, String, f64)>| rows.into_iter().map(|it| (it.0.to_owned(), json!(it.2))).collect();
    let usage: Map<String, Value> = all
        .search
        .parameters()
        .iter()
        .cloned()
        .zip(all.usage().into_iter().map(shares).map(Value::Object))
        .collect();
    let [best, frontier] = [&all.best, &all.frontier].map(|it| it.iter().map(build).collect::<Value>());
    let (found, message) = (&all.found, all.found.obstacle.as_ref().map(ToString::to_string));
    json!({ "best": best, "exhaustive": found.is_exhaustive, "tried": found.tried, "legal": found.legal, "builds": found.total, "frontier": frontier, "usage": usage, "message": message })
}

fn print(all: &BestBuilds<'_>) -> Answer<()> {
    let unit = &all.quantity.unit;
    let row = |it: &MeasuredBuild| {
        let interval =
            it.value.interval.map(|it| format!("95%: {}", output::interval(it, unit))).unwrap_or_default();
        let cost = it.cost.map(|it| output::amount(it, "")).unwrap_or_default();
        [
            it.name.clone(),
            output::shown(&it.value.value, unit),
            cost,
            interval + if it.is_tied { ", as good as the first" } else { "" },
        ]
    };
    let cost = if all.search.cost.is_some() { "Cost" } else { "" };
    for (title, builds) in [("Build", &all.best), ("The best at each cost", &all.frontier)] {
        if !builds.is_empty() {
            output::table([title, &all.quantity.label, cost, ""], builds.iter().map(row))?;
        }
    }
    all.findings().iter().try_for_each(|(title, text)| output::line(&format!("{title}: {text}")))?;
    if all.best.is_empty() { Ok(()) } else { output::line(&all.summary()) }
}
