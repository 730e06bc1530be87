//! A column's form, which holds only the settings that its type uses.

use prumo_model::{Column, ColumnType, Entry};

use super::{Fields, section};
use crate::{Choice, Control, Field, Input, Section};

const TYPES: [(ColumnType, &str, &str); 15] = [
    (ColumnType::Whole, "Whole number", "12"),
    (ColumnType::Number, "Decimal", "1.25"),
    (ColumnType::Percent, "Percent", "15%"),
    (ColumnType::Text, "Text", ""),
    (ColumnType::Boolean, "True or false", ""),
    (ColumnType::Enum, "Choice", "One of a list of labels."),
    (ColumnType::Reference, "Reference", "A row of a table. Formulas read through it: weapon.attack."),
    (ColumnType::Curve, "Curve", "Formulas call it: this.xp(level)."),
    (ColumnType::List, "List", "10, 20, 30 or fire, ice"),
    (ColumnType::Date, "Date", "2026-03-01"),
    (ColumnType::Range, "Damage range", "16–26. Formulas read .min, .max and .mean."),
    (ColumnType::Dice, "Dice", "2d6+3. Formulas read .min, .max and .mean."),
    (ColumnType::Duration, "Duration", "90s or 1h 30m. Formulas read seconds."),
    (ColumnType::Formula, "Formula per row", "Each cell holds its own formula, such as a skill's damage."),
    (ColumnType::Children, "Child rows", "Rows that belong to this one, such as a monster's drops."),
];

pub(super) fn sections(fields: &Fields<'_>, column: &Column) -> Vec<Section> {
    let column_type = column.column_type;
    let is_formula_wrong = column.formula.is_some() && fields.problem.is_some_and(|it| !it.has_value);
    let types = TYPES.map(|(it, label, help)| Choice::new(it.name(), label).help(help));
    let mut main = vec![
        fields.text("name", "Name").help("As formulas write it."),
        fields.text("label", "Heading").help("Shown in place of the name."),
        fields.choice("type", "Type", types).error(fields.error().filter(|_| !is_formula_wrong)),
    ];
    main.extend(type_field(fields, column));
    if column_type != ColumnType::Children {
        let formula = fields
            .formula("formula", "Formula")
            .help("Computes every row. Leave it empty to type the cells.");
        main.push(formula.error(fields.error().filter(|_| is_formula_wrong)));
        main.extend(column.formula.is_none().then(|| {
            as_cell(fields, column, "default", "Default", &column.default).help("What a new row starts with.")
        }));
    }
    if column_type.is_numeric() || matches!(column_type, ColumnType::Range | ColumnType::Dice) {
        let bound = |key, label, bound: Option<f64>| match column_type {
            ColumnType::Duration => {
                as_cell(fields, column, key, label, &bound.map_or(Entry::Blank, Entry::Number))
            }
            _ => fields.number(key, label, None, Some("No limit")),
        };
        main.push(bound("min", "Lowest", column.min).help("A value out of bounds is listed as a problem."));
        main.push(bound("max", "Highest", column.max));
        main.push(fields.text("unit", "Unit"));
    }
    if matches!(column_type, ColumnType::Number | ColumnType::Percent | ColumnType::Formula) {
        main.push(fields.number("decimals", "Decimals shown", None, Some("As needed")));
    }
    main.push(fields.note());
    vec![section("main", "Column", main)]
}

fn type_field(fields: &Fields<'_>, column: &Column) -> Option<Field> {
    Some(match column.column_type {
        ColumnType::Enum => fields.field("labels", "Labels", Control::Labels),
        ColumnType::Reference => fields.choice(
            "references",
            "Table",
            fields.project.tables().map(|it| Choice::new(it.id, &it.name)),
        ),
        ColumnType::Text => fields
            .field("icons", "Holds the rows’ icons", Control::Toggle)
            .help("Each is a picture’s path from the project’s folder, or an emoji."),
        ColumnType::Formula => fields
            .text("parameters", "Inputs")
            .help("With inputs, a cell is called: skills.fireball.damage(attack)."),
        _ => return None,
    })
}

/// A field that is typed as the column's cells are.
fn as_cell(fields: &Fields<'_>, column: &Column, key: &str, label: &str, entry: &Entry) -> Field {
    Field { value: Input::Text(column.column_type.text(entry, fields.typing)), ..fields.text(key, label) }
}
