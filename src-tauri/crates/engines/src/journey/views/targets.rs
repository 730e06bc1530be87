//! The targets that can be marked on a journey's charts: those that are just the time to a level or a milestone.

use prumo_chart::{Marker, MarkerTone, Series};
use prumo_model::Target;
use prumo_present::TimeUnit;
use prumo_sim::{Argument, Results};

use super::PersonaRun;
use crate::population::Timing;

impl PersonaRun<'_> {
    fn drawn_targets(&self, unit: TimeUnit) -> impl Iterator<Item = (&Target, Timing)> {
        self.context.project.targets().filter_map(move |target| {
            let timing = Timing::of(self.context.scenario, target)?;
            (timing.unit == unit && timing.is_of(self.persona.as_ref())).then_some((target, timing))
        })
    }

    fn time(&self, unit: TimeUnit, goal: Argument, share: f64) -> Option<f64> {
        self.results.read(unit.function(), &[goal, Argument::Number(share)]).ok()?.value.ok()
    }

    /// The goal and its level. A milestone or a gate stands at the level that the median player has by then.
    fn placed(&self, timing: &Timing) -> Option<(Argument, f64)> {
        if let Some(level) = timing.level() {
            return Some((Argument::Number(level), level));
        }
        let mut marks = self.results.cohort.milestones.iter().chain(&self.results.gates);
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
        prumo_present::playtests::observed_levels(self.context.project, levels)
    }
}
