//! A journey's fights, played by the engine and the rules of the scenario that it is like.

use std::sync::Arc;

use prumo_formula::{Row, Stream};
use prumo_model::engine::journey::{ENGINE, role};
use rustc_hash::FxHashMap;

use super::loot::drawn;
use super::player::Source;
use super::scene::Asking;
use super::timeline::Deed;
use super::travel::Traveller;
use super::zones::Zone;
use crate::Outcome;
use crate::combat::{Battle, Ending, Entrant, Lineup, Seat, Side};

/// Sets of waves that are kept seated, after which they are forgotten.
const MOST_SEATED: usize = 4096;

/// Waves, with the strength of an average one.
type Seated = (Arc<[Vec<Seat>]>, f64);

pub(super) struct Field<'a> {
    pub battle: Battle<'a>,
    pub lineup: Lineup,
    /// By enemy, each with its strength.
    entrants: Vec<(Entrant, f64)>,
    enemies: FxHashMap<Row, usize>,
    /// By the zone and then the encounters drawn in it.
    seated: FxHashMap<Vec<usize>, Seated>,
    draws: Vec<usize>,
    fallen: Vec<usize>,
    stream: Stream,
}

impl Field<'_> {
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
        let like = game.project.likeness(setup.scenario).find(|it| it.engine != ENGINE.name);
        let like = like.ok_or_else(|| {
            setup
                .fault("Its zones have enemies, so it must be like a fight or an arena, whose rules it uses.")
        })?;
        if game.recruits.is_empty() {
            return Err(setup.fault_in("allies", "Its zones have enemies, so it needs at least one hero."));
        }
        let (mut battle, mut entrants) = (Battle::new(setup.other(like))?, Vec::new());
        for part in game.enemies.iter().map(|enemy| &game.parts[enemy.part]) {
            entrants.push((battle.entrant(part.clone())?, self.strength_of(part)?));
        }
        Ok(Some(Field {
            battle,
            lineup: Lineup { allies: Vec::new(), waves: Vec::new().into() },
            entrants,
            enemies: game.enemies.iter().enumerate().map(|(at, enemy)| (enemy.row, at)).collect(),
            seated: FxHashMap::default(),
            draws: Vec::new(),
            fallen: Vec::new(),
            stream: Stream::default().named("fight"),
        }))
    }

    /// Gives whether it is won, and its seconds.
    pub fn fight(&mut self, at: usize) -> Outcome<(bool, f64)> {
        let (game, zone, player) = (self.game, &self.game.zones[at], &mut self.player);
        let Some(field) = &mut self.field else { return Ok((true, 0.0)) };
        field.draws.clear();
        field.draws.push(at);
        for _ in 0..zone.pack * zone.waves {
            let number = player.random(zone.stream, game.streams[zone.stream]) * zone.total_weight;
            field.draws.push(drawn(zone.encounters.iter().map(|it| it.weight), number));
        }
        let (waves, strength) = match field.seated.get(&field.draws) {
            Some(seated) => seated.clone(),
            None => field
                .seat(zone, |enemy| game.enemies[enemy].row)
                .map_err(|error| game.parts[zone.part].fault(game.project, &role::ENEMIES, error))?,
        };
        field.lineup.waves = waves;
        let is_won =
            field.battle.play(&field.lineup, player.stream.with(field.stream).keyed(player.encounters))?
                == Ending::Win;
        let (mut hp, mut max_hp) = (0.0, 0.0);
        for (seat, share) in field.lineup.allies.iter_mut().zip(field.battle.hp_shares()) {
            seat.entrant.hp_share = share;
            (hp, max_hp) = (hp + share * seat.entrant.max_hp, max_hp + seat.entrant.max_hp);
        }
        player.hp_share = hp / max_hp;
        field.fallen.clear();
        field.fallen.extend(field.battle.fallen_enemies().filter_map(|row| field.enemies.get(&row)));
        player.stage.stay.fights += 1.0;
        player.stage.stay.enemy_strength += strength;
        Ok((is_won, field.battle.seconds()))
    }

    /// Of the enemies that fell, even in a fight that was lost.
    pub fn collect_spoils(&mut self, zone: &Zone) -> Outcome<()> {
        let mut at = 0;
        while let Some(enemy) =
            self.field.as_ref().and_then(|it| it.fallen.get(at)).map(|it| &self.game.enemies[*it])
        {
            self.player.kills += 1.0;
            let gains = self.ask(
                |rules| &mut rules.kill_reward,
                Asking { zone: zone.part, ..Asking::about(enemy.part) },
            )?;
            self.receive(gains, Source::Enemies);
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
        let rest = self.ask(|rules| &mut rules.rest, Asking::zone(zone.part))?.unwrap_or_default();
        let all_stand =
            || self.field.iter().flat_map(|it| &it.lineup.allies).all(|it| it.entrant.hp_share > 0.0);
        if rest[1] != 0.0 && all_stand() {
            return Ok(());
        }
        self.pay_all(&rest, Source::Rests);
        self.heal();
        self.spend_time(rest[0].max(0.0))
    }

    /// `seconds` are those of the fight.
    pub fn suffer_loss(&mut self, at: usize, seconds: f64) -> Outcome<()> {
        let part = self.game.zones[at].part;
        let penalty = self.ask(|rules| &mut rules.penalty, Asking::zone(part))?.unwrap_or_default();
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
        self.note(Deed::Loss, |game| format!("Loses a fight in {}", game.label(part)));
        self.pay_all(&penalty, Source::Losses);
        self.heal();
        self.spend_time(delay)
    }
}
