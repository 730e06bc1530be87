use prumo_formula::{date, number_text, parse_decimal};
use prumo_model::{ColumnType, Entry};

use super::{Block, NewCell};
use crate::api::{Edited, Fill, FillMode};
use crate::{Answer, Workbench};

impl Workbench {
    pub fn fill(&self, Fill { selection, mode }: Fill) -> Answer<Edited> {
        let snapshot = self.snapshot()?;
        let block = Block::of(&snapshot, &selection, self.typing())?;
        let seed_count = if let FillMode::Series { seeds } = mode { seeds.max(1) as usize } else { 1 };
        let (seeds, rest) = block.rows.split_at(seed_count.min(block.rows.len()));
        let mut cells: Vec<NewCell> = Vec::new();
        for reader in block.editable() {
            let seeds: Vec<&Entry> = seeds.iter().map(|row| reader.typed(row)).collect();
            let series = Series::of(&seeds, reader.column.column_type).filter(|_| mode != FillMode::Down);
            for (at, row) in (seeds.len()..).zip(rest) {
                let entry = series.as_ref().and_then(|series| series.at(at));
                cells.push((
                    row.id,
                    reader.column.id,
                    entry.unwrap_or_else(|| seeds[at % seeds.len()].clone()),
                ));
            }
        }
        self.store_cells("Fill", block.table, &cells)
    }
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
            Form::Date => Entry::Text(date::text(number)?.into()),
            Form::Counted(stem, width) => {
                Entry::Text(format!("{stem}{:0width$}", number.round().abs()).into())
            }
        })
    }
}
