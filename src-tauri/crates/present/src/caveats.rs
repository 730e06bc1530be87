//! Why a simulated number, or a verdict on it, cannot be taken at its word.

use prumo_analysis::{Status, Verdict};
use prumo_formula::name;
use prumo_sim::{self as sim, Cap, Cutoff, Limit};
use prumo_words::{Words, percent_text};

use crate::{Caveat, CaveatKind, Interval};

impl Interval {
    pub fn new((low, high): (f64, f64), runs: u64) -> Self {
        let closed = |end: f64| end.is_finite().then_some(end);
        Self { low: closed(low), high: closed(high), runs: runs as f64 }
    }

    /// Empty if it is too narrow to show.
    pub fn text(self, words: Words, unit: &str) -> String {
        match (self.low, self.high) {
            (None, None) => "unknown".to_owned(),
            (None, Some(high)) => format!("{} or less", words.amount(high, unit)),
            (Some(low), None) => format!("{} or more", words.amount(low, unit)),
            (Some(low), Some(high)) if words.amount(low, unit) == words.amount(high, unit) => String::new(),
            (Some(low), Some(high)) => words.range(low, high, unit),
        }
    }

    /// With an open end as an infinite one.
    pub fn ends(self) -> (f64, f64) {
        (self.low.unwrap_or(f64::NEG_INFINITY), self.high.unwrap_or(f64::INFINITY))
    }
}

impl From<&sim::Caveat> for Caveat {
    fn from(sim::Caveat { scenario, cause, count, of, is_worst }: &sim::Caveat) -> Self {
        let some = |noun: &str| match (*is_worst, percent_text(*count as f64 / *of as f64, 2)) {
            (true, share) => format!("up to {share}% of the {noun}s"),
            _ if count == of => format!("every {noun}"),
            (false, share) => format!("{share}% of the {noun}s"),
        };
        let (kind, said) = match cause {
            Cutoff::TimeLimit(limit) | Cutoff::Horizon(limit) => {
                let Limit { cause, run, setting, at_limit } = limit;
                let advice = format!(
                    "Raise “{setting}”; or if the game has this limit too, say so under “{at_limit}”."
                );
                (CaveatKind::TimeLimit, format!("{cause} {}. {advice}", some(run)))
            }
            Cutoff::GaveUp { run, account } => (CaveatKind::GaveUp, format!("{} {account}.", some(run))),
            Cutoff::Untried => (
                CaveatKind::Estimate,
                "not every build was tried, so a better one may exist. Narrow the choice to be sure."
                    .to_owned(),
            ),
            Cutoff::Cap(Cap { limit, advice }) => {
                (CaveatKind::Cap, format!("{} met {limit}. {advice}", some("run")))
            }
        };
        Self { kind, message: format!("In {}, {said}", name::quote(scenario)) }
    }
}

pub fn caveats(caveats: &[sim::Caveat]) -> Vec<Caveat> {
    caveats.iter().map(Caveat::from).collect()
}

pub fn caveats_of(verdict: &Verdict) -> Vec<Caveat> {
    let estimate = |it| Caveat { kind: CaveatKind::Estimate, message: format!("{it}") };
    caveats(&verdict.caveats).into_iter().chain(verdict.approximation.as_ref().map(estimate)).collect()
}

/// Of an unsure verdict that more runs could settle.
pub fn doubt(verdict: &Verdict) -> Option<String> {
    let is_open = verdict.noise.is_some_and(|(low, high)| low.is_infinite() || high.is_infinite());
    let reason = match () {
        () if verdict.value.is_err() => "So nearly enough players get there that chance could decide it",
        () if is_open => "It turns on something too rare to have shown yet",
        () if verdict.interval.is_none() => "Chance could turn it",
        () => "Its 95% interval reaches across an end of its band",
    };
    (verdict.status == Status::Unsure && verdict.is_noisy).then(|| format!("{reason}."))
}
