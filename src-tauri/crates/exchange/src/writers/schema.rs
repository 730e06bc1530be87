//! The JSON Schema of a tree.

use prumo_model::{ColumnType, Fields, Json};
use serde_json::json;

use super::code::NOTICE;
use super::tree::{Layout, Tree};
use crate::grid::{Grid, GridColumn, Shape};

pub(super) fn document(tree: &Tree<'_>) -> Json {
    let mut document =
        Fields::from_iter([("$schema".into(), "https://json-schema.org/draft/2020-12/schema".into())]);
    document.insert("$comment".into(), NOTICE.into());
    document.extend(of(tree).as_object().cloned().unwrap_or_default());
    document.into()
}

fn of(tree: &Tree<'_>) -> Json {
    match *tree {
        Tree::Cell(column, _) => cell(column),
        Tree::Column(column) => array(cell(column)),
        Tree::Row(grid, _) => row(grid),
        Tree::Grid(grid, Layout::Rows) => array(row(grid)),
        Tree::Grid(grid, Layout::Keyed) => json!({ "type": "object", "additionalProperties": row(grid) }),
        Tree::Grid(grid, Layout::Columns) => {
            object(grid.columns.iter().map(|it| (&*it.name, of(&Tree::Column(it)))))
        }
        Tree::Named(ref members) => object(members.iter().map(|(name, tree)| (*name, of(tree)))),
    }
}

fn array(items: Json) -> Json {
    json!({ "type": "array", "items": items })
}

fn object<'a>(members: impl Iterator<Item = (&'a str, Json)>) -> Json {
    let properties: Fields = members.map(|(name, schema)| (name.to_owned(), schema)).collect();
    let required: Vec<&String> = properties.keys().collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

fn row(grid: &Grid) -> Json {
    object(grid.columns.iter().map(|column| (&*column.name, cell(column))))
}

fn cell(column: &GridColumn) -> Json {
    let source = &column.source;
    let mut schema = match (&column.children, column.shape()) {
        (Some(children), _) => array(row(children)),
        (_, Shape::Enum) => {
            let labels = source.labels.iter().map(|label| Json::from(&*label.name));
            json!({ "enum": labels.chain(column.has_blanks().then_some(Json::Null)).collect::<Json>() })
        }
        (_, shape) => of_shape(&shape),
    };
    if let Some(kind) = schema.get_mut("type").filter(|_| column.has_blanks()) {
        *kind = json!([kind, "null"]);
    }
    if column.is(ColumnType::Date) && !column.has_times() {
        schema["format"] = "date".into();
    }
    for (keyword, text) in [("title", &source.label), ("description", &source.note)] {
        if !text.is_empty() {
            schema[keyword] = text.as_str().into();
        }
    }
    schema
}

fn of_shape(shape: &Shape) -> Json {
    match shape {
        Shape::Whole => json!({ "type": "integer" }),
        Shape::Number => json!({ "type": "number" }),
        Shape::Boolean => json!({ "type": "boolean" }),
        Shape::Text | Shape::Enum => json!({ "type": "string" }),
        Shape::List(item) => array(of_shape(item)),
        Shape::Rows | Shape::Mixed => json!({}),
    }
}
