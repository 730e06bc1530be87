use prumo_formula::{date, number_text, parse_decimal};
use prumo_model::{ColumnType, Entry, TableRow};

use super::{NewCell, store};
use crate::api::{Edited, Failure, FillMode, Selection};
use crate::tables::Reader;
use crate::{Answer, Workbench};

impl Workbench {
    pub fn fill(&self, selection: Selection, mode: FillMode) -> Answer<Edited> {
        self.edit_block(&selection, |draft, block| {
            let cells: Vec<NewCell> = block.editable().flat_map(|it| filled(it, &block.rows, mode)).collect();
            if cells.is_empty() && mode == (FillMode::Series { seeds: None }) {
                return Err(Failure::invalid(
                    "A series goes on into empty cells. Select its first values and the empty cells below them.",
                ));
            }
            store(draft, "Fill", block.table, &cells)
        })
    }
}

fn filled(reader: &Reader<'_>, rows: &[&TableRow], mode: FillMode) -> Vec<NewCell> {
    let entries: Vec<&Entry> = rows.iter().map(|row| reader.typed(row)).collect();
    // The last rows may be new, and hold only what a new row starts with.
    let is_key = reader.table.key_column == Some(reader.column.id);
    let is_new = |row: &&&TableRow| {
        let entry = reader.typed(row);
        *entry == Entry::Blank
            || *entry == reader.column.default
            || (is_key && row.key.starts_with("new_row"))
    };
    let first_new = rows.len() - rows.iter().skip(1).rev().take_while(is_new).count();
    let is_empty = |at: usize| at >= first_new || *entries[at] == Entry::Blank;
    let (seed_count, overwrites) = match mode {
        FillMode::Down => (1, true),
        FillMode::Series { seeds: Some(count) } => (count.max(1) as usize, true),
        FillMode::Series { seeds: None } => ((0..rows.len()).take_while(|at| !is_empty(*at)).count(), false),
    };
    let Some(seeds) = entries.get(..seed_count).filter(|it| !it.is_empty()) else { return Vec::new() };
    let series = Series::of(seeds, reader.column.column_type).filter(|_| mode != FillMode::Down);
    let cell = |at: usize| {
        let entry = series.as_ref().and_then(|series| series.at(at));
        (rows[at].id, reader.column.id, entry.unwrap_or_else(|| seeds[at % seeds.len()].clone()))
    };
    (seeds.len()..rows.len()).filter(|at| overwrites || is_empty(*at)).map(cell).collect()
}

/// Numbers that carry on, and how to write each.
struct Series {
    first: f64,
    step: Step,
    form: Form,
}

enum Step {
    Add(f64),
    Multiply(f64),
}

#[derive(PartialEq)]
enum Form {
    Number,
    Whole,
    Date,
    /// Text that ends in a number, such as `wave_01`: what is before it, and its least count of digits.
    Counted(String, usize),
}

fn split(entry: &Entry, column_type: ColumnType) -> Option<(f64, Form)> {
    match (entry, column_type) {
        (Entry::Number(number), ColumnType::Whole) => Some((*number, Form::Whole)),
        (Entry::Number(number), _) => Some((*number, Form::Number)),
        (Entry::Text(text), ColumnType::Date) => Some((date::parse(text)?, Form::Date)),
        (Entry::Text(text), ColumnType::Text | ColumnType::Reference) => {
            let (stem, digits) = text.split_at(text.trim_end_matches(|c: char| c.is_ascii_digit()).len());
            let width = if digits.starts_with('0') { digits.len() } else { 1 };
            Some((digits.parse::<u32>().ok()?.into(), Form::Counted(stem.to_owned(), width)))
        }
        _ => None,
    }
}

impl Series {
    /// Three or more numbers in one ratio go on multiplying. Any others go on by their average step.
    fn of(seeds: &[&Entry], column_type: ColumnType) -> Option<Self> {
        let (numbers, mut forms): (Vec<f64>, Vec<Form>) =
            seeds.iter().map(|seed| split(seed, column_type)).collect::<Option<_>>()?;
        // `w_09` and `w_10` are one series, written as the first is.
        forms.dedup_by(|a, b| {
            matches!((&*a, &*b), (Form::Counted(a, _), Form::Counted(b, _)) if a == b) || a == b
        });
        let (Ok([form]), Some(&first), Some(&last)) =
            (<[Form; 1]>::try_from(forms), numbers.first(), numbers.last())
        else {
            return None;
        };
        let is_geometric =
            |ratio: f64| numbers.windows(2).all(|pair| (pair[1] / pair[0] / ratio - 1.0).abs() < 1e-9);
        let step = match numbers[..] {
            [_] => Step::Add(if column_type == ColumnType::Percent { 0.01 } else { 1.0 }),
            [_, second, _, ..] if is_geometric(second / first) => Step::Multiply(second / first),
            _ => Step::Add((last - first) / (numbers.len() - 1) as f64),
        };
        Some(Self { first, step, form })
    }

    fn at(&self, at: usize) -> Option<Entry> {
        let number = match self.step {
            Step::Add(step) => self.first + step * at as f64,
            Step::Multiply(ratio) => self.first * ratio.powi(i32::try_from(at).ok()?),
        };
        let number = parse_decimal(&number_text(number), 0)?;
        Some(match &self.form {
            Form::Number => Entry::Number(number),
            Form::Whole => Entry::Number(number.round()),
            Form::Date if self.first.fract() != 0.0 => Entry::Text(date::text_with_time(number)?.into()),
            Form::Date => Entry::Text(date::text(number)?.into()),
            Form::Counted(stem, width) => {
                Entry::Text(format!("{stem}{:0width$}", number.round().abs()).into())
            }
        })
    }
}
