//! Markdown tables, for a wiki or a design document.

use prumo_formula::{Arithmetic, Rounding, decimal_text};
use prumo_model::{ColumnType, Typing};

use crate::export::{ExportError, Format, Task};
use crate::grid::{Audience, Datum, GridColumn, Shape};

pub(crate) const FORMAT: Format = Format {
    name: "markdown",
    label: "Markdown",
    summary: "Tables for a wiki or a design document.",
    ending: "md",
    write,
    ..Format::USUAL
};

fn write(task: &mut Task<'_>) -> Result<(), ExportError> {
    let mut sections = Vec::new();
    for grid in task.grids(Audience::Cells)? {
        let line = |cell: &dyn Fn(&GridColumn) -> String| {
            format!("| {} |\n", grid.columns.iter().map(cell).collect::<Vec<_>>().join(" | "))
        };
        let mut section = format!("## {}\n\n", escaped(&grid.name));
        section += &line(&|column| escaped(&column.heading));
        section += &line(&|it| {
            if matches!(it.shape(), Shape::Whole | Shape::Number) { "---:" } else { "---" }.into()
        });
        for row in 0..grid.row_count() {
            section += &line(&|column| match &column.values[row] {
                Datum::Number(number) => number_text(*number, column),
                other => escaped(&other.text()),
            });
            task.advance(1)?;
        }
        sections.push(section);
    }
    let stem = task.stem();
    task.add_file(format!("{stem}.md"), sections.join("\n"));
    Ok(())
}

/// With the decimals that the column shows.
fn number_text(number: f64, column: &GridColumn) -> String {
    let is_percent = column.is(ColumnType::Percent);
    let Some(decimals) = column.source.decimals else {
        return if is_percent { Typing::Script.text(number, true) } else { decimal_text(number) };
    };
    let (number, sign) = if is_percent { (number * 100.0, "%") } else { (number, "") };
    // Adding zero takes the sign off a negative number that rounds to nothing.
    let text = decimal_text(Arithmetic::Paper.round(number, Rounding::Nearest, decimals.into()) + 0.0);
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    match usize::from(decimals) {
        places if places > 0 && !text.contains('e') => format!("{whole}.{fraction:0<places$}{sign}"),
        _ => format!("{text}{sign}"),
    }
}

fn escaped(text: &str) -> String {
    let mut out = String::new();
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        match c {
            '_' if before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric) => {
                out.push(c)
            }
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '#' | '$' => {
                out.extend(['\\', c])
            }
            '\n' => out += "<br>",
            _ if c.is_control() || (c.is_whitespace() && (before.is_empty() || after.is_empty())) => {
                out += &format!("&#{};", u32::from(c));
            }
            _ => out.push(c),
        }
    }
    out
}
