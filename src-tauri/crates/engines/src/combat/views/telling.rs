//! A fight's events in plain sentences.

use std::sync::Arc;

use prumo_formula::{Arithmetic, Rounding};
use prumo_model::Typing;
use prumo_words::with_unit;

use super::replay::FightEventKind as Kind;
use crate::combat::{
    Display, Ending, Event, EventKind, Replay, ReplayUnit, ReplayVariable, Side, UnitState, VariableState,
};

pub(super) struct Teller {
    pub names: Vec<String>,
    variables: Vec<ReplayVariable>,
    typing: Typing,
}

pub(super) struct Told {
    pub kind: Kind,
    pub text: String,
    pub tag: String,
}

impl Teller {
    /// Units of one row are numbered, and an enemy that has an ally's name is called an enemy.
    pub fn new(Replay { units, variables, .. }: &Replay, typing: Typing) -> Self {
        let name = |at: usize| {
            let unit = &units[at];
            let alike = |among: &[_], side| {
                among.iter().filter(|it: &&ReplayUnit| it.name == unit.name && it.side == side).count()
            };
            let is_mirrored = unit.side == Side::Enemies && alike(units, Side::Allies) > 0;
            let name = format!("{}{}", if is_mirrored { "enemy " } else { "" }, unit.name.replace('_', " "));
            if alike(units, unit.side) > 1 {
                format!("{name} {}", alike(&units[..=at], unit.side))
            } else {
                name
            }
        };
        Self { names: (0..units.len()).map(name).collect(), variables: variables.clone(), typing }
    }

    fn number(&self, value: f64) -> String {
        let rounded = Arithmetic::Paper.round(value, Rounding::Nearest, 2);
        self.typing.text(if rounded.is_normal() { rounded } else { value }, false)
    }

    pub fn stacked(&self, effect: &str, stacks: f64) -> String {
        if stacks > 1.0 { format!("{effect} ×{}", self.number(stacks)) } else { effect.to_owned() }
    }

    pub fn ending(&self, replay: &Replay) -> String {
        let time = with_unit(self.number(replay.time), if replay.counts_turns { "turns" } else { "s" });
        match replay.ending {
            Ending::Win => format!("The allies win in {time}."),
            Ending::Loss => format!("The allies lose in {time}."),
            Ending::Timeout => format!("Neither side has won after {time}."),
        }
    }

    /// How an event changed the variables of its two units: "shield +200".
    fn changes(&self, event: &Event, before: &[Arc<UnitState>]) -> Vec<String> {
        let mut changes = Vec::new();
        let units =
            if event.actor == event.target { vec![event.target] } else { vec![event.target, event.actor] };
        for &unit in &units {
            let Some((old, new)) = before.get(unit).zip(event.units.get(unit)) else { continue };
            for (variable, states) in self.variables.iter().zip(old.variables.iter().zip(&new.variables)) {
                let change = match states {
                    (old, new) if old == new || variable.display == Display::Hidden => continue,
                    (VariableState::Number { value: old, .. }, VariableState::Number { value: new, .. }) => {
                        format!(" {}{}", if new < old { "−" } else { "+" }, self.number((new - old).abs()))
                    }
                    (VariableState::Items(old), VariableState::Items(new))
                        if !old.is_empty() && new.len() == old.len() + 1 && new.starts_with(old) =>
                    {
                        format!(" +{}", new[old.len()])
                    }
                    (_, VariableState::Items(new))
                        if new.len() == 1 || (variable.display == Display::List && !new.is_empty()) =>
                    {
                        format!(" {}", new.join(", "))
                    }
                    _ => continue,
                };
                let whose = if units.len() > 1 && !variable.is_shared {
                    format!("{}’s ", self.names[unit])
                } else {
                    String::new()
                };
                changes.push(format!("{whose}{}{change}", variable.name));
            }
        }
        changes.dedup();
        changes
    }

    pub fn dispatch(&self, event: &Event, before: &[Arc<UnitState>]) -> Told {
        let mut told = self.tell_deed(event);
        let changes = if event.kind.has_rule() { self.changes(event, before) } else { Vec::new() };
        if !changes.is_empty() {
            told.text += &format!(" ({})", changes.join("; "));
        }
        told.text.push('.');
        told
    }

    fn tell_deed(&self, event: &Event) -> Told {
        let (actor, target) = (&self.names[event.actor], &self.names[event.target]);
        let whom = if event.actor == event.target { "itself" } else { target };
        let told = |kind, text: String, tag: &str| Told { kind, text, tag: tag.to_owned() };
        let harm = |text, damage| told(Kind::Harms, text, &format!("−{}", self.number(damage)));
        let heal = |text, healed| told(Kind::Heals, text, &format!("+{}", self.number(healed)));
        let n = |value: &f64| self.number(*value);
        let shielded = |absorbed: &f64| {
            if *absorbed > 0.0 { format!(", {} of it absorbed", n(absorbed)) } else { String::new() }
        };
        match &event.kind {
            EventKind::Enters => told(Kind::Enters, format!("{actor} enters"), ""),
            EventKind::Moves => {
                let cell = event.units.get(event.actor).map(|it| it.cell).unwrap_or_default();
                told(
                    Kind::Moves,
                    format!("{actor} moves to row {}, column {}", cell.row + 1, cell.column + 1),
                    "",
                )
            }
            EventKind::Uses { skill } => told(Kind::Other, format!("{actor} uses {skill}"), skill),
            EventKind::Hits { skill, damage, absorbed, healed, drained, is_critical, is_missed } => {
                let with = skill.as_ref().map(|it| format!(" with {it}")).unwrap_or_default();
                let and = |amount: &f64, words: &str| match *amount > 0.0 {
                    true => format!(", and {words} {} HP", n(amount)),
                    false => String::new(),
                };
                let regains = and(drained, "regains");
                if *is_missed {
                    told(Kind::Other, format!("{actor} misses {whom}{with}"), "miss")
                } else if *damage > 0.0 {
                    let (how, heals) =
                        (if *is_critical { "critically " } else { "" }, and(healed, "heals it for"));
                    harm(
                        format!(
                            "{actor} {how}hits {whom}{with} for {}{}{heals}{regains}",
                            n(damage),
                            shielded(absorbed)
                        ),
                        *damage,
                    )
                } else if *healed > 0.0 {
                    heal(format!("{actor} heals {whom}{with} for {}{regains}", n(healed)), *healed)
                } else if let Some(skill) = skill {
                    // What follows says on whom, and that need not be its target.
                    told(Kind::Other, format!("{actor}’s {skill} takes effect{regains}"), "")
                } else {
                    told(Kind::Other, format!("{actor} hits {whom} for no damage{regains}"), "0")
                }
            }
            EventKind::Harms { cause, damage, absorbed } => {
                let shielded = shielded(absorbed);
                let text = match cause {
                    Some(cause) => format!("{target} takes {} from {cause}{shielded}", n(damage)),
                    None => format!("{actor} returns {} damage to {whom}{shielded}", n(damage)),
                };
                harm(text, *damage)
            }
            EventKind::Heals { cause, healed } => {
                heal(format!("{target} regains {} HP from {cause}", n(healed)), *healed)
            }
            EventKind::Triggers { trigger } => {
                let on = if event.actor == event.target { String::new() } else { format!(" on {target}") };
                told(Kind::Trigger, format!("{actor}’s {trigger} triggers{on}"), trigger)
            }
            EventKind::Removes { effect } => {
                told(Kind::Other, format!("{actor} takes {effect} off {whom}"), "")
            }
            EventKind::Rests { healed } if *healed > 0.0 => {
                heal(format!("{actor} rests, and regains {} HP", n(healed)), *healed)
            }
            EventKind::Rests { .. } => told(Kind::Other, format!("{actor} rests"), ""),
            EventKind::Switches => told(Kind::Other, format!("{actor} switches out for {target}"), ""),
            EventKind::Leaves => told(Kind::Falls, format!("{actor} leaves the fight"), ""),
            EventKind::Affects { effect, stacks } if event.actor == event.target => {
                told(Kind::Other, format!("{actor} gains {}", self.stacked(effect, *stacks)), effect)
            }
            EventKind::Affects { effect, stacks } => {
                told(Kind::Other, format!("{actor} puts {} on {whom}", self.stacked(effect, *stacks)), effect)
            }
            EventKind::Pulses { effect, damage, .. } if *damage > 0.0 => {
                harm(format!("{target} takes {} from {effect}", n(damage)), *damage)
            }
            EventKind::Pulses { effect, healed, .. } if *healed > 0.0 => {
                heal(format!("{target} regains {} HP from {effect}", n(healed)), *healed)
            }
            EventKind::Pulses { effect, .. } => {
                told(Kind::Upkeep, format!("{effect} pulses on {target}"), "")
            }
            EventKind::WearsOff { effect } => told(Kind::Upkeep, format!("{effect} wears off {target}"), ""),
            EventKind::Regenerates { healed } if *healed > 0.0 => {
                told(Kind::Upkeep, format!("{actor} regains {} HP", n(healed)), "")
            }
            EventKind::Regenerates { .. } => told(Kind::Upkeep, format!("{actor} regenerates"), ""),
            EventKind::IsStunned => {
                told(Kind::Other, format!("{actor} is stunned, and cannot act"), "stunned")
            }
            EventKind::Falls => told(Kind::Falls, format!("{actor} falls"), ""),
            EventKind::Rises => told(Kind::Heals, format!("{actor} rises again"), ""),
        }
    }
}
