//! The changes that the Set-up tab, its dialogs and the findings ask for, by their keys.

use prumo_model::{Draft, Id, Project, Scenario};
use prumo_present::report::{Action, Button, Effect, Options};
use prumo_present::{Answer, Failure};

use super::connecting::{Editor, PartId};
use super::links::{Link, Wiring};
use super::usual::kind;
use super::{Change, Hooks};
use crate::Questions;

/// In place of an id: a table or a column that is yet to be added.
pub(crate) const NEW: &str = "new";

const CHANGES: &[(&str, Change)] = &[
    ("connect", connect),
    ("use_table", use_table),
    ("leave_out", leave_out),
    ("translate", super::words::translate),
];

pub(super) fn hooks(scenario: &Scenario) -> Answer<&'static Hooks> {
    Ok(&crate::named(scenario.engine().name).ok_or_else(Failure::outdated)?.wiring)
}

/// Gives the label of the undo step.
pub fn apply(draft: &mut Draft<'_>, scenario: &Scenario, key: &str, options: &Options) -> Answer<String> {
    let hooks = hooks(scenario)?;
    let forms = hooks.forms.iter().map(|it| (it.noun, it.fill));
    let mut changes = CHANGES.iter().chain(hooks.fixes).copied().chain(forms);
    let (_, change) = changes.find(|it| it.0 == key).ok_or_else(Failure::outdated)?;
    change(&mut Editor { draft, scenario: scenario.id }, options)
}

/// Adds a table of the shape that has a setting's name, and connects it.
pub fn add_table(draft: &mut Draft<'_>, scenario: Id, setting: &str) -> Answer<Id> {
    Editor { draft, scenario }.add_table(setting)
}

pub fn questions(project: &Project, scenario: &Scenario, key: &str, options: &Options) -> Answer<Questions> {
    let form = hooks(scenario)?.forms.iter().find(|it| it.noun == key).ok_or_else(Failure::outdated)?;
    (form.ask)(&Wiring::of(project, scenario), options)
}

pub(super) fn effect<const N: usize>(key: &str, options: [(&str, String); N]) -> Effect {
    Effect::SetUp {
        key: key.to_owned(),
        options: options.into_iter().map(|(key, value)| (key.to_owned(), value)).collect(),
    }
}

pub(crate) fn button<const N: usize>(label: &str, key: &str, options: [(&str, String); N]) -> Button {
    Button::new(label, Action::of(effect(key, options)))
}

impl Link<'_> {
    fn effect(&self, key: &str, (option, value): (&str, String)) -> Effect {
        let (table, kind) = self.part.id();
        effect(
            key,
            [
                ("table", table.to_string()),
                ("kind", kind.into()),
                ("input", self.input.name.clone()),
                (option, value),
            ],
        )
    }

    /// `value` is a column's id, [`NEW`], or empty for none.
    pub(crate) fn connecting(&self, value: impl ToString) -> Effect {
        self.effect("connect", ("value", value.to_string()))
    }

    pub(super) fn translating(&self, word: &str) -> Effect {
        self.effect("translate", ("word", word.to_owned()))
    }
}

pub(super) fn text_in<'a>(options: &'a Options, key: &str) -> &'a str {
    options.get(key).map_or("", String::as_str)
}

pub(super) fn part_in(options: &Options) -> Answer<PartId> {
    Ok((id_in(options, "table")?, &kind(text_in(options, "kind")).name))
}

pub(crate) fn id_in(options: &Options, key: &str) -> Answer<Id> {
    Ok(text_in(options, key).parse()?)
}

impl Editor<'_, '_> {
    /// By the value of a column's picker.
    pub fn choose(&mut self, part: PartId, input: &str, value: &str) -> Answer<()> {
        match value {
            NEW => self.add_column(part, input).map(drop),
            "" => self.connect(part, input, None),
            id => self.connect(part, input, Some(id.parse()?)),
        }
    }
}

fn connect(editor: &mut Editor<'_, '_>, options: &Options) -> Answer<String> {
    let part = part_in(options)?;
    let (input, value) = (text_in(options, "input"), text_in(options, "value"));
    let (what, old) = editor.with(|_, wiring| {
        let link = wiring.link(wiring.part(part)?, input)?;
        Ok((format!("{} of {}", link.input.label, link.part.table.name), link.column().map(|it| it.id)))
    })?;
    editor.choose(part, input, value)?;
    // It would come back at once as a guess.
    old.iter().try_for_each(|column| editor.draft.set(*column, "left_out", value != column.to_string()))?;
    Ok(match value {
        NEW => format!("Add a column for {what}"),
        "" => format!("Disconnect {what}"),
        _ => format!("Connect {what}"),
    })
}

fn use_table(editor: &mut Editor<'_, '_>, options: &Options) -> Answer<String> {
    let setting = text_in(options, "setting");
    match text_in(options, "value") {
        NEW => editor.add_table(setting).map(drop)?,
        "" => editor.use_table(setting, None, false)?,
        id => editor.use_table(setting, Some(id.parse()?), options.contains_key("is_added"))?,
    }
    Ok(format!(
        "Set the {setting} of {}",
        editor.draft.content().name_of(editor.scenario).unwrap_or_default()
    ))
}

fn leave_out(editor: &mut Editor<'_, '_>, options: &Options) -> Answer<String> {
    let column = id_in(options, "column")?;
    editor.draft.set(column, "left_out", true)?;
    Ok(format!("Leave {} out of simulations", editor.draft.content().name_of(column).unwrap_or_default()))
}
