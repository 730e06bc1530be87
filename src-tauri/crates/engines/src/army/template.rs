//! A new army battle: like another, or from the two small armies in `template.json`.

use std::collections::BTreeMap;

use prumo_formula::name;
use prumo_model::engine::SettingKind;
use prumo_model::{Draft, Fields, Gap, Id, Kind, Project, Typing};
use prumo_present::report::{Options, Widget};
use prumo_present::show::require;
use prumo_present::{Answer, Choice, Failure};
use serde::Deserialize;

use super::declaration::DECLARATION;
use crate::template::{Questions, Template, question};

pub(super) const TEMPLATE: Template = Template {
    noun: "army battle",
    menu_label: "Army &Battle…",
    help: "Stacks of troops, round by round",
    name: "battle",
    ask: |editor, options| {
        Ok(Questions {
            lines: vec![question(start(editor.draft.base(), options))],
            note: None,
            can_create: true,
        })
    },
    fill: |editor, options| fill(editor.draft, editor.scenario, options),
};

/// Each is a key, and a number for each column.
type Stacks = Vec<(String, Vec<f64>)>;

#[derive(Deserialize)]
struct Armies {
    columns: Vec<String>,
    /// By setting, which also names the table.
    sides: BTreeMap<String, Stacks>,
    rules: BTreeMap<String, String>,
}

fn start(project: &Project, options: &Options) -> Widget {
    let others = project.scenarios().filter(|it| it.engine().name == DECLARATION.name);
    let others = others.map(|it| Choice::new(it.id, &it.name).help("Its sides and its rules"));
    let fresh = Choice::new("", "Two small armies").help("New tables and a plain rule, to edit");
    Widget::picker("like", "Starts from", others.chain([fresh]).collect()).read(options)
}

fn fill(draft: &mut Draft<'_>, id: Id, options: &Options) -> Answer<()> {
    let project = draft.base();
    let like = start(project, options).value;
    if like.is_empty() {
        return add_armies(draft, id);
    }
    let other = require(&like, |id| project.scenario(id))?;
    for side in DECLARATION.settings().filter(|it| matches!(it.kind, SettingKind::Rows)) {
        draft.set(id, side.name, project.setting_of(other, side.name).to_json())?;
    }
    Ok(draft.set(id, "like", like)?)
}

fn add_armies(draft: &mut Draft<'_>, scenario: Id) -> Answer<()> {
    let template = include_str!("template.json");
    let Armies { columns, sides, rules } = serde_json::from_str(template).map_err(Failure::internal)?;
    for (setting, stacks) in sides {
        let name = draft.free_name(Kind::Table, Id::PROJECT, &setting);
        add_table(draft, &name, &columns, stacks)?;
        draft.enter(scenario, &setting, &name::quote(&name), Typing::Script)?;
    }
    Ok(rules.iter().try_for_each(|(rule, text)| draft.enter(scenario, rule, text, Typing::Script))?)
}

fn add_table(draft: &mut Draft<'_>, name: &str, columns: &[String], stacks: Stacks) -> Answer<()> {
    let table = draft.add(Kind::Table, Id::PROJECT, None, name, Fields::new())?;
    let key = draft.add(Kind::Column, table, None, "id", Fields::new())?;
    draft.set(key, "type", "text")?;
    draft.set(table, "key_column", key.to_string())?;
    let add = |name: &String| draft.add(Kind::Column, table, None, name, Fields::new());
    let columns = columns.iter().map(add).collect::<Result<Vec<Id>, _>>()?;
    for (row, (name, numbers)) in
        draft.add_rows(table, Gap::Last, stacks.len(), None)?.into_iter().zip(stacks)
    {
        draft.enter(row, &key.to_string(), &name, Typing::Script)?;
        columns
            .iter()
            .zip(numbers)
            .try_for_each(|(column, number)| draft.set(row, &column.to_string(), number))?;
    }
    Ok(())
}
