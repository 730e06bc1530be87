//! What a formula can ask of a curve.

use prumo_formula::{Error, Example, Member, World};

use super::{Curve, CurveReader, RateMode, Series};

#[derive(Debug)]
pub(crate) struct Function {
    pub name: &'static str,
    pub parameter: &'static str,
    pub help: &'static str,
    pub example: Example,
    pub reads: Series,
    pub call: fn(&CurveReader<'_>, f64) -> Result<f64, Error>,
    /// For Explain: the same thing as a formula over `level`, in which `@` stands for the curve.
    pub working: fn(&Curve) -> Option<&'static str>,
}

fn level(reader: &CurveReader<'_>, given: f64) -> Result<u32, Error> {
    let whole =
        reader.project.arithmetic().whole(given).filter(|it| (0.0..=f64::from(u32::MAX)).contains(it));
    whole.map(|level| level as u32).ok_or_else(|| reader.has_no_level(given))
}

fn is_steady(curve: &Curve) -> bool {
    curve.rate_mode == RateMode::Fixed && !curve.cumulative
}

const fn example(formula: &'static str, result: &'static str) -> Example {
    let given = "Levels take 100, 200, 400 and 800 XP, at 10 XP a minute, in matches of 5 minutes and for 20 minutes a day.";
    Example { formula, result, given }
}

pub(crate) static FUNCTIONS: &[Function] = &[
    Function {
        name: Member::CALLED,
        parameter: "level",
        help: "The value at a level.",
        example: example("xp(3)", "400"),
        reads: Series::Value,
        call: |curve, given| curve.value(level(curve, given)?),
        working: |_| None,
    },
    Function {
        name: "total",
        parameter: "level",
        help: "The XP that it takes to reach a level.",
        example: example("xp.total(4)", "700"),
        reads: Series::Total,
        call: |curve, given| curve.total(level(curve, given)?),
        working: |curve| {
            Some(if curve.cumulative { "@(level)" } else { "sum(@(n) for n in start_level..level - 1)" })
        },
    },
    Function {
        name: "to_next",
        parameter: "level",
        help: "The XP from a level to the next, even if the curve holds running totals.",
        example: example("xp.to_next(2)", "200"),
        reads: Series::Value,
        call: |curve, given| curve.to_next(level(curve, given)?),
        working: |curve| Some(if curve.cumulative { "@(level + 1) - @(level)" } else { "@(level)" }),
    },
    Function {
        name: "level_at",
        parameter: "xp",
        help: "The level that a total of XP reaches.",
        example: example("xp.level_at(650)", "3"),
        reads: Series::Total,
        call: |curve, xp| curve.level_at(xp),
        working: |_| None,
    },
    Function {
        name: "rate_at",
        parameter: "level",
        help: "XP per minute at a level, after the bonus and lost matches.",
        example: example("xp.rate_at(1)", "10"),
        reads: Series::Rate,
        call: |curve, given| curve.rate_at(level(curve, given)?),
        working: |curve| {
            (curve.rate_mode == RateMode::Fixed)
                .then_some("xp_per_minute * bonus_multiplier * (win_rate + (1 - win_rate) * loss_share)")
        },
    },
    Function {
        name: "minutes_in",
        parameter: "level",
        help: "Estimated minutes spent in a level.",
        example: example("xp.minutes_in(3)", "40"),
        reads: Series::Minutes,
        call: |curve, given| curve.minutes_in(level(curve, given)?),
        working: |_| Some("@.to_next(level) / @.rate_at(level)"),
    },
    Function {
        name: "matches_in",
        parameter: "level",
        help: "Estimated matches played in a level.",
        example: example("xp.matches_in(3)", "8"),
        reads: Series::Minutes,
        call: |curve, given| curve.matches_in(level(curve, given)?),
        working: |_| Some("@.minutes_in(level) / match_duration_minutes"),
    },
    Function {
        name: "hours_to",
        parameter: "level",
        help: "Estimated hours of play to reach a level.",
        example: example("xp.hours_to(3)", "0.5"),
        reads: Series::MinutesTo,
        call: |curve, given| curve.hours_to(level(curve, given)?),
        working: |curve| match is_steady(curve) {
            true => Some("@.total(level) / @.rate_at(start_level) / 60"),
            false => Some("sum(@.minutes_in(n) for n in start_level..level - 1) / 60"),
        },
    },
    Function {
        name: "days_to",
        parameter: "level",
        help: "Estimated calendar days to reach a level.",
        example: example("xp.days_to(3)", "1.5"),
        reads: Series::DaysTo,
        call: |curve, given| curve.days_to(level(curve, given)?),
        working: |curve| match (curve.daily_cap(), curve.minutes_per_day) {
            (Some(_), _) => None,
            (None, Some(_)) => Some("@.hours_to(level) * 60 / minutes_per_day"),
            (None, None) => Some("@.hours_to(level) * 60 / (sessions_per_day * match_duration_minutes)"),
        },
    },
];
