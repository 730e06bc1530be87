//! A Lua module that returns the tables. It is plain data, which Lua 5.1 and LuaJIT read too.

use std::collections::HashSet;

use prumo_model::{Json, Kind, Thing};

use super::code::{self, NOTICE, Syntax};
use super::rules;
use super::tree::{Layout, Tree};
use crate::export::{ExportError, Format, Task};
use crate::grid::has_numeric_keys;

pub(crate) const FORMAT: Format = Format {
    name: "lua",
    label: "Lua",
    summary: "A module that returns the tables.",
    ending: "lua",
    kinds: rules::KINDS,
    holds: rules::HOLDS,
    options: &[Layout::BY_ROW, rules::OPTION],
    language: Some(&rules::lua::LANGUAGE),
    write,
    ..Format::USUAL
};

pub(super) const KEYWORDS: &str = "and break do else elseif end false for function global goto if in local nil not or repeat return then true until while";
const LUA: Syntax = Syntax { null: "nil", list: ["{", "}"], string, key };

/// LuaJIT has room for 65,536 constants in a function, so larger data is filled in by several functions.
const MOST_VALUES: usize = 30_000;
const ROOT: &str = "data";

fn write(task: &mut Task<'_>) -> Result<(), ExportError> {
    let (grids, stem) = (task.grids_with_keys()?, task.stem());
    let (project, is_alone) = (task.project, task.named_one().is_some());
    let is_numbered = |thing: &&&Thing| {
        task.has("keyed") && project.table(thing.id()).map_or(thing.kind() == Kind::Curve, has_numeric_keys)
    };
    let path =
        |thing: &&Thing| if is_alone { ROOT.to_owned() } else { format!("{ROOT}[{}]", string(thing.name())) };
    let module = Module { numbered: task.things.iter().filter(is_numbered).map(path).collect() };
    let data = serde_json::to_value(Tree::root(task, &grids))?;
    let code = match size(&data) <= MOST_VALUES {
        true => format!("return {}\n", module.literal(ROOT, &data, if is_alone { 1 } else { 2 }, "")),
        false => module.in_parts(&data),
    };
    task.add_file(format!("{stem}.lua"), format!("-- {NOTICE}\n\n{code}"));
    Ok(())
}

/// At least the count of constants that a value takes, its fields' names included.
fn size(value: &Json) -> usize {
    match value {
        Json::Array(items) => 1 + items.iter().map(|it| 1 + size(it)).sum::<usize>(),
        Json::Object(fields) => 1 + fields.values().map(|it| 1 + size(it)).sum::<usize>(),
        _ => 1,
    }
}

struct Module {
    /// The paths of the tables whose keys are numbers, as the references to them are.
    numbered: HashSet<String>,
}

impl Module {
    fn index(&self, path: &str, name: &str) -> String {
        if self.numbered.contains(path) { format!("[{name}]") } else { format!("[{}]", string(name)) }
    }

    fn literal(&self, path: &str, value: &Json, levels: usize, indent: &str) -> String {
        let is_numbered = self.numbered.contains(path);
        let Some(fields) = value.as_object().filter(|_| levels > 0 || is_numbered) else {
            return LUA.literal(value, levels, indent);
        };
        let member = |(name, value): (&String, &Json)| {
            let (index, inner) = (self.index(path, name), format!("{indent}  "));
            let value = self.literal(&format!("{path}{index}"), value, levels.saturating_sub(1), &inner);
            if is_numbered { format!("{index} = {value}") } else { key(name) + &value }
        };
        code::enclosed(LUA.list, &fields.iter().map(member).collect::<Vec<_>>(), levels, indent)
    }

    fn in_parts(&self, data: &Json) -> String {
        let (mut parts, mut room) = (Vec::<String>::new(), 0);
        self.assign(ROOT, data, &mut |statement, size| {
            if size > room {
                parts.push(String::new());
                room = MOST_VALUES;
            }
            room = room.saturating_sub(size + 1);
            parts.last_mut().into_iter().for_each(|part| part.extend(["  ", statement, "\n"]));
        });
        let parts: String =
            parts.iter().map(|part| format!("fill = function()\n{part}end\nfill()\n\n")).collect();
        format!("local {ROOT}, fill\n\n{parts}return {ROOT}\n")
    }

    /// Gives the statements that put a value at a path, each with its size.
    fn assign(&self, path: &str, value: &Json, emit: &mut dyn FnMut(&str, usize)) {
        let size = size(value);
        if size <= MOST_VALUES {
            return emit(&format!("{path} = {}", self.literal(path, value, 0, "")), size);
        }
        emit(&format!("{path} = {{}}"), 1);
        for (number, item) in (1..).zip(value.as_array().into_iter().flatten()) {
            self.assign(&format!("{path}[{number}]"), item, emit);
        }
        for (name, field) in value.as_object().into_iter().flatten() {
            self.assign(&format!("{path}{}", self.index(path, name)), field, emit);
        }
    }
}

/// Escapes are of bytes, as older Luas have no others.
pub(super) fn string(text: &str) -> String {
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
