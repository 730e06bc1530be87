//! One fight, event by event, and how each of its numbers came about.

use prumo_engines::combat::{Event, Replay, ReplayUnit, UnitState};
use prumo_model::Project;
use prumo_sim::{Effort, ScenarioVariant, Setup};

use super::report::of_fights;
use super::telling::{Teller, Told};
use crate::api::{
    Explanation, Failure, FightEvent, FightReplay, FighterState, ReplayFighter, ReplayQuery, WhichFight,
};
use crate::{Answer, Workbench};
use prumo_present::explain::explanation;
use prumo_present::show::require;

fn run_of(number: u32) -> Answer<u64> {
    u64::from(number).checked_sub(1).ok_or_else(|| Failure::invalid("Fights are numbered from 1."))
}

fn events(replay: &Replay, teller: &Teller) -> Vec<FightEvent> {
    let state = |(at, state): (usize, &UnitState)| FighterState {
        fighter: at as u32,
        hp: state.hp,
        max_hp: state.max_hp,
        mana: state.mana,
        cell: state.cell.into(),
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

impl Workbench {
    pub fn fight_replay(&self, ReplayQuery { id, fight }: ReplayQuery) -> Answer<FightReplay> {
        self.study(&id, |bench| {
            let study = bench.own();
            let example = |at: usize| Answer::Ok(of_fights(bench.results(&study)?)?.examples()[at]);
            let run = match fight {
                WhichFight::Typical => example(0),
                WhichFight::Best => example(1),
                WhichFight::Worst => example(2),
                WhichFight::Number { number } => run_of(number),
            }?;
            let replay = prumo_engines::combat::replay(&bench.setup(&study)?, run, None)?;
            let teller = Teller::new(&replay, self.typing());
            let fighter = |(at, unit): (usize, &ReplayUnit)| {
                let held = replay.events.iter().filter_map(|event| event.units.get(at)).map(|it| it.mana);
                ReplayFighter {
                    name: teller.names[at].clone(),
                    side: unit.side.into(),
                    mana_scale: if unit.max_mana.is_finite() {
                        unit.max_mana
                    } else {
                        held.fold(0.0, f64::max)
                    },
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
        })
    }

    pub(crate) fn explain_event(
        &self,
        project: &Project,
        id: &str,
        fight: u32,
        event: u32,
    ) -> Answer<Explanation> {
        let (project, event) = (&project.simulated_by(None), event as usize);
        let scenario = require(id, |id| project.scenario(id))?;
        let study = ScenarioVariant::of(scenario.id);
        let mut replay = prumo_engines::combat::replay(
            &Setup::new(project, &study, Effort::default())?,
            run_of(fight)?,
            Some(event),
        )?;
        let ((rule, worked), event) = (replay.explanation.take().zip(replay.events.get(event)))
            .ok_or_else(|| Failure::invalid("No rule gave this line its numbers."))?;
        let giver = project.giver(scenario, rule).unwrap_or(scenario);
        Ok(Explanation {
            text: project.reference(giver.id, rule),
            note: Some(Teller::new(&replay, self.typing()).tell(event).text),
            ..explanation(project, worked)
        })
    }
}
