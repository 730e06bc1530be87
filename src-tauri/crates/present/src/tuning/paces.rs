//! A curve from a pace.

use prumo_analysis::{ByLevel, Pace, Paced, Watch};
use prumo_model::{Edit, Json, Project, Scenario};
use prumo_words::Words;
use serde::Serialize;
use ts_rs::TS;

use super::Measured;
use super::overlays::{Overlay, of_values};
use crate::show::require;
use crate::{Answer, Assignment, Choice, Failure, Input, Picture};

#[derive(Clone, Debug, Serialize, TS)]
pub struct PaceView {
    /// Give these to `set` to take the curve.
    pub changes: Vec<Assignment>,
    /// Each level and the minutes that it takes now.
    pub now: Vec<(f64, f64)>,
    pub minutes: Picture,
    pub xp: Picture,
    /// The highest level that is reached, both now and as proposed.
    pub level: u32,
    /// What reaching it takes, now and as proposed.
    pub hours: (String, String),
    /// Names the level that is furthest from its wanted time, if that is far.
    pub warning: Option<String>,
}

/// The scenarios that can tell the time to a level.
pub(super) fn clocks(project: &Project) -> impl Iterator<Item = &Scenario> {
    project.scenarios().filter(|it| it.engine().metric("minutes_in").is_some())
}

pub fn pace_clocks(project: &Project) -> Vec<Choice> {
    let choice = |it: &Scenario| Choice {
        value: it.id.to_string(),
        label: format!("Simulated by {}", it.name),
        help: "For the median player. It must level up by this curve.".to_owned(),
    };
    clocks(project).map(choice).collect()
}

/// `scenario` times the levels; without one, the curve's pacing does. Each stop is a level and its minutes.
/// With none, the answer only has the present pace.
pub fn pace(
    words: Words,
    project: &Project,
    curve: &str,
    scenario: Option<&str>,
    stops: Vec<(u32, f64)>,
    watch: &Watch<()>,
) -> Answer<PaceView> {
    let curve = require(curve, |id| project.curve(id))?.curve;
    let scenario = scenario.map(|id| require(id, |id| project.thing(id).and(Some(id)))).transpose()?;
    if let Some((level, _)) = stops.iter().find(|(level, _)| !curve.levels().contains(level)) {
        let (first, last) = (curve.start_level, curve.end_level);
        return Err(Failure::invalid(format!(
            "There is no level {level}: the levels run from {first} to {last}."
        )));
    }
    if let Some((level, _)) = stops.iter().find(|(_, minutes)| *minutes <= 0.0) {
        return Err(Failure::invalid(format!("Level {level} must take more than 0 minutes.")));
    }
    let stops: ByLevel = stops.into_iter().collect();
    let pace = Pace { curve: curve.id, scenario, stops: &stops };
    let now = pace.minutes(project)?;
    let paced = (!stops.is_empty()).then(|| pace.fit(project, watch)).transpose()?;

    let points = |values: &ByLevel| values.iter().map(|(level, value)| (f64::from(*level), *value)).collect();
    let name = if scenario.is_some() { "Simulated time in a level" } else { "Estimated time in a level" };
    let (minutes, after) = paced.as_ref().map_or((&now, project), |it| (&it.minutes, &it.change.project));
    let is_passed =
        |level: &u32| [&now, minutes].iter().all(|it| it.get(level).is_some_and(|it| it.is_finite()));
    let level = curve.levels().find(|it| !is_passed(it)).unwrap_or(curve.end_level);
    let hours = |minutes: &ByLevel| minutes.range(..level).map(|it| it.1).sum::<f64>() / 60.0;
    let overlay = Overlay {
        measured: Measured::named(name, "min"),
        now: points(&now),
        proposed: paced.as_ref().map(|it| points(&it.minutes)).unwrap_or_default(),
        stops: points(&stops),
        rows: Vec::new(),
    };
    Ok(PaceView {
        changes: paced.iter().flat_map(|it| &it.change.edits).filter_map(assignment).collect(),
        now: points(&now),
        minutes: overlay.picture(words).keep(),
        xp: of_values([project, after], curve.id).picture(words).keep(),
        level,
        hours: (words.amount(hours(&now), "h"), words.amount(hours(minutes), "h")),
        warning: paced.as_ref().and_then(|it| warning(words, it)),
    })
}

fn warning(words: Words, Paced { wanted, minutes, .. }: &Paced) -> Option<String> {
    const NOTABLE: f64 = 0.05;
    let off = wanted
        .iter()
        .map(|(level, wanted)| (*level, minutes.get(level).map_or(1.0, |it| (it / wanted - 1.0).abs())));
    let (level, off) = off.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|it| it.1 > NOTABLE)?;
    Some(format!("Level {level} is {} off its wanted time.", words.amount(off, "%")))
}

pub(super) fn assignment(edit: &Edit) -> Option<Assignment> {
    let Edit::Set { id, field, new, .. } = edit else { return None };
    let input = match new {
        Json::String(text) => Input::Text(text.clone()),
        other => other.as_f64().map_or(Input::Clear, Input::Number),
    };
    Some(Assignment { id: id.to_string(), field: field.clone(), input })
}
