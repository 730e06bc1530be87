//! Adds fights up.

use std::sync::Arc;

use arcstr::ArcStr;
use prumo_formula::Names;
use prumo_sim::{Accumulator, Histogram};

use super::known::Known;
use super::roster::{NO_ROW, Roster};
use super::{Battle, Ending, FightResults, Lineup, RecordResults, Side, SourceResults, Unit, UnitResults};

impl FightResults {
    /// Takes in the fight that was just played.
    pub(super) fn add(&mut self, battle: &Battle<'_>, lineup: &Lineup, ending: Ending, run: u64) {
        let (roster, seconds) = (&battle.combat.roster, battle.seconds());
        let (mut hp, mut max_hp, mut taken, mut survivors) = ([0.0; 2], [0.0; 2], [0.0; 2], 0.0);
        let mut next = 0;
        for unit in battle.units() {
            let (side, mapped) = (unit.side as usize, &unit.kind.mapped);
            taken[side] += unit.damage_taken.get();
            if !unit.is_summoned() && !unit.is_out_of_reach {
                (hp[side], max_hp[side]) = (hp[side] + unit.hp.get(), max_hp[side] + unit.max_hp.get());
            }
            survivors += f64::from(unit.side == Side::Allies && unit.is_alive() && !unit.is_summoned());
            let is_own = |it: &UnitResults| it.row == Some(mapped.row) && it.side == unit.side;
            let own = find_or_add(&mut self.units, &mut next, is_own, || UnitResults::of(unit, roster));
            (own.entered, own.fell) = (own.entered + 1, own.fell + u64::from(!unit.is_alive()));
            let mut next = 0;
            unit.sources.for_each(
                #[inline(always)]
                |row_index, amounts| {
                    let new = || SourceResults::of(row_index, roster);
                    let source =
                        find_or_add(&mut own.sources, &mut next, |it| it.row_index == row_index, new);
                    source.now = std::array::from_fn(|at| source.now[at] + amounts[at]);
                },
            );
        }
        self.units.iter_mut().for_each(|unit| unit.close(run));
        let to_come: f64 = lineup.waves[battle.combat.state.waves_entered..]
            .iter()
            .flatten()
            .map(|it| it.entrant.max_hp)
            .sum();
        let share = |hp: f64, of: f64| if of > 0.0 { hp / of } else { 1.0 };
        let (hp_left, enemy_hp_left) = (share(hp[0], max_hp[0]), share(hp[1] + to_come, max_hp[1] + to_come));
        self.runs += 1;
        self.endings[ending as usize] += 1;
        self.seconds.add(seconds, run);
        if ending == Ending::Win {
            self.time_to_kill.add(seconds, run);
        }
        self.hp_left.add(hp_left, run);
        self.enemy_hp_left.add(enemy_hp_left, run);
        self.survivors.add(survivors, run);
        self.waves_cleared.add(battle.waves_cleared(ending) as f64, run);
        self.damage_dealt.add(taken[1], run);
        self.damage_taken.add(taken[0], run);
        self.has_chance = self.has_chance || battle.has_drawn();
        self.cut_short += u64::from(battle.is_cut_short(ending));
        self.capped.add(battle.cap());
        if !roster.records.is_empty() {
            battle.combat.add_records(&mut self.records, run);
        }
        self.most_hp = self.most_hp.max(max_hp[0] + max_hp[1] + to_come);
        // A win counts by the HP that is left and then by its speed; any other fight, by how near it came.
        let merit =
            if ending == Ending::Win { (1.0 + hp_left, -seconds) } else { (1.0 - enemy_hp_left, seconds) };
        self.merit.add(merit.0, run);
        self.rank(Some((merit, run)), Some((merit, run)));
    }

    /// Of equal fights, the first is kept.
    fn rank(&mut self, best: Option<Ranked>, worst: Option<Ranked>) {
        self.best =
            best.filter(|new| self.best.is_none_or(|old| (new.0, old.1) > (old.0, new.1))).or(self.best);
        self.worst = worst.filter(|new| self.worst.is_none_or(|old| *new < old)).or(self.worst);
    }

    /// Counts a 0 for each fight that a unit or a skill had no part in.
    pub(super) fn finish(&mut self, known: &Arc<Known>, records: &[ArcStr]) {
        self.records.resize_with(records.len(), RecordResults::default);
        self.records.iter_mut().zip(records).for_each(|(record, name)| record.name.clone_from(name));
        self.known = Arc::clone(known);
        for unit in &mut self.units {
            unit.sources.sort_by_key(|it| (it.row_index.min(known.read + 1), it.id));
            let sources = unit.sources.iter_mut().flat_map(|it| [&mut it.damage, &mut it.uses]);
            sources
                .chain([&mut unit.damage, &mut unit.healing])
                .for_each(|histogram| histogram.pad(self.runs));
        }
    }
}

/// A fight's merit, and its number.
pub(super) type Ranked = ((f64, f64), u64);

/// It looks from `next` on first, since things mostly come in the order of the list.
#[inline(always)]
fn find_or_add<'l, T>(
    list: &'l mut Vec<T>,
    next: &mut usize,
    is_it: impl Fn(&T) -> bool,
    new: impl FnOnce() -> T,
) -> &'l mut T {
    let found = list.iter().skip(*next).position(&is_it).map(|at| *next + at);
    let at = found.unwrap_or_else(|| {
        list.iter().position(&is_it).unwrap_or_else(|| {
            list.push(new());
            list.len() - 1
        })
    });
    *next = at + 1;
    &mut list[at]
}

impl SourceResults {
    #[cold]
    fn of(row_index: usize, roster: &Roster<'_>) -> Self {
        let (row, project) = (roster.row(row_index), roster.setup.project);
        Self {
            row_index,
            row: row.map(|it| (it.row, roster.levels[row_index - 1])),
            id: row.and_then(|it| project.id_of(it.row)),
            name: row.map(|it| it.name.clone()),
            table: row.map(|it| Names::name_of(project, it.row.table)).unwrap_or_default(),
            ..Self::default()
        }
    }
}

impl UnitResults {
    /// Its basic attack is listed even if it is never made.
    #[cold]
    fn of(unit: &Unit, roster: &Roster<'_>) -> Self {
        let mapped = &unit.kind.mapped;
        Self {
            row: Some(mapped.row),
            id: roster.setup.project.id_of(mapped.row),
            name: mapped.name.clone(),
            side: unit.side,
            sources: vec![SourceResults::of(NO_ROW, roster)],
            ..Self::default()
        }
    }

    /// Units of one row count as one.
    fn close(&mut self, run: u64) {
        let (mut damage, mut healing) = (0.0, 0.0);
        for source in &mut self.sources {
            let [dealt, healed, uses] = std::mem::take(&mut source.now);
            add_unless_zero(&mut source.damage, dealt, run);
            add_unless_zero(&mut source.uses, uses, run);
            (damage, healing, source.healing) = (damage + dealt, healing + healed, source.healing + healed);
        }
        add_unless_zero(&mut self.damage, damage, run);
        add_unless_zero(&mut self.healing, healing, run);
    }
}

/// `finish` counts the zeros all at once.
#[inline(always)]
fn add_unless_zero(histogram: &mut Histogram, value: f64, run: u64) {
    if value != 0.0 {
        histogram.add(value, run);
    }
}

impl Accumulator for FightResults {
    fn merge(&mut self, later: Self) {
        self.runs += later.runs;
        self.endings = std::array::from_fn(|at| self.endings[at] + later.endings[at]);
        self.has_chance |= later.has_chance;
        self.cut_short += later.cut_short;
        self.capped.merge(later.capped);
        self.most_hp = self.most_hp.max(later.most_hp);
        self.rank(later.best, later.worst);
        self.seconds.merge(later.seconds);
        self.time_to_kill.merge(later.time_to_kill);
        self.hp_left.merge(later.hp_left);
        self.enemy_hp_left.merge(later.enemy_hp_left);
        self.survivors.merge(later.survivors);
        self.waves_cleared.merge(later.waves_cleared);
        self.damage_dealt.merge(later.damage_dealt);
        self.damage_taken.merge(later.damage_taken);
        self.merit.merge(later.merit);
        self.records.resize_with(self.records.len().max(later.records.len()), RecordResults::default);
        self.records.iter_mut().zip(later.records).for_each(|(own, later)| own.merge(later));
        for unit in later.units {
            let new = || UnitResults {
                row: unit.row,
                id: unit.id,
                name: unit.name.clone(),
                side: unit.side,
                ..UnitResults::default()
            };
            let own =
                find_or_add(&mut self.units, &mut 0, |it| (it.row, it.side) == (unit.row, unit.side), new);
            (own.entered, own.fell) = (own.entered + unit.entered, own.fell + unit.fell);
            own.damage.merge(unit.damage);
            own.healing.merge(unit.healing);
            for source in unit.sources {
                let new = || SourceResults {
                    row_index: source.row_index,
                    row: source.row,
                    id: source.id,
                    name: source.name.clone(),
                    table: source.table.clone(),
                    ..SourceResults::default()
                };
                let own = find_or_add(&mut own.sources, &mut 0, |it| it.row == source.row, new);
                own.healing += source.healing;
                own.damage.merge(source.damage);
                own.uses.merge(source.uses);
            }
        }
    }
}
