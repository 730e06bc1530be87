//! One player's journey, moment by moment.

use prumo_present::Answer;
use prumo_present::report::GroupLayout::Row;
use prumo_present::report::TextStyle::{Hint, Soft};
use prumo_present::report::{Block, Options, ReportCell, ReportRow, RowStyle, Widget, choices};

use super::PersonaRun;
use crate::journey::{self, Moment, PlayerEvent};

const FILTERS: [(&str, &str); 5] = [
    ("all", "All"),
    ("milestone", "Milestones"),
    ("place", "Zones"),
    ("gear", "Gear"),
    ("trouble", "Losses"),
];

/// The filter that shows it, besides "all", and how it looks.
fn class(kind: PlayerEvent) -> (&'static str, RowStyle) {
    match kind {
        PlayerEvent::Level => ("all", RowStyle::Plain),
        PlayerEvent::Milestone => ("milestone", RowStyle::Strong),
        PlayerEvent::Gate | PlayerEvent::Zone => ("place", RowStyle::Plain),
        PlayerEvent::Gear | PlayerEvent::Purchase | PlayerEvent::Upgrade => ("gear", RowStyle::Plain),
        PlayerEvent::Loss | PlayerEvent::Stuck => ("trouble", RowStyle::Bad),
    }
}

fn row(style: RowStyle, times: [String; 3], what: String) -> ReportRow {
    let cells = times.map(ReportCell::number).into_iter().chain([ReportCell::text(what)]);
    ReportRow { style, cells: cells.collect(), ..ReportRow::default() }
}

pub(super) fn timeline(run: &PersonaRun<'_>, options: &Options) -> Answer<Vec<Block>> {
    if run.is_estimate {
        return Ok(vec![Soft.of("A player is chosen once all have been simulated.")]);
    }
    let (context, (number, player)) = (run.context, run.player(options, run.results.typical_player()));
    let timeline = context.remember(&format!("timeline {:?} {number}", run.variant), || {
        Ok(journey::timeline(&context.setup(&run.variant)?, number)?)
    })?;
    let filter = Widget::segmented("moments", "Moments shown", choices(FILTERS)).read(options);
    let line = |Moment { hours, day, level, kind, text, times }: &Moment| {
        let minutes = (hours * 60.0) as u64;
        let played = format!("{}:{:02}", minutes / 60, minutes % 60);
        let before = if *kind == PlayerEvent::Milestone { "Milestone: " } else { "" };
        let after = if *times > 1 { format!(" ({times} times)") } else { String::new() };
        let day = context.words.number(f64::from(*day));
        row(class(*kind).1, [day, played, level.to_string()], format!("{before}{text}{after}"))
    };
    let shown = timeline.moments.iter().filter(|it| ["all", class(it.kind).0].contains(&&*filter.value));
    let heading =
        row(RowStyle::Heading, ["Day", "Played", "Level"].map(str::to_owned), "What happens".to_owned());
    let rows: Vec<ReportRow> = [heading].into_iter().chain(shown.map(line)).collect();
    let nothing = (rows.len() == 1).then(|| Soft.of("This player has no such moment."));
    let cut =
        timeline.is_cut_short.then(|| Hint.of("The later part lists only levels, gates and milestones."));
    Ok([Row.of([player, filter.into()]), Block::table("Moments", rows)]
        .into_iter()
        .chain(nothing)
        .chain(cut)
        .collect())
}
