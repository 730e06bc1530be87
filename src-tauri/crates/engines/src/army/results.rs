//! Runs a scenario's battles, and answers for them.

use arcstr::ArcStr;
use prumo_formula::{Error, name};
use prumo_sim::{
    Argument, Control, Cut, Cutoff, Estimate, Evidence, Histogram, Outcome, Readout, Results, Sample, Setup,
    did_you_mean,
};

use super::battle::Battle;
use super::declaration::LAST_ROUND;
use super::muster::Muster;
use super::{ATTACKERS, DEFENDERS};

#[derive(Clone, Debug, Default)]
pub struct ArmyResults {
    /// Without it, one battle stands for all.
    pub has_chance: bool,
    /// The battles that reached the last round, unless that is the game's own limit.
    pub(super) cut_short: u64,
    /// Won by the attackers, won by the defenders, and drawn.
    pub(super) endings: [u64; 3],
    pub rounds: Histogram,
    pub(super) left: [Histogram; 2],
    /// The margin plus 1, because a histogram holds nothing negative.
    pub(super) raised_margin: Histogram,
    /// The attackers from front to back, then the defenders.
    pub stacks: Vec<StackResults>,
    /// By side: what each round adds to the squares of the losses so far. A battle that is over adds nothing.
    pub(super) squares: [Vec<f64>; 2],
}

#[derive(Clone, Debug, Default)]
pub struct StackResults {
    pub id: Option<prumo_model::Id>,
    pub name: ArcStr,
    pub is_attacker: bool,
    pub start: f64,
    pub left: Histogram,
    pub kills: Histogram,
    /// By round, in all the battles together.
    pub(super) losses: Vec<f64>,
}

pub(crate) fn check(setup: &Setup<'_>) -> Outcome<()> {
    Battle::new(setup, &Muster::of(setup)?)?.rehearse()
}

pub(crate) fn run(setup: &Setup<'_>, control: &Control) -> Outcome<Sample> {
    let (muster, stream) = (Muster::of(setup)?, setup.stream()?);
    let play = |battle: &mut Battle<'_>, run: u64, totals: &mut ArmyResults| {
        let played = battle.play(stream.keyed(run)).and_then(|winner| totals.add(battle, winner, run));
        played.map_err(|error| setup.in_run(error, "battle", run))
    };
    let (worker, mut first) = (|| Battle::new(setup, &muster), ArmyResults::default());
    control.reach(0.0)?;
    play(&mut worker()?, 0, &mut first)?;
    match first.has_chance {
        true => Sample::play((setup, control), (setup.runs()?, 64), "win_rate", worker, play, |_| {}),
        false => Ok(Sample::new(setup, first, Default::default(), |_| {})),
    }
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
    fn evidence(&self) -> Evidence {
        Evidence::of(self.has_chance)
    }

    fn rate(&self, ending: usize) -> Readout {
        self.evidence().rate(self.endings[ending] as f64, self.runs() as f64)
    }

    fn percentile(&self, histogram: &Histogram, share: &Argument) -> Outcome<Readout> {
        Ok(self.evidence().percentile(histogram, share.share()?, histogram.count()))
    }

    fn unfinished(&self) -> Cut {
        Cut { cause: Cutoff::TimeLimit(&LAST_ROUND), count: self.cut_short, of: self.runs() }
    }

    /// The average survivors of so many troops. A battle that was cut short could have cost them all.
    fn survivors(&self, left: &Histogram, start: f64) -> Readout {
        let cut = self.unfinished();
        self.evidence().mean(left, start).cut(&cut, (cut.share() * start, 0.0))
    }

    fn side(&self, side: usize) -> impl Iterator<Item = &StackResults> + Clone {
        self.stacks.iter().filter(move |stack| stack.is_attacker == (side == ATTACKERS))
    }

    fn start(&self, side: usize) -> f64 {
        self.side(side).map(|stack| stack.start).sum()
    }

    fn left_in(&self, side: usize, wanted: &str) -> Outcome<Readout> {
        let stack = self.side(side).find(|stack| name::same(&stack.name, wanted));
        stack.map(|stack| self.survivors(&stack.left, stack.start)).ok_or_else(|| {
            let hint = did_you_mean(wanted, self.side(side).map(|it| &it.name));
            Error::new(format!("That side has no stack called {wanted}.{hint}"))
        })
    }

    fn after(&self, side: usize, round: &Argument) -> Outcome<Readout> {
        let rounds = match *round {
            Argument::Number(round) if round >= 0.0 && round.fract() == 0.0 => round as usize,
            _ => return Err(Error::new(format!("Expected a round from 0 up, but found {}.", round.name()))),
        };
        let n = self.runs() as f64;
        let lost: f64 = self.side(side).flat_map(|stack| stack.losses().take(rounds)).sum();
        let squares: f64 = self.squares[side].iter().take(rounds).sum();
        let variance = if n > 1.0 { ((squares - n * lost * lost) / (n - 1.0)).max(0.0) } else { 0.0 };
        let readout =
            Readout::of(Estimate::around((self.start(side) - lost).max(0.0), (variance / n).sqrt()), false);
        let (cut, is_past_limit) = (self.unfinished(), rounds as f64 > self.rounds.percentile(1.0));
        Ok(if is_past_limit { readout.cut(&cut, (cut.share() * self.start(side), 0.0)) } else { readout })
    }

    fn of_side(&self, side: usize, name: &str, arguments: &[Argument]) -> Option<Outcome<Readout>> {
        let (left, start) = (&self.left[side], self.start(side));
        Some(match (name, arguments) {
            ("left", _) => Ok(self.survivors(left, start)),
            ("lost", _) => Ok(self.survivors(left, start).shifted(start, -1.0)),
            ("left_at", [share]) => {
                self.percentile(left, share).map(|it| it.at_most(start).cut(&self.unfinished(), (start, 0.0)))
            }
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

    fn read(&self, name: &str, arguments: &[Argument]) -> Outcome<Readout> {
        let (cut, longer) = (self.unfinished(), (0.0, f64::INFINITY));
        let (share, mean) = (cut.share(), |histogram| self.evidence().mean(histogram, 1.0));
        let read = match (name, name.split_once('_'), arguments) {
            ("win_rate", ..) => Some(Ok(self.rate(ATTACKERS).cut(&cut, (0.0, share)))),
            ("loss_rate", ..) => Some(Ok(self.rate(DEFENDERS).cut(&cut, (0.0, share)))),
            ("draw_rate", ..) => Some(Ok(self.rate(2).cut(&cut, (share, 0.0)))),
            ("rounds", ..) => Some(Ok(mean(&self.rounds).cut(&cut, longer))),
            ("rounds_at", _, [share]) => Some(
                self.percentile(&self.rounds, share)
                    .map(|it| if it.high < self.rounds.percentile(1.0) { it } else { it.cut(&cut, longer) }),
            ),
            ("margin", ..) => {
                Some(Ok(mean(&self.raised_margin).at_most(2.0).cut(&cut, (share, share)).shifted(-1.0, 1.0)))
            }
            (_, Some(("attackers", rest)), _) => self.of_side(ATTACKERS, rest, arguments),
            (_, Some(("defenders", rest)), _) => self.of_side(DEFENDERS, rest, arguments),
            _ => None,
        };
        read.unwrap_or_else(|| Err(Error::new(format!("An army battle has no result {name}."))))
    }

    fn bytes(&self) -> usize {
        let stacks = self.stacks.iter().flat_map(|it| [&it.left, &it.kills]);
        let histograms = self.left.iter().chain([&self.rounds, &self.raised_margin]).chain(stacks);
        let sums = self.squares.iter().chain(self.stacks.iter().map(|it| &it.losses));
        histograms.map(Histogram::bytes).sum::<usize>()
            + sums.map(|it| it.capacity() * size_of::<f64>()).sum::<usize>()
    }
}
