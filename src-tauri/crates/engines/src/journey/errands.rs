//! What a player does between fights: buys, crafts, spends points and upgrades.

use prumo_formula::number_text;
use prumo_sim::{Cap, Outcome};

use super::declaration::{POINTS_CAP, PURCHASES_CAP, UPGRADES_CAP};
use super::player::{FlowKind, Interest, Piece};
use super::scene::HookArgs;
use super::timeline::PlayerEvent;
use super::travel::Traveller;

/// Purchases of one offer, points of one hero, or upgrades in one errand. What is free would never end.
const MOST_AT_ONCE: usize = 1000;
/// How many more of them a player may make in its whole journey, so that a windfall is spent at once.
const MOST_OVERRUN: usize = 100_000;

impl Traveller<'_> {
    /// Whether it may make one more after so many in this errand. If not, the results say that they met a cap.
    fn may_go_on(&mut self, made: usize, cap: &'static Cap) -> bool {
        self.player.overrun += usize::from(made >= MOST_AT_ONCE);
        let is_capped = made >= MOST_AT_ONCE && self.player.overrun > MOST_OVERRUN;
        self.player.cap = self.player.cap.or(is_capped.then_some(cap));
        !is_capped
    }

    pub fn run_errands(&mut self) -> Outcome<()> {
        self.collect_crafts()?;
        self.buy_gear()?;
        self.buy_the_rest()?;
        self.note_interest();
        self.spend_points()?;
        self.upgrade()?;
        self.take_stock()?;
        self.player.until_errands = self.game.errands_every;
        self.try_gates()
    }

    #[inline]
    fn is_on_offer(&self, at: usize) -> bool {
        let offer = &self.game.offers[at];
        offer.min_level <= self.player.level as f64
            && self.player.bought[at] < offer.limit
            && self.player.crafting.iter().all(|it| it.0 != at)
    }

    #[inline]
    fn has_money_for(&self, offer: usize) -> bool {
        self.player.attendance.can_pay(self.player.clock.day, self.game.offers[offer].real_price)
    }

    /// Whether it saves this good for something.
    fn saves(&self, good: usize) -> bool {
        self.player.saves_for.is_some_and(|offer| self.game.offers[offer].costs.iter().any(|it| it.0 == good))
    }

    fn spends_savings(&self, offer: usize) -> bool {
        self.game.offers[offer].costs.iter().any(|it| self.saves(it.0))
    }

    /// Whether its income so far would pay for an offer within the hours for which it will save.
    fn is_within_reach(&self, offer: usize) -> bool {
        let (Some(hours), player) = (self.game.saving_hours, &self.player) else { return false };
        let expected = |good: usize| player.earned[good] / player.clock.seconds.max(1.0) * hours * 3600.0;
        self.game.offers[offer]
            .costs
            .iter()
            .all(|&(good, amount)| player.held[good] + expected(good) >= amount)
    }

    fn collect_crafts(&mut self) -> Outcome<()> {
        let now = self.player.clock.hour(&self.game.schedule) + 1e-9;
        while let Some(at) = self.player.crafting.iter().position(|it| it.1 <= now) {
            let offer = self.player.crafting.remove(at).0;
            let good = self.game.offers[offer].good;
            self.note(PlayerEvent::Purchase, |game| {
                format!("Collects {}", game.label(game.goods[good].row_index))
            });
            self.deliver(offer)?;
        }
        Ok(())
    }

    fn deliver(&mut self, at: usize) -> Outcome<()> {
        let offer = &self.game.offers[at];
        self.player.gain(offer.good, offer.amount, FlowKind::NAMES.len() + offer.shop);
        match offer.piece {
            Some(piece) => self.hand_out(piece)?,
            None if offer.resets => self.reset(),
            None => {}
        }
        Ok(())
    }

    fn lacks(&self, offer: usize) -> Option<usize> {
        self.game.offers[offer]
            .costs
            .iter()
            .find(|(good, amount)| !self.player.can_pay(*good, *amount))
            .map(|it| it.0)
    }

    fn wants(&mut self, offer: usize) -> Outcome<bool> {
        Ok(self.ask(|rules| &mut rules.wants, HookArgs::about(self.game.offers[offer].row_index))?
            != Some([0.0]))
    }

    fn buy(&mut self, at: usize) -> Outcome<()> {
        let offer = &self.game.offers[at];
        let shop = FlowKind::NAMES.len() + offer.shop;
        offer.costs.iter().for_each(|(good, amount)| self.player.pay(*good, *amount, shop));
        (self.player.bought[at], self.player.interest[at]) = (self.player.bought[at] + 1.0, Interest::Bought);
        self.player.attendance.pay(self.player.clock.day, offer.real_price);
        self.spend_time(offer.duration)?;
        self.note(PlayerEvent::Purchase, |game| {
            let label = |good: usize| game.label(game.goods[good].row_index);
            let costs =
                offer.costs.iter().map(|(good, amount)| format!("{} {}", number_text(*amount), label(*good)));
            let money =
                (offer.real_price > 0.0).then(|| format!("{} in real money", number_text(offer.real_price)));
            let price = costs.chain(money).reduce(|some, more| format!("{some}, {more}"));
            let verb = if offer.craft_time > 0.0 { "Starts to craft" } else { "Gets" };
            format!("{verb} {} for {}", label(offer.good), price.as_deref().unwrap_or("nothing"))
        });
        if offer.craft_time == 0.0 {
            return self.deliver(at);
        }
        self.player
            .crafting
            .push((at, self.player.clock.hour(&self.game.schedule) + offer.craft_time / 3600.0));
        Ok(())
    }

    /// Once the shopping is done, what is on sale and can be paid for was not good enough, or not wanted.
    fn note_interest(&mut self) {
        for (at, offer) in self.game.offers.iter().enumerate() {
            if self.player.interest[at] > Interest::TooDear || !self.is_on_offer(at) {
                continue;
            }
            self.player.interest[at] = Interest::TooDear;
            if self.lacks(at).is_none() && self.has_money_for(at) && !self.spends_savings(at) {
                let mut is_better = offer.piece.is_none();
                for (piece, hero) in offer.piece.into_iter().cycle().zip(0..self.player.heroes.len()) {
                    let (score, worn) = (
                        self.wardrobe.offer_scores.get(&(at, hero)),
                        self.player.heroes[hero].worn[self.slot_of(&piece)],
                    );
                    is_better |= self.rules.wants.is_given()
                        && score.is_some_and(|it| worn.is_none_or(|worn| worn.score < *it));
                }
                self.player.interest[at] = if is_better { Interest::Unwanted } else { Interest::NoBetter };
            }
        }
    }

    /// The greatest gain that can be paid for or saved up for goes first; of equal ones, the first listed.
    fn buy_gear(&mut self) -> Outcome<()> {
        self.player.saves_for = None;
        for made in 0.. {
            let (mut best, mut short_of) = (None::<(f64, usize)>, None);
            for (at, offer) in self.game.offers.iter().enumerate() {
                let is_open = |piece: &Piece| {
                    self.is_on_offer(at)
                        && self.has_money_for(at)
                        && !self.spends_savings(at)
                        && !self.crafts_for(piece)
                };
                let Some(piece) = offer.piece.filter(is_open) else { continue };
                for hero in 0..self.player.heroes.len() {
                    let score = self.offer_score(at, piece, hero)?;
                    let Some(gain) = self.gain_from(piece, score, hero, self.player.level)? else { continue };
                    if best.is_none_or(|it| gain > it.0) && self.wants(at)? {
                        let lacking = self.lacks(at);
                        short_of = short_of.or(lacking);
                        if lacking.is_none() || (self.player.saves_for.is_none() && self.is_within_reach(at))
                        {
                            best = Some((gain, at));
                        }
                    }
                }
            }
            self.player.short_of = short_of.or(self.player.saves_for.and_then(|it| self.lacks(it)));
            match best.filter(|_| self.may_go_on(made, &PURCHASES_CAP)) {
                Some((_, offer)) if self.lacks(offer).is_some() => self.player.saves_for = Some(offer),
                Some((_, offer)) => self.buy(offer)?,
                None => break,
            }
        }
        Ok(())
    }

    /// Whether it waits for another piece of the same slot, which would make this one a waste.
    fn crafts_for(&self, piece: &Piece) -> bool {
        let mut pieces = self.player.crafting.iter().filter_map(|it| self.game.offers[it.0].piece);
        pieces.any(|it| self.slot_of(&it) == self.slot_of(piece))
    }

    #[inline]
    fn offer_score(&mut self, offer: usize, piece: Piece, hero: usize) -> Outcome<f64> {
        if let Some(known) = self.wardrobe.offer_scores.get(&(offer, hero)) {
            return Ok(*known);
        }
        let score = self.score(piece, hero)?;
        self.wardrobe.offer_scores.insert((offer, hero), score);
        Ok(score)
    }

    fn buy_the_rest(&mut self) -> Outcome<()> {
        for (at, _) in self.game.offers.iter().enumerate().filter(|(_, it)| it.piece.is_none()) {
            for made in 0.. {
                if !(self.is_on_offer(at)
                    && self.lacks(at).is_none()
                    && self.has_money_for(at)
                    && !self.spends_savings(at)
                    && self.wants(at)?
                    && self.may_go_on(made, &PURCHASES_CAP))
                {
                    break;
                }
                self.buy(at)?;
            }
        }
        Ok(())
    }

    /// Gear stays on. Levels that were reached before are not reached anew.
    fn reset(&mut self) {
        (self.player.level, self.player.xp) = (self.game.first_level.min(1), 0.0);
        for (good, _) in self.game.talents.iter().filter_map(|it| it.cost) {
            self.player.pay(good, self.player.held[good], FlowKind::Resets as usize);
        }
        for hero in 0..self.player.heroes.len() {
            self.player.heroes[hero].points.fill(0.0);
            self.player.heroes[hero].spent.fill(0.0);
            self.change(hero);
        }
    }

    /// Each hero has all the points to spend. The player's balance is the first hero's.
    pub fn spend_points(&mut self) -> Outcome<()> {
        for hero in 0..self.player.heroes.len() {
            for made in 0.. {
                let next = self.next_talent(hero)?.filter(|_| self.may_go_on(made, &POINTS_CAP));
                let Some((talent, (good, price))) = next else { break };
                self.player.heroes[hero].points[talent] += 1.0;
                self.player.heroes[hero].spent[good] += price;
                if hero == 0 {
                    self.player.pay(good, price, FlowKind::Points as usize);
                }
                self.change(hero);
            }
        }
        Ok(())
    }

    /// The one that is furthest behind its share, with its cost.
    fn next_talent(&mut self, hero: usize) -> Outcome<Option<(usize, (usize, f64))>> {
        let (mut best, mut most) = (None, 0.0);
        for (at, talent) in self.game.talents.iter().enumerate() {
            let (Some((good, price)), player) = (talent.cost, &self.player) else { continue };
            let (points, ahead) = (
                player.heroes[hero].points[at],
                player.heroes[hero].spent[good] - player.heroes[0].spent[good],
            );
            if !player.can_pay(good, price + ahead)
                || points >= talent.max_points
                || talent.min_level > player.level as f64
            {
                continue;
            }
            let [share] = self
                .ask(|rules| &mut rules.priority, HookArgs { hero, ..HookArgs::about(talent.row_index) })?
                .unwrap_or([1.0]);
            if share / (points + 1.0) > most {
                (best, most) = (Some((at, (good, price))), share / (points + 1.0));
            }
        }
        Ok(best)
    }

    fn upgrade(&mut self) -> Outcome<()> {
        if !self.rules.upgrade.is_given() {
            return Ok(());
        }
        let heroes = self.player.heroes.iter().enumerate();
        let mut worn: Vec<(usize, Piece)> =
            heroes.flat_map(|(hero, it)| it.worn.iter().flatten().map(move |piece| (hero, *piece))).collect();
        for made in 0.. {
            let Some(at) = (0..worn.len()).min_by(|a, b| worn[*a].1.upgrade.total_cmp(&worn[*b].1.upgrade))
            else {
                break;
            };
            let (hero, piece) = worn[at];
            let terms = self.ask(|rules| &mut rules.upgrade, HookArgs::piece(piece, 0))?.unwrap_or_default();
            let can_pay = |&(good, amount): &(usize, f64)| {
                amount <= 0.0 || (self.player.can_pay(good, amount) && !self.saves(good))
            };
            if terms[0] <= 0.0 || !self.player.amounts.iter().all(can_pay) {
                worn.remove(at);
                continue;
            }
            if !self.may_go_on(made, &UPGRADES_CAP) {
                break;
            }
            self.pay_all(FlowKind::Upgrades);
            self.player.has_chance |= terms[0] < 1.0;
            let tried = match self.random(self.game.upgrade_stream) < terms[0] {
                true => Piece { upgrade: piece.upgrade + 1.0, failures: 0.0, ..piece },
                false => Piece {
                    upgrade: (piece.upgrade - terms[1].max(0.0)).max(0.0),
                    failures: piece.failures + 1.0,
                    ..piece
                },
            };
            if tried.upgrade == piece.upgrade {
                let slot = self.slot_of(&piece);
                self.player.heroes[hero].worn[slot].iter_mut().for_each(|it| it.failures = tried.failures);
            } else {
                self.note_piece(PlayerEvent::Upgrade, hero, tried, "now has");
                self.wear(tried, hero)?;
            }
            worn[at].1 = tried;
        }
        Ok(())
    }
}
