//! A table of 100,000 × 20 through the command line, beside the least that a program could do for each step.

use std::path::Path;
use std::process::{Command, Stdio};

use prumo_store::Store;

use crate::Fallible;
use crate::measure::{Size, median, succeed};

const ROWS: u64 = 100_000;
const RUNS: usize = 5;

/// The argument with which this program runs itself, so that the memory it reports is that of opening alone.
pub const OPEN: &str = "--open";

/// A key, a name, 14 whole numbers and 4 decimals.
fn write_csv(path: &Path, rows: u64) -> Fallible {
    let mut csv = csv::Writer::from_path(path)?;
    csv.write_record(
        ["id".to_owned(), "name".to_owned()]
            .into_iter()
            .chain((1..=18).map(|column| format!("stat_{column}"))),
    )?;
    for row in 0..rows {
        let number = |column: u64| (row * 7919 + column * 104_729) % 10_000;
        let stats =
            (1..=18).map(|it| if it > 14 { format!("{}.25", number(it)) } else { number(it).to_string() });
        csv.write_record([format!("item_{row}"), format!("Item number {row}")].into_iter().chain(stats))?;
    }
    Ok(csv.flush()?)
}

fn csv_into_sqlite(csv: &Path, database: &Path) -> Fallible {
    let mut connection = rusqlite::Connection::open(database)?;
    let transaction = connection.transaction()?;
    let columns: Vec<String> = (0..20).map(|column| format!("c{column} NUMERIC")).collect();
    transaction.execute_batch(&format!("CREATE TABLE t ({})", columns.join(", ")))?;
    for record in csv::Reader::from_path(csv)?.records() {
        let mut insert =
            transaction.prepare_cached("INSERT INTO t VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)")?;
        insert.execute(rusqlite::params_from_iter(&record?))?;
    }
    Ok(transaction.commit()?)
}

fn sqlite_into_csv(database: &Path, csv: &Path) -> Fallible {
    let (connection, mut csv) = (rusqlite::Connection::open(database)?, csv::Writer::from_path(csv)?);
    let columns: Vec<String> = (0..20).map(|column| format!("CAST(c{column} AS TEXT)")).collect();
    let mut query = connection.prepare(&format!("SELECT {} FROM t", columns.join(", ")))?;
    let mut rows = query.query([])?;
    while let Some(row) = rows.next()? {
        (0..20)
            .try_for_each(|column| -> Fallible { Ok(csv.write_field(row.get_ref(column)?.as_bytes()?)?) })?;
        csv.write_record(None::<&[u8]>)?;
    }
    Ok(csv.flush()?)
}

/// Times the command line in a folder. GNU `time` gives its peak memory, which this process cannot see.
pub fn prumo(folder: &Path, label: &str, runs: usize, arguments: impl Fn(usize) -> String) -> Fallible {
    let program = std::env::current_exe()?.with_file_name("prumo");
    median(label, runs, |run| {
        let mut command = Command::new("time");
        command.args(["--format=%M", "--output=peak"]).arg(&program).args(arguments(run).split(' '));
        succeed(command.current_dir(folder).stdout(Stdio::null()))
    })?;
    let peak: u64 = std::fs::read_to_string(folder.join("peak"))?.trim().parse()?;
    println!("    {} MB at the peak of prumo itself", peak >> 10);
    Ok(())
}

pub fn run(size: Size) -> Fallible {
    let (rows, runs) = (ROWS * u64::from(size.0), size.repeats(RUNS));
    println!("A table of {rows} × 20");
    let folder = tempfile::tempdir()?;
    let (folder, path) = (folder.path(), |name: &str| folder.path().join(name));
    let megabytes = |name: &str| path(name).metadata().map(|it| it.len() >> 20);
    write_csv(&path("t.csv"), rows)?;
    prumo(folder, "prumo new", runs, |run| format!("new {run}.prumo"))?;
    prumo(folder, "prumo import", runs, |run| format!("import {run}.prumo t.csv"))?;
    median("csv crate into a plain SQLite table (baseline)", runs, |run| {
        csv_into_sqlite(&path("t.csv"), &path(&format!("{run}.db")))
    })?;
    prumo(folder, "prumo export, opening included", runs, |_| {
        "export 0.prumo t --format csv -o out.csv".into()
    })?;
    median("that SQLite table into CSV (baseline)", runs, |_| {
        sqlite_into_csv(&path("0.db"), &path("plain.csv"))
    })?;
    println!("  the project's file is {} MB, and the CSV {} MB", megabytes("0.prumo")?, megabytes("t.csv")?);
    succeed(Command::new(std::env::current_exe()?).arg(OPEN).arg(path("0.prumo")))?;

    let edit = |value: usize| move |run: usize| format!("set 0.prumo t.item_{run}.stat_1={value}");
    prumo(folder, "prumo set, opening included (baseline)", runs, edit(20_000))?;
    prumo(folder, "prumo snapshot take", runs, |run| format!("snapshot take 0.prumo build_{run}"))?;
    prumo(folder, "prumo set, with those snapshots", runs, edit(30_000))?;
    println!("  with {runs} of them, the file is {} MB", megabytes("0.prumo")?);
    Ok(())
}

pub fn open_alone(path: &Path) -> Fallible {
    let mut store = None;
    median("open", 1, |_| Ok(Store::open(path).map(|it| store = Some(it))?)).map(drop)
}
