use prumo_engines::combat::views::replay::explain_event;
use prumo_formula::name;
use prumo_model::{self as model, Project};
use prumo_present::Failure;
use prumo_present::explain::{Explanation, LevelMeasure, Subject, explanation, worst_row};
use prumo_present::review::longer;
use prumo_present::show::require;

use crate::{Answer, Workbench};

impl Workbench {
    pub fn explain(&self, subject: Subject) -> Answer<Explanation> {
        let state = self.state()?;
        let project = &self.job.watch(&state.project, false);
        let worked = match &subject {
            Subject::InRow { row, text } => {
                let (table, row) = require(row, |id| project.find_row(id))?;
                Some(project.explain_in_row(table, row, text))
            }
            Subject::Thing { id } => project.target(id.parse()?).map(|target| {
                let verdict = state.verdicts.of(project, target);
                let project = longer(project, verdict.effort);
                worst_row(&project, target, &verdict).unwrap_or_else(|| project.explain(&target.formula.text))
            }),
            Subject::Stat { scenario, row, level, stat } => {
                Some(crate::scenarios::explain_stat(project, scenario, row, *level, stat)?)
            }
            Subject::FightEvent { scenario, variant, fight, event } => {
                return explain_event(project, self.typing(), (scenario, variant.as_deref()), *fight, *event);
            }
            Subject::Mapped { scenario, row, level } => {
                return crate::scenarios::explain_mapping(project, scenario, row, level.as_deref());
            }
            _ => None,
        };
        let worked =
            worked.map_or_else(|| formula_of(project, &subject).map(|it| project.explain(&it)), Ok)?;
        Ok(explanation(project, worked))
    }
}

/// The formula that gives a subject's value.
pub(crate) fn formula_of(project: &Project, subject: &Subject) -> Answer<String> {
    Ok(match subject {
        Subject::Formula { text } | Subject::InRow { text, .. } => text.clone(),
        Subject::Stat { stat, .. } => name::quote(stat).into_owned(),
        Subject::Cell { row, column } => {
            require(column, |id| project.table_of(id))?;
            project.reference(require(row, |id| project.table_of(id).and(Some(id)))?, column)
        }
        Subject::Level { curve, level, measure } => {
            let function = match measure {
                LevelMeasure::Value => "",
                LevelMeasure::Total => ".total",
                LevelMeasure::Hours => ".hours_to",
                LevelMeasure::Days => ".days_to",
            };
            format!("{}{function}({level})", name::quote(require(curve, |id| project.name_of(id))?))
        }
        Subject::Thing { id } => match require(id, |id| project.thing(id))? {
            model::Thing::Target(target) => target.formula.text.clone(),
            other => name::quote(other.name()).into_owned(),
        },
        Subject::FightEvent { .. } | Subject::Mapped { .. } => {
            return Err(Failure::invalid("No formula can read this number from outside its scenario."));
        }
    })
}
