//! The frontier of value against cost, and how often each row is among the best builds.

use prumo_chart::{AnyPlot, Bar, Item, Ranking, Shape};

use super::BestBuilds;
use crate::report::{PictureBlock, plots};
use crate::{PictureSpec, Quantity, Tooltip};

const HEIGHT: u32 = 280;
const ROWS_DRAWN: usize = 14;

pub(super) fn frontier(all: &BestBuilds<'_>) -> Option<PictureBlock> {
    let points = all.frontier.iter().filter_map(|it| Some((it, (it.cost?, it.value.value.number()?))));
    let (builds, points): (Vec<_>, Vec<_>) = points.unzip();
    let mut chart = plots::line("The best at each cost", &Quantity::new("Cost", ""), &all.quantity, &points);
    chart.items = chart.series[0].points.iter().map(|it| Item::new(0, *it, Shape::Dot)).collect();
    let tooltip = |(it, (cost, _)): (&&super::MeasuredBuild, &(f64, f64))| {
        let interval =
            Some(("95% interval".to_owned(), it.value.interval_text.clone())).filter(|it| !it.1.is_empty());
        let lines = [(it.value.label.clone(), it.value.text.clone())].into_iter().chain(interval);
        Tooltip {
            title: it.name.clone(),
            lines: lines.chain([("Cost".to_owned(), all.words.amount_in(*cost, "", 6))]).collect(),
        }
    };
    let spec =
        PictureSpec { tooltips: builds.iter().zip(&points).map(tooltip).collect(), ..PictureSpec::of(chart) };
    (points.len() > 1).then(|| PictureBlock::of(spec.keep()).height(HEIGHT))
}

pub(super) fn usage(all: &BestBuilds<'_>) -> Option<PictureBlock> {
    let (usage, count) = (all.usage(), all.found.leading.len());
    let rows = usage
        .iter()
        .enumerate()
        .filter(|it| it.1.len() > 1)
        .flat_map(|(pick, rows)| rows.iter().map(move |it| (pick, it)));
    let mut rows: Vec<_> = rows.filter(|(_, it)| it.2 > 0.0).collect();
    rows.sort_by(|a, b| b.1.2.total_cmp(&a.1.2));
    rows.truncate(ROWS_DRAWN);
    let share = Quantity::new("Builds that have it", "%");
    let ranking = Ranking {
        title: format!("Most picked in the best {count} builds"),
        axis: plots::axis(&share, []),
        rows: rows.iter().map(|(_, it)| it.1.clone()).collect(),
        series: all.search.parameters().to_vec(),
        bars: rows
            .iter()
            .enumerate()
            .map(|(row, (series, it))| Bar { row, series: *series, value: it.2 * 100.0, whisker: None })
            .collect(),
        ..Ranking::default()
    };
    let tooltip = |(_, it): &(usize, &(&str, String, f64))| Tooltip {
        title: it.1.clone(),
        lines: vec![(share.label.clone(), all.words.amount(it.2, "%"))],
    };
    let spec = PictureSpec {
        tooltips: rows.iter().map(tooltip).collect(),
        ..PictureSpec::sized(AnyPlot::Ranking(ranking))
    };
    (!rows.is_empty()).then(|| PictureBlock::of(spec.keep()).height(HEIGHT))
}
