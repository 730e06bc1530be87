//! Playtest data and targets, laid over other charts.

use prumo_analysis::{judge, observe};
use prumo_chart::{Chart, Series, SeriesRole, Shape};
use prumo_model::{Project, Target, Unit};
use prumo_sim::Simulator;

use crate::{Answer, Failure};

/// Stands beside observations that are only of players who finished, where some simulated players do not.
pub const FINISHERS: &str = "Simulated finishers";

/// A dot for each target that has observations, at its level. The simulated finishers have dots of their own.
pub fn observed_levels<'a>(
    project: &Project,
    targets: impl Iterator<Item = (f64, &'a Target)>,
) -> Vec<Series> {
    let (mut points, mut counts, mut finishers) = (Vec::new(), Vec::new(), Vec::new());
    let recalled = Simulator::vary(project, |it| it.only_recalls = true);
    for (level, target) in targets {
        let Some(Ok(observed)) = observe(project, target) else { continue };
        let Some(value) = observed.value() else { continue };
        points.push((level, value));
        counts.push(observed.count());
        finishers.extend(observed.finishers(&recalled, target).map(|it| (level, it.value)));
    }
    let name = match counts.iter().min().zip(counts.iter().max()) {
        Some((least, most)) if least < most => format!("Observed (n = {least} to {most})"),
        _ => format!("Observed (n = {})", counts.first().unwrap_or(&0)),
    };
    let drawn = [(name, points), (FINISHERS.to_owned(), finishers)].into_iter().filter(|it| !it.1.is_empty());
    drawn.map(|(name, points)| Series::new(name, SeriesRole::Dots, points)).collect()
}

/// Lays a target across a chart: its goal as a band, and its value and the observed one as lines.
pub fn target_lines(project: &Project, target: &Target, chart: &mut Chart) -> Answer<()> {
    let observed = observe(project, target).and_then(Result::ok);
    let axis_unit = chart.y.title.strip_suffix(')').and_then(|it| Unit::named(it.rsplit_once(" (")?.1));
    let scale = match (Unit::named(observed.as_ref().map_or(&target.unit, |it| &it.unit)), axis_unit) {
        (Some(Unit::Share), Some(Unit::Share)) => 100.0,
        // A column of durations is drawn in seconds.
        (Some(Unit::Time(own)), Some(Unit::Time(drawn))) => own / drawn,
        _ => 1.0,
    };
    let verdict = judge(project, target);
    if verdict.is_unsimulated() {
        return Err(Failure::outdated());
    }
    let ends = chart.items.iter().flat_map(|it| match it.shape {
        Shape::Bar { to_x, .. } => [it.x, to_x],
        Shape::Dot => [it.x; 2],
    });
    let (from, to) = ends.fold((f64::MAX, f64::MIN), |(from, to), x| (from.min(x), to.max(x)));
    let (from, to) = if from < to { (from, to) } else { (from - 0.5, to + 0.5) };
    let line = |name, role, y: f64| Series::new(name, role, vec![(from, y * scale), (to, y * scale)]);

    let basis = match verdict.runs {
        0 if project.milestone(target.id).is_some() => "Estimated".to_owned(),
        0 => "Calculated".to_owned(),
        runs => format!("Simulated (n = {runs})"),
    };
    let model = match observed.as_ref().and_then(|it| it.finishers(project, target)) {
        Some(finishers) => Some((FINISHERS.to_owned(), finishers.value)),
        None => verdict.number().map(|value| (basis, value)),
    };
    chart.series.extend(model.map(|(name, value)| line(name, SeriesRole::Baseline, value)));
    chart.series.extend(observed.and_then(|observed| {
        Some(line(format!("Observed (n = {})", observed.count()), SeriesRole::Line, observed.value()?))
    }));
    chart.wanted = wanted(target.min, target.max, scale);
    Ok(())
}

pub fn wanted(min: Option<f64>, max: Option<f64>, scale: f64) -> Option<(f64, f64)> {
    min.or(max).map(|_| (min.unwrap_or(f64::NEG_INFINITY) * scale, max.unwrap_or(f64::INFINITY) * scale))
}
