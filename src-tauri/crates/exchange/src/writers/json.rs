//! Plain JSON: a table or curve is an array of objects, and a project is an object of those by name.

use serde::Serialize;

use super::tree::{Layout, Tree};
use crate::export::{ExportError, Format, Task};
use crate::grid::Audience;

pub(crate) const FORMAT: Format = Format {
    name: "json",
    label: "JSON",
    summary: "For the game's code, in any engine.",
    ending: "json",
    options: &[Layout::ANY],
    write,
    ..Format::USUAL
};

fn write(task: &mut Task<'_>) -> Result<(), ExportError> {
    let (grids, stem) = (task.grids(Audience::Program)?, task.stem());
    task.add_file(format!("{stem}.json"), to_bytes(&Tree::root(task, &grids))?);
    Ok(())
}

pub(crate) fn to_bytes(value: &impl Serialize) -> Result<Vec<u8>, ExportError> {
    let mut bytes = serde_json::to_vec_pretty(value)?;
    bytes.push(b'\n');
    Ok(bytes)
}
