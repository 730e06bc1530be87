//! A journey's tabs. Each shows an estimate from a few players at once, and then all of them.

mod charts;
mod milestones;
mod moments;
mod pages;
mod rates;
mod targets;

use std::sync::Arc;

use prumo_formula::{Value, name};
use prumo_model::curve::CurveReader;
use prumo_present::report::{Block, GroupLayout, Options, Report, SampleTiles, TextStyle, Widget, choices};
use prumo_present::{Answer, TimeUnit};
use prumo_sim::ScenarioVariant;

use super::{JourneyResults, Persona, personas, xp_curve};
use crate::{RunContext, Tab, Views};

/// The players behind a first estimate.
pub(super) const FEW: f64 = 8.0;
const REASONS_SHOWN: usize = 4;

pub(super) static VIEWS: Views = Views {
    tabs: &[
        Tab::new("progress", "Progress", |context, options| by_persona(context, options, "progress")),
        Tab::new("milestones", "Milestones", |_, options| {
            Ok(vec![Block::report("milestones", vec![time_unit(options).0.into()])])
        }),
        Tab::new("walls", "Walls", |context, options| by_persona(context, options, "walls")),
        Tab::new("strength", "Strength", |context, options| by_persona(context, options, "strength")),
        Tab::new("economy", "Economy", |context, options| by_persona(context, options, "economy")),
        Tab::new("timeline", "Timeline", |context, options| by_persona(context, options, "timeline")),
        crate::wiring::TAB,
    ],
    reports: &[
        ("progress", |context, options| report(context, options, pages::progress)),
        ("milestones", milestones::report),
        ("walls", |context, options| report(context, options, pages::walls)),
        ("strength", |context, options| report(context, options, pages::strength)),
        ("economy", |context, options| report(context, options, pages::economy)),
        ("timeline", |context, options| report(context, options, moments::timeline)),
    ],
    actions: &[(rates::ADOPT, rates::adopt)],
};

fn time_unit(options: &Options) -> (Widget, TimeUnit) {
    let units = choices([("hours", "Hours of play"), ("days", "Calendar days")]);
    let widget = Widget::segmented("time_unit", "Time shown", units).read(options);
    let unit = if widget.value == "hours" { TimeUnit::Hours } else { TimeUnit::Days };
    (widget, unit)
}

/// Without a choice, or if that persona is gone, it is the journey's own.
fn chosen<'a>(personas: &'a [Persona], options: &Options) -> Option<&'a Persona> {
    let wanted = personas.iter().find(|it| Some(&it.key) == options.get("persona"));
    wanted.or_else(|| personas.iter().find(|it| it.is_default))
}

fn by_persona(context: &RunContext<'_>, options: &Options, report: &str) -> Answer<Vec<Block>> {
    // If they cannot be read, the report says why.
    let personas = personas(context.project, context.scenario.id).unwrap_or_default();
    let controls = chosen(&personas, options).map(|persona| {
        let all = choices(personas.iter().map(|it| (&it.key, &it.label)));
        vec![
            TextStyle::Label.of("Persona"),
            Widget::picker("persona", "Persona", all).at(Some(&persona.key)).into(),
        ]
    });
    Ok(vec![Block::report(report, controls.unwrap_or_default())])
}

fn report(
    context: &RunContext<'_>,
    options: &Options,
    page: fn(&PersonaRun<'_>, &Options) -> Answer<Vec<Block>>,
) -> Answer<Report> {
    let run = PersonaRun::chosen(context, options)?;
    Ok(run.report(run.stuck().chain(page(&run, options)?).collect()))
}

fn variant_of(context: &RunContext<'_>, persona: Option<&Persona>) -> ScenarioVariant {
    persona.map_or_else(|| context.own(), |it| it.variant(context.scenario.id))
}

fn needs_estimate(context: &RunContext<'_>, persona: Option<&Persona>) -> bool {
    let runs = context.project.setting_of(context.scenario, "runs").to_json().as_f64();
    context.is_first_look && runs > Some(FEW) && !context.has_run(&variant_of(context, persona))
}

/// One persona's journey, with its results.
struct PersonaRun<'a> {
    context: &'a RunContext<'a>,
    persona: Option<Persona>,
    variant: ScenarioVariant,
    tiles: SampleTiles<'a>,
    results: Arc<JourneyResults>,
    is_estimate: bool,
}

impl<'a> PersonaRun<'a> {
    fn new(context: &'a RunContext<'a>, persona: Option<Persona>, is_estimate: bool) -> Answer<Self> {
        let variant = variant_of(context, persona.as_ref());
        let variant = if is_estimate { variant.with("runs", Value::Number(FEW)) } else { variant };
        let mut tiles = context.run(&variant)?;
        // Named even if it is the journey's own, so that a target stays with it when that changes.
        if let Some((table, row)) = persona.as_ref().and_then(|it| context.project.row_of(it.row)) {
            tiles.calls = format!(".of({}.{})", name::quote(&table.name), name::quote(&row.key));
        }
        Ok(Self { results: tiles.results()?, context, persona, variant, tiles, is_estimate })
    }

    fn chosen(context: &'a RunContext<'a>, options: &Options) -> Answer<Self> {
        let personas = personas(context.project, context.scenario.id)?;
        let persona = chosen(&personas, options);
        Self::new(context, persona.cloned(), needs_estimate(context, persona))
    }

    fn curve(&self) -> Option<CurveReader<'a>> {
        self.context.project.curve(xp_curve(&self.context.setup(&self.variant).ok()?)?)
    }

    fn players(&self) -> String {
        self.context.words.counted(self.results.players as f64, "player")
    }

    fn report(&self, blocks: Vec<Block>) -> Report {
        let from = if self.is_estimate { "First estimate, from" } else { "From" };
        let players = TextStyle::Hint.of(format!("{from} {}", self.players()));
        let status = vec![GroupLayout::Row.named("Players", [players])];
        Report { status, blocks, is_estimate: self.is_estimate }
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
