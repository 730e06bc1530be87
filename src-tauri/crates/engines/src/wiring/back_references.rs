//! A list that is kept the other way round: each row of a loot table names the monster that drops it.

use prumo_formula::name;
use prumo_model::{Column, ColumnType, Table};
use prumo_present::Answer;

use super::connecting::Editor;
use super::guessing::{table_like, table_of_keys};
use super::links::{Link, Wiring};

/// A column of another table whose cells name the rows of this one.
#[derive(Clone, Copy)]
pub(crate) struct BackReference<'a> {
    pub table: &'a Table,
    pub column: &'a Column,
}

impl BackReference<'_> {
    pub fn label(&self) -> String {
        format!("{}, by {}", self.table.name, self.column.heading())
    }

    fn formula(&self) -> String {
        let [table, column] = [&self.table.name, &self.column.name].map(|it| name::quote_member(it));
        format!("[it for it in project.{table} if it.{column} == this]")
    }
}

impl<'a> Wiring<'a> {
    fn references_from(&self, link: &Link<'a>, table: &'a Table) -> impl Iterator<Item = BackReference<'a>> {
        let (project, own) = (self.project, link.part.table);
        let takes_list = matches!(link.input.column_type, ColumnType::List | ColumnType::Children);
        let is_other =
            takes_list && table.id != own.id && project.parent_table(table).is_none_or(|it| it.id != own.id);
        let names_it = move |column: &&Column| match column.column_type {
            ColumnType::Reference => column.references == Some(own.id),
            ColumnType::Text | ColumnType::Enum
                if table.key_column != Some(column.id) && column.formula.is_none() =>
            {
                table
                    .rows()
                    .next()
                    .and_then(|row| table.entry(row, column.id).key())
                    .is_some_and(|it| own.row_keyed(&it).is_some())
                    && table_of_keys(project, table, column).is_some_and(|it| it.id == own.id)
            }
            _ => false,
        };
        table
            .columns()
            .filter(move |_| is_other)
            .filter(names_it)
            .map(move |column| BackReference { table, column })
    }

    pub fn back_references(&self, link: &Link<'a>) -> Vec<BackReference<'a>> {
        self.project.tables().flat_map(|table| self.references_from(link, table)).collect()
    }

    /// The one that fills an input.
    pub fn back_reference(&self, link: &Link<'a>) -> Option<BackReference<'a>> {
        let formula = link.formula().filter(|it| it.ends_with("== this]"))?;
        self.back_references(link).into_iter().find(|it| it.formula() == formula)
    }

    /// One that nothing reads, in a table that is called as the input usually is.
    pub fn guessed_back_reference(&self, link: &Link<'a>) -> Option<BackReference<'a>> {
        let is_due =
            link.input.takes_rows() && link.input.is_main && !link.is_filled() && link.guess.is_none();
        let tables: Vec<&Table> = self.project.tables().filter(|_| is_due).collect();
        let usual = format!("{} {}", link.input.names().join(" "), link.input.like.replace('*', ""));
        let is_unread =
            |it: &BackReference<'_>| !it.column.left_out && !self.reach.reads_column(it.column.id);
        self.references_from(link, table_like(&usual, &tables)?).find(is_unread)
    }
}

impl Editor<'_, '_> {
    /// Keys in a column of text become references, or a rename would leave them behind.
    pub(super) fn connect_back(&mut self, link: &Link<'_>, back: BackReference<'_>) -> Answer<()> {
        self.make_reference(back.column.id, link.part.table.id)?;
        self.draft.set(back.column.id, "left_out", false)?;
        let step = link
            .connection
            .as_ref()
            .filter(|it| it.formula.is_some())
            .map_or(&link.input.name, |it| &it.name);
        self.set_step(link.part.table.id, step, back.formula())
    }
}
