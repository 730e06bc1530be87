//! Playtest data beside the model: on charts, and as something to fit the players to.

use prumo_analysis::{Input, Variable, judge, observe};
use prumo_chart::{Chart, Series, SeriesRole, Shape};
use prumo_model::{Project, Slot, Target};
use prumo_sim::journey;

use super::versions::stopped;
use crate::api::{ById, TimeUnit, Tunable};
use crate::journeys::Timing;
use crate::show::require;
use crate::{Answer, Workbench, tuning};

/// A dot for each target that has observations, at its level.
pub(crate) fn observed_levels<'a>(
    project: &Project,
    targets: impl Iterator<Item = (f64, &'a Target)>,
) -> Option<Series> {
    let found = |(level, target)| {
        let observed = observe(project, target)?.ok()?;
        Some(((level, observed.value?), observed.each.len()))
    };
    let (points, counts): (Vec<_>, Vec<_>) = targets.filter_map(found).unzip();
    let name = match (counts.iter().min()?, counts.iter().max()?) {
        (least, most) if least == most => format!("Observed (n = {most})"),
        (least, most) => format!("Observed (n = {least} to {most})"),
    };
    Some(Series { name, role: SeriesRole::Dots, points })
}

/// Lays a target across a chart: its goal as a band, and its value and the observed one as lines.
pub(crate) fn target_lines(project: &Project, target: &Target, chart: &mut Chart) -> Answer<()> {
    let scale = if target.unit == "%" && chart.y.title.ends_with("(%)") { 100.0 } else { 1.0 };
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
    chart.series.extend(verdict.number().map(|value| line(basis, SeriesRole::Baseline, value)));
    chart.series.extend(observe(project, target).and_then(|observed| {
        let observed = observed.ok()?;
        Some(line(format!("Observed (n = {})", observed.each.len()), SeriesRole::Line, observed.value?))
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
