//! Solving for goals that read a search, by constraint generation.
//!
//! A search for each trial would take too long. So the solver tunes against the builds that were best so far, and
//! searches again with its answer. A new winner joins them, and it starts over, until the goals hold for the search.

use prumo_model::Project;

use super::{Obstacle, Preferences, Solution, solve_once};
use crate::search::with_shortlists;
use crate::{Goal, Variable, Verdict, Watch, what_if};

const MOST_ROUNDS: usize = 30;
/// More builds seldom help goals that a shortlist puts out of reach.
const MOST_FAILURES: usize = 2;

pub fn solve(
    project: &Project,
    variables: &[Variable],
    goals: &[Goal],
    preferences: Preferences,
    watch: &Watch<Solution>,
) -> Solution {
    let (shortlisted, lists) = with_shortlists(project);
    let (mut trials, mut rounds, mut failures) = (0, 0, 0);
    loop {
        let mut found = solve_once(&shortlisted, variables, goals, preferences, watch);
        (trials, rounds, failures) =
            (trials + found.trials, rounds + 1, failures + usize::from(!found.solved));
        found.trials = trials;
        let tuned = (!lists.are_empty()).then(|| what_if(project, variables, &found.values));
        let Some(tuned) = tuned.flatten() else { return found };
        let has_new_winner = !(watch.is_stopped)() && lists.extend(&tuned);
        let verdicts: Vec<Verdict> =
            goals.iter().take_while(|_| !(watch.is_stopped)()).map(|it| it.judge(&tuned)).collect();
        if (watch.is_stopped)() {
            // What holds for a shortlist may not hold for the search.
            return Solution {
                solved: false,
                is_confirmed: false,
                verdicts: Vec::new(),
                obstacles: Vec::new(),
                ..found
            };
        }
        let solved = found.solved && verdicts.iter().all(Verdict::is_met);
        if solved || !has_new_winner || rounds == MOST_ROUNDS || failures == MOST_FAILURES {
            if found.solved {
                let unmet = (0..goals.len()).filter(|goal| !verdicts[*goal].is_met());
                found.obstacles.extend(unmet.map(|goal| (goal, Obstacle::OutOfReach(None))));
            }
            return Solution { solved, is_confirmed: solved && found.is_confirmed, verdicts, ..found };
        }
    }
}
