//! What a solve is asked, and what it changes.

use prumo_analysis::{Goal, Solution, Variable};
use prumo_model::{Project, Slot};
use prumo_words::Words;
use serde::Serialize;
use ts_rs::TS;

use crate::{Answer, Failure};

#[derive(Clone, Debug, Serialize, TS)]
pub struct ProposedValue {
    pub label: String,
    pub percent: bool,
    pub old: Option<f64>,
    pub new: f64,
    /// "+20%". Empty from a blank or 0.
    pub change: String,
}

/// Refuses a solve that has nothing to do, or that would move one number in two ways.
pub fn vet(project: &Project, variables: &[Variable], goals: &[Goal]) -> Answer<()> {
    if variables.is_empty() || goals.is_empty() {
        return Err(Failure::invalid("Choose at least one number that may move, and one target."));
    }
    let mut seen = std::collections::HashSet::new();
    let mut slots = variables.iter().flat_map(|variable| variable.slots(project));
    match slots.find(|slot| !seen.insert(slot.clone())) {
        Some(twice) => Err(Failure::invalid(format!(
            "{} is among the inputs twice. Take one off.",
            project.reference(twice.id, &twice.field)
        ))),
        None => Ok(()),
    }
}

pub fn changes<'a>(
    project: &'a Project,
    variables: &'a [Variable],
    solution: &'a Solution,
) -> impl Iterator<Item = (Slot, f64)> + 'a {
    variables.iter().zip(&solution.values).flat_map(|(variable, value)| variable.changes(project, *value))
}

pub fn proposed_value(words: Words, project: &Project, (slot, new): &(Slot, f64)) -> ProposedValue {
    let label = project.reference(slot.id, &slot.field);
    let old = project.number_in(slot).or_else(|| project.evaluate(&label).ok()?.number());
    let change = old.map(|old| words.share(old, *new)).unwrap_or_default();
    ProposedValue { change, percent: project.is_percent(slot.id, &slot.field), old, new: *new, label }
}
