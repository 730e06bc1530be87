//! Where the stats of a row come from, in a scenario that maps its table.

use prumo_formula::{Row, decimal_text, name};
use prumo_model::{self as model, Project, Scenario, Table, TableRow};
use prumo_present::Shown;
use prumo_present::explain::{Explanation, explanation};
use prumo_present::show::require;
use prumo_sim::{Effort, Growth, ScenarioVariant, Setup};

use crate::Answer;
use crate::api::Failure;

fn row_with_id<'a>(project: &'a Project, id: &str) -> Answer<(&'a Table, &'a TableRow, Row)> {
    require(id, |id| {
        let (table, row) = project.find_row(id)?;
        Some((table, row, project.formula_row(table, row)?))
    })
}

/// The whole mapping. `level` names the setting that may give the row its level.
pub(crate) fn explain_mapping(
    project: &Project,
    id: &str,
    row: &str,
    level: Option<&str>,
) -> Answer<Explanation> {
    let (project, variant) = (&project.simulated_by(None), ScenarioVariant::of(id.parse()?));
    let (table, row, unit) = row_with_id(project, row)?;
    let setup = Setup::new(project, &variant, Effort::default())?;
    let level = level.map(|it| setup.optional(it)).transpose()?.flatten();
    let mapped = setup.explain_mapping(unit, &Growth { level, ..Growth::default() })?;
    let unmapped =
        || format!("The stats of {} are its cells: {} has no steps in this scenario.", row.key, table.name);
    let worked = explanation(project, mapped.ok_or_else(|| Failure::invalid(unmapped()))?);
    Ok(Explanation {
        text: project.reference(setup.scenario.id, &Scenario::mapping_field(table.id)),
        value: Shown::Text { value: row.key.to_string() },
        formula: None,
        ..worked
    })
}

/// The step of the mapping that gives a stat, or else the row's own cell.
pub(crate) fn explain_stat(
    project: &Project,
    id: &str,
    row: &str,
    level: Option<f64>,
    stat: &str,
) -> Answer<model::Explanation> {
    let (project, variant) = (&project.simulated_by(None), ScenarioVariant::of(id.parse()?));
    let (table, row, unit) = row_with_id(project, row)?;
    let setup = Setup::new(project, &variant, Effort::default())?;
    let mapped = setup.explain_mapping(unit, &Growth { level, ..Growth::default() })?;
    let is_step = |line: &model::Explanation| line.formula.is_some() && name::same(&line.text, stat);
    if let Some(step) = mapped.and_then(|it| it.parts.into_iter().rfind(is_step)) {
        return Ok(step);
    }
    Ok(match level.filter(|_| name::same(stat, "level")) {
        Some(level) => model::Explanation {
            text: stat.into(),
            note: Some("chosen here".into()),
            ..project.explain(&decimal_text(level))
        },
        None => project.explain_in_row(table, row, &name::quote(stat)),
    })
}
