//! The single changes that would each meet a target.

use prumo_analysis::Input;
use prumo_model::Project;
use prumo_model::curve::settings;

use super::tunables::{assignment, input_label, is_percent};
use crate::api::{ById, Failure, Fix, Fixes};
use crate::{Answer, Workbench};
use prumo_present::show::require;

/// A curve's setting by its label; anything else as a formula names it.
fn label(project: &Project, input: &Input) -> String {
    let setting = match input {
        Input::Number(slot) => project.curve(slot.id).and(settings::find(&slot.field)),
        Input::Column(_) => None,
    };
    setting.map_or_else(|| input_label(project, input), |setting| setting.label.to_owned())
}

impl Workbench {
    pub fn fixes(&self, ById { id }: ById) -> Answer<Fixes> {
        let snapshot = self.snapshot()?;
        let project = &*snapshot.project;
        let target = require(&id, |id| project.target(id))?;
        let found = prumo_analysis::fixes(project, target, &|| self.is_outdated(&snapshot));
        let found = found.ok_or_else(Failure::outdated)?;
        let fix = |prumo_analysis::Fix { variable, new, result, breaks, unchecked }| {
            Some(Fix {
                label: label(project, &variable.input),
                reference: input_label(project, &variable.input),
                percent: is_percent(project, &variable.input),
                old: variable.start,
                new,
                result: result.unwrap_or(1.0),
                breaks,
                unchecked: unchecked as u32,
                change: assignment(variable.changes(project, new).pop()?),
            })
        };
        Ok(Fixes {
            revision: snapshot.revision,
            fixes: found.fixes.into_iter().filter_map(fix).collect(),
            out_of_reach: found.out_of_reach.iter().map(|input| label(project, input)).collect(),
        })
    }
}
