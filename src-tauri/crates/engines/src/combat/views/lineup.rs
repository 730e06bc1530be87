//! Who fights and where, with the numbers that each unit enters the fight with.

use prumo_formula::{Value, highlight, name};
use prumo_model::{Project, Scenario};
use prumo_present::Answer;
use prumo_present::explain::Subject;
use prumo_present::report::GroupLayout::{Columns, Row, Stack};
use prumo_present::report::{
    Action, Block, Effect, Embedded, Options, ReportCell, ReportRow, TextStyle, Tile,
};
use prumo_present::show::shown;
use prumo_sim::MappedRow;

use super::{SIDES, id_of};
use crate::RunContext;
use crate::combat::declaration::MAX_HP;
use crate::combat::units_in;

const UNITS_LISTED: usize = 100;

pub(super) fn layout(context: &RunContext<'_>, _: &Options) -> Answer<Vec<Block>> {
    let has_grid = context.scenario.engine().sections.iter().any(|it| it.key == "places");
    let side = |(key, level): (&str, &str)| {
        let rows = Embedded::Lineup { key: key.into(), level: level.into(), has_waves: key == "enemies" };
        Stack.of([rows.into(), Block::settings(level)])
    };
    let mut blocks = vec![Embedded::Fault.into()];
    blocks.extend(has_grid.then(|| Embedded::Placement.into()));
    blocks.push(Columns.of(SIDES.map(side)));
    // A side that cannot be read is mended on this tab, which says why beside it.
    blocks.extend(roster(context).unwrap_or_default());
    blocks.extend(has_grid.then(|| Block::settings("places")));
    Ok(blocks)
}

/// What stands after a dot in the scenario's own rules, and in the project's.
fn members_read(project: &Project, scenario: &Scenario) -> Vec<String> {
    let own = scenario.engine().settings().filter(|it| !it.inputs().is_empty());
    let own = own.filter_map(|it| project.scenario_formula(scenario, it.name)?.ok()).map(|it| it.text());
    let mut members = Vec::new();
    for text in own.chain(project.rules().map(|rule| rule.formula.text.as_str())) {
        let words: Vec<&str> = highlight(text).into_iter().map(|(span, _)| &text[span.range()]).collect();
        let after_dot = words.windows(2).filter(|pair| pair[0] == ".");
        members.extend(after_dot.map(|pair| pair[1].trim_matches('`').to_owned()));
    }
    members
}

/// Each different unit, with its HP and the numbers that the rules read of it.
fn roster(context: &RunContext<'_>) -> Answer<Option<Block>> {
    let (project, own) = (context.plain, context.own());
    let setup = context.setup(&own)?;
    let mut units: Vec<(usize, MappedRow)> = Vec::new();
    for (side, (rows, level)) in SIDES.into_iter().enumerate() {
        let Some(value) = setup.value(rows)? else { continue };
        for unit in units_in(&setup, &value, setup.optional(level)?)? {
            if units.len() < UNITS_LISTED && !units.iter().any(|it| it.0 == side && it.1 == unit) {
                units.push((side, unit));
            }
        }
    }
    let mut stats: Vec<String> = Vec::new();
    for member in members_read(project, setup.scenario) {
        let mut known = MAX_HP.names.iter().copied().chain(stats.iter().map(String::as_str));
        let is_number =
            |it: &(usize, MappedRow)| matches!(it.1.get(project, &member), Some(Ok(Value::Number(_))));
        if !known.any(|it| name::same(it, &member)) && units.iter().any(is_number) {
            stats.push(member);
        }
    }
    let line = |(side, unit): &(usize, MappedRow)| {
        let cell = |stat: &str| match unit.get(project, stat) {
            Some(value) => ReportCell::value(Tile::new(context.words, stat, "", shown(project, &value))),
            None => ReportCell::number(""),
        };
        let hp = unit.name_for(project, &MAX_HP).unwrap_or_default();
        let values = [hp].into_iter().chain(stats.iter().map(String::as_str)).map(cell);
        let whose = ReportCell::right(TextStyle::Soft.of(["ally", "enemy"][*side]));
        let subject = Subject::Mapped {
            scenario: setup.scenario.id.to_string(),
            row: id_of(project, unit.row),
            level: Some(SIDES[*side].1.to_owned()),
        };
        let action = Some(Action::of(Effect::Explain { subject }));
        ReportRow { action, ..ReportRow::new(&unit.name, [whose].into_iter().chain(values)) }
    };
    let heading =
        ReportRow::heading("Unit", ["Side", "HP"].into_iter().chain(stats.iter().map(String::as_str)));
    let hint = TextStyle::Hint.of("Those that the rules read. Click a unit to see where they come from.");
    let table = Block::table("Stats", [heading].into_iter().chain(units.iter().map(line)));
    Ok((!units.is_empty()).then(|| Stack.of([Row.of([TextStyle::Title.of("Stats"), hint]), table])))
}
