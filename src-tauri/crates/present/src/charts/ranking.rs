//! Bars on their side, the best on top.

use prumo_chart::{AnyPlot, Bar, Ranking};
use prumo_formula::Workspace;
use prumo_sim::Simulator;
use prumo_words::counted;

use super::data::{ChartData, Plotted};
use super::groups::Groups;
use super::marks::description;
use super::plot::ChartPlot;
use crate::Answer;

/// More than a screen has room for.
const MOST_WHISKERS: usize = 80;

/// A bar for each row, or for each value of `x`, as long as its rows' mean. Equal ones keep their order.
pub(super) fn ranking(data: &mut ChartData<'_>) -> Answer<ChartPlot> {
    let saved = data.chart;
    let mut length = data.number(&saved.y, "the value to rank by")?;
    length.name_by(&saved.y_title, true);
    let groups = Groups::bars(data, data.optional(&saved.x)?.as_ref());
    let colors = Groups::colors(data)?;
    let mut members = vec![Vec::new(); groups.names.len()];
    for (row, group) in groups.of_row.into_iter().enumerate().filter(|(row, _)| length.at(*row).is_some()) {
        members[group].push(row);
    }
    let mean =
        |rows: &[usize]| rows.iter().filter_map(|row| length.at(*row)).sum::<f64>() / rows.len() as f64;
    let filled = groups.names.into_iter().zip(members).filter(|(_, rows)| !rows.is_empty());
    let mut ranked: Vec<_> = filled.map(|(name, rows)| (mean(&rows), name, rows)).collect();
    ranked.sort_by(|(a, ..), (b, ..)| if saved.lowest_first { a.total_cmp(b) } else { b.total_cmp(a) });

    let bar = |(place, (value, _, rows)): (usize, &(f64, String, Vec<usize>))| Bar {
        row: place,
        series: colors.of_row[rows[0]],
        value: *value,
        whisker: (rows.len() == 1 && place < MOST_WHISKERS)
            .then(|| interval(data, &length, rows[0]))
            .flatten(),
    };
    let ranking = Ranking {
        axis: length.axis(false),
        rows: ranked.iter().map(|(_, name, _)| name.clone()).collect(),
        bars: ranked.iter().enumerate().map(bar).collect(),
        series: colors.names,
        keeps_last: true,
        ..Ranking::default()
    };
    let describe = move |place: usize| {
        let (value, name, rows) = &ranked[place];
        let mut description = description(rows, &length, vec![length.mark_value(*value)]);
        description.title = Some(match rows.len() {
            1 => name.clone(),
            count => format!("{name}: mean of {}", counted(count, "row")),
        });
        description
    };
    Ok(ChartPlot { chart: AnyPlot::Ranking(ranking), describe: Box::new(describe) })
}

/// Of a value that reads a simulation with chance in it.
fn interval(data: &ChartData<'_>, quantity: &Plotted, row: usize) -> Option<(f64, f64)> {
    let ChartData { project, table, .. } = *data;
    let program = project.compile(Some(data.chart.id), &quantity.text).program.ok()?;
    let row = project.formula_row(table, data.rows[row]);
    let measured =
        Simulator::measure(project, &|project| program.run(project, row, &[], &mut Workspace::default()));
    let scale = if quantity.is_percent() { 100.0 } else { 1.0 };
    measured.interval.filter(|(low, high)| low < high).map(|(low, high)| (low * scale, high * scale))
}
