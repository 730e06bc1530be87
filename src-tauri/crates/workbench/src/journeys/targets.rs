//! The targets that can be marked on a journey's charts: those that are just the time to a level or a milestone.

use prumo_chart::{Marker, MarkerTone, Series};
use prumo_engines::journey::Persona;
use prumo_formula::{name, parse_decimal};
use prumo_model::{Scenario, Target};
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
    fn drawn_targets(&self, unit: TimeUnit) -> impl Iterator<Item = (&Target, Timing)> {
        self.bench.project.targets().filter_map(move |target| {
            let timing = Timing::of(self.bench.scenario, target)?;
            (timing.unit == unit && timing.is_of(self.persona.as_ref())).then_some((target, timing))
        })
    }

    fn time(&self, unit: TimeUnit, goal: Argument, share: f64) -> Option<f64> {
        self.results.read(result(unit), &[goal, Argument::Number(share)]).ok()?.value.ok()
    }

    /// The goal and its level. A milestone or a gate stands at the level that the median player has by then.
    fn placed(&self, timing: &Timing) -> Option<(Argument, f64)> {
        if let Some(level) = timing.level() {
            return Some((Argument::Number(level), level));
        }
        let mut marks = self.results.milestones.iter().chain(&self.results.gates);
        let goal = Argument::Name(marks.find(|it| timing.is_to(&it.key))?.key.clone());
        let median = |goal| self.time(timing.unit, goal, 0.5);
        let arrival = median(goal.clone())?;
        let is_reached = |level: &f64| median(Argument::Number(*level)).is_some_and(|it| it <= arrival);
        Some((goal, self.results.levels.iter().map(|it| it.level as f64).take_while(is_reached).last()?))
    }

    /// A target is judged by the results that are drawn.
    pub(super) fn markers(&self, unit: TimeUnit) -> Vec<Marker> {
        let marker = |(target, timing): (&Target, Timing)| {
            let (goal, level) = self.placed(&timing)?;
            let (min, max) = (target.min.unwrap_or(f64::NEG_INFINITY), target.max.unwrap_or(f64::INFINITY));
            let is_met = self.time(unit, goal, timing.share).is_some_and(|it| (min..=max).contains(&it));
            Some(Marker {
                x: level,
                label: target.name.clone(),
                band: target.min.or(target.max).map(|_| (min, max)),
                tone: if is_met { MarkerTone::Met } else { MarkerTone::Missed },
            })
        };
        self.drawn_targets(unit).filter_map(marker).collect()
    }

    pub(super) fn observed(&self, unit: TimeUnit) -> Vec<Series> {
        let levels = self.drawn_targets(unit).filter_map(|(target, timing)| Some((timing.level()?, target)));
        crate::review::observed_levels(self.bench.project, levels)
    }
}
