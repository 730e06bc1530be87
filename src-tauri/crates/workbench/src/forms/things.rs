//! The forms of all but curves.

use prumo_model::{Column, ColumnType, Constant, Entry, Target};

use super::{Fields, section, sliders};
use crate::api::Section;

pub(super) fn project(fields: &Fields<'_>) -> Vec<Section> {
    let arithmetic = [
        ("paper", "As on paper", "Rounding sees through binary noise: floor(90 * (1 - 30%)) is 63."),
        ("double", "As in game code", "Plain 64-bit floats, noise included: the same formula gives 62."),
    ];
    vec![
        section("main", "Project", [fields.text("name", "Title"), fields.note()]),
        section("advanced", "Advanced", [fields.choice("arithmetic", "Arithmetic", arithmetic)]),
    ]
}

pub(super) fn constant(fields: &Fields<'_>, constant: &Constant) -> Vec<Section> {
    let slider = match (&constant.value, constant.min, constant.max) {
        (Entry::Number(value), Some(min), Some(max)) => sliders::between(min, max, None, *value),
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

pub(super) fn table(fields: &Fields<'_>) -> Vec<Section> {
    vec![section("main", "Table", [fields.text("name", "Name"), fields.note()])]
}

pub(super) fn column(fields: &Fields<'_>, column: &Column) -> Vec<Section> {
    let types = [
        (ColumnType::Number, "Number"),
        (ColumnType::Percent, "Percent"),
        (ColumnType::Text, "Text"),
        (ColumnType::Boolean, "True or false"),
    ];
    let (in_formula, in_cells) =
        if column.formula.is_some() { (fields.error(), None) } else { (None, fields.error()) };
    let mut main = vec![
        fields.text("name", "Name").help("As formulas write it."),
        fields.text("label", "Heading").help("Shown in place of the name."),
        fields.choice("type", "Type", types.map(|(it, label)| (it.name(), label, ""))).error(in_cells),
        fields
            .formula("formula", "Formula")
            .help("Computes every row. Leave it empty to type the cells.")
            .error(in_formula),
    ];
    if matches!(column.column_type, ColumnType::Number | ColumnType::Percent) {
        main.push(fields.number("decimals", "Decimals shown", None, Some("As needed")));
        main.push(fields.text("unit", "Unit"));
    }
    main.push(fields.note());
    vec![section("main", "Column", main)]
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
    let is_backward = target.min.zip(target.max).is_some_and(|(min, max)| min > max);
    let backward = is_backward.then(|| "This must not be under the lowest value.".to_owned());
    let main = [
        fields.text("name", "Name"),
        fields
            .formula("formula", "Formula")
            .help("A number to keep in a band, or a condition to keep true.")
            .error(fields.error()),
        fields.number("min", "At least", None, Some("No limit")).unit(&target.unit),
        fields.number("max", "At most", None, Some("No limit")).unit(&target.unit).error(backward),
        fields.text("unit", "Unit"),
        fields.text("group", "Group"),
        fields.text("owner", "Owner"),
        fields.note(),
    ];
    vec![section("main", "Target", main)]
}
