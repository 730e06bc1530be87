//! A journey's fights, played by the engine and the rules of the scenario that it is like.

use std::rc::Rc;
use std::sync::Arc;

use prumo_formula::{Row, Stream};
use prumo_sim::Outcome;
use rustc_hash::FxHashMap;

use super::fight_cache::{Fought, Reuse, Situation};
use super::game::Game;
use super::heroes::Grown;
use super::loot::drawn;
use super::player::{FlowKind, Player};
use super::scene::HookArgs;
use super::timeline::PlayerEvent;
use super::travel::Traveller;
use super::zones::Zone;
use crate::combat::{Battle, Ending, Entrant, Lineup, Seat, Side};
use crate::journey::declaration::{DECLARATION, role};

/// Sets of waves that are kept seated, after which they are forgotten.
const MOST_SEATED: usize = 4096;

/// Waves, with the strength of an average one.
type Seated = (Arc<[Vec<Seat>]>, f64);

pub(super) struct Field<'a> {
    battle: Battle<'a>,
    lineup: Lineup,
    heroes: Vec<Rc<Grown>>,
    /// The line-up has those heroes. It is left behind while fights are reused.
    is_seated: bool,
    /// By enemy, each with its strength.
    entrants: Vec<(Entrant, f64)>,
    enemies: FxHashMap<Row, usize>,
    /// By the zone and then the encounters drawn in it.
    seated: FxHashMap<Vec<usize>, Seated>,
    draws: Vec<usize>,
    last: Fought,
    stream: Stream,
}

impl Field<'_> {
    /// Takes the player's heroes as they now are.
    pub fn enlist(&mut self, game: &Game<'_>, player: &Player) -> Outcome<()> {
        self.heroes.clear();
        self.heroes.extend(player.heroes.iter().filter_map(|hero| hero.grown.clone()));
        self.is_seated = false;
        if self.lineup.allies.is_empty() {
            let entrants = game.recruits.iter().zip(&self.heroes);
            let entrants = entrants.map(|(recruit, hero)| Ok((recruit.row, hero.entrant(&mut self.battle)?)));
            let entrants = entrants.collect::<Outcome<_>>()?;
            self.lineup.allies = self.battle.seat(Side::Allies, entrants)?;
        }
        Ok(())
    }

    fn seat(&mut self, zone: &Zone, rows: impl Fn(usize) -> Row) -> Outcome<Seated> {
        let (mut waves, mut strength) = (Vec::new(), 0.0);
        for wave in self.draws[1..].chunks(zone.pack) {
            let enemies = wave
                .iter()
                .map(|it| &zone.encounters[*it])
                .flat_map(|it| std::iter::repeat_n(it.enemy, it.count));
            strength += enemies.clone().map(|it| self.entrants[it].1).sum::<f64>();
            waves.push(
                self.battle.seat(
                    Side::Enemies,
                    enemies.map(|it| (rows(it), self.entrants[it].0.clone())).collect(),
                )?,
            );
        }
        let seated = (Arc::from(waves), strength / zone.waves as f64);
        if self.seated.len() >= MOST_SEATED {
            self.seated.clear();
        }
        self.seated.insert(self.draws.clone(), seated.clone());
        Ok(seated)
    }

    fn play(&mut self, game: &Game<'_>, player: &mut Player, at: usize, stream: Stream) -> Outcome<()> {
        if !std::mem::replace(&mut self.is_seated, true) {
            for (seat, hero) in self.lineup.allies.iter_mut().zip(&self.heroes) {
                let mut entrant = hero.entrant(&mut self.battle)?;
                entrant.hp_share = seat.entrant.hp_share;
                seat.entrant = entrant;
            }
        }
        let zone = &game.zones[at];
        self.draws.clear();
        self.draws.push(at);
        for _ in 0..zone.pack * zone.waves {
            let number = player.random(zone.stream, game.streams[zone.stream]) * zone.total_weight;
            self.draws.push(drawn(zone.encounters.iter().map(|it| it.weight), number));
        }
        (self.lineup.waves, self.last.enemy_strength) = match self.seated.get(&self.draws) {
            Some(seated) => seated.clone(),
            None => self
                .seat(zone, |enemy| game.enemies[enemy].row)
                .map_err(|error| game.mapped[zone.row_index].in_role(game.project, &role::ENEMIES, error))?,
        };
        let (battle, last) = (&mut self.battle, &mut self.last);
        let ending = battle.play(&self.lineup, stream)?;
        (last.is_won, last.is_cut_short) = (ending == Ending::Win, battle.is_cut_short(ending));
        player.has_chance = player.has_chance || zone.encounters.len() > 1 || battle.has_drawn();
        player.cap = player.cap.or(battle.cap());
        last.seconds = battle.seconds();
        last.hp_shares.clear();
        last.hp_shares.extend(battle.hp_shares());
        last.fallen.clear();
        last.fallen.extend(battle.fallen_enemies().filter_map(|row| self.enemies.get(&row)));
        Ok(())
    }

    fn heal(&mut self) {
        self.lineup.allies.iter_mut().for_each(|seat| seat.entrant.hp_share = 1.0);
    }
}

impl<'a> Traveller<'a> {
    /// `None` if every zone is an activity.
    pub fn prepare_fights(&mut self) -> Outcome<Option<Field<'a>>> {
        let (game, setup) = (self.game, self.game.setup);
        if game.enemies.is_empty() {
            return Ok(None);
        }
        let like = game.project.likeness(setup.scenario).find(|it| it.engine != DECLARATION.name);
        let like = like.ok_or_else(|| {
            setup
                .fault("Its zones have enemies, so it must be like a fight or an arena, whose rules it uses.")
        })?;
        if game.recruits.is_empty() {
            return Err(setup.fault_in("allies", "Its zones have enemies, so it needs at least one hero."));
        }
        let (mut battle, mut entrants) = (Battle::new(setup.other(like))?, Vec::new());
        if let Some(variable) = battle.lasting_variable() {
            let cause = format!(
                "The variable {variable} lasts between fights, but a journey keeps only wounds. Give it a fight whose variables do not last."
            );
            return Err(setup.fault(cause));
        }
        for mapped in game.enemies.iter().map(|enemy| &game.mapped[enemy.row_index]) {
            entrants.push((battle.entrant(mapped.clone())?, self.strength_of(mapped)?));
        }
        Ok(Some(Field {
            battle,
            lineup: Lineup { allies: Vec::new(), waves: Vec::new().into() },
            heroes: Vec::new(),
            is_seated: false,
            entrants,
            enemies: game.enemies.iter().enumerate().map(|(at, enemy)| (enemy.row, at)).collect(),
            seated: FxHashMap::default(),
            draws: Vec::new(),
            last: Fought::default(),
            stream: Stream::default().named("fight"),
        }))
    }

    /// Gives whether it is won, and its seconds.
    pub fn fight(&mut self, at: usize) -> Outcome<(bool, f64)> {
        let (game, player) = (self.game, &mut self.player);
        let Some(field) = &mut self.field else { return Ok((true, 0.0)) };
        let stream = player.stream.with(field.stream).keyed(player.encounters);
        let cached = match self.reuse {
            // After a loss it tries for itself, so that it is never stuck on the bad luck of others.
            Reuse::From(cache) if player.zones[at].losses_in_a_row == 0 => {
                cache.draw(Situation::of(player, at), stream.at(0))
            }
            _ => None,
        };
        match cached {
            Some(cached) => field.last.copy(cached),
            None => field.play(game, player, at, stream)?,
        }
        if matches!(self.reuse, Reuse::Keep(room) if player.fought.len() < room) {
            player.fought.push((Situation::of(player, at), field.last.clone()));
        }
        let (mut hp, mut max_hp) = (0.0, 0.0);
        let heroes = field.lineup.allies.iter_mut().zip(&field.heroes);
        for ((seat, hero), &share) in heroes.zip(&field.last.hp_shares) {
            seat.entrant.hp_share = share;
            (hp, max_hp) = (hp + share * hero.max_hp, max_hp + hero.max_hp);
        }
        player.hp_share = hp / max_hp;
        player.timeouts += u64::from(field.last.is_cut_short);
        player.stage.stay.fights += 1.0;
        player.stage.stay.enemy_strength += field.last.enemy_strength;
        Ok((field.last.is_won, field.last.seconds))
    }

    /// Gives the rewards and drops of the enemies that fell, even in a fight that was lost.
    pub fn collect_spoils(&mut self, zone: &Zone) -> Outcome<()> {
        let mut at = 0;
        while let Some(enemy) =
            self.field.as_ref().and_then(|it| it.last.fallen.get(at)).map(|it| &self.game.enemies[*it])
        {
            self.player.kills += 1.0;
            let gains = self.ask(
                |rules| &mut rules.kill_reward,
                HookArgs { zone: zone.row_index, ..HookArgs::about(enemy.row_index) },
            )?;
            self.receive(gains, FlowKind::Enemies);
            self.loot(enemy.drops)?;
            at += 1;
        }
        Ok(())
    }

    pub fn heal(&mut self) {
        self.player.hp_share = 1.0;
        self.field.iter_mut().for_each(Field::heal);
    }

    pub fn rest(&mut self, zone: &Zone) -> Outcome<()> {
        if self.player.hp_share >= 1.0 {
            return Ok(());
        }
        let rest = self.ask(|rules| &mut rules.rest, HookArgs::zone(zone.row_index))?.unwrap_or_default();
        let all_stand =
            || self.field.iter().flat_map(|it| &it.lineup.allies).all(|it| it.entrant.hp_share > 0.0);
        if rest[1] != 0.0 && all_stand() {
            return Ok(());
        }
        self.pay_all(FlowKind::Rests);
        self.heal();
        self.spend_time(rest[0].max(0.0))
    }

    /// `seconds` are those of the fight.
    pub fn suffer_loss(&mut self, at: usize, seconds: f64) -> Outcome<()> {
        let row_index = self.game.zones[at].row_index;
        let penalty = self.ask(|rules| &mut rules.penalty, HookArgs::zone(row_index))?.unwrap_or_default();
        let (player, delay) = (&mut self.player, penalty[0].max(0.0));
        player.losses += 1.0;
        player.xp = (player.xp - penalty[1].max(0.0)).max(0.0);
        player.zones[at].losses_in_a_row += 1;
        player.until_errands = 0;
        player.stage.stay.losses += 1.0;
        // In retreat, all the time counts already.
        if player.fled_from.is_none() {
            player.stage.stay.losing += seconds + delay;
        }
        self.note(PlayerEvent::Loss, |game| format!("Loses a fight in {}", game.label(row_index)));
        self.pay_all(FlowKind::Losses);
        self.heal();
        self.spend_time(delay)
    }
}
