//! What a rule or a mapping sees of a journey.

use arcstr::ArcStr;
use prumo_formula::{Error, Field, Output, Stage, Terms, Value, name};
use prumo_sim::{MappedRow, Outcome, Streams, did_you_mean};

use super::game::Game;
use super::player::{Piece, Player};
use super::rules::TAKE_CURRENCIES;
use crate::combat::declaration::MAX_HP;
use crate::journey::declaration::role;
use crate::place_in;

/// A record's or a live number's kind is in its top byte, and its index in the rest.
const SHIFT: u32 = 24;

/// The kinds of record. No kind is 0, so that a fight cannot mistake one for a record of its own.
pub(super) mod record {
    pub const PLAYER: u32 = 1;
    pub const ROW: u32 = 2;
    /// The piece or the unit that is asked about.
    pub const PIECE: u32 = 3;
    pub const UNIT: u32 = 4;
    /// The hero's worn pieces by slot, and its points by talent.
    pub const WORN: u32 = 5;
    pub const SPENT: u32 = 6;
    /// Groups such as `player.has`. A member of one is a live number, whose slot has the group's kind.
    pub const HAS: u32 = 7;
    pub const EARNED: u32 = 8;
    pub const CLEARED: u32 = 9;
    pub const UPGRADE: u32 = 10;
    pub const POINTS: u32 = 11;
    pub const DURING: u32 = 12;
}

/// The live numbers of kind 0, in order: the player's, then the piece's, then the rule's own input.
const PLAYER_NUMBERS: [&str; 10] =
    ["level", "xp", "hours", "day", "energy", "hp_share", "strength", "power", "kills", "losses"];
const PIECE_NUMBERS: [&str; 3] = ["quality", "upgrade", "failures"];
const GIVEN: u32 = 13;
const GROUPS: [&str; 6] = ["has", "earned", "cleared", "upgrade", "points", "during"];

pub(super) fn record(kind: u32, index: usize, name: ArcStr) -> Value {
    Value::Record(kind << SHIFT | index as u32, name)
}

/// What a rule is asked about. A rule is planned once for each `key`.
#[derive(Clone, Copy, Default)]
pub(super) struct HookArgs<'u> {
    /// The index in `Game::mapped` of an enemy, offer, talent, milestone or item.
    pub subject: usize,
    /// The zone's index in `Game::mapped`.
    pub zone: usize,
    pub hero: usize,
    pub piece: Piece,
    pub given: f64,
    pub unit: Option<&'u MappedRow>,
}

impl HookArgs<'_> {
    #[inline]
    pub fn about(subject: usize) -> Self {
        Self { subject, ..Self::default() }
    }

    #[inline]
    pub fn zone(zone: usize) -> Self {
        Self { zone, ..Self::default() }
    }

    pub fn piece(piece: Piece, hero: usize) -> Self {
        Self { subject: piece.item, piece, hero, ..Self::default() }
    }

    pub fn given(given: f64) -> Self {
        Self { given, ..Self::default() }
    }

    #[inline]
    pub fn key(&self) -> [u64; 2] {
        let pair = |high: usize, low: usize| (high as u64) << 32 | low as u64;
        [pair(self.subject, self.zone), pair(self.hero, self.piece.rarity)]
    }
}

/// What rules have named so far. It outlives players, as the plans do.
pub(super) struct Named {
    /// The streams of the game's drops and encounters come first.
    pub streams: Streams,
    pub rarities: Vec<Value>,
}

pub(super) struct Scene<'s> {
    pub game: &'s Game<'s>,
    pub player: &'s mut Player,
    pub named: &'s mut Named,
    pub rule: &'static str,
    pub args: &'s HookArgs<'s>,
    /// The plan is for this level alone, which lets it look things up by level.
    pub is_level_fixed: bool,
}

fn fixed(number: f64) -> Outcome<Field> {
    Ok(Field::Fixed(Value::Number(number)))
}

impl prumo_sim::Scene for Scene<'_> {
    fn input(&mut self, _: usize, input: &str) -> Field {
        let (game, args) = (self.game, self.args);
        let row = |at: usize| record(record::ROW, at, game.key(at).clone());
        Field::Fixed(match input {
            "seconds" | "hours" | "level" => return Field::Number(GIVEN),
            "player" => record(record::PLAYER, 0, arcstr::literal!("player")),
            "zone" => row(args.zone),
            "row" => Value::Row(game.recruits[args.hero].row),
            "piece" => record(record::PIECE, 0, game.key(game.goods[args.piece.item].row_index).clone()),
            "unit" => record(record::UNIT, 0, args.unit.map(|it| it.name.clone()).unwrap_or_default()),
            _ => row(args.subject),
        })
    }

    fn subject(&mut self, inputs: &[Field]) -> String {
        let first = inputs.first().map(|it| it.now(self).words(self.game.project)).unwrap_or_default();
        format!("{first} at level {}", self.player.level)
    }
}

impl Scene<'_> {
    fn of_player(&self, wanted: &str) -> Outcome<Field> {
        let (game, folded) = (self.game, name::fold(wanted));
        let currencies = || game.goods[..game.currencies].iter().map(|it| it.row_index);
        if folded == "level" && self.is_level_fixed {
            return fixed(self.player.level as f64);
        }
        if let Some(at) = game.find(currencies(), wanted) {
            return Ok(Field::Number(record::HAS << SHIFT | at as u32));
        }
        if let Some(at) = PLAYER_NUMBERS.iter().position(|it| *it == folded) {
            return Ok(Field::Number(at as u32));
        }
        if let Some(at) = GROUPS.iter().position(|it| *it == folded) {
            return Ok(Field::Fixed(record(record::HAS + at as u32, 0, wanted.into())));
        }
        let persona = game.persona.map(|it| &game.mapped[it]);
        match (folded.as_ref(), persona) {
            ("skill", _) => fixed(game.habits.skill),
            ("offline_xp", _) => fixed(game.habits.offline_xp),
            ("persona", Some(persona)) => Ok(Field::Fixed(Value::Row(persona.row))),
            _ => persona
                .and_then(|it| it.get(game.project, wanted))
                .map(|it| it.map(Field::Fixed))
                .unwrap_or_else(|| {
                    let own = PLAYER_NUMBERS.into_iter().chain(GROUPS).map(str::to_owned);
                    let names = own
                        .chain(currencies().map(|it| game.key(it).to_string()))
                        .chain(persona.into_iter().flat_map(|it| it.names(game.project)));
                    Err(Error::new(format!("A player has no {wanted}.{}", did_you_mean(wanted, names))))
                }),
        }
    }

    fn of_group(&self, kind: u32, wanted: &str) -> Outcome<Field> {
        let game = self.game;
        let key = |row_index: usize| game.key(row_index).as_str();
        let (noun, names): (_, Vec<&str>) = match kind {
            record::HAS | record::EARNED => {
                ("currency, drop or offer", game.goods.iter().map(|it| key(it.row_index)).collect())
            }
            record::CLEARED => ("zone", game.zones.iter().map(|it| key(it.row_index)).collect()),
            record::UPGRADE => ("slot", game.slots.iter().map(String::as_str).collect()),
            record::POINTS => ("talent", game.talents.iter().map(|it| key(it.row_index)).collect()),
            _ => ("event", game.events.iter().map(|it| key(it.row_index)).collect()),
        };
        let unknown = || {
            Error::new(format!("This journey has no {noun} called {wanted}.{}", did_you_mean(wanted, &names)))
        };
        let slot =
            kind << SHIFT | names.iter().position(|it| name::same(it, wanted)).ok_or_else(unknown)? as u32;
        Ok(if kind == record::DURING { Field::Truth(slot) } else { Field::Number(slot) })
    }

    /// A worn piece is read by a mapping, which is never planned.
    fn of_piece(&self, piece: Piece, is_worn: bool, wanted: &str) -> Outcome<Field> {
        let item = &self.game.mapped[self.game.goods[piece.item].row_index];
        match PIECE_NUMBERS.iter().position(|it| name::same(it, wanted)) {
            Some(at) if is_worn => fixed([piece.quality, piece.upgrade, 0.0][at]),
            Some(at) => Ok(Field::Number((PLAYER_NUMBERS.len() + at) as u32)),
            None if name::same(wanted, "item") => Ok(Field::Fixed(Value::Row(item.row))),
            None if piece.rarity > 0 && name::same(wanted, "rarity") => {
                Ok(Field::Fixed(self.named.rarities[piece.rarity - 1].clone()))
            }
            None => item.require(self.game.project, wanted).map(Field::Fixed),
        }
    }

    fn of_row(&self, mapped: &MappedRow, wanted: &str) -> Outcome<Field> {
        match [&role::XP, &MAX_HP].into_iter().find(|role| name::same(role.names[0], wanted)) {
            Some(role) => fixed(mapped.number(self.game.project, role, 0.0)?.unwrap_or(0.0)),
            None => mapped.require(self.game.project, wanted).map(Field::Fixed),
        }
    }
}

impl Stage for Scene<'_> {
    fn field(&mut self, record: u32, wanted: &str) -> Outcome<Field> {
        let (game, index) = (self.game, (record & ((1 << SHIFT) - 1)) as usize);
        let foreign = || Error::new(format!("{wanted} cannot be read here."));
        let hero = self.player.heroes.get(self.args.hero);
        match record >> SHIFT {
            record::PLAYER => self.of_player(wanted),
            record::ROW => self.of_row(&game.mapped[index], wanted),
            record::PIECE => self.of_piece(self.args.piece, false, wanted),
            record::UNIT => self.of_row(self.args.unit.ok_or_else(foreign)?, wanted),
            record::WORN => {
                self.of_piece(hero.and_then(|it| it.worn[index]).ok_or_else(foreign)?, true, wanted)
            }
            record::SPENT if name::same(wanted, "points") => fixed(hero.ok_or_else(foreign)?.points[index]),
            record::SPENT if name::same(wanted, "on") => {
                Ok(Field::Fixed(Value::Row(game.mapped[game.talents[index].row_index].row)))
            }
            record::SPENT => self.of_row(&game.mapped[game.talents[index].row_index], wanted),
            kind @ record::HAS..=record::DURING => self.of_group(kind, wanted),
            _ => Err(foreign()),
        }
    }

    #[inline]
    fn live(&self, slot: u32) -> f64 {
        let (player, piece, index) = (&*self.player, &self.args.piece, (slot & ((1 << SHIFT) - 1)) as usize);
        let heroes = player.heroes.iter();
        match (slot >> SHIFT, index) {
            (record::HAS, _) => player.held[index],
            (record::EARNED, _) => player.earned[index],
            (record::CLEARED, _) => player.zones[index].wins,
            (record::UPGRADE, _) => {
                heroes.filter_map(|it| it.worn[index]).fold(0.0, |most, it| it.upgrade.max(most))
            }
            (record::POINTS, _) => heroes.fold(0.0, |most, it| it.points[index].max(most)),
            (record::DURING, _) => self.game.events[index].is_on(player.clock.day).into(),
            (_, 0) => player.level as f64,
            (_, 1) => player.xp,
            (_, 2) => player.clock.seconds / 3600.0,
            (_, 3) => f64::from(player.clock.day + 1),
            (_, 4) => player.clock.energy.min(f64::MAX),
            (_, 5) => player.hp_share,
            (_, 6) => player.strength,
            (_, 7) => player.power,
            (_, 8) => player.kills,
            (_, 9) => player.losses,
            (_, 10) => piece.quality,
            (_, 11) => piece.upgrade,
            (_, 12) => piece.failures,
            _ => self.args.given,
        }
    }

    fn stream(&mut self, step: Option<&str>) -> u32 {
        self.named.streams.of_step(self.rule, step)
    }

    #[inline]
    fn random(&mut self, stream: u32) -> f64 {
        self.player.has_chance = true;
        self.player.random(stream as usize, self.named.streams.all[stream as usize])
    }

    fn change(&mut self, step: &str) -> Option<(u32, Output)> {
        let currencies = self.game.goods[..self.game.currencies].iter().map(|it| it.row_index);
        let currency = self.game.find(currencies, step).filter(|_| TAKE_CURRENCIES.contains(&self.rule))?;
        Some((currency as u32, Output::number("", 0.0)))
    }

    #[inline]
    fn emit(&mut self, currency: u32, amount: f64) {
        self.player.amounts.push((currency as usize, amount));
    }

    fn terms(&mut self, record: u32) -> Option<&mut Terms> {
        let first = match record >> SHIFT {
            record::WORN => 0,
            record::SPENT => self.game.slots.len(),
            _ => return None,
        };
        let hero = self.player.heroes.get_mut(self.args.hero)?;
        hero.terms.get_mut(first + (record & ((1 << SHIFT) - 1)) as usize).map(|it| &mut it.1)
    }

    fn token(&mut self, _: &str, value: &Value) -> Outcome<f64> {
        match value {
            Value::Row(_) | Value::Text(_) => {
                Ok(place_in(&mut self.named.rarities, value.clone()) as f64 + 1.0)
            }
            other => Err(Error::new(format!(
                "Expected a row or a name, but found {}.",
                other.words(self.game.project)
            ))),
        }
    }
}
