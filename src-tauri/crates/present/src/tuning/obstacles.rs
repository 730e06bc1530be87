//! Why a solve fell short, in sentences. They say what the search saw, and never that there is no answer.

use std::mem::discriminant;

use prumo_analysis::{Goal, Obstacle, Solution, Variable};
use prumo_model::{Project, Typing};
use prumo_words::counted;

use super::tunables::{input_label, is_percent};
use crate::Caveat;
use crate::caveats::{caveats_of, doubt};

const LISTED: usize = 8;

struct Wording<'a> {
    project: &'a Project,
    variables: &'a [Variable],
    goals: &'a [Goal],
    solution: &'a Solution,
    typing: Typing,
}

/// The rows of a target that are stuck in the same way share a sentence.
pub fn sentences(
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
        // A sentence about A with B says the same of B with A.
        let is_said = |(first, other, _): &(usize, &Obstacle, usize)| {
            **other == Obstacle::NotWith(vec![*goal]) && *obstacle == Obstacle::NotWith(vec![*first])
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
    let rigid = super::rigid_curve(project, (variables, goals), solution).and_then(|it| project.content().curve(it.0)).map(|curve| {
        let how = if typing == Typing::Script { ": see prumo arrivals --help" } else { "" };
        format!(
            "The shape of {} is at fault: no {} curve was found that passes through all its milestones. A curve from arrival times can{how}.",
            curve.name,
            curve.preset.replace('_', " ")
        )
    });
    groups.iter().take(LISTED).map(sentence).chain(rest).chain(rigid).collect()
}

impl Wording<'_> {
    fn sentence(&self, goal: usize, obstacle: &Obstacle) -> String {
        let name = &self.goals[goal].name;
        let verdict = &self.solution.verdicts[goal];
        match (obstacle, &verdict.value) {
            (Obstacle::Range { variable, is_high }, _) => {
                let (label, value) = self.input(*variable);
                let end = if *is_high { "top" } else { "bottom" };
                format!(
                    "“{name}” came nearest with {label} at {value}, the {end} of its range. Try a wider range."
                )
            }
            (Obstacle::Outside { variable }, _) => {
                let (label, value) = self.input(*variable);
                format!(
                    "“{name}” came nearest with {label} left at {value}, outside its range. Try a wider range."
                )
            }
            (Obstacle::NotWith(others), _) => format!(
                "No values were found that meet “{name}” together with {}. Let other numbers move too, or widen a band.",
                self.rivals(goal, others)
            ),
            (Obstacle::CutShort(caveat), _) => format!(
                "“{name}” cannot be judged with some of the values that were tried. {}",
                Caveat::from(caveat).message
            ),
            (Obstacle::Unsure, _) => {
                let advice = "Widen its band, or give its scenario more runs.";
                let noise = doubt(verdict).map(|doubt| format!("{doubt} {advice}"));
                let reasons = caveats_of(verdict).into_iter().map(|it| it.message).chain(noise);
                format!("“{name}” is unsure. {}", reasons.collect::<Vec<_>>().join(" "))
            }
            (Obstacle::Noise, _) => format!(
                "“{name}” was met while searching, but is missed on a closer look. Widen its band, or give its scenario more runs."
            ),
            (Obstacle::Unconfirmed, _) => format!(
                "“{name}” holds on its scenario's own seed, but not surely on fresh seeds. Widen its band, or give its scenario more runs."
            ),
            (Obstacle::Filter, _) => format!(
                "The new values bring another row under “{}”, and it does not hold. Accept them, and solve again.",
                self.target_name(goal)
            ),
            (_, Err(error)) => format!("“{name}” has no value: {}", error.cause()),
            (Obstacle::Unmoved, _) => {
                format!(
                    "“{name}” stayed the same with every value that was tried. Let other numbers move too."
                )
            }
            (Obstacle::Leaps, _) => {
                format!("“{name}” was found under its band and over it, but never inside. {}", self.finer())
            }
            (Obstacle::OutOfReach(reason), _) => {
                let edge = reason.as_ref().map(|it| format!(" With some, {it}."));
                format!(
                    "No values that were tried bring “{name}” nearer.{} Let other numbers move too.",
                    edge.unwrap_or_default()
                )
            }
        }
    }

    /// A step may be one that the user never typed, so it is named.
    fn finer(&self) -> String {
        let Some((input, step)) = self.variables.iter().find_map(|it| Some((&it.input, it.step?))) else {
            return "Try a wider band.".to_owned();
        };
        let step = self.typing.text(step, is_percent(self.project, input));
        format!(
            "Try a wider band, or a smaller step than the {step} of {}.",
            input_label(self.project, input)
        )
    }

    /// A variable's name, and its value in the answer.
    fn input(&self, variable: usize) -> (String, String) {
        let input = &self.variables[variable].input;
        let value = self.typing.text(self.solution.values[variable], is_percent(self.project, input));
        (input_label(self.project, input), value)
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
