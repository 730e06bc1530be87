//! The backend's benchmarks. `scripts/bench` runs them on the release build; `docs/performance.md` has the figures.
//!
//! `prumo-bench [NAME…] [1x | 10x] [SAMPLE…]` runs some of them, at one size, or on some samples.

mod armies;
mod big_table;
mod combat;
mod detuning;
mod economy;
mod growth;
mod journeys;
mod measure;
mod program;
mod recalculation;
mod samples;
mod searching;
mod solving;
mod workbook;

use std::process::Command;

use measure::{Size, succeed};

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;
type Benchmark = fn(Size) -> Fallible;

const BENCHMARKS: [(&str, Benchmark); 12] = [
    ("recalculation", recalculation::run),
    ("growth", growth::run),
    ("big-table", big_table::run),
    ("workbook", workbook::run),
    ("combat", combat::run),
    ("armies", armies::run),
    ("journeys", journeys::run),
    ("economies", economy::run),
    ("program", program::run),
    ("solving", solving::run),
    ("searching", searching::run),
    ("detuning", detuning::run),
];
const SIZES: [(&str, Size); 2] = [("1x", Size(1)), ("10x", Size(10))];

/// Those that the arguments name, or else all.
fn wanted<N: AsRef<str>, T>(mut all: Vec<(N, T)>) -> Vec<(N, T)> {
    let is_named = |(name, _): &(N, T)| std::env::args().any(|it| it == name.as_ref());
    if all.iter().any(is_named) {
        all.retain(is_named);
    }
    all
}

fn main() -> Fallible {
    prumo_engines::install();
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [command, path] = arguments.as_slice()
        && command == big_table::OPEN
    {
        return big_table::open_alone(path.as_ref());
    }
    let (benchmarks, sizes) = (wanted(BENCHMARKS.into()), wanted(SIZES.into()));
    if let ([(_, run)], [(_, size)]) = (benchmarks.as_slice(), sizes.as_slice()) {
        return run(*size);
    }
    let is_sample = |it: &&String| BENCHMARKS.iter().all(|b| b.0 != *it) && SIZES.iter().all(|s| s.0 != *it);
    // Each has a process of its own, so that its peak memory is its own.
    for (size, _) in sizes {
        for (name, _) in &benchmarks {
            let samples = arguments.iter().filter(is_sample);
            succeed(Command::new(std::env::current_exe()?).args([name, size]).args(samples))?;
        }
    }
    Ok(())
}
