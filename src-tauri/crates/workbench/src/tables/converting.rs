//! The changes to a column that rewrite its cells, each with a preview: a new type, and a first formula.

use prumo_formula::decimal_text;
use prumo_model::{Column, ColumnType, Draft, Entry, Id, Project, Slot, Table, Typing, json_number};
use prumo_words::counted;

use super::{Reader, require_column};
use crate::api::{CellExample, Edited, FormulaPreview, Input, PercentChoice, TypeChange, TypePreview};
use crate::editing::{Done, assign, changes_label, new_problems};
use crate::{Answer, Workbench};

const EXAMPLES: usize = 8;

impl Workbench {
    pub fn preview_type(&self, change: TypeChange) -> Answer<TypePreview> {
        let (state, column) = (self.state()?, &change.column);
        let (old_table, old) = require_column(&state.project, column)?;
        let after = state.suppose(|draft| change_type(draft, &change, self.typing()).map(drop))?;
        let (table, new) = require_column(&after.project, column)?;
        let before = Reader::new(&state.project, old_table, old, self.typing());
        let reader = Reader::new(&after.project, table, new, self.typing());

        let mut preview = TypePreview {
            converted: 0,
            failing: 0,
            examples: Vec::new(),
            notes: type_notes(&state.project, &after.project, new.id),
            percent: percent_choice(&before, change.column_type, self.typing()),
        };
        for (old_row, row) in
            old_table.rows().zip(table.rows()).filter(|(row, _)| before.as_entry(row) != Entry::Blank)
        {
            let Err(error) = reader.value(row) else {
                preview.converted += 1;
                continue;
            };
            preview.failing += 1;
            if preview.examples.len() < EXAMPLES {
                preview.examples.push(CellExample {
                    key: row.key.to_string(),
                    text: before.text(old_row),
                    outcome: error.cause(),
                });
            }
        }
        Ok(preview)
    }

    pub fn change_type(&self, change: TypeChange) -> Answer<Edited> {
        self.edit(|draft| {
            let slot = change_type(draft, &change, self.typing())?;
            Ok(Done::labelled(changes_label(draft, &[slot])))
        })
    }

    /// Of replacing what was typed, whether or not that is asked for.
    pub fn preview_formula(&self, column: String, formula: String) -> Answer<FormulaPreview> {
        let (state, typing) = (self.state()?, self.typing());
        let (old_table, old) = require_column(&state.project, &column)?;
        let slot = Slot::new(old.id, "formula");
        let after = state.suppose(|draft| assign(draft, &slot, &Input::Text(formula), typing))?;
        let (table, new) = require_column(&after.project, &column)?;
        let before = Reader::new(&state.project, old_table, old, typing);
        let reader = Reader::new(&after.project, table, new, typing);
        let typed = || old_table.rows().filter(|row| *before.typed(row) != Entry::Blank);
        let example = |row: &prumo_model::TableRow| CellExample {
            key: row.key.to_string(),
            text: before.text(row),
            outcome: if reader.value(row).is_ok() { reader.label(row) } else { "Error".to_owned() },
        };
        Ok(FormulaPreview {
            typed: typed().count() as u32,
            error: table.rows().find_map(|row| reader.value(row).err()).map(|error| error.cause()),
            examples: typed().take(EXAMPLES).map(example).collect(),
        })
    }

    /// Gives a typed column a formula. With `keeps_values`, what was typed stays, as overrides.
    pub fn set_first_formula(&self, column: String, formula: String, keeps_values: bool) -> Answer<Edited> {
        self.edit(|draft| {
            let (table, column) = require_column(draft.base(), &column)?;
            let slot = Slot::new(column.id, "formula");
            if keeps_values {
                draft.enter(column.id, "formula", &formula, self.typing())?;
                let cell =
                    |row: &prumo_model::TableRow| (row.id, column.id, table.entry(row, column.id).clone());
                draft.set_cells(&table.rows().map(cell).collect::<Vec<_>>())?;
            } else {
                assign(draft, &slot, &Input::Text(formula), self.typing())?;
            }
            Ok(Done::labelled(changes_label(draft, &[slot])))
        })
    }
}

fn change_type(draft: &mut Draft<'_>, change: &TypeChange, typing: Typing) -> Answer<Slot> {
    let (table, old) = require_column(draft.base(), &change.column)?;
    let wanted = change.column_type;
    draft.enter(old.id, "type", wanted.name(), typing)?;
    if change.as_points && wanted == ColumnType::Percent {
        let cells = bare_numbers(table, old).map(|(row, it)| (row, old.id, Entry::Number(hundredths(it))));
        draft.set_cells(&cells.collect::<Vec<_>>())?;
        for (field, number) in
            [("default", bare_number(old, &old.default)), ("min", old.min), ("max", old.max)]
        {
            number.map_or(Ok(()), |it| draft.set(old.id, field, json_number(hundredths(it))))?;
        }
    }
    Ok(Slot::new(old.id, "type"))
}

/// A number without a percent sign, which does not say whether it counts hundredths.
fn bare_number(column: &Column, entry: &Entry) -> Option<f64> {
    let text = column.column_type.text(entry, Typing::Script);
    Typing::Script.number(&text, false).filter(|_| !text.contains('%'))
}

/// A computed column has none: its overrides must stay in step with its formula.
fn bare_numbers<'a>(table: &'a Table, column: &'a Column) -> impl Iterator<Item = (Id, f64)> {
    let rows = table.rows().filter(|_| column.formula.is_none());
    rows.filter_map(|row| Some((row.id, bare_number(column, table.entry(row, column.id))?)))
}

/// Moves the decimal point, since dividing 1.1 by 100 does not give 0.011.
fn hundredths(points: f64) -> f64 {
    Typing::Script.number(&format!("{}%", decimal_text(points)), false).unwrap_or(points / 100.0)
}

fn percent_choice(before: &Reader<'_>, wanted: ColumnType, typing: Typing) -> Option<PercentChoice> {
    let numbers = bare_numbers(before.table, before.column).map(|(_, number)| number);
    let largest = numbers.max_by(|a, b| a.abs().total_cmp(&b.abs()));
    let largest = largest.filter(|it| *it != 0.0 && wanted == ColumnType::Percent)?;
    Some(PercentChoice {
        example: typing.text(largest, false),
        as_points: typing.text(hundredths(largest), true),
        as_fraction: typing.text(largest, true),
        // A share of up to 300%, such as a critical hit's, is common.
        is_likely_points: largest.abs() > 3.0,
    })
}

fn type_notes(before: &Project, after: &Project, id: Id) -> Vec<String> {
    let Some(column) = after.table_of(id).and_then(|table| table.column(id)) else { return Vec::new() };
    let other = column.other_table().and_then(|table| after.name_of(table));
    let labels: Vec<&str> = column.labels.iter().map(|label| label.name.as_str()).collect();
    let outcome = match (column.column_type, other) {
        (ColumnType::Enum, _) if !labels.is_empty() => Some(format!(
            "It gets {}: {}.",
            counted(labels.len(), "label"),
            prumo_words::shorten(&labels.join(", "), 200)
        )),
        (ColumnType::Reference, Some(table)) => {
            Some(format!("It refers to {table}. You can choose another table afterwards."))
        }
        (ColumnType::Children, Some(table)) => Some(format!("Its rows are kept in the table {table}.")),
        _ => None,
    };
    let broken = new_problems(before, after).into_iter().filter(|problem| problem.place.column != Some(id));
    outcome
        .into_iter()
        .chain(broken.take(EXAMPLES).map(|it| format!("{} would fail: {}", it.place.label, it.error.cause())))
        .collect()
}
