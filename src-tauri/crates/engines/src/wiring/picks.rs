//! The columns that a **New…** dialog asks for, each prefilled by its guess.

use prumo_model::{Id, Table};
use prumo_present::Choice;
use prumo_present::report::Widget;

use super::connecting::PartId;
use super::edits::NEW;
use super::form::Dialog;
use super::links::{Link, Wiring};
use super::view::column_picker;

/// A column, as its picker gives it, for an input of a table.
pub(crate) struct Pick {
    pub part: PartId,
    pub input: String,
    pub value: String,
    /// It is connected so already.
    pub is_done: bool,
}

#[derive(Default)]
pub(crate) struct Picks(pub Vec<Pick>);

pub(crate) fn table_picker(
    label: &str,
    tables: &[&Table],
    none: Option<&str>,
    usual: Option<&Table>,
) -> Widget {
    let choices =
        tables.iter().map(|it| Choice::new(it.id, &it.name)).chain(none.map(|it| Choice::new("", it)));
    Widget::picker(label, label, choices.collect()).at(none.map(|_| "")).at(usual.map(|it| it.id))
}

impl Picks {
    pub fn chosen(&self, input: &str) -> Option<Id> {
        self.0.iter().find(|it| it.input == input)?.value.parse().ok()
    }

    /// A line with a picker for each of some inputs, filled by the guesses.
    pub fn ask<'a>(
        &mut self,
        wiring: &Wiring<'a>,
        dialog: &mut Dialog<'_>,
        label: &str,
        links: Vec<Link<'a>>,
    ) {
        let field = |link: &Link<'a>| {
            let mut picker = column_picker(wiring, link);
            let named = link
                .connection
                .as_ref()
                .and_then(|it| it.column)
                .filter(|it| link.input.fits(wiring.project, link.part.table, it));
            let back = wiring.guessed_back_reference(link).map(|it| it.column);
            let guess = link.guess.or(named).or(back).map(|it| it.id.to_string());
            let new = link
                .input
                .starts_at
                .as_ref()
                .map(|it| Choice::new(NEW, format!("{it} each, in a new column")));
            // What cannot do without a column starts at a new one, and says so.
            let usual = guess.or(new
                .as_ref()
                .filter(|_| link.input.role.is_some() && !link.is_filled())
                .map(|it| it.value.clone()));
            picker.choices.extend(new);
            (link.input.label.clone(), picker.at(usual))
        };
        let chosen = dialog.ask_all(label, links.iter().map(field).collect());
        self.0.extend(links.iter().zip(chosen).map(|(link, picker)| Pick {
            part: link.part.id(),
            input: link.input.name.clone(),
            is_done: picker.value == column_picker(wiring, link).value,
            value: picker.value,
        }));
    }
}
