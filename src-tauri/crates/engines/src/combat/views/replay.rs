//! One fight, event by event, and how each of its numbers came about.

use prumo_model::{Project, Typing};
use prumo_present::explain::{Explanation, explanation};
use prumo_present::show::require;
use prumo_present::{Answer, Failure};
use prumo_sim::{Effort, ScenarioVariant, Setup};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::telling::{Teller, Told};
use crate::RunContext;
use crate::combat::{self, Cell, Event, FightResults, Replay, ReplayUnit, Side, UnitState};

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
    pub events: Vec<FightEvent>,
    /// The fight goes on beyond its last event here.
    pub is_cut_short: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ReplayFighter {
    /// No other in the fight has it.
    pub name: String,
    pub side: Side,
    /// Its limit, or else the most that it ever has. With 0, it has no use for a bar.
    pub mana_scale: f64,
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
    Other,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FighterState {
    pub fighter: u32,
    pub hp: f64,
    pub max_hp: f64,
    pub mana: f64,
    pub cell: Cell,
    /// "poison ×2".
    pub effects: Vec<String>,
}

fn run_of(number: u32) -> Answer<u64> {
    u64::from(number).checked_sub(1).ok_or_else(|| Failure::invalid("Fights are numbered from 1."))
}

fn events(replay: &Replay, teller: &Teller) -> Vec<FightEvent> {
    let state = |(at, state): (usize, &UnitState)| FighterState {
        fighter: at as u32,
        hp: state.hp,
        max_hp: state.max_hp,
        mana: state.mana,
        cell: state.cell,
        effects: state.effects.iter().map(|(effect, stacks)| teller.stacked(effect, *stacks)).collect(),
    };
    let event = |(at, event): (usize, &Event)| {
        let before = at.checked_sub(1).map_or(&[][..], |at| &replay.events[at].units);
        let changed =
            event.units.iter().enumerate().filter(|(unit, state)| before.get(*unit) != Some(*state));
        let Told { kind, text, tag } = teller.tell(event);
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

pub fn replay(context: &RunContext<'_>, fight: WhichFight) -> Answer<FightReplay> {
    let own = context.own();
    let example = |at: usize| Answer::Ok(context.run(&own)?.results::<FightResults>()?.examples()[at]);
    let run = match fight {
        WhichFight::Typical => example(0),
        WhichFight::Best => example(1),
        WhichFight::Worst => example(2),
        WhichFight::Number { number } => run_of(number),
    }?;
    let replay = combat::replay(&context.setup(&own)?, run, None)?;
    let teller = Teller::new(&replay, Typing::Person(context.words.0));
    let fighter = |(at, unit): (usize, &ReplayUnit)| {
        let held = replay.events.iter().filter_map(|event| event.units.get(at)).map(|it| it.mana);
        ReplayFighter {
            name: teller.names[at].clone(),
            side: unit.side,
            mana_scale: if unit.max_mana.is_finite() { unit.max_mana } else { held.fold(0.0, f64::max) },
        }
    };
    Ok(FightReplay {
        number: run as u32 + 1,
        ending: teller.ending(&replay),
        counts_turns: replay.counts_turns,
        grid: replay.grid.map(Into::into),
        fighters: replay.units.iter().enumerate().map(fighter).collect(),
        events: events(&replay, &teller),
        is_cut_short: replay.is_cut_short,
    })
}

/// Fights count from 1, and their events from 0.
pub fn explain_event(
    project: &Project,
    typing: Typing,
    id: &str,
    fight: u32,
    event: u32,
) -> Answer<Explanation> {
    let (project, event) = (&project.simulated_by(None), event as usize);
    let scenario = require(id, |id| project.scenario(id))?;
    let own = ScenarioVariant::of(scenario.id);
    let mut replay =
        combat::replay(&Setup::new(project, &own, Effort::default())?, run_of(fight)?, Some(event))?;
    let ((rule, worked), event) = (replay.explanation.take().zip(replay.events.get(event)))
        .ok_or_else(|| Failure::invalid("No rule gave this line its numbers."))?;
    let giver = project.giver(scenario, rule).unwrap_or(scenario);
    Ok(Explanation {
        text: project.reference(giver.id, rule),
        note: Some(Teller::new(&replay, typing).tell(event).text),
        ..explanation(project, worked)
    })
}
