//! Refuses the formats that Prumo does not read, by name. Nearly any text would otherwise pass for CSV.

use prumo_model::Draft;

use crate::file::ImportFile;
use crate::file_set::{ending, stem};
use crate::{ImportError, ImportOptions, ImportReport};

/// Each with its endings.
const FORMATS: &[(&str, &str)] = &[
    ("Lua", "lua luau"),
    ("INI files", "ini cfg conf properties"),
    ("GDScript", "gd"),
    ("C#", "cs"),
    ("C or C++", "c cpp h hpp"),
    ("Python", "py rpy"),
    ("JavaScript or TypeScript", "js mjs ts"),
    ("RON", "ron"),
    ("Hjson", "hjson"),
    ("SQL", "sql"),
    ("Unity's scenes, prefabs or .meta files", "unity prefab meta"),
    ("Godot's scenes or binary resources", "tscn scn res"),
    ("Unreal's binary assets", "uasset umap"),
    ("the data of RPG Maker XP, VX or VX Ace", "rxdata rvdata rvdata2"),
];
/// Old exporters give text in columns the ending xls.
const TABLE_ENDINGS: [&str; 8] = ["", "csv", "tsv", "tab", "psv", "txt", "dat", "xls"];
const LINES_SAMPLED: usize = 20;

pub(crate) fn refuse(
    _: &mut Draft<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
) -> Result<Option<ImportReport>, ImportError> {
    if options.separator.is_some() {
        return Ok(None);
    }
    let (own, inner) = (source.ending(), ending(stem(source.file_name())));
    // Unity wants any text to end in txt, as in mobs.lua.txt.
    if let Some(name) = by_ending(if own == "txt" { &inner } else { &own }) {
        return Err(ImportError::Unsupported(name));
    }
    let lines =
        source.text()?.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with([';', '#']));
    let lines: Vec<&str> = lines.take(LINES_SAMPLED).collect();
    if let Some(name) = by_content(&lines) {
        return Err(ImportError::Unsupported(name));
    }
    if TABLE_ENDINGS.contains(&own.as_str())
        || TABLE_ENDINGS[1..].contains(&inner.as_str())
        || has_columns(&lines)
    {
        return Ok(None);
    }
    // So that the window offers the choice of a separator.
    source.interpretation().separator = Some(',');
    Err(ImportError::UnknownEnding(own))
}

pub(crate) fn by_ending(ending: &str) -> Option<&'static str> {
    FORMATS.iter().find(|(_, endings)| endings.split(' ').any(|it| it == ending)).map(|(name, _)| *name)
}

fn by_content(lines: &[&str]) -> Option<&'static str> {
    let is_setting =
        |line: &str| line.split_once('=').is_some_and(|(name, _)| !name.contains([',', ';', '\t']));
    match lines.iter().copied().find(|it| !it.starts_with("--") || it.starts_with("---"))? {
        first if first.starts_with("return {") || (first.starts_with("local ") && first.contains("= {")) => {
            Some("Lua")
        }
        first if first.starts_with('[') && first.ends_with(']') && is_setting(lines.get(1)?) => {
            Some("INI files")
        }
        _ => None,
    }
}

/// Whether some sign parts every line alike.
fn has_columns(lines: &[&str]) -> bool {
    [',', ';', '\t', '|'].into_iter().any(|sign| {
        let count =
            |line: &&str| line.split('"').step_by(2).map(|it| it.matches(sign).count()).sum::<usize>();
        let first = lines.first().map_or(0, count);
        first > 0 && lines.len() > 1 && lines.iter().all(|line| count(line) == first)
    })
}
