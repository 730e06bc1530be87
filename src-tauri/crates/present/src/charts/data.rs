//! A chart's formulas, worked out for the rows that its filter keeps.

use prumo_chart::Axis;
use prumo_formula::{Compiled, Value, Workspace, name};
use prumo_model::{Chart, Column, ColumnType, Formula, Id, Outcome, Project, Table, TableRow};
use prumo_words::{counted, shorten};

use super::marks::{ChartRow, MarkValue};
use crate::{Answer, Failure, FailureCode};

/// Is told each row, and how many there are, before a formula is computed for it.
pub type OnRow<'a> = &'a dyn Fn(usize, usize);

pub(super) struct ChartData<'a> {
    pub project: &'a Project,
    pub chart: &'a Chart,
    pub table: &'a Table,
    pub rows: Vec<&'a TableRow>,
    pub notes: Vec<String>,
    on_row: OnRow<'a>,
}

/// A column or a formula, with its value in each of the data's rows.
pub(super) struct Plotted {
    pub text: String,
    pub column: Option<Column>,
    pub values: Vec<Outcome>,
    /// Given by the chart, in place of the column's or the formula's own.
    label: Option<String>,
    unit: String,
}

pub(super) fn text_of(formula: &Option<Formula>) -> &str {
    formula.as_ref().map_or("", |formula| formula.text.trim())
}

/// The items of `[attack, defense]`, or else the text alone.
pub(super) fn items_of(project: &Project, chart: &Chart, text: &str) -> Vec<String> {
    let compiled = project.compile(Some(chart.id), text);
    let items = compiled.program.as_ref().ok().and_then(|program| program.item_texts());
    items.unwrap_or(vec![text]).into_iter().filter(|it| !it.is_empty()).map(str::to_owned).collect()
}

impl<'a> ChartData<'a> {
    pub fn new(project: &'a Project, chart: &'a Chart, on_row: OnRow<'a>) -> Answer<Self> {
        let table = chart.table.and_then(|table| project.table(table));
        let table = table.ok_or_else(|| Failure::invalid("Choose the table to chart."))?;
        let mut data =
            Self { project, chart, table, rows: table.rows().collect(), notes: Vec::new(), on_row };
        if data.rows.is_empty() {
            return Err(Failure::invalid(format!("{} has no rows yet.", table.name)));
        }
        if let Some(text) = Some(text_of(&chart.filter)).filter(|text| !text.is_empty()) {
            let filter = data.compiled_quantity(text, project.compile_filter(chart.id, text))?;
            data.require(&filter, "true or false", |value| matches!(value, Value::Boolean(_)))?;
            let mut verdicts = filter.values.iter();
            data.rows.retain(|_| matches!(verdicts.next(), Some(Ok(Value::Boolean(true)))));
        }
        match data.rows.is_empty() {
            true => Err(Failure::invalid("No row passes the filter.")),
            false => Ok(data),
        }
    }

    fn quantity(&self, text: &str) -> Answer<Plotted> {
        self.compiled_quantity(text, self.project.compile(Some(self.chart.id), text))
    }

    /// Fails as `stale` if it reads a simulation that was stopped, or may not be run.
    fn compiled_quantity(&self, text: &str, compiled: Compiled) -> Answer<Plotted> {
        let Self { project, table, .. } = *self;
        let program = compiled.program.map_err(|error| Failure::from(error).within(shorten(text, 40)))?;
        let mut workspace = Workspace::default();
        let run = |(at, row): (usize, &&TableRow)| {
            (self.on_row)(at, self.rows.len());
            match program.run(project, project.formula_row(table, row), &[], &mut workspace) {
                Err(error) if error.is_unsimulated() => {
                    Err(Failure::new(FailureCode::Stale, error.to_string()))
                }
                value => Ok(value),
            }
        };
        let values = self.rows.iter().enumerate().map(run).collect::<Answer<_>>()?;
        let column =
            name::path(text).filter(|path| path.len() == 1).and_then(|it| table.column_named(&it[0]));
        Ok(Plotted {
            text: text.to_owned(),
            column: column.cloned(),
            values,
            label: None,
            unit: String::new(),
        })
    }

    pub fn optional(&self, formula: &Option<Formula>) -> Answer<Option<Plotted>> {
        Some(text_of(formula)).filter(|text| !text.is_empty()).map(|text| self.quantity(text)).transpose()
    }

    /// One or more, with nothing said yet of the rows that lack them.
    pub fn listed(&self, formula: &Option<Formula>, what: &str) -> Answer<Vec<Plotted>> {
        match items_of(self.project, self.chart, text_of(formula)).as_slice() {
            [] => Err(Failure::invalid(format!("Choose {what}."))),
            items => items.iter().map(|text| self.quantity(text)).collect(),
        }
    }

    pub fn numbers(&mut self, formula: &Option<Formula>, what: &str) -> Answer<Vec<Plotted>> {
        let quantities = self.listed(formula, what)?;
        quantities.iter().try_for_each(|quantity| self.require_numbers(quantity))?;
        Ok(quantities)
    }

    pub fn number(&mut self, formula: &Option<Formula>, what: &str) -> Answer<Plotted> {
        let [only] = <[_; 1]>::try_from(self.numbers(formula, what)?)
            .map_err(|_| Failure::invalid(format!("Choose one column or formula as {what}, not a list.")))?;
        Ok(only)
    }

    pub fn across(&mut self, what: &str) -> Answer<Plotted> {
        let mut across = self.number(&self.chart.x, what)?;
        across.name_by(&self.chart.x_title, true);
        Ok(across)
    }

    pub fn require_numbers(&mut self, quantity: &Plotted) -> Answer<()> {
        self.require(quantity, "a number", |value| matches!(value, Value::Number(_)))
    }

    /// Notes the rows whose value is not of the wanted sort, and fails if that is all of them.
    fn require(&mut self, quantity: &Plotted, wanted: &str, suits: impl Fn(&Value) -> bool) -> Answer<()> {
        let mut unfit =
            self.rows.iter().zip(&quantity.values).filter(|(_, it)| !it.as_ref().is_ok_and(&suits));
        let Some((row, value)) = unfit.next() else { return Ok(()) };
        let (count, key, label) = (unfit.count() + 1, &row.key, quantity.label());
        let cause = match value {
            Ok(Value::Blank(_)) => format!("{label} is blank in {key}."),
            Ok(other) => {
                format!("{label} is {} in {key}, not {wanted}.", shorten(&other.words(self.project), 30))
            }
            Err(error) => format!("{label} fails in {key}: {}", error.cause()),
        };
        if count == self.rows.len() {
            return Err(Failure::invalid(format!("No row can be shown: {cause}")));
        }
        self.notes.push(format!("{} left out: {cause}", counted(count, "row")));
        Ok(())
    }

    pub fn row(&self, index: usize, plotted: &Plotted) -> ChartRow {
        ChartRow::new(self.project, self.table, self.rows[index], plotted.column_id(), &plotted.text)
    }
}

impl Plotted {
    /// Takes an axis title's unit, and its words too if it has the axis to itself.
    pub fn name_by(&mut self, title: &str, is_alone: bool) {
        let title = title.trim();
        let (label, unit) =
            title.strip_suffix(')').and_then(|it| it.rsplit_once(" (")).unwrap_or((title, ""));
        (self.label, self.unit) =
            ((is_alone && !label.is_empty()).then(|| label.to_owned()), unit.to_owned());
    }

    pub fn column_id(&self) -> Option<Id> {
        self.column.as_ref().map(|column| column.id)
    }

    pub fn label(&self) -> String {
        let given = self.label.as_deref().or(self.column.as_ref().map(|column| column.heading()));
        given.map_or_else(|| shorten(&self.text, 60), str::to_owned)
    }

    pub fn is_percent(&self) -> bool {
        // A plain column whose own unit is % holds percentage points already.
        let scales = self.unit == "%" && self.column.as_ref().is_none_or(|column| column.unit != "%");
        scales || self.column.as_ref().is_some_and(|column| column.column_type == ColumnType::Percent)
    }

    pub fn unit(&self) -> &str {
        match self.column.as_ref() {
            _ if self.is_percent() => "%",
            _ if !self.unit.is_empty() => &self.unit,
            Some(column) if column.column_type == ColumnType::Duration => "s",
            column => column.map_or("", |column| &column.unit),
        }
    }

    /// As it is plotted: 15% is 15.
    pub fn at(&self, row: usize) -> Option<f64> {
        let Ok(Value::Number(number)) = self.values[row] else { return None };
        Some(if self.is_percent() { number * 100.0 } else { number })
    }

    pub fn title(&self) -> String {
        match self.unit() {
            "" => self.label(),
            unit => format!("{} ({unit})", self.label()),
        }
    }

    pub fn axis(&self, log: bool) -> Axis {
        let whole = (0..self.values.len()).filter_map(|row| self.at(row)).all(|value| value.fract() == 0.0);
        Axis { title: self.title(), log, whole, ..Axis::default() }
    }

    /// Of a value as it is plotted.
    pub fn mark_value(&self, value: f64) -> MarkValue {
        MarkValue { label: self.label(), value, unit: self.unit().to_owned() }
    }
}
