//! Hands the XP rates that a journey measured to its curve.

use prumo_engines::journey::LevelResults;
use prumo_formula::{Arithmetic, Rounding};
use prumo_model::curve::RateRange;

use crate::api::{Edited, Failure, JourneyStudy};
use crate::editing::Done;
use crate::{Answer, Workbench};

/// Few enough ranges to edit by hand. The curve's hours agree with the journey's at the end of each.
const LEVELS_IN_A_RANGE: usize = 5;

impl Workbench {
    pub(crate) fn adopt_xp_rates(&self, asked: JourneyStudy) -> Answer<Edited> {
        let (id, name, ranges) = self.trip(&asked, |trip| {
            let reader = trip
                .curve()
                .ok_or_else(|| Failure::invalid("This journey takes the XP for a level from no curve."))?;
            let curve = reader.curve;
            // The curve multiplies a rate by these again.
            let factor =
                curve.bonus_multiplier * (curve.win_rate + (1.0 - curve.win_rate) * curve.loss_share);
            let range = |levels: &[&LevelResults]| {
                let xp: f64 =
                    levels.iter().map(|it| reader.to_next(it.level as u32).ok()).sum::<Option<_>>()?;
                let rate = xp / levels.iter().map(|it| it.minutes.mean()).sum::<f64>() / factor;
                (rate.is_finite() && rate > 0.0).then_some(RateRange {
                    from_level: levels.first()?.level as u32,
                    to_level: levels.last()?.level as u32,
                    xp_per_minute: Arithmetic::default().round(rate, Rounding::Up, 2),
                })
            };
            let finished: Vec<&LevelResults> =
                trip.results.levels.iter().filter(|it| it.minutes.count() > 0).collect();
            let mut ranges: Vec<RateRange> = finished.chunks(LEVELS_IN_A_RANGE).filter_map(range).collect();
            let last = ranges
                .last_mut()
                .ok_or_else(|| Failure::invalid("No player finishes a level, so there is no rate."))?;
            last.to_level = curve.end_level;
            ranges[0].from_level = curve.start_level;
            Ok((curve.id, curve.name.clone(), ranges))
        })?;
        self.edit(|draft| {
            draft.set(id, "rate_ranges", serde_json::to_value(ranges).map_err(Failure::internal)?)?;
            draft.set(id, "rate_mode", "by_level_range")?;
            Ok(Done::labelled(format!("Give {name} the simulated XP rates")))
        })
    }
}
