//! Variables and goals that are solved together. The fewer goals a subproblem has, the less each trial costs.

use std::collections::{HashMap, HashSet};

use prumo_model::{Id, Project, Slot};
use prumo_sim::Simulator;

use super::Obstacle;
use crate::{Goal, Variable};

/// Some of the variables and goals, by their places.
#[derive(Default)]
pub(super) struct Subproblem {
    pub variables: Vec<usize>,
    pub goals: Vec<usize>,
}

impl Subproblem {
    /// The variables, with some goals and all the others that need no simulation beyond theirs.
    pub fn around(project: &Project, variables: &[usize], goals: &[Goal], some: &[usize]) -> Self {
        // The fewest runs, in a simulator of its own, show which simulations those are.
        let mut simulator = Simulator::default();
        (simulator.effort.runs, simulator.control) =
            (0.0, Simulator::of(project).map(|it| it.control.clone()).unwrap_or_default());
        let running = simulator.attach(project);
        some.iter()
            .filter(|_| some.len() < goals.len())
            .for_each(|goal| drop(goals[*goal].estimate(&running)));
        let recalling = Simulator::vary(&running, |simulator| simulator.only_recalls = true);
        let is_in = |goal: &usize| some.contains(goal) || !goals[*goal].estimate(&recalling).is_unsimulated();
        Self { variables: variables.to_vec(), goals: (0..goals.len()).filter(is_in).collect() }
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

    /// Turns the subproblem's indexes of goals and variables into those of the whole problem.
    pub fn widen(&self, (goal, obstacle): (usize, Obstacle)) -> (usize, Obstacle) {
        let obstacle = match obstacle {
            Obstacle::Range { variable, is_high } => {
                Obstacle::Range { variable: self.variables[variable], is_high }
            }
            Obstacle::Outside { variable } => Obstacle::Outside { variable: self.variables[variable] },
            Obstacle::NotWith(others) => Obstacle::NotWith(others.iter().map(|it| self.goals[*it]).collect()),
            other => other,
        };
        (self.goals[goal], obstacle)
    }
}

/// The variables that may move. Where targets pick rows of a table, a column moves only in those rows, and in any
/// that another goal reads.
pub(super) fn covered(project: &Project, variables: &[Variable], goals: &[Goal]) -> Vec<usize> {
    let table_of = |row: Id| project.table_of(row).map(|table| table.id);
    let picked: HashSet<Id> = goals.iter().filter_map(|goal| goal.row).collect();
    // The stored target of each goal, if it has one, with the table whose rows it picks.
    let targets: HashSet<(Option<Id>, Option<Id>)> =
        goals.iter().map(|goal| (goal.target, goal.row.and_then(table_of))).collect();
    // For a column, the cells that other goals read; `None` if they may read all.
    let read_by_others = |column: Id| -> Option<HashSet<Slot>> {
        let table = table_of(column);
        targets.iter().find(|(_, its)| *its == table)?;
        let mut read = HashSet::new();
        for (target, _) in targets.iter().filter(|(_, its)| *its != table) {
            let target = target.filter(|target| !project.input_columns(*target).contains(&column))?;
            read.extend(project.inputs(target));
        }
        Some(read)
    };
    let mut columns = HashMap::new();
    let is_covered = |at: &usize| match variables[*at].cell().filter(|_| variables[*at].came_with_column) {
        Some((row, column)) if !picked.contains(&row) => {
            let read = columns.entry(column).or_insert_with(|| read_by_others(column));
            read.as_ref().is_none_or(|read| read.contains(&Slot::new(row, column)))
        }
        _ => true,
    };
    (0..variables.len()).filter(is_covered).collect()
}
