//! The numbers that solving, sweeps and sensitivity move.

use std::collections::HashSet;

use prumo_formula::parse_decimal;
use prumo_model::curve::settings::{self, Scale};
use prumo_model::engine::{self, SettingKind};
use prumo_model::{ColumnType, Entry, Id, Project, Slot, json_number};

/// From this size on, rounding to a whole number loses little.
const FINE: f64 = 20.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Number(Slot),
    /// A factor on every typed-in number of a column.
    Column(Id),
}

/// An input that may move, and how far.
#[derive(Clone, Debug)]
pub struct Variable {
    pub input: Input,
    pub start: f64,
    pub low: f64,
    pub high: f64,
    /// A new value is a multiple of this.
    pub step: Option<f64>,
    /// What a change is measured against: its value, but for a growth of 1.15 only the 0.15.
    pub(crate) size: f64,
    /// It has no value yet, so any is a change.
    is_blank: bool,
    /// It is a cell that came with its column, so it may stay outside the range if nothing needs it to move.
    pub(crate) came_with_column: bool,
    rounding: Rounding,
}

/// What a factor does to the cells that it scales.
#[derive(Clone, Copy, Debug)]
enum Rounding {
    None,
    /// Numbers that a designer would type: round ones stay round, where that loses little.
    Tidy,
    Whole,
}

impl Variable {
    /// How many typed-in numbers change when it moves.
    pub(crate) fn cell_count(&self, project: &Project) -> usize {
        match self.input {
            Input::Number(_) => 1,
            Input::Column(column) => typed_cells(project, column).count(),
        }
    }

    /// Within the range that the input declares, if any. `None` if it cannot hold a number.
    pub fn new(project: &Project, input: Input) -> Option<Self> {
        let slot = match &input {
            Input::Number(slot) => slot.clone(),
            Input::Column(column) => {
                let has_numbers = typed_cells(project, *column).next().is_some();
                return has_numbers.then_some(Self { low: 0.0, ..Self::free(input, 1.0) });
            }
        };
        let mut variable = match project.value(slot.id, &slot.field).ok()? {
            // A computed cell or a curve's level, which the new value would override.
            prumo_model::Json::Null => {
                let computed = project.evaluate(&project.reference(slot.id, &slot.field)).ok();
                let computed = computed.and_then(|value| value.number());
                Self { is_blank: computed.is_none(), ..Self::free(input, computed.unwrap_or(1.0)) }
            }
            typed => Self::free(input, typed.as_f64()?),
        };
        if let Some(constant) = project.constant(slot.id).filter(|_| slot.field == "value") {
            variable.confine(constant.min, constant.max);
        }
        if let Some(column) = slot.field.parse().ok().and_then(|id| project.table_of(id)?.column(id)) {
            variable.confine(column.min, column.max);
            variable.step = (column.column_type == ColumnType::Whole).then_some(1.0);
        }
        let setting = project.scenario(slot.id).and_then(|it| it.engine().setting(&slot.field));
        if let Some(setting) = setting {
            let SettingKind::Number { min, max, scale, .. } = setting.kind else { return None };
            // Its top is only what the engine can take, and no range to search or sweep.
            variable.confine(Some(min), (max <= 1000.0).then_some(max));
            variable.step = (scale == engine::Scale::Whole).then_some(1.0);
        }
        match project.curve(slot.id).and(settings::find(&slot.field)).map(|setting| setting.scale) {
            Some(Scale::Share) => variable.confine(Some(0.0), Some(1.0)),
            Some(Scale::Level | Scale::Whole) => variable.step = Some(1.0),
            Some(Scale::Between(usual, ..)) => {
                variable.size = (variable.start - usual).abs().max(variable.size / 10.0).min(variable.size)
            }
            _ => {}
        }
        Some(variable)
    }

    /// One for each typed-in number of a column, to move on its own.
    pub fn cells(project: &Project, column: Id) -> Vec<Self> {
        let cells =
            typed_cells(project, column).filter_map(|(slot, _)| Self::new(project, Input::Number(slot)));
        cells.map(|cell| Self { came_with_column: true, ..cell }).collect()
    }

    /// The inputs that a target may depend on, nearest first: single numbers, then whole columns.
    pub fn behind(project: &Project, target: Id) -> Vec<Self> {
        let numbers = crate::search::winning_cells(project, target).into_iter();
        let numbers = numbers.chain(project.inputs(target)).chain(project.input_cells(target));
        let mut listed = HashSet::new();
        let numbers = numbers.filter(|slot| listed.insert(slot.clone())).map(Input::Number);
        let columns = project.input_columns(target).into_iter().map(Input::Column);
        numbers.chain(columns).filter_map(|input| Some(Self::new(project, input)?.kept_positive())).collect()
    }

    /// No designer wants a price or a base turned negative unasked.
    pub fn kept_positive(self) -> Self {
        Self { low: if self.start > 0.0 { self.low.max(0.0) } else { self.low }, ..self }
    }

    /// Whether its column holds whole numbers, by its type or by what is typed in it.
    pub fn has_whole_column(&self, project: &Project) -> bool {
        let column = self.column().and_then(|id| project.table_of(id)?.column(id));
        column.is_some_and(|column| {
            let numbers = || typed_cells(project, column.id).map(|(_, number)| number);
            // Only 0 and 1 may as well be chances, or factors that are not tuned yet.
            let looks_whole = || numbers().all(|it| it.fract() == 0.0) && numbers().any(|it| it.abs() > 1.0);
            match column.column_type {
                ColumnType::Whole => true,
                ColumnType::Number => column.formula.is_none() && looks_whole(),
                _ => false,
            }
        })
    }

    /// It then gives only whole numbers; a factor, in the cells that it scales.
    pub fn kept_whole(self) -> Self {
        match self.input {
            Input::Number(_) => Self { step: self.step.or(Some(1.0)), ..self },
            Input::Column(_) => Self { rounding: Rounding::Whole, ..self },
        }
    }

    /// For looking rather than proposing: rounding some cells and not others would change which is best.
    pub fn unrounded(self) -> Self {
        if let Rounding::Tidy = self.rounding { Self { rounding: Rounding::None, ..self } } else { self }
    }

    /// How many steps make up its usual value. HP has many, and a level or a count has few.
    pub fn fineness(&self, project: &Project) -> f64 {
        let mut sizes: Vec<f64> = match self.column() {
            Some(column) => typed_cells(project, column).map(|(_, number)| number.abs()).collect(),
            None => vec![self.start.abs()],
        };
        sizes.sort_by(f64::total_cmp);
        let median = sizes.get(sizes.len() / 2).copied().unwrap_or(0.0);
        if self.step.is_some() || self.has_whole_column(project) { median } else { median.max(FINE) }
    }

    fn free(input: Input, start: f64) -> Self {
        let size = if start == 0.0 { 1.0 } else { start.abs() };
        let (low, high) = (f64::NEG_INFINITY, f64::INFINITY);
        Self {
            input,
            start,
            low,
            high,
            step: None,
            size,
            is_blank: false,
            came_with_column: false,
            rounding: Rounding::Tidy,
        }
    }

    fn confine(&mut self, low: Option<f64>, high: Option<f64>) {
        (self.low, self.high) = (low.unwrap_or(self.low), high.unwrap_or(self.high));
        if let (0.0, Some(low), Some(high)) = (self.start, low, high) {
            self.size = if low < high { (high - low) / 2.0 } else { 1.0 };
        }
    }

    /// The row and the column, if it is a cell.
    pub fn cell(&self) -> Option<(Id, Id)> {
        let Input::Number(slot) = &self.input else { return None };
        Some((slot.id, slot.field.parse().ok()?))
    }

    /// The column that it scales, or is a cell of.
    pub fn column(&self) -> Option<Id> {
        if let Input::Column(column) = self.input { Some(column) } else { Some(self.cell()?.1) }
    }

    pub(crate) fn is_in_range(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Whether its range holds a multiple of its step.
    pub fn has_values(&self) -> bool {
        self.is_in_range(self.on_step(self.start))
    }

    /// The nearest value that it may take. Staying where it is needs no step.
    pub fn allow(&self, value: f64) -> f64 {
        let inside = value.max(self.low).min(self.high).clamp(f64::MIN, f64::MAX);
        let stays_outside = self.came_with_column && (value - self.start).abs() < (value - inside).abs();
        if inside == self.start || stays_outside { self.start } else { self.on_step(inside) }
    }

    /// Its lower end, and then every step up to its higher end.
    pub fn steps(&self) -> impl Iterator<Item = f64> {
        let step = self.step.unwrap_or(f64::INFINITY);
        // To the digits of the larger term, which drops binary noise where a sum comes to 0.
        let scale = libm::pow(10.0, 12.0 - libm::log10(self.low.abs().max(step)).floor());
        let value = move |at: u32| in_digits(((self.low + f64::from(at) * step) * scale).round() / scale, 14);
        (0..u32::MAX).map(value).take_while(|value| *value <= self.high)
    }

    /// The nearest multiple of its step within its range.
    pub fn on_step(&self, value: f64) -> f64 {
        let Some(step) = self.step else { return value.max(self.low).min(self.high) };
        let steps = |value: f64| in_digits(value / step, 14);
        in_digits(steps(value).round().max(steps(self.low).ceil()).min(steps(self.high).floor()) * step, 14)
    }

    /// A share of its size lower and higher: by at least a step, if its range allows.
    pub(crate) fn nudged(&self, share: f64) -> [f64; 2] {
        let by = (self.size * share).max(self.step.unwrap_or(0.0));
        [-by, by].map(|by| self.allow(in_digits(self.start + by, 12)))
    }

    /// The fields that it sets.
    pub fn slots(&self, project: &Project) -> Vec<Slot> {
        match &self.input {
            Input::Number(slot) => vec![slot.clone()],
            Input::Column(column) => typed_cells(project, *column).map(|(slot, _)| slot).collect(),
        }
    }

    /// The numbers that change when it takes a value.
    pub fn changes(&self, project: &Project, value: f64) -> Vec<(Slot, f64)> {
        match &self.input {
            _ if value == self.start && !self.is_blank => Vec::new(),
            Input::Number(slot) => vec![(slot.clone(), value)],
            Input::Column(column) => {
                let scaled = |cell: Self| {
                    let product = cell.start * value;
                    let rounded = match self.rounding {
                        Rounding::None => in_digits(product, 14),
                        Rounding::Tidy if cell.start.fract() != 0.0 || product.abs() < FINE => {
                            in_digits(product, 4)
                        }
                        Rounding::Tidy | Rounding::Whole => product.round(),
                    };
                    cell.changes(project, cell.allow(rounded))
                };
                Self::cells(project, *column).into_iter().flat_map(scaled).collect()
            }
        }
    }
}

fn typed_cells(project: &Project, column: Id) -> impl Iterator<Item = (Slot, f64)> {
    project.table_of(column).into_iter().flat_map(move |table| {
        table.rows().filter_map(move |row| match table.entry(row, column) {
            Entry::Number(number) => Some((Slot::new(row.id, column), *number)),
            _ => None,
        })
    })
}

/// The project with each variable at its value, unless one cannot be stored.
pub fn what_if(project: &Project, variables: &[Variable], values: &[f64]) -> Option<Project> {
    let mut draft = project.draft();
    for (variable, value) in variables.iter().zip(values) {
        for (slot, number) in variable.changes(project, *value) {
            draft.set(slot.id, &slot.field, json_number(number)).ok()?;
        }
    }
    Some(draft.finish().project)
}

/// Rounded to so many significant digits.
pub(crate) fn in_digits(value: f64, digits: usize) -> f64 {
    parse_decimal(&format!("{value:.*e}", digits.max(1) - 1), 0).unwrap_or(value)
}
