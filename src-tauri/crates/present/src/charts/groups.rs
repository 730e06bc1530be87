//! Rows that share a value, and so a colour or a bar.

use std::collections::HashMap;

use prumo_analysis::Bins;
use prumo_formula::{Value, World, date, number_text};
use prumo_model::{ColumnType, Outcome, Project};

use super::data::{ChartData, Plotted};
use crate::Answer;

/// The palette's size.
pub const MOST_COLORS: usize = 7;

pub(super) struct Groups {
    pub names: Vec<String>,
    /// For each row, its place in `names`.
    pub of_row: Vec<usize>,
}

pub(super) fn words(project: &Project, value: &Outcome) -> String {
    match value {
        Ok(Value::Text(text)) => text.to_string(),
        Ok(Value::Row(row)) => project.key_of(*row).to_owned(),
        Ok(Value::Blank(_)) => "(blank)".to_owned(),
        Ok(other) => other.words(project),
        Err(_) => "(error)".to_owned(),
    }
}

impl Groups {
    /// In the order of an enum's labels, or of the numbers, or else of the rows.
    pub fn by(project: &Project, quantity: &Plotted) -> Self {
        let holds_dates = quantity.column.as_ref().is_some_and(|it| it.column_type == ColumnType::Date);
        let name = |value: &Outcome| {
            let day = value.as_ref().ok().and_then(Value::number).filter(|_| holds_dates);
            day.and_then(date::text).unwrap_or_else(|| words(project, value))
        };
        let names: Vec<String> = quantity.values.iter().map(name).collect();
        let labels = quantity.column.as_ref().map_or(&[][..], |column| &column.labels);
        let rank = |row: usize| {
            let label = labels.iter().position(|label| label.name == names[row]);
            quantity.at(row).or(label.map(|place| place as f64)).unwrap_or(f64::INFINITY)
        };
        let mut rows: Vec<(f64, usize)> = (0..names.len()).map(|row| (rank(row), row)).collect();
        rows.sort_by(|a, b| a.0.total_cmp(&b.0));
        let title = |row: usize| match &quantity.values[row] {
            Ok(Value::Row(named)) => project.title_of(*named).to_owned(),
            _ => names[row].clone(),
        };
        let mut groups = Self { names: Vec::new(), of_row: vec![0; names.len()] };
        let mut places = HashMap::new();
        for (_, row) in rows {
            groups.of_row[row] = *places.entry(&names[row]).or_insert_with(|| {
                groups.names.push(title(row));
                groups.names.len() - 1
            });
        }
        groups
    }

    /// By `across`, or else each row alone.
    pub fn bars(data: &ChartData, across: Option<&Plotted>) -> Self {
        let keys = || Self {
            names: data.rows.iter().map(|row| data.table.title(row).to_owned()).collect(),
            of_row: (0..data.rows.len()).collect(),
        };
        across.map_or_else(keys, |it| Self::by(data.project, it))
    }

    /// No more than there are colours. With nothing to colour by, one group without a name.
    pub fn colors(data: &ChartData) -> Answer<Self> {
        let Some(quantity) = data.optional(&data.chart.color)? else {
            return Ok(Self { names: vec![String::new()], of_row: vec![0; data.rows.len()] });
        };
        let mut groups = Self::by(data.project, &quantity);
        let numbers: Vec<f64> = (0..data.rows.len()).filter_map(|row| quantity.at(row)).collect();
        if groups.names.len() <= MOST_COLORS {
            // "true" alone says nothing in a legend.
            let are_truths = quantity.values.iter().any(|value| matches!(value, Ok(Value::Boolean(_))));
            for (name, prefix) in groups.names.iter_mut().filter(|_| are_truths).filter_map(|name| {
                let prefix =
                    [("true", ""), ("false", "not ")].into_iter().find(|it| it.0 == name.as_str())?.1;
                Some((name, prefix))
            }) {
                *name = format!("{prefix}{}", quantity.label());
            }
        } else if numbers.is_empty() {
            groups.names.splice(MOST_COLORS - 1.., ["Others".to_owned()]);
            groups.of_row.iter_mut().for_each(|group| *group = (*group).min(MOST_COLORS - 1));
        } else {
            let bins = Bins::round(&numbers, MOST_COLORS - 2);
            let range = |ends: &[f64]| format!("{} to {}", number_text(ends[0]), number_text(ends[1]));
            groups.names = bins.edges.windows(2).map(range).collect();
            let rest = groups.names.len();
            groups.names.extend((numbers.len() < data.rows.len()).then(|| "No number".to_owned()));
            let group = |row| quantity.at(row).map_or(rest, |value| bins.index_of(value));
            groups.of_row = (0..data.rows.len()).map(group).collect();
        }
        Ok(groups)
    }
}
