//! Successive halving: in each round all the builds play on the same new seeds, and the better ones go on to more runs.

use prumo_sim::{Control, Effort, Outcome};

use super::leaders::Entry;
use super::scoring::Scorer;
use super::stretch;

/// Each round's share of the scenarios' runs, and how many builds it takes at the least.
const ROUNDS: [(f64, usize); 4] = [(1.0 / 16.0, usize::MAX), (0.25, 160), (1.0, 50), (4.0, 10)];
pub(super) const MOST_ENTRANTS: usize = 256;
/// The first of the rounds' seeds, far from the small ones on which the solver confirms.
const SEEDS: u64 = 1 << 40;

/// A field that is small enough for a later round begins there.
fn first_round(legal: usize) -> usize {
    ROUNDS[..ROUNDS.len() - 1].iter().rposition(|(_, room)| legal <= *room).unwrap_or(0)
}

fn effort(round: usize) -> Effort {
    Effort { runs: ROUNDS[round].0, reseed: SEEDS + round as u64 }
}

/// For the first look at so many legal builds.
pub(super) fn first_effort(legal: usize) -> Effort {
    effort(first_round(legal))
}

/// Takes builds in the order of that first look. In the answer, those that went further come first.
pub(super) fn run(
    scorer: &Scorer<'_>,
    mut ranked: Vec<Entry>,
    first: usize,
    top: usize,
    control: &Control,
) -> Outcome<Vec<Entry>> {
    let rounds = first_round(first) + 1..ROUNDS.len();
    for (turn, round) in rounds.clone().enumerate() {
        // A first look at very many builds is too rough to cut them down to a fixed few.
        let room =
            if round == 1 { ROUNDS[round].1.max(ranked.len().min(first / 8)) } else { ROUNDS[round].1 };
        let rest = ranked.split_off(room.max(top).min(ranked.len()));
        let builds: Vec<u32> = ranked.iter().flat_map(|it| it.build.iter().copied()).collect();
        let [from, to] = [turn, turn + 1].map(|it| it as f64 / rounds.len() as f64);
        let scores = scorer.score(&builds, effort(round), &stretch(control, from, to))?;
        ranked.iter_mut().zip(scores).for_each(|(entry, score)| entry.score = score);
        ranked.retain(|it| it.score.is_legal());
        ranked.sort_by(|a, b| a.score.rank(b.score).then(a.score.cost.total_cmp(&b.score.cost)));
        ranked.extend(rest);
    }
    Ok(ranked)
}
