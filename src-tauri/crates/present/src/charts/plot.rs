//! What a table's chart shows, and what each of its dots and bars stands for. `chart` draws it.

use prumo_chart::{AnyPlot, Axis, Chart, Item, Series, SeriesRole, Shape};

use super::data::{ChartData, Plotted};
use super::groups::Groups;
use super::marks::{Describe, description};
use crate::{Answer, FailureCode};

pub(super) struct ChartPlot {
    pub chart: AnyPlot,
    pub describe: Describe,
}

pub(super) fn series(names: &[String], role: SeriesRole) -> Vec<Series> {
    names.iter().map(|name| Series::new(name.clone(), role, Vec::new())).collect()
}

/// The values up the side. Several get a colour each; one alone is coloured by its rows' groups.
pub(super) struct Heights {
    pub quantities: Vec<Plotted>,
    pub names: Vec<String>,
    groups: Option<Vec<usize>>,
    title: String,
}

impl Heights {
    pub fn of(data: &mut ChartData<'_>) -> Answer<Self> {
        let title = data.chart.y_title.clone();
        let mut quantities = data.numbers(&data.chart.y, "the values to plot")?;
        let is_alone = quantities.len() == 1;
        quantities.iter_mut().for_each(|quantity| quantity.name_by(&title, is_alone));
        if quantities.len() > 1 {
            return Ok(Self {
                names: quantities.iter().map(Plotted::title).collect(),
                quantities,
                groups: None,
                title,
            });
        }
        let Groups { names, of_row } = Groups::colors(data)?;
        Ok(Self { quantities, names, groups: Some(of_row), title })
    }

    /// A row's values, each with its series.
    pub fn at(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        self.quantities.iter().enumerate().filter_map(move |(index, quantity)| {
            Some((self.groups.as_ref().map_or(index, |groups| groups[row]), quantity.at(row)?))
        })
    }

    pub fn quantity(&self, series: usize) -> &Plotted {
        &self.quantities[if self.groups.is_some() { 0 } else { series }]
    }

    pub fn axis(&self, log: bool) -> Axis {
        let titles: Vec<String> = self.quantities.iter().map(Plotted::title).collect();
        let whole = self.quantities.iter().all(|quantity| quantity.axis(log).whole);
        let title =
            if titles.len() > 1 && !self.title.is_empty() { self.title.clone() } else { titles.join(", ") };
        Axis { title, log, whole, ..Axis::default() }
    }
}

/// A dot for each row and value. As a `Line`, those of one colour are joined.
pub(super) fn dots(data: &mut ChartData<'_>, role: SeriesRole) -> Answer<ChartPlot> {
    let saved = data.chart;
    let (across, heights) = (data.across("the horizontal axis")?, Heights::of(data)?);
    let (x, y) = (across.axis(saved.log_x), heights.axis(saved.log_y));
    let mut chart = Chart { x, y, series: series(&heights.names, role), ..Chart::default() };
    let mut dots = Vec::new();
    for (row, x) in (0..data.rows.len()).filter_map(|row| Some((row, across.at(row)?))) {
        for (series, y) in heights.at(row) {
            chart.items.push(Item::new(series, (x, y), Shape::Dot));
            chart.series[series].points.extend((role == SeriesRole::Line).then_some((x, y)));
            dots.push((row, series, x, y));
        }
    }
    chart.series.extend(behind(data)?);
    let describe = move |item: usize| {
        let (row, series, x, y) = dots[item];
        let up = heights.quantity(series);
        description(&[row], up, vec![across.mark_value(x), up.mark_value(y)])
    };
    Ok(ChartPlot { chart: AnyPlot::Chart(chart), describe: Box::new(describe) })
}

/// The lines of the chart's baseline, under one name in the legend.
fn behind(data: &mut ChartData<'_>) -> Answer<Vec<Series>> {
    let Some(saved) = data.chart.baseline.and_then(|id| data.project.chart(id)) else {
        return Ok(Vec::new());
    };
    let lines = ChartData::new(data.project, saved, &|_, _| ()).and_then(|mut other| {
        let (across, heights) = (other.across("the horizontal axis")?, Heights::of(&mut other)?);
        let mut lines = series(&vec![String::new(); heights.names.len()], SeriesRole::Baseline);
        for (row, x) in (0..other.rows.len()).filter_map(|row| Some((row, across.at(row)?))) {
            heights.at(row).for_each(|(series, y)| lines[series].points.push((x, y)));
        }
        lines.iter_mut().take(1).for_each(|line| line.name.clone_from(&saved.name));
        Ok(lines)
    });
    match lines {
        Err(failure) if failure.code != FailureCode::Stale => {
            data.notes.push(format!("{} cannot be drawn behind this: {failure}", saved.name));
            Ok(Vec::new())
        }
        lines => lines,
    }
}
