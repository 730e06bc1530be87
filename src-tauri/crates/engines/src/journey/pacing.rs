//! A journey's timeline of milestones, beside its curve's estimate.

use prumo_model::{Project, Scenario};
use prumo_present::show::curve_title;
use prumo_present::timeline::Timeline;
use prumo_present::{Answer, TimeUnit};
use prumo_sim::{Effort, ScenarioVariant, Setup};
use prumo_words::{Words, title};

use super::declaration::role;
use super::{JourneyResults, xp_curve};
use crate::Pacing;
use crate::population::{Players, pacing, personas};

pub(super) const PACING: Pacing = Pacing {
    variants: pacing::variants,
    timeline,
    // A persona's skill sets its hours, and the length of its sessions how many days those take.
    assumption: |project, journey, target| {
        let role = |unit| if unit == TimeUnit::Hours { &role::SKILL } else { &role::SESSION_MINUTES };
        pacing::assumption(project, journey, target, role)
    },
};

/// Two answers that differ by this share are worth a sentence.
const NOTABLE: f64 = 0.05;

fn timeline(words: Words, project: &Project, journey: &Scenario) -> Answer<Option<Timeline>> {
    let mut timeline = pacing::timeline::<JourneyResults>(words, project, journey)?;
    if let Some((timeline, note)) = timeline.as_mut().zip(against_the_curve(words, project, journey)) {
        timeline.note += &format!("\n{note}");
    }
    Ok(timeline)
}

/// A curve's XP rate answers the same question, and the reader should not be left with two answers.
fn against_the_curve(words: Words, project: &Project, journey: &Scenario) -> Option<String> {
    let (plain, variant) = (project.simulated_by(None), ScenarioVariant::of(journey.id));
    let reader = project.curve(xp_curve(&Setup::new(&plain, &variant, Effort::default()).ok()?)?)?;
    let results = JourneyResults::of(project, &variant).ok()?;
    let (first, last) = (results.levels.first()?, results.levels.last()?);
    let played = results.cohort.within(&last.arrival.hours, 0.5)?;
    let guessed = reader.hours_to(last.level as u32).ok()? - reader.hours_to(first.level as u32).ok()?;
    let persona = personas(project, journey.id).ok()?.into_iter().find(|it| it.is_default);
    ((guessed / played - 1.0).abs() > NOTABLE).then(|| {
        format!(
            "Reaching level {} takes simulated {}players {}, with the XP that their play earns. The curve {} estimates \
             {}, from an XP rate that was typed in. Every time that is called “estimated” rests on that rate.",
            last.level,
            persona.map(|it| format!("{} ", title(&it.label))).unwrap_or_default(),
            words.amount(played, "h"),
            curve_title(&reader),
            words.amount(guessed, "h"),
        )
    })
}
