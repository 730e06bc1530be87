//! Skills, and the ordered table of actions by which a unit chooses among them.

use prumo_formula::Row;
use prumo_sim::{MappedRow, Outcome};

use super::roster::Roster;
use super::scene::{Dice, HookArgs};
use super::targets::Aim;
use super::{Combat, EventKind};
use crate::combat::declaration as role;

/// Living units on a side without a grid, summons included.
pub(super) const MOST_ON_A_SIDE: usize = 8;
/// Units in one fight, the fallen included.
const MOST_UNITS: usize = 4096;

pub(crate) enum Chosen {
    Skill,
    /// On a target of the action table's choosing, or else on the usual one.
    Attack(Option<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Target {
    /// Without an aim, as the basic attack's.
    Enemy(Option<Aim>),
    AllEnemies,
    Own,
    Ally,
    AllAllies,
    FallenAlly,
}

const TARGETS: [(&str, Target); 8] = [
    ("enemy", Target::Enemy(None)),
    ("weakest_enemy", Target::Enemy(Some(Aim::LeastHp))),
    ("random_enemy", Target::Enemy(Some(Aim::Random))),
    ("all_enemies", Target::AllEnemies),
    ("self", Target::Own),
    ("ally", Target::Ally),
    ("all_allies", Target::AllAllies),
    ("fallen_ally", Target::FallenAlly),
];

#[derive(Clone, Copy, Debug)]
struct Limits {
    cooldown: f64,
    uses: f64,
}

#[derive(Debug)]
pub(super) struct Skill {
    row_index: usize,
    target: Target,
    limits: Limits,
    cost: f64,
    hits: u32,
    reach: f64,
    radius: f64,
    effects: usize,
    pub summons: Vec<Row>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Action {
    row_index: usize,
    /// The indexes of the skill and of its timer, which all the unit's actions of that skill share.
    skill: Option<(usize, usize)>,
    target: Target,
    limits: Limits,
    chance: f64,
}

impl Roster<'_> {
    fn limits(&self, mapped: &MappedRow) -> Outcome<Limits> {
        let number = |role| mapped.number(self.setup.project, role, 0.0);
        Ok(Limits {
            cooldown: number(&role::COOLDOWN)?.unwrap_or(0.0),
            uses: number(&role::USES)?.unwrap_or(f64::INFINITY),
        })
    }

    fn read_skill(&mut self, row: Row) -> Outcome<usize> {
        let ((index, mapped), project) = (self.add_row(row)?, self.setup.project);
        if let Some(known) = self.skills.iter().position(|skill| skill.row_index == index) {
            return Ok(known);
        }
        let number = |role| mapped.number(project, role, 0.0);
        let (hits, summons) =
            (number(&role::HITS)?.unwrap_or(1.0), mapped.rows(&self.setup, &role::SUMMONS, None)?);
        if hits > 1000.0 {
            return Err(mapped.fault(project, &role::HITS, "This can be at most 1000."));
        }
        let usual = if summons.is_empty() { Target::Enemy(None) } else { Target::Own };
        let skill = Skill {
            row_index: index,
            target: mapped.choice(project, &role::TARGET, &TARGETS)?.unwrap_or(usual),
            limits: self.limits(&mapped)?,
            // A rule for the cost may keep something else than a number in that column.
            cost: if self.setup.rule("cost")?.is_some() {
                number(&role::COST).unwrap_or(None)
            } else {
                number(&role::COST)?
            }
            .unwrap_or(0.0),
            hits: hits.round() as u32,
            reach: number(&role::REACH)?.unwrap_or(f64::INFINITY),
            radius: number(&role::RADIUS)?.unwrap_or(0.0),
            effects: self.effects_of(&mapped, &role::EFFECTS)?,
            summons,
        };
        self.skills.push(skill);
        Ok(self.skills.len() - 1)
    }

    pub(super) fn read_actions(&mut self, unit: &MappedRow) -> Outcome<Vec<Action>> {
        let (project, home) = (self.setup.project, Some(("skills", self.skill_table)));
        let (rows, mut actions) = (unit.rows(&self.setup, &role::SKILLS, home)?, Vec::<Action>::new());
        for row in &rows {
            let (index, mapped) = self.add_row(*row)?;
            let names_skill =
                mapped.name_for(project, &role::SKILL).is_some() && Some(row.table) != self.skill_table;
            let skill = if names_skill {
                mapped.rows(&self.setup, &role::SKILL, home)?.first().copied()
            } else {
                Some(*row)
            };
            let skill = skill.map(|row| self.read_skill(row)).transpose()?;
            let shared = actions.iter().find_map(|it| it.skill.filter(|(other, _)| Some(*other) == skill));
            let mut action = Action {
                row_index: index,
                skill: shared.or(skill.map(|skill| (skill, rows.len() + actions.len()))),
                target: skill.map_or(Target::Enemy(None), |skill| self.skills[skill].target),
                limits: Limits { cooldown: 0.0, uses: f64::INFINITY },
                chance: 1.0,
            };
            if names_skill {
                action.target = mapped.choice(project, &role::TARGET, &TARGETS)?.unwrap_or(action.target);
                action.limits = self.limits(&mapped)?;
                action.chance = mapped.number(project, &role::ACTION_CHANCE, 0.0)?.unwrap_or(1.0);
            }
            actions.push(action);
        }
        Ok(actions)
    }
}

enum Attempt {
    Taken(Chosen),
    LacksMana,
    Passed,
}

impl Combat<'_> {
    /// Uses a skill, if the unit has one that it can and wants to.
    #[inline(always)]
    pub fn choose(&mut self, unit: usize) -> Outcome<Chosen> {
        if self.units[unit].timers.is_empty() {
            Ok(Chosen::Attack(None))
        } else {
            self.go_through_actions(unit)
        }
    }

    fn go_through_actions(&mut self, unit: usize) -> Outcome<Chosen> {
        let (count, first) = (self.units[unit].timers.len() / 2, self.units[unit].next_in_rotation);
        for at in (first..count).chain(0..first) {
            match self.attempt(unit, at)? {
                Attempt::Taken(chosen) => {
                    self.units[unit].next_in_rotation = if self.rotates { (at + 1) % count } else { 0 };
                    return Ok(chosen);
                }
                // Or a cheap skill would keep a dear one from ever having its turn.
                Attempt::LacksMana if self.rotates => break,
                _ => {}
            }
        }
        Ok(Chosen::Attack(None))
    }

    fn is_ready(&self, unit: usize, timer: usize, limits: Limits) -> bool {
        let timer = self.units[unit].timers[timer];
        timer.used < limits.uses && !self.arithmetic.less(self.clock(unit), timer.ready_at)
    }

    fn start_timer(&mut self, unit: usize, timer: usize, limits: Limits) {
        let ready_at = self.clock(unit) + limits.cooldown;
        let timer = &mut self.units[unit].timers[timer];
        (timer.used, timer.ready_at) = (timer.used + 1.0, ready_at);
    }

    fn attempt(&mut self, unit: usize, at: usize) -> Outcome<Attempt> {
        let action = self.roster.kinds[self.units[unit].kind].actions[at];
        if !self.is_ready(unit, at, action.limits) {
            return Ok(Attempt::Passed);
        }
        let (mut spends, mut reach) = (0.0, f64::INFINITY);
        if let Some((skill, timer)) = action.skill {
            let Skill { row_index, limits, cost, reach: own_reach, ref summons, .. } =
                self.roster.skills[skill];
            let summons = !summons.is_empty();
            if !self.is_ready(unit, timer, limits) || (summons && !self.has_room(unit)) {
                return Ok(Attempt::Passed);
            }
            let [needs, own] = self.ask(|rules| &mut rules.cost, HookArgs::about(unit, unit, row_index))?;
            let needs = if needs.is_nan() { cost } else { needs };
            if self.arithmetic.less(self.units[unit].mana, needs) {
                return Ok(Attempt::LacksMana);
            }
            (spends, reach) = (if own.is_nan() { needs } else { own }, own_reach);
        }
        if action.chance < 1.0 && self.throw(unit, Dice::Action) >= action.chance {
            return Ok(Attempt::Passed);
        }
        let Some(target) = self.target_for(unit, action, reach)? else { return Ok(Attempt::Passed) };
        self.start_timer(unit, at, action.limits);
        let Some((skill, timer)) = action.skill else {
            return Ok(Attempt::Taken(Chosen::Attack(Some(target))));
        };
        self.start_timer(unit, timer, self.roster.skills[skill].limits);
        self.units[unit].gain_mana(-spends, self.arithmetic);
        self.use_skill(unit, target, skill, action.target).map(|()| Attempt::Taken(Chosen::Skill))
    }

    fn has_room(&mut self, unit: usize) -> bool {
        let fits = match self.grid {
            Some(grid) => self.living[0].len() + self.living[1].len() < (grid.rows * grid.columns) as usize,
            None => self.living[self.units[unit].side as usize].len() < MOST_ON_A_SIDE,
        };
        // A full grid is the game's own limit; the others are the engine's.
        if self.count >= MOST_UNITS || (!fits && self.grid.is_none()) {
            self.cap = Some(&role::UNITS_CAP);
        }
        fits && self.count < MOST_UNITS
    }

    fn gather(&mut self, unit: usize, target: Target, reach: f64) -> Vec<usize> {
        let (mut all, side) = (std::mem::take(&mut self.candidates), self.units[unit].side);
        all.clear();
        match target {
            Target::Own => all.push(unit),
            Target::Enemy(_) | Target::AllEnemies => all.extend(self.enemies_of(unit)),
            Target::Ally | Target::AllAllies => all.extend(&self.living[side as usize]),
            Target::FallenAlly => {
                all.extend(
                    (0..self.count).filter(|it| self.units[*it].side == side && !self.units[*it].is_alive()),
                );
            }
        }
        all.retain(|other| self.is_within(unit, *other, reach));
        all
    }

    /// The best of those on whom the condition holds.
    fn target_for(&mut self, unit: usize, action: Action, reach: f64) -> Outcome<Option<usize>> {
        let aim = match action.target {
            Target::Enemy(aim) => aim.unwrap_or(self.aim),
            Target::AllEnemies => self.aim,
            _ => Aim::MostWounded,
        };
        let mut candidates = self.gather(unit, action.target, reach);
        let chosen = loop {
            let Some(best) = self.aim_at(unit, &candidates, aim) else { break None };
            if !self.rules.ready.is_given()
                || self.ask(|rules| &mut rules.ready, HookArgs::about(unit, best, action.row_index))? != [0.0]
            {
                break Some(best);
            }
            candidates.retain(|other| *other != best);
        };
        self.candidates = candidates;
        Ok(chosen)
    }

    fn use_skill(&mut self, unit: usize, main: usize, skill: usize, target: Target) -> Outcome<()> {
        let Skill { row_index, hits, reach, radius, effects, .. } = self.roster.skills[skill];
        self.units[unit].stats_of(row_index).uses += 1.0;
        self.note(unit, main, |roster| EventKind::Uses { skill: roster.name(row_index) });
        let hits_all = matches!(target, Target::AllEnemies | Target::AllAllies);
        let around = if target == Target::Own { Target::Ally } else { target };
        let mut targets = self.gather(unit, around, if hits_all { reach } else { f64::INFINITY });
        let has_area = radius > 0.0 && self.grid.is_some();
        targets.retain(|other| {
            *other != main && (hits_all || (has_area && self.is_within(main, *other, radius)))
        });
        targets.insert(0, main);
        for &other in &targets {
            let args = HookArgs { is_secondary: other != main, ..HookArgs::about(unit, other, row_index) };
            let mut has_hit = hits == 0;
            for _ in 0..hits {
                if self.units[unit].is_alive()
                    && self.units[other].is_alive() != (target == Target::FallenAlly)
                {
                    let hit = self.ask(|rules| &mut rules.skill_hit, args)?;
                    has_hit |= self.land(unit, other, row_index, &hit)?;
                }
            }
            if has_hit {
                self.put_on(unit, other, effects)?;
            }
        }
        self.candidates = targets;
        for at in 0..self.roster.skills[skill].summons.len() {
            if self.units[unit].is_alive() && self.has_room(unit) {
                let entrant = self.roster.plain_entrant(self.roster.skills[skill].summons[at])?;
                self.enter(self.units[unit].side, &entrant, self.units[unit].cell, true)?;
            }
        }
        Ok(())
    }
}
