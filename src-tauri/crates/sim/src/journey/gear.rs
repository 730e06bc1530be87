//! What heroes wear, and the units that they are with it.

use std::rc::Rc;

use prumo_formula::Value;
use prumo_model::engine::combat::MAX_HP;
use rustc_hash::FxHashMap;

use super::player::{Piece, Source};
use super::scene::{Asking, Scene, record};
use super::timeline::Deed;
use super::travel::Traveller;
use crate::combat::{Entrant, Side};
use crate::{Growth, Outcome, Part};

/// Heroes that are remembered, after which they are forgotten.
const MOST_GROWN: usize = 16_384;

/// A hero at a level, with its gear and its points.
pub(super) struct Grown {
    entrant: Option<Entrant>,
    strength: f64,
}

/// Players pass through the same states, so each is mapped once.
#[derive(Default)]
pub(super) struct Wardrobe {
    grown: FxHashMap<Vec<u64>, Rc<Grown>>,
    /// By offer and hero.
    pub offer_scores: FxHashMap<(usize, usize), f64>,
}

impl Traveller<'_> {
    /// Gives the heroes what they start with.
    pub fn outfit(&mut self) -> Outcome<()> {
        self.heal();
        for (hero, recruit) in self.game.recruits.iter().enumerate() {
            for piece in &recruit.gear {
                self.player.held[piece.item] += 1.0;
                if self.wear(*piece, hero)?.is_some() {
                    let hero = self.game.parts[recruit.part].path(self.game.project);
                    return Err(self.game.setup.fault(format!(
                        "{hero} has two pieces in the slot {}.",
                        self.game.slots[self.slot_of(piece)]
                    )));
                }
            }
            recruit
                .points
                .iter()
                .for_each(|(talent, points)| self.player.heroes[hero].points[*talent] += points);
        }
        Ok(())
    }

    pub fn slot_of(&self, piece: &Piece) -> usize {
        self.game.goods[piece.item].slot.unwrap_or_default()
    }

    /// The hero is not what it was, so zones that beat it get another try.
    pub fn change(&mut self, hero: usize) {
        self.player.heroes[hero].grown = None;
        self.player.zones.iter_mut().for_each(|zone| zone.losses_in_a_row = 0);
    }

    /// Brings the heroes, the strength and the power up to date.
    #[inline]
    pub fn measure(&mut self) -> Outcome<()> {
        if self.player.heroes.iter().any(|hero| hero.grown.is_none()) {
            self.muster()?;
        }
        self.player.power = self
            .ask(|rules| &mut rules.power, Asking::default())?
            .map_or(self.player.strength, |[power]| power);
        Ok(())
    }

    fn muster(&mut self) -> Outcome<()> {
        let mut entrants = Vec::new();
        self.player.strength = 0.0;
        for (hero, recruit) in self.game.recruits.iter().enumerate() {
            let grown = self.player.heroes[hero].grown.take().map_or_else(|| self.grow(hero), Ok)?;
            self.player.strength += grown.strength;
            entrants.extend(grown.entrant.clone().map(|entrant| (recruit.row, entrant)));
            self.player.heroes[hero].grown = Some(grown);
        }
        let Some(field) = &mut self.field else { return Ok(()) };
        if field.lineup.allies.is_empty() {
            field.lineup.allies = field.battle.seat(Side::Allies, entrants)?;
            return Ok(());
        }
        for (seat, (_, mut entrant)) in field.lineup.allies.iter_mut().zip(entrants) {
            entrant.hp_share = seat.entrant.hp_share;
            seat.entrant = entrant;
        }
        Ok(())
    }

    fn grow(&mut self, at: usize) -> Outcome<Rc<Grown>> {
        let (game, hero, level) = (self.game, &self.player.heroes[at], self.player.level);
        let piece = |it: &Option<Piece>| {
            it.map_or([u64::MAX; 4], |it| {
                [it.item as u64, it.rarity as u64, it.quality.to_bits(), it.upgrade.to_bits()]
            })
        };
        let state = hero.worn.iter().flat_map(piece).chain(hero.points.iter().map(|it| it.to_bits()));
        let key: Vec<u64> = [at as u64, level as u64].into_iter().chain(state).collect();
        if let Some(known) = self.wardrobe.grown.get(&key) {
            return Ok(Rc::clone(known));
        }
        let worn = hero
            .worn
            .iter()
            .enumerate()
            .filter_map(|(slot, piece)| Some((slot, game.goods[piece.as_ref()?.item].part)));
        let spent = game.talents.iter().enumerate().filter(|(talent, _)| hero.points[*talent] > 0.0);
        let growth = Growth {
            level: Some(level as f64),
            gear: Some(Value::list(
                worn.map(|(slot, part)| record(record::WORN, slot, game.key(part).clone())).collect(),
            )?),
            points: Some(Value::list(
                spent.map(|(talent, it)| record(record::SPENT, talent, game.key(it.part).clone())).collect(),
            )?),
        };
        let (player, named, asking) =
            (&mut self.player, &mut self.named, &Asking { hero: at, ..Asking::default() });
        let mut scene = Scene { game, player, named, rule: "mapping", asking, is_level_fixed: true };
        let part = game.setup.part_in(&self.recall, game.recruits[at].row, &growth, Some(&mut scene))?;
        let strength = self.strength_of(&part)?;
        let entrant = self.field.as_mut().map(|field| field.battle.grown(part)).transpose()?;
        if self.wardrobe.grown.len() >= MOST_GROWN {
            self.wardrobe.grown.clear();
        }
        Ok(Rc::clone(self.wardrobe.grown.entry(key).or_insert(Rc::new(Grown { entrant, strength }))))
    }

    pub fn strength_of(&mut self, unit: &Part) -> Outcome<f64> {
        match self.ask(|rules| &mut rules.strength, Asking { unit: Some(unit), ..Asking::default() })? {
            Some([strength]) => Ok(strength.max(0.0)),
            None => Ok(unit.number(self.game.project, &MAX_HP, 0.0)?.unwrap_or(0.0)),
        }
    }

    pub fn score(&mut self, piece: Piece, hero: usize) -> Outcome<f64> {
        let plain = self.game.goods[piece.item].min_level + piece.quality / 2.0;
        Ok(self.ask(|rules| &mut rules.score, Asking::piece(piece, hero))?.map_or(plain, |[score]| score))
    }

    /// By how much a piece of this score beats what the hero wears in its place, if it does and can be worn at a level.
    pub fn gain_from(&mut self, piece: Piece, score: f64, hero: usize, level: usize) -> Outcome<Option<f64>> {
        let worn = self.player.heroes[hero].worn[self.slot_of(&piece)].map(|it| it.score);
        if worn.is_some_and(|worn| !self.arithmetic.less(worn, score)) || score < 0.0 {
            return Ok(None);
        }
        let allowed = self
            .ask(|rules| &mut rules.can_wear, Asking { given: level as f64, ..Asking::piece(piece, hero) })?;
        let is_allowed =
            allowed.map_or(self.game.goods[piece.item].min_level <= level as f64, |[it]| it != 0.0);
        Ok(is_allowed.then(|| score - worn.unwrap_or(0.0)))
    }

    /// The hero who gains most by it.
    fn wearer(&mut self, piece: Piece, level: usize) -> Outcome<Option<usize>> {
        let mut best = None::<(f64, usize)>;
        for hero in 0..self.player.heroes.len() {
            let score = self.score(piece, hero)?;
            if let Some(gain) =
                self.gain_from(piece, score, hero, level)?.filter(|gain| best.is_none_or(|it| *gain > it.0))
            {
                best = Some((gain, hero));
            }
        }
        Ok(best.map(|it| it.1))
    }

    /// Gives the piece that it replaces.
    pub fn wear(&mut self, piece: Piece, hero: usize) -> Outcome<Option<Piece>> {
        let (score, slot) = (self.score(piece, hero)?, self.slot_of(&piece));
        self.change(hero);
        Ok(self.player.heroes[hero].worn[slot].replace(Piece { score, ..piece }))
    }

    /// A piece drops.
    pub fn find(&mut self, item: usize) -> Outcome<()> {
        let rolled = self.ask(|rules| &mut rules.loot_roll, Asking::about(self.game.goods[item].part))?;
        let piece = rolled.map_or(Piece::of(item), |[quality, rarity]| Piece {
            quality,
            rarity: rarity as usize,
            ..Piece::of(item)
        });
        self.player.gain(item, 1.0, Source::Drops as usize);
        let gains = self.ask(|rules| &mut rules.find_reward, Asking::piece(piece, 0))?;
        self.receive(gains, Source::Finds);
        self.hand_out(piece)
    }

    /// It is worn, or kept for a higher level, or sold; and so is the piece that it replaces.
    pub fn hand_out(&mut self, mut piece: Piece) -> Outcome<()> {
        // Bounded, as scores that go by chance could pass pieces around for ever.
        for _ in 0..=self.player.heroes.len() {
            let Some(hero) = self.wearer(piece, self.player.level)? else { break };
            self.note_piece(Deed::Gear, hero, piece, "puts on");
            let Some(old) = self.wear(piece, hero)? else { return Ok(()) };
            piece = old;
        }
        if let Some(hero) = self.wearer(piece, self.game.last_level)? {
            let Some(at) = self.player.bag.iter().position(|it| it.item == piece.item) else {
                self.player.bag.push(piece);
                return Ok(());
            };
            if self.score(piece, hero)? > self.score(self.player.bag[at], hero)? {
                std::mem::swap(&mut piece, &mut self.player.bag[at]);
            }
        }
        let gains = self.ask(|rules| &mut rules.sale, Asking::piece(piece, 0))?;
        self.receive(gains, Source::Sales);
        Ok(())
    }

    pub fn unpack_bag(&mut self) -> Outcome<()> {
        std::mem::take(&mut self.player.bag).into_iter().try_for_each(|piece| self.hand_out(piece))
    }
}
