//! Playtest data beside the model: on charts, and as something to fit the players to.

use prumo_analysis::{Input, Variable, judge, observe};
use prumo_chart::{Chart, Series, SeriesRole, Shape};
use prumo_engines::journey;
use prumo_model::{Project, Slot, Target, Unit};
use prumo_sim::Simulator;

use super::versions::stopped;
use crate::api::{ById, TimeUnit, Tunable};
use crate::journeys::Timing;
use crate::{Answer, Workbench, tuning};
use prumo_present::show::require;

/// Stands beside observations that are only of players who finished, where some simulated players do not.
pub(super) const FINISHERS: &str = "Simulated finishers";

/// A dot for each target that has observations, at its level. The simulated finishers have dots of their own.
pub(crate) fn observed_levels<'a>(
    project: &Project,
    targets: impl Iterator<Item = (f64, &'a Target)>,
) -> Vec<Series> {
    let (mut points, mut counts, mut finishers) = (Vec::new(), Vec::new(), Vec::new());
    let recalled = Simulator::vary(project, |lab| lab.only_recalls = true);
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
    drawn.map(|(name, points)| Series { name, role: SeriesRole::Dots, points }).collect()
}

/// Lays a target across a chart: its goal as a band, and its value and the observed one as lines.
pub(crate) fn target_lines(project: &Project, target: &Target, chart: &mut Chart) -> Answer<()> {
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
        return Err(stopped());
    }
    let ends = chart.items.iter().flat_map(|it| match it.shape {
        Shape::Bar { to_x, .. } => [it.x, to_x],
        Shape::Dot => [it.x; 2],
    });
    let (from, to) = ends.fold((f64::MAX, f64::MIN), |(from, to), x| (from.min(x), to.max(x)));
    let (from, to) = if from < to { (from, to) } else { (from - 0.5, to + 0.5) };
    let line = |name, role, y: f64| Series { name, role, points: vec![(from, y * scale), (to, y * scale)] };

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

pub(super) fn wanted(min: Option<f64>, max: Option<f64>, scale: f64) -> Option<(f64, f64)> {
    min.or(max).map(|_| (min.unwrap_or(f64::NEG_INFINITY) * scale, max.unwrap_or(f64::INFINITY) * scale))
}

/// A persona's skill sets its hours, and the length of its sessions how many days those take.
fn persona_cell(project: &Project, target: &Target) -> Option<Slot> {
    let (id, timing) = project.scenarios().find_map(|it| Some((it.id, Timing::of(it, target)?)))?;
    let persona = journey::personas(project, id).ok()?.into_iter().find(|it| timing.is_of(Some(it)))?;
    let (table, row) = project.row_of(persona.row)?;
    let role = if timing.unit == TimeUnit::Hours { "skill" } else { "session_minutes" };
    Some(Slot::new(row.id, table.column_named(role)?.id))
}

impl Workbench {
    /// What is assumed of the players behind a target's time, which a fit to playtests should move.
    pub fn assumption(&self, ById { id }: ById) -> Answer<Option<Tunable>> {
        let project = &*self.snapshot()?.project;
        let target = require(&id, |id| project.target(id))?;
        let rate = || project.milestone(target.id).map(|it| Slot::new(it.curve, "xp_per_minute"));
        let slot = persona_cell(project, target).or_else(rate).filter(|it| project.number_in(it).is_some());
        let variable = slot.and_then(|slot| Variable::new(project, Input::Number(slot)));
        Ok(variable.map(|it| tuning::tunable(project, &it)))
    }
}
