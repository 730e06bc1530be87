//! What a chart shows, in a sentence.

use prumo_chart::{AnyPlot, Item, Shape};
use prumo_model::{Chart, ChartKind, Project};

use super::lay_out;
use super::source::{OnRow, Source, text_of};
use crate::Answer;
use crate::api::{CostView, FailureCode, FarRow};
use crate::review::{Words, listed, row_name, title};

/// Where it cannot be drawn, why not. None if it reads a simulation that was stopped, or may not be run.
pub(crate) fn finding(words: Words, project: &Project, chart: &Chart, on_row: OnRow<'_>) -> Option<String> {
    match attempt(words, project, chart, on_row) {
        Err(failure) => (failure.code != FailureCode::Stale).then_some(failure.message),
        Ok(finding) => Some(finding),
    }
}

fn attempt(words: Words, project: &Project, saved: &Chart, on_row: OnRow<'_>) -> Answer<String> {
    let (mut source, mut cost) = (Source::watched(project, saved, on_row)?, None);
    let plot = lay_out(&mut source, Some(&mut cost))?;
    if let Some(cost) = cost {
        return Ok(prices(&cost));
    }
    let sentence = |axis: &str, ends: [(usize, f64); 2]| {
        let (name, unit) = axis.strip_suffix(')').and_then(|it| it.rsplit_once(" (")).unwrap_or((axis, ""));
        let [(from, first), (to, last)] = ends.map(|(item, value)| {
            let amount = words.amount(value / if unit == "%" { 100.0 } else { 1.0 }, unit);
            let mark = (plot.describe)(&source, item);
            let row = mark.rows.first().filter(|_| mark.row_count == 1).and_then(|row| row.id.parse().ok());
            let title = mark.title.replace(": mean of", ", the mean of");
            (amount, row.map_or(title, |id| row_name(project, id)).replace('_', " "))
        });
        let (name, colors) = (title(name), colors(saved, &plot.chart).unwrap_or_default());
        match saved.chart_kind {
            _ if ends[0].0 == ends[1].0 => format!("{name}: {from} ({first})."),
            ChartKind::Line => format!("{name}: from {from} ({first}) to {to} ({last}).{colors}"),
            _ if ends[0].1 > ends[1].1 => {
                format!("{name}: highest for {first} ({from}), lowest for {last} ({to}).{colors}")
            }
            _ => format!("{name}: lowest for {first} ({from}), highest for {last} ({to}).{colors}"),
        }
    };
    let chart = match &plot.chart {
        AnyPlot::Chart(chart) => chart,
        AnyPlot::Ranking(ranking) => {
            let ends = ranking.bars.first().zip(ranking.bars.last()).map(<[_; 2]>::from);
            let told = ends.map(|ends| sentence(&ranking.axis.title, ends.map(|bar| (bar.row, bar.value))));
            return Ok(told.unwrap_or_default());
        }
    };
    let height = |(_, item): &(usize, &Item)| {
        if let Shape::Bar { from_y, .. } = item.shape { item.y - from_y } else { item.y }
    };
    let items = || chart.items.iter().enumerate();
    let order = |a: &(usize, &Item), b: &(usize, &Item)| height(a).total_cmp(&height(b));
    let Some((low, high)) = items().min_by(order).zip(items().max_by(order)) else {
        return Ok(String::new());
    };
    if let (ChartKind::Histogram, Shape::Bar { to_x, .. }) = (saved.chart_kind, high.1.shape) {
        let (from, to, rows) =
            (words.number(high.1.x), words.number(to_x), words.counted(height(&high), "row"));
        return Ok(format!("{} is most often from {from} to {to}, in {rows}.", title(&chart.x.title)));
    }
    Ok(sentence(&chart.y.title, [low, high].map(|end| (end.0, height(&end)))))
}

/// A legend has no title, and names such as "physical" and "true" do not say what they are.
fn colors(saved: &Chart, plot: &AnyPlot) -> Option<String> {
    let names: Vec<&String> = match plot {
        AnyPlot::Chart(chart) => chart.series.iter().map(|it| &it.name).collect(),
        AnyPlot::Ranking(ranking) => ranking.series.iter().collect(),
    };
    let is_plain = names.len() < 2 || names.iter().any(|it| it.starts_with("not "));
    let column = prumo_formula::name::path(text_of(&saved.color)).filter(|_| !is_plain)?;
    (!text_of(&saved.y).starts_with('['))
        .then(|| format!(" Coloured by {}.", column.join(" ").replace('_', " ")))
}

fn prices(cost: &CostView) -> String {
    let Some(fit) = &cost.fit else { return String::new() };
    let name = |it: &FarRow| {
        format!("{} ({})", it.row.key.replace('_', " "), if it.is_overpriced { "dear" } else { "cheap" })
    };
    match fit.far.iter().map(name).collect::<Vec<_>>().as_slice() {
        [] => "The line is what the stats are worth, and no price is far from it.".to_owned(),
        far => format!("The line is what the stats are worth. Far from it: {}.", listed(far, 4)),
    }
}
