//! Keeps a scenario reading the same cells when a column that it knows only by its name is renamed.

use std::collections::HashSet;

use prumo_formula::{Outline, Read, name};

use crate::catalog::{Catalog, Node};
use crate::engine::MAPPING_INPUTS;
use crate::{Column, ColumnType, Content, Edit, Formula, Id, Scenario, Table};

impl Content {
    /// Effects name the stats that they change as text, which no rename reaches.
    pub fn effects_change(&self, scenario: &Scenario, wanted: &str) -> bool {
        let tables = self.tables_of(scenario).into_iter().filter_map(|id| self.table(id));
        let roles = scenario.engine().name_lists.iter();
        let mut columns = tables.flat_map(|table| {
            roles
                .clone()
                .filter_map(move |it| Some((table, self.connection(scenario, table, it.names)?.column?.id)))
        });
        columns.any(|(table, column)| {
            let mut texts = table.rows().filter_map(|row| table.entry(row, column).key());
            texts.any(|text| text.split(',').any(|stat| name::same(stat.trim(), wanted)))
        })
    }

    /// Whether `unit.NAME` in a rule may mean something that is not a column.
    pub(super) fn engines_give(&self, catalog: &Catalog, wanted: &str) -> bool {
        self.scenarios().any(|scenario| {
            let live = scenario.engine().row_kinds.iter().flat_map(|kind| kind.live).map(|(it, _)| *it);
            let mappings = scenario.formulas().filter(|(field, _)| Scenario::mapped_table(field).is_some());
            let handles =
                mappings.filter_map(|(field, _)| catalog.handle(&Node::Setting(scenario.id, field.into())));
            let steps = handles.filter_map(|it| catalog.program(it).ok()).flat_map(|it| it.step_names());
            live.chain(steps).any(|it| name::same(it, wanted)) || self.effects_change(scenario, wanted)
        })
    }

    /// The table that a setting names.
    pub fn scenario_table(&self, scenario: &Scenario, setting: &str) -> Option<&Table> {
        let formula = self.giver(scenario, setting)?.own(setting)?.formula()?;
        // A formula that was just typed has no ids yet.
        let by_name = || self.table(self.named(name::path(formula.text.trim())?.first()?)?.id());
        formula.uses.iter().flatten().find_map(|(id, _)| self.table(*id)).or_else(by_name)
    }

    /// The table of the results that the project defines for a scenario.
    pub(crate) fn records_of(&self, scenario: &Scenario) -> Option<&Table> {
        self.scenario_table(scenario, scenario.engine().records?.0)
    }

    pub fn record_names(&self, scenario: &Scenario) -> Vec<&str> {
        self.records_of(scenario).into_iter().flat_map(Table::rows).map(|it| it.key.as_str()).collect()
    }

    /// Whether a scenario reads this table for what players do or should reach, as it does personas.
    pub fn is_assumption(&self, table: Id) -> bool {
        self.scenarios().any(|scenario| {
            let settings = scenario.engine().assumptions.iter();
            settings.filter_map(|it| self.scenario_table(scenario, it)).any(|it| it.id == table)
        })
    }

    /// The columns in which rows of a table are listed by their keys, for an engine to look up.
    pub(crate) fn key_lists(&self, table: Id) -> Vec<Id> {
        let mut columns = Vec::new();
        for scenario in self.scenarios() {
            columns.extend(self.table(table).into_iter().flat_map(|it| self.lists_looked_up(scenario, it)));
            for (setting, roles) in scenario.engine().key_lists {
                if self.scenario_table(scenario, setting).is_none_or(|it| it.id != table) {
                    continue;
                }
                let is_list = |it: &&Column| matches!(it.column_type, ColumnType::List | ColumnType::Text);
                for table in self.tables_of(scenario).into_iter().filter_map(|id| self.table(id)) {
                    let connected =
                        roles.iter().filter_map(|it| self.connection(scenario, table, it.names)?.column);
                    let named = roles.iter().flat_map(|it| it.names).filter_map(|it| table.column_named(it));
                    let lists = connected.chain(named).filter(is_list).map(|it| it.id);
                    columns.extend(lists.filter(|id| table.key_column != Some(*id)));
                }
            }
        }
        columns.sort();
        columns.dedup();
        columns
    }

    /// The tables that a scenario's formulas name, and those that they lead to.
    pub fn tables_of(&self, scenario: &Scenario) -> Vec<Id> {
        let formulas = self.likeness(scenario).flat_map(Scenario::formulas);
        let named = formulas.flat_map(|(field, it)| {
            it.uses.iter().flatten().map(|(id, _)| *id).chain(Scenario::mapped_table(field))
        });
        let mut found: HashSet<Id> = HashSet::new();
        let mut queue: Vec<Id> = named.collect();
        while let Some(id) = queue.pop() {
            if found.insert(id) {
                queue.extend(
                    self.table(id).into_iter().flat_map(|it| it.columns()).filter_map(|it| it.other_table()),
                );
                queue.extend(
                    self.rule(id)
                        .into_iter()
                        .flat_map(|it| it.formula.uses.iter().flatten())
                        .map(|(id, _)| *id),
                );
            }
        }
        self.tables().map(|table| table.id).filter(|id| found.contains(id)).collect()
    }
}

/// A step such as `defense = 0` stands in for a column that the table lacks. Once it has one, the step must not hide it.
pub(super) fn uncover_columns(before: &Content, content: &mut Content, edits: &mut Vec<Edit>) {
    let mut updates = Vec::new();
    for scenario in content.scenarios() {
        for (field, formula) in scenario.formulas() {
            let Some(table) = Scenario::mapped_table(field).and_then(|id| content.table(id)) else {
                continue;
            };
            let is_new =
                |it: &&Column| before.table(table.id).is_some_and(|old| old.column_named(&it.name).is_none());
            let mut text = formula.text.clone();
            for column in table.columns().filter(is_new) {
                let Ok(outline) = Outline::of(&text) else { continue };
                if let Some(line) = outline.step(&column.name).filter(|it| outline.first_term(it) == "0") {
                    text =
                        outline.with_first_term(line, &format!("default({}, 0)", name::quote(&column.name)));
                }
            }
            if text != formula.text {
                // Its ids stay, for the renames that follow.
                let new = serde_json::json!(Formula { text, ..formula.clone() });
                updates.push(Edit::Set {
                    id: scenario.id,
                    field: field.to_owned(),
                    old: serde_json::json!(formula),
                    new,
                });
            }
        }
    }
    edits.extend(updates.into_iter().filter(|edit| content.apply(edit).is_ok()));
}

/// Puts `old = new` atop the table's mapping, where the engine or a rule still asks for the old name.
pub(super) fn keep_names(
    before: &Content,
    content: &mut Content,
    catalog: Catalog,
    edits: &mut Vec<Edit>,
) -> Catalog {
    let renamed = |edit: &Edit| match edit {
        Edit::Set { id, field, .. } if field == "name" => {
            let table = content.table_of(*id)?;
            let (old, new) = (before.name_of(*id)?, &table.column(*id)?.name);
            table.column_named(old).is_none().then(|| (table.id, old.to_owned(), new.clone()))
        }
        _ => None,
    };
    let renames: Vec<_> = edits.iter().filter_map(renamed).collect();
    let count = edits.len();
    for (table, old, new) in renames {
        let field = Scenario::mapping_field(table);
        let users = content.scenarios().filter(|it| {
            content.tables_of(it).contains(&table) && asks_for(content, &catalog, it, (table, &old))
        });
        let mut homes: Vec<Id> = users
            .filter_map(|it| content.giver(it, &field).or(content.likeness(it).last()))
            .map(|it| it.id)
            .collect();
        homes.sort();
        homes.dedup();
        for id in homes {
            let program = catalog
                .handle(&Node::Setting(id, field.as_str().into()))
                .and_then(|it| catalog.program(it).ok());
            if program.is_some_and(|it| it.step_names().any(|step| name::same(step, &old))) {
                continue;
            }
            let stored = content.value(id, &field).unwrap_or_default();
            let text = stored.get("text").and_then(|it| it.as_str()).unwrap_or_default();
            let text = format!("{} = {}\n{text}", name::quote(&old), name::quote(&new));
            let new = serde_json::json!(Formula::new(text.trim_end()));
            let edit = Edit::Set { id, field: field.clone(), old: stored, new };
            edits.extend(content.apply(&edit).is_ok().then_some(edit));
        }
    }
    if edits.len() == count { catalog } else { super::link(content, &catalog, edits) }
}

fn asks_for(content: &Content, catalog: &Catalog, scenario: &Scenario, (table, wanted): (Id, &str)) -> bool {
    let own = content
        .likeness(scenario)
        .flat_map(|it| it.formulas().map(|(field, _)| Node::Setting(it.id, field.into())));
    let nodes = own.chain(content.rules().map(|rule| Node::Thing(rule.id)));
    let mut reads =
        nodes.filter_map(|node| catalog.compiled(catalog.handle(&node)?)).flat_map(|it| &it.reads);
    let has_role = |scenario: &Scenario| {
        let is_home = |setting| content.scenario_table(scenario, setting).is_some_and(|it| it.id == table);
        let kinds =
            scenario.engine().row_kinds.iter().filter(|it| scenario.engine().home_of(it).is_none_or(is_home));
        let names = kinds.flat_map(|it| it.roles).flat_map(|it| it.names).chain(&MAPPING_INPUTS);
        names.into_iter().any(|role| name::same(role, wanted))
    };
    content.likeness(scenario).any(has_role)
        || content.effects_change(scenario, wanted)
        || reads.any(|read| matches!(read, Read::Named(it) if name::same(it, wanted)))
}
