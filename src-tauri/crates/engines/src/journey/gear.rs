//! What heroes wear.

use prumo_sim::Outcome;

use super::player::{FlowKind, Piece};
use super::scene::HookArgs;
use super::timeline::PlayerEvent;
use super::travel::Traveller;

impl Traveller<'_> {
    /// Gives the heroes what they start with.
    pub fn outfit(&mut self) -> Outcome<()> {
        self.heal();
        for (hero, recruit) in self.game.recruits.iter().enumerate() {
            for piece in &recruit.gear {
                self.player.held[piece.item] += 1.0;
                if self.wear(*piece, hero)?.is_some() {
                    let hero = self.game.mapped[recruit.row_index].path(self.game.project);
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

    pub fn score(&mut self, piece: Piece, hero: usize) -> Outcome<f64> {
        let plain = self.game.goods[piece.item].min_level + piece.quality / 2.0;
        Ok(self.ask(|rules| &mut rules.score, HookArgs::piece(piece, hero))?.map_or(plain, |[score]| score))
    }

    /// By how much a piece of this score beats what the hero wears in its place, if it does and can be worn at a level.
    pub fn gain_from(&mut self, piece: Piece, score: f64, hero: usize, level: usize) -> Outcome<Option<f64>> {
        let worn = self.player.heroes[hero].worn[self.slot_of(&piece)].map(|it| it.score);
        if worn.is_some_and(|worn| !self.arithmetic.less(worn, score)) || score < 0.0 {
            return Ok(None);
        }
        let allowed = self.ask(
            |rules| &mut rules.can_wear,
            HookArgs { given: level as f64, ..HookArgs::piece(piece, hero) },
        )?;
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
        let rolled =
            self.ask(|rules| &mut rules.loot_roll, HookArgs::about(self.game.goods[item].row_index))?;
        let piece = rolled.map_or(Piece::of(item), |[quality, rarity]| Piece {
            quality,
            rarity: rarity as usize,
            ..Piece::of(item)
        });
        self.player.gain(item, 1.0, FlowKind::Drops as usize);
        let gains = self.ask(|rules| &mut rules.find_reward, HookArgs::piece(piece, 0))?;
        self.receive(gains, FlowKind::Finds);
        self.hand_out(piece)
    }

    /// It is worn, or kept for a higher level, or sold; and so is the piece that it replaces.
    pub fn hand_out(&mut self, mut piece: Piece) -> Outcome<()> {
        // Bounded, as scores that go by chance could pass pieces around for ever.
        for _ in 0..=self.player.heroes.len() {
            let Some(hero) = self.wearer(piece, self.player.level)? else { break };
            self.note_piece(PlayerEvent::Gear, hero, piece, "puts on");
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
        let gains = self.ask(|rules| &mut rules.sale, HookArgs::piece(piece, 0))?;
        self.receive(gains, FlowKind::Sales);
        Ok(())
    }

    pub fn unpack_bag(&mut self) -> Outcome<()> {
        std::mem::take(&mut self.player.bag).into_iter().try_for_each(|piece| self.hand_out(piece))
    }
}
