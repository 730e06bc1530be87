//! What a chart shows, in a sentence. It speaks only of the marks that are drawn.

use std::collections::BTreeMap;

use prumo_chart::{AnyPlot, Item, Shape};
use prumo_formula::Arithmetic;
use prumo_model::{Chart, ChartKind, Project};
use prumo_words::{Words, listed_of, title};

use super::cost::{CostView, FarRow};
use super::data::{ChartData, OnRow, items_of, text_of};
use super::lay_out;
use super::marks::{Description, MarkValue};
use super::plot::ChartPlot;
use crate::naming::row_name;
use crate::{Answer, FailureCode};

/// Where it cannot be drawn, why not. None if it reads a simulation that was stopped, or may not be run.
pub fn finding(words: Words, project: &Project, chart: &Chart, on_row: OnRow<'_>) -> Option<String> {
    match attempt(words, project, chart, on_row) {
        Err(failure) => (failure.code != FailureCode::Stale).then_some(failure.message),
        Ok(finding) => Some(finding),
    }
}

fn attempt(words: Words, project: &Project, saved: &Chart, on_row: OnRow<'_>) -> Answer<String> {
    let (mut data, mut cost) = (ChartData::new(project, saved, on_row)?, None);
    let plot = lay_out(&mut data, Some((words, &mut cost)))?;
    let caption = Caption { words, data: &data, plot: &plot };
    let mut said = match (&cost, &plot.chart) {
        (Some(cost), _) => Vec::from_iter(prices(project, cost)),
        (_, AnyPlot::Chart(chart)) if saved.chart_kind == ChartKind::Histogram => {
            Vec::from_iter(caption.commonest(chart))
        }
        _ => caption.quantities().iter().filter_map(|marks| caption.extremes(marks)).collect(),
    };
    said.extend(caption.colors());
    said.extend(data.notes.iter().cloned());
    Ok(said.join(" "))
}

struct Caption<'a, 'b> {
    words: Words,
    data: &'b ChartData<'a>,
    plot: &'b ChartPlot,
}

/// A dot or a bar.
#[derive(Clone, Copy)]
struct Mark {
    item: usize,
    series: usize,
    value: f64,
}

impl Caption<'_, '_> {
    fn describe(&self, item: usize) -> Description {
        (self.plot.describe)(item)
    }

    /// Of a value as it is plotted, where 15% is 15.
    fn amount(&self, value: f64, apart_from: f64, unit: &str) -> String {
        let scale = if unit == "%" { 100.0 } else { 1.0 };
        self.words.apart(value / scale, [apart_from / scale], unit)
    }

    fn has_several_quantities(&self) -> bool {
        let ChartData { project, chart, .. } = *self.data;
        chart.chart_kind != ChartKind::Histogram && items_of(project, chart, text_of(&chart.y)).len() > 1
    }

    fn series_names(&self) -> Vec<&String> {
        match &self.plot.chart {
            AnyPlot::Chart(chart) => chart.series.iter().map(|it| &it.name).collect(),
            AnyPlot::Ranking(ranking) => ranking.series.iter().collect(),
        }
    }

    fn marks(&self) -> Vec<Mark> {
        match &self.plot.chart {
            AnyPlot::Ranking(ranking) => ranking
                .bars
                .iter()
                .map(|it| Mark { item: it.row, series: it.series, value: it.value })
                .collect(),
            AnyPlot::Chart(chart) => {
                let fits =
                    |(_, it): &(usize, &Item)| (!chart.x.log || it.x > 0.0) && (!chart.y.log || it.y > 0.0);
                let drawn = chart.items.iter().enumerate().filter(fits);
                drawn.map(|(item, it)| Mark { item, series: it.series, value: it.y }).collect()
            }
        }
    }

    /// The marks of each value that is plotted.
    fn quantities(&self) -> Vec<Vec<Mark>> {
        let (mut quantities, are_several) =
            (BTreeMap::<usize, Vec<Mark>>::new(), self.has_several_quantities());
        for mark in self.marks() {
            quantities.entry(if are_several { mark.series } else { 0 }).or_default().push(mark);
        }
        quantities.into_values().collect()
    }

    /// A row's name; or for the bar of a group, the group's.
    fn name(&self, mark: Mark) -> String {
        let (ChartData { project, chart: saved, .. }, rows) = (self.data, self.describe(mark.item).rows);
        let is_grouped = !text_of(&saved.x).is_empty();
        let group = match &self.plot.chart {
            AnyPlot::Ranking(ranking) => ranking.rows.get(mark.item).cloned(),
            AnyPlot::Chart(chart) => {
                let item = &chart.items[mark.item];
                let middle =
                    if let Shape::Bar { to_x, .. } = item.shape { item.x.midpoint(to_x) } else { item.x };
                let color = Some(&chart.series[mark.series].name)
                    .filter(|it| !it.is_empty() && !self.has_several_quantities());
                let slot = chart.x.names.get(middle.round() as usize);
                slot.map(|slot| {
                    color.filter(|it| *it != slot).map_or(slot.clone(), |color| format!("{slot}, {color}"))
                })
            }
        };
        let row = || Some(row_name(project, self.data.rows[*rows.first()?].id));
        let name = group.filter(|_| is_grouped).or_else(row).unwrap_or_default().replace('_', " ");
        match rows.len() {
            1 => name,
            count => format!("{name}, the mean of {}", self.words.counted(count as f64, "row")),
        }
    }

    fn extremes(&self, marks: &[Mark]) -> Option<String> {
        let first = *marks.first()?;
        let MarkValue { label, unit, .. } = self.describe(first.item).values.pop()?;
        let values = || marks.iter().map(|it| it.value);
        let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
        let label = title(&label);
        if Arithmetic::Paper.equal(low, high) {
            let whose =
                if marks.len() == 1 { format!("({})", self.name(first)) } else { "for all".to_owned() };
            return Some(format!("{label}: {} {whose}.", self.amount(low, low, &unit)));
        }
        let end = |word: &str, value: f64, other: f64| {
            let tied: Vec<&Mark> =
                marks.iter().filter(|it| Arithmetic::Paper.equal(it.value, value)).collect();
            let names: Vec<String> =
                tied.iter().take(if tied.len() == 2 { 2 } else { 1 }).map(|it| self.name(**it)).collect();
            format!("{word} for {} ({})", listed_of(&names, 2, tied.len()), self.amount(value, other, &unit))
        };
        let (lowest, highest) = (end("lowest", low, high), end("highest", high, low));
        let saved = self.data.chart;
        Some(match saved.chart_kind == ChartKind::Ranking && !saved.lowest_first {
            true => format!("{label}: {highest}, {lowest}."),
            false => format!("{label}: {lowest}, {highest}."),
        })
    }

    /// Of a histogram, whose colours are stacked.
    fn commonest(&self, chart: &prumo_chart::Chart) -> Option<String> {
        // A bar's last colour ends at the whole bar's height.
        let stacks = chart.items.chunk_by(|a, b| a.x == b.x).filter_map(<[Item]>::last);
        let (all, most) = stacks.clone().fold((0.0, 0.0), |(all, most), it| (all + it.y, it.y.max(most)));
        let MarkValue { unit, .. } = self.describe(chart.items.len().checked_sub(1)?).values.pop()?;
        let last = chart.items.last()?.x;
        let range = |item: &Item| {
            let to = if let Shape::Bar { to_x, .. } = item.shape { to_x } else { item.x };
            let (from, end) = (self.amount(item.x, to, &unit), self.amount(to, item.x, &unit));
            // Bars that were asked for by number end at the greatest value, and the last one holds it.
            let holds_end = item.x == last && (self.data.chart.bins.is_some() || chart.x.log);
            match () {
                () if holds_end => format!("from {from} to {end}"),
                () if chart.x.whole && item.x.fract() == 0.0 && to - item.x == 1.0 => from,
                () => format!("from {from} to under {end}"),
            }
        };
        let ranges: Vec<String> = stacks.filter(|it| it.y == most).map(range).collect();
        let name = title(chart.x.title.strip_suffix(&format!(" ({unit})")).unwrap_or(&chart.x.title));
        let rows = format!("{} of {}", self.words.number(most), self.words.counted(all, "row"));
        Some(match ranges.as_slice() {
            [only] => format!("{name} is most often {only}, in {rows}."),
            [one, other] => format!("{name} is most often {one} or {other}, each in {rows}."),
            _ => format!("{name} has no one peak: {} bars each hold {rows}.", ranges.len()),
        })
    }

    /// A legend has no title, and names such as "physical" and "true" do not say what they are.
    fn colors(&self) -> Option<String> {
        let (saved, names) = (self.data.chart, self.series_names());
        let is_plain = names.len() < 2 || names.iter().any(|it| it.starts_with("not "));
        let column = prumo_formula::name::path(text_of(&saved.color))?;
        (!is_plain && !self.has_several_quantities())
            .then(|| format!("Coloured by {}.", column.join(" ").replace('_', " ")))
    }
}

fn prices(project: &Project, cost: &CostView) -> Option<String> {
    let fit = cost.fit.as_ref()?;
    let name = |it: &FarRow| {
        let name = it.row.id.parse().map_or_else(|_| it.row.name.clone(), |id| row_name(project, id));
        format!("{} ({})", name.replace('_', " "), if it.is_overpriced { "dear" } else { "cheap" })
    };
    Some(match fit.far.iter().map(name).collect::<Vec<_>>().as_slice() {
        [] => "The line is what the stats are worth, and no price is far from it.".to_owned(),
        far => format!(
            "The line is what the stats are worth. Far from it: {}.",
            listed_of(far, 4, fit.far_count as usize)
        ),
    })
}
