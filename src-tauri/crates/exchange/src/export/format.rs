use prumo_model::{Id, Kind, Project, Table};

use super::{ExportError, FORMATS, Task};
use crate::writers::rules::Language;

#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// As `--format` and profiles spell it.
    pub name: &'static str,
    pub label: &'static str,
    pub summary: &'static str,
    /// The main file's ending.
    pub ending: &'static str,
    pub kinds: &'static [Kind],
    /// The kinds in words, for messages.
    pub holds: &'static str,
    pub options: &'static [FormatOption],
    /// Each table or curve gets files of its own.
    pub is_file_each: bool,
    pub is_text: bool,
    /// Its purpose is to replace another program's files.
    pub rewrites_originals: bool,
    /// It makes no file of its own, and gives only those of the originals that change.
    pub needs_originals: bool,
    /// That of its rules as code, if it has any.
    pub(crate) language: Option<&'static Language>,
    pub(crate) write: fn(&mut Task<'_>) -> Result<(), ExportError>,
}

/// Choices that rule each other out, each a word and its label. The first is the default.
#[derive(Clone, Copy, Debug)]
pub struct FormatOption {
    pub label: &'static str,
    pub choices: &'static [(&'static str, &'static str)],
}

impl Format {
    /// What most formats are: one text file that holds anything.
    pub(crate) const USUAL: Self = Self {
        name: "",
        label: "",
        summary: "",
        ending: "",
        kinds: &[Kind::Constant, Kind::Table, Kind::Curve],
        holds: "tables, curves and constants",
        options: &[],
        is_file_each: false,
        is_text: true,
        rewrites_originals: false,
        needs_originals: false,
        language: None,
        write: |_| Ok(()),
    };

    pub fn named(name: &str) -> Result<&'static Self, ExportError> {
        let known = || FORMATS.iter().map(|format| format.name).collect::<Vec<_>>().join(", ");
        let format = FORMATS.iter().find(|format| format.name.eq_ignore_ascii_case(name));
        format.ok_or_else(|| ExportError::UnknownFormat { found: name.to_owned(), known: known() })
    }

    /// As it is for some things: rules alone are one file of code.
    pub fn for_things(self, project: &Project, things: &[Id]) -> Self {
        let is_code = !things.is_empty() && things.iter().all(|it| project.kind_of(*it).is_ok_and(is_rule));
        self.language.filter(|_| is_code).map_or(self, |it| Self {
            ending: it.ending,
            is_file_each: false,
            ..self
        })
    }

    /// The one that writes a table back into the files that it came from.
    pub fn for_source_of(table: &Table) -> Option<&'static Self> {
        FORMATS.iter().find(|it| it.rewrites_originals && table.source.split('/').next() == Some(it.name))
    }

    pub(crate) fn option_words(&self) -> impl Iterator<Item = &'static str> {
        self.options.iter().flat_map(|option| option.choices).map(|(word, _)| *word)
    }

    /// One word for each of the format's options.
    pub fn choose(&self, words: &[String]) -> Result<Vec<&'static str>, ExportError> {
        if let Some(found) = words.iter().find(|it| !self.option_words().any(|word| word == *it)) {
            let known = match self.option_words().collect::<Vec<_>>().join(", ") {
                words if words.is_empty() => "It has none.".to_owned(),
                words => format!("It has {words}."),
            };
            return Err(ExportError::UnknownOption { format: self.label, found: found.clone(), known });
        }
        let choose = |option: &FormatOption| {
            let all = option.choices.iter().map(|(word, _)| *word);
            let mut given = all.clone().filter(|word| words.iter().any(|it| it == word));
            match (given.next(), given.next()) {
                (Some(one), Some(other)) => Err(ExportError::ClashingOptions(one, other)),
                (word, _) => Ok(word.or(all.clone().next()).unwrap_or_default()),
            }
        };
        self.options.iter().map(choose).collect()
    }
}

/// It has no values, and is exported only as code.
pub(super) fn is_rule(kind: Kind) -> bool {
    matches!(kind, Kind::Rule | Kind::Scenario)
}
