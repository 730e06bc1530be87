//! One player's state, and the record of what it has done.

use std::rc::Rc;

use prumo_formula::{Arithmetic, Stream, Terms, World};
use prumo_sim::Cap;

use super::calendar::Clock;
use super::fight_cache::{Fought, Situation};
use super::game::Game;
use super::heroes::Grown;
use super::travel::Stop;
use crate::population::{Attendance, Time, Usage};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Piece {
    /// The item's index in `Game::goods`.
    pub item: usize,
    pub quality: f64,
    /// An index into the rarities, from 1. With 0, the piece has its item's own rarity.
    pub rarity: usize,
    pub upgrade: f64,
    pub failures: f64,
    /// The piece's score for the hero who wears it.
    pub score: f64,
}

impl Piece {
    pub fn of(item: usize) -> Self {
        Self { item, quality: 1.0, ..Self::default() }
    }
}

#[derive(Default)]
pub(super) struct Hero {
    /// By slot.
    pub worn: Vec<Option<Piece>>,
    /// By talent.
    pub points: Vec<f64>,
    /// What was spent on talent points, by good.
    pub spent: Vec<f64>,
    /// `None` after a change, until it is needed.
    pub grown: Option<Rc<Grown>>,
    /// By slot and then by talent: what was there when it was last mapped, and what the mapping made of that.
    pub terms: Vec<([u64; 4], Terms)>,
}

#[derive(Clone, Default)]
pub(super) struct ZoneState {
    pub opened: Option<Time>,
    pub wins: f64,
    /// Its wins, against its daily and weekly limits.
    pub usage: Usage,
    pub losses_in_a_row: u32,
    pub is_entered: bool,
}

/// How near a player came to buying an offer. The later it is listed, the nearer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Interest {
    #[default]
    NotOnSale,
    TooDear,
    /// It could pay, but wore as good a piece or could not wear this one.
    NoBetter,
    Unwanted,
    Bought,
}

/// Where goods come from and go. Each shop follows these.
#[derive(Clone, Copy)]
pub(super) enum FlowKind {
    Enemies,
    Wins,
    Drops,
    Finds,
    Sales,
    Levels,
    Offline,
    Rests,
    Losses,
    Upgrades,
    Points,
    Resets,
}

impl FlowKind {
    pub const NAMES: [&str; 12] = [
        "Enemies",
        "Wins",
        "Drops",
        "Finds",
        "Sales",
        "Levels",
        "While away",
        "Rests",
        "Lost fights",
        "Upgrades",
        "Points",
        "Resets",
    ];
}

/// What went on in a level: for one player, or added up for many.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stay {
    pub seconds: f64,
    /// The seconds spent in lost fights, or in retreat from them.
    pub losing: f64,
    /// The seconds during which a gate stayed shut although the level would allow its zone.
    pub gated: f64,
    /// The seconds during which better gear was on offer and could not be paid for.
    pub short: f64,
    pub xp: f64,
    pub fights: f64,
    pub losses: f64,
    /// The sum, over the fights, of the strength of each one's average wave.
    pub enemy_strength: f64,
}

/// A level, from the first time that it is reached until a higher one is.
#[derive(Default)]
pub(super) struct Stage {
    pub reached: Time,
    pub power: f64,
    pub strength: f64,
    pub balances: Vec<f64>,
    pub stay: Stay,
}

#[derive(Default)]
pub(super) struct Player {
    pub arithmetic: Arithmetic,
    pub stream: Stream,
    /// How many numbers it has taken from each stream.
    pub drawn: Vec<u64>,
    /// Since each drop last fell, by its stream.
    pub tries: Vec<f64>,
    pub attendance: Attendance,
    pub clock: Clock,
    pub level: usize,
    pub xp: f64,
    pub heroes: Vec<Hero>,
    /// Gear that waits for a higher level.
    pub bag: Vec<Piece>,
    pub hp_share: f64,
    pub strength: f64,
    pub power: f64,
    pub kills: f64,
    pub losses: f64,
    pub encounters: u64,
    /// How much the player holds of each good.
    pub held: Vec<f64>,
    pub earned: Vec<f64>,
    /// What came in and what went out, by source and then good.
    pub ledger: Vec<[f64; 2]>,
    /// What the last rule that was called gives or takes, by currency.
    pub amounts: Vec<(usize, f64)>,
    /// The offers that are being crafted, each with the hour of the wall clock at which it is ready.
    pub crafting: Vec<(usize, f64)>,
    /// The offer whose goods it spends on nothing else.
    pub saves_for: Option<usize>,
    /// How many times each offer was bought.
    pub bought: Vec<f64>,
    /// By offer.
    pub interest: Vec<Interest>,
    pub zones: Vec<ZoneState>,
    pub milestones: Vec<Option<Time>>,
    /// The levels before the highest.
    pub passed: Vec<Stage>,
    pub stage: Stage,
    /// The fights that it leaves for later players.
    pub fought: Vec<(Situation, Fought)>,

    pub until_errands: u32,
    /// The seconds of play at its last new level, gate or milestone.
    pub progressed_at: f64,
    pub closed_gate: Option<usize>,
    /// A better zone than the one that it is in.
    pub fled_from: Option<usize>,
    /// The good that keeps it from better gear.
    pub short_of: Option<usize>,
    /// Why it stopped short of the last level.
    pub stuck: Option<String>,
    /// Why it stopped with a level, a gate or a milestone left to reach.
    pub stop: Option<Stop>,
    /// Whether any of its luck could have gone another way.
    pub has_chance: bool,
    /// By good: whether a drop could have given more of it.
    pub left_to_chance: Vec<bool>,
    /// Its fights that the time limit cut short.
    pub timeouts: u64,
    /// The purchases, points and upgrades that it made beyond the usual limit of an errand.
    pub overrun: usize,
    pub cap: Option<&'static Cap>,
}

impl Player {
    pub fn new(game: &Game<'_>, stream: Stream) -> Self {
        let (goods, attendance) = (game.goods.len(), Attendance::draw(&game.schedule, stream));
        let hero = |_| Hero {
            worn: vec![None; game.slots.len()],
            points: vec![0.0; game.talents.len()],
            spent: vec![0.0; goods],
            grown: None,
            terms: vec![Default::default(); game.slots.len() + game.talents.len()],
        };
        Self {
            arithmetic: World::arithmetic(game.project),
            stream,
            tries: vec![0.0; game.streams.len()],
            clock: Clock::start(game, &attendance),
            attendance,
            has_chance: game.schedule.has_chance(),
            level: game.first_level,
            heroes: game.recruits.iter().map(hero).collect(),
            hp_share: 1.0,
            held: game.goods.iter().map(|good| good.start).collect(),
            earned: vec![0.0; goods],
            left_to_chance: vec![false; goods],
            ledger: vec![[0.0; 2]; goods * (FlowKind::NAMES.len() + game.shops.len())],
            bought: vec![0.0; game.offers.len()],
            interest: vec![Interest::default(); game.offers.len()],
            zones: vec![ZoneState::default(); game.zones.len()],
            milestones: vec![None; game.milestones.len()],
            ..Self::default()
        }
    }

    #[inline]
    pub fn random(&mut self, index: usize, stream: Stream) -> f64 {
        if index >= self.drawn.len() {
            self.drawn.resize(index + 1, 0);
        }
        self.drawn[index] += 1;
        self.stream.with(stream).at(self.drawn[index])
    }

    pub fn draws(&self) -> u64 {
        self.drawn.iter().sum()
    }

    #[inline]
    pub fn gain(&mut self, good: usize, amount: f64, source: usize) {
        if amount > 0.0 {
            self.held[good] += amount;
            self.earned[good] += amount;
            self.ledger[source * self.held.len() + good][0] += amount;
        } else {
            self.pay(good, -amount, source);
        }
    }

    /// Takes no more than it holds.
    #[inline]
    pub fn pay(&mut self, good: usize, amount: f64, source: usize) {
        if amount > 0.0 {
            let amount = amount.min(self.held[good]);
            self.held[good] = self.arithmetic.add(self.held[good], -amount);
            self.ledger[source * self.held.len() + good][1] += amount;
        }
    }

    #[inline]
    pub fn can_pay(&self, good: usize, amount: f64) -> bool {
        !self.arithmetic.less(self.held[good], amount)
    }

    #[inline]
    pub fn pass(&mut self, seconds: f64) {
        let (stay, when) = (&mut self.stage.stay, |holds: bool| if holds { seconds } else { 0.0 });
        self.clock.seconds += seconds;
        stay.seconds += seconds;
        stay.losing += when(self.fled_from.is_some());
        stay.gated += when(self.closed_gate.is_some());
        stay.short += when(self.short_of.is_some());
    }
}

impl Stay {
    pub fn add(&mut self, other: &Self) {
        self.seconds += other.seconds;
        self.losing += other.losing;
        self.gated += other.gated;
        self.short += other.short;
        self.xp += other.xp;
        self.fights += other.fights;
        self.losses += other.losses;
        self.enemy_strength += other.enemy_strength;
    }
}
