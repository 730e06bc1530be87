use prumo_formula::name;
use prumo_model::{self as model, Project};

use crate::api::{Explanation, LevelMeasure, Subject};
use crate::show::{self, require};
use crate::{Answer, Workbench};

impl Workbench {
    pub fn explain(&self, subject: Subject) -> Answer<Explanation> {
        let project = &self.snapshot()?.project;
        let formula = match subject {
            Subject::Formula { text } => text,
            Subject::Cell { row, column } => {
                require(&column, |id| project.table_of(id))?;
                project.reference(require(&row, |id| project.table_of(id).and(Some(id)))?, &column)
            }
            Subject::InRow { row, text } => {
                let (table, row) =
                    require(&row, |id| project.table_of(id).and_then(|it| Some((it, it.row(id)?))))?;
                return Ok(explanation(project, project.explain_in_row(table, row, &text)));
            }
            Subject::Level { curve, level, measure } => {
                let function = match measure {
                    LevelMeasure::Value => "",
                    LevelMeasure::Total => ".total",
                    LevelMeasure::Hours => ".hours_to",
                    LevelMeasure::Days => ".days_to",
                };
                format!("{}{function}({level})", name::quote(require(&curve, |id| project.name_of(id))?))
            }
            Subject::Thing { id } => match require(&id, |id| project.thing(id))? {
                model::Thing::Target(target) => {
                    let table = target.table.and_then(|table| project.table(table));
                    let rows = table.and_then(|_| prumo_analysis::judge(project, target).rows);
                    match table.zip(rows).and_then(|(table, rows)| Some((table, table.row(rows.worst)?))) {
                        Some((table, row)) => {
                            let worked = project.explain_in_row(table, row, &target.formula.text);
                            let note = Some(format!("in {}, the row that is worst off", row.key));
                            return Ok(Explanation { note, ..explanation(project, worked) });
                        }
                        None => target.formula.text.clone(),
                    }
                }
                other => name::quote(other.name()).into_owned(),
            },
        };
        Ok(explanation(project, project.explain(&formula)))
    }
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
