//! Ranges that run backward, and constants outside their own.

use prumo_formula::{Error, Value};

use crate::{Column, Constant, Entry, Id, Problem, Project, Slot, Thing, Typing};

/// The two fields that hold the ends of a range.
struct Range {
    noun: &'static str,
    min: &'static str,
    max: &'static str,
}

const RANGE: Range = Range { noun: "range", min: "min", max: "max" };
const BAND: Range = Range { noun: "band", ..RANGE };
const MATRIX_BAND: Range = Range { noun: "band of its matrix", min: "matrix_min", max: "matrix_max" };

impl Column {
    pub(crate) fn has_backward_range(&self) -> bool {
        self.min.zip(self.max).is_some_and(|(min, max)| min > max)
    }
}

impl Project {
    /// Those of a thing and of its columns. A curve's are among its faults, since it has no values then.
    pub(crate) fn range_problems(&self, thing: &Thing) -> Vec<Problem> {
        let only = match thing {
            Thing::Constant(it) => self.backward(it.id, &RANGE).or_else(|| self.out_of_range(it)),
            Thing::Target(it) => self.backward(it.id, &BAND),
            Thing::Scenario(it) => self.backward(it.id, &MATRIX_BAND),
            Thing::Table(table) => {
                let columns = table.columns().filter(|column| column.has_backward_range());
                return columns.filter_map(|column| self.backward(column.id, &RANGE)).collect();
            }
            _ => None,
        };
        only.into_iter().collect()
    }

    fn backward(&self, id: Id, range: &Range) -> Option<Problem> {
        let end = |field| self.number_in(&Slot::new(id, field));
        let (min, max) = end(range.min).zip(end(range.max)).filter(|(min, max)| min > max)?;
        let (noun, min, max) = (range.noun, self.bound_text(id, min), self.bound_text(id, max));
        let cause =
            format!("The {noun} runs backward, from {min} down to {max}. Swap its ends, or change one.");
        self.range_problem(id, range.max, cause)
    }

    fn out_of_range(&self, constant: &Constant) -> Option<Problem> {
        constant.min.or(constant.max)?;
        let Ok(Value::Number(value)) = self.value_of(constant.id) else { return None };
        let arithmetic = self.arithmetic();
        let under =
            constant.min.filter(|min| arithmetic.less(value, *min)).map(|min| ("under its lowest", min));
        let over =
            constant.max.filter(|max| arithmetic.less(*max, value)).map(|max| ("over its highest", max));
        let (side, end) = under.or(over)?;
        let (value, end) = (self.bound_text(constant.id, value), self.bound_text(constant.id, end));
        self.range_problem(constant.id, "value", format!("{value} is {side} value, {end}."))
    }

    fn bound_text(&self, id: Id, number: f64) -> String {
        match self.table_of(id).and_then(|table| table.column(id)) {
            Some(column) => column.column_type.text(&Entry::Number(number), Typing::Script),
            None => Typing::Script.text(number, self.is_percent(id, RANGE.min)),
        }
    }

    fn range_problem(&self, id: Id, field: &'static str, cause: String) -> Option<Problem> {
        let (place, error) = (self.place(id)?, Error::new(cause));
        Some(Problem { place, error, count: 1, has_value: true, field: Some(field) })
    }
}
