//! A journey's tabs.

mod charts;
mod moments;
mod pages;
mod rates;
mod targets;

use prumo_model::curve::CurveReader;
use prumo_present::Answer;
use prumo_present::report::{Block, Options, Report, TextStyle};

use super::{JourneyResults, xp_curve};
use crate::population::views::milestones::TimeTables;
use crate::population::views::{self, by_persona, players, time_unit};
use crate::{RunContext, Tab, Views};

type PersonaRun<'a> = views::PersonaRun<'a, JourneyResults>;

const REASONS_SHOWN: usize = 4;

pub(super) static VIEWS: Views = Views {
    tabs: &[
        Tab::new("progress", "Progress", |context, options| by_persona(context, options, "progress")),
        Tab::new("milestones", "Milestones", |_, options| {
            Ok(vec![Block::report("milestones", vec![time_unit::<JourneyResults>(options).0.into()])])
        }),
        Tab::new("walls", "Walls", |context, options| by_persona(context, options, "walls")),
        Tab::new("strength", "Strength", |context, options| by_persona(context, options, "strength")),
        Tab::new("economy", "Economy", |context, options| by_persona(context, options, "economy")),
        Tab::new("players", "Players", |context, options| by_persona(context, options, "players")),
        Tab::new("timeline", "Timeline", |context, options| by_persona(context, options, "timeline")),
        crate::wiring::TAB,
    ],
    reports: &[
        ("progress", |context, options| report(context, options, pages::progress)),
        ("milestones", milestones),
        ("walls", |context, options| report(context, options, pages::walls)),
        ("strength", |context, options| report(context, options, pages::strength)),
        ("economy", |context, options| report(context, options, pages::economy)),
        ("players", |context, options| report(context, options, players::page)),
        ("timeline", |context, options| report(context, options, moments::timeline)),
    ],
    actions: &[(rates::ADOPT, rates::adopt)],
};

fn milestones(context: &RunContext<'_>, options: &Options) -> Answer<Report> {
    let runs = PersonaRun::all(context)?;
    let tables = TimeTables::new(&runs, options);
    let mut blocks = tables.milestones(
        "A milestone is a row with a condition, such as a level or an item. Add a table of them, and name it under Rules.",
    );
    blocks.extend(tables.table("Zones open", |results| &results.gates).into_iter().chain([tables.hint()]));
    Ok(runs[0].report(blocks))
}

fn report(
    context: &RunContext<'_>,
    options: &Options,
    page: fn(&PersonaRun<'_>, &Options) -> Answer<Vec<Block>>,
) -> Answer<Report> {
    let run = PersonaRun::chosen(context, options)?;
    Ok(run.report(run.stuck().chain(page(&run, options)?).collect()))
}

impl<'a> PersonaRun<'a> {
    fn curve(&self) -> Option<CurveReader<'a>> {
        self.context.project.curve(xp_curve(&self.context.setup(&self.variant).ok()?)?)
    }

    /// Why players stop, the commonest reason first.
    fn stuck(&self) -> impl Iterator<Item = Block> {
        let some = |count: u64, which: &str| {
            let verb = if count == 1 { "is" } else { "are" };
            format!("{}{which} of {} {verb}", self.context.words.number(count as f64), self.players())
        };
        let holdups = self.results.holdups(None);
        let (main, rest) = holdups.split_at(holdups.len().min(REASONS_SHOWN));
        let mut lines: Vec<_> =
            main.iter().map(|it| format!("{} {}.", some(it.players, ""), it.words())).collect();
        let others: u64 = rest.iter().map(|it| it.players).sum();
        lines.extend((others > 0).then(|| format!("{} stuck for other reasons.", some(others, " more"))));
        lines.into_iter().map(|line| TextStyle::Banner.of(line))
    }
}
