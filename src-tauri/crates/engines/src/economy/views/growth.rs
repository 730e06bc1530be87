//! A stock and its income over time, for a typical player of each persona.

use prumo_chart::{Axis, Chart, Series, SeriesRole};
use prumo_present::report::GroupLayout::Wrap;
use prumo_present::report::{Block, Options, PictureBlock, Report, TextStyle, Widget, choices};
use prumo_present::{Answer, PictureSpec, Quantity};

use super::{PersonaRun, own};
use crate::RunContext;
use crate::economy::{DAY, HOUR};

pub(super) fn report(context: &RunContext<'_>, options: &Options) -> Answer<Report> {
    let runs = PersonaRun::all(context)?;
    let (picker, typical) =
        (own(&runs).stock_picker(options), runs.iter().filter(|it| it.persona.is_some() || runs.len() == 1));
    let traces = typical
        .map(|run| Ok((run.label(), run.trace(run.results.typical_player())?)))
        .collect::<Answer<Vec<_>>>()?;
    let (stock, label) = (picker.index(), &own(&runs).results.legend.stocks[picker.index()].label);
    let readings = || traces.iter().flat_map(|it| &it.1.readings);
    let highest = |part: usize| readings().map(|it| it.stocks[stock][part].abs()).fold(0.0, f64::max);
    let scales = choices([("log", "Log scale"), ("linear", "Linear")]);
    let scale =
        Widget::segmented("scale", "Scale", scales).at((highest(0) < 1e5).then_some("linear")).read(options);
    let (seconds, unit) = match readings().map(|it| it.time).fold(0.0, f64::max) {
        last if last > 3.0 * DAY => (DAY, "days"),
        last if last > 3.0 * HOUR => (HOUR, "hours"),
        _ => (60.0, "minutes"),
    };
    let picture = |part: usize, title: &str, y: String| -> Block {
        let log = scale.value == "log" && highest(part) > 0.0;
        let line = |(name, trace): &(&str, std::sync::Arc<crate::economy::Trace>)| {
            let points = trace.readings.iter().map(|it| (it.time / seconds, it.stocks[stock][part]));
            // A player who has just spent everything holds a trace of rounding, which would stretch a log scale.
            Series::new(*name, SeriesRole::Line, points.filter(|it| !log || it.1 >= 1e-3).collect())
        };
        let chart = Chart {
            title: title.to_owned(),
            x: Axis::titled(format!("Time on the wall clock ({unit})")),
            y: Axis { log, ..Axis::titled(&y) },
            series: traces.iter().map(line).collect(),
            ..Chart::default()
        };
        PictureBlock::of(
            PictureSpec { x: Quantity::new("Time", unit), y: Quantity::new(y, ""), ..PictureSpec::of(chart) }
                .keep(),
        )
        .into()
    };
    let mut blocks = vec![Wrap.of([
        picker.clone().into(),
        scale.clone().into(),
        TextStyle::Hint.of("Each line is one typical player."),
    ])];
    blocks.push(picture(0, "Held", format!("{label} held")));
    let per = context.setup(&own(&runs).variant)?.text("rates_per");
    blocks.extend((highest(1) > 0.0).then(|| picture(1, "Income", format!("{label} per {per}"))));
    Ok(own(&runs).report(blocks))
}
