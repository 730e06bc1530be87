//! The forms of all but curves and columns.

use prumo_model::{ColumnType, Constant, Entry, Table, Target};

use super::{Fields, described, or_none, section, sliders};
use crate::{Choice, Section};

pub(super) fn project(fields: &Fields<'_>) -> Vec<Section> {
    let arithmetic = [
        ("paper", "As on paper", "Rounding sees through binary noise: floor(90 * (1 - 30%)) is 63."),
        ("double", "As in game code", "Plain 64-bit floats, noise included: the same formula gives 62."),
    ];
    vec![
        section("main", "Project", [fields.text("name", "Title"), fields.note()]),
        section("advanced", "Advanced", [fields.choice("arithmetic", "Arithmetic", described(arithmetic))]),
    ]
}

pub(super) fn constant(fields: &Fields<'_>, constant: &Constant) -> Vec<Section> {
    let slider = match (&constant.value, constant.min, constant.max) {
        (Entry::Number(value), Some(min), Some(max)) if min <= max => {
            sliders::between(min, max, None, *value)
        }
        _ => None,
    };
    let main = [
        fields.text("name", "Name"),
        fields.number("value", "Value", slider, None).unit(&constant.unit).error(fields.error()),
        fields
            .number("min", "Lowest", None, Some("No limit"))
            .help("With both ends of a range, it gets a slider."),
        fields.number("max", "Highest", None, Some("No limit")),
        fields.text("unit", "Unit").help("With %, the value is shown as a percentage."),
        fields.note(),
    ];
    vec![section("main", "Constant", main)]
}

pub(super) fn table(fields: &Fields<'_>, table: &Table) -> Vec<Section> {
    let typed = table.columns().filter(|it| {
        it.formula.is_none()
            && matches!(it.column_type, ColumnType::Text | ColumnType::Whole | ColumnType::Number)
    });
    let columns = typed.map(|column| Choice::new(column.id, column.heading()));
    let keys = fields
        .choice("key_column", "Keys from", or_none("None", columns))
        .help("Formulas and references name a row by this column.");
    vec![section(
        "main",
        "Table",
        [fields.text("name", "Name"), keys, super::playtest::mark(fields), fields.note()],
    )]
}

pub(super) fn rule(fields: &Fields<'_>) -> Vec<Section> {
    let main = [
        fields.text("name", "Name"),
        fields.text("parameters", "Inputs").help("Names, with commas between them."),
        fields
            .formula("formula", "Steps")
            .help("Lines of name = formula, then the result.")
            .error(fields.error()),
        fields.note(),
    ];
    vec![section("main", "Rule", main)]
}

pub(super) fn target(fields: &Fields<'_>, target: &Target) -> Vec<Section> {
    let scopes = fields.project.tables().map(|it| Choice::new(it.id, format!("Each row of {}", it.name)));
    let filter =
        fields.formula("filter", "Only rows where").help("A condition. Left empty, every row counts.");
    let head =
        [fields.text("name", "Name"), fields.choice("table", "Applies to", or_none("One number", scopes))];
    let rest = [
        fields.formula("formula", "Formula").error(fields.error()).help(match target.table {
            Some(_) => "Worked out for each row, as a column is. The row itself is this.",
            None => "A number to keep in a band, or a condition to keep true.",
        }),
        fields.number("min", "At least", None, Some("No limit")).unit(&target.unit),
        fields.number("max", "At most", None, Some("No limit")).unit(&target.unit),
        fields.text("unit", "Unit"),
        fields.text("group", "Group"),
        fields.text("owner", "Owner"),
        fields.note(),
    ];
    [section("main", "Target", head.into_iter().chain(target.table.map(|_| filter)).chain(rest))]
        .into_iter()
        .chain(super::playtest::observations(fields, target))
        .collect()
}
