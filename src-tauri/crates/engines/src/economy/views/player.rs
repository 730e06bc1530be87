//! One player's longest waits, and its purchases.

use prumo_chart::{Axis, Bar, Ranking};
use prumo_present::report::GroupLayout::Row;
use prumo_present::report::TextStyle::{Hint, Soft};
use prumo_present::report::{
    Block, Options, PictureBlock, ReportCell, ReportRow, RowStyle, Tile, TileLook, Widget, choices,
};
use prumo_present::{Answer, PictureSpec, Tooltip};

use super::PersonaRun;
use crate::economy::trace::{Entry, Firsts, Holdup, Wait};
use crate::economy::{DAY, HOUR};

impl PersonaRun<'_> {
    fn action(&self, action: usize) -> &str {
        &self.results.legend.counted[action].label
    }

    /// The player to follow, and its buttons if there is more than one.
    fn followed(&self, options: &Options) -> (u64, Option<Block>) {
        let (number, buttons) = self.player(options, self.results.typical_player());
        (number, self.results.cohort.has_chance.then(|| Row.of([buttons])))
    }

    fn amounts(&self, amounts: &[(usize, f64)]) -> Vec<String> {
        let amount = |&(stock, amount): &(usize, f64)| {
            format!("{} {}", self.context.words.number(amount), self.results.legend.stocks[stock].label)
        };
        amounts.iter().map(amount).collect()
    }
}

fn row<const N: usize>(style: RowStyle, cells: [ReportCell; N]) -> ReportRow {
    ReportRow { style, cells: cells.into(), ..ReportRow::default() }
}

pub(super) fn waits(run: &PersonaRun<'_>, options: &Options) -> Answer<Vec<Block>> {
    let (words, (number, buttons)) = (run.context.words, run.followed(options));
    let trace = run.trace(number)?;
    let Some(longest) = trace.waits.first() else {
        return Ok(buttons
            .into_iter()
            .chain([Soft.of("This player never waits between two actions.")])
            .collect());
    };
    let (seconds, unit, symbol) = if longest.seconds > 3.0 * DAY {
        (DAY, "days", "days")
    } else if longest.seconds > HOUR {
        (HOUR, "hours", "h")
    } else {
        (60.0, "minutes", "min")
    };
    let before = |wait: &Wait| wait.before.map_or("The last milestone", |it| run.action(it)).to_owned();
    let cause = |wait: &Wait| match wait.holdup {
        Holdup::Saving(action, stock) => {
            format!("Saves {} for {}", run.results.legend.stocks[stock].label, run.action(action))
        }
        Holdup::Timer(action) => format!("Waits for the timer of {}", run.action(action)),
        Holdup::Away => "Is away from the game".to_owned(),
        Holdup::NothingOpen => "Has nothing left that it can do".to_owned(),
    };
    let kind = |wait: &Wait| match wait.holdup {
        Holdup::Saving(..) => 0,
        Holdup::Timer(_) => 1,
        Holdup::Away => 2,
        Holdup::NothingOpen => 3,
    };
    let ranking = Ranking {
        title: "Longest waits".to_owned(),
        axis: Axis::titled(format!("Time with nothing to start ({unit})")),
        rows: trace.waits.iter().map(cause).collect(),
        series: ["Saving up", "A timer", "Away", "Nothing open"].map(str::to_owned).into(),
        bars: trace
            .waits
            .iter()
            .enumerate()
            .map(|(row, it)| Bar { row, series: kind(it), value: it.seconds / seconds, whisker: None })
            .collect(),
        ..Ranking::default()
    };
    let tooltip = |it: &Wait| Tooltip {
        title: cause(it),
        lines: vec![
            ("Begins after".to_owned(), words.duration(it.from)),
            ("Lasts".to_owned(), words.duration(it.seconds)),
        ],
    };
    let picture =
        PictureSpec { tooltips: trace.waits.iter().map(tooltip).collect(), ..PictureSpec::of(ranking) }
            .keep();
    let line = |style, [from, length, cause, next]: [String; 4]| {
        row(
            style,
            [
                ReportCell::number(from),
                ReportCell::number(length),
                ReportCell::text(cause),
                ReportCell::text(next),
            ],
        )
    };
    let rows = trace.waits.iter().map(|it| {
        line(RowStyle::Plain, [words.duration(it.from), words.duration(it.seconds), cause(it), before(it)])
    });
    let heading = line(RowStyle::Heading, ["Begins after", "Lasts", "Why", "Ends with"].map(str::to_owned));
    let blocks = [
        TileLook::Inline.of([
            Tile::number(words, "This player's longest wait", symbol, longest.seconds / seconds),
            run.tiles.tile("longest_wait", &[]),
        ]),
        PictureBlock::of(picture).height(70 + 18 * trace.waits.len() as u32).into(),
        Block::table("Waits", [heading].into_iter().chain(rows)),
    ];
    Ok(buttons.into_iter().chain(blocks).collect())
}

/// A line of the purchases. The same action again and again is one line.
#[derive(Default)]
struct Line {
    time: f64,
    style: RowStyle,
    /// Of an action that is done at once.
    action: Option<usize>,
    text: String,
    times: u32,
    price: f64,
    /// What it costs, and what it gives.
    amounts: [Vec<(usize, f64)>; 2],
}

fn add(totals: &mut Vec<(usize, f64)>, more: &[(usize, f64)]) {
    for &(stock, amount) in more {
        match totals.iter_mut().find(|it| it.0 == stock) {
            Some(known) => known.1 += amount,
            None => totals.push((stock, amount)),
        }
    }
}

pub(super) fn purchases(run: &PersonaRun<'_>, options: &Options) -> Answer<Vec<Block>> {
    let (words, (number, buttons)) = (run.context.words, run.followed(options));
    let (trace, mut lines) = (run.trace(number)?, Vec::<Line>::new());
    let shown =
        Widget::segmented("shown", "Shown", choices([("all", "Everything"), ("firsts", "First times")]))
            .read(options);
    let mut firsts = Firsts::default();
    for (time, entry) in trace.entries.iter().filter(|it| shown.value == "all" || firsts.is_new(&it.1)) {
        let line = |style, text: String| Line { time: *time, style, text, ..Line::default() };
        let goes_on = |action: &usize| lines.last().is_some_and(|it| it.action == Some(*action));
        let (new, amounts) = match entry {
            Entry::Starts { action, costs, seconds, .. } if *seconds > 0.0 => (
                Some(line(
                    RowStyle::Plain,
                    format!("Starts {}, for {}", run.action(*action), words.duration(*seconds)),
                )),
                [&costs[..], &[]],
            ),
            Entry::Starts { action, costs, .. } => {
                let new =
                    Line { action: Some(*action), ..line(RowStyle::Plain, run.action(*action).to_owned()) };
                ((!goes_on(action)).then_some(new), [&costs[..], &[]])
            }
            Entry::Finishes(action, rewards) => (
                (!goes_on(action)).then(|| line(RowStyle::Minor, format!("{} is done", run.action(*action)))),
                [&[][..], rewards],
            ),
            Entry::Rushes(action, costs) => {
                (Some(line(RowStyle::Plain, format!("Rushes {}", run.action(*action)))), [&costs[..], &[]])
            }
            Entry::Milestone(at) => (
                Some(line(
                    RowStyle::Strong,
                    format!("Milestone: {}", run.results.cohort.milestones[*at].label),
                )),
                [&[][..], &[]],
            ),
        };
        lines.extend(new);
        let Some(last) = lines.last_mut() else { continue };
        last.amounts.iter_mut().zip(amounts).for_each(|(totals, more)| add(totals, more));
        if let Entry::Starts { price, .. } = entry {
            (last.times, last.price) = (last.times + 1, last.price + price);
        }
    }
    let cells = |style, [time, what, cost, gain]: [String; 4]| {
        row(
            style,
            [
                ReportCell::number(time),
                ReportCell::text(what),
                ReportCell::number(cost),
                ReportCell::number(gain),
            ],
        )
    };
    let line = |Line { time, style, text, times, price, amounts, .. }: Line| {
        let mut costs = run.amounts(&amounts[0]);
        costs.extend((price > 0.0).then(|| format!("{} in real money", words.number(price))));
        let text = if times > 1 { format!("{text} × {times}") } else { text };
        cells(style, [words.clock(time), text, costs.join(", "), run.amounts(&amounts[1]).join(", ")])
    };
    let heading = cells(RowStyle::Heading, ["After", "What happens", "Costs", "Gives"].map(str::to_owned));
    let table = match lines.is_empty() {
        true => Soft.of("This player does nothing."),
        false => Block::table("Purchases", [heading].into_iter().chain(lines.into_iter().map(line))),
    };
    let cut = trace
        .is_cut_short
        .then(|| Hint.of("After the first 3,000 actions, only first times and milestones are listed."));
    let tools = Row.of([shown.into()].into_iter().chain(buttons).chain(cut));
    Ok(vec![tools, table])
}
