//! JSON for Godot 4, which reads every number as a float, and a GDScript loader that gives each its type.

use prumo_model::Kind;

use super::classes::{Classes, Declaration, Language, Type};
use super::code::{self, NOTICE, is_letter, is_name_part, pascal_case};
use super::json::to_bytes;
use super::rules;
use super::tree::{Layout, Tree};
use crate::export::names::{Names, Spelling};
use crate::export::{ExportError, Format, Task};
use crate::grid::{Audience, Grid};

pub(crate) const FORMAT: Format = Format {
    name: "godot",
    label: "Godot 4",
    summary: "JSON, and a typed GDScript that loads it.",
    ending: "json",
    kinds: rules::KINDS,
    holds: rules::HOLDS,
    options: &[rules::OPTION, code::RELOADING],
    language: Some(&rules::gdscript::LANGUAGE),
    write,
    ..Format::USUAL
};

/// Godot refuses a member or a type that is named like one of its own classes. Lower-case fields, and the
/// endings of types, keep clear of them.
pub(super) static GDSCRIPT: Language = Language {
    spelling: Spelling {
        target: "Godot",
        allows: is_name_part,
        allows_first: is_letter,
        reserved: "and as assert await bool break breakpoint class class_name const continue elif else enum extends \
            false float for func if in int is match namespace not null or pass preload return self signal static \
            super trait true var void when while yield PI TAU INF NAN _ _init _data _item _path _get _set \
            _notification _to_string call connect free get get_script notification reference script \
            script_changed property_list_changed set tr unreference",
        ignores_case: false,
        longest: 200,
    },
    field_case: str::to_lowercase,
    label_case: |label| label.to_ascii_uppercase().replace([' ', '-'], "_"),
    enum_suffix: "Enum",
};

/// It ends in the middle of `reload`, which goes on to fill the variables.
const RELOAD: &str = "signal reloaded

var _known: String

func _init() -> void:
\treload()

# Looks at the file five times a second, for as long as the game runs.
func watch(_tree: SceneTree) -> void:
\twhile true:
\t\tawait _tree.create_timer(0.2).timeout
\t\treload()

func reload() -> void:
PATH
\tvar _text: String = FileAccess.get_file_as_string(_path)
\tif _known and not FileAccess.file_exists(_path):
\t\t_known = \"\"
\t\tpush_error(\"The tables keep their old values: %s is gone. Start the game again.\" % _path)
\tif _text == _known or _text.is_empty():
\t\treturn
\t_known = _text
\tvar _data: Dictionary = JSON.parse_string(_text)
\tfor _name in _COLUMNS:
\t\tif not _name in _data or _data[_name] is Array and _COLUMNS[_name] and not _data[_name].all(func(_item): return _item.has_all(_COLUMNS[_name])):
\t\t\tpush_error(\"The tables keep their old values: %s was renamed or has lost a column. Start the game again.\" % _name)
\t\t\treturn
";

fn write(task: &mut Task<'_>) -> Result<(), ExportError> {
    let mut grids: Vec<Grid> = task.grids(Audience::Program)?.into_iter().map(Grid::with_keys).collect();
    let stem = task.stem();
    let reloads = task.has("reloading");
    let mut classes = Classes::new(&GDSCRIPT, &mut task.warnings);
    let (mut names, mut fields) = (Names::new(&GDSCRIPT.spelling), Vec::new());
    classes.is_wide = reloads;
    for own in ["reloaded", "watch", "reload", "_text", "_known", "_name", "_COLUMNS"]
        .into_iter()
        .filter(|_| reloads)
    {
        names.take(own, "", classes.warnings);
    }
    for grid in &mut grids {
        if grid.kind == Kind::Constant {
            fields.extend(classes.fields(grid, "", &mut names));
        } else {
            let row = classes.declare(grid, &pascal_case(&grid.name));
            grid.name = names.take(&grid.name.to_lowercase(), "", classes.warnings);
            fields.push((grid.name.clone(), Type::List(Type::Class(row).into())));
        }
    }

    let data = format!("{stem}.json");
    let path = format!(
        "\tvar _path: String = get_script().resource_path.get_base_dir().path_join({})\n",
        code::string(&data, |code| format!("\\u{code:04x}"))
    );
    let lists = fields.iter().filter(|it| matches!(it.1, Type::List(_)));
    let opening = match reloads {
        true => {
            let start =
                format!("{}\n{}", columns(&fields, &classes.declarations), RELOAD.replace("PATH\n", &path));
            lists.fold(start, |text, it| format!("{text}\tself.{}.clear()\n", it.0))
        }
        false => format!(
            "func _init() -> void:\n{path}\tvar _data: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(_path))\n"
        ),
    };
    let ending = if reloads { "\treloaded.emit()\n" } else { "" };
    let declarations: String = classes.declarations.iter().map(declaration).collect();
    let script =
        format!("# {NOTICE}\nextends RefCounted\n\n{declarations}{}{ending}", members(&fields, &opening));
    task.add_file(data, to_bytes(&Tree::Named(Tree::members(&grids, Layout::Rows)))?);
    task.add_file(format!("{stem}.gd"), script);
    Ok(())
}

/// What a file must have for the script to take it.
fn columns(fields: &[(String, Type)], declarations: &[Declaration]) -> String {
    let line = |(name, kind): &(String, Type)| {
        let own = declarations.iter().filter_map(|it| match (it, kind) {
            (Declaration::Class { name, fields }, Type::List(row)) if type_name(row) == *name => Some(fields),
            _ => None,
        });
        let own: Vec<String> = own.flatten().map(|it| format!("\"{}\"", it.0)).collect();
        format!("\t\"{name}\": [{}],\n", own.join(", "))
    };
    format!("const _COLUMNS: Dictionary = {{\n{}}}\n", fields.iter().map(line).collect::<String>())
}

fn declaration(declaration: &Declaration) -> String {
    match declaration {
        Declaration::Enum { name, members } => {
            let members: String =
                members.iter().map(|(name, number)| format!("\t{name} = {number},\n")).collect();
            format!("enum {name} {{\n{members}}}\n\n")
        }
        Declaration::Class { name, fields } => {
            let pass = if fields.is_empty() { "\tpass\n" } else { "" };
            let body = members(fields, &format!("func _init(_data: Dictionary) -> void:\n{pass}"));
            let indent = |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("\t{line}\n") };
            format!("class {name}:\n{}\n", body.lines().map(indent).collect::<String>())
        }
    }
}

/// The variables, and a constructor that fills them from `_data`.
fn members(fields: &[(String, Type)], opening: &str) -> String {
    let variable = |(name, kind): &(String, Type)| format!("var {name}: {}\n", type_name(kind));
    let fill = |(name, kind): &(String, Type)| match kind {
        Type::List(item) => {
            format!("\tfor _item in _data[\"{name}\"]:\n\t\tself.{name}.append({})\n", cast(item, "_item"))
        }
        _ => format!("\tself.{name} = {}\n", cast(kind, &format!("_data[\"{name}\"]"))),
    };
    let (variables, fills): (String, String) = fields.iter().map(|it| (variable(it), fill(it))).unzip();
    format!("{variables}\n{opening}{fills}")
}

fn cast(kind: &Type, value: &str) -> String {
    match kind {
        Type::Int | Type::Long => format!("int({value})"),
        Type::Enum(name) => format!("int({value}) as {name}"),
        Type::Class(name) => format!("{name}.new({value})"),
        _ => value.to_owned(),
    }
}

fn type_name(kind: &Type) -> String {
    match kind {
        Type::Int | Type::Long => "int".into(),
        Type::Float | Type::Double => "float".into(),
        Type::Boolean => "bool".into(),
        Type::Text => "String".into(),
        Type::Enum(name) | Type::Class(name) => name.clone(),
        Type::List(item) => format!("Array[{}]", type_name(item)),
    }
}
