//! Writes the formulas, and the values that were held back with them, into the project.

use std::collections::HashMap;

use prumo_formula::{Arithmetic, Value, date, decimal_text, name};
use prumo_model::{ColumnType, Draft, Entry, Formula, ModelError};
use prumo_words::counted;

use super::book::{Book, Stored};
use super::homes::{DAY, Home, Homes, Kinds};
use super::translate::Translations;
use crate::Notes;

pub(super) struct Writer<'a> {
    pub book: &'a Book,
    pub homes: &'a Homes,
    pub translations: &'a Translations,
}

/// Whether the designer typed it in Prumo. Such a formula outlasts any import.
fn is_designers(formula: &Formula) -> bool {
    formula.original.is_none()
}

/// Whether it stands for a workbook's formula, and not for a text or a blank.
fn is_translated(formula: &Formula) -> bool {
    formula.original.as_ref().is_some_and(|it| !it.is_empty())
}

/// A value that its column can hold only as a formula, such as `x` among numbers.
fn held_as_formula(text: String) -> Entry {
    Entry::Formula(Formula { text, original: Some(String::new()), ..Formula::default() }.into())
}

impl Writer<'_> {
    pub fn write_constants(&self, draft: &mut Draft<'_>, notes: &mut Notes) -> Result<(), ModelError> {
        for (at, constant) in self.homes.constants.iter().enumerate() {
            let new = self.entry(Home::Constant(at), None);
            let old = draft.content().constant(constant.id).and_then(|it| it.value.formula());
            let Some(old) =
                old.filter(|it| is_designers(it) || !(constant.is_own || new.formula().is_some()))
            else {
                draft.set(constant.id, "value", new.to_json())?;
                continue;
            };
            let is_same = match (&new, draft.base().value_of(constant.id)) {
                (Entry::Formula(new), _) => new.text == old.text,
                (Entry::Number(theirs), Ok(Value::Number(ours))) => Arithmetic::Paper.equal(ours, *theirs),
                _ => true,
            };
            let what = if new.formula().is_some() { "formula" } else { "value" };
            notes
                .extend((!is_same).then(|| {
                    format!("{} keeps its formula. Ignored its {what} in the file.", constant.name)
                }));
        }
        Ok(())
    }

    pub fn write_column(
        &self,
        draft: &mut Draft<'_>,
        table: usize,
        column: usize,
        notes: &mut Notes,
    ) -> Result<(), ModelError> {
        let (placed, own) = (&self.homes.tables[table], &self.homes.tables[table].columns[column]);
        let missing = || ModelError::Missing(own.id);
        let mut entries: Vec<Entry> = (0..placed.rows.len())
            .map(|row| self.entry(Home::Cell { table, column, row }, Some(own.column_type)))
            .collect();
        let has_formulas = entries.iter().any(|it| it.formula().is_some_and(is_translated));
        let shared = shared_formula(&mut entries, &own.name);

        let before = draft.content().table(placed.id).ok_or_else(missing)?.clone();
        if let Some(old) = before
            .column(own.id)
            .ok_or_else(missing)?
            .formula
            .as_ref()
            .filter(|it| is_designers(it) || !has_formulas)
        {
            let differs = shared.is_none_or(|it| it.text != old.text);
            notes.extend(differs.then(|| {
                format!("{} keeps its formula, and does not take what the workbook has.", own.name)
            }));
            return Ok(());
        }
        draft.set(own.id, "formula", serde_json::json!(shared))?;
        // With no stored values, only the translation tells what the column holds.
        let found = [(Kinds::TEXT, ColumnType::Text), (Kinds::TRUTH, ColumnType::Boolean)]
            .into_iter()
            .find(|it| it.0 == own.kinds());
        if let Some((_, column_type)) = found.filter(|_| own.is_new && own.column_type == ColumnType::Number)
        {
            draft.set(own.id, "type", column_type.name())?;
        }

        let (field, mut kept) = (own.id.to_string(), 0);
        for (row, new) in placed.rows.iter().zip(entries) {
            let old = before.entry(before.row(row.id).ok_or_else(missing)?, own.id);
            let text = new.formula().filter(|it| it.frozen.is_none()).map(|it| it.text.as_str());
            if old.formula().is_some_and(|it| is_designers(it) || (is_translated(it) && !has_formulas)) {
                kept += usize::from(old.formula().map(|it| it.text.as_str()) != text);
                continue;
            }
            let new = match &shared {
                Some(shared) if text == Some(&shared.text) => Entry::Blank,
                Some(_) if new == Entry::Blank => held_as_formula("blank()".to_owned()),
                _ => new,
            };
            if new != *old {
                draft.set(row.id, &field, new.to_json())?;
            }
        }
        notes.extend((kept > 0).then(|| {
            format!(
                "{} keeps the formula in {}, whatever the workbook has there.",
                own.name,
                counted(kept, "cell")
            )
        }));
        Ok(())
    }

    /// What a cell would hold if its column had no formula.
    fn entry(&self, home: Home, column_type: Option<ColumnType>) -> Entry {
        let at = self.homes.address(home);
        let (value, text) = match self.homes.stored(self.book, home) {
            Stored::Date(day) if let Some(text) = date::text(day).filter(|_| day.fract() == 0.0) => {
                let value = if column_type == Some(ColumnType::Date) {
                    Some(Entry::Text(text.as_str().into()))
                } else {
                    None
                };
                (value, format!("date({})", name::quote_text(&text)))
            }
            Stored::Number(number) | Stored::Date(number) | Stored::Time(number) => {
                let number =
                    if self.homes.is_time(home) { (number * DAY * 1000.0).round() / 1000.0 } else { number };
                (Some(Entry::Number(number)), decimal_text(number))
            }
            Stored::Text(text) => (Some(Entry::Text(text.as_str().into())), name::quote_text(&text)),
            Stored::Truth(truth) => (Some(Entry::Boolean(truth)), truth.to_string()),
            Stored::Error(error) => (None, format!("error({})", name::quote_text(&error))),
            Stored::Blank | Stored::Missing => (Some(Entry::Blank), "blank()".to_owned()),
        };
        let (Some(translation), Some(formula)) = (self.translations.get(&home), self.book.formula(at)) else {
            return value
                .filter(|it| column_type.is_none_or(|of| of.suits(it)))
                .unwrap_or_else(|| held_as_formula(text));
        };
        let (text, frozen) =
            translation.clone().map_or_else(|cause| (text, Some(cause)), |text| (text, None));
        Entry::Formula(
            Formula { text, uses: None, original: Some(self.book.formula_text(formula)), frozen }.into(),
        )
    }
}

/// The formula that was filled down, if it spares the column more cells than it makes into exceptions.
fn shared_formula(entries: &mut [Entry], column: &str) -> Option<Formula> {
    let live =
        |entry: &'_ Entry| entry.formula().filter(|it| is_translated(it) && it.frozen.is_none()).cloned();
    let mut counts: HashMap<&str, (usize, usize)> = HashMap::new();
    for (at, formula) in entries.iter().enumerate().filter_map(|(at, it)| Some((at, it.formula()?))) {
        if is_translated(formula) && formula.frozen.is_none() {
            counts.entry(&formula.text).or_insert((0, at)).0 += 1;
        }
    }
    let (count, at) = counts.into_values().max_by_key(|(count, at)| (*count, std::cmp::Reverse(*at)))?;
    let typed = entries.iter().filter(|it| it.formula().is_none()).count();
    let mut shared = live(&entries[at]).filter(|_| 2 * count > entries.len() || count > typed.max(1))?;
    if let Some(text) = live(&entries[0]).and_then(|first| with_start(&shared.text, &first.text, column)) {
        let old = std::mem::replace(&mut shared.text, text);
        let joined = entries
            .iter_mut()
            .enumerate()
            .filter(|(at, it)| *at == 0 || it.formula().is_some_and(|it| it.text == old));
        let entry = Entry::Formula(shared.clone().into());
        joined.for_each(|(_, it)| *it = entry.clone());
    }
    Some(shared)
}

/// A running total's first row has a value where the others read the row above: `gold + prev(total, start_gold)`.
fn with_start(shared: &str, first: &str, column: &str) -> Option<String> {
    let column = name::quote(column);
    let previous = format!("prev({column}, 0)");
    let rest = first.strip_prefix(shared.split_once(&previous)?.0)?;
    let start = &rest[..rest.find(|c: char| !c.is_alphanumeric() && !"_.".contains(c)).unwrap_or(rest.len())];
    let is_alike = !start.is_empty() && !shared.contains('"') && shared.replace(&previous, start) == first;
    is_alike.then(|| shared.replace(&previous, &format!("prev({column}, {start})")))
}
