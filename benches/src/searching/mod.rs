//! The best six of 40 items: by a formula, beside a plain Python loop, and through a simulated duel.

use std::process::Command;

use prumo_analysis::{Allowance, search_within};
use prumo_model::{Draft, Fields, Id, Kind, Project, Typing};
use prumo_sim::Simulator;

use crate::Fallible;
use crate::measure::{Size, median};

const COLUMNS: [&str; 5] = ["attack", "haste", "crit", "pierce", "price"];
const BUDGET: &str = "13000";
const DPS: &str = "(60 + sum(i.attack for i in build)) * min(2.5, 0.7 * (1 + sum(i.haste for i in build))) \
    * (1 + min(1, sum(i.crit for i in build))) * 100 / (100 + max(0, 120 - sum(i.pierce for i in build)))";
/// A fight whose damage per second is, on average, that of `DPS`.
const DUEL: [(&str, &str); 5] = [
    ("allies", "units.hero"),
    ("enemies", "units.dummy"),
    ("timing", "intervals"),
    ("interval", "1 / unit.speed"),
    (
        "hit",
        "attacker.attack * if(chance(attacker.crit), 2, 1) * 100 / (100 + max(0, 120 - attacker.pierce))",
    ),
];
const MAPPING: &str = "attack = power + sum(i.attack for i in gear)
speed = min(2.5, 0.7 * (1 + sum(i.haste for i in gear)))
crit = min(1, sum(i.crit for i in gear))
pierce = sum(i.pierce for i in gear)";
const PROBLEMS: u32 = 20;

fn python(arguments: &[&str]) -> Fallible<Vec<f64>> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/src/searching/best_six.py");
    let output = Command::new("python3").args(["-B", script]).args(arguments).output()?;
    Ok(String::from_utf8(output.stdout)?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
}

fn add(draft: &mut Draft<'_>, kind: Kind, name: &str, fields: &[(&str, &str)]) -> Fallible<Id> {
    let id = draft.add(kind, Id::PROJECT, None, name, Fields::new())?;
    fields.iter().try_for_each(|(field, text)| draft.enter(id, field, text, Typing::Script))?;
    Ok(id)
}

fn add_table<'a>(
    draft: &mut Draft<'_>,
    name: &str,
    columns: &[&str],
    rows: impl Iterator<Item = (String, &'a [f64])>,
) -> Fallible<Id> {
    let table = add(draft, Kind::Table, name, &[])?;
    let columns = columns.iter().map(|it| draft.add(Kind::Column, table, None, it, Fields::new()));
    let columns: Vec<Id> = columns.collect::<Result<_, _>>()?;
    for (key, cells) in rows {
        let row = draft.add(Kind::Row, table, None, &key, Fields::new())?;
        columns
            .iter()
            .zip(cells)
            .try_for_each(|(column, cell)| draft.set(row, &column.to_string(), *cell))?;
    }
    Ok(table)
}

fn project(seed: u32, formula: &str) -> Fallible<Project> {
    let (empty, stats) = (Project::default(), python(&["items", &seed.to_string()])?);
    let mut draft = empty.draft();
    add_table(
        &mut draft,
        "items",
        &COLUMNS,
        stats.chunks(COLUMNS.len()).enumerate().map(|(at, it)| (format!("i{at}"), it)),
    )?;
    let units = [("hero", &[1000.0, 60.0][..]), ("dummy", &[20_000.0, 0.0])];
    let units = add_table(
        &mut draft,
        "units",
        &["hp", "power"],
        units.into_iter().map(|it| (it.0.to_owned(), it.1)),
    )?;
    let duel = add(&mut draft, Kind::Scenario, "duel", &DUEL)?;
    draft.enter(duel, &prumo_model::Scenario::mapping_field(units), MAPPING, Typing::Script)?;
    let condition = format!("sum(i.price for i in build) <= {BUDGET}");
    let pick = [("pick1_name", "build"), ("pick1_table", "items"), ("pick1_count", "6")];
    add(
        &mut draft,
        Kind::Search,
        "best",
        &[&pick[..], &[("formula", formula), ("condition", &condition)]].concat(),
    )?;
    Ok(draft.finish().project)
}

/// The winner's damage per second by `DPS`, and whether every build was tried.
fn winner(project: &Project, by_formula: &Project, allowance: Option<Allowance>) -> Fallible<(f64, bool)> {
    let [own, exact] = [project, by_formula].map(|it| it.searches().next().ok_or("There is no search."));
    let found = search_within(project, own?, allowance)?;
    let value = found.best.first().ok_or("No build was found.")?.value(by_formula, exact?)?;
    Ok((value.number().unwrap_or_default(), found.is_exhaustive))
}

/// Its goals name one size.
pub fn run(size: Size) -> Fallible {
    if size.0 > 1 {
        return Ok(());
    }
    println!("The best six of 40 items within a budget");
    let (by_formula, mut found) = (project(1, DPS)?, (0.0, false));
    let [best, seconds] = python(&["best", "1", BUDGET])?[..] else {
        return Err("Python printed no result.".into());
    };
    println!("  {:<62} {:>10.3} ms", "A plain Python loop (baseline)", seconds * 1000.0);
    for (label, threads) in [("By a formula, on one thread", Some(1)), ("By a formula, on all threads", None)]
    {
        let project = Simulator::vary(&by_formula, |it| it.control.threads = threads);
        let time = median(label, 5, |_| winner(&project, &by_formula, None).map(|it| found = it))?;
        if (found.0 - best).abs() > 1e-6 || !found.1 {
            return Err(format!("The search gave {found:?}, and Python {best}.").into());
        }
        println!("    {:.1} times as fast as Python", seconds * 1000.0 / time);
    }
    let duel = project(1, "duel.wearing(build).dps")?;
    median("Through a duel of 1,000 fights", 1, |_| winner(&duel, &by_formula, None).map(|it| found = it))?;
    println!("    Its winner has {:.2}% of the best damage per second", 100.0 * found.0 / best);
    // Those of a search by a formula, and of one through a simulation.
    for sampled in [120_000, 4_800] {
        let mut hits = 0;
        for seed in 1..=PROBLEMS {
            let project = project(seed, DPS)?;
            let some = Some(Allowance { checked: 0.0, exhaustive: 0, sampled });
            hits +=
                u32::from(winner(&project, &project, None)?.0 - winner(&project, &project, some)?.0 < 1e-6);
        }
        println!("  Trying about {sampled} builds finds the true best in {hits} of {PROBLEMS} problems");
    }
    Ok(())
}
