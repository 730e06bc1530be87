//! How the time grows with the size: an aggregate in each row of a table, and a project of many targets.

use std::collections::HashMap;
use std::hint::black_box;

use prumo_analysis::{Status, judge};
use prumo_model::{Content, Fields, Gap, Id, Json, Kind, Project, Record};
use prumo_sim::Simulator;

use crate::Fallible;
use crate::measure::{Size, processor_time};

const ROWS: u32 = 10_000;
const THINGS: u32 = 400;
const ROWS_IN_A_GROUP: u32 = 20;

/// A row's `hp` and `kind`.
type Row = (f64, String);
type Baseline = fn(&[Row]) -> Vec<f64>;

const CASES: [(&str, &str, Baseline); 3] = [
    ("rank", "1 + count(m for m in t if m.hp > hp)", ranks),
    ("share of total", "hp / sum(m.hp for m in t)", shares),
    ("sum by group", "sum(m.hp for m in t if m.kind == kind)", group_sums),
];

fn ranks(rows: &[Row]) -> Vec<f64> {
    let mut sorted: Vec<f64> = rows.iter().map(|row| row.0).collect();
    sorted.sort_by(|a, b| b.total_cmp(a));
    rows.iter().map(|row| 1.0 + sorted.partition_point(|hp| *hp > row.0) as f64).collect()
}

fn shares(rows: &[Row]) -> Vec<f64> {
    let total: f64 = rows.iter().map(|row| row.0).sum();
    rows.iter().map(|row| row.0 / total).collect()
}

fn group_sums(rows: &[Row]) -> Vec<f64> {
    let mut sums: HashMap<&str, f64> = HashMap::new();
    rows.iter().for_each(|(hp, kind)| *sums.entry(kind).or_default() += hp);
    rows.iter().map(|row| sums[row.1.as_str()]).collect()
}

/// In no order, with few ties, and with groups whose rows lie far apart.
fn rows(count: u32) -> Vec<Row> {
    let scattered = |row: u32| (u64::from(row) * 2_654_435_761 % 1_000_003) as u32;
    let row = |row| {
        (f64::from(scattered(row)), format!("kind {}", scattered(row + count) % (count / ROWS_IN_A_GROUP)))
    };
    (0..count).map(row).collect()
}

fn fields<const N: usize>(pairs: [(&str, Json); N]) -> Fields {
    pairs.into_iter().map(|(field, value)| (field.to_owned(), value)).collect()
}

fn table(rows: &[Row]) -> Fallible<Project> {
    let empty = Project::default();
    let mut draft = empty.draft();
    let table = draft.add(Kind::Table, Id::PROJECT, None, "t", Fields::new())?;
    let hps = draft.add(Kind::Column, table, None, "hp", Fields::new())?.to_string();
    let kinds = draft.add(Kind::Column, table, None, "kind", fields([("type", "text".into())]))?.to_string();
    for (id, (hp, kind)) in draft.add_rows(table, Gap::Last, rows.len(), None)?.into_iter().zip(rows) {
        draft.set(id, &hps, *hp)?;
        draft.set(id, &kinds, kind.as_str())?;
    }
    Ok(draft.finish().project)
}

/// The time of each case, for adding its column.
fn aggregates(count: u32) -> Fallible<Vec<f64>> {
    println!("An aggregate in each of {count} rows");
    let rows = rows(count);
    let (project, runs) = (table(&rows)?, (1_000_000 / count as usize).max(2));
    let time = |(name, formula, baseline): (&str, &str, Baseline)| {
        let mut computed = project.clone();
        let time = processor_time(name, runs, || {
            let mut draft = project.draft();
            draft.add(Kind::Column, project.id_at("t")?, None, "c", fields([("formula", formula.into())]))?;
            computed = draft.finish().project;
            Ok(())
        })?;
        processor_time("  plain Rust (baseline)", 5 * runs, || {
            black_box(baseline(&rows));
            Ok(())
        })?;
        let table = computed.table(computed.id_at("t")?).ok_or("no table")?;
        let cells = computed.cells(table, computed.id_at("t.c")?);
        let agrees =
            table.rows().map(|row| cells(row).ok()?.number()).eq(baseline(&rows).into_iter().map(Some));
        if agrees { Ok(time) } else { Err(format!("{name} disagrees with its baseline").into()) }
    };
    CASES.into_iter().map(time).collect()
}

/// The time to load so many constants, each with a target, and to judge the targets.
fn targets(count: u32) -> Fallible<f64> {
    let empty = Project::default();
    let mut draft = empty.draft();
    for at in 0..count {
        let constant = format!("c{at}");
        draft.add(Kind::Constant, Id::PROJECT, None, &constant, fields([("value", at.into())]))?;
        let goal = fields([("formula", constant.into()), ("min", 0.into())]);
        draft.add(Kind::Target, Id::PROJECT, None, &format!("t{at}"), goal)?;
    }
    let records: Vec<Record> = draft.finish().project.records().collect();
    processor_time(&format!("load and judge {count} constants and targets"), 40_000 / count as usize, || {
        let mut content = Content::default();
        records.iter().try_for_each(|record| content.add(record))?;
        let project = Simulator::default().attach(&Project::new(content));
        let all_hold = project.targets().all(|target| judge(&project, target).status == Status::Met);
        if all_hold && project.problems().is_empty() { Ok(()) } else { Err("a target does not hold".into()) }
    })
}

pub fn run(size: Size) -> Fallible {
    let (few, many) = (aggregates(ROWS * size.0)?, aggregates(10 * ROWS * size.0)?);
    for ((name, ..), (few, many)) in CASES.into_iter().zip(few.into_iter().zip(many)) {
        println!("  {name}: ten times the rows take {:.1} times as long", many / few);
    }
    // Ten times as many again would be past the limit of named things.
    if size.0 == 1 {
        println!("Many targets");
        let (few, many) = (targets(THINGS)?, targets(10 * THINGS)?);
        println!("  ten times as many take {:.1} times as long", many / few);
    }
    Ok(())
}
