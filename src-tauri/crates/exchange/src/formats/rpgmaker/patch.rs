//! From a row's cells to its record's values. One that means the same as before is not touched.

use prumo_formula::{Value, number_text};
use prumo_model::{Column, Id, Json, Project, Table, TableRow, json_number};

use super::classes::{XP_PARAMETERS, follows_xp_formula};
use super::field::{Field, Holds, NORMAL_ATTACK, source_of};
use super::game::Game;
use super::schema::{SCRIPT, SCRIPT_PATH};
use super::script;
use super::write::number;
use crate::export::conclude;
use crate::{ExportError, plan};

pub(super) struct Patcher<'a> {
    project: &'a Project,
    pub game: &'a Game<'a>,
    /// The columns that were asked for. A table with none of them here has all of its own written.
    columns: &'a [Id],
    /// The cell in hand.
    place: String,
    warnings: Vec<String>,
    /// Each with its place.
    errors: Vec<(String, String)>,
}

impl<'a> Patcher<'a> {
    pub fn new(project: &'a Project, game: &'a Game<'a>, columns: &'a [Id]) -> Self {
        Self { project, game, columns, place: String::new(), warnings: Vec::new(), errors: Vec::new() }
    }

    pub fn finish(self) -> Result<Vec<String>, ExportError> {
        conclude(self.warnings, self.errors)
    }

    fn column<'t>(&self, table: &'t Table, source: &str) -> Option<&'t Column> {
        let has_choice = || self.columns.iter().any(|id| table.column(*id).is_some());
        plan::column_from(table, source).filter(|it| self.columns.contains(&it.id) || !has_choice())
    }

    fn warn(&mut self, warning: impl std::fmt::Display) {
        self.warnings.push(format!("{}: {warning}", self.place));
    }

    pub fn outdated(&mut self, table: &Table, parent: &str) {
        self.place.clone_from(&table.name);
        self.warn(format!("The game's list for {parent} has changed since the import, and was left alone."));
    }

    /// `strays` are rows without a record, with what to do about them, and `gone` are records without a row.
    pub fn unmatched(&mut self, table: &Table, (strays, remedy): (&[String], &str), gone: &[String]) {
        self.place.clone_from(&table.name);
        if !strays.is_empty() {
            let rows = plan::some_of(strays);
            self.warn(format!("There is no record to write into, so the game will lack {rows}. {remedy}"));
        }
        if !gone.is_empty() {
            self.warn(format!(
                "Deleted rows stay in the game: {}. Clear them in RPG Maker too.",
                plan::some_of(gone)
            ));
        }
    }

    pub fn record<'f>(
        &mut self,
        fields: impl Iterator<Item = &'f Field>,
        table: &Table,
        row: &TableRow,
        record: &mut Json,
        is_weapon_slot: bool,
    ) {
        let original = record.clone();
        for field in
            fields.filter(|it| !matches!(it.holds, Holds::Subject(_) | Holds::Damage) && it.name != SCRIPT)
        {
            let Some(column) = self.column(table, field.name) else { continue };
            self.place = format!("{}.{}.{}", table.name, row.key, column.name);
            let value = match self.project.cells(table, column.id)(row) {
                Ok(value) => value,
                Err(error) => {
                    self.errors.push((self.place.clone(), error.to_string()));
                    continue;
                }
            };
            // A kind comes before the fields that depend on it, so this is the new one.
            let old = original.pointer(field.path).filter(|_| field.when.holds(record, is_weapon_slot));
            let Some(old) = old.filter(|old| !old.is_null()) else {
                if !matches!(value, Value::Blank(_)) {
                    self.warn("This record has no such value in the game, so it was not written.");
                }
                continue;
            };
            let new = self.value(field, column, &value, old);
            let is_new = |new: &Json| new != old && (!new.is_number() || new.as_f64() != old.as_f64());
            if let Some((new, place)) = new.filter(is_new).zip(record.pointer_mut(field.path)) {
                *place = new;
            }
        }
    }

    /// `None` keeps the old one.
    fn value(&mut self, field: &Field, column: &Column, value: &Value, old: &Json) -> Option<Json> {
        let words = if let Value::Blank(_) = value { String::new() } else { value.words(self.project) };
        let new = match (field.holds, value) {
            (Holds::Text, _) => {
                return (old.as_str().map(str::trim) != Some(words.trim())).then(|| words.into());
            }
            (Holds::Boolean, Value::Boolean(truth)) => Some((*truth).into()),
            (Holds::Number, Value::Number(number)) => Some(json_number(*number)),
            (Holds::Whole(min, max), Value::Number(number)) => {
                Some(self.whole(&[(*number, old)], min, max).remove(0))
            }
            (Holds::Percent, Value::Number(share)) if old.as_f64().map(|it| it / 100.0) == Some(*share) => {
                return None;
            }
            (Holds::Percent, Value::Number(share)) => {
                Some(self.whole(&[(share * 100.0, old)], 0, 100).remove(0))
            }
            (Holds::Choice(_) | Holds::Named(_), _) => column.label_named(&words).and_then(|label| {
                let code = if label.number == NORMAL_ATTACK { -1 } else { i64::from(label.number) };
                let is_known = match field.holds {
                    Holds::Choice(codes) => codes.iter().any(|(known, _)| *known == code),
                    _ => label.number <= NORMAL_ATTACK,
                };
                (is_known || *old == code).then(|| code.into())
            }),
            (Holds::Row(other), Value::Blank(_)) => {
                let named = self.game.file(other)?.records().any(|(id, _)| *old == id);
                // Only gear can be taken off: the game fails on a troop's member or an action that is nothing.
                (!named).then(|| old.clone()).or_else(|| field.path.is_empty().then(|| 0.into()))
            }
            (Holds::Row(other), _) => plan::table_from(self.project, &source_of(other))
                .filter(|table| column.references == Some(table.id))
                .and_then(|table| number(table, table.row_keyed(&words)?, "id"))
                .filter(|id| {
                    self.game.file(other).is_some_and(|file| file.slots.get(*id).is_some_and(Json::is_object))
                })
                .map(Json::from),
            (Holds::XpCurve, Value::Object(_)) => return self.xp(&words, old),
            (Holds::StatCurve(min, max), Value::Object(_)) => return self.levels(&words, old, min, max),
            _ => None,
        };
        if new.is_none() {
            let what = if words.is_empty() { "a blank" } else { &words };
            self.warn(format!("RPG Maker cannot hold {what} here, so the game keeps what it had."));
        }
        new
    }

    /// Takes new values, each with its old one, and warns once for them all.
    fn whole(&mut self, values: &[(f64, &Json)], min: i32, max: i32) -> Vec<Json> {
        let mut changed = values.iter().filter(|(new, old)| old.as_f64() != Some(*new)).map(|(new, _)| *new);
        let round =
            |number: f64| self.project.arithmetic().round(number, prumo_formula::Rounding::Nearest, 0);
        let written = |(new, old): &(f64, &Json)| match old.as_f64() {
            Some(number) if number == *new || number == round(*new) => (*old).clone(),
            _ => json_number(round(*new)),
        };
        let written = values.iter().map(written).collect();
        let fraction = changed
            .clone()
            .find(|it| (it - round(*it)).abs() > 1e-9)
            .map(|it| [it, round(it)].map(number_text));
        let beyond =
            changed.find(|it| !(f64::from(min)..=f64::from(max)).contains(&round(*it))).map(number_text);
        if let Some([exact, rounded]) = fraction {
            self.warn(format!("RPG Maker holds whole numbers here, so {exact} was written as {rounded}."));
        }
        if let Some(number) = beyond {
            self.warn(format!(
                "{number} was written, but RPG Maker's editor only holds {min} to {max} here."
            ));
        }
        written
    }

    /// Two columns stand for one script. `imported` tells which was edited, and an edited script wins.
    pub fn damage(&mut self, table: &Table, row: &TableRow, record: &mut Json, imported: &Json) {
        let (typed, formula) = (self.column(table, SCRIPT), self.column(table, "damage"));
        let (Some(old), Some(Json::String(present))) =
            (imported.pointer(SCRIPT_PATH).and_then(Json::as_str), record.pointer_mut(SCRIPT_PATH))
        else {
            return;
        };
        let typed = typed.and_then(|it| self.project.cells(table, it.id)(row).ok());
        let formula = formula.and_then(|it| {
            self.place = format!("{}.{}.{}", table.name, row.key, it.name);
            table.entry(row, it.id).formula().or(it.formula.as_ref())
        });
        let new = match (typed, formula) {
            (Some(Value::Text(typed)), _) if typed.trim() != old.trim() => Some(typed.to_string()),
            (_, Some(formula)) if script::translate(old).as_ref() != Some(&formula.text) => {
                script::translate_back(&formula.text, old)
            }
            _ => Some(old.to_owned()),
        };
        match new {
            Some(new) => *present = new,
            None => self.warn("This formula was not written, as it is more than plain arithmetic. Write it in damage_script."),
        }
    }

    fn xp(&mut self, name: &str, old: &Json) -> Option<Json> {
        let curve = self.project.content().curve(self.project.named(name)?.id())?;
        if !follows_xp_formula(curve) {
            self.warn(format!("RPG Maker holds only the four parameters of its own XP formula, and {name} no longer follows that."));
        }
        let mut new = old.clone();
        for ((parameter, min, max), value) in XP_PARAMETERS.into_iter().zip(new.as_array_mut()?) {
            if let Some(number) = curve.params.get(parameter) {
                self.place = format!("{name}.{parameter}");
                *value = self.whole(&[(*number, value)], min, max).remove(0);
            }
        }
        Some(new)
    }

    fn levels(&mut self, name: &str, old: &Json, min: i32, max: i32) -> Option<Json> {
        let (reader, old) = (self.project.curve(self.project.named(name)?.id())?, old.as_array()?);
        let mut values = Vec::new();
        for (level, old) in (0..).zip(old) {
            let value = match level > 0 && reader.curve.levels().contains(&level) {
                true => reader
                    .value(level)
                    .map_err(|error| self.errors.push((format!("{name}({level})"), error.to_string())))
                    .ok(),
                false => old.as_f64(),
            };
            values.push((value?, old));
        }
        let last = old.len().saturating_sub(1);
        if reader.curve.start_level > 1 || (reader.curve.end_level as usize) < last {
            self.warn(format!(
                "{name} lacks some of the levels 1 to {last}. The game keeps what it had for those."
            ));
        }
        Some(self.whole(&values, min, max).into())
    }
}
