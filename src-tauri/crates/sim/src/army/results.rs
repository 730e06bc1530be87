//! Runs a scenario's battles, and answers for them.

use std::sync::Arc;

use arcstr::ArcStr;
use prumo_formula::{Error, name};

use super::battle::Battle;
use super::muster::Muster;
use super::{ATTACKERS, DEFENDERS};
use crate::part::did_you_mean;
use crate::runner::Tally;
use crate::{Argument, Control, Estimate, Outcome, Results, Setup, Spread};

/// At which a run until some precision stops all the same.
const MOST_RUNS: u64 = 50_000_000;

#[derive(Clone, Debug, Default)]
pub struct ArmyResults {
    /// No chance played a part, so one battle stands for all.
    pub is_exact: bool,
    /// Won by the attackers, won by the defenders, and drawn.
    pub(super) endings: [u64; 3],
    pub rounds: Spread,
    pub(super) left: [Spread; 2],
    /// By 1, as a spread holds nothing negative.
    pub(super) raised_margin: Spread,
    /// The attackers from front to back, then the defenders.
    pub stacks: Vec<StackResults>,
    /// By side: what each round adds to the squares of the losses so far. A battle that is over adds nothing.
    pub(super) squares: [Vec<f64>; 2],
}

#[derive(Clone, Debug, Default)]
pub struct StackResults {
    pub name: ArcStr,
    pub is_attacker: bool,
    pub start: f64,
    pub left: Spread,
    pub kills: Spread,
    /// By round, in all the battles together.
    pub(super) losses: Vec<f64>,
}

pub(crate) fn check(setup: &Setup<'_>) -> Outcome<()> {
    Battle::new(setup, &Muster::of(setup)?)?.rehearse()
}

pub(crate) fn run(setup: &Setup<'_>, control: &Control) -> Outcome<Arc<dyn Results>> {
    let (muster, stream, precision) = (Muster::of(setup)?, setup.stream()?, setup.optional("precision")?);
    let play = |battle: &mut Battle<'_>, run: u64, tally: &mut ArmyResults| {
        let played = battle.play(stream.keyed(run)).and_then(|winner| tally.add(battle, winner, run));
        played.map_err(|error| setup.in_run(error, "battle", run))
    };
    let (mut first, mut results) = (Battle::new(setup, &muster)?, ArmyResults::default());
    control.reach(0.0)?;
    play(&mut first, 0, &mut results)?;
    results.is_exact = !first.scene.has_drawn;
    let mut runs = 1..setup.runs()?;
    while !results.is_exact {
        let batch = ((runs.end - runs.start) / 16).clamp(64, 16_384);
        let later = control.tally(runs.clone(), batch, || Battle::new(setup, &muster), play)?;
        results.merge(later);
        let wins = results.rate(ATTACKERS);
        if precision.is_none_or(|it| (wins.high - wins.low) / 2.0 <= it) || runs.end >= MOST_RUNS {
            break;
        }
        runs = runs.end..2 * runs.end;
    }
    Ok(Arc::new(results))
}

impl StackResults {
    /// The average of each round. A battle that is over counts as losing nothing.
    pub fn losses(&self) -> impl Iterator<Item = f64> {
        self.losses.iter().map(|sum| sum / self.left.count() as f64)
    }

    /// Its average troops at the start, and after each round.
    pub fn counts(&self) -> impl Iterator<Item = f64> {
        let after = self.losses().scan(self.start, |count, lost| {
            *count -= lost;
            Some(count.max(0.0))
        });
        [self.start].into_iter().chain(after)
    }
}

impl ArmyResults {
    fn rate(&self, ending: usize) -> Estimate {
        let rate = Estimate::rate(self.endings[ending], self.runs());
        if self.is_exact { Estimate::exactly(rate.value) } else { rate }
    }

    fn side(&self, side: usize) -> impl Iterator<Item = &StackResults> + Clone {
        self.stacks.iter().filter(move |stack| stack.is_attacker == (side == ATTACKERS))
    }

    fn start(&self, side: usize) -> f64 {
        self.side(side).map(|stack| stack.start).sum()
    }

    fn left_in(&self, side: usize, wanted: &str) -> Outcome<Estimate> {
        let stack = self.side(side).find(|stack| name::same(&stack.name, wanted));
        stack.map(|stack| stack.left.mean()).ok_or_else(|| {
            let hint = did_you_mean(wanted, self.side(side).map(|it| &it.name));
            Error::new(format!("That side has no stack called {wanted}.{hint}"))
        })
    }

    fn after(&self, side: usize, round: &Argument) -> Outcome<Estimate> {
        let rounds = match *round {
            Argument::Number(round) if round >= 0.0 && round.fract() == 0.0 => round as usize,
            _ => return Err(Error::new(format!("Expected a round from 0 up, but found {}.", round.name()))),
        };
        let n = self.runs() as f64;
        let lost: f64 = self.side(side).flat_map(|stack| stack.losses().take(rounds)).sum();
        let squares: f64 = self.squares[side].iter().take(rounds).sum();
        let variance = if n > 1.0 { ((squares - n * lost * lost) / (n - 1.0)).max(0.0) } else { 0.0 };
        Ok(Estimate::around(self.start(side) - lost, (variance / n).sqrt()).map(|count| count.max(0.0)))
    }

    fn of_side(&self, side: usize, name: &str, arguments: &[Argument]) -> Option<Outcome<Estimate>> {
        let (left, start) = (&self.left[side], self.start(side));
        Some(match (name, arguments) {
            ("left", _) => Ok(left.mean()),
            ("lost", _) => {
                let Estimate { value, low, high } = left.mean().map(|left| start - left);
                Ok(Estimate { value, low: high, high: low })
            }
            ("left_at", [share]) => share.share().map(|share| left.percentile(share)),
            ("left_in", [stack]) => self.left_in(side, &stack.name()),
            ("after", [round]) => self.after(side, round),
            _ => return None,
        })
    }
}

impl Results for ArmyResults {
    fn runs(&self) -> u64 {
        self.rounds.count()
    }

    fn read(&self, name: &str, arguments: &[Argument]) -> Outcome<Estimate> {
        let read = match (name, name.split_once('_'), arguments) {
            ("win_rate", ..) => Some(Ok(self.rate(ATTACKERS))),
            ("loss_rate", ..) => Some(Ok(self.rate(DEFENDERS))),
            ("draw_rate", ..) => Some(Ok(self.rate(2))),
            ("rounds", ..) => Some(Ok(self.rounds.mean())),
            ("rounds_at", _, [share]) => Some(share.share().map(|share| self.rounds.percentile(share))),
            ("margin", ..) => Some(Ok(self.raised_margin.mean().map(|margin| margin - 1.0))),
            (_, Some(("attackers", rest)), _) => self.of_side(ATTACKERS, rest, arguments),
            (_, Some(("defenders", rest)), _) => self.of_side(DEFENDERS, rest, arguments),
            _ => None,
        };
        read.unwrap_or_else(|| Err(Error::new(format!("An army battle has no result {name}."))))
    }

    fn bytes(&self) -> usize {
        let stacks = self.stacks.iter().flat_map(|it| [&it.left, &it.kills]);
        let spreads = self.left.iter().chain([&self.rounds, &self.raised_margin]).chain(stacks);
        let sums = self.squares.iter().chain(self.stacks.iter().map(|it| &it.losses));
        spreads.map(Spread::bytes).sum::<usize>()
            + sums.map(|it| it.capacity() * size_of::<f64>()).sum::<usize>()
    }
}
