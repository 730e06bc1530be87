//! What many players of an economy came to.

use std::sync::Arc;

use prumo_formula::Names;
use prumo_sim::{Accumulator, Capped, Histogram};

use super::declaration::EVENTS_CAP;
use super::game::Game;
use super::player::{Account, Player};
use super::stalls::Stall;
use super::{DAY, HOUR};
use crate::population::{Arrival, Cohort, Mark};

#[derive(Clone, Debug, Default)]
pub(super) struct Named {
    pub key: String,
    pub label: String,
    /// An action's table.
    pub table: String,
}

/// What the numbers are of. All the batches share it.
#[derive(Debug, Default)]
pub(super) struct Legend {
    pub stocks: Vec<Named>,
    pub queues: Vec<Named>,
    /// The actions, then the buildings.
    pub counted: Vec<Named>,
    /// By account of the ledger.
    pub accounts: Vec<Named>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct StockResults {
    /// Earned, spent, wasted, held at the end, and the rate then.
    pub totals: [Histogram; 5],
    pub unpaid: f64,
}

#[derive(Clone, Debug, Default)]
pub struct EconomyResults {
    pub cohort: Cohort,
    pub(super) legend: Arc<Legend>,
    /// When every milestone has been reached.
    pub(super) finish: Arrival,
    pub(super) stocks: Vec<StockResults>,
    /// How many are owned at the end, and how many times it was done.
    pub(super) counts: Vec<[Histogram; 2]>,
    /// By queue: the share of its time that it stood idle.
    pub(super) idle: Vec<Histogram>,
    /// By account and then stock, for all players together.
    pub(super) ledger: Vec<[f64; 2]>,
    pub(super) actions: Histogram,
    /// In hours.
    pub(super) longest_wait: Histogram,
    /// The days for which each was followed.
    pub(super) followed: Histogram,
    /// Each with its players.
    pub(super) stalls: Vec<(Stall, u64)>,
    /// Those short of a milestone who left, and those whose days ran out though the game has no end.
    pub(super) left: u64,
    pub(super) past_horizon: u64,
    pub(super) capped: Capped,
}

impl Legend {
    fn of(game: &Game<'_>) -> Self {
        let named = |row_index: usize| Named {
            key: game.key(row_index).to_string(),
            label: game.label(row_index),
            table: Names::name_of(game.project, game.mapped[row_index].row.table),
        };
        let actions = || game.actions.iter().map(|it| named(it.row_index));
        let building = |it: &super::actions::Building| Named {
            key: it.key.clone(),
            label: it.label.clone(),
            table: String::new(),
        };
        let account = |(named, action): (Named, &super::actions::Action)| match action.upgrade {
            Some(it) => Named { table: named.table, ..building(&game.buildings[it.building]) },
            None => named,
        };
        let others = Account::NAMES.map(|it| Named { label: it.to_owned(), ..Named::default() });
        let labelled = actions().enumerate().map(|(at, it)| Named { label: game.action_label(at), ..it });
        Self {
            stocks: game.stocks.iter().map(|it| named(it.row_index)).collect(),
            queues: game.queues.iter().map(|it| named(it.0)).collect(),
            counted: labelled.chain(game.buildings.iter().map(building)).collect(),
            accounts: actions().zip(&game.actions).map(account).chain(others).collect(),
        }
    }
}

impl EconomyResults {
    fn empty(game: &Game<'_>) -> Self {
        let legend = game.legend.get_or_init(|| Legend::of(game).into()).clone();
        let mark = |&(row_index, _): &(usize, _)| Mark {
            key: game.key(row_index).to_string(),
            label: game.label(row_index),
            ..Mark::default()
        };
        Self {
            cohort: Cohort::new(game.milestones.iter().map(mark).collect()),
            stocks: vec![StockResults::default(); legend.stocks.len()],
            counts: vec![Default::default(); legend.counted.len()],
            idle: vec![Histogram::default(); legend.queues.len()],
            ledger: vec![[0.0; 2]; legend.accounts.len() * legend.stocks.len()],
            legend,
            ..Self::default()
        }
    }

    /// Takes in the player who has just played.
    pub(super) fn add(&mut self, player: &Player<'_>, run: u64) {
        let (game, values) = (player.game, &player.values);
        if self.cohort.players == 0 {
            *self = Self::empty(game);
        }
        self.cohort.add(player.schedule, &player.attendance, &player.reached, run);
        self.cohort.has_chance |= player.has_chance();
        let last = player.reached.iter().flatten().copied().max_by(|a, b| a.hours.total_cmp(&b.hours));
        self.finish.add(last.filter(|_| player.goals_left == 0), run);
        for (at, (results, state)) in self.stocks.iter_mut().zip(&player.stocks).enumerate() {
            let totals = [
                values[game.earned(at)],
                state.spent,
                state.wasted,
                values[game.held(at)],
                values[game.rate(at)],
            ];
            results.totals.iter_mut().zip(totals).for_each(|(histogram, total)| histogram.add(total, run));
            results.unpaid += state.unpaid;
        }
        let levels_done = |building: usize| {
            let levels = game
                .actions
                .iter()
                .zip(&player.actions)
                .filter(|it| it.0.upgrade.is_some_and(|it| it.building == building));
            levels.map(|it| it.1.done).sum()
        };
        for (at, [owned, done]) in self.counts.iter_mut().enumerate() {
            owned.add(values[game.count(at)], run);
            done.add(
                player.actions.get(at).map_or_else(|| levels_done(at - game.actions.len()), |it| it.done),
                run,
            );
        }
        for (idle, queue) in self.idle.iter_mut().zip(&player.queues) {
            idle.add(if queue.seconds[1] > 0.0 { queue.seconds[0] / queue.seconds[1] } else { 0.0 }, run);
        }
        self.add_ledger(&player.ledger);
        self.actions.add(player.actions.iter().map(|it| it.done).sum(), run);
        self.longest_wait.add(player.longest_wait / HOUR, run);
        self.followed.add(player.time / DAY, run);
        self.capped.add(player.is_capped().then_some(&EVENTS_CAP));
        match &player.stall {
            Some(stall) => self.add_stall(stall, 1),
            None if player.goals_left == 0 || player.is_capped() => {}
            None if player.attendance.leaves_on.is_some() => self.left += 1,
            None => self.past_horizon += u64::from(!game.has_horizon),
        }
    }

    fn add_ledger(&mut self, more: &[[f64; 2]]) {
        self.ledger
            .as_flattened_mut()
            .iter_mut()
            .zip(more.as_flattened())
            .for_each(|(total, more)| *total += more);
    }

    fn add_stall(&mut self, stall: &Stall, players: u64) {
        match self.stalls.iter_mut().find(|it| it.0.action == stall.action) {
            Some(known) => known.1 += players,
            None => self.stalls.push((stall.clone(), players)),
        }
    }

    /// Why players stall, each with how many do. The commonest is first.
    pub fn stalls(&self) -> Vec<(&str, u64)> {
        let mut stalls: Vec<_> = self.stalls.iter().map(|it| (it.0.reason.as_str(), it.1)).collect();
        stalls.sort_by_key(|it| std::cmp::Reverse(it.1));
        stalls
    }

    /// The number of a player who is followed about as long as the median one, from 0. Where many leave, it is one
    /// who finishes, if any does.
    pub fn typical_player(&self) -> u64 {
        let finisher = self.finish.days.median_run().filter(|_| self.cohort.has_churn());
        finisher.or(self.followed.middle_run()).unwrap_or(0)
    }
}

fn merge_all(own: &mut [Histogram], later: impl IntoIterator<Item = Histogram>) {
    own.iter_mut().zip(later).for_each(|(own, later)| own.merge(later));
}

impl Accumulator for EconomyResults {
    fn merge(&mut self, later: Self) {
        if self.cohort.players == 0 {
            *self = later;
            return;
        }
        self.cohort.merge(later.cohort);
        self.finish.merge(later.finish);
        for (own, later) in self.stocks.iter_mut().zip(later.stocks) {
            merge_all(&mut own.totals, later.totals);
            own.unpaid += later.unpaid;
        }
        merge_all(self.counts.as_flattened_mut(), later.counts.into_flattened());
        merge_all(&mut self.idle, later.idle);
        self.add_ledger(&later.ledger);
        self.actions.merge(later.actions);
        self.longest_wait.merge(later.longest_wait);
        self.followed.merge(later.followed);
        later.stalls.iter().for_each(|(stall, players)| self.add_stall(stall, *players));
        (self.left, self.past_horizon) = (self.left + later.left, self.past_horizon + later.past_horizon);
        self.capped.merge(later.capped);
    }
}
