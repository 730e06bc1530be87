//! Hands the XP rates that a journey measured to its curve.

use prumo_formula::{Arithmetic, Rounding};
use prumo_model::curve::RateRange;
use prumo_present::report::{Action, Block, Button, Effect, Options};
use prumo_present::{Answer, Failure};

use super::PersonaRun;
use crate::journey::LevelResults;
use crate::{Edit, RunContext};

pub(super) const ADOPT: &str = "adopt_xp_rates";
/// Few enough ranges to edit by hand. The curve's hours agree with the journey's at the end of each.
const LEVELS_IN_A_RANGE: usize = 5;

pub(super) fn button(run: &PersonaRun<'_>) -> Option<Block> {
    let curve = &run.curve()?.curve.name;
    let done = format!("The pacing of {curve} now has the simulated XP rates.");
    let button = Button {
        help: format!(
            "Sets the XP per minute of {curve} by level range, so that its estimate follows this journey"
        ),
        is_disabled: run.is_estimate,
        ..Button::new(
            format!("Use these rates in {curve}"),
            Action::of(Effect::Run { key: ADOPT.into(), done }),
        )
    };
    Some(button.into())
}

pub(super) fn adopt(context: &RunContext<'_>, options: &Options) -> Answer<Edit> {
    let run = PersonaRun::chosen(context, options)?;
    let reader = run
        .curve()
        .ok_or_else(|| Failure::invalid("This journey takes the XP for a level from no curve."))?;
    let curve = reader.curve;
    // The curve multiplies a rate by these again.
    let factor = curve.bonus_multiplier * (curve.win_rate + (1.0 - curve.win_rate) * curve.loss_share);
    let range = |levels: &[&LevelResults]| {
        let xp: f64 = levels.iter().map(|it| reader.to_next(it.level as u32).ok()).sum::<Option<_>>()?;
        let rate = xp / levels.iter().map(|it| it.minutes.mean()).sum::<f64>() / factor;
        (rate.is_finite() && rate > 0.0).then_some(RateRange {
            from_level: levels.first()?.level as u32,
            to_level: levels.last()?.level as u32,
            xp_per_minute: Arithmetic::default().round(rate, Rounding::Up, 2),
        })
    };
    let finished: Vec<&LevelResults> =
        run.results.levels.iter().filter(|it| it.minutes.count() > 0).collect();
    let mut ranges: Vec<RateRange> = finished.chunks(LEVELS_IN_A_RANGE).filter_map(range).collect();
    let last = ranges
        .last_mut()
        .ok_or_else(|| Failure::invalid("No player finishes a level, so there is no rate."))?;
    last.to_level = curve.end_level;
    ranges[0].from_level = curve.start_level;
    let ranges = serde_json::to_value(ranges).map_err(Failure::internal)?;
    Ok(Edit {
        label: format!("Give {} the simulated XP rates", curve.name),
        values: vec![(curve.id, "rate_ranges", ranges), (curve.id, "rate_mode", "by_level_range".into())],
    })
}
