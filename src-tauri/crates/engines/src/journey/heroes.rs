//! The units that heroes are, with their level, gear and points.

use std::cell::OnceCell;
use std::rc::Rc;

use prumo_formula::Value;
use prumo_sim::{Growth, MappedRow, Outcome};
use rustc_hash::FxHashMap;

use super::player::Piece;
use super::scene::{HookArgs, Scene, record};
use super::travel::Traveller;
use crate::combat::declaration::MAX_HP;
use crate::combat::declaration::TRIGGERS;
use crate::combat::{Battle, Entrant, WORN};

/// Heroes that are remembered, after which they are forgotten.
const MOST_GROWN: usize = 16_384;

/// A hero at a level, with its gear and its points.
pub(super) struct Grown {
    mapped: MappedRow,
    strength: f64,
    pub max_hp: f64,
    /// Made when it first plays a fight of its own.
    entrant: OnceCell<Entrant>,
}

impl Grown {
    pub fn entrant(&self, battle: &mut Battle<'_>) -> Outcome<Entrant> {
        if let Some(known) = self.entrant.get() {
            return Ok(known.clone());
        }
        let entrant = battle.grown(self.mapped.clone())?;
        Ok(self.entrant.get_or_init(|| entrant).clone())
    }
}

/// Players pass through the same states, so each is mapped once.
#[derive(Default)]
pub(super) struct Wardrobe {
    grown: FxHashMap<Vec<u64>, Rc<Grown>>,
    /// By offer and hero.
    pub offer_scores: FxHashMap<(usize, usize), f64>,
}

impl Traveller<'_> {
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
            .ask(|rules| &mut rules.power, HookArgs::default())?
            .map_or(self.player.strength, |[power]| power);
        Ok(())
    }

    fn muster(&mut self) -> Outcome<()> {
        self.player.strength = 0.0;
        for hero in 0..self.player.heroes.len() {
            let grown = self.player.heroes[hero].grown.take().map_or_else(|| self.grow(hero), Ok)?;
            self.player.strength += grown.strength;
            self.player.heroes[hero].grown = Some(grown);
        }
        self.field.as_mut().map_or(Ok(()), |field| field.enlist(self.game, &self.player))
    }

    fn grow(&mut self, at: usize) -> Outcome<Rc<Grown>> {
        let (hero, level) = (&mut self.player.heroes[at], self.player.level);
        let piece = |it: &Option<Piece>| {
            it.map_or([u64::MAX; 4], |it| {
                [it.item as u64, it.rarity as u64, it.quality.to_bits(), it.upgrade.to_bits()]
            })
        };
        let (pieces, points) = (hero.worn.iter().map(piece), hero.points.iter().map(|it| it.to_bits()));
        // A quality that was rolled is never met again.
        let may_recur = hero.worn.iter().flatten().all(|it| (it.quality * 100.0).fract() == 0.0);
        let key: Option<Vec<u64>> = may_recur.then(|| {
            [at as u64, level as u64]
                .into_iter()
                .chain(pieces.clone().flatten())
                .chain(points.clone())
                .collect()
        });
        if let Some(known) = key.as_ref().and_then(|key| self.wardrobe.grown.get(key)) {
            return Ok(Rc::clone(known));
        }
        for ((mapped, terms), now) in hero.terms.iter_mut().zip(pieces.chain(points.map(|it| [it; 4]))) {
            if std::mem::replace(mapped, now) != now {
                terms.clear();
            }
        }
        let draws = self.player.draws();
        let mapped = self.map(at)?;
        let strength = self.strength_of(&mapped)?;
        let mut mapped = self.skilled(mapped)?;
        mapped.steps.extend(self.worn_with_triggers(at)?.map(|items| (WORN.into(), items)));
        // One player's luck would be remembered for the others.
        if self.player.draws() != draws {
            return Err(self.game.setup.fault("A hero's mapping, strength and skill cannot go by chance."));
        }
        let max_hp =
            self.field.as_ref().map(|_| mapped.number(self.game.project, &MAX_HP, f64::MIN)).transpose()?;
        let max_hp = max_hp.flatten().unwrap_or(0.0);
        let grown = Rc::new(Grown { mapped, strength, max_hp, entrant: OnceCell::new() });
        if self.wardrobe.grown.len() >= MOST_GROWN {
            self.wardrobe.grown.clear();
        }
        self.wardrobe.grown.extend(key.map(|key| (key, Rc::clone(&grown))));
        Ok(grown)
    }

    fn map(&mut self, at: usize) -> Outcome<MappedRow> {
        let (game, hero) = (self.game, &self.player.heroes[at]);
        let worn = hero
            .worn
            .iter()
            .enumerate()
            .filter_map(|(slot, piece)| Some((slot, game.goods[piece.as_ref()?.item].row_index)));
        let spent = game.talents.iter().enumerate().filter(|(talent, _)| hero.points[*talent] > 0.0);
        let growth = Growth {
            level: Some(self.player.level as f64),
            gear: Some(Value::list(
                worn.map(|(slot, item)| record(record::WORN, slot, game.key(item).clone())).collect(),
            )?),
            points: Some(Value::list(
                spent
                    .map(|(talent, it)| record(record::SPENT, talent, game.key(it.row_index).clone()))
                    .collect(),
            )?),
        };
        let (player, named, args) =
            (&mut self.player, &mut self.named, &HookArgs { hero: at, ..HookArgs::default() });
        let mut scene = Scene { game, player, named, rule: "mapping", args, is_level_fixed: true };
        game.setup.map_row_in(&self.recall, game.recruits[at].row, &growth, Some(&mut scene))
    }

    /// `None` unless the fights have triggers. Other items are left out, so that they make no new kind of unit.
    fn worn_with_triggers(&self, hero: usize) -> Outcome<Option<Value>> {
        let (game, mut items) = (self.game, Vec::new());
        if !game.project.likeness(game.setup.scenario).any(|it| it.own("triggers").is_some()) {
            return Ok(None);
        }
        for piece in self.player.heroes[hero].worn.iter().flatten() {
            let item = &game.mapped[game.goods[piece.item].row_index];
            items.extend(item.role(game.project, &TRIGGERS)?.map(|_| Value::Row(item.row)));
        }
        Value::list(items).map(Some)
    }

    /// The hero in this persona's hands.
    fn skilled(&mut self, mut hero: MappedRow) -> Outcome<MappedRow> {
        let (game, rule) = (self.game, "skilled");
        let Some(program) = game.skilled else { return Ok(hero) };
        let (player, named, args) =
            (&mut self.player, &mut self.named, &HookArgs { unit: Some(&hero), ..HookArgs::default() });
        let mut scene = Scene { game, player, named, rule, args, is_level_fixed: true };
        let inputs = [record(record::UNIT, 0, hero.name.clone()), Value::Number(game.habits.skill)];
        let steps = program.steps(&self.recall, None, &inputs, Some(&mut scene));
        let steps = steps.map_err(|error| game.setup.in_rule(error, rule, &hero.name))?;
        if steps.named.is_empty() {
            return Err(game
                .setup
                .fault_in(rule, "Name each stat that it changes, as in attack = unit.attack * skill."));
        }
        hero.steps.extend(steps.named);
        Ok(hero)
    }

    pub fn strength_of(&mut self, unit: &MappedRow) -> Outcome<f64> {
        match self.ask(|rules| &mut rules.strength, HookArgs { unit: Some(unit), ..HookArgs::default() })? {
            Some([strength]) => Ok(strength.max(0.0)),
            None => Ok(unit.number(self.game.project, &MAX_HP, 0.0)?.unwrap_or(0.0)),
        }
    }
}
