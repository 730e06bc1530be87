//! Aggregates in each row: they must give what they give as written, for work that grows with the rows.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use prumo_formula::{Value, Workspace, limits};
use prumo_model::{Gap, Id, Json, Kind, Outcome};
use serde_json::json;

use crate::bench::{Bench, load};

const COLUMNS: [&str; 5] = ["x", "y", "kind", "owner", "mixed"];

/// The table `t`, whose cells are given by row and column. `owner` refers to a row, and `mixed` may hold anything.
fn table(rows: usize, cell: impl Fn(usize, usize) -> Json) -> Bench {
    let mut bench = Bench::default();
    bench.add(Kind::Table, "t", json!({}));
    let table = bench.id("t");
    for (column, column_type) in COLUMNS.into_iter().zip(["number", "number", "text", "reference", "number"])
    {
        let references = (column == "owner").then(|| table.to_string());
        bench.add(
            Kind::Column,
            &format!("t.{column}"),
            json!({"type": column_type, "references": references}),
        );
    }
    let columns = COLUMNS.map(|column| bench.id(&format!("t.{column}")).to_string());
    let fill = |draft: &mut prumo_model::Draft<'_>| {
        for (at, row) in draft.add_rows(table, Gap::Last, rows, None)?.into_iter().enumerate() {
            (0..columns.len()).try_for_each(|column| draft.set(row, &columns[column], cell(at, column)))?;
        }
        Ok(())
    };
    bench.edit(fill).unwrap();
    bench
}

/// Each row's stored value of `t.c`, and its value as Explain works it out, which uses no index.
fn assert_as_written(bench: &Bench) {
    let (table, formula) = (bench.table(bench.id("t")).unwrap(), bench.text("t.c.formula"));
    let program = bench.compile(Some(table.id), &formula).program.unwrap();
    let cells = bench.cells(table, bench.id("t.c"));
    let caused = |outcome: Outcome| outcome.map_err(|error| error.cause());
    for row in table.rows() {
        let plain = program.trace(&bench.0, bench.formula_row(table, row), &[]).value;
        assert_eq!(caused(cells(row)), caused(plain), "{formula} in {}", row.key);
    }
}

/// Numbers that tie, nearly tie or cancel; texts that differ in case; and now and then a blank or an error.
fn cell(column: usize, pick: u8, flaws: u8) -> Json {
    let choices = match column {
        _ if pick < flaws => json!([null, null, {"text": "1 / 0"}]),
        0 => json!([1, 2, 2, 3, 5, 8, 0, -4, 13]),
        1 if flaws.is_multiple_of(2) => json!([0.1, 0.2, 0.3, 0.1 + 0.2, 0.7, 2.5, 1e6 / 3.0]),
        1 => json!([0.1, 0.2, -0.3, 0.3, 1.0, 1.0 + 8e-13, 1.0 + 16e-13]),
        2 => json!(["orc", "Orc", "elf", "3", "7"]),
        3 => json!(["1", "2", "3", "7"]),
        _ => {
            json!([3, 3, 7, 1, 2, 2, 1, {"text": "\"3\""}, {"text": "true"}, {"text": "t[3]"}, {"text": "[3]"}])
        }
    };
    choices[usize::from(pick) % choices.as_array().unwrap().len()].clone()
}

fn formula() -> impl Strategy<Value = String> {
    let condition = select(
        &[
            "m.x > x",
            "m.x <= x + 1",
            "x >= m.x",
            "m.y < y",
            "m.y >= y",
            "m.x == x",
            "m.y == y",
            "m.kind == kind",
            "m.kind == kind",
            "m.owner == this",
            "m.owner == kind",
            "m.kind == owner",
            "m.x == owner",
            "m == x",
            "m.mixed == mixed",
            "m.mixed == x",
            "m.mixed < x",
            "m != this",
            "this != m",
            "m != owner",
            "m.kind != kind",
            "m.x > 1",
            "not is_blank(m.x)",
            "m.x + y > 2",
            "default(m.y, 0) > default(y, 1)",
            "m.x > prev(x, 2)",
        ][..],
    );
    let aggregate = select(
        &[
            "count(m @)",
            "count(m.y @)",
            "sum(m.x @)",
            "sum(m.y @)",
            "mean(m.y @)",
            "min(m.y @)",
            "max(m.x @)",
            "first((m.x @), y)",
            "any(m.x == x @)",
            "any(m.y > y @)",
            "all(m.x > 0 @)",
            "argmax(m.y @)",
            "argmin(m.x @)",
            "median(m.x @)",
            "[m.y @]",
            "sum(m.x * y @)",
            "[x @]",
            "sort_by(m.y @)",
        ][..],
    );
    (aggregate, prop::collection::vec(condition, 1..4))
        .prop_map(|(aggregate, all)| aggregate.replace('@', &format!("for m in t if {}", all.join(" and "))))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_index_gives_what_the_formula_gives_as_written(
        picks in prop::collection::vec(any::<[u8; 5]>(), 24..40),
        flaws in select(&[0, 0, 1, 6, 9, 40][..]),
        is_double in prop::bool::weighted(0.25),
        formulas in prop::collection::vec(formula(), 12),
        edits in prop::collection::vec((0..24usize, 0..5usize, any::<u8>()), 12),
    ) {
        let mut bench = table(picks.len(), |row, column| cell(column, picks[row][column], flaws));
        bench.edit(|draft| draft.set(Id::PROJECT, "arithmetic", if is_double { "double" } else { "paper" })).unwrap();
        bench.column("t.c", "0");
        for (formula, (row, column, pick)) in formulas.iter().zip(edits) {
            bench.set(&[&format!("t.c.formula={formula}")]);
            assert_as_written(&bench);
            let (row, field) = (bench.id(&format!("t[{}]", row + 1)), bench.id(&format!("t.{}", COLUMNS[column])));
            bench.edit(|draft| match pick % 4 {
                0 => draft.set(row, "position", -f64::from(pick)),
                _ => draft.set(row, &field.to_string(), cell(column, pick, flaws)),
            }).unwrap();
            assert_as_written(&bench);
        }
    }
}

/// `x` runs through 0 to `rows` − 1 out of order, `y` rises by tenths from −50, and there are ten rows of each kind.
fn ranked(rows: usize) -> Bench {
    table(rows, |row, column| match column {
        0 => json!(row * 7919 % rows),
        1 => json!((row as f64 - 500.0) / 10.0),
        2 => json!(format!("k{}", row / 10)),
        3 => json!((row / 2 + 1).to_string()),
        _ => Json::Null,
    })
}

#[test]
fn the_work_for_a_row_does_not_grow_with_the_table() {
    const ROWS: usize = 3000;
    let mut bench = ranked(ROWS);
    bench.add(
        Kind::Rule,
        "rank",
        json!({"parameters": ["n"], "formula": "1 + count(m for m in t if m.x > n)"}),
    );
    let table = bench.table(bench.id("t")).unwrap();
    // In the last row x is 1,081 and y is 249.9. The x of its kind are 1810, 729, 2648, 1567, 486, 2405, 1324, 243, 2162 and 1081.
    for (formula, last) in [
        ("1 + count(m for m in t if m.x > x)", "1919"),
        ("rank(x)", "1919"),
        ("x / sum(m.x for m in t) * 4498500", "1081"),
        ("sum(m.x for m in t if m.kind == kind)", "14455"),
        ("count(m for m in t if m.kind == kind and m.x > x)", "6"),
        ("sum(m.x for m in t if m.x <= x)", "584821"),
        ("sum(m.y for m in t if m.y <= y)", "299850"),
        ("mean(m.x for m in t if m.x >= x - 1000 and m.x <= x + 1000)", "1081"),
        ("min((m.x for m in t if m.x >= x))", "1081"),
        ("argmax(m.x for m in t if m.y <= y).x", "2999"),
        ("first(m for m in t if m.y >= y)", "3000"),
        ("count(m for m in t if m.owner == owner) + count(m for m in t if m.owner == this)", "2"),
        ("count(m for m in t if m != this and m.x >= x)", "1918"),
        ("sum(m.x for m in t if m != this)", "4497419"),
        ("any(m.x == x and m != this for m in t)", "false"),
        ("xs = [m.x for m in t]\ncount(n for n in xs if n < x) - percentile(xs, 0)", "1081"),
        ("count(m for m in t if m.mixed == mixed) + count(t)", "6000"),
        ("sort_by(-m.x for m in t)[1].x - x", "1918"),
    ] {
        let (program, mut workspace) =
            (bench.compile(Some(table.id), formula).program.unwrap(), Workspace::default());
        let run = |row| program.run(&bench.0, bench.formula_row(table, row), &[], &mut workspace).unwrap();
        let values: Vec<Value> = table.rows().map(run).collect();
        assert_eq!(values[ROWS - 1].words(&bench.0), last, "{formula}");
        let work = (limits::WORK - workspace.work_left()) / ROWS as u64;
        assert!(work < 600, "{formula} takes {work} steps a row");
    }
}

#[test]
fn cells_that_were_filled_with_one_formula_share_an_index() {
    let rank = json!({"text": "count(m for m in t if m.x > x)"});
    let bench =
        table(6000, |row, column| [json!(row), rank.clone()].into_iter().nth(column).unwrap_or_default());
    bench.gives("[t[1].y, t[5999].y]", "[5999, 1]");
}

#[test]
fn one_blank_in_a_long_column_is_named_in_every_rank() {
    let mut bench = ranked(8000);
    bench.set(&["t[8000].x="]);
    bench.column("t.c", "count(m for m in t if m.x > x)");
    bench.fails("t[7999].c", "t[8000].x is blank");
}

#[test]
fn an_estimate_is_marked_in_each_row_that_shares_it() {
    let mut bench = ranked(40);
    bench.set(&["t[1].x==expected(sqrt(uniform(0, 1)))"]);
    for (formula, marked) in
        [("sum(m.x for m in t if m.kind == kind)", 10), ("count(m for m in t if m.x > y)", 40)]
    {
        bench.column("t.c", formula);
        assert_eq!(bench.approximated(bench.id("t.c")).unwrap().count, marked, "{formula}");
        bench.remove("t.c");
    }
}

#[test]
fn a_project_opens_with_the_problems_that_it_had_while_edited() {
    let mut bench = table(3, |_, _| Json::Null);
    // Reading a text as a key costs a step for each byte, so a row of this takes two fifths of a column's budget.
    bench.constant("long", &format!("\"{}\"", "x".repeat(900_000)));
    bench.column("t.c", "count(n for n in 1..default(x, 0) if this == long)");
    for (row, problems) in [(1, 0), (2, 0), (3, 1)] {
        bench.set(&[&format!("t[{row}].x=11{row}")]);
        assert_eq!(bench.troubles().len(), problems);
        assert_eq!(load(bench.records()).troubles(), bench.troubles());
    }
    bench.set(&["t[1].x=1"]);
    assert_eq!(bench.troubles(), [""; 0]);
}
