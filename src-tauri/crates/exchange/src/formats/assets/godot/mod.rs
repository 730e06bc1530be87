//! Godot's `.tres` files.

pub(super) mod parse;

use prumo_formula::decimal_text;
use prumo_model::Draft;

use super::tree::{Contents, Kind, Literal, Slot, Target};
use super::{Engine, Reference};
use crate::export::Format;
use crate::file::ImportFile;
use crate::{ImportError, ImportOptions, ImportReport};

const GODOT: Engine = Engine {
    name: "Godot",
    format: "godot-resources",
    ending: "tres",
    root_name: "res://",
    is_root: |set, folder| set.has(&folder.join("project.godot")),
    is_data: |start| !start.is_empty(),
    is_built_in: |start| {
        let header = start.lines().find(|it| it.contains("[gd_resource")).filter(|it| it.contains("type="));
        header.is_some_and(|it| !it.contains("type=\"Resource\"")) && !start.contains("type=\"Script\"")
    },
    parse: parse::file,
    has_meta_files: false,
    omits_defaults: true,
    assignment: |name| match name.contains(|c: char| !c.is_ascii_graphic() || "=\";[]".contains(c)) {
        true => format!("{} = ", quoted(name)),
        false => format!("{name} = "),
    },
    spell,
    link,
};

pub(crate) const FORMAT: Format = Format {
    name: GODOT.format,
    label: "Godot resources",
    summary: "The changed values, written into the imported .tres files. All else in them stays as it is.",
    ending: GODOT.ending,
    holds: "tables that came from Godot resources",
    write: |task| super::write::write(&GODOT, task),
    ..super::FORMAT
};

pub(crate) fn read(
    draft: &mut Draft<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
) -> Result<Option<ImportReport>, ImportError> {
    super::read::read(&GODOT, draft, source, options)
}

fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\r', "\\r")
    )
}

fn spell(value: &Literal, kind: &Kind, slot: &Slot<'_>) -> Result<String, &'static str> {
    Ok(match value {
        Literal::Null => "null".to_owned(),
        Literal::Boolean(truth) => truth.to_string(),
        Literal::Text(text) => quoted(text),
        Literal::Number(number) => {
            // Without its point, it would be an int in a variable that has no type.
            let (text, had_point) =
                (decimal_text(*number), slot.old.contains(|c: char| c == '.' || c.is_alphabetic()));
            let needs_point = matches!(kind, Kind::Decimal) && had_point && !text.contains(['.', 'e']);
            if needs_point { text + ".0" } else { text }
        }
        Literal::List(items) => {
            let mark = if slot.old.starts_with('&') { "&" } else { "" };
            let item = |it| spell(it, kind.item(), slot).map(|text| format!("{mark}{text}"));
            let items = items.iter().map(item).collect::<Result<Vec<_>, _>>()?.join(", ");
            if slot.old == "null" { format!("[{items}]") } else { items }
        }
    })
}

fn reference(id: &str, version: u32) -> String {
    if version < 3 { format!("ExtResource( {id} )") } else { format!("ExtResource(\"{id}\")") }
}

fn link(target: &Target, file: &Contents, number: usize) -> Option<Reference> {
    let path = quoted(target.path.as_ref().filter(|it| it.starts_with(GODOT.root_name))?);
    let uid = target.id.as_ref().map(|it| format!(" uid={}", quoted(it))).unwrap_or_default();
    let declaration = match file.version {
        ..3 => format!("[ext_resource path={path} type=\"Resource\" id={number}]"),
        _ => format!("[ext_resource type=\"Resource\"{uid} path={path} id=\"{number}\"]"),
    };
    Some((reference(&number.to_string(), file.version), Some(declaration)))
}
