//! Rows and cells as a reader knows them, rather than by their keys.

use prumo_formula::{Value, name};
use prumo_model::{Column, ColumnType, Entry, Id, Project, Table, TableRow, Typing};
use prumo_words::{Words, shorten, with_unit};

const LONGEST_NAME: usize = 60;

fn display_name(table: &Table, row: &TableRow) -> Option<String> {
    table.display_name(row).map(|it| shorten(it, LONGEST_NAME))
}

/// Its display name, or else its key. A bare number says nothing, so that reads "level 12".
fn own_name(table: &Table, row: &TableRow) -> String {
    display_name(table, row).unwrap_or_else(|| match row.key.parse::<f64>() {
        Ok(_) => {
            let column = table.key_column.and_then(|it| table.column(it));
            format!("{} {}", column.map_or("row", Column::heading), row.key)
        }
        Err(_) => row.key.to_string(),
    })
}

/// A cell that holds a word or names a row.
fn word(project: &Project, table: &Table, row: &TableRow, column: &Column) -> Option<String> {
    let is_word = matches!(column.column_type, ColumnType::Reference | ColumnType::Enum | ColumnType::Text);
    let text = table.entry(row, column.id).key().filter(|_| is_word)?;
    let other = column.other_table().and_then(|id| project.table(id));
    let named = other.and_then(|other| Some(own_name(other, other.row_keyed(&text)?)));
    Some(named.unwrap_or_else(|| shorten(&text, LONGEST_NAME)))
}

/// What players call a row. A child row goes by its parent and its first word: "Wolf, Pelt".
pub fn row_name(project: &Project, id: Id) -> String {
    let Some((table, row)) = project.find_row(id) else {
        return project.name_of(id).unwrap_or_default().to_owned();
    };
    let parent = table.parent_column.and_then(|id| word(project, table, row, table.column(id)?));
    let Some((parent, key)) = parent.zip(table.parent_key(row)).filter(|_| table.key_column.is_none()) else {
        return own_name(table, row);
    };
    let mut others = table.columns().filter(|it| Some(it.id) != table.parent_column);
    let own = display_name(table, row).or_else(|| others.find_map(|it| word(project, table, row, it)));
    let place = || {
        let above = table.rows().take_while(|it| it.id != id);
        above.filter(|it| table.parent_key(it).is_some_and(|it| name::same(&it, &key))).count() + 1
    };
    format!("{parent}, {}", own.unwrap_or_else(|| format!("no. {}", place())))
}

/// A cell's value with its unit, whether it was typed or computed, and its number if it is one.
pub fn cell(
    words: Words,
    project: &Project,
    table: &Table,
    row: &TableRow,
    column: &Column,
) -> (String, Option<f64>) {
    let (typed, value) = (table.entry(row, column.id), project.cells(table, column.id)(row));
    let write = |entry: &Entry| column.column_type.text(entry, Typing::Person(words.0));
    let label = || value.as_ref().map_or_else(|_| write(typed), |it| write(&column.entry_for(it, project)));
    let is_typed = typed.formula().is_none() && *typed != Entry::Blank;
    match (&value, column.column_type) {
        (&Ok(Value::Number(number)), ColumnType::Date | ColumnType::Duration) => {
            (label(), (column.column_type == ColumnType::Duration).then_some(number))
        }
        (&Ok(Value::Number(number)), _) => {
            let unit = if column.column_type == ColumnType::Percent { "%" } else { &column.unit };
            let text = match (is_typed, column.column_type) {
                (true, ColumnType::Percent) => label(),
                (true, _) => with_unit(label(), unit),
                // A unit of % on a plain number is only a sign after it.
                (false, ColumnType::Percent) => words.amount(number, unit),
                (false, _) => with_unit(words.number(number), unit),
            };
            (text, Some(number))
        }
        (_, ColumnType::Reference) if is_typed => {
            (word(project, table, row, column).unwrap_or_default(), None)
        }
        (_, ColumnType::Formula) if *typed != Entry::Blank => (write(typed), None),
        _ => (label(), None),
    }
}
