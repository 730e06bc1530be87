//! What is solved as one. The fewer goals a part has, the less each of its trials costs.

use std::collections::HashMap;

use prumo_model::{Id, Project};
use prumo_sim::Lab;

use super::Obstacle;
use crate::{Goal, Variable};

/// Some of the variables and goals, by their places.
#[derive(Default)]
pub(super) struct Part {
    pub variables: Vec<usize>,
    pub goals: Vec<usize>,
}

impl Part {
    /// Every variable, with some goals and all the others that need no simulation beyond theirs.
    pub fn around(project: &Project, variables: &[Variable], goals: &[Goal], some: &[usize]) -> Self {
        // The fewest runs, in a lab of its own, show which simulations those are.
        let mut lab = Lab::default();
        (lab.effort.runs, lab.control) =
            (0.0, Lab::of(project).map(|it| it.control.clone()).unwrap_or_default());
        let running = lab.attach(project);
        some.iter().filter(|_| some.len() < goals.len()).for_each(|goal| drop(goals[*goal].glance(&running)));
        let recalling = Lab::vary(&running, |lab| lab.only_recalls = true);
        let is_in = |goal: &usize| some.contains(goal) || !goals[*goal].glance(&recalling).is_unsimulated();
        Self { variables: (0..variables.len()).collect(), goals: (0..goals.len()).filter(is_in).collect() }
    }

    /// The rows that have both cells to move and goals of their own.
    pub fn rows(variables: &[Variable], goals: &[Goal]) -> Vec<Self> {
        let (mut rows, mut places) = (Vec::<Self>::new(), HashMap::<Id, usize>::new());
        for (goal, row) in goals.iter().enumerate().filter_map(|(at, goal)| Some((at, goal.row?))) {
            let place = *places.entry(row).or_insert(rows.len());
            rows.resize_with(rows.len().max(place + 1), Self::default);
            rows[place].goals.push(goal);
        }
        for (at, variable) in variables.iter().enumerate() {
            if let Some(place) = variable.cell().and_then(|(row, _)| places.get(&row)) {
                rows[*place].variables.push(at);
            }
        }
        rows.retain(|row| !row.variables.is_empty());
        rows
    }

    /// From places in the part to places in the whole.
    pub fn widen(&self, (goal, obstacle): (usize, Obstacle)) -> (usize, Obstacle) {
        let obstacle = match obstacle {
            Obstacle::Range { variable, is_high } => {
                Obstacle::Range { variable: self.variables[variable], is_high }
            }
            Obstacle::Conflict(others) => {
                Obstacle::Conflict(others.iter().map(|it| self.goals[*it]).collect())
            }
            other => other,
        };
        (self.goals[goal], obstacle)
    }
}
