//! An economy's tabs.

mod flows;
mod growth;
mod player;

use std::sync::Arc;

use prumo_present::Answer;
use prumo_present::report::{Block, Options, PictureBlock, Report, TextStyle, TileLook, Widget, choices};

use super::{EconomyResults, Trace};
use crate::population::pacing::timeline;
use crate::population::views::milestones::TimeTables;
use crate::population::views::{self, by_persona, players, time_unit};
use crate::{RunContext, Tab, Views};

type PersonaRun<'a> = views::PersonaRun<'a, EconomyResults>;

const STALLS_SHOWN: usize = 3;

pub(super) static VIEWS: Views = Views {
    tabs: &[
        Tab::new("milestones", "Milestones", |_, options| {
            Ok(vec![Block::report("milestones", vec![time_unit::<EconomyResults>(options).0.into()])])
        }),
        Tab::new("growth", "Stocks", |_, _| Ok(vec![Block::report("growth", Vec::new())])),
        Tab::new("flows", "Faucets and sinks", |context, options| by_persona(context, options, "flows")),
        Tab::new("diagram", "Diagram", |context, options| by_persona(context, options, "diagram")),
        Tab::new("waits", "Waits", |context, options| by_persona(context, options, "waits")),
        Tab::new("purchases", "Purchases", |context, options| by_persona(context, options, "purchases")),
        Tab::new("players", "Players", |context, options| by_persona(context, options, "players")),
        crate::wiring::TAB,
    ],
    reports: &[
        ("milestones", milestones),
        ("growth", growth::report),
        ("flows", |context, options| report(context, options, flows::faucets_and_sinks)),
        ("diagram", |context, options| report(context, options, flows::diagram)),
        ("waits", |context, options| report(context, options, player::waits)),
        ("purchases", |context, options| report(context, options, player::purchases)),
        ("players", |context, options| report(context, options, players::page)),
    ],
    actions: &[],
};

fn report(
    context: &RunContext<'_>,
    options: &Options,
    page: fn(&PersonaRun<'_>, &Options) -> Answer<Vec<Block>>,
) -> Answer<Report> {
    let run = PersonaRun::chosen(context, options)?;
    Ok(run.report(run.stalls().chain(page(&run, options)?).collect()))
}

/// The run that the scenario's own results are of.
fn own<'r, 'a>(runs: &'r [PersonaRun<'a>]) -> &'r PersonaRun<'a> {
    runs.iter().find(|it| it.persona.as_ref().is_none_or(|it| it.is_default)).unwrap_or(&runs[0])
}

fn milestones(context: &RunContext<'_>, options: &Options) -> Answer<Report> {
    let runs = PersonaRun::all(context)?;
    let (own, tables) = (own(&runs), TimeTables::new(&runs, options));
    let stalled = Some(own)
        .filter(|it| !it.results.stalls.is_empty())
        .or(runs.iter().find(|it| !it.results.stalls.is_empty()));
    let mut blocks: Vec<Block> = stalled.into_iter().flat_map(PersonaRun::stalls).collect();
    let cohort = &own.results.cohort;
    blocks.extend((runs.len() > 1).then(|| TextStyle::Label.of(own.label())));
    let mut tiles = own.tiles.headline();
    if cohort.has_churn() || cohort.milestones.is_empty() {
        tiles.retain(|it| it.name != "days" && (it.name != "finish_rate" || !cohort.milestones.is_empty()));
    }
    blocks.push(
        TileLook::Cards.of(tiles.into_iter().chain(cohort.may_pay.then(|| own.tiles.tile("revenue", &[])))),
    );
    // The timeline is of all the players, and an estimate must not wait for them.
    let timeline = if own.is_estimate {
        None
    } else {
        timeline::<EconomyResults>(context.words, context.project, context.scenario)?
    };
    let timeline = timeline.filter(|it| it.stops.iter().flat_map(|it| &it.1).any(|it| it.days.is_some()));
    blocks.extend(timeline.map(|it| {
        let picture = PictureBlock::of(it.picture(context.words))
            .under([TextStyle::Label.of("Time to each milestone")]);
        picture.height(80 + it.stops.len() as u32 * if runs.len() > 1 { 30 } else { 22 }).into()
    }));
    blocks.extend(tables.milestones("A milestone is a row with a condition, such as player.earned.gold >= 1000. Add a table of them under Set-up."));
    blocks.push(tables.hint());
    Ok(own.report(blocks))
}

impl PersonaRun<'_> {
    fn stalls(&self) -> impl Iterator<Item = Block> {
        self.results.stalls().into_iter().take(STALLS_SHOWN).map(|(reason, count)| {
            let who =
                self.persona.as_ref().map_or("Players".to_owned(), |it| format!("{} players", it.label));
            let share = self.context.words.amount(count as f64 / self.results.cohort.players as f64, "%");
            let share = if count == self.results.cohort.players {
                String::new()
            } else {
                format!(" ({share} of them)")
            };
            TextStyle::Banner.of(format!("{who} stall{share}, because {reason}."))
        })
    }

    /// A player is counted from 0.
    fn trace(&self, player: u64) -> Answer<Arc<Trace>> {
        let context = self.context;
        context.remember(&format!("trace {:?} {player}", self.variant), || {
            Ok(super::trace(&context.setup(&self.variant)?, player, &context.simulator.control)?)
        })
    }

    fn stock_picker(&self, options: &Options) -> Widget {
        let stocks = self.results.legend.stocks.iter().map(|it| (&it.key, &it.label));
        Widget::picker("stock", "Stock", choices(stocks)).read(options)
    }
}
