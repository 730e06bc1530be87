//! One change to many numbers. The short forms are turned into a formula over `x`, so there is one way to run them.

use prumo_formula::{Arithmetic, Roll, Rounding, Value, Workspace, decimal_text, number_text, parse_decimal};
use prumo_model::{ColumnType, Entry, Project, TableRow, Typing};
use prumo_sim::Simulator;

use super::{Block, NewCell, store};
use crate::api::{BulkPreview, CellExample, Edited, Failure, Selection};
use crate::tables::Reader;
use crate::{Answer, Workbench};

const EXAMPLES: usize = 5;

fn formula(change: &str, column_type: ColumnType, typing: Typing) -> String {
    let change = change.trim();
    let is_share = |text: &str| text.contains('%') && column_type != ColumnType::Percent;
    // Added to a cell, an amount is read as the cell would read it: 5 is 5% of a percent column, and 1m a minute.
    let amount = |text: &str| match column_type.read(text, typing) {
        Entry::Number(number) => Some(decimal_text(number)),
        _ => typing.number(text, false).map(decimal_text),
    };
    let factor = |text: &str| typing.number(text, false).map(decimal_text);
    let lower = change.to_lowercase();
    let rounding = [("round up", "ceil"), ("round down", "floor"), ("round", "round")];
    let rounded = rounding.into_iter().find_map(|(words, function)| {
        let step = lower.strip_prefix(words)?.trim().trim_start_matches("to").trim();
        let step = amount(if step.is_empty() { "1" } else { step })?;
        Some(format!("{function}(x / {step}) * {step}"))
    });
    let (sign, rest) = change.split_at(change.chars().next().map_or(0, char::len_utf8));
    let short = match sign {
        "x" | "X" if rest.trim_start().starts_with(['+', '-']) => None,
        "×" | "*" | "x" | "X" => factor(rest).map(|it| format!("x * {it}")),
        "÷" | "/" => factor(rest).map(|it| format!("x / {it}")),
        "+" | "-" | "−" if is_share(rest) => factor(rest).map(|it| format!("x * (1 {sign} {it})")),
        "+" | "-" | "−" => amount(rest).map(|it| format!("x {sign} {it}")),
        "=" => amount(rest),
        _ => amount(change),
    };
    let is_operation = change.starts_with(['×', '*', '÷', '/', '+', '^']);
    rounded.or(short).unwrap_or_else(|| if is_operation { format!("x {change}") } else { change.to_owned() })
}

/// The cells that change, each with its reader and row.
fn changes<'a>(
    project: &Project,
    block: &'a Block<'a>,
    change: &str,
    typing: Typing,
) -> Answer<Vec<(&'a Reader<'a>, &'a TableRow, Entry)>> {
    let (mut cells, mut workspace) = (Vec::new(), Workspace::default());
    for reader in block
        .editable()
        .filter(|it| it.column.column_type.is_numeric() || it.column.column_type == ColumnType::Range)
    {
        let column_type = reader.column.column_type;
        let program = project
            .compile_for_rows(block.table, &["x".to_owned()], &formula(change, column_type, typing))
            .program?;
        for row in &block.rows {
            let mut run = |x: f64, is_whole: bool| -> Answer<f64> {
                let result = program.run(
                    project,
                    project.formula_row(block.table, row),
                    &[Value::Number(x)],
                    &mut workspace,
                );
                let result = result.map_err(|error| Failure::from(error).within(&row.key))?.number();
                let number = result.ok_or_else(|| Failure::invalid("The change must give a number."))?;
                let number =
                    if is_whole { Arithmetic::Paper.round(number, Rounding::Nearest, 0) } else { number };
                Ok(parse_decimal(&number_text(number), 0).unwrap_or(number))
            };
            let entry = match reader.value(row) {
                Ok(Value::Number(x)) => Entry::Number(run(x, column_type == ColumnType::Whole)?),
                Ok(Value::Text(text)) => {
                    let Some(Roll { min, max, .. }) = Roll::range(&text) else { continue };
                    let is_whole = min.fract() == 0.0 && max.fract() == 0.0;
                    let (a, b) = (run(min, is_whole)?, run(max, is_whole)?);
                    let dash = if text.contains('–') { '–' } else { '-' };
                    Entry::Text(
                        if a == b {
                            number_text(a)
                        } else {
                            format!("{}{dash}{}", number_text(a.min(b)), number_text(a.max(b)))
                        }
                        .into(),
                    )
                }
                _ => continue,
            };
            cells.extend((entry != reader.as_entry(row)).then_some((reader, *row, entry)));
        }
    }
    Ok(cells)
}

impl Workbench {
    pub(crate) fn preview_bulk(&self, selection: Selection, change: String) -> Answer<BulkPreview> {
        self.read_block(&selection, |block| self.preview_of(&block, &change))
    }

    fn preview_of(&self, block: &Block<'_>, change: &str) -> Answer<BulkPreview> {
        let cells = changes(block.project, block, change, self.typing())?;
        let is_computed = |reader: &Reader<'_>, row| {
            reader.typed(row).formula().is_some() || *reader.typed(row) == Entry::Blank
        };
        let example = |(reader, row, entry): &(&Reader<'_>, &TableRow, Entry)| CellExample {
            key: row.key.to_string(),
            text: reader.label(row),
            outcome: reader.write(entry),
        };
        Ok(BulkPreview {
            count: cells.len() as u32,
            overrides: cells.iter().filter(|(reader, row, _)| is_computed(reader, row)).count() as u32,
            examples: cells.iter().take(EXAMPLES).map(example).collect(),
        })
    }

    /// Changes the selected numbers: `× 1.1`, `+ 5`, `-10%`, `round to 5`, or a formula over `x` and the row.
    pub fn bulk(&self, selection: Selection, change: String) -> Answer<Edited> {
        let state = self.state()?;
        self.edit_block(&selection, |draft, block| {
            // The change may read a scenario's result, which a stored project cannot give by itself.
            let simulated = Simulator::of(&state.project).map(|lab| lab.attach(block.project));
            let cells = changes(simulated.as_ref().unwrap_or(block.project), &block, &change, self.typing())?;
            let cells: Vec<NewCell> =
                cells.into_iter().map(|(reader, row, entry)| (row.id, reader.column.id, entry)).collect();
            store(
                draft,
                &format!("Apply {} to", prumo_words::shorten(change.trim(), 30)),
                block.table,
                &cells,
            )
        })
    }
}
