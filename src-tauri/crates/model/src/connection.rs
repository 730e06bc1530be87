//! Where a scenario takes a role or a stat from, for the rows of one table.
//!
//! A connection is a step of the table's mapping, such as `max_hp = Health`. Like any formula, it holds its column by id.

use prumo_formula::{Base, Line, Outline, name};

use crate::engine::MAPPING_INPUTS;
use crate::{Column, ColumnType, Content, Entry, Formula, Id, Scenario, Table};

#[derive(Clone, Debug)]
pub struct Connection<'a> {
    /// Of the names that were asked for, the one that it has.
    pub name: String,
    /// The column that it is, or that its step begins with.
    pub column: Option<&'a Column>,
    /// Its step's, unless it is the column of its name.
    pub formula: Option<&'a str>,
    /// What its step divides the column by, or 1.
    pub divisor: f64,
}

fn column_behind<'a>(table: &'a Table, outline: &Outline<'_>, line: &Line) -> Option<(&'a Column, Base)> {
    let base = line.base()?;
    let mut earlier = outline.lines().iter().take_while(|it| !std::ptr::eq(*it, line));
    let is_step = earlier.any(|it| it.step.as_ref().is_some_and(|step| name::same(step, &base.name)));
    Some((table.column_named(&base.name).filter(|_| base.is_qualified || !is_step)?, base))
}

impl Content {
    /// The text of a setting or a mapping that a scenario runs with. Empty if it is not given.
    pub fn scenario_text<'a>(&'a self, scenario: &'a Scenario, field: &str) -> &'a str {
        let entry = self.giver(scenario, field).and_then(|it| it.own(field));
        entry.and_then(Entry::formula).map_or("", |it| &it.text)
    }

    /// A step of any of the names goes before a column, as it does for an engine.
    pub fn connection<'a>(
        &'a self,
        scenario: &'a Scenario,
        table: &'a Table,
        names: &[&str],
    ) -> Option<Connection<'a>> {
        let outline = Outline::of(self.scenario_text(scenario, &Scenario::mapping_field(table.id))).ok();
        let by_step = |&name: &&str| {
            let outline = outline.as_ref()?;
            let line = outline.step(name)?;
            let (column, base) = column_behind(table, outline, line).unzip();
            let divisor = base.map_or(1.0, |it| it.divisor);
            Some(Connection { name: name.to_owned(), column, formula: Some(outline.formula(line)), divisor })
        };
        let by_name = |&name: &&str| {
            Some(Connection {
                name: name.to_owned(),
                column: Some(table.column_named(name)?),
                formula: None,
                divisor: 1.0,
            })
        };
        names.iter().find_map(by_step).or_else(|| names.iter().find_map(by_name))
    }

    /// Each step of any mapping that is a column and no more, or a sum that begins with one.
    pub fn connections(&self) -> Vec<(String, &Column)> {
        let of_mapping = |(field, formula): (&str, &Formula)| {
            let (table, outline) =
                (self.table(Scenario::mapped_table(field)?)?, Outline::of(&formula.text).ok()?);
            let step = |line: &Line| {
                Some((line.step.as_ref()?.to_string(), column_behind(table, &outline, line)?.0))
            };
            Some(outline.lines().iter().filter_map(step).collect::<Vec<_>>())
        };
        self.scenarios().flat_map(Scenario::formulas).filter_map(of_mapping).flatten().collect()
    }

    /// The lists whose words a mapping looks up in a table, as in `drops = [items[key] for key in loot]`.
    pub(crate) fn lists_looked_up(&self, scenario: &Scenario, keyed: &Table) -> Vec<Id> {
        let look_up = format!("[{}[", name::quote(&keyed.name));
        let of_mapping = |(field, formula): (&str, &Formula)| {
            let table =
                self.table(Scenario::mapped_table(field)?).filter(|_| formula.text.contains(&look_up))?;
            let outline = Outline::of(&formula.text).ok()?;
            let lines = outline.lines().iter().filter(|it| outline.formula(it).starts_with(&look_up));
            let columns = lines.filter_map(|it| column_behind(table, &outline, it)).map(|it| it.0);
            Some(columns.filter(|it| it.column_type == ColumnType::List).map(|it| it.id).collect::<Vec<_>>())
        };
        scenario.formulas().filter_map(of_mapping).flatten().collect()
    }

    /// The steps that are the same stat as a column or a step, under other names: `attack` for `ATK`, after
    /// `attack = ATK + bonus`.
    pub fn other_names(&self, scenario: &Scenario, stat: &str) -> Vec<String> {
        let mut found: Vec<String> = Vec::new();
        for table in self.tables() {
            let text = self.scenario_text(scenario, &Scenario::mapping_field(table.id));
            // Parsing is slow beside this test, and fights ask as they are set up.
            let Some(outline) =
                name::fold(text).contains(&*name::fold(stat)).then(|| Outline::of(text).ok()).flatten()
            else {
                continue;
            };
            let Some(column) = self.connection(scenario, table, &[stat]).and_then(|it| it.column) else {
                continue;
            };
            for line in outline.lines() {
                let is_it = column_behind(table, &outline, line)
                    .is_some_and(|(it, base)| it.id == column.id && !base.is_converted);
                let step = line
                    .step
                    .as_deref()
                    .filter(|it| is_it && !name::same(it, stat) && !MAPPING_INPUTS.contains(it));
                found.extend(
                    step.filter(|step| !found.iter().any(|it| name::same(it, step))).map(str::to_owned),
                );
            }
        }
        found
    }
}
