use std::process::Command;
use std::time::Instant;

use prumo_model::{Change, Project, Typing};

use crate::Fallible;

/// How many times the usual size.
#[derive(Clone, Copy)]
pub struct Size(pub u32);

impl Size {
    /// A larger size is repeated less.
    pub fn repeats(self, usual: usize) -> usize {
        (usual / self.0 as usize) | 1
    }
}

/// Prints and gives the median time of some runs, in milliseconds. `work` gets the number of the run.
pub fn median(label: &str, runs: usize, mut work: impl FnMut(usize) -> Fallible) -> Fallible<f64> {
    let mut times = Vec::new();
    forget_peak();
    for run in 0..runs {
        let start = Instant::now();
        work(run)?;
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    times.sort_by(f64::total_cmp);
    let median = times[runs / 2];
    println!("  {label:<62} {median:>10.3} ms  {}", peak());
    Ok(median)
}

/// Prints and gives the mean time that this thread spends on a processor for a run, in milliseconds. Other programs
/// hardly disturb that. It is known on Linux only; elsewhere the clock stands in.
pub fn processor_time(label: &str, runs: usize, mut work: impl FnMut() -> Fallible) -> Fallible<f64> {
    let nanoseconds = || {
        // The count is brought up to date when the thread gives way.
        std::thread::yield_now();
        std::fs::read_to_string("/proc/thread-self/schedstat").ok()?.split(' ').next()?.parse::<f64>().ok()
    };
    forget_peak();
    let (start, before) = (Instant::now(), nanoseconds());
    (0..runs).try_for_each(|_| work())?;
    let spent = nanoseconds().zip(before).map(|(after, before)| (after - before) / 1e6);
    let mean = spent.unwrap_or(start.elapsed().as_secs_f64() * 1000.0) / runs as f64;
    println!("  {label:<62} {mean:>10.3} ms  {}", peak());
    Ok(mean)
}

pub fn forget_peak() {
    drop(std::fs::write("/proc/self/clear_refs", "5"));
}

/// The most memory that this whole process has held since `forget_peak`. It is known on Linux only.
pub fn peak() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok());
    peak.map(|peak| format!("{:>5} MB at the peak", peak >> 10)).unwrap_or_default()
}

pub fn succeed(command: &mut Command) -> Fallible {
    if command.status()?.success() { Ok(()) } else { Err(format!("{command:?} failed").into()) }
}

pub fn set(project: &Project, reference: &str, number: f64) -> Fallible<Change> {
    let (slot, mut draft) = (project.slot(reference)?, project.draft());
    draft.enter(slot.id, &slot.field, &number.to_string(), Typing::Script)?;
    Ok(draft.finish())
}
