//! One fight, event by event, and how each of its numbers came about.

use std::sync::Arc;

use prumo_formula::name;
use prumo_model::{Id, Project, Typing};
use prumo_present::explain::{Explanation, explanation};
use prumo_present::show::require;
use prumo_present::{Answer, Failure, Shown};
use prumo_sim::{Effort, ScenarioVariant, Setup, Simulator};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::telling::{Teller, Told};
use crate::RunContext;
use crate::combat::{
    self, Cell, Display, Event, EventKind, FightResults, Replay, ReplayUnit, Side, Status, UnitState,
    VariableState,
};

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum WhichFight {
    Typical,
    Best,
    Worst,
    /// From 1.
    Number {
        number: u32,
    },
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FightReplay {
    /// From 1.
    pub number: u32,
    /// How it ends, in a sentence.
    pub ending: String,
    pub counts_turns: bool,
    pub grid: Option<Cell>,
    pub fighters: Vec<ReplayFighter>,
    pub variables: Vec<ReplayVariable>,
    pub events: Vec<FightEvent>,
    /// The fight goes on beyond its last event here.
    pub is_cut_short: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ReplayFighter {
    /// No other in the fight has it.
    pub name: String,
    pub icon: Option<String>,
    pub side: Side,
    /// For each variable: its limit, or else the most that it ever has. None where there is nothing to show.
    pub scales: Vec<Option<f64>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ReplayVariable {
    pub name: String,
    pub display: Display,
    /// A whole side has one.
    pub is_shared: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FighterVariable {
    /// Of a list, how many items it has.
    pub value: f64,
    /// Of a list or a row.
    pub items: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FightEvent {
    /// In turns or in seconds.
    pub time: f64,
    pub kind: FightEventKind,
    pub actor: u32,
    pub target: u32,
    pub text: String,
    /// A word or a number to show on the target.
    pub tag: String,
    /// Whether Explain can show how its numbers came about.
    pub has_rule: bool,
    /// The fighters that are not as they were before it.
    pub changes: Vec<FighterState>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FightEventKind {
    Enters,
    Moves,
    Harms,
    Heals,
    Falls,
    Upkeep,
    Trigger,
    Other,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FighterState {
    pub fighter: u32,
    pub hp: f64,
    pub max_hp: f64,
    pub status: Status,
    pub variables: Vec<FighterVariable>,
    pub cell: Cell,
    /// "poison ×2".
    pub effects: Vec<String>,
}

fn run_of(number: u32) -> Answer<u64> {
    u64::from(number).checked_sub(1).ok_or_else(|| Failure::invalid("Fights are numbered from 1."))
}

fn events(replay: &Replay, teller: &Teller) -> Vec<FightEvent> {
    let variable = |state: &VariableState| match state {
        VariableState::Number { value, .. } => FighterVariable { value: *value, items: None },
        VariableState::Items(items) => FighterVariable {
            value: items.len() as f64,
            items: Some(items.iter().map(ToString::to_string).collect()),
        },
    };
    let state = |(at, state): (usize, &Arc<UnitState>)| FighterState {
        fighter: at as u32,
        hp: state.hp,
        max_hp: state.max_hp,
        status: state.status,
        variables: state.variables.iter().map(variable).collect(),
        cell: state.cell,
        effects: state.effects.iter().map(|(effect, stacks)| teller.stacked(effect, *stacks)).collect(),
    };
    let event = |(at, event): (usize, &Event)| {
        let before = replay.before(at);
        let changed =
            event.units.iter().enumerate().filter(|(unit, state)| before.get(*unit) != Some(*state));
        let Told { kind, text, tag } = teller.dispatch(event, before);
        FightEvent {
            time: event.time,
            kind,
            actor: event.actor as u32,
            target: event.target as u32,
            text,
            tag,
            has_rule: event.kind.has_rule(),
            changes: changed.map(state).collect(),
        }
    };
    replay.events.iter().enumerate().map(event).collect()
}

/// `None` for a variable that is hidden, or that a unit never has any of.
fn scale(replay: &Replay, unit: usize, variable: usize) -> Option<f64> {
    let own = &replay.variables[variable];
    let states = replay.events.iter().filter_map(|event| event.units.get(unit)?.variables.get(variable));
    let extent = |state: &VariableState| match *state {
        VariableState::Number { most, .. } if most.is_finite() => most,
        VariableState::Number { value, .. } => value.abs(),
        VariableState::Items(ref items) => items.len() as f64,
    };
    let is_shown = own.display != Display::Hidden && own.sides[replay.units[unit].side as usize];
    Some(states.map(extent).fold(0.0, f64::max)).filter(|it| *it > 0.0 && is_shown)
}

/// The scenario itself, or the variant that a formula such as `duel.with(heroes.knight)` gives.
fn variant_of(project: &Project, scenario: Id, formula: Option<&str>) -> Answer<ScenarioVariant> {
    let Some(formula) = formula else { return Ok(ScenarioVariant::of(scenario)) };
    let program = project.compile(None, formula).program?;
    let variant = Simulator::variant_in(project, &|project| project.run(&program));
    let variant = variant.filter(|it| it.scenario == scenario);
    variant.ok_or_else(|| Failure::invalid(format!("{formula} is no fight of this scenario.")))
}

pub fn replay(context: &RunContext<'_>, fight: WhichFight, variant: Option<&str>) -> Answer<FightReplay> {
    let own = variant_of(context.project, context.scenario.id, variant)?;
    let example = |at: usize| Answer::Ok(context.run(&own)?.results::<FightResults>()?.examples()[at]);
    let run = match fight {
        WhichFight::Typical => example(0),
        WhichFight::Best => example(1),
        WhichFight::Worst => example(2),
        WhichFight::Number { number } => run_of(number),
    }?;
    let replay = combat::replay(&context.setup(&own)?, run, None)?;
    let teller = Teller::new(&replay, Typing::Person(context.words.0));
    let fighter = |(at, unit): (usize, &ReplayUnit)| ReplayFighter {
        name: teller.names[at].clone(),
        icon: context.project.row_of(unit.row).and_then(|(table, row)| context.project.icon(table, row)),
        side: unit.side,
        scales: (0..replay.variables.len()).map(|variable| scale(&replay, at, variable)).collect(),
    };
    let variables = replay.variables.iter().map(|it| ReplayVariable {
        name: it.name.to_string(),
        display: it.display,
        is_shared: it.is_shared,
    });
    Ok(FightReplay {
        number: run as u32 + 1,
        ending: teller.ending(&replay),
        counts_turns: replay.counts_turns,
        grid: replay.grid.map(Into::into),
        fighters: replay.units.iter().enumerate().map(fighter).collect(),
        variables: variables.collect(),
        events: events(&replay, &teller),
        is_cut_short: replay.is_cut_short,
    })
}

/// Fights count from 1, and their events from 0.
pub fn explain_event(
    project: &Project,
    typing: Typing,
    (id, variant): (&str, Option<&str>),
    fight: u32,
    event: u32,
) -> Answer<Explanation> {
    let (project, event) = (&project.simulated_by(None), event as usize);
    let scenario = require(id, |id| project.scenario(id))?;
    let own = variant_of(project, scenario.id, variant)?;
    let mut replay =
        combat::replay(&Setup::new(project, &own, Effort::default())?, run_of(fight)?, Some(event))?;
    let ((rule, worked), explained) = (replay.explanation.take().zip(replay.events.get(event)))
        .ok_or_else(|| Failure::invalid("No rule gave this line its numbers."))?;
    let worked = explanation(project, worked);
    // A rule's last step may be its effects, where the line is about its damage.
    let step =
        |wanted| worked.parts.iter().find(|it| name::same(&it.text, wanted)).map(|it| it.value.clone());
    let value = match explained.kind {
        EventKind::Hits { damage, .. } | EventKind::Pulses { damage, .. } if damage > 0.0 => step("damage"),
        // Of several changes, none is the trigger's result.
        EventKind::Triggers { .. } if worked.parts.len() > 1 => {
            step("damage").or_else(|| step("heal")).or(Some(Shown::Text { value: "Set off".to_owned() }))
        }
        _ => step("heal"),
    };
    let value = value.unwrap_or_else(|| worked.value.clone());
    Ok(Explanation {
        text: rule,
        value,
        note: Some(Teller::new(&replay, typing).dispatch(explained, replay.before(event)).text),
        ..worked
    })
}
