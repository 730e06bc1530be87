//! Who fights, and where they stand. All that is wrong with that is said before any fight.

use std::sync::Arc;

use prumo_formula::{Error, Row, Value, name};
use prumo_sim::{Growth, MappedRow, Outcome, Setup};

use super::entering::MOST_ON_A_SIDE;
use super::loadout::{GIVEN_GEAR, Pieces, equip};
use super::rules::UnitNumber;
use super::{Battle, Cell, Entrant, Side};
use crate::combat::declaration as role;

const MOST_WAVES: usize = 100;

#[derive(Clone, Debug)]
pub struct Seat {
    pub row: Row,
    pub entrant: Entrant,
    pub cell: Cell,
}

#[derive(Clone, Debug)]
pub struct Lineup {
    pub allies: Vec<Seat>,
    pub waves: Arc<[Vec<Seat>]>,
}

impl Side {
    /// The names of the settings that give this side's rows, level and cells.
    fn settings(self) -> [&'static str; 3] {
        match self {
            Self::Allies => ["allies", "ally_level", "ally_cells"],
            Self::Enemies => ["enemies", "enemy_level", "enemy_cells"],
        }
    }
}

/// The units that a value stands for: a row of a line-up may name another, and may have a count.
pub fn units_in(setup: &Setup<'_>, value: &Value, level: Option<f64>) -> Outcome<Vec<MappedRow>> {
    let (project, mut units) = (setup.project, Vec::new());
    for row in setup.rows_in(value, None)? {
        let mut mapped = setup.map_row(row, &Growth { level, ..Growth::default() }, None)?;
        let count = mapped.number(project, &role::COUNT, 0.0)?.unwrap_or(1.0);
        if count.fract() != 0.0 || units.len() as f64 + count > 1024.0 {
            return Err(mapped.fault(
                project,
                &role::COUNT,
                "Expected a whole number, and at most 1,024 units in all.",
            ));
        }
        if let Some(Value::Row(unit)) = mapped.role(project, &role::UNIT)? {
            let level = level.or(mapped.get(project, "level").transpose()?.and_then(|it| it.number()));
            mapped = setup.map_row(unit, &Growth { level, ..Growth::default() }, None)?;
        }
        units.extend(std::iter::repeat_n(mapped, count as usize));
    }
    Ok(units)
}

/// Gear that a formula gave and that cannot be worn is no fault of the project: that fight just never takes place.
fn check_gear(setup: &Setup<'_>, mapped: &MappedRow, is_given: bool) -> Outcome<()> {
    let (project, mut slots) = (setup.project, Vec::<String>::new());
    let level = mapped.get(project, "level").and_then(|it| it.ok()?.number());
    let gear = mapped.get(project, "gear").transpose()?;
    let [level, gear, _] = setup.mapping_inputs(mapped.row, &Growth { level, gear, points: None })?;
    let refusal = |cause: String| if is_given { Error::never(cause) } else { Error::new(cause + ".") };
    let ask = |rule: &str, arguments: &[Value], pieces: &mut Pieces<'_>| {
        let run = |program| pieces.run(program, arguments);
        setup.rule(rule)?.map(run).transpose().map_err(|error| setup.in_rule(error, rule, &mapped.name))
    };
    if setup.rule("slot")?.or(setup.rule("can_wear")?).is_none() {
        return Ok(());
    }
    let pieces = &mut Pieces::of(project, mapped.row);
    for row in setup.rows_in(&gear, None)? {
        let piece = if is_given { pieces.value(row) } else { Value::Row(row) };
        let slot = ask("slot", std::slice::from_ref(&piece), pieces)?.map(|slot| slot.words(project));
        if ask("can_wear", &[Value::Row(mapped.row), level.clone(), piece.clone()], pieces)?
            == Some(Value::Boolean(false))
        {
            let piece = slot.map_or_else(
                || piece.words(project),
                |slot| format!("its {slot} ({})", piece.words(project)),
            );
            return Err(refusal(format!(
                "{} cannot wear {piece}, by {}",
                mapped.path(project),
                setup.place("can_wear")
            )));
        }
        if let Some(slot) = slot.as_ref().filter(|slot| slots.contains(slot)) {
            return Err(refusal(format!("{} has two pieces in the slot {slot}", mapped.path(project))));
        }
        slots.extend(slot);
    }
    Ok(())
}

/// Adds to a stat of the ally, for weighing it.
fn boost(setup: &Setup<'_>, mapped: &mut MappedRow) -> Outcome<bool> {
    let (Some(stat), Some(boost)) = (setup.change("boosted_stat"), setup.optional("boost")?) else {
        return Ok(true);
    };
    let mut stat = stat.words(setup.project);
    if role::MAX_HP.names.iter().any(|it| name::same(it, &stat)) {
        mapped.name_for(setup.project, &role::MAX_HP).unwrap_or_default().clone_into(&mut stat);
    }
    let old = mapped.get(setup.project, &stat).transpose()?.and_then(|it| it.number());
    mapped.steps.extend(old.map(|old| (stat.into(), Value::Number(old + boost))));
    Ok(old.is_some())
}

impl Battle<'_> {
    /// The line-up that the scenario's settings give.
    pub fn lineup(&mut self) -> Outcome<Lineup> {
        let allies = self.side(Side::Allies)?.concat();
        let lineup = Lineup { allies, waves: self.side(Side::Enemies)?.into() };
        // What they may summon is read now, so that a fault in it is not found in the middle of a run.
        let (roster, mut skill) = (&mut self.combat.roster, 0);
        while let Some(summons) = roster.skills.get(skill).map(|it| it.summons.clone()) {
            summons.into_iter().try_for_each(|row| roster.plain_entrant(row).map(drop))?;
            skill += 1;
        }
        roster.check_effects().map(|()| lineup)
    }

    fn side(&mut self, side: Side) -> Outcome<Vec<Vec<Seat>>> {
        let (setup, [rows, level, _]) = (self.combat.roster.setup, side.settings());
        let empty = || setup.fault_in(rows, "This side is empty. Give it at least one row.");
        let value = setup.value(rows)?.ok_or_else(empty)?;
        let waves =
            if side == Side::Enemies { prumo_sim::waves_in(&value) } else { std::slice::from_ref(&value) };
        if waves.len() > MOST_WAVES {
            return Err(setup.fault_in(rows, format!("There can be at most {MOST_WAVES} waves.")));
        }
        let mut read = |wave: &Value| {
            let mut units = units_in(&setup, wave, setup.optional(level)?)
                .map_err(|error| setup.in_setting(error, rows))?;
            if units.is_empty() {
                return Err(empty());
            }
            if side == Side::Allies {
                equip(&setup, &mut units, setup.optional(level)?)?;
            }
            let is_given = side == Side::Allies && setup.change(GIVEN_GEAR).is_some();
            units.iter().try_for_each(|mapped| check_gear(&setup, mapped, is_given))?;
            if side == Side::Allies
                && !units.iter_mut().try_fold(false, |any, it| boost(&setup, it).map(|has| any | has))?
            {
                return Err(
                    setup.fault(format!("No ally has a number called {}.", setup.text("boosted_stat")))
                );
            }
            let entrant = |mapped: MappedRow| Ok((mapped.row, self.combat.roster.entrant(mapped, false)?));
            let entrants = units.into_iter().map(entrant).collect::<Outcome<_>>()?;
            self.seat(side, entrants)
        };
        waves.iter().map(&mut read).collect()
    }

    /// Gives a side, or one wave of it, the scenario's cells.
    pub fn seat(&self, side: Side, entrants: Vec<(Row, Entrant)>) -> Outcome<Vec<Seat>> {
        let (setup, [rows, ..], count) = (self.combat.roster.setup, side.settings(), entrants.len());
        let most = self.combat.grid.map_or(MOST_ON_A_SIDE, |grid| (grid.rows * grid.columns) as usize / 2);
        let at_once = if self.combat.has(UnitNumber::EntryTime) {
            0
        } else {
            count.min(self.combat.slots[side as usize])
        };
        if at_once > most {
            return Err(setup.fault_in(
                rows,
                format!("There are {at_once} units at once, and a side has room for {most}."),
            ));
        }
        let mut cells: Vec<Cell> = self.cells[side as usize].iter().copied().take(count).collect();
        let others = self.combat.grid.into_iter().flat_map(|grid| grid.cells_from(side));
        let others: Vec<Cell> = others
            .filter(|it| !cells.contains(it) && !self.cells[side.other() as usize].contains(it))
            .take(count)
            .collect();
        cells.extend(others);
        let cells = cells.into_iter().cycle().chain(std::iter::repeat(Cell::default()));
        Ok(entrants
            .into_iter()
            .zip(cells)
            .map(|((row, entrant), cell)| Seat { row, entrant, cell })
            .collect())
    }
}

/// The cells that a scenario gives each side.
pub(super) fn read_cells(setup: &Setup<'_>, grid: super::Grid) -> Outcome<[Vec<Cell>; 2]> {
    let mut cells = [Vec::new(), Vec::new()];
    for side in [Side::Allies, Side::Enemies] {
        let setting = side.settings()[2];
        for text in setup.text(setting).split([',', ';']).map(str::trim).filter(|it| !it.is_empty()) {
            let number = |text: &str| text.trim().parse::<u16>().ok().map(|it| i32::from(it) - 1);
            let cell = text
                .split_once(':')
                .and_then(|(row, column)| Some(Cell { row: number(row)?, column: number(column)? }));
            let cell = cell.filter(|cell| grid.holds(*cell)).ok_or_else(|| {
                setup.fault_in(
                    setting,
                    format!(
                        "{text} is no cell. Write row:column, from 1:1 to {}:{}.",
                        grid.rows, grid.columns
                    ),
                )
            })?;
            if cells.iter().flatten().any(|other| *other == cell) {
                return Err(setup.fault_in(setting, format!("Two units stand on {text}.")));
            }
            cells[side as usize].push(cell);
        }
    }
    Ok(cells)
}
