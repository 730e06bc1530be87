//! A new army battle, which runs at once.

use std::collections::BTreeMap;

use prumo_formula::name;
use prumo_model::engine::SettingKind;
use prumo_model::{Draft, Fields, Gap, Id, Kind, Typing};
use serde::Deserialize;

use crate::api::{Edited, Failure, NewArmyBattle};
use crate::editing::Done;
use crate::{Answer, Workbench};
use prumo_present::show::require;

/// Each is a key, and a number for each column.
type Stacks = Vec<(String, Vec<f64>)>;

#[derive(Deserialize)]
struct Template {
    columns: Vec<String>,
    /// By setting, which also names the table.
    sides: BTreeMap<String, Stacks>,
    rules: BTreeMap<String, String>,
}

impl Workbench {
    pub(crate) fn new_army_battle(&self, NewArmyBattle { name, like }: NewArmyBattle) -> Answer<Edited> {
        self.edit(|draft| {
            let project = draft.base();
            let name = match name.trim() {
                "" => draft.free_name(Kind::Scenario, Id::PROJECT, "battle"),
                name => name.to_owned(),
            };
            let id = draft.add(Kind::Scenario, Id::PROJECT, None, &name, Fields::new())?;
            draft.set(id, "engine", "army")?;
            match like.map(|like| require(&like, |id| project.scenario(id))).transpose()? {
                None => fill(draft, id)?,
                Some(other) => {
                    draft.set(id, "like", other.id.to_string())?;
                    for side in other.engine().settings().filter(|it| matches!(it.kind, SettingKind::Rows)) {
                        draft.set(id, side.name, project.setting_of(other, side.name).to_json())?;
                    }
                }
            }
            Ok(Done { created: Some(id), ..Done::labelled(format!("Add the army battle {name}")) })
        })
    }
}

fn fill(draft: &mut Draft<'_>, scenario: Id) -> Answer<()> {
    let template = include_str!("../../../../../data/new-army.json");
    let Template { columns, sides, rules } = serde_json::from_str(template).map_err(Failure::internal)?;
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
