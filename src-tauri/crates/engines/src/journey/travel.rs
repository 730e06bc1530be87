//! Plays one player from the first level until it is done or stuck.

use prumo_formula::{Arithmetic, Stream, World, number_text};
use prumo_sim::{Outcome, Streams};

use super::fight_cache::Reuse;
use super::fights::Field;
use super::game::Game;
use super::heroes::Wardrobe;
use super::player::{FlowKind, Player, Stage};
use super::recall::Recall;
use super::rules::Rules;
use super::scene::{HookArgs, Named};
use super::timeline::{PlayerEvent, Timeline};
use crate::population::Time;

/// The most fights and activities of one player, whatever the settings say.
const MOST_ENCOUNTERS: u64 = 1_000_000;
/// Lost fights in a row, wherever they are, after which a player stops.
const HOPELESS: u32 = 200;
/// Days in a row with nowhere to go and no progress, after which a player stops.
const IDLE_DAYS: u32 = 365;

/// Why a player stops before it is done.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    NoProgress,
    AlwaysLoses(usize),
    NowhereToGo,
    Horizon,
    /// By its retention, which is no fault of the game's.
    Leaves,
    TooLong,
}

/// Plays one player after another on one thread, and keeps its rules' plans between them.
pub(super) struct Traveller<'a> {
    pub game: &'a Game<'a>,
    pub arithmetic: Arithmetic,
    pub rules: Rules<'a>,
    pub named: Named,
    pub recall: Recall<'a>,
    pub field: Option<Field<'a>>,
    pub reuse: Reuse<'a>,
    pub wardrobe: Wardrobe,
    pub player: Player,
    /// Every rule runs as written, which is slow, but words its errors.
    pub is_plain: bool,
    pub timeline: Option<Timeline>,
    /// By level; NaN until it is asked for.
    xp_needed: Vec<f64>,
    /// How many milestones and gates the player has yet to reach.
    goals_left: usize,
}

impl<'a> Traveller<'a> {
    pub fn new(game: &'a Game<'a>, reuse: Reuse<'a>) -> Outcome<Self> {
        let mut traveller = Self {
            game,
            arithmetic: World::arithmetic(game.project),
            rules: Rules::new(&game.setup)?,
            named: Named { streams: Streams::new(game.streams.clone(), 1), rarities: game.rarities.clone() },
            recall: Recall::new(game.project),
            field: None,
            reuse,
            wardrobe: Wardrobe::default(),
            player: Player::new(game, Stream::default()),
            is_plain: true,
            timeline: None,
            xp_needed: vec![f64::NAN; game.last_level + 1],
            goals_left: 0,
        };
        traveller.field = traveller.prepare_fights()?;
        Ok(traveller)
    }

    /// The player depends on the game, the stream and what it may reuse, and on nothing else.
    pub fn play(&mut self, stream: Stream) -> Outcome<()> {
        self.is_plain = false;
        self.travel(stream).or_else(|_| {
            self.is_plain = true;
            self.travel(stream)
        })
    }

    /// Makes the player as it is before any play.
    pub fn begin(&mut self, stream: Stream) -> Outcome<()> {
        let game = self.game;
        self.player = Player::new(game, stream);
        let gates = game.zones.iter().filter(|zone| zone.min_level <= game.last_level as f64).count();
        self.goals_left = game.milestones.len() + gates;
        self.outfit()?;
        self.measure()?;
        self.player.stage = self.new_stage();
        self.try_gates()?;
        self.take_stock()
    }

    pub fn travel(&mut self, stream: Stream) -> Outcome<()> {
        self.begin(stream)?;
        let Some(stop) = self.wander()? else { return Ok(()) };
        self.player.stop = Some(stop);
        if let Stop::Leaves = stop {
            self.note(PlayerEvent::Stuck, |_| "Leaves the game".to_owned());
        } else if self.highest_level() < self.game.last_level {
            let reason = self.reason(stop);
            self.note(PlayerEvent::Stuck, |_| format!("Is stuck, because {reason}"));
            self.player.stuck = Some(reason);
        }
        Ok(())
    }

    fn wander(&mut self) -> Outcome<Option<Stop>> {
        let game = self.game;
        let (mut zone, mut last_zone, mut losses, mut idle_since) = (None, None, 0, None);
        while self.goals_left > 0 || self.highest_level() < game.last_level {
            let player = &self.player;
            match () {
                () if self.is_gone() && player.attendance.leaves_on.is_some() => {
                    return Ok(Some(Stop::Leaves));
                }
                () if self.is_gone() => return Ok(Some(Stop::Horizon)),
                () if player.encounters >= MOST_ENCOUNTERS => return Ok(Some(Stop::TooLong)),
                () if player.clock.seconds - player.progressed_at > game.give_up_seconds
                    && player.crafting.is_empty() =>
                {
                    return Ok(Some(Stop::NoProgress));
                }
                () => {}
            }
            if player.until_errands == 0 || !zone.is_some_and(|zone| self.can_enter(zone)) {
                self.run_errands()?;
                zone = self.choose_zone()?;
                if self.goals_left == 0 && self.highest_level() == game.last_level {
                    break;
                }
            }
            if zone.is_none() {
                let now = (self.player.clock.day, self.goals_left, self.player.level);
                let since =
                    idle_since.filter(|it: &(u32, _, _)| (it.1, it.2) == (now.1, now.2)).unwrap_or(now);
                if now.0 - since.0 > IDLE_DAYS {
                    return Ok(Some(Stop::NowhereToGo));
                }
                idle_since = Some(since);
            }
            let Some(zone) = zone.filter(|_| !self.player.clock.is_session_over(game)) else {
                self.next_session()?;
                continue;
            };
            if last_zone.replace(zone) != Some(zone) {
                self.note(PlayerEvent::Zone, |game| {
                    format!("Goes to {}", game.label(game.zones[zone].row_index))
                });
            }
            (losses, idle_since) = (if self.encounter(zone)? { 0 } else { losses + 1 }, None);
            if losses >= HOPELESS {
                return Ok(Some(Stop::AlwaysLoses(zone)));
            }
        }
        Ok(None)
    }

    /// One fight or activity, with all that follows from it. Gives whether it was won.
    fn encounter(&mut self, at: usize) -> Outcome<bool> {
        let (zone, player) = (&self.game.zones[at], &mut self.player);
        (player.encounters, player.zones[at].is_entered) = (player.encounters + 1, true);
        player.until_errands = player.until_errands.saturating_sub(1);
        player.clock.energy -= zone.energy;
        let (is_won, seconds) = if zone.encounters.is_empty() { (true, 0.0) } else { self.fight(at)? };
        let args = HookArgs { given: seconds + zone.duration, ..HookArgs::zone(zone.row_index) };
        let seconds =
            self.ask(|rules| &mut rules.pace, args)?.map_or(args.given, |[seconds]| seconds.max(0.0));
        self.spend_time(seconds)?;
        if self.is_gone() {
            return Ok(true);
        }
        if !zone.encounters.is_empty() {
            self.collect_spoils(zone)?;
        }
        if !is_won {
            self.suffer_loss(at, seconds)?;
            return self.take_stock().map(|()| false);
        }
        let state = &mut self.player.zones[at];
        (state.wins, state.losses_in_a_row) = (state.wins + 1.0, 0);
        state.usage.add(self.player.clock.day, 1.0);
        let gains = self.ask(|rules| &mut rules.zone_reward, args)?;
        self.receive(gains, FlowKind::Wins);
        self.loot(zone.drops)?;
        self.take_stock()?;
        self.rest(zone).map(|()| true)
    }

    /// Events and the caps on XP bear only on what fights and activities give.
    #[inline]
    pub fn receive(&mut self, gains: Option<[f64; 1]>, source: FlowKind) {
        let (Some(gains), player) = (gains, &mut self.player) else { return };
        let is_played = matches!(source, FlowKind::Enemies | FlowKind::Wins);
        let mut xp = gains[0].max(0.0);
        if is_played {
            xp = (xp * player.clock.xp_factor).min(player.clock.xp_left(&self.game.habits));
            player.clock.played_xp.add(player.clock.day, xp);
        }
        player.xp += xp;
        player.stage.stay.xp += xp;
        while let Some((good, amount)) = player.amounts.pop() {
            player.gain(
                good,
                amount * if is_played { player.clock.factor(good) } else { 1.0 },
                source as usize,
            );
        }
    }

    /// What the last rule that was called takes.
    pub fn pay_all(&mut self, source: FlowKind) {
        while let Some((good, amount)) = self.player.amounts.pop() {
            self.player.pay(good, amount, source as usize);
        }
    }

    #[inline]
    pub fn random(&mut self, stream: usize) -> f64 {
        self.player.random(stream, self.game.streams[stream])
    }

    /// Whether a reward's step for a currency has thrown dice for this player.
    pub fn has_drawn_for(&self, good: usize) -> bool {
        const REWARDS: [&str; 6] =
            ["kill_reward", "zone_reward", "level_reward", "offline_reward", "find_reward", "sale"];
        let step = self.game.key(self.game.goods[good].row_index);
        let mut streams = REWARDS.iter().filter_map(|rule| self.named.streams.find(rule, step));
        good < self.game.currencies && streams.any(|at| self.player.drawn.get(at).is_some_and(|it| *it > 0))
    }

    pub fn highest_level(&self) -> usize {
        self.game.first_level + self.player.passed.len()
    }

    /// Counts a gate or a milestone as reached, and gives the time.
    pub fn progress(&mut self) -> Time {
        self.goals_left -= 1;
        self.player.progressed_at = self.player.clock.seconds;
        self.player.clock.now(&self.game.schedule)
    }

    fn new_stage(&self) -> Stage {
        let player = &self.player;
        Stage {
            reached: player.clock.now(&self.game.schedule),
            power: player.power,
            strength: player.strength,
            balances: player.held[..self.game.currencies].to_vec(),
            ..Stage::default()
        }
    }

    /// Takes the levels that the XP allows, and sees which milestones hold.
    pub fn take_stock(&mut self) -> Outcome<()> {
        while self.player.level < self.game.last_level {
            let needed = self.xp_needed()?;
            if self.arithmetic.less(self.player.xp, needed) {
                break;
            }
            self.player.xp = self.arithmetic.add(self.player.xp, -needed).max(0.0);
            self.level_up()?;
        }
        self.measure()?;
        for (at, &row_index) in self.game.milestones.iter().enumerate() {
            if self.player.milestones[at].is_none()
                && self.ask(|rules| &mut rules.reached, HookArgs::about(row_index))? == Some([1.0])
            {
                self.player.milestones[at] = Some(self.progress());
                self.note(PlayerEvent::Milestone, |game| game.label(row_index));
            }
        }
        Ok(())
    }

    #[inline]
    fn xp_needed(&mut self) -> Outcome<f64> {
        let level = self.player.level;
        if self.xp_needed[level].is_nan() {
            let [needed] =
                self.ask(|rules| &mut rules.xp_needed, HookArgs::given(level as f64))?.unwrap_or_default();
            if needed < 0.0 {
                return Err(self.game.setup.fault_in(
                    "xp_needed",
                    format!("This cannot be under 0, but is {} at level {level}.", number_text(needed)),
                ));
            }
            self.xp_needed[level] = needed;
        }
        Ok(self.xp_needed[level])
    }

    fn level_up(&mut self) -> Outcome<()> {
        self.player.level += 1;
        self.player.progressed_at = self.player.clock.seconds;
        self.player.until_errands = 0;
        let gains = self.ask(|rules| &mut rules.level_reward, HookArgs::default())?;
        self.receive(gains, FlowKind::Levels);
        let level = self.player.level;
        self.note(PlayerEvent::Level, |_| format!("Reaches level {level}"));
        (0..self.player.heroes.len()).for_each(|hero| self.change(hero));
        self.unpack_bag()?;
        self.spend_points()?;
        if level > self.highest_level() {
            self.measure()?;
            let stage = self.new_stage();
            let player = &mut self.player;
            player.passed.push(std::mem::replace(&mut player.stage, stage));
        }
        Ok(())
    }
}
