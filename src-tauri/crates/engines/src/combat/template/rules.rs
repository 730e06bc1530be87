//! The mappings and the hit of a first fight, written from the columns that were picked.

use prumo_formula::name;
use prumo_model::{Column, ColumnType, Table};
use prumo_present::{Answer, Failure};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stat {
    /// As the engine or the hits read it.
    pub name: String,
    pub label: String,
    /// What it is in a table that has no column for it. Without this, it needs one.
    pub without: Option<String>,
    /// The step for its dice, which each hit throws. Without this, dice count as their average.
    dice: Option<String>,
    pub columns: Vec<String>,
}

pub(super) fn is_thrown(column: &Column) -> bool {
    matches!(column.column_type, ColumnType::Dice | ColumnType::Range)
}

/// A side's table, and its column for each stat.
pub(super) struct Side<'a> {
    pub table: &'a Table,
    pub columns: Vec<Option<&'a Column>>,
}

impl Side<'_> {
    fn throws(&self, stat: usize) -> bool {
        self.columns[stat].is_some_and(is_thrown)
    }

    /// The steps that give the table the names which the engine and the hits read.
    pub fn mapping(&self, stats: &[Stat], other: &Self) -> Answer<String> {
        let names = stats.iter().flat_map(|it| it.dice.iter().chain([&it.name]));
        // An earlier step of the column's name would hide it.
        let read = |Column { name, .. }: &Column| match names.clone().any(|it| name::same(it, name)) {
            true => format!("this.{}", name::quote_member(name)),
            false => name::quote(name).into_owned(),
        };
        let mut steps = Vec::new();
        for (at, (stat, column)) in stats.iter().zip(&self.columns).enumerate() {
            let lacking = || {
                Failure::invalid(format!(
                    "Choose the column of {} that holds {}.",
                    self.table.name, stat.label
                ))
            };
            let value = match column {
                Some(column) if is_thrown(column) => Some(format!("{}.mean", read(column))),
                Some(column) => (!name::same(&column.name, &stat.name)).then(|| read(column)),
                None => Some(stat.without.clone().ok_or_else(lacking)?),
            };
            steps.extend(value.map(|value| format!("{} = {value}", stat.name)));
            if let Some(step) = stat.dice.as_ref().filter(|_| self.throws(at) || other.throws(at)) {
                let dice = column.filter(|it| is_thrown(it)).map_or(r#""""#.to_owned(), read);
                steps.push(format!("{step} = {dice}"));
            }
        }
        Ok(steps.join("\n"))
    }
}

/// The hit, with a throw wherever it read the average of the attacker's dice.
pub(super) fn throwing(mut hit: String, stats: &[Stat], sides: &[Side; 2]) -> String {
    for (at, Stat { name, dice, .. }) in stats.iter().enumerate() {
        let throw = match (dice, sides.iter().filter(|side| side.throws(at)).count()) {
            (None, _) | (_, 0) => continue,
            (Some(dice), 1) => {
                format!(r#"if(attacker.{dice} == "", attacker.{name}, dice(attacker.{dice}))"#)
            }
            (Some(dice), _) => format!("dice(attacker.{dice})"),
        };
        hit = format!("{name} = {throw}\n{}", hit.replace(&format!("attacker.{name}"), name));
    }
    hit
}
