//! From a number on screen to a target on it.

use prumo_formula::{name, parse_decimal};
use prumo_model::{ColumnType, Id, Kind, Project, Table, TableRow};
use prumo_present::Failure;
use prumo_present::explain::{LevelMeasure, Subject};
use prumo_present::show::require;
use prumo_present::tuning::result_unit;
use prumo_words::Words;
use prumo_words::shorten;
use serde::Serialize;
use ts_rs::TS;

use crate::explain::formula_of;
use crate::{Answer, Workbench};

#[derive(Clone, Debug, Serialize, TS)]
pub struct TargetSeed {
    pub name: String,
    pub formula: String,
    pub unit: String,
    /// Its value now, and a band around that.
    pub value: Option<String>,
    pub band: Option<(f64, f64)>,
    /// The same for every row, if the number is in one.
    pub each_row: Option<RowSeed>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RowSeed {
    pub name: String,
    pub table: String,
    pub table_name: String,
    pub formula: String,
}

impl Workbench {
    pub fn target_seed(&self, subject: Subject) -> Answer<TargetSeed> {
        let project = &self.watched()?;
        let row_at = |row: &str| require(row, |id| project.find_row(id));
        let (formula, each_row) = match &subject {
            Subject::InRow { row, text } => {
                let (table, row) = row_at(row)?;
                let column = table.column_named(text.trim().trim_matches('`'));
                let each_row = row_seed(project, table, text);
                match column {
                    Some(column) => (project.reference(row.id, &column.id.to_string()), Some(each_row)),
                    None => return Ok(in_row_only(self.words(), project, (table, row), each_row)),
                }
            }
            other => (formula_of(project, other)?, None),
        };
        let value = project.evaluate(&formula)?;
        if value.number().is_none() && !matches!(value, prumo_formula::Value::Boolean(_)) {
            return Err(Failure::invalid("A target needs a number or a condition, and this is neither."));
        }
        let slot = project.slot(&formula).ok();
        let cell = slot.as_ref().and_then(|slot| {
            let table = project.table_of(slot.id)?;
            Some((table, table.row(slot.id)?, table.column(slot.field.parse().ok()?)?))
        });
        let (name, unit) = match (&subject, cell) {
            (_, Some((_, row, column))) => {
                let unit = if column.column_type == ColumnType::Percent { "%" } else { &column.unit };
                (format!("{} {}", row.key, column.heading()), unit)
            }
            (Subject::Level { level, measure: LevelMeasure::Hours, .. }, _) => {
                (format!("Hours to level {level}"), "h")
            }
            (Subject::Level { level, measure: LevelMeasure::Days, .. }, _) => {
                (format!("Days to level {level}"), "days")
            }
            _ => (
                formula.clone(),
                slot.and_then(|it| project.constant(it.id))
                    .map_or(result_unit(project, &formula), |it| &it.unit),
            ),
        };
        Ok(TargetSeed {
            name: free_name(project, &name),
            unit: unit.to_owned(),
            value: value.number().map(|it| self.words().amount(it, unit)),
            band: value.number().map(band),
            each_row: each_row
                .or(cell.map(|(table, _, column)| row_seed(project, table, &name::quote(&column.name)))),
            formula,
        })
    }
}

/// A chart's formula has no name outside its row, so it can only be a target for every row.
fn in_row_only(
    words: Words,
    project: &Project,
    (table, row): (&Table, &TableRow),
    each_row: RowSeed,
) -> TargetSeed {
    let value = project.explain_in_row(table, row, &each_row.formula).value.ok().and_then(|it| it.number());
    let (name, band) = (each_row.name.clone(), value.map(band));
    let value = value.map(|it| words.number(it));
    TargetSeed { name, formula: String::new(), unit: String::new(), value, band, each_row: Some(each_row) }
}

fn row_seed(project: &Project, table: &Table, formula: &str) -> RowSeed {
    RowSeed {
        name: free_name(project, &format!("{formula} of all {}", table.name)),
        table: table.id.to_string(),
        table_name: table.name.clone(),
        formula: formula.to_owned(),
    }
}

/// A formula in plain words, as near as taking out its signs comes.
fn free_name(project: &Project, text: &str) -> String {
    let words: Vec<&str> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let words = shorten(&words.join(" "), 48);
    let mut letters = words.chars();
    let name: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    let name =
        if name.is_empty() || project.named(&name).is_some() { format!("{name} in range") } else { name };
    project.draft().free_name(Kind::Target, Id::PROJECT, name.trim())
}

/// A tenth to each side, in two digits.
fn band(value: f64) -> (f64, f64) {
    let by = if value == 0.0 { 1.0 } else { value.abs() / 10.0 };
    let end = |end: f64| parse_decimal(&format!("{end:.1e}"), 0).unwrap_or(end);
    (end(value - by), end(value + by))
}
