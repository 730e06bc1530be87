//! Changing what a scenario is connected to, and checking it.

use prumo_engines::Questions;
use prumo_engines::wiring::{self, Severity};
use prumo_model::{Project, Scenario};
use prumo_present::report::{Button, Options};
use prumo_present::show::{self, require};
use prumo_sim::{Setup, Simulator};
use serde::Serialize;
use ts_rs::TS;

use super::simulating::placed;
use crate::api::{Edited, Failure, Nothing, Place};
use crate::editing::Done;
use crate::{Answer, Workbench};

/// What the check of a scenario found. Errors that can be told without running it are among the outline's problems.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ScenarioFinding {
    /// The ids of those that it is true of. Its fixes are for the first.
    pub scenarios: Vec<String>,
    pub severity: Severity,
    pub place: Place,
    pub message: String,
    pub fixes: Vec<Button>,
}

/// The worst first.
pub(crate) fn findings<'a>(
    project: &Project,
    scenarios: impl Iterator<Item = &'a Scenario>,
) -> Answer<Vec<ScenarioFinding>> {
    let (simulator, plain) =
        (Simulator::of(project).cloned().unwrap_or_default(), &project.simulated_by(None));
    let mut all: Vec<ScenarioFinding> = Vec::new();
    for scenario in scenarios {
        let (found, ran) = wiring::findings(&simulator, project, scenario)?;
        let finding = |severity, place, message, fixes| ScenarioFinding {
            scenarios: Vec::new(),
            severity,
            place,
            message,
            fixes,
        };
        let mut own: Vec<_> = found
            .into_iter()
            .map(|it| finding(it.severity, show::place(project, it.place), it.message, it.fixes))
            .collect();
        match ran {
            Err(error) if error.is_unsimulated() => return Err(error.into()),
            Err(error) if !error.has_origin() && Setup::of(plain, scenario).check().is_ok() => {
                let Failure { place, message, .. } = placed(project, error.into());
                let place =
                    place.map(|it| *it).or_else(|| Some(show::place(project, project.place(scenario.id)?)));
                own.extend(place.map(|place| finding(Severity::Error, place, message, Vec::new())));
            }
            _ => {}
        }
        for new in own {
            let at = all
                .iter()
                .position(|it| (&it.place, &it.message) == (&new.place, &new.message))
                .unwrap_or(all.len());
            all.extend((at == all.len()).then_some(new));
            let (scenarios, id) = (&mut all[at].scenarios, scenario.id.to_string());
            scenarios.extend((!scenarios.contains(&id)).then_some(id));
        }
    }
    all.sort_by_key(|it| it.severity);
    Ok(all)
}

impl Workbench {
    pub(crate) fn scenario_findings(&self, _: Nothing) -> Answer<Vec<ScenarioFinding>> {
        self.simulating(|project, _, _| findings(project, project.scenarios()))
    }

    pub(crate) fn set_up_questions(&self, id: String, key: String, options: Options) -> Answer<Questions> {
        let project = &self.state()?.project.simulated_by(None);
        wiring::questions(project, require(&id, |id| project.scenario(id))?, &key, &options)
    }

    pub(crate) fn set_up(&self, id: String, key: String, options: Options) -> Answer<Edited> {
        self.edit(|draft| {
            let scenario = require(&id, |id| draft.base().scenario(id))?;
            wiring::apply(draft, scenario, &key, &options).map(Done::labelled)
        })
    }
}
