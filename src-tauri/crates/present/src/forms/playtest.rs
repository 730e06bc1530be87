//! The fields that mark playtest data, and tie it to a target.

use prumo_formula::name;
use prumo_model::{Column, ColumnType, Table, Target};

use super::{Fields, or_none, section};
use crate::report::choices;
use crate::{Choice, Control, Field, Section};

pub(super) fn mark(fields: &Fields<'_>) -> Field {
    fields
        .field("observed", "Playtest data", Control::Toggle)
        .help("What real players did. Imports add to it, and it stays out of exports and patch notes.")
}

/// A column is picked to begin with. That writes a formula, which can then be narrowed.
pub(super) fn observations(fields: &Fields<'_>, target: &Target) -> Option<Section> {
    use ColumnType::{Boolean, Duration, Number, Percent, Whole};
    if let Some(found) = prumo_analysis::observe(fields.project, target) {
        let formula = fields
            .formula("observed", "Observed in playtests")
            .help(
                "A value for each player. A column's unit is converted to the target's. Beside a time to a level, \
                 a blank is a player who did not get there. To narrow it, end with a condition, as in: if p.level == 10].",
            )
            .error(found.as_ref().err().map(|error| error.cause()));
        let statistic =
            fields.choice("observed_as", "Shown as their", choices([("median", "Median"), ("mean", "Mean")]));
        let statistic = found.is_ok_and(|it| !it.follows_target).then_some(statistic);
        return Some(section("playtest", "Playtests", [formula].into_iter().chain(statistic)));
    }
    let offer = |table: &Table, column: &Column| {
        let formula =
            format!("[p.{} for p in {}]", name::quote_member(&column.name), name::quote(&table.name));
        Choice::new(formula, format!("{} in {}", column.heading(), table.name))
    };
    let offers = fields.project.tables().filter(|table| table.observed).flat_map(|table| {
        let columns = table
            .columns()
            .filter(|it| matches!(it.column_type, Number | Whole | Percent | Duration | Boolean));
        let of_events = super::event_log::offers(fields.project, table, target).unwrap_or_default();
        of_events.into_iter().chain(columns.map(move |column| offer(table, column)))
    });
    let mut offers = offers.peekable();
    offers.peek()?;
    let observed = fields.choice("observed", "Observed in playtests", or_none("Nothing", offers));
    Some(section("playtest", "Playtests", [observed]))
}
