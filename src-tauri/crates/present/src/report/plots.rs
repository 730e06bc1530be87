//! Pictures that several reports use. Where a quantity's unit is `%`, the values given are fractions.

use prumo_analysis::Bins;
use prumo_chart::{Axis, Chart, Item, Series, SeriesRole, Shape};
use prumo_words::Words;

use crate::{Picture, PictureSpec, Quantity, Tooltip};

/// Up to this many amounts, each has a bar of its own.
const LONE_BARS: usize = 100;
/// Up to this many shares are drawn as bars, since a line would show values between them that never occur.
const CUMULATIVE_BARS: usize = 40;

/// What a value is multiplied by to be drawn.
pub fn scale(quantity: &Quantity) -> f64 {
    if quantity.unit == "%" { 100.0 } else { 1.0 }
}

/// Its ticks are whole numbers if there are values and all are whole.
pub fn axis(Quantity { label, unit, .. }: &Quantity, values: impl IntoIterator<Item = f64>) -> Axis {
    let title = if unit.is_empty() { label.clone() } else { format!("{label} ({unit})") };
    let mut values = values.into_iter().peekable();
    let whole = unit != "%" && values.peek().is_some() && values.all(|it| it.fract() == 0.0);
    Axis { title, whole, ..Axis::default() }
}

/// A chart with axes that suit the points, and the points as one line.
pub fn line(title: &str, x: &Quantity, y: &Quantity, points: &[(f64, f64)]) -> Chart {
    let drawn = points.iter().map(|it| (it.0 * scale(x), it.1 * scale(y))).collect();
    Chart {
        title: title.to_owned(),
        x: axis(x, points.iter().map(|it| it.0)),
        y: axis(y, points.iter().map(|it| it.1)),
        series: vec![Series::new("", SeriesRole::Line, drawn)],
        ..Chart::default()
    }
}

/// Of amounts in order, each with its share.
pub fn distribution(words: Words, title: &str, [x, y]: [&str; 2], amounts: &[(f64, f64)]) -> Picture {
    let mut bars: Vec<_> = amounts.iter().map(|&(at, share)| ShareBar { from: at, to: at, share }).collect();
    if bars.len() > LONE_BARS {
        let values: Vec<f64> = amounts.iter().map(|it| it.0).collect();
        let bins = Bins::round(&values, LONE_BARS * 2 / 3);
        bars = bins.edges.windows(2).map(|it| ShareBar { from: it[0], to: it[1], share: 0.0 }).collect();
        amounts.iter().for_each(|(at, share)| bars[bins.index_of(*at)].share += share);
    }
    share_bars(words, title, [x, y], &bars)
}

/// Of amounts in order, each with the share that is reached by then.
pub fn cumulative(words: Words, title: &str, [x, y]: [&str; 2], shares: &[(f64, f64)]) -> Picture {
    if shares.len() <= CUMULATIVE_BARS {
        return distribution(words, title, [x, y], shares);
    }
    let (x, y) = (Quantity::new(x, ""), Quantity::new(y, "%"));
    let spec = PictureSpec::of(line(title, &x, &y, shares));
    PictureSpec { x, y, ..spec }.keep()
}

/// The share of the amounts from `from` to `to`, which may be the same.
struct ShareBar {
    from: f64,
    to: f64,
    share: f64,
}

fn share_bars(words: Words, title: &str, [x, y]: [&str; 2], bars: &[ShareBar]) -> Picture {
    let (low, high) = bars.first().zip(bars.last()).map_or((0.0, 0.0), |(a, b)| (a.from, b.to));
    let gap = bars.windows(2).map(|it| it[1].from - it[0].from).fold(f64::INFINITY, f64::min);
    // A few lone amounts are slim bars in a range of their own, not slabs that fill it.
    let room = if high > low { (high - low) / 12.0 } else { (high.abs() / 40.0).max(0.2) };
    let reach = gap.min(room).max((high - low) / 150.0) * 0.42;
    let item = |bar: &ShareBar| {
        let reach = if bar.from == bar.to { reach } else { 0.0 };
        let shape = Shape::Bar { to_x: bar.to + reach, from_y: 0.0 };
        Item::new(0, (bar.from - reach, bar.share * 100.0), shape)
    };
    let tooltip = |bar: &ShareBar| {
        let [from, to] = [bar.from, bar.to].map(|it| words.amount_in(it, "", 6));
        let title = if from == to { format!("{x}: {from}") } else { format!("{x}: {from} to under {to}") };
        Tooltip { title, lines: vec![(y.to_owned(), words.amount_in(bar.share, "%", 4))] }
    };
    let margin = if high > low { room } else { room * 10.0 };
    let ends = [(low - margin).max(low.min(0.0)), high + margin].map(|x| (x, f64::NAN));
    let chart = Chart {
        title: title.to_owned(),
        x: axis(&Quantity::new(x, ""), bars.iter().map(|it| it.from)),
        y: axis(&Quantity::new(y, "%"), []),
        series: vec![Series::new("", SeriesRole::Bars, ends.into())],
        items: bars.iter().map(item).collect(),
        ..Chart::default()
    };
    PictureSpec { tooltips: bars.iter().map(tooltip).collect(), ..PictureSpec::of(chart) }.keep()
}
