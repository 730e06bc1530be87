//! The targets that are just the time to a level or a milestone.

use prumo_formula::{name, parse_decimal};
use prumo_model::{Scenario, Target};
use prumo_present::TimeUnit;

use super::Persona;

/// What a formula such as `journey.of(personas.casual).days_to(50, 90%)` asks.
pub struct Timing {
    /// Without one, the scenario's own.
    persona: Option<String>,
    pub unit: TimeUnit,
    /// A level, or the key of a milestone or a zone.
    goal: String,
    pub share: f64,
}

fn plain(text: &str) -> String {
    name::fold(text).replace([' ', '`'], "")
}

/// `personas.casual` and `"casual"` name the same row.
fn key_in(row: &str) -> String {
    row.rsplit('.').next().unwrap_or_default().trim_matches('"').to_owned()
}

impl Timing {
    /// None unless the target reads one time of this scenario, and nothing else.
    pub fn of(scenario: &Scenario, target: &Target) -> Option<Self> {
        let formula = plain(&target.formula.text);
        let rest = formula.trim_start_matches('=').strip_prefix(&plain(&scenario.name))?;
        let (persona, rest) = match rest.strip_prefix(".of(").and_then(|it| it.split_once(')')) {
            Some((persona, rest)) => (Some(key_in(persona)), rest),
            None => (None, rest),
        };
        let (unit, arguments) = [TimeUnit::Hours, TimeUnit::Days].into_iter().find_map(|unit| {
            Some((unit, rest.strip_prefix(&format!(".{}(", unit.function()))?.strip_suffix(')')?))
        })?;
        let (goal, share) = arguments.split_once([',', ';']).unwrap_or((arguments, "50%"));
        let share =
            share.strip_suffix('%').map_or_else(|| parse_decimal(share, 0), |it| parse_decimal(it, -2))?;
        let is_simple = target.table.is_none() && !goal.contains(['(', ')']);
        is_simple.then(|| Self { persona, unit, goal: key_in(goal), share })
    }

    pub fn is_of(&self, persona: Option<&Persona>) -> bool {
        match &self.persona {
            Some(key) => persona.is_some_and(|it| plain(&it.key) == *key),
            None => persona.is_none_or(|it| it.is_default),
        }
    }

    pub fn level(&self) -> Option<f64> {
        parse_decimal(&self.goal, 0)
    }

    pub fn is_to(&self, key: &str) -> bool {
        plain(key) == self.goal
    }
}
