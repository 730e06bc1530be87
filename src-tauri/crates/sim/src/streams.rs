//! An engine's random streams. Each step of each rule has its own, so editing one leaves the others' luck as it was.

use prumo_formula::{Stream, name};

pub struct Streams {
    /// The engine's own, then those of rules' steps in the order of their first draws.
    pub all: Vec<Stream>,
    /// The rule and the step of each stream after the engine's own.
    steps: Vec<(String, String)>,
    salt: u64,
}

impl Streams {
    /// `salt` is in the key of every step's stream, so changing it changes every result of the engine.
    pub fn new(own: Vec<Stream>, salt: u64) -> Self {
        Self { all: own, steps: Vec::new(), salt }
    }

    /// The index of a step's stream, if it has one yet.
    pub fn find(&self, rule: &str, step: &str) -> Option<usize> {
        let at = self.steps.iter().position(|it| it.0 == rule && name::same(&it.1, step))?;
        Some(self.all.len() - self.steps.len() + at)
    }

    /// The answer to [`Stage::stream`](prumo_formula::Stage::stream).
    pub fn of_step(&mut self, rule: &str, step: Option<&str>) -> u32 {
        let step = step.unwrap_or_default();
        self.find(rule, step).unwrap_or_else(|| {
            self.steps.push((rule.to_owned(), step.to_owned()));
            self.all.push(Stream::default().named(rule).keyed(self.salt).named(step));
            self.all.len() - 1
        }) as u32
    }
}
