//! Bars of rows or of groups, and histograms.

use std::collections::BTreeMap;

use prumo_analysis::Bins;
use prumo_chart::{AnyPlot, Axis, Chart, Item, SeriesRole, Shape};
use prumo_words::counted;

use super::data::ChartData;
use super::groups::Groups;
use super::marks::{MarkValue, description};
use super::plot::{ChartPlot, Heights, series};
use crate::{Answer, Failure};

const MOST_BARS: usize = 200;
/// The share of its slot that a group of bars fills.
const FILL: f64 = 0.8;

/// A bar for each row, or for each value of `x`, as high as its rows' mean.
pub(super) fn bars(data: &mut ChartData<'_>) -> Answer<ChartPlot> {
    let (saved, heights) = (data.chart, Heights::of(data)?);
    let across = data.optional(&saved.x)?;
    let Groups { mut names, of_row } = Groups::bars(data, across.as_ref());
    if names.len() > MOST_BARS {
        data.notes.push(format!(
            "Only the first {MOST_BARS} bars of {} are counted and shown. Filter the rows, or group them.",
            names.len()
        ));
        names.truncate(MOST_BARS);
    }
    let mut slots = vec![BTreeMap::<usize, (Vec<usize>, f64)>::new(); names.len()];
    for (row, slot) in of_row.into_iter().enumerate().filter(|(_, slot)| *slot < MOST_BARS) {
        for (series, value) in heights.at(row) {
            let (rows, sum) = slots[slot].entry(series).or_default();
            rows.push(row);
            *sum += value;
        }
    }
    let width = FILL / slots.iter().map(BTreeMap::len).max().unwrap_or(1) as f64;
    let (mut items, mut bars) = (Vec::new(), Vec::new());
    for (slot, members) in slots.into_iter().enumerate() {
        let left = slot as f64 - width * members.len() as f64 / 2.0;
        for (place, (series, (rows, sum))) in members.into_iter().enumerate() {
            let (x, y) = (left + width * place as f64, sum / rows.len() as f64);
            items.push(Item::new(series, (x, y), Shape::Bar { to_x: x + width, from_y: 0.0 }));
            bars.push((slot, series, rows, y));
        }
    }
    let mut y = heights.axis(saved.log_y);
    if bars.iter().any(|(_, _, rows, _)| rows.len() > 1) {
        y = Axis { title: format!("Mean {}", y.title), whole: false, ..y };
    }
    let title = across.map_or_else(|| data.table.name.clone(), |it| it.label());
    let x = Axis { title, names: names.clone(), ..Axis::default() };
    let chart = Chart { x, y, series: series(&heights.names, SeriesRole::Bars), items, ..Chart::default() };
    let describe = move |item: usize| {
        let (slot, series, rows, height) = &bars[item];
        let up = heights.quantity(*series);
        let mut description = description(rows, up, vec![up.mark_value(*height)]);
        if rows.len() > 1 {
            description.title = Some(format!("{}: mean of {}", names[*slot], counted(rows.len(), "row")));
        }
        description
    };
    Ok(ChartPlot { chart: AnyPlot::Chart(chart), describe: Box::new(describe) })
}

/// How many rows fall in each range of `x`, with the colours stacked.
pub(super) fn histogram(data: &mut ChartData<'_>) -> Answer<ChartPlot> {
    let saved = data.chart;
    let (across, groups) = (data.across("the values to count")?, Groups::colors(data)?);
    let (counted_rows, unfit): (Vec<_>, Vec<_>) = (0..data.rows.len())
        .filter_map(|row| Some((row, across.at(row)?)))
        .partition(|(_, value)| !saved.log_x || *value > 0.0);
    if !unfit.is_empty() {
        data.notes
            .push(format!("{} left out: a log scale cannot show 0 or less.", counted(unfit.len(), "row")));
    }
    let values: Vec<f64> = counted_rows.iter().map(|(_, value)| *value).collect();
    let usual = (2 * values.len().isqrt()).clamp(5, 40);
    let bins = match saved.bins.map(|count| count as usize) {
        Some(count @ 1..=MOST_BARS) => Bins::even(&values, count, saved.log_x),
        Some(_) => {
            return Err(Failure::invalid(format!("The number of bars must be from 1 to {MOST_BARS}.")));
        }
        None if saved.log_x => Bins::even(&values, usual, true),
        None => Bins::round(&values, usual),
    };
    let mut stacks = BTreeMap::<(usize, usize), Vec<usize>>::new();
    for (row, value) in counted_rows {
        stacks.entry((bins.index_of(value), groups.of_row[row])).or_default().push(row);
    }
    let mut heights = vec![0.0; bins.edges.len()];
    let bar = |(&(bin, series), rows): (&(usize, usize), &Vec<usize>)| {
        let shape = Shape::Bar { to_x: bins.edges[bin + 1], from_y: heights[bin] };
        heights[bin] += rows.len() as f64;
        Item::new(series, (bins.edges[bin], heights[bin]), shape)
    };
    let chart = Chart {
        x: across.axis(saved.log_x),
        y: Axis { title: "Rows".to_owned(), log: saved.log_y, whole: true, ..Axis::default() },
        series: series(&groups.names, SeriesRole::Bars),
        items: stacks.iter().map(bar).collect(),
        ..Chart::default()
    };
    let stacks: Vec<_> = stacks.into_iter().collect();
    let describe = move |item: usize| {
        let ((bin, _), rows) = &stacks[item];
        let end =
            |label: &str, value| MarkValue { label: label.to_owned(), value, unit: across.unit().to_owned() };
        let upper = if bin + 2 == bins.edges.len() { "Up to" } else { "To under" };
        description(rows, &across, vec![end("From", bins.edges[*bin]), end(upper, bins.edges[bin + 1])])
    };
    Ok(ChartPlot { chart: AnyPlot::Chart(chart), describe: Box::new(describe) })
}
