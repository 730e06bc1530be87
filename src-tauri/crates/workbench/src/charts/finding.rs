//! What a chart shows, in a sentence.

use prumo_chart::{AnyPlot, Item, Shape};
use prumo_model::{Chart, ChartKind, Project};

use super::lay_out;
use super::source::Source;
use crate::Answer;
use crate::api::{CostView, FarRow};
use crate::review::{Words, listed, row_name, title};

/// Where it cannot be drawn, why not.
pub(crate) fn finding(words: Words, project: &Project, chart: &Chart) -> String {
    attempt(words, project, chart).unwrap_or_else(|failure| failure.message)
}

fn attempt(words: Words, project: &Project, saved: &Chart) -> Answer<String> {
    let (mut source, mut cost) = (Source::new(project, saved)?, None);
    let plot = lay_out(&mut source, Some(&mut cost))?;
    if let Some(cost) = cost {
        return Ok(prices(&cost));
    }
    let sentence = |axis: &str, ends: [(usize, f64); 2]| {
        let (name, unit) = axis.strip_suffix(')').and_then(|it| it.rsplit_once(" (")).unwrap_or((axis, ""));
        let [from, to] = ends.map(|(item, value)| {
            let amount = words.amount(value / if unit == "%" { 100.0 } else { 1.0 }, unit);
            let mark = (plot.describe)(&source, item);
            let row = mark.rows.first().filter(|_| mark.row_count == 1).and_then(|row| row.id.parse().ok());
            format!("{amount} ({})", row.map_or(mark.title, |id| row_name(project, id)).replace('_', " "))
        });
        format!("{}: from {from} to {to}.", title(name))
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
