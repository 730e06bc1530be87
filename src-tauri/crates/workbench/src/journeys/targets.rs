//! The targets that can be marked on a journey's charts: those that are just the time to a level or a milestone.

use prumo_chart::{Marker, MarkerTone, Series};
use prumo_formula::{name, parse_decimal};
use prumo_model::{Scenario, Target};
use prumo_sim::journey::Persona;
use prumo_sim::{Argument, Results};

use super::Trip;
use crate::api::TimeUnit;

/// What a formula such as `journey.of(personas.casual).days_to(50, 90%)` asks.
pub(crate) struct Timing {
    /// Without one, the journey's own.
    persona: Option<String>,
    pub unit: TimeUnit,
    /// A level, or the key of a milestone or a zone.
    goal: String,
    share: f64,
}

fn plain(text: &str) -> String {
    name::fold(text).replace([' ', '`'], "")
}

/// `personas.casual` and `"casual"` name the same row.
fn key_in(row: &str) -> String {
    row.rsplit('.').next().unwrap_or_default().trim_matches('"').to_owned()
}

fn result(unit: TimeUnit) -> &'static str {
    if unit == TimeUnit::Hours { "hours_to" } else { "days_to" }
}

impl Timing {
    /// None unless the target reads one time of this journey, and nothing else.
    pub fn of(journey: &Scenario, target: &Target) -> Option<Self> {
        let formula = plain(&target.formula.text);
        let rest = formula.trim_start_matches('=').strip_prefix(&plain(&journey.name))?;
        let (persona, rest) = match rest.strip_prefix(".of(").and_then(|it| it.split_once(')')) {
            Some((persona, rest)) => (Some(key_in(persona)), rest),
            None => (None, rest),
        };
        let (unit, arguments) = [TimeUnit::Hours, TimeUnit::Days].into_iter().find_map(|unit| {
            Some((unit, rest.strip_prefix(&format!(".{}(", result(unit)))?.strip_suffix(')')?))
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

impl Trip<'_> {
    /// Each with its level and its share of the players.
    fn level_targets(&self, unit: TimeUnit) -> impl Iterator<Item = (&Target, f64, f64)> {
        self.bench.project.targets().filter_map(move |target| {
            let timing = Timing::of(self.bench.scenario, target)?;
            let is_drawn = timing.unit == unit && timing.is_of(self.persona.as_ref());
            Some((target, timing.level().filter(|_| is_drawn)?, timing.share))
        })
    }

    /// A target is judged by the results that are drawn.
    pub(super) fn markers(&self, unit: TimeUnit) -> Vec<Marker> {
        let marker = |(target, level, share): (&Target, f64, f64)| {
            let (min, max) = (target.min.unwrap_or(f64::NEG_INFINITY), target.max.unwrap_or(f64::INFINITY));
            let time = self.results.read(result(unit), &[Argument::Number(level), Argument::Number(share)]);
            Marker {
                x: level,
                label: target.name.clone(),
                band: target.min.or(target.max).map(|_| (min, max)),
                tone: if time.is_ok_and(|it| (min..=max).contains(&it.value)) {
                    MarkerTone::Met
                } else {
                    MarkerTone::Missed
                },
            }
        };
        self.level_targets(unit).map(marker).collect()
    }

    pub(super) fn observed(&self, unit: TimeUnit) -> Option<Series> {
        let levels = self.level_targets(unit).map(|(target, level, _)| (level, target));
        crate::review::observed_levels(self.bench.project, levels)
    }
}
