use prumo_analysis::Verdict;
use prumo_formula::name;
use prumo_model::{self as model, Project};

use crate::api::{Explanation, LevelMeasure, Subject};
use crate::{Answer, Workbench};
use prumo_present::show::{self, require};

impl Workbench {
    pub fn explain(&self, subject: Subject) -> Answer<Explanation> {
        let snapshot = self.snapshot()?;
        let project = &snapshot.project;
        let worked = match &subject {
            Subject::InRow { row, text } => {
                let (table, row) =
                    require(row, |id| project.table_of(id).and_then(|it| Some((it, it.row(id)?))))?;
                Some(project.explain_in_row(table, row, text))
            }
            Subject::Thing { id } => project.target(id.parse()?).map(|target| {
                let verdict = snapshot.verdicts.of(project, target);
                let project = crate::targets::as_judged(project, &verdict);
                worst_row(&project, target, &verdict).unwrap_or_else(|| project.explain(&target.formula.text))
            }),
            Subject::Stat { scenario, unit, stat } => {
                Some(crate::labs::explain_stat(project, scenario, unit, stat)?)
            }
            Subject::FightEvent { scenario, fight, event } => {
                return self.explain_event(project, scenario, *fight, *event);
            }
            Subject::Mapped { scenario, row, level } => {
                return crate::scenarios::explain_part(project, scenario, row, level.as_deref());
            }
            _ => None,
        };
        let worked =
            worked.map_or_else(|| formula_of(project, &subject).map(|it| project.explain(&it)), Ok)?;
        Ok(explanation(project, worked))
    }
}

/// A target for every row is explained in the row that is worst off.
fn worst_row(project: &Project, target: &model::Target, verdict: &Verdict) -> Option<model::Explanation> {
    let table = project.table(target.table?)?;
    let row = table.row(verdict.rows.as_ref()?.worst)?;
    let note = Some(format!("in {}, the row that is worst off", row.key));
    Some(model::Explanation { note, ..project.explain_in_row(table, row, &target.formula.text) })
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
            return Err(crate::api::Failure::invalid(
                "No formula can read this number from outside its scenario.",
            ));
        }
    })
}

pub(crate) fn explanation(project: &Project, line: model::Explanation) -> Explanation {
    Explanation {
        text: line.text,
        formula: line.formula,
        value: show::shown(project, &line.value),
        note: line.note,
        place: line.place.map(|place| show::place(project, place)),
        more: line.more,
        parts: line.parts.into_iter().map(|part| explanation(project, part)).collect(),
    }
}
