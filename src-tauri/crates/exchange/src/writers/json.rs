//! Plain JSON: a table or curve is an array of objects, and a project is an object of those by name.

use serde::Serialize;

use super::schema;
use super::tree::{Layout, Tree};
use crate::export::{ExportError, Format, FormatOption, Task};
use crate::grid::Audience;

pub(crate) const FORMAT: Format = Format {
    name: "json",
    label: "JSON",
    summary: "For the game's code, in any engine.",
    ending: "json",
    options: &[
        Layout::ANY,
        FormatOption {
            label: "Schema",
            choices: &[("no-schema", "None"), ("schema", "JSON Schema beside it")],
        },
    ],
    write,
    ..Format::USUAL
};

fn write(task: &mut Task<'_>) -> Result<(), ExportError> {
    let (grids, stem) = (task.grids(Audience::Program)?, task.stem());
    let root = Tree::root(task, &grids);
    task.add_file(format!("{stem}.json"), to_bytes(&root)?);
    if task.has("schema") {
        task.add_file(format!("{stem}.schema.json"), to_bytes(&schema::document(&root))?);
    }
    Ok(())
}

pub(crate) fn to_bytes(value: &impl Serialize) -> Result<Vec<u8>, ExportError> {
    let mut bytes = serde_json::to_vec_pretty(value)?;
    bytes.push(b'\n');
    Ok(bytes)
}
