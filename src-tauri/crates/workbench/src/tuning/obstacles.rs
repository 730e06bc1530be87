//! Why a solve fell short, in sentences.

use std::mem::discriminant;

use prumo_analysis::{Goal, Obstacle, Solution, Variable};
use prumo_model::{Project, Typing};

use super::tunables::{input_label, is_percent};
use crate::show::counted;

const LISTED: usize = 8;

struct Wording<'a> {
    project: &'a Project,
    variables: &'a [Variable],
    goals: &'a [Goal],
    solution: &'a Solution,
    typing: Typing,
}

/// The rows of a target that are stuck in the same way share a sentence.
pub(crate) fn sentences(
    project: &Project,
    (variables, goals): (&[Variable], &[Goal]),
    solution: &Solution,
    typing: Typing,
) -> Vec<String> {
    let wording = Wording { project, variables, goals, solution, typing };
    let mut groups: Vec<(usize, &Obstacle, usize)> = Vec::new();
    for (goal, obstacle) in &solution.obstacles {
        let is_same_way = |(first, other, _): &&mut (usize, &Obstacle, usize)| {
            let are_rows =
                first != goal && goals[*goal].row.is_some() && goals[*first].target == goals[*goal].target;
            are_rows && discriminant(*other) == discriminant(obstacle)
        };
        // That A conflicts with B has said that B conflicts with A.
        let is_said = |(first, other, _): &(usize, &Obstacle, usize)| {
            **other == Obstacle::Conflict(vec![*goal]) && *obstacle == Obstacle::Conflict(vec![*first])
        };
        if let Some((.., more)) = groups.iter_mut().find(is_same_way) {
            *more += 1;
        } else if !groups.iter().any(is_said) {
            groups.push((*goal, obstacle, 0));
        }
    }
    let sentence = |&(goal, obstacle, more): &(usize, &Obstacle, usize)| match more {
        0 => wording.sentence(goal, obstacle),
        _ => format!("{} Likewise in {}.", wording.sentence(goal, obstacle), counted(more, "more row")),
    };
    let rest = (groups.len() > LISTED).then(|| format!("And {} more.", groups.len() - LISTED));
    groups.iter().take(LISTED).map(sentence).chain(rest).collect()
}

impl Wording<'_> {
    fn sentence(&self, goal: usize, obstacle: &Obstacle) -> String {
        let name = &self.goals[goal].name;
        match (obstacle, &self.solution.verdicts[goal].value) {
            (Obstacle::Range { variable, is_high }, _) => {
                let input = &self.variables[*variable].input;
                let end = self.typing.text(self.solution.values[*variable], is_percent(self.project, input));
                let (label, side) =
                    (input_label(self.project, input), if *is_high { "above" } else { "below" });
                format!("“{name}” needs {label} {side} {end}, where its range ends.")
            }
            (Obstacle::Conflict(others), _) => {
                format!("“{name}” conflicts with {}.", self.rivals(goal, others))
            }
            (Obstacle::Noise, _) => format!(
                "“{name}” was met while searching, but not on a closer look. Widen its band, or give its scenario more runs."
            ),
            (Obstacle::Filter, _) => format!(
                "The new values bring another row under “{}”, and it does not hold. Accept them, and solve again.",
                self.target_name(goal)
            ),
            (_, Err(error)) => format!("“{name}” has no value: {}", error.cause()),
            (Obstacle::Unmoved, _) => format!("Nothing that may move changes “{name}”."),
            (Obstacle::Leaps, _) => {
                format!("“{name}” jumps over its band. Try smaller steps, or a wider band.")
            }
            (Obstacle::OutOfReach(reason), _) => {
                let edge = reason.as_ref().map(|it| format!(" With some values that were tried, {it}."));
                format!("“{name}” comes no nearer.{} Let other numbers move too.", edge.unwrap_or_default())
            }
        }
    }

    fn target_name(&self, goal: usize) -> &str {
        let goal = &self.goals[goal];
        goal.target.and_then(|id| self.project.name_of(id)).unwrap_or(&goal.name)
    }

    /// Each target once, however many of its rows are among them.
    fn rivals(&self, goal: usize, others: &[usize]) -> String {
        let name = |other: &usize| match self.goals[goal].row.is_some()
            && self.goals[*other].target == self.goals[goal].target
        {
            true => "its other rows".to_owned(),
            false => format!("“{}”", self.target_name(*other)),
        };
        let mut names: Vec<String> = others.iter().map(name).collect();
        names.dedup();
        match names.split_last() {
            Some((last, [_, ..])) => format!("{} and {last}", names[..names.len() - 1].join(", ")),
            _ => names.concat(),
        }
    }
}
