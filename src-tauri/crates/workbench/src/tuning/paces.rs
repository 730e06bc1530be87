//! A curve from a pace.

use prumo_analysis::{ByLevel, Pace, Paced};
use prumo_model::{Edit, Json, Scenario};

use super::overlays;
use crate::api::{Assignment, Choice, Failure, Input, Measured, Nothing, Overlay, PaceQuery, PaceView};
use crate::{Answer, Workbench};
use prumo_present::show::require;

impl Workbench {
    pub(crate) fn pace_clocks(&self, _: Nothing) -> Answer<Vec<Choice>> {
        let project = &*self.snapshot()?.project;
        let choice = |it: &Scenario| Choice {
            value: it.id.to_string(),
            label: format!("Simulated by {}", it.name),
            help: "For the median player. It must level up by this curve.".to_owned(),
        };
        Ok(project.scenarios().filter(|it| it.engine().metric("hours_to").is_some()).map(choice).collect())
    }

    pub fn pace(&self, PaceQuery { curve, journey, stops }: PaceQuery) -> Answer<PaceView> {
        let snapshot = self.snapshot()?;
        let project = &*snapshot.project;
        let curve = require(&curve, |id| project.curve(id))?.curve;
        let journey = journey.map(|id| require(&id, |id| project.thing(id).and(Some(id)))).transpose()?;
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
        let pace = Pace { curve: curve.id, scenario: journey, stops: &stops };
        let (found, is_stopped) = self.as_job(
            &snapshot,
            |()| None,
            |project, watch| {
                let now = pace.minutes(project)?;
                Ok::<_, Failure>((now, (!stops.is_empty()).then(|| pace.fit(project, watch)).transpose()?))
            },
        )?;
        let (now, paced) =
            found.map_err(|failure| if is_stopped { Failure::invalid("Stopped.") } else { failure })?;

        let points =
            |values: &ByLevel| values.iter().map(|(level, value)| (f64::from(*level), *value)).collect();
        let hours = |minutes: &ByLevel| minutes.values().sum::<f64>() / 60.0;
        let name = if journey.is_some() { "Simulated time in a level" } else { "Estimated time in a level" };
        let (minutes, after) = paced.as_ref().map_or((&now, project), |it| (&it.minutes, &it.change.project));
        Ok(PaceView {
            changes: paced.iter().flat_map(|it| &it.change.edits).filter_map(assignment).collect(),
            minutes: Overlay {
                measured: Measured::named(name, "min"),
                now: points(&now),
                proposed: paced.as_ref().map(|it| points(&it.minutes)).unwrap_or_default(),
                stops: points(&stops),
                rows: Vec::new(),
            },
            xp: overlays::of_values([project, after], curve.id),
            hours: (hours(&now), hours(minutes)),
            worst: paced.as_ref().and_then(worst),
        })
    }
}

fn worst(Paced { wanted, minutes, .. }: &Paced) -> Option<(u32, f64)> {
    let off = wanted
        .iter()
        .map(|(level, wanted)| (*level, minutes.get(level).map_or(1.0, |it| (it / wanted - 1.0).abs())));
    off.max_by(|a, b| a.1.total_cmp(&b.1))
}

fn assignment(edit: &Edit) -> Option<Assignment> {
    let Edit::Set { id, field, new, .. } = edit else { return None };
    let input = match new {
        Json::String(text) => Input::Text(text.clone()),
        other => other.as_f64().map_or(Input::Clear, Input::Number),
    };
    Some(Assignment { id: id.to_string(), field: field.clone(), input })
}
