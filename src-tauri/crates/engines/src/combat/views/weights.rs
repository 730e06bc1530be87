//! Stat weights: what more of each stat does to one result.

use prumo_chart::{Bar, Ranking};
use prumo_formula::name;
use prumo_model::engine::Metric;
use prumo_model::{Entry, Scenario, Table};
use prumo_present::report::TextStyle::{Code, Hint, Label, Soft, Strong};
use prumo_present::report::{
    Action, Block, Button, Options, PictureBlock, Report, ReportCell, ReportRow, Tile, TileLook, Widget,
    choices, plots,
};
use prumo_present::{Answer, Choice, PictureSpec, Quantity, Tooltip};
use prumo_sim::{Estimate, Setup};
use prumo_words::Words;

use super::{fighters, row_with_id, unit_of};
use crate::RunContext;
use crate::combat::{Bearing, StatWeight, WEIGHED_RESULTS, Weights, weights};

/// Before a stat's name, it makes the option that holds how much is added, in place of about a tenth.
const AMOUNT: &str = "add.";

/// What more of one stat does to the result that is shown.
struct Line<'a> {
    weight: &'a StatWeight,
    /// Of the stat.
    unit: &'static str,
    /// In points, if the result is a share.
    change: Option<Estimate>,
    is_uneven: bool,
    /// Its place among lines with the same change, and why it has none.
    remark: (u8, &'static str),
}

fn who_gains(setup: &Setup<'_>, options: &Options) -> Widget {
    let ([allies, _], mut named) = (fighters(setup), vec![Choice::new("", "Every ally")]);
    for (table, row) in allies.iter().filter_map(|(row, _)| setup.project.row_of(*row)) {
        let ally = Choice::new(row.id, table.title(row));
        named.extend(named.iter().all(|it| it.value != ally.value).then_some(ally));
    }
    Widget::picker("gains", "Who gains", named).read(options)
}

fn amounts(options: &Options) -> Vec<(String, f64)> {
    let amount =
        |(key, value): (&String, &String)| Some((key.strip_prefix(AMOUNT)?.to_owned(), value.parse().ok()?));
    options.iter().filter_map(amount).filter(|it| it.1 != 0.0).collect()
}

pub(super) fn layout(context: &RunContext<'_>, options: &Options) -> Answer<Vec<Block>> {
    let before = vec![Label.of("Who gains"), who_gains(&context.setup(&context.own())?, options).into()];
    let reset = Action::forgetting(options.keys().filter(|key| key.starts_with(AMOUNT)));
    let after = (!amounts(options).is_empty()).then(|| Button::quiet("Reset the amounts", reset).into());
    Ok(vec![Block::Report { key: "weights".into(), before, after: Vec::from_iter(after) }])
}

/// Whether the table's mapping or another of its columns is worked out from a column.
fn feeds_others(context: &RunContext<'_>, table: &Table, stat: &str) -> bool {
    let mapping = context.project.setting_of(context.scenario, &Scenario::mapping_field(table.id));
    let mut formulas = table.columns().filter_map(|it| it.formula.as_ref()).chain(Entry::formula(&mapping));
    let column = table.column_named(stat);
    (name::same(stat, "level") && mapping != Entry::Blank)
        || formulas.any(|it| it.uses.iter().flatten().any(|(id, _)| Some(*id) == column.map(|it| it.id)))
}

/// For the result at this place in `WEIGHED_RESULTS`, the largest change first.
fn lines<'a>(
    context: &RunContext<'_>,
    tables: &[&Table],
    weights: &'a Weights,
    at: usize,
    metric: &Metric,
) -> Vec<Line<'a>> {
    let scale = if metric.unit == "%" { 100.0 } else { 1.0 };
    let line = |weight: &'a StatWeight| {
        let feeds = weight.bearing == Bearing::Unread
            && tables.iter().any(|it| feeds_others(context, it, &weight.stat));
        let scaled =
            |it: Estimate| Estimate { value: it.value * scale, low: it.low * scale, high: it.high * scale };
        let change = weight.changes[at].filter(|_| !feeds).map(scaled);
        let remark = match weight.bearing {
            Bearing::Counts if change.is_some_and(|it| it.low < 0.0 && 0.0 < it.high) => {
                (1, "Within the noise")
            }
            Bearing::Counts if weight.is_uneven[at] => (0, "Crosses a breakpoint"),
            Bearing::Counts => (0, ""),
            Bearing::NeedsMore => (2, "Too little to matter: add more"),
            Bearing::Capped => (3, "Capped"),
            Bearing::Unread if feeds => (4, "Counts through other stats"),
            Bearing::Unread => (5, "Nothing here depends on it"),
        };
        Line {
            weight,
            unit: unit_of(context.project, &weight.stat),
            change,
            is_uneven: weight.is_uneven[at],
            remark,
        }
    };
    let mut lines: Vec<_> = weights.stats.iter().map(line).collect();
    lines.sort_by(|a, b| b.size().total_cmp(&a.size()).then(a.remark.cmp(&b.remark)));
    lines
}

fn signed(words: Words, value: f64, unit: &str) -> String {
    format!("{}{}", if value > 0.0 { "+" } else { "" }, words.amount(value, unit))
}

impl Line<'_> {
    fn size(&self) -> f64 {
        self.change.map_or(0.0, |it| it.value.abs())
    }

    fn ends(&self) -> Option<(f64, f64)> {
        self.change.map(|it| (it.low, it.high)).filter(|(low, high)| low < high)
    }

    fn interval(&self, words: Words) -> Option<String> {
        self.ends().map(|(low, high)| format!("{} to {}", signed(words, low, ""), signed(words, high, "")))
    }

    fn row(&self, words: Words) -> ReportRow {
        let (StatWeight { stat, present, amount, .. }, is_percent) = (self.weight, self.unit == "%");
        let added = Widget::numeric(&format!("{AMOUNT}{stat}"), &format!("Add to {stat}"), "", is_percent);
        let steps = amount * if is_percent { 100.0 } else { 1.0 };
        let change_per = |steps: f64| {
            let change = self.change.filter(|_| steps != 0.0);
            change.map(|it| signed(words, it.value / steps, "")).unwrap_or_default()
        };
        let cells = vec![
            ReportCell::left(Code.of(stat)),
            ReportCell::number(words.amount(*present, self.unit)),
            ReportCell::right(added.at(Some(amount)).into()),
            ReportCell::right(Strong.of(change_per(1.0))),
            ReportCell::right(Soft.of(self.interval(words).unwrap_or_default())),
            ReportCell::number(change_per(if self.is_uneven { 0.0 } else { steps })),
            ReportCell::left(Soft.of(self.remark.1)),
        ];
        ReportRow { key: stat.clone(), cells, ..ReportRow::default() }
    }
}

/// Of the stats that change the result, if any do.
fn picture(words: Words, label: &str, unit: &str, lines: &[Line<'_>]) -> Option<Block> {
    let lines: Vec<_> = lines.iter().filter(|it| it.size() > 0.0).collect();
    let x = Quantity::new(format!("{label}: change"), unit);
    let name = |it: &&Line<'_>| format!("{} {}", signed(words, it.weight.amount, it.unit), it.weight.stat);
    let change = |it: &Line<'_>| it.change.map_or(0.0, |it| it.value);
    let bar = |(row, it): (usize, &&Line<'_>)| Bar { row, series: 0, value: change(it), whisker: it.ends() };
    let tooltip = |it: &&Line<'_>| {
        let interval = it.interval(words).map(|ends| ("95% interval".to_owned(), ends));
        let lines = [(x.label.clone(), words.amount(change(it), unit))].into_iter().chain(interval).collect();
        Tooltip { title: name(it), lines }
    };
    let ranking = Ranking {
        title: format!("Stat weights: {label}"),
        axis: plots::axis(&x, []),
        rows: lines.iter().map(name).collect(),
        series: vec![String::new()],
        bars: lines.iter().enumerate().map(bar).collect(),
        ..Ranking::default()
    };
    let spec = PictureSpec { tooltips: lines.iter().map(tooltip).collect(), ..PictureSpec::of(ranking) };
    (!lines.is_empty()).then(|| PictureBlock::of(spec.keep()).height(lines.len() as u32 * 24 + 64).into())
}

pub(super) fn report(context: &RunContext<'_>, options: &Options) -> Answer<Report> {
    let (project, own, words) = (context.project, context.own(), context.words);
    let setup = context.setup(&own)?;
    let (only, amounts) = (row_with_id(project, &who_gains(&setup, options).value), amounts(options));
    let key = format!("weights {only:?} {amounts:?}");
    let weights =
        &*context.remember(&key, || Ok(weights(&setup, only, &amounts, &context.simulator.control)?))?;
    let tables: Vec<_> =
        fighters(&setup)[0].iter().filter_map(|(row, _)| project.table_at(row.table)).collect();
    let result = |(at, name): (usize, &&str)| {
        let metric = context.scenario.engine().metric(name)?;
        Some((metric, weights.results[at]?, lines(context, &tables, weights, at, metric)))
    };
    let mut results: Vec<_> = WEIGHED_RESULTS.iter().enumerate().filter_map(result).collect();
    // A fight that nearly always ends one way is told apart by the HP that is left.
    let telling = match weights.results[0] {
        Some(0.95..) => "hp_left",
        Some(..0.05) => "enemy_hp_left",
        _ => "win_rate",
    };
    results
        .sort_by_key(|(metric, _, lines)| (lines.iter().all(|it| it.size() == 0.0), metric.name != telling));
    let offered = choices(results.iter().map(|it| (it.0.name, it.0.label)));
    let picker = Widget::picker("weighed_by", "Weighed by", offered).read(options);
    let Some((metric, value, lines)) = results.get(picker.index()) else { return Ok(Report::default()) };

    let unit = if metric.unit == "%" { "points" } else { metric.unit };
    let change = if unit.is_empty() { "Change".to_owned() } else { format!("Change ({unit})") };
    let heading = ReportRow::heading("Stat", ["Now", "Add", &change, "95% interval", "For each 1", ""]);
    let fights = super::caption::caption(words, &setup, weights.fights as f64)?;
    let hint = format!(
        "{fights} Each is played again with more of each stat. “For each 1” is the change for 1 of the stat, or for 1% of a share, where that is even."
    );
    let mut blocks = vec![Hint.of(hint)];
    blocks.extend(picture(words, metric.label, unit, lines));
    blocks.push(Block::table(
        "Stat weights",
        [heading].into_iter().chain(lines.iter().map(|it| it.row(words))),
    ));
    let now = TileLook::Inline.of([Tile::number(words, "Now", metric.unit, *value)]);
    Ok(Report { status: vec![Label.of("Weighed by"), picker.into(), now], blocks, is_estimate: false })
}
