//! A Lua module that returns the tables. It is plain data, which Lua 5.1 and LuaJIT read too.

use super::code::{self, NOTICE, Syntax};
use super::tree::{Layout, Tree};
use crate::export::{ExportError, Format, Task};

pub(crate) const FORMAT: Format = Format {
    name: "lua",
    label: "Lua",
    summary: "A module that returns the tables.",
    ending: "lua",
    options: &[Layout::BY_ROW],
    write,
    ..Format::USUAL
};

const KEYWORDS: &str = "and break do else elseif end false for function global goto if in local nil not or repeat return then true until while";
const LUA: Syntax = Syntax { null: "nil", list: ["{", "}"], string, key };

fn write(task: &mut Task<'_>) -> Result<(), ExportError> {
    let (grids, stem) = (task.grids_with_keys()?, task.stem());
    let levels = if task.named_one().is_some() { 1 } else { 2 };
    let data = LUA.literal(&serde_json::to_value(Tree::root(task, &grids))?, levels, "");
    task.add_file(format!("{stem}.lua"), format!("-- {NOTICE}\n\nreturn {data}\n"));
    Ok(())
}

/// Escapes are of bytes, as older Luas have no others.
fn string(text: &str) -> String {
    let bytes =
        |code| String::from_iter(char::from_u32(code)).bytes().map(|it| format!("\\{it:03}")).collect();
    code::string(text, bytes)
}

fn key(name: &str) -> String {
    let is_bare = name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !KEYWORDS.split(' ').any(|keyword| keyword == name);
    if is_bare { format!("{name} = ") } else { format!("[{}] = ", string(name)) }
}
