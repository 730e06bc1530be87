//! What many players' journeys came to.

use prumo_sim::{Accumulator, Capped, Histogram};

use super::game::Game;
use super::player::{FlowKind, Interest, Stay};
use super::travel::{Stop, Traveller};
use crate::population::{Arrival, Cohort, Mark};

#[derive(Clone, Debug, Default)]
pub struct JourneyResults {
    pub cohort: Cohort,
    /// From the first to the last.
    pub levels: Vec<LevelResults>,
    /// When each zone opens.
    pub gates: Vec<Mark>,
    /// The currencies, then the other goods.
    pub stocks: Vec<Stock>,
    /// By level.
    pub stuck: Vec<Stuck>,
    /// By zone: whether any player went there.
    pub(super) entered: Vec<bool>,
    /// By offer: the nearest that any player came to buying it.
    pub(super) interest: Vec<Interest>,
    pub(super) final_level: Histogram,
    pub(super) fights: Histogram,
    pub(super) losses: Histogram,
    /// The hours that each played, whether or not it finished.
    pub(super) played: Histogram,
    /// The players who stopped with something left to reach.
    pub(super) gave_up: u64,
    /// The players who left by their retention, short of the last level.
    pub(super) left: u64,
    /// How many players ran out of days before they finished. 0 if the game ends there too.
    pub(super) past_horizon: u64,
    /// The fights of all players that the time limit cut short.
    pub(super) timeouts: u64,
    pub(super) capped: Capped,
}

#[derive(Clone, Debug, Default)]
pub struct LevelResults {
    pub level: usize,
    pub arrival: Arrival,
    /// The minutes spent in the level by the players who finish it.
    pub minutes: Histogram,
    /// On arrival, as are the rest.
    pub power: Histogram,
    pub strength: Histogram,
    /// By currency.
    pub balances: Vec<Histogram>,
    pub(super) stay: Stay,
}

#[derive(Clone, Debug, Default)]
pub struct Stock {
    pub key: String,
    pub label: String,
    pub is_currency: bool,
    pub is_gear: bool,
    pub earned: Histogram,
    pub spent: Histogram,
    /// A drop or a reward gives it by chance, though that may not have shown.
    pub(super) is_left_to_chance: bool,
    /// By source, for all players together.
    totals: Vec<[f64; 2]>,
    sources: std::sync::Arc<[String]>,
}

/// What one source gives and takes in a journey, on average.
#[derive(Clone, Debug, PartialEq)]
pub struct Flow {
    pub source: String,
    pub earned: f64,
    pub spent: f64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stuck {
    pub level: usize,
    /// Why they stopped, worded to follow "because".
    pub reason: String,
    pub players: u64,
}

impl LevelResults {
    pub fn xp_per_minute(&self) -> Option<f64> {
        (self.stay.seconds > 0.0).then(|| self.stay.xp * 60.0 / self.stay.seconds)
    }

    /// The strength of an average wave that is met in the level.
    pub fn enemy_strength(&self) -> Option<f64> {
        (self.stay.fights > 0.0).then(|| self.stay.enemy_strength / self.stay.fights)
    }

    pub fn loss_rate(&self) -> Option<f64> {
        (self.stay.fights > 0.0).then(|| self.stay.losses / self.stay.fights)
    }
}

impl Stock {
    pub fn flows(&self) -> Vec<Flow> {
        let players = self.earned.count().max(1) as f64;
        let used = self.sources.iter().zip(&self.totals).filter(|(_, totals)| **totals != [0.0; 2]);
        used.map(|(source, [earned, spent])| Flow {
            source: source.clone(),
            earned: earned / players,
            spent: spent / players,
        })
        .collect()
    }
}

impl JourneyResults {
    fn empty(game: &Game<'_>) -> Self {
        let mark = |row_index: usize| Mark {
            key: game.key(row_index).to_string(),
            label: game.label(row_index),
            ..Mark::default()
        };
        let level = |level| LevelResults {
            level,
            balances: vec![Histogram::default(); game.currencies],
            ..LevelResults::default()
        };
        let sources: std::sync::Arc<[String]> =
            FlowKind::NAMES.map(str::to_owned).into_iter().chain(game.shops.clone()).collect();
        let stock = |(at, good): (usize, &super::game::Good)| Stock {
            key: game.key(good.row_index).to_string(),
            label: game.label(good.row_index),
            is_currency: at < game.currencies,
            is_gear: good.slot.is_some(),
            totals: vec![[0.0; 2]; sources.len()],
            sources: sources.clone(),
            ..Stock::default()
        };
        Self {
            levels: (game.first_level..=game.last_level).map(level).collect(),
            cohort: Cohort::new(game.milestones.iter().copied().map(mark).collect()),
            gates: game.zones.iter().map(|zone| mark(zone.row_index)).collect(),
            entered: vec![false; game.zones.len()],
            interest: vec![Interest::default(); game.offers.len()],
            stocks: game.goods.iter().enumerate().map(stock).collect(),
            ..Self::default()
        }
    }

    /// Takes in the player who has just travelled.
    pub(super) fn add(&mut self, traveller: &Traveller<'_>, run: u64) {
        let Traveller { game, player, .. } = traveller;
        if self.cohort.players == 0 {
            *self = Self::empty(game);
        }
        self.cohort.add(&game.schedule, &player.attendance, &player.milestones, run);
        for (at, (results, stage)) in
            self.levels.iter_mut().zip(player.passed.iter().chain([&player.stage])).enumerate()
        {
            results.arrival.add(Some(stage.reached), run);
            if at < player.passed.len() {
                results.minutes.add(stage.stay.seconds / 60.0, run);
            }
            results.power.add(stage.power.max(0.0), run);
            results.strength.add(stage.strength, run);
            results
                .balances
                .iter_mut()
                .zip(&stage.balances)
                .for_each(|(histogram, held)| histogram.add(*held, run));
            results.stay.add(&stage.stay);
        }
        self.gates.iter_mut().zip(&player.zones).for_each(|(mark, zone)| mark.arrival.add(zone.opened, run));
        for (good, stock) in self.stocks.iter_mut().enumerate() {
            let ledger = player.ledger[good..].iter().step_by(game.goods.len());
            stock.earned.add(player.earned[good], run);
            stock.is_left_to_chance |= player.left_to_chance[good] || traveller.has_drawn_for(good);
            stock.spent.add(ledger.clone().map(|it| it[1]).sum(), run);
            add_totals(&mut stock.totals, ledger);
        }
        self.note_choices(player.zones.iter().map(|it| it.is_entered), &player.interest);
        let level = game.first_level + player.passed.len();
        if let Some(reason) = &player.stuck {
            self.add_stuck(Stuck { level, reason: reason.clone(), players: 1 });
        }
        self.final_level.add(level as f64, run);
        self.fights.add(player.encounters as f64, run);
        self.losses.add(player.losses, run);
        self.played.add(player.clock.seconds / 3600.0, run);
        self.cohort.has_chance |= player.has_chance;
        match player.stop {
            Some(Stop::Horizon) => self.past_horizon += u64::from(game.cuts_short),
            Some(Stop::Leaves) => self.left += u64::from(level < game.last_level),
            Some(_) => self.gave_up += 1,
            None => {}
        }
        self.timeouts += player.timeouts;
        self.capped.add(player.cap);
    }

    fn note_choices(&mut self, entered: impl IntoIterator<Item = bool>, interest: &[Interest]) {
        self.entered.iter_mut().zip(entered).for_each(|(own, other)| *own |= other);
        self.interest.iter_mut().zip(interest).for_each(|(own, other)| *own = (*own).max(*other));
    }

    fn add_stuck(&mut self, stuck: Stuck) {
        match self.stuck.binary_search_by(|it| (it.level, &it.reason).cmp(&(stuck.level, &stuck.reason))) {
            Ok(at) => self.stuck[at].players += stuck.players,
            Err(at) => self.stuck.insert(at, stuck),
        }
    }

    /// The number of a player who plays about as long as the median one, from 0.
    pub fn typical_player(&self) -> u64 {
        self.played.middle_run().unwrap_or(0)
    }
}

fn add_totals<'a>(totals: &mut [[f64; 2]], more: impl Iterator<Item = &'a [f64; 2]>) {
    totals.iter_mut().zip(more).for_each(|(total, more)| *total = [total[0] + more[0], total[1] + more[1]]);
}

impl Accumulator for JourneyResults {
    fn merge(&mut self, later: Self) {
        if self.cohort.players == 0 {
            *self = later;
            return;
        }
        self.cohort.merge(later.cohort);
        for (level, later) in self.levels.iter_mut().zip(later.levels) {
            level.arrival.merge(later.arrival);
            level.minutes.merge(later.minutes);
            level.power.merge(later.power);
            level.strength.merge(later.strength);
            level
                .balances
                .iter_mut()
                .zip(later.balances)
                .for_each(|(histogram, later)| histogram.merge(later));
            level.stay.add(&later.stay);
        }
        self.gates.iter_mut().zip(later.gates).for_each(|(mark, later)| mark.arrival.merge(later.arrival));
        for (stock, later) in self.stocks.iter_mut().zip(later.stocks) {
            stock.earned.merge(later.earned);
            stock.spent.merge(later.spent);
            stock.is_left_to_chance |= later.is_left_to_chance;
            add_totals(&mut stock.totals, later.totals.iter());
        }
        self.note_choices(later.entered, &later.interest);
        later.stuck.into_iter().for_each(|stuck| self.add_stuck(stuck));
        self.final_level.merge(later.final_level);
        self.fights.merge(later.fights);
        self.losses.merge(later.losses);
        self.played.merge(later.played);
        self.left += later.left;
        self.gave_up += later.gave_up;
        self.past_horizon += later.past_horizon;
        self.timeouts += later.timeouts;
        self.capped.merge(later.capped);
    }
}
