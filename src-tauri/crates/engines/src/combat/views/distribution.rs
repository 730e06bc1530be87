//! How one number is spread over the fights.

use prumo_analysis::Bins;
use prumo_chart::{Axis, Chart, Item, Series, SeriesRole, Shape};
use prumo_present::report::{Block, GroupLayout, PictureBlock, SampleTiles, Tile, TileLook, plots};
use prumo_present::{PictureSpec, Quantity, Tooltip};
use prumo_sim::{Argument, Histogram};

const BARS: usize = 24;
const PERCENTILES: [(&str, f64); 3] = [("10th percentile", 0.1), ("Median", 0.5), ("90th percentile", 0.9)];

/// A result that a formula can read, with the name of the unit or the skill that it is of.
pub(super) type Call<'a> = (&'static str, Option<&'a str>);

pub(super) struct Distribution<'a> {
    pub histogram: &'a Histogram,
    pub title: String,
    pub unit: &'static str,
    /// What reads its mean, or with a share a percentile, if a formula can.
    pub call: Option<Call<'a>>,
}

/// The least and the greatest value in a bar, and its share of the fights.
struct Bar {
    from: f64,
    to: f64,
    share: f64,
}

/// Only a number that a formula can read has an interval. `share` asks for a percentile.
pub(super) fn readable(tiles: &SampleTiles<'_>, call: Option<Call<'_>>, share: Option<f64>) -> Option<Tile> {
    let (result, of) = call?;
    let of = of.map(|it| Argument::Name(it.to_owned()));
    Some(tiles.tile(result, &of.into_iter().chain(share.map(Argument::Number)).collect::<Vec<_>>()))
}

impl Distribution<'_> {
    /// Its histogram over its percentiles.
    pub fn block(&self, tiles: &SampleTiles<'_>, header: Option<Block>) -> Block {
        let (Self { histogram, title, unit, call }, words) = (self, tiles.words);
        if tiles.sample.all.runs() == 1 {
            return GroupLayout::Stack.of([]);
        }
        if histogram.count() == 0 {
            return GroupLayout::Stack.of(header);
        }
        let (chart, bars) = chart(histogram, title, unit);
        let tooltip = |bar: &Bar| Tooltip {
            title: match [bar.from, bar.to].map(|it| words.amount(it, unit)) {
                [from, to] if from == to => from,
                [from, to] => format!("{from} to {to}"),
            },
            lines: vec![("Fights".to_owned(), words.amount(bar.share, "%"))],
        };
        let percentile = |(label, share): (&str, f64)| Tile {
            label: label.to_owned(),
            title: format!("{title}, {}", label.to_lowercase()),
            ..readable(tiles, *call, Some(share))
                .unwrap_or_else(|| Tile::number(words, "", unit, histogram.percentile(share)))
        };
        let picture = PictureSpec { tooltips: bars.iter().map(tooltip).collect(), ..PictureSpec::of(chart) };
        let picture = PictureBlock::of(picture.keep()).height(190).under(header);
        GroupLayout::Stack.of([picture.into(), TileLook::Footer.of(PERCENTILES.map(percentile))])
    }
}

fn chart(histogram: &Histogram, title: &str, unit: &str) -> (Chart, Vec<Bar>) {
    let (scale, counted) = (if unit == "%" { 100.0 } else { 1.0 }, histogram.values());
    let values: Vec<f64> = counted.iter().map(|(value, _)| value * scale).collect();
    let bins = match unit {
        "%" => Bins::even(&[0.0, 100.0], 20, false),
        // Times fall on the beats of the attacks, and narrower bars than those would show gaps that mean nothing.
        _ => Bins::round(&values, BARS.min(2 * values.len()).max(1)),
    };
    let (mut bars, mut places) = (Vec::<Bar>::new(), Vec::new());
    for (value, count) in counted {
        let (place, share) = (bins.index_of(value * scale), count as f64 / histogram.count() as f64);
        match bars.last_mut().filter(|_| places.last() == Some(&place)) {
            Some(bar) => (bar.to, bar.share) = (value, bar.share + share),
            None => {
                bars.push(Bar { from: value, to: value, share });
                places.push(place);
            }
        }
    }
    // A bar that can hold only one whole number stands on it, not beside it.
    let is_counted =
        unit != "%" && bins.edges[1] - bins.edges[0] == 1.0 && values.iter().all(|it| it.fract() == 0.0);
    let edge = |place: usize| bins.edges[place] - if is_counted { 0.5 } else { 0.0 };
    let item = |(bar, place): (&Bar, &usize)| {
        Item::new(0, (edge(*place), bar.share * 100.0), Shape::Bar { to_x: edge(place + 1), from_y: 0.0 })
    };
    // Unseen, these keep the axis of a share whole, and a lone bar from filling the chart.
    let ends = match places[..] {
        _ if unit == "%" => vec![0.0, 100.0],
        [only] => {
            let (from, to) = (edge(only), edge(only + 1));
            let room = 3.0 * (to - from);
            vec![(from - room).max(from.min(0.0)), to + room]
        }
        _ => Vec::new(),
    };
    let ends = ends.into_iter().map(|x| (x, f64::NAN)).collect();
    let chart = Chart {
        title: title.to_owned(),
        x: Axis { whole: is_counted, ..plots::axis(&Quantity::new(title, unit), []) },
        y: Axis::titled("Fights (%)"),
        series: vec![Series::new("", SeriesRole::Bars, ends)],
        items: bars.iter().zip(&places).map(item).collect(),
        ..Chart::default()
    };
    (chart, bars)
}
