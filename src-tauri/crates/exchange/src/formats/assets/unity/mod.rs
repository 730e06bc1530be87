//! Unity's ScriptableObjects, in `.asset` files that are saved as text.

pub(super) mod packed;
mod parse;

use prumo_formula::decimal_text;
use prumo_model::Draft;

use super::Engine;
use super::tree::{Kind, Literal, Slot};
use crate::export::Format;
use crate::file::ImportFile;
use crate::{ImportError, ImportOptions, ImportReport};

const UNITY: Engine = Engine {
    name: "Unity",
    format: "unity-assets",
    ending: "asset",
    root_name: "Assets/",
    is_root: |_, folder| folder.ends_with("Assets"),
    is_data: |start| {
        let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).trim_ascii_start();
        [&b"%YAML"[..], b"--- ", b"#"].iter().any(|it| start.starts_with(it))
    },
    is_built_in: |_| false,
    parse: parse::file,
    has_meta_files: true,
    omits_defaults: false,
    assignment: |name| format!("  {name}: "),
    spell,
    link: |target, _, _| {
        let (guid, object) = target.id.as_ref()?.split_once(':')?;
        Some((format!("{{fileID: {object}, guid: {guid}, type: 2}}"), None))
    },
};

pub(crate) const FORMAT: Format = Format {
    name: UNITY.format,
    label: "Unity assets",
    summary: "The changed values, written into the imported .asset files. All else in them stays as it is.",
    ending: UNITY.ending,
    holds: "tables that came from Unity assets",
    write: |task| super::write::write(&UNITY, task),
    ..super::FORMAT
};

pub(crate) fn read(
    draft: &mut Draft<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
) -> Result<Option<ImportReport>, ImportError> {
    super::read::read(&UNITY, draft, source, options)
}

fn spell(value: &Literal, kind: &Kind, slot: &Slot<'_>) -> Result<String, &'static str> {
    let text = match value {
        Literal::List(items) => list(items, kind.item(), slot)?,
        single => scalar(single),
    };
    let needs_space = slot.before.ends_with([':', '-']) && !text.starts_with(['\r', '\n']);
    Ok(if needs_space { format!(" {text}") } else { text })
}

fn scalar(value: &Literal) -> String {
    let is_plain = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_alphanumeric())
            && !text.ends_with(' ')
            && text.chars().all(|c| c.is_ascii_alphanumeric() || " _-.()/!?+%".contains(c))
    };
    let escaped = |letter: char| match (letter, u32::from(letter)) {
        ('"' | '\\', _) => format!("\\{letter}"),
        ('\n', _) => "\\n".to_owned(),
        (' '..='~', _) => letter.to_string(),
        (_, code @ ..=0xffff) => format!("\\u{code:04X}"),
        (_, code) => format!("\\U{code:08X}"),
    };
    match value {
        Literal::Null | Literal::List(_) => "{fileID: 0}".to_owned(),
        Literal::Boolean(truth) => u8::from(*truth).to_string(),
        Literal::Number(number) => decimal_text(*number),
        Literal::Text(text) if text.is_empty() || is_plain(text) => text.clone(),
        Literal::Text(text) => format!("\"{}\"", text.chars().map(escaped).collect::<String>()),
    }
}

/// In the form that the file has it in: packed, in brackets, or an item to a line.
fn list(items: &[Literal], item: &Kind, slot: &Slot<'_>) -> Result<String, &'static str> {
    let old = slot.old.trim();
    if let Some(width) = packed::width(item).filter(|_| old.bytes().all(|it| it.is_ascii_hexdigit())) {
        let pack = |item: &Literal| packed::pack(scalar(item).parse().ok()?, width);
        return items
            .iter()
            .map(pack)
            .collect::<Option<_>>()
            .ok_or("a list of whole numbers that fit its type");
    }
    if items.is_empty() || (old.starts_with('[') && old != "[]") {
        return Ok(format!("[{}]", items.iter().map(scalar).collect::<Vec<_>>().join(", ")));
    }
    let line = slot.before.rsplit('\n').next().unwrap_or_default();
    let indent = " ".repeat(line.len() - line.trim_start_matches([' ', '-']).len());
    Ok(items.iter().map(|item| format!("{}{indent}- {}", slot.line_break, scalar(item))).collect())
}
