//! Every milestone and gate, for every persona.

use prumo_present::report::{Block, Options, Report, ReportCell, ReportRow, RowStyle, TextStyle, Tile};
use prumo_present::{Answer, TimeUnit};
use prumo_sim::Argument;

use super::{PersonaRun, needs_estimate, time_unit};
use crate::RunContext;
use crate::journey::{JourneyResults, Mark, personas, time_result};

/// Each is a column's heading, the share of players, and what a target's name ends with.
const RANKS: [(&str, Option<f64>, &str); 3] =
    [("10%", Some(0.1), ", quick"), ("Median", None, ""), ("90%", Some(0.9), ", slow")];

pub(super) fn report(context: &RunContext<'_>, options: &Options) -> Answer<Report> {
    let mut personas: Vec<_> =
        personas(context.project, context.scenario.id)?.into_iter().map(Some).collect();
    personas.resize(personas.len().max(1), None);
    let is_estimate = personas.iter().any(|it| needs_estimate(context, it.as_ref()));
    let (count, mut runs) = (personas.len(), Vec::new());
    for (at, persona) in personas.into_iter().enumerate() {
        (context.begin_step)(at, count);
        runs.push(PersonaRun::new(context, persona, is_estimate)?);
    }
    let unit = time_unit(options).1;
    let milestones = table(&runs, unit, "Milestones", |results| &results.milestones).unwrap_or_else(|| {
        TextStyle::Soft.of(
            "A milestone is a row with a condition, such as a level or an item. Add a table of them, and name it \
             under Rules.",
        )
    });
    let gates = table(&runs, unit, "Zones open", |results| &results.gates);
    let hint =
        "The time within which 10%, half and 90% of the players arrive. Click a time to make a target of it.";
    Ok(runs[0].report([milestones].into_iter().chain(gates).chain([TextStyle::Hint.of(hint)]).collect()))
}

fn times(run: &PersonaRun<'_>, unit: TimeUnit, mark: &Mark) -> [ReportCell; 3] {
    let who = run.persona.as_ref().map(|it| format!(", {}", it.label)).unwrap_or_default();
    RANKS.map(|(_, share, rank)| {
        let arguments: Vec<_> =
            [Argument::Name(mark.key.clone())].into_iter().chain(share.map(Argument::Number)).collect();
        let tile = run.tiles.tile(time_result(unit), &arguments);
        let title = format!("{} {}{who}{rank}", tile.label, mark.label);
        let text = tile.value.text(run.context.words, "");
        ReportCell { is_strong: share.is_none(), ..ReportCell::value(Tile { title, text, ..tile }) }
    })
}

/// None if every mark is reached at the very start.
fn table(
    runs: &[PersonaRun<'_>],
    unit: TimeUnit,
    title: &str,
    marks: fn(&JourneyResults) -> &[Mark],
) -> Option<Block> {
    let across = |text: String| ReportCell { span: RANKS.len() as u32, ..ReportCell::number(text) };
    let mut rows = Vec::new();
    for (at, mark) in marks(&runs.first()?.results).iter().enumerate() {
        if mark.arrival.days.count() > 0 && mark.arrival.days.mean() == 0.0 {
            continue;
        }
        rows.push(ReportRow::new(&mark.label, runs.iter().flat_map(|run| times(run, unit, mark))));
        let never = |run: &PersonaRun<'_>| 1.0 - run.results.arrival_rate(&marks(&run.results)[at].arrival);
        if runs.iter().any(|run| never(run) > 0.0) {
            let shares = runs.iter().map(|run| across(run.context.words.amount(never(run), "%")));
            rows.push(ReportRow { style: RowStyle::Minor, ..ReportRow::new("Never arrive", shares) });
        }
    }
    let name = |run: &PersonaRun<'_>| run.persona.as_ref().map_or("An hour a day", |it| &it.label).to_owned();
    let in_unit = format!("{title} ({})", if unit == TimeUnit::Hours { "hours" } else { "days" });
    let headings = [
        ReportRow { style: RowStyle::Heading, ..ReportRow::new("", runs.iter().map(name).map(across)) },
        ReportRow::heading(&in_unit, runs.iter().flat_map(|_| RANKS.map(|it| it.0))),
    ];
    (!rows.is_empty()).then(|| Block::table(title, headings.into_iter().chain(rows)))
}
