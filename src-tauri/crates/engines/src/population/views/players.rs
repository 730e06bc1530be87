//! The Players tab: by calendar day, who still plays, who has got where, and what they have paid.

use prumo_chart::{Axis, Bar, Chart, Ranking, Series, SeriesRole};
use prumo_present::report::GroupLayout::Columns;
use prumo_present::report::{Block, Options, PictureBlock, TextStyle, Tile, TileLook};
use prumo_present::{Answer, PictureSpec, Quantity, Tooltip};
use prumo_sim::Argument;

use super::PersonaRun;
use crate::population::{Mark, Players};

const MOST_POINTS: usize = 120;
/// With the two lines of who plays, these use up the palette.
const MILESTONES_DRAWN: usize = 5;
const DAYS: &str = "Days since the install";

pub(crate) fn page<R: Players>(run: &PersonaRun<'_, R>, _: &Options) -> Answer<Vec<Block>> {
    let cohort = run.results.cohort();
    let mut funnel: Vec<&Mark> = cohort.milestones.iter().collect();
    funnel.sort_by(|a, b| {
        let [a, b] = [a, b].map(|it| &it.arrival.days);
        b.count().cmp(&a.count()).then(a.mean().total_cmp(&b.mean()))
    });
    let slowest = funnel.iter().map(|it| it.arrival.days.percentile(0.99)).fold(0.0, f64::max);
    let days =
        ((slowest * 1.1) as usize + 1).max(cohort.last_event().min(365)).max(7).min(cohort.horizon as usize);

    let retention =
        [1, 7, 30].into_iter().filter(|day| cohort.has_churn() && *day < cohort.horizon).map(|day| {
            let (tile, label) = (
                run.tiles.tile("still_playing", &[Argument::Number(day.into())]),
                format!("D{day} retention"),
            );
            Tile { title: label.clone(), label, ..tile }
        });
    let money =
        ["revenue", "payer_rate"].into_iter().filter(|_| cohort.may_pay).map(|it| run.tiles.tile(it, &[]));
    let tiles: Vec<Tile> = retention.chain([run.tiles.tile("finish_rate", &[])]).chain(money).collect();

    let mut shares = vec![line(run, "Still playing", days, ("still_playing", None), 100.0)];
    let active = line(run, "Play that day", days, ("active", None), 100.0);
    shares.extend(active.points.iter().zip(&shares[0].points).any(|(a, b)| a.1 < b.1).then_some(active));
    let step = funnel.len().div_ceil(MILESTONES_DRAWN).max(1);
    let drawn = funnel.iter().rev().step_by(step).rev();
    shares.extend(drawn.map(|it| line(run, &it.label, days, ("reached_within", Some(it)), 100.0)));

    let revenue = cohort.may_pay.then(|| {
        let series = vec![line(run, "Revenue per install", days, ("revenue_within", None), 1.0)];
        by_day("Revenue", Quantity::new("Revenue per install, so far", ""), series)
    });
    let below: Vec<Block> =
        funnel_of(run, &funnel).into_iter().chain(revenue).map(|it| it.height(220).into()).collect();
    let hint = "Nobody leaves or pays yet. Under Set-up, give the personas a share, a retention or a budget.";
    let hint = (!cohort.has_churn() && !cohort.may_pay).then(|| TextStyle::Hint.of(hint));
    let shares = by_day("Players by day", Quantity::new("Share of all installs", "%"), shares).height(260);
    Ok([TileLook::Cards.of(tiles), shares.into(), Columns.of(below)].into_iter().chain(hint).collect())
}

fn line<R: Players>(
    run: &PersonaRun<'_, R>,
    name: &str,
    days: usize,
    (result, goal): (&str, Option<&Mark>),
    scale: f64,
) -> Series {
    let point = |day: usize| {
        let goal = goal.map(|it| Argument::Name(it.key.clone()));
        let arguments: Vec<Argument> = goal.into_iter().chain([Argument::Number(day as f64)]).collect();
        let value = run.results.read(result, &arguments).and_then(|it| it.value);
        (day as f64, value.map_or(f64::NAN, |it| it * scale))
    };
    Series::new(
        name,
        SeriesRole::Line,
        (0..=days).step_by(days.div_ceil(MOST_POINTS).max(1)).map(point).collect(),
    )
}

fn by_day(title: &str, y: Quantity, series: Vec<Series>) -> PictureBlock {
    let axis = prumo_present::report::plots::axis(&y, []);
    let chart =
        Chart { title: title.to_owned(), x: Axis::counting(DAYS), y: axis, series, ..Chart::default() };
    PictureBlock::of(PictureSpec { x: Quantity::new("Day", ""), y, ..PictureSpec::of(chart) }.keep())
}

fn funnel_of<R: Players>(run: &PersonaRun<'_, R>, marks: &[&Mark]) -> Option<PictureBlock> {
    let (words, cohort) = (run.context.words, run.results.cohort());
    let shares: Vec<f64> = marks.iter().map(|it| cohort.arrival_rate(&it.arrival)).collect();
    let bar = |(row, mark): (usize, &&Mark)| {
        let share = cohort.share_of(mark.arrival.days.count());
        Bar {
            row,
            series: 0,
            value: shares[row] * 100.0,
            whisker: Some((share.low * 100.0, share.high * 100.0)),
        }
    };
    let tooltip = |(at, mark): (usize, &&Mark)| {
        let before = at.checked_sub(1).map(|it| shares[it]).filter(|it| *it > 0.0);
        let kept = before.map(|it| ("Of the step before".to_owned(), words.amount(shares[at] / it, "%")));
        let all = ("Of all installs".to_owned(), words.amount(shares[at], "%"));
        Tooltip { title: mark.label.clone(), lines: [all].into_iter().chain(kept).collect() }
    };
    let ranking = Ranking {
        title: "Funnel".to_owned(),
        axis: Axis::titled("Installs who get there (%)"),
        rows: marks.iter().map(|it| it.label.clone()).collect(),
        bars: marks.iter().enumerate().map(bar).collect(),
        ..Ranking::default()
    };
    let spec =
        PictureSpec { tooltips: marks.iter().enumerate().map(tooltip).collect(), ..PictureSpec::of(ranking) };
    (!marks.is_empty()).then(|| PictureBlock::of(spec.keep()))
}
