//! The fights of the first players, which later ones can take in place of their own.
//!
//! Heroes with rolled gear never have the same stats twice, so a fight is found by a [`Situation`] and not by them.
//! The first players depend on the project and the seed alone, and so does whatever is taken from them.

use rustc_hash::FxHashMap;

use super::player::Player;

/// The most fights that are cached, from all the players who play every fight.
const MOST_KEPT: u64 = 250_000;
/// With fewer in a situation, the luck of one player would be handed to too many.
const FEWEST: usize = 8;
/// Teams are alike within 5% of strength, and within 5 points of their share of HP.
const STEP: f64 = 0.05;

#[derive(Clone, Debug, Default)]
pub(super) struct Fought {
    pub is_won: bool,
    pub is_cut_short: bool,
    pub seconds: f64,
    /// The strength of the fight's average wave.
    pub enemy_strength: f64,
    /// The share of its HP that each hero ended the fight with.
    pub hp_shares: Vec<f64>,
    pub fallen: Vec<usize>,
}

impl Fought {
    /// Unlike a derived `clone_from`, it keeps its lists' memory.
    pub fn copy(&mut self, other: &Self) {
        (self.is_won, self.is_cut_short, self.seconds, self.enemy_strength) =
            (other.is_won, other.is_cut_short, other.seconds, other.enemy_strength);
        self.hp_shares.clone_from(&other.hp_shares);
        self.fallen.clone_from(&other.fallen);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Situation {
    zone: usize,
    level: usize,
    strength: i32,
    hp: i32,
}

impl Situation {
    pub fn of(player: &Player, zone: usize) -> Self {
        let (strength, hp) = (libm::log(player.strength) / STEP, player.hp_share / STEP);
        Self { zone, level: player.level, strength: strength.floor() as i32, hp: hp as i32 }
    }
}

#[derive(Debug, Default)]
pub(super) struct FightCache(FxHashMap<Situation, Vec<Fought>>);

impl FightCache {
    /// How many of its fights each of so many players may leave.
    pub fn room_for_each(players: u64) -> usize {
        (MOST_KEPT / players) as usize
    }

    /// In the order of the players.
    pub fn add(&mut self, situation: Situation, fight: Fought) {
        self.0.entry(situation).or_default().push(fight);
    }

    /// `luck` is from 0 up to 1.
    pub fn draw(&self, situation: Situation, luck: f64) -> Option<&Fought> {
        let alike = self.0.get(&situation).filter(|it| it.len() >= FEWEST)?;
        alike.get((luck * alike.len() as f64) as usize)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) enum Reuse<'a> {
    #[default]
    None,
    /// Plays every fight, and keeps the first so many.
    Keep(usize),
    From(&'a FightCache),
}
