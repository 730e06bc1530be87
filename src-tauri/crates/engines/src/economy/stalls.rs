//! Why a player who is short of a milestone can get no further.

use prumo_sim::Outcome;
use prumo_words::{DecimalMark, Words, listed};

use super::DAY;
use super::choosing::Bar;
use super::player::Player;

/// A stock that nothing has raised for so long has no income.
const DRY: f64 = 31.0 * DAY;

#[derive(Clone, Debug)]
pub struct Stall {
    /// The action at fault, if there is one. Players with the same one are counted together.
    pub(super) action: Option<usize>,
    /// Worded to follow "because".
    pub reason: String,
}

impl Player<'_> {
    fn has_income(&self, stock: usize) -> bool {
        let state = &self.stocks[stock];
        state.net_rate() > 0.0 || state.raised_at.is_some_and(|it| self.time - it < DRY)
    }

    /// At the end of its days. `None` if it is still on its way.
    pub fn find_stall(&mut self) -> Outcome<Option<Stall>> {
        let (game, words) = (self.game, Words(DecimalMark::Point));
        self.refresh()?;
        // With no end to the days, whatever is still done is plainly not enough.
        let mut goes_on = game.has_horizon && (0..game.stocks.len()).any(|it| self.has_income(it));
        let (mut over_cap, mut dry, mut locked) = (None::<(usize, usize, f64)>, None, Vec::new());
        let mut is_building = self.timers.iter().any(|it| !game.actions[it.1].costs.is_empty());
        for (at, action) in game.actions.iter().enumerate() {
            match self.bar(at, action)? {
                None => {}
                Some(bar) => {
                    goes_on |= bar == Bar::Rationed && game.has_horizon;
                    locked.extend(matches!(bar, Bar::Needs | Bar::Condition).then(|| game.action_label(at)));
                    continue;
                }
            }
            self.amounts.clear();
            let costs = self.add_costs(at, action)?;
            let is_dry = |it: &&(usize, f64)| it.1 > self.values[game.held(it.0)] && !self.has_income(it.0);
            if let Some((stock, amount)) = self.over_cap(costs.clone()) {
                over_cap = over_cap.filter(|it| it.2 <= amount).or(Some((at, stock, amount)));
            } else if let Some(&(stock, amount)) = self.amounts.iter().find(is_dry) {
                dry = dry.filter(|_| self.saving.is_none_or(|it| it.0 != at)).or(Some((at, stock, amount)));
            } else {
                let is_held_back =
                    self.saving.is_some_and(|(other, stock)| other != at && !self.has_income(stock));
                is_building |= self.shortfall(costs).is_some() && !is_held_back;
            }
        }
        let costs = |(at, stock, amount): (usize, usize, f64)| {
            format!("{} costs {} {}", game.action_label(at), words.number(amount), game.stock_label(stock))
        };
        let (action, reason) = match (over_cap, dry) {
            _ if is_building => return Ok(None),
            (Some(it), _) => (
                Some(it.0),
                format!("{}, and storage holds {}", costs(it), words.number(self.stocks[it.1].cap)),
            ),
            _ if goes_on
                && self.saving.is_none_or(|it| self.has_income(it.1) || !self.blocks_others(it.0)) =>
            {
                return Ok(None);
            }
            (_, Some(it)) => {
                (Some(it.0), format!("{}, and nothing gives more {}", costs(it), game.stock_label(it.1)))
            }
            _ if !locked.is_empty() => {
                (None, format!("the conditions of {} are never met", listed(&locked, 3)))
            }
            _ => (None, "nothing that is left to do brings it nearer".to_owned()),
        };
        Ok(Some(Stall { action, reason }))
    }

    /// Whether saving up for an action keeps a stock that does come in from being spent.
    fn blocks_others(&self, action: usize) -> bool {
        self.game.actions[action].costs.iter().filter_map(|it| it.1).any(|stock| self.has_income(stock))
    }
}
