//! The targets that can be marked on a journey's chart: those that are just the time to a level.

use prumo_chart::{Marker, MarkerTone};
use prumo_formula::{name, parse_decimal};
use prumo_model::Target;
use prumo_sim::{Argument, Results};

use super::Trip;

impl Trip<'_> {
    /// `result` is `hours_to` or `days_to`. A target is judged by the results that are drawn.
    pub fn markers(&self, result: &str) -> Vec<Marker> {
        let marker = |target: &Target| {
            let (level, share) = self.level_in(&target.formula.text, result)?;
            let (min, max) = (target.min.unwrap_or(f64::NEG_INFINITY), target.max.unwrap_or(f64::INFINITY));
            let time = self.results.read(result, &[Argument::Number(level), Argument::Number(share)]);
            Some(Marker {
                x: level,
                label: target.name.clone(),
                band: target.min.or(target.max).map(|_| (min, max)),
                tone: if time.is_ok_and(|it| (min..=max).contains(&it.value)) {
                    MarkerTone::Met
                } else {
                    MarkerTone::Missed
                },
            })
        };
        self.bench.project.targets().filter_map(marker).collect()
    }

    /// The level and the share, if the formula reads this result of this persona and nothing else.
    fn level_in(&self, formula: &str, result: &str) -> Option<(f64, f64)> {
        let plain = |text: &str| name::fold(text).replace([' ', '`'], "");
        let formula = plain(formula);
        let rest = formula.trim_start_matches('=').strip_prefix(&plain(&self.bench.scenario.name))?;
        let rest = match rest.strip_prefix(".of(").and_then(|it| it.split_once(')')) {
            Some((persona, rest)) => {
                let key = persona.rsplit('.').next()?.trim_matches('"');
                (plain(&self.persona.as_ref()?.key) == key).then_some(rest)?
            }
            None => self.persona.as_ref().is_none_or(|it| it.is_default).then_some(rest)?,
        };
        let arguments = rest.strip_prefix(&format!(".{result}("))?.strip_suffix(')')?;
        let (level, share) = arguments.split_once([',', ';']).unwrap_or((arguments, "50%"));
        let share =
            share.strip_suffix('%').map_or_else(|| parse_decimal(share, 0), |it| parse_decimal(it, -2))?;
        Some((parse_decimal(level, 0)?, share))
    }
}
