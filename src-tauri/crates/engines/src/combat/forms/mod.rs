//! The dialogs that make a skill, an effect or a trigger. Their usual kinds are data: `usual.json`.

mod effect;
mod skill;
mod trigger;

use std::collections::BTreeMap;

use prumo_formula::number_text;
use prumo_model::Id;
use prumo_present::report::Widget;
use prumo_present::{Answer, Failure};
use serde::Deserialize;

use super::units_in;
use crate::wiring::{Cells, Dialog, Editor, Form, Input, Wiring, kind};

pub(super) const FORMS: &[Form] = &[skill::FORM, effect::FORM, trigger::FORM];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Usual {
    skills: Vec<Preset>,
    effects: Vec<Preset>,
    conditions: Vec<Preset>,
    events: Vec<Preset>,
    deeds: Vec<Preset>,
    targets: Vec<(String, String)>,
}

/// One choice of a list. A formula may have a word in braces, which an answer replaces.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Preset {
    title: String,
    /// By input: the cells that it fills, and those that it asks for, with the numbers to start at.
    cells: BTreeMap<String, String>,
    asks: BTreeMap<String, String>,
    has_stat: bool,
    /// The title of the effect that a skill puts on.
    effect: Option<String>,
    /// The place of a skill's usual condition.
    condition: usize,
    formula: String,
    event: String,
    when: String,
    then: String,
    target: String,
}

/// Texts for cells, by input.
type Texts = Vec<(String, String)>;

fn usual() -> Answer<Usual> {
    serde_json::from_str(include_str!("usual.json")).map_err(Failure::internal)
}

/// In the order of their kind's inputs.
fn inputs<'a>(
    of: &str,
    wanted: &'a [(&str, &'a str)],
) -> impl Iterator<Item = (&'a Input, &'a str)> + use<'a> {
    kind(of).inputs.iter().filter_map(|input| Some((input, wanted.iter().find(|it| it.0 == input.name)?.1)))
}

impl Preset {
    fn ask(&self, dialog: &mut Dialog<'_>, of: &str, label: &str) -> Texts {
        let asks: Vec<(&str, &str)> =
            self.asks.iter().map(|(input, value)| (input.as_str(), value.as_str())).collect();
        let mut texts = dialog.numbers(label, &format!("{of} {}", self.title), inputs(of, &asks));
        texts.extend(self.cells.clone());
        texts
    }
}

/// Asks for the share of HP, if a formula has a place for one.
fn with_share(dialog: &mut Dialog<'_>, formula: &str) -> String {
    if !formula.contains("{share}") {
        return formula.to_owned();
    }
    let share = dialog
        .ask(Widget::numeric("share", "Share of HP", "35", true).at(Some(0.35)))
        .number()
        .unwrap_or(0.35);
    formula.replace("{share}", &format!("{}%", number_text(share * 100.0)))
}

fn first_ally(wiring: &Wiring<'_>) -> Option<Id> {
    let allies = units_in(&wiring.setup, &wiring.setup.value("allies").ok()??, None).ok()?;
    Some(wiring.project.row_of(allies.first()?.row)?.1.id)
}

/// Adds a row to the table that a setting names, and gives it with its key.
fn add(
    editor: &mut Editor<'_, '_>,
    (setting, of): (&str, &'static str),
    title: &str,
    texts: &Texts,
) -> Answer<(Cells, String)> {
    let table = editor.table_for(setting)?;
    let cells = Cells { part: (table, of), row: crate::wiring::add_row(editor, table, title)? };
    texts.iter().try_for_each(|(input, text)| cells.put(editor, input, text))?;
    Ok((cells, editor.draft.content().name_of(cells.row).unwrap_or_default().to_owned()))
}
