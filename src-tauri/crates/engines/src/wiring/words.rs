//! A table's own words for an engine's choices, such as "todos" for `all_enemies`. The cells stay as they are.

use prumo_formula::{Outline, name};
use prumo_model::{ColumnType, Entry, Scenario};
use prumo_present::report::Options;
use prumo_present::{Answer, Choice, Failure};

use super::connecting::Editor;
use super::edits::{part_in, text_in};
use super::links::{Link, Wiring};
use crate::shapes::labels_of;

/// With more different words than this, a column holds no choices.
const MOST_WORDS: usize = 30;

/// Words, each with the choice that it is taken for, or an empty one.
type Translations = Vec<(String, String)>;

impl<'a> Wiring<'a> {
    /// The stats that an effect can change, as the rules read them.
    pub fn stats(&self) -> Vec<Choice> {
        let mut stats: Vec<Choice> = Vec::new();
        for Link { input, .. } in self.units().flat_map(|it| self.links(it)).filter(|it| it.is_read) {
            let is_stat = input.column_type.is_numeric()
                && (input.role.is_none() || input.is_needed)
                && input.name != "level";
            if is_stat && stats.iter().all(|it| it.value != input.name) {
                stats.push(Choice::new(&input.name, &input.label));
            }
        }
        stats
    }

    /// What an input can be, and each word of its column that is none of those, with what it is taken for.
    pub(super) fn words(&self, link: &Link<'a>) -> Answer<(Vec<Choice>, Translations)> {
        let names_stats = self
            .holder("effects")
            .is_some_and(|it| it.engine().name_lists.iter().any(|it| it.names == link.input.names()));
        let choices =
            match link.input.column.as_deref().filter(|_| link.input.column_type == ColumnType::Enum) {
                Some(shaped) => {
                    labels_of(shaped)?.iter().map(|it| Choice::new(it, prumo_words::title(it))).collect()
                }
                None if names_stats => self.stats(),
                None => Vec::new(),
            };
        let Some(column) = link
            .column()
            .filter(|it| !choices.is_empty() && it.column_type != ColumnType::List && !it.is_callable())
        else {
            return Ok((choices, Vec::new()));
        };
        let outline = Outline::of(
            self.project.scenario_text(self.scenario(), &Scenario::mapping_field(link.part.table.id)),
        )?;
        let known = outline.step(&link.input.name).map(|it| it.translations()).unwrap_or_default();
        let is_understood = |word: &str| {
            choices.iter().any(|it| name::same(&it.value, &word.replace(' ', "_")))
                || (names_stats && self.units().any(|it| self.parts.has(it.table, &[word])))
        };
        let mut words: Translations = Vec::new();
        for word in link.part.table.rows().filter_map(|row| Entry::key(link.part.table.entry(row, column.id)))
        {
            let taken = known.iter().find(|it| it.0 == word).map(|it| it.1.to_owned());
            if words.len() < MOST_WORDS
                && words.iter().all(|it| it.0 != word)
                && (taken.is_some() || !is_understood(&word))
            {
                words.push((word, taken.unwrap_or_default()));
            }
        }
        Ok((choices, words))
    }
}

pub(super) fn translate(editor: &mut Editor<'_, '_>, options: &Options) -> Answer<String> {
    let (part, word, value) = (part_in(options)?, text_in(options, "word"), text_in(options, "value"));
    editor.with(|editor, wiring| {
        let link = wiring.link(wiring.part(part)?, text_in(options, "input"))?;
        let (read, step) =
            (wiring.reading(&link, link.column().ok_or_else(Failure::outdated)?), &link.input.name);
        if link.formula().is_none() {
            editor.set_step(part.0, step, read.clone())?;
        }
        editor.edit_mapping(part.0, |text| {
            let outline = Outline::of(text)?;
            let line = outline.step(step).ok_or_else(Failure::outdated)?;
            let mut words = line.translations();
            words.retain(|it| it.0 != word);
            words.push((word, value));
            Ok(outline.with_translations(line, &read, &words))
        })?;
        Ok(format!("Take {word} in {} for {value}", link.part.table.name))
    })
}
