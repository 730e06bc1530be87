//! Rows that have cells and goals of their own are solved one by one, so a trial judges one row and not all.

use std::collections::HashMap;

use prumo_model::Id;

use super::Obstacle;
use crate::{Goal, Variable};

/// Some of the variables and goals, by their places.
#[derive(Default)]
pub(super) struct Part {
    pub variables: Vec<usize>,
    pub goals: Vec<usize>,
}

impl Part {
    pub fn whole(variables: &[Variable], goals: &[Goal]) -> Self {
        Self { variables: (0..variables.len()).collect(), goals: (0..goals.len()).collect() }
    }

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
