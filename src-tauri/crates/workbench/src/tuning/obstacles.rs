//! Why a solve fell short, in sentences.

use prumo_analysis::{Goal, Obstacle, Solution, Variable};
use prumo_model::{Project, Typing};

use super::tunables::{input_label, is_percent};

const LISTED: usize = 12;

pub(crate) fn sentences(
    project: &Project,
    (variables, goals): (&[Variable], &[Goal]),
    solution: &Solution,
    typing: Typing,
) -> Vec<String> {
    let (mut sentences, mut conflicts) = (Vec::new(), Vec::new());
    for (goal, obstacle) in &solution.obstacles {
        let name = &goals[*goal].name;
        sentences.push(match (obstacle, &solution.verdicts[*goal].value) {
            (Obstacle::Range { variable, is_high }, _) => {
                let input = &variables[*variable].input;
                let end = typing.text(solution.values[*variable], is_percent(project, input));
                let (label, side) = (input_label(project, input), if *is_high { "above" } else { "below" });
                format!("“{name}” needs {label} {side} {end}, where its range ends.")
            }
            (Obstacle::Conflict(others), _) => {
                let mut all: Vec<usize> = others.iter().chain([goal]).copied().collect();
                all.sort_unstable();
                if conflicts.contains(&all) {
                    continue;
                }
                conflicts.push(all);
                let names: Vec<String> =
                    others.iter().take(3).map(|it| format!("“{}”", goals[*it].name)).collect();
                let more =
                    if others.len() > 3 { format!(" and {} more", others.len() - 3) } else { String::new() };
                format!(
                    "“{name}” conflicts with {}{more}: no values were found that meet them all.",
                    names.join(", ")
                )
            }
            (Obstacle::Noise, _) => format!("“{name}” was met while searching, but not on a closer look. Widen its band, or give its scenario more runs."),
            (Obstacle::Filter, _) => {
                let target = goals[*goal].target.and_then(|id| project.name_of(id)).unwrap_or(name);
                format!("The new values bring another row under “{target}”, and it does not hold. Accept them, and solve again.")
            }
            (_, Err(error)) => format!("“{name}” has no value: {}", error.cause()),
            (Obstacle::Unmoved, _) => format!("Nothing that may move changes “{name}”."),
            (Obstacle::Leaps, _) => {
                format!("“{name}” jumps over its band. Try smaller steps, or a wider band.")
            }
            (Obstacle::OutOfReach, _) => format!("“{name}” comes no nearer by what may move."),
        });
    }
    if sentences.len() > LISTED {
        let more = sentences.split_off(LISTED).len();
        sentences.push(format!("And {more} more."));
    }
    sentences
}
