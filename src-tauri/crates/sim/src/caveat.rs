//! What cut a result short. It travels with every number that is worked out from that result.

use arcstr::ArcStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caveat {
    pub scenario: ArcStr,
    pub cause: Cutoff,
    /// The fights, battles or players that it befell, and how many there were.
    pub count: u64,
    pub of: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cutoff {
    TimeLimit,
    RoundLimit,
    /// The days for which players are followed.
    Horizon,
    /// With the level at which most stopped, and what follows "because"; neither if they had reached the last level.
    GaveUp(Option<(usize, String)>),
    Cap(Cap),
}

/// Where an engine stops what might never end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cap {
    Units,
    Effects,
    Purchases,
    Points,
    Upgrades,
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
pub struct Capped(Option<Cap>, u64);

impl Cut {
    pub fn share(&self) -> f64 {
        self.count as f64 / self.of.max(1) as f64
    }
}

impl Capped {
    pub fn add(&mut self, cap: Option<Cap>) {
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
        Self { scenario: scenario.clone(), cause, count, of }
    }

    /// The list keeps the worst of each kind in a scenario, as a formula may read that against a hundred enemies.
    pub fn join(self, all: &mut Vec<Self>) {
        let kind = |it: &Self| (it.scenario.clone(), std::mem::discriminant(&it.cause));
        let share = |it: &Self| it.count as f64 / it.of as f64;
        match all.iter_mut().find(|it| kind(it) == kind(&self)) {
            Some(known) if share(&self) > share(known) => *known = self,
            Some(_) => {}
            None => all.push(self),
        }
    }
}
