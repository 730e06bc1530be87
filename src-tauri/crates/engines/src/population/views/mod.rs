//! What the tabs of engines with players share. Each shows an estimate from a few players at once, and then all of them.

pub(crate) mod milestones;
pub(crate) mod players;

use std::sync::Arc;

use prumo_formula::{Value, name};
use prumo_present::report::GroupLayout::Row;
use prumo_present::report::{
    Action, Block, Button, ButtonIcon, Options, Report, SampleTiles, TextStyle, Widget, choices,
};
use prumo_present::{Answer, TimeUnit};
use prumo_sim::ScenarioVariant;

use super::{Persona, Players, segments, variant_of};
use crate::RunContext;

/// The players behind a first estimate.
pub(crate) const FEW: f64 = 8.0;
const EVERYONE: &str = "All players";

pub(crate) fn time_unit<R: Players>(options: &Options) -> (Widget, TimeUnit) {
    let units = match R::IS_ELAPSED {
        true => [("days", "Days"), ("hours", "Hours")],
        false => [("hours", "Hours of play"), ("days", "Calendar days")],
    };
    let widget = Widget::segmented("time_unit", "Time shown", choices(units)).read(options);
    let unit = if widget.value == "hours" { TimeUnit::Hours } else { TimeUnit::Days };
    (widget, unit)
}

/// Without a choice, or if that persona is gone, it is the scenario's own.
fn chosen<'a>(segments: &'a [Option<Persona>], options: &Options) -> Option<&'a Persona> {
    let personas = || segments.iter().flatten();
    personas()
        .find(|it| Some(&it.key) == options.get("persona"))
        .or_else(|| personas().find(|it| it.is_default))
}

/// The layout of a tab that is one report, under a picker of the persona.
pub(crate) fn by_persona(context: &RunContext<'_>, options: &Options, report: &str) -> Answer<Vec<Block>> {
    // If they cannot be read, the report says why.
    let segments = segments(context.project, context.scenario.id).unwrap_or_default();
    let all = segments.iter().map(|it| it.as_ref().map_or(("", EVERYONE), |it| (&it.key, &it.label)));
    let picker =
        Widget::picker("persona", "Persona", choices(all)).at(chosen(&segments, options).map(|it| &it.key));
    let has_personas = segments.iter().any(Option::is_some);
    let controls = has_personas.then(|| vec![TextStyle::Label.of("Persona"), picker.into()]);
    Ok(vec![Block::report(report, controls.unwrap_or_default())])
}

fn needs_estimate(context: &RunContext<'_>, persona: Option<&Persona>) -> bool {
    let runs = context.project.setting_of(context.scenario, "runs").to_json().as_f64();
    context.is_first_look && runs > Some(FEW) && !context.has_run(&variant_of(context.scenario.id, persona))
}

/// One persona's players, or all of them, with their results.
pub(crate) struct PersonaRun<'a, R> {
    pub context: &'a RunContext<'a>,
    pub persona: Option<Persona>,
    pub variant: ScenarioVariant,
    pub tiles: SampleTiles<'a>,
    pub results: Arc<R>,
    pub is_estimate: bool,
}

impl<'a, R: Players> PersonaRun<'a, R> {
    fn new(context: &'a RunContext<'a>, persona: Option<Persona>, is_estimate: bool) -> Answer<Self> {
        let variant = variant_of(context.scenario.id, persona.as_ref());
        let variant = if is_estimate { variant.with("runs", Value::Number(FEW)) } else { variant };
        let mut tiles = context.run(&variant)?;
        // Named even if it is the scenario's own, so that a target stays with it when that changes.
        if let Some((table, row)) = persona.as_ref().and_then(|it| context.project.row_of(it.row)) {
            tiles.calls = format!(".of({}.{})", name::quote(&table.name), name::quote_member(&row.key));
        }
        Ok(Self { results: tiles.results()?, context, persona, variant, tiles, is_estimate })
    }

    pub fn chosen(context: &'a RunContext<'a>, options: &Options) -> Answer<Self> {
        let segments = segments(context.project, context.scenario.id)?;
        let persona = chosen(&segments, options);
        Self::new(context, persona.cloned(), needs_estimate(context, persona))
    }

    /// One for each persona. There is at least one.
    pub fn all(context: &'a RunContext<'a>) -> Answer<Vec<Self>> {
        let segments = segments(context.project, context.scenario.id)?;
        let (count, is_estimate) =
            (segments.len(), segments.iter().any(|it| needs_estimate(context, it.as_ref())));
        let run = |(at, persona)| {
            (context.begin_step)(at, count);
            Self::new(context, persona, is_estimate)
        };
        segments.into_iter().enumerate().map(run).collect()
    }

    pub fn label(&self) -> &str {
        let has_personas = self.context.project.giver(self.context.scenario, "personas").is_some();
        self.persona.as_ref().map_or(if has_personas { EVERYONE } else { R::EVERYONE }, |it| &it.label)
    }

    pub fn players(&self) -> String {
        self.context.words.counted(self.results.runs() as f64, "player")
    }

    pub fn report(&self, blocks: Vec<Block>) -> Report {
        let basis = match self.is_estimate {
            true => format!("First estimate, from {}", self.players()),
            false if self.results.runs() == 1 && !self.results.cohort().has_chance => {
                "Exact: nothing is left to chance".to_owned()
            }
            false => format!("From {}", self.players()),
        };
        let status = vec![Row.named("Players", [TextStyle::Hint.of(basis)])];
        Report { status, blocks, is_estimate: self.is_estimate }
    }

    /// The player to follow, from 0, and the buttons that choose another.
    pub fn player(&self, options: &Options, typical: u64) -> (u64, Block) {
        let players = self.results.runs();
        let wanted =
            options.get("player").and_then(|it| it.parse().ok()).filter(|it| (1..=players).contains(it));
        let number = wanted.unwrap_or(typical + 1);
        let step = |icon, help, to: u64| {
            let button = Button::icon(icon, help, Action::choosing("player", to));
            Button { is_disabled: !(1..=players).contains(&to), ..button }.into()
        };
        let buttons = Row.of([
            step(ButtonIcon::Previous, "Previous player", number - 1),
            TextStyle::Title.of(format!("Player {number}")),
            step(ButtonIcon::Next, "Next player", number + 1),
            match wanted {
                Some(_) => Button::new("Typical player", Action::forgetting(["player"])).into(),
                None => TextStyle::Hint.of("A typical one"),
            },
        ]);
        (number - 1, buttons)
    }
}
