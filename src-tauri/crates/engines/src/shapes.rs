//! The starting shapes of new tables, most of which an engine reads. They are data: `data/shapes.json`.

use std::collections::BTreeMap;

use prumo_formula::name;
use prumo_model::{Draft, Fields, Gap, Id, Kind, Typing};
use prumo_present::{Answer, Failure};
use serde::Deserialize;

pub const MOST_LEVELS: u32 = 100_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    pub name: String,
    /// It stands in for the shape of its name in this engine's scenarios, and is not offered otherwise.
    pub engine: Option<String>,
    pub title: String,
    pub summary: String,
    /// The first one holds the keys.
    pub columns: Vec<ShapeColumn>,
    #[serde(default)]
    pub has_levels: bool,
    /// Cells as they would be typed, in the order of the columns.
    #[serde(default)]
    rows: Vec<Vec<String>>,
}

#[derive(Deserialize)]
pub struct ShapeColumn {
    pub name: String,
    /// The columns of its child rows.
    #[serde(default)]
    children: Vec<ShapeColumn>,
    /// It is left out, not left to be typed, where the project has no XP curve.
    #[serde(default)]
    needs_curve: bool,
    /// As they would be typed. `{curve}` is the project's XP curve; a field that needs one is left out without it.
    #[serde(flatten)]
    fields: BTreeMap<String, String>,
}

pub fn shapes() -> Answer<Vec<Shape>> {
    serde_json::from_str(include_str!("../../../../data/shapes.json")).map_err(Failure::internal)
}

pub fn add_shaped(
    draft: &mut Draft<'_>,
    shape: &str,
    name: Option<String>,
    levels: Option<u32>,
) -> Answer<Id> {
    add_shaped_for(draft, None, shape, name, levels)
}

pub(crate) fn add_shaped_for(
    draft: &mut Draft<'_>,
    engine: Option<&str>,
    shape: &str,
    name: Option<String>,
    levels: Option<u32>,
) -> Answer<Id> {
    let unknown = || Failure::invalid(format!("There is no shape {shape}."));
    let shape = shapes()?
        .into_iter()
        .rfind(|it| it.name == shape && it.engine.as_deref().is_none_or(|own| Some(own) == engine))
        .ok_or_else(unknown)?;
    let curve = draft.base().curves().find(|curve| curve.has_pacing() && curve.start_level <= 1);
    let name = name.unwrap_or_else(|| draft.free_name(Kind::Table, Id::PROJECT, &shape.name));
    let table = draft.add(Kind::Table, Id::PROJECT, None, &name, Fields::new())?;
    // A curve that ends before the table does would leave its last rows in error.
    let curve = curve.filter(|curve| levels.is_none_or(|levels| levels <= curve.end_level));
    let columns =
        add_columns(draft, table, &shape.columns, curve.map(|curve| name::quote(&curve.name)).as_deref())?;
    draft.set(table, "key_column", columns.first().map(Id::to_string))?;
    if shape.has_levels {
        let levels = levels.or(curve.map(|curve| curve.end_level.min(MOST_LEVELS))).unwrap_or(50);
        draft.add_rows(table, Gap::Last, levels as usize, None)?;
    }
    for cells in &shape.rows {
        let row = draft.add_rows(table, Gap::Last, 1, None)?[0];
        columns
            .iter()
            .zip(cells)
            .try_for_each(|(column, text)| draft.enter(row, &column.to_string(), text, Typing::Script))?;
    }
    Ok(table)
}

/// A column of a shape, such as `skills.when`.
fn shaped_column(path: &str) -> Answer<ShapeColumn> {
    let (shape, column) = path.split_once('.').unwrap_or_default();
    let mut columns = shapes()?.into_iter().filter(|it| it.name == shape).flat_map(|it| it.columns);
    columns.find(|it| it.name == column).ok_or_else(|| Failure::internal(format!("no shape has {path}")))
}

pub(crate) fn labels_of(path: &str) -> Answer<Vec<String>> {
    Ok(shaped_column(path)?
        .fields
        .get("labels")
        .into_iter()
        .flat_map(|it| it.split(", "))
        .map(str::to_owned)
        .collect())
}

/// Adds one column of a shape to any table.
pub(crate) fn add_shaped_column(draft: &mut Draft<'_>, table: Id, path: &str) -> Answer<Id> {
    let mut column = shaped_column(path)?;
    column.name = draft.free_name(Kind::Column, table, &column.name);
    Ok(add_columns(draft, table, &[column], None)?[0])
}

fn add_columns(
    draft: &mut Draft<'_>,
    table: Id,
    columns: &[ShapeColumn],
    curve: Option<&str>,
) -> Answer<Vec<Id>> {
    let mut ids = Vec::new();
    for ShapeColumn { name, children, needs_curve, fields } in columns {
        if *needs_curve && curve.is_none() {
            continue;
        }
        let mut fields: Vec<(&str, String)> =
            fields.iter().map(|(field, text)| (field.as_str(), text.clone())).collect();

        // A reference to a table that the project lacks starts as text.
        let is_dangling = fields.iter().any(|(field, text)| {
            *field == "references" && draft.content().named(text).is_none_or(|it| it.kind() != Kind::Table)
        });
        fields = if is_dangling { vec![("type", "text".to_owned())] } else { fields };
        fields.retain(|(_, text)| curve.is_some() || !text.contains("{curve}"));
        fields.sort_by_key(|(field, _)| *field != "type");

        let id = draft.add(Kind::Column, table, None, name, Fields::new())?;
        for (field, text) in fields {
            draft.enter(id, field, &text.replace("{curve}", curve.unwrap_or_default()), Typing::Script)?;
        }
        if let Some(child) = draft
            .content()
            .table(table)
            .and_then(|table| table.column(id)?.references)
            .filter(|_| !children.is_empty())
        {
            add_columns(draft, child, children, curve)?;
        }
        ids.push(id);
    }
    Ok(ids)
}
