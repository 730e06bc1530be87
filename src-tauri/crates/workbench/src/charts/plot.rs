//! What a table's chart shows, and what each of its dots and bars stands for. `chart` draws it.

use prumo_chart::{AnyPlot, Axis, Chart, Item, Series, SeriesRole, Shape};
use prumo_words::counted;

use super::groups::Groups;
use super::source::{Quantity, Source};
use crate::Answer;
use crate::api::{ChartMark, FailureCode, Reading};

const ROWS_NAMED: usize = 30;

/// Asked only for the items that are drawn, which may be few of many.
type Describe<'a> = Box<dyn Fn(&Source<'a>, usize) -> ChartMark + 'a>;

pub(super) struct Plot<'a> {
    pub chart: AnyPlot,
    pub describe: Describe<'a>,
}

pub(super) fn mark(source: &Source, rows: &[usize], plotted: &Quantity, readings: Vec<Reading>) -> ChartMark {
    ChartMark {
        title: if let [row] = rows { source.rows[*row].key.to_string() } else { counted(rows.len(), "row") },
        readings,
        rows: rows.iter().take(ROWS_NAMED).map(|&row| source.row(row, plotted)).collect(),
        row_count: rows.len() as u32,
    }
}

pub(super) fn series(names: &[String], role: SeriesRole) -> Vec<Series> {
    names.iter().map(|name| Series { name: name.clone(), role, points: Vec::new() }).collect()
}

/// The values up the side. Several get a colour each; one alone is coloured by its rows' groups.
pub(super) struct Heights<'a> {
    pub quantities: Vec<Quantity<'a>>,
    pub names: Vec<String>,
    groups: Option<Vec<usize>>,
    title: &'a str,
}

impl<'a> Heights<'a> {
    pub fn of(source: &mut Source<'a>) -> Answer<Self> {
        let title = &source.chart.y_title;
        let mut quantities = source.numbers(&source.chart.y, "the values to plot")?;
        let is_alone = quantities.len() == 1;
        quantities.iter_mut().for_each(|quantity| quantity.name_by(title, is_alone));
        if quantities.len() > 1 {
            return Ok(Self {
                names: quantities.iter().map(Quantity::title).collect(),
                quantities,
                groups: None,
                title,
            });
        }
        let Groups { names, of_row } = Groups::colors(source)?;
        Ok(Self { quantities, names, groups: Some(of_row), title })
    }

    /// A row's values, each with its series.
    pub fn at(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        self.quantities.iter().enumerate().filter_map(move |(index, quantity)| {
            Some((self.groups.as_ref().map_or(index, |groups| groups[row]), quantity.at(row)?))
        })
    }

    pub fn quantity(&self, series: usize) -> &Quantity<'a> {
        &self.quantities[if self.groups.is_some() { 0 } else { series }]
    }

    pub fn axis(&self, log: bool) -> Axis {
        let titles: Vec<String> = self.quantities.iter().map(Quantity::title).collect();
        let whole = self.quantities.iter().all(|quantity| quantity.axis(log).whole);
        let title = if titles.len() > 1 && !self.title.is_empty() {
            self.title.to_owned()
        } else {
            titles.join(", ")
        };
        Axis { title, log, whole, ..Axis::default() }
    }
}

/// A dot for each row and value. As a `Line`, those of one colour are joined.
pub(super) fn dots<'a>(source: &mut Source<'a>, role: SeriesRole) -> Answer<Plot<'a>> {
    let saved = source.chart;
    let (across, heights) = (source.across("the horizontal axis")?, Heights::of(source)?);
    let (x, y) = (across.axis(saved.log_x), heights.axis(saved.log_y));
    let mut chart = Chart { x, y, series: series(&heights.names, role), ..Chart::default() };
    let mut dots = Vec::new();
    for (row, x) in (0..source.rows.len()).filter_map(|row| Some((row, across.at(row)?))) {
        for (series, y) in heights.at(row) {
            chart.items.push(Item { series, x, y, shape: Shape::Dot, label: String::new() });
            chart.series[series].points.extend((role == SeriesRole::Line).then_some((x, y)));
            dots.push((row, series, x, y));
        }
    }
    chart.series.extend(behind(source)?);
    let describe = move |source: &Source<'a>, item: usize| {
        let (row, series, x, y) = dots[item];
        let up = heights.quantity(series);
        mark(source, &[row], up, vec![across.reading(x), up.reading(y)])
    };
    Ok(Plot { chart: AnyPlot::Chart(chart), describe: Box::new(describe) })
}

/// The lines of the chart's baseline, under one name in the legend.
fn behind(source: &mut Source<'_>) -> Answer<Vec<Series>> {
    let Some(saved) = source.chart.baseline.and_then(|id| source.project.chart(id)) else {
        return Ok(Vec::new());
    };
    let lines = Source::new(source.project, saved).and_then(|mut other| {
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
            source.notes.push(format!("{} cannot be drawn behind this: {failure}", saved.name));
            Ok(Vec::new())
        }
        lines => lines,
    }
}
