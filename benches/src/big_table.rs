//! A table of 100,000 × 20 through the command line, beside the least that a program could do for each step.

use std::path::Path;
use std::process::{Command, Stdio};

use prumo_store::Store;

use crate::Fallible;
use crate::measure::median;

const ROWS: u64 = 100_000;
const RUNS: usize = 5;

/// The argument with which this program runs itself, so that the memory it reports is that of opening alone.
pub const OPEN: &str = "--open";

/// A key, a name, 14 whole numbers and 4 decimals.
fn write_csv(path: &Path) -> Fallible {
    let mut csv = csv::Writer::from_path(path)?;
    csv.write_record(
        ["id".to_owned(), "name".to_owned()]
            .into_iter()
            .chain((1..=18).map(|column| format!("stat_{column}"))),
    )?;
    for row in 0..ROWS {
        let number = |column: u64| (row * 7919 + column * 104_729) % 10_000;
        let stats =
            (1..=18).map(|it| if it > 14 { format!("{}.25", number(it)) } else { number(it).to_string() });
        csv.write_record([format!("item_{row}"), format!("Item number {row}")].into_iter().chain(stats))?;
    }
    Ok(csv.flush()?)
}

fn succeed(command: &mut Command) -> Fallible {
    if command.status()?.success() { Ok(()) } else { Err(format!("{command:?} failed").into()) }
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

pub fn run() -> Fallible {
    println!("A table of {ROWS} × 20");
    let (folder, this) = (tempfile::tempdir()?, std::env::current_exe()?);
    let path = |name: &str| folder.path().join(name);
    let prumo = |arguments: &[&str]| {
        succeed(
            Command::new(this.with_file_name("prumo"))
                .current_dir(folder.path())
                .args(arguments)
                .stdout(Stdio::null()),
        )
    };
    write_csv(&path("t.csv"))?;
    (0..RUNS).try_for_each(|run| prumo(&["new", &format!("{run}.prumo")]))?;
    median("prumo import", RUNS, |run| prumo(&["import", &format!("{run}.prumo"), "t.csv"]))?;
    median("csv crate into a plain SQLite table (baseline)", RUNS, |run| {
        csv_into_sqlite(&path("t.csv"), &path(&format!("{run}.db")))
    })?;
    median("prumo export, opening included", RUNS, |_| {
        prumo(&["export", "0.prumo", "t", "--format", "csv", "-o", "out.csv"])
    })?;
    median("that SQLite table into CSV (baseline)", RUNS, |_| {
        sqlite_into_csv(&path("0.db"), &path("plain.csv"))
    })?;
    median("open", RUNS, |_| Ok(Store::open(&path("0.prumo")).map(drop)?))?;
    println!(
        "  the project's file is {} MB, and the CSV {} MB",
        path("0.prumo").metadata()?.len() >> 20,
        path("t.csv").metadata()?.len() >> 20
    );
    succeed(Command::new(&this).arg(OPEN).arg(path("0.prumo")))?;

    let edit = |run: usize| prumo(&["set", "1.prumo", &format!("t.item_{run}.stat_1={}", 20_000 + run)]);
    median("prumo set, opening included (baseline)", RUNS, edit)?;
    median("prumo set, then prumo snapshot take", RUNS, |run| {
        edit(10_000 * run + RUNS)
            .and_then(|()| prumo(&["snapshot", "take", "1.prumo", &format!("Build {run}")]))
    })?;
    median("prumo set, with those five snapshots", RUNS, |run| edit(run + 100))?;
    println!("  with them, the file is {} MB", path("1.prumo").metadata()?.len() >> 20);
    Ok(())
}

pub fn open_alone(path: &Path) -> Fallible {
    let _store = Store::open(path)?;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok());
    println!(
        "  peak memory of opening it: {}",
        peak.map_or_else(|| "known on Linux only".to_owned(), |peak| format!("{} MB", peak >> 10))
    );
    Ok(())
}
