//! What cut a result short. It travels with every number that is worked out from that result.

use arcstr::ArcStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caveat {
    pub scenario: ArcStr,
    pub cause: Cutoff,
    /// How many runs were cut short, out of `of`.
    pub count: u64,
    pub of: u64,
    /// It is the worst of several results, and others were cut less or not at all.
    pub is_worst: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cutoff {
    /// A contest lasted too long, in seconds or in rounds.
    TimeLimit(&'static Limit),
    /// A run was not followed to its end.
    Horizon(&'static Limit),
    /// Runs stopped by themselves. `run` is what one is called, and `account` ends a sentence that begins
    /// "5% of the players".
    GaveUp {
        run: &'static str,
        account: String,
    },
    Cap(&'static Cap),
    /// A search tried only some of its builds.
    Untried,
}

/// A limit that a scenario sets, in its engine's words.
#[derive(Debug, PartialEq, Eq)]
pub struct Limit {
    /// What stands before "5% of the fights": "the time limit cut short".
    pub cause: &'static str,
    /// What one run is called: "fight".
    pub run: &'static str,
    /// The label of the setting that holds the limit.
    pub setting: &'static str,
    /// The label of the setting that says whether the game has this limit too.
    pub at_limit: &'static str,
}

/// A fixed bound at which an engine stops what might never end, in the engine's words.
#[derive(Debug, PartialEq, Eq)]
pub struct Cap {
    /// "the most units that a fight can hold".
    pub limit: &'static str,
    /// A sentence on how to stay under it.
    pub advice: &'static str,
}

/// A caveat as an engine knows it.
#[derive(Clone, Debug)]
pub struct Cut {
    pub cause: Cutoff,
    pub count: u64,
    pub of: u64,
}

/// The first cap that any run met, and how many runs met one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capped(Option<&'static Cap>, u64);

impl Cut {
    pub fn share(&self) -> f64 {
        self.count as f64 / self.of.max(1) as f64
    }
}

impl Capped {
    pub fn add(&mut self, cap: Option<&'static Cap>) {
        self.merge(Self(cap, cap.is_some().into()));
    }

    pub fn merge(&mut self, later: Self) {
        *self = Self(self.0.or(later.0), self.1 + later.1);
    }

    /// A run that met a cap could have gone any way without it.
    pub fn mark(self, readout: crate::Readout, runs: u64) -> crate::Readout {
        let Some(cap) = self.0 else { return readout };
        readout.cut(&Cut { cause: Cutoff::Cap(cap), count: self.1, of: runs }, (f64::INFINITY, f64::INFINITY))
    }
}

impl Caveat {
    pub fn of(scenario: &ArcStr, Cut { cause, count, of }: Cut) -> Self {
        Self { scenario: scenario.clone(), cause, count, of, is_worst: false }
    }

    /// The worst of each kind in a scenario, as a formula may read that against a hundred enemies. Each of `results`
    /// is the caveats of one result, with its scenario if it reads only one.
    pub fn worst_of(results: &[(Option<&ArcStr>, &[Self])]) -> Vec<Self> {
        let is_like = |a: &Self, b: &Self| {
            a.scenario == b.scenario && std::mem::discriminant(&a.cause) == std::mem::discriminant(&b.cause)
        };
        let share = |it: &Self| it.count as f64 / it.of as f64;
        let mut all: Vec<Self> = Vec::new();
        for caveat in results.iter().flat_map(|(_, caveats)| *caveats) {
            match all.iter_mut().find(|it| is_like(it, caveat)) {
                Some(known) if share(caveat) > share(known) => *known = caveat.clone(),
                Some(_) => {}
                None => all.push(caveat.clone()),
            }
        }
        for worst in &mut all {
            let is_same = |it: &Self| is_like(it, worst) && share(it) == share(worst) && !it.is_worst;
            let mut related =
                results.iter().filter(|(scenario, _)| scenario.is_none_or(|it| *it == worst.scenario));
            worst.is_worst = !related.all(|(_, caveats)| caveats.iter().any(is_same));
        }
        all
    }
}
