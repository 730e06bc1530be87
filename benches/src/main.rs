//! The backend's benchmarks. `scripts/bench` runs them on the release build; `docs/performance.md` has the figures.

mod armies;
mod big_table;
mod combat;
mod detuning;
mod journeys;
mod measure;
mod recalculation;
mod solving;

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Fallible {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    if let [command, path] = wanted.as_slice()
        && command == big_table::OPEN
    {
        return big_table::open_alone(path.as_ref());
    }
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|it| it == name);
    if is_wanted("recalculation") {
        recalculation::run()?;
    }
    if is_wanted("big-table") {
        big_table::run()?;
    }
    if is_wanted("armies") {
        armies::run()?;
    }
    if is_wanted("solving") {
        solving::run()?;
    }
    if is_wanted("detuning") {
        detuning::run(&wanted)?;
    }
    if is_wanted("journeys") {
        journeys::run()?;
    }
    if is_wanted("combat") {
        combat::run()?;
    }
    Ok(())
}
