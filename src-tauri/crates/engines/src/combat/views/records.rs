//! The results that the project defines: how each is spread, how it goes by wave, and the fights split by one.

use prumo_chart::{Axis, Chart, Interval, Series, SeriesRole};
use prumo_formula::{Value, name, number_text};
use prumo_present::report::GroupLayout::{Columns, Row, Stack};
use prumo_present::report::TextStyle::{Hint, Title};
use prumo_present::report::{
    Block, Options, PictureBlock, ReportCell, ReportRow, SampleTiles, Tile, TileLook, Widget, choices,
};
use prumo_present::{Answer, PictureSpec, Quantity};
use prumo_sim::Results;
use prumo_words::title;

use super::distribution::Distribution;
use crate::RunContext;
use crate::combat::{FightResults, RecordResults};

/// A record with more values than this is no way to split fights.
const MOST_PARTS: usize = 12;

pub(super) fn blocks(
    context: &RunContext<'_>,
    tiles: &SampleTiles<'_>,
    results: &FightResults,
    options: &Options,
) -> Answer<Option<Block>> {
    let names = |records: &[&RecordResults]| choices(records.iter().map(|it| (&it.name, title(&it.name))));
    let all: Vec<&RecordResults> = results.records.iter().collect();
    let picker = Widget::picker("record", "Record shown", names(&all)).read(options);
    let Some(record) = all.get(picker.index()) else { return Ok(None) };
    let call = Some(("percentile_of", Some(record.name.as_str())));
    let spread = Distribution { histogram: &record.whole, title: title(&record.name), unit: "", call };
    let pictures = [spread.block(tiles, Some(picker.into()))].into_iter().chain(by_wave(record));
    let mut blocks = vec![Title.of("Records"), TileLook::Cards.of(tiles.recorded()), Columns.of(pictures)];

    let mut splitters: Vec<&RecordResults> = all.iter().copied().filter(|it| has_few_values(it)).collect();
    splitters.sort_by_key(|it| it.whole.values().len());
    let picker = Widget::picker("split", "Split by", names(&splitters)).read(options);
    if let Some(splitter) = splitters.get(picker.index()) {
        let hint = Hint.of(format!(
            "Each line has only the fights in which it came to that. A record with 2 to {MOST_PARTS} whole values is offered."
        ));
        blocks.extend([
            Row.of([Title.of("Split by"), picker.into(), hint]),
            split(context, splitter, record, results.runs())?,
        ]);
    }
    Ok(Some(Stack.named("Records", blocks)))
}

fn has_few_values(record: &RecordResults) -> bool {
    let values = record.whole.values();
    // The histogram keeps larger numbers and fractions only roughly.
    (2..=MOST_PARTS).contains(&values.len())
        && values.iter().all(|(it, _)| it.fract() == 0.0 && it.abs() <= 1024.0)
}

/// The average, with the middle 80% of the fights around it.
fn by_wave(record: &RecordResults) -> Option<Block> {
    let waves: Vec<_> = (1..).map(f64::from).zip(&record.by_wave).filter(|(_, it)| it.count() > 0).collect();
    let ends = waves.iter().map(|(wave, it)| (*wave, it.percentile(0.1), it.percentile(0.9)));
    let chart = Chart {
        title: format!("{} by wave", title(&record.name)),
        x: Axis::counting("Wave"),
        y: Axis::titled(format!("{}, in that wave", title(&record.name))),
        series: vec![Series::new(
            "Average",
            SeriesRole::Line,
            waves.iter().map(|(wave, it)| (*wave, it.mean())).collect(),
        )],
        intervals: vec![Interval { series: 0, name: "8 in 10 fights".to_owned(), points: ends.collect() }],
        ..Chart::default()
    };
    let picture = PictureSpec { x: Quantity::new("Wave", ""), ..PictureSpec::of(chart) };
    let header = Hint.of("In each wave, of the fights that get that far.");
    (waves.len() > 1).then(|| PictureBlock::of(picture.keep()).height(230).under([header]).into())
}

fn split(context: &RunContext<'_>, by: &RecordResults, shown: &RecordResults, runs: u64) -> Answer<Block> {
    let table = context.project.scenario_table(context.scenario, "records");
    let row = table.map_or_else(
        || name::quote_text(&by.name),
        |it| format!("{}.{}", name::quote(&it.name), name::quote_member(&by.name)),
    );
    let results = ["win_rate", "seconds", "hp_left", &shown.name];
    let mut rows = vec![ReportRow::heading(
        &title(&by.name),
        ["Fights", "Wins", "Length", "HP left", &title(&shown.name)],
    )];
    for (value, count) in by.whole.values() {
        let variant = context
            .own()
            .with("given_record", Value::Text(by.name.clone()))
            .with("given_from", Value::Number(value));
        let tiles =
            SampleTiles { calls: format!(".given({row}, {})", number_text(value)), ..context.run(&variant)? };
        let label = context.words.number(value);
        let cell = |result: &str| {
            let tile = tiles.tile(result, &[]);
            ReportCell::value(Tile { title: format!("{}, where {} is {label}", tile.label, by.name), ..tile })
        };
        let share = ReportCell::number(context.words.amount(count as f64 / runs as f64, "%"));
        rows.push(ReportRow::new(&label, [share].into_iter().chain(results.map(cell))));
    }
    Ok(Block::table("Split fights", rows))
}
