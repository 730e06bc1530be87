//! Where players slow down or stop, and why.

use prumo_words::{DecimalMark, Words, percent_text};

use super::player::Stay;
use super::results::JourneyResults;
use super::travel::{Stop, Traveller};

/// A wall takes this many times as long as the longest of the levels just before it.
const STEEPNESS: f64 = 1.5;
const LEVELS_BEFORE: usize = 3;
/// The first levels differ by much and matter little.
const LEAST_MINUTES: f64 = 5.0;
/// A level at which this share of players stop is a wall too.
const STUCK_SHARE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    TooLittleXp,
    LostFights,
    Gate,
    /// Fights are lost while better gear cannot be paid for.
    NoMoney,
}

#[derive(Clone, Copy, Debug)]
pub struct Wall {
    pub level: usize,
    pub cause: Cause,
    /// The median's, and how many times the levels before. `None` if nobody gets through, or it is not slow.
    pub slowness: Option<(f64, f64)>,
    pub stuck_share: f64,
}

/// The players who are stuck for one reason, at whatever level.
#[derive(Clone, Debug)]
pub struct Holdup<'a> {
    /// Why a player is held up, worded to follow "because".
    pub reason: &'a str,
    pub players: u64,
    /// The lowest and the highest.
    levels: (usize, usize),
}

impl Holdup<'_> {
    /// "stuck at levels 3 to 9, because the fights in Crypt are lost".
    pub fn words(&self) -> String {
        match self.levels {
            (low, high) if low == high => format!("stuck at level {low}, because {}", self.reason),
            (low, high) => format!("stuck at levels {low} to {high}, because {}", self.reason),
        }
    }
}

impl Stay {
    fn cause(&self) -> Cause {
        let holds = |seconds: f64, share: f64| seconds > share * self.seconds;
        match () {
            () if holds(self.losing, 0.25) && holds(self.short, 0.5) => Cause::NoMoney,
            () if holds(self.losing, 0.25) => Cause::LostFights,
            () if holds(self.gated, 0.5) => Cause::Gate,
            () => Cause::TooLittleXp,
        }
    }
}

impl JourneyResults {
    /// The commonest first. With a level, only of those who stop short of it.
    pub fn holdups(&self, before: Option<f64>) -> Vec<Holdup<'_>> {
        let mut holdups: Vec<Holdup<'_>> = Vec::new();
        for stuck in self.stuck.iter().filter(|it| before.is_none_or(|goal| (it.level as f64) < goal)) {
            match holdups.iter_mut().find(|it| it.reason == stuck.reason) {
                Some(known) => (known.players, known.levels.1) = (known.players + stuck.players, stuck.level),
                None => holdups.push(Holdup {
                    reason: &stuck.reason,
                    players: stuck.players,
                    levels: (stuck.level, stuck.level),
                }),
            }
        }
        holdups.sort_by_key(|it| std::cmp::Reverse(it.players));
        holdups
    }

    /// Why only so many players get to a level, or to a milestone, which may lie at any level.
    pub(super) fn why_so_few(&self, arrived: u64, level: Option<f64>) -> String {
        let percent = |players: u64| percent_text(players as f64 / self.cohort.players as f64, 3);
        let (missing, holdups) = (self.cohort.players - arrived, self.holdups(level));
        let why = match holdups.first() {
            _ if self.left > holdups.first().map_or(0, |it| it.players) => {
                format!(", and {}% of all players leave the game before its end", percent(self.left))
            }
            None => String::new(),
            Some(main) if main.players == missing && (level.is_some() || arrived == 0) => {
                format!(": they are {}", main.words())
            }
            Some(main) => format!(", and {}% of all players are {}", percent(main.players), main.words()),
        };
        format!("{}% of players do not get there{why}", percent(missing))
    }

    pub fn walls(&self) -> Vec<Wall> {
        let median = |it: &super::LevelResults| (it.minutes.count() > 0).then(|| it.minutes.percentile(0.5));
        let minutes: Vec<Option<f64>> = self.levels.iter().map(median).collect();
        let wall = |(at, results): (usize, &super::LevelResults)| {
            let before = minutes[at.saturating_sub(LEVELS_BEFORE)..at]
                .iter()
                .flatten()
                .fold(0.0, |most, it| it.max(most));
            let slowness =
                minutes[at].filter(|it| before > 0.0 && *it >= LEAST_MINUTES && *it >= STEEPNESS * before);
            let stuck: u64 =
                self.stuck.iter().filter(|it| it.level == results.level).map(|it| it.players).sum();
            let stuck_share = stuck as f64 / self.cohort.players as f64;
            let slowness = slowness.map(|minutes| (minutes, minutes / before));
            (slowness.is_some() || stuck_share >= STUCK_SHARE).then(|| Wall {
                level: results.level,
                cause: results.stay.cause(),
                slowness,
                stuck_share,
            })
        };
        self.levels.iter().enumerate().filter_map(wall).collect()
    }
}

impl Traveller<'_> {
    /// Why a player is held up, worded to follow "because".
    pub fn reason(&self, stop: Stop) -> String {
        let (game, player) = (self.game, &self.player);
        let zone = |zone: usize| game.label(game.zones[zone].row_index);
        let gate = player.closed_gate.map(|it| format!("the gate of {} stays shut", zone(it)));
        let losing = |at: Option<usize>| {
            let place = at.map(|it| format!(" in {}", zone(it))).unwrap_or_default();
            let short = player.short_of.map(|it| {
                format!(", with too little {} for better gear", game.label(game.goods[it].row_index))
            });
            format!("the fights{place} are lost{}", short.unwrap_or_default())
        };
        let counted = |count, noun| Words(DecimalMark::Point).counted(count, noun);
        let too_slow =
            || format!("the next level takes over {}", counted(game.give_up_seconds / 3600.0, "hour"));
        match (stop, player.stage.stay.cause()) {
            (Stop::Horizon, _) => {
                format!(
                    "the journey is followed for only {}",
                    counted(f64::from(game.schedule.horizon), "day")
                )
            }
            (Stop::Leaves, _) => "it leaves the game".to_owned(),
            (Stop::TooLong, _) => "the journey takes over 1,000,000 fights or activities".to_owned(),
            (Stop::AlwaysLoses(at), _) => losing(Some(at)),
            (Stop::NowhereToGo, _) => gate.unwrap_or_else(|| "no zone can be entered".to_owned()),
            (_, Cause::LostFights | Cause::NoMoney) => losing(player.fled_from),
            (_, Cause::Gate) => gate.unwrap_or_else(too_slow),
            (_, Cause::TooLittleXp) if player.stage.stay.xp == 0.0 => "nothing there gives XP".to_owned(),
            (_, Cause::TooLittleXp) => too_slow(),
        }
    }
}
