//! What a search keeps of the builds that it has tried.

use super::scoring::Score;

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub build: Vec<u32>,
    pub score: Score,
}

#[derive(Default)]
pub(super) struct Leaders {
    room: usize,
    /// The best legal builds, best first. Of equals, the cheaper comes first, and then the earlier.
    pub ranked: Vec<Entry>,
    /// Each costs more than the one before, and is better.
    pub frontier: Vec<Entry>,
    /// Of the builds that are not legal.
    pub nearest: Option<Entry>,
    pub tried: usize,
    pub legal: usize,
    pub valueless: usize,
}

impl Leaders {
    pub fn new(room: usize) -> Self {
        Self { room, ..Self::default() }
    }

    /// Each build is offered once.
    pub fn offer(&mut self, build: &[u32], score: Score) {
        let entry = || Entry { build: build.to_vec(), score };
        self.tried += 1;
        if !score.is_legal() {
            if self.legal == 0 && self.nearest.as_ref().is_none_or(|it| score.shortfall < it.score.shortfall)
            {
                self.nearest = Some(entry());
            }
            return;
        }
        self.legal += 1;
        self.valueless += usize::from(!score.has_value());
        let beats = |it: &Entry| {
            score.value > it.score.value || (score.value == it.score.value && score.cost < it.score.cost)
        };
        if self.ranked.get(self.room - 1).is_none_or(beats) {
            self.ranked.insert(self.ranked.partition_point(|it| !beats(it)), entry());
            self.ranked.truncate(self.room);
        }
        if score.cost.is_nan() || !score.has_value() {
            return;
        }
        let dearer = self.frontier.partition_point(|it| it.score.cost <= score.cost);
        if dearer == 0 || self.frontier[dearer - 1].score.value < score.value {
            let from = self.frontier.partition_point(|it| it.score.cost < score.cost);
            let to = self.frontier.partition_point(|it| it.score.value <= score.value);
            self.frontier.splice(from..to.max(dearer), [entry()]);
        }
    }

    /// At most so many of the frontier's builds, with both its ends.
    pub fn thinned_frontier(&self, most: usize) -> Vec<Entry> {
        let (all, count) = (self.frontier.len(), self.frontier.len().min(most));
        (0..count).map(|at| self.frontier[at * (all - 1) / (count - 1).max(1)].clone()).collect()
    }
}
