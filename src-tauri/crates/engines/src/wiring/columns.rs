//! Adds the tables, columns, rows and cells that a connection needs.

use prumo_formula::{Outline, name};
use prumo_model::{ColumnType, Fields, Gap, Id, Kind, ModelError, Typing};
use prumo_present::{Answer, Failure};

use super::connecting::{Editor, PartId};
use crate::shapes::{add_shaped_column, add_shaped_for};

/// One row, whose cells are written by what they are to the scenario.
#[derive(Clone, Copy)]
pub(crate) struct Cells {
    pub part: PartId,
    pub row: Id,
}

/// Adds a row whose key is made from a name, which is also its display name.
pub(crate) fn add_row(editor: &mut Editor<'_, '_>, table: Id, title: &str) -> Answer<Id> {
    let draft = &mut *editor.draft;
    let key = name::fold(&name::from_label(title)).into_owned();
    let found = draft.content().table(table).ok_or(ModelError::Missing(table))?;
    if key.is_empty() || found.row_keyed(&key).is_some() {
        let cause = if key.is_empty() {
            "Give it a name.".to_owned()
        } else {
            format!("{} has a row {key} already.", found.name)
        };
        return Err(Failure::invalid(cause));
    }
    let is_text = |id: &Id| {
        found.column(*id).is_some_and(|it| it.column_type == ColumnType::Text && it.formula.is_none())
    };
    let (key_column, title_column) =
        (found.key_column, found.column_named("name").map(|it| it.id).filter(is_text));
    let is_keyed = key_column.as_ref().is_none_or(is_text);
    let row = draft.add_rows(table, Gap::Last, 1, None)?[0];
    title_column.iter().try_for_each(|it| draft.enter(row, &it.to_string(), title, Typing::Script))?;
    if is_keyed {
        draft.enter(row, &key_column.map_or("name".to_owned(), |it| it.to_string()), &key, Typing::Script)?;
    }
    Ok(row)
}

impl Editor<'_, '_> {
    /// Has a setting name a table, or add one to those that it names.
    pub fn use_table(&mut self, setting: &str, table: Option<Id>, is_added: bool) -> Answer<()> {
        self.with_new_parts(|this, wiring| {
            let new = table.and_then(|it| wiring.project.name_of(it)).map(name::quote).unwrap_or_default();
            let old = wiring.holder(setting).map_or("", |it| wiring.project.scenario_text(it, setting));
            let text = if is_added && !old.is_empty() { format!("[{old}, {new}]") } else { new.into_owned() };
            this.set_rule(wiring, setting, &text)
        })
    }

    pub fn add_table(&mut self, setting: &str) -> Answer<Id> {
        let engine = self.draft.content().scenario(self.scenario).map(|it| it.engine.clone());
        let table = add_shaped_for(self.draft, engine.as_deref(), setting, None, None)?;
        self.use_table(setting, Some(table), false).map(|()| table)
    }

    /// The table that a setting names: or else one that looks like it, or else a new one.
    pub fn table_for(&mut self, setting: &str) -> Answer<Id> {
        let (named, guess) = self.with(|_, wiring| {
            let named = wiring.holder(setting).and_then(|it| wiring.project.scenario_table(it, setting));
            Ok((named.map(|it| it.id), wiring.guessed_table(setting).map(|it| it.id)))
        })?;
        match (named, guess) {
            (Some(table), _) => Ok(table),
            (None, Some(table)) => self.use_table(setting, guess, false).map(|()| table),
            (None, None) => self.add_table(setting),
        }
    }

    /// Makes a column a reference to a table, which may thereby join the scenario.
    pub fn refer(&mut self, column: Id, table: Id) -> Answer<()> {
        self.with_new_parts(|this, _| this.make_reference(column, table))
    }

    pub fn make_reference(&mut self, column: Id, table: Id) -> Answer<()> {
        self.enter(column, "type", ColumnType::Reference.name())?;
        Ok(self.draft.set(column, "references", table.to_string())?)
    }

    /// Adds a column for an input, without connecting it.
    pub fn new_column(&mut self, part: PartId, input: &str) -> Answer<Id> {
        self.with(|this, wiring| {
            let link = wiring.link(wiring.part(part)?, input)?;
            let (table, input) = (link.part.table, &link.input);
            let column = match &input.column {
                Some(shaped) => add_shaped_column(this.draft, table.id, shaped)?,
                None => {
                    let name = this.draft.free_name(Kind::Column, table.id, &input.name);
                    let column = this.draft.add(Kind::Column, table.id, None, &name, Fields::new())?;
                    this.enter(column, "type", input.column_type.name())?;
                    this.enter(column, "note", &input.help).map(|()| column)?
                }
            };
            if let Some(text) = &input.starts_at {
                this.enter(column, "default", text)?;
                table.rows().try_for_each(|row| this.enter(row.id, &column.to_string(), text))?;
            }
            Ok(column)
        })
    }

    /// Where a formula fills the input, that still does for the rows whose cell is blank.
    pub fn add_column(&mut self, part: PartId, input: &str) -> Answer<Id> {
        let old = self.with(|_, wiring| {
            let link = wiring.link(wiring.part(part)?, input)?;
            let old = link.connection.as_ref().zip(link.formula()).filter(|_| link.is_computed());
            if old.is_some() && link.input.takes_rows() {
                let place = format!("{} of {}", link.input.label, link.part.table.name);
                return Err(Failure::invalid(format!(
                    "{place} come from a formula of your own. Add to that under Rules."
                )));
            }
            Ok(old.map(|(connection, formula)| (connection.name.clone(), formula.to_owned())))
        })?;
        let column = self.new_column(part, input)?;
        let Some((step, formula)) = old else {
            return self.connect(part, input, Some(column)).map(|()| column);
        };
        let read = name::quote_member(self.draft.content().name_of(column).unwrap_or_default()).into_owned();
        self.edit_mapping(part.0, |text| {
            let outline = Outline::of(text)?;
            let line = outline.step(&step).ok_or_else(Failure::outdated)?;
            Ok(outline.with_formula(line, &format!("default(this.{read}, {formula})")))
        })?;
        Ok(column)
    }

    /// The column that fills an input: or else one that looks like it, or else a new one.
    pub fn column_for(&mut self, part: PartId, input: &str) -> Answer<Id> {
        let (filling, guess) = self.with(|_, wiring| {
            let link = wiring.link(wiring.part(part)?, input)?;
            let unread = link.connection.as_ref().and_then(|it| it.column);
            let fitting =
                link.guess.or(unread).filter(|it| link.input.fits(wiring.project, link.part.table, it));
            Ok((link.column().map(|it| it.id), fitting.map(|it| it.id)))
        })?;
        match (filling, guess) {
            (Some(column), _) => Ok(column),
            (None, Some(column)) => self.connect(part, input, guess).map(|()| column),
            (None, None) => self.add_column(part, input),
        }
    }
}

impl Cells {
    /// A share is given as a fraction, whatever its column holds. A blank needs no column.
    pub fn put(self, editor: &mut Editor<'_, '_>, input: &str, text: &str) -> Answer<()> {
        if text.is_empty() {
            return Ok(());
        }
        let id = editor.column_for(self.part, input)?;
        editor.with(|editor, wiring| {
            let link = wiring.link(wiring.part(self.part)?, input)?;
            let column = link.part.table.column(id).ok_or(ModelError::Missing(id))?;
            let divisor = link.connection.as_ref().map(|it| it.divisor).filter(|it| *it != 1.0);
            let scaled = text
                .parse::<f64>()
                .ok()
                .zip(divisor)
                .map(|(it, divisor)| prumo_formula::number_text(it * divisor));
            let words = wiring.words(&link)?.1;
            let text = words.iter().find(|it| it.1 == text).map_or(text, |it| &it.0);
            if column.column_type == ColumnType::Enum && column.label_named(text).is_none() {
                let old = column.labels.iter().map(|it| (Some(it.name.as_str()), it.name.as_str()));
                editor.draft.set_labels(id, &old.chain([(None, text)]).collect::<Vec<_>>())?;
            }
            let text = scaled.as_deref().unwrap_or(text);
            if !column.column_type.suits(&column.column_type.read(text, Typing::Script)) {
                let (place, wanted) =
                    (wiring.project.reference(self.row, &id.to_string()), column.column_type.wanted_value());
                return Err(Failure::invalid(format!("{place}: Expected {wanted}, but found {text}.")));
            }
            editor.enter(self.row, &id.to_string(), text)
        })
    }

    /// Adds a key to the row's list, at its front or at its end. `entry` is the kind of a child row, and what names the key there.
    pub fn list(
        self,
        editor: &mut Editor<'_, '_>,
        input: &str,
        key: &str,
        is_first: bool,
        entry: Option<(&'static str, &str)>,
    ) -> Answer<()> {
        let id = editor.column_for(self.part, input)?;
        let (table, column) = editor.draft.content().find_column(id).ok_or(ModelError::Missing(id))?;
        let cell =
            table.row(self.row).map(|row| table.entry(row, id)).ok_or(ModelError::Missing(self.row))?;
        if let Some(children) = column.other_table().filter(|_| column.column_type == ColumnType::Children) {
            let refusal = || {
                Failure::invalid(format!(
                    "{} holds child rows. Add {key} to them in their table.",
                    column.heading()
                ))
            };
            let entry = entry.ok_or_else(refusal)?;
            let gap = if is_first { Gap::First } else { Gap::Last };
            let row = editor.draft.add_rows(children, gap, 1, Some(self.row))?[0];
            return Self { part: (children, entry.0), row }.put(editor, entry.1, key);
        }
        let old = column.column_type.text(cell, Typing::Script);
        let is_reference = column.column_type == ColumnType::Reference;
        let content = editor.draft.content();
        let is_read = || content.users(id).iter().any(|it| content.scenario(it.thing).is_none());
        if column.formula.is_some()
            || cell.formula().is_some()
            || (is_reference && !old.is_empty() && is_read())
        {
            let place = content.reference(self.row, &id.to_string());
            return Err(Failure::invalid(format!(
                "{place} cannot be made a list without changing formulas. Give this to nobody, and add it there."
            )));
        }
        if !(is_reference && old.is_empty()) {
            editor.enter(id, "type", ColumnType::List.name())?;
        }
        let mut keys = Vec::from_iter(Some(old.as_str()).filter(|it| !it.is_empty()));
        keys.insert(if is_first { 0 } else { keys.len() }, key);
        editor.enter(self.row, &id.to_string(), &keys.join(", "))
    }
}
