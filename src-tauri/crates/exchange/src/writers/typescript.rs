//! A TypeScript module that exports each table, curve and constant, with its type.

use super::code::{self, NOTICE, Syntax, is_letter, is_name_part, pascal_case};
use super::rules;
use super::tree::{Layout, Tree};
use crate::export::names::{Names, Spelling};
use crate::export::{ExportError, Format, Task};
use crate::grid::{Grid, GridColumn, Shape};

pub(crate) const FORMAT: Format = Format {
    name: "typescript",
    label: "TypeScript",
    summary: "A module that exports the tables, with their types.",
    ending: "ts",
    kinds: rules::KINDS,
    holds: rules::HOLDS,
    options: &[Layout::BY_ROW, rules::OPTION],
    language: Some(&rules::typescript::LANGUAGE),
    write,
    ..Format::USUAL
};

pub(super) const SPELLING: Spelling = Spelling {
    target: "TypeScript",
    allows: is_name_part,
    allows_first: is_letter,
    reserved: "arguments await break case catch class const continue debugger default delete do else enum eval \
        export exports extends false finally for function globalThis if implements import in instanceof interface \
        let module new null package private protected public require return static super switch this throw true \
        try typeof undefined var void while with yield Object Promise __esModule __proto__",
    ignores_case: false,
    longest: 200,
};
const TYPESCRIPT: Syntax = Syntax { null: "null", list: ["[", "]"], string, key };

fn write(task: &mut Task<'_>) -> Result<(), ExportError> {
    let (grids, stem, layout) = (task.grids_with_keys()?, task.stem(), Layout::of(task));
    let (mut out, mut names) = (format!("// {NOTICE}\n"), Names::new(&SPELLING));
    for (name, tree) in Tree::members(&grids, layout) {
        let (kind, levels) = match tree {
            Tree::Grid(grid, _) => {
                let row = names.take(&format!("{}Row", pascal_case(name)), "", &mut task.warnings);
                out += &format!("\nexport interface {row} {}\n", row_type(grid, ""));
                task.advance(grid.row_count())?;
                let is_keyed = layout == Layout::Keyed;
                (if is_keyed { format!("{{ readonly [key: string]: {row} }}") } else { list_of(&row) }, 1)
            }
            Tree::Cell(column, _) => (column_type(column, ""), 0),
            _ => continue,
        };
        let name = names.take(name, "", &mut task.warnings);
        let data = TYPESCRIPT.literal(&serde_json::to_value(&tree)?, levels, "");
        out += &format!("\nexport const {name}: {kind} = {data};\n");
    }
    task.add_file(format!("{stem}.ts"), if grids.is_empty() { out + "\nexport {};\n" } else { out });
    Ok(())
}

fn row_type(grid: &Grid, indent: &str) -> String {
    let inner = format!("{indent}  ");
    let field = |it: &GridColumn| format!("{inner}readonly {}{};\n", key(&it.name), column_type(it, &inner));
    format!("{{\n{}{indent}}}", grid.columns.iter().map(field).collect::<String>())
}

fn column_type(column: &GridColumn, indent: &str) -> String {
    let labels = || column.source.labels.iter().map(|label| string(&label.name)).collect::<Vec<_>>();
    let kind = match (&column.children, column.shape()) {
        (Some(children), _) => list_of(&row_type(children, indent)),
        (_, Shape::Enum) if !column.source.labels.is_empty() => labels().join(" | "),
        (_, shape) => type_name(&shape),
    };
    if column.has_blanks() { kind + " | null" } else { kind }
}

fn type_name(shape: &Shape) -> String {
    match shape {
        Shape::Whole | Shape::Number => "number".into(),
        Shape::Boolean => "boolean".into(),
        Shape::Text | Shape::Enum => "string".into(),
        Shape::List(item) if matches!(**item, Shape::List(_)) => list_of(&format!("({})", type_name(item))),
        Shape::List(item) => list_of(&type_name(item)),
        Shape::Rows | Shape::Mixed => "unknown".into(),
    }
}

fn list_of(item: &str) -> String {
    format!("readonly {item}[]")
}

pub(super) fn string(text: &str) -> String {
    code::string(text, |code| format!("\\u{code:04x}"))
}

fn key(name: &str) -> String {
    match name {
        // Without the brackets, it would set the object's prototype.
        "__proto__" => format!("[{}]: ", string(name)),
        _ if name.starts_with(is_letter) && name.chars().all(is_name_part) => format!("{name}: "),
        _ => format!("{}: ", string(name)),
    }
}
