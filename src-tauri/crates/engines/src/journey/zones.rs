//! Where players spend their time, and whom they meet there.

use prumo_formula::{Row, Value};
use prumo_sim::Outcome;

use super::game::Game;
use super::scene::HookArgs;
use super::timeline::PlayerEvent;
use super::travel::Traveller;
use crate::combat::declaration::COUNT;
use crate::journey::declaration::role;

pub(super) struct Zone {
    pub row_index: usize,
    pub min_level: f64,
    /// Empty if the zone is an activity with no fights.
    pub encounters: Vec<Encounter>,
    pub total_weight: f64,
    pub pack: usize,
    pub waves: usize,
    pub duration: f64,
    pub energy: f64,
    /// Its most wins in a day, and in a week.
    pub allowance: [f64; 2],
    pub limit: f64,
    pub drops: Option<usize>,
    pub stream: usize,
}

pub(super) struct Encounter {
    pub weight: f64,
    pub enemy: usize,
    pub count: usize,
}

pub(super) struct Enemy {
    pub row: Row,
    pub row_index: usize,
    pub drops: Option<usize>,
}

impl Game<'_> {
    pub fn read_zones(&mut self) -> Outcome<()> {
        for row_index in self.listed("zones")? {
            let rows = self.rows(row_index, &role::ENEMIES)?;
            let encounters: Vec<_> =
                rows.into_iter().map(|row| self.encounter(row)).collect::<Outcome<_>>()?;
            let zone = Zone {
                row_index,
                min_level: self.number(row_index, &role::MIN_LEVEL, 0.0)?,
                total_weight: encounters.iter().map(|it| it.weight).sum(),
                encounters,
                pack: self.count(row_index, &role::PACK, 512.0)?,
                waves: self.count(row_index, &role::WAVES, 100.0)?,
                duration: self.number(row_index, &role::DURATION, 0.0)?,
                energy: self.number(row_index, &role::ENERGY, 0.0)?,
                allowance: [
                    self.number(row_index, &role::DAILY_LIMIT, f64::INFINITY)?,
                    self.number(row_index, &role::WEEKLY_LIMIT, f64::INFINITY)?,
                ],
                limit: self.number(row_index, &role::LIMIT, f64::INFINITY)?,
                drops: self.drop_table(row_index, &mut Vec::new())?,
                stream: self.stream("encounter", row_index),
            };
            let fault = |role, cause| Err(self.mapped[row_index].fault(self.project, role, cause));
            if zone.encounters.is_empty() && zone.duration == 0.0 {
                return fault(&role::DURATION, "A zone needs enemies, or else a duration in seconds.");
            }
            if !zone.encounters.is_empty() && zone.total_weight == 0.0 {
                return fault(&role::ENEMIES, "At least one needs a weight above 0.");
            }
            self.zones.push(zone);
        }
        if self.zones.is_empty() {
            return Err(self
                .setup
                .fault_in("zones", "Players need somewhere to go. Give it at least one row."));
        }
        Ok(())
    }

    fn encounter(&mut self, listed: Row) -> Outcome<Encounter> {
        let listing = self.add_row(listed)?;
        let row = match self.mapped[listing].role(self.project, &role::MONSTER)? {
            Some(Value::Row(unit)) => unit,
            _ => listed,
        };
        let enemy = match self.enemies.iter().position(|it| it.row == row) {
            Some(known) => known,
            None => {
                let row_index = self.add_row(row)?;
                let drops = self.drop_table(row_index, &mut Vec::new())?;
                self.enemies.push(Enemy { row, row_index, drops });
                self.enemies.len() - 1
            }
        };
        Ok(Encounter {
            weight: self.number(listing, &role::WEIGHT, 1.0)?,
            enemy,
            count: self.count(listing, &COUNT, 512.0)?,
        })
    }
}

impl Traveller<'_> {
    pub fn try_gates(&mut self) -> Outcome<()> {
        self.player.closed_gate = None;
        for (at, zone) in self.game.zones.iter().enumerate() {
            if self.player.zones[at].opened.is_some() || zone.min_level > self.player.level as f64 {
                continue;
            }
            if self
                .ask(|rules| &mut rules.gate, HookArgs::zone(zone.row_index))?
                .is_none_or(|[opens]| opens != 0.0)
            {
                self.player.zones[at].opened = Some(self.progress());
                self.note(PlayerEvent::Gate, |game| format!("Opens {}", game.label(zone.row_index)));
            } else {
                self.player.closed_gate.get_or_insert(at);
            }
        }
        Ok(())
    }

    /// Whether the player could go there, on some day if not now.
    pub fn is_open(&self, zone: usize) -> bool {
        let (state, zone) = (&self.player.zones[zone], &self.game.zones[zone]);
        state.opened.is_some() && state.wins < zone.limit && zone.min_level <= self.player.level as f64
    }

    #[inline]
    pub fn can_enter(&self, zone: usize) -> bool {
        let limits = &self.game.zones[zone];
        self.is_open(zone)
            && self.player.zones[zone].usage.left(self.player.clock.day, limits.allowance) > 0.0
            && (limits.energy == 0.0 || !self.arithmetic.less(self.player.clock.energy, limits.energy))
    }

    /// The most appealing zone that the player has not fled from; or else the least appealing.
    pub fn choose_zone(&mut self) -> Outcome<Option<usize>> {
        let (mut best, mut best_fled, mut least) = (None, None, None::<(f64, usize)>);
        for (at, zone) in self.game.zones.iter().enumerate() {
            if !self.can_enter(at) {
                continue;
            }
            let [appeal] =
                self.ask(|rules| &mut rules.appeal, HookArgs::zone(zone.row_index))?.unwrap_or_default();
            if appeal < 0.0 {
                continue;
            }
            let has_fled = self.player.zones[at].losses_in_a_row >= self.game.patience;
            let rival: &mut Option<(f64, usize)> = if has_fled { &mut best_fled } else { &mut best };
            if rival.is_none_or(|it| appeal >= it.0) {
                *rival = Some((appeal, at));
            }
            if least.is_none_or(|it| appeal < it.0) {
                least = Some((appeal, at));
            }
        }
        self.player.fled_from = best_fled.filter(|fled| best.is_none_or(|best| *fled > best)).map(|it| it.1);
        Ok(best.or(least).map(|it| it.1))
    }
}
