use std::time::Instant;

use prumo_model::{Change, Project, Typing};

use crate::Fallible;

/// Prints and gives the median time of some runs, in milliseconds. `work` gets the number of the run.
pub fn median(label: &str, runs: usize, mut work: impl FnMut(usize) -> Fallible) -> Fallible<f64> {
    let mut times = Vec::new();
    for run in 0..runs {
        let start = Instant::now();
        work(run)?;
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    times.sort_by(f64::total_cmp);
    let median = times[runs / 2];
    println!("  {label:<58} {median:>10.3} ms");
    Ok(median)
}

pub fn set(project: &Project, reference: &str, number: f64) -> Fallible<Change> {
    let (slot, mut draft) = (project.slot(reference)?, project.draft());
    draft.enter(slot.id, &slot.field, &number.to_string(), Typing::Script)?;
    Ok(draft.finish())
}
