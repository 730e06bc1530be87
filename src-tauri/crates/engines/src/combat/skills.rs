//! Skills, and using one.

use prumo_formula::Row;
use prumo_sim::Outcome;

use super::actions::Action;
use super::events::Facts;
use super::roster::Roster;
use super::scene::{Dice, HookArgs};
use super::targets::Aim;
use super::triggers::On;
use super::unit::Limits;
use super::{Combat, EventKind, Status};
use crate::combat::declaration as role;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    /// Without an aim, as the basic attack's.
    Enemy(Option<Aim>),
    AllEnemies,
    Own,
    Ally,
    AllAllies,
    FallenAlly,
    BenchedAlly,
}

pub(super) const TARGETS: [(&str, Target); 10] = [
    ("enemy", Target::Enemy(None)),
    ("first_enemy", Target::Enemy(Some(Aim::First))),
    ("weakest_enemy", Target::Enemy(Some(Aim::LeastHp))),
    ("random_enemy", Target::Enemy(Some(Aim::Random))),
    ("all_enemies", Target::AllEnemies),
    ("self", Target::Own),
    ("ally", Target::Ally),
    ("all_allies", Target::AllAllies),
    ("fallen_ally", Target::FallenAlly),
    ("benched_ally", Target::BenchedAlly),
];

impl Target {
    pub fn has_usual_aim(self) -> bool {
        matches!(self, Self::Enemy(None) | Self::AllEnemies)
    }

    pub fn is_friendly(self) -> bool {
        !matches!(self, Self::Enemy(_) | Self::AllEnemies)
    }

    pub fn is_all(self) -> bool {
        matches!(self, Self::AllEnemies | Self::AllAllies)
    }

    /// What its targets must be.
    pub fn status(self) -> Status {
        match self {
            Self::FallenAlly => Status::Fallen,
            Self::BenchedAlly => Status::Benched,
            _ => Status::Fighting,
        }
    }
}

#[derive(Debug)]
pub(super) struct Skill {
    pub row_index: usize,
    /// Its row, if it is another skill at each level of its user.
    leveled: Option<Row>,
    pub target: Target,
    pub limits: Limits,
    pub cost: f64,
    /// The variable that pays.
    pub resource: usize,
    pub hits: u32,
    pub reach: f64,
    radius: f64,
    pub effects: usize,
    chance_of_effects: f64,
    pub summons: Vec<Row>,
}

impl Roster<'_> {
    /// `level` is its user's.
    pub(super) fn read_skill(&mut self, row: Row, level: Option<f64>) -> Outcome<usize> {
        let ((index, mapped), project) = (self.add_row_for(row, level)?, self.setup.project);
        if let Some(known) = self.skills.iter().position(|skill| skill.row_index == index) {
            return Ok(known);
        }
        self.check_cells_of(&mapped)?;
        let number = |role| mapped.number(project, role, 0.0);
        let (hits, summons) =
            (number(&role::HITS)?.unwrap_or(1.0), mapped.rows(&self.setup, &role::SUMMONS, None)?);
        if hits > 1000.0 {
            return Err(mapped.fault(project, &role::HITS, "This can be at most 1000."));
        }
        let usual = if summons.is_empty() { Target::Enemy(None) } else { Target::Own };
        let skill = Skill {
            row_index: index,
            leveled: self.setup.needs_level(row)?.then_some(row),
            target: mapped.choice(project, &role::TARGET, &TARGETS)?.unwrap_or(usual),
            limits: self.limits(&mapped)?,
            // A rule for the cost may keep something else than a number in that column.
            cost: if self.setup.rule("cost")?.is_some() {
                number(&role::COST).unwrap_or(None)
            } else {
                number(&role::COST)?
            }
            .unwrap_or(0.0),
            resource: self.resource_of(&mapped)?,
            hits: hits.round() as u32,
            reach: number(&role::REACH)?.unwrap_or(f64::INFINITY),
            radius: number(&role::RADIUS)?.unwrap_or(0.0),
            effects: self.effects_of(&mapped, &role::EFFECTS)?,
            chance_of_effects: number(&role::CHANCE_OF_EFFECTS)?.unwrap_or(1.0),
            summons,
        };
        self.skills.push(skill);
        Ok(self.skills.len() - 1)
    }
}

impl Combat<'_> {
    /// For a trigger: at no cost, and on the target that the skill would choose unless one is given.
    pub(super) fn use_skill_freely(&mut self, unit: usize, main: Option<usize>, skill: usize) -> Outcome<()> {
        let own = |row| {
            let level = self.roster.kinds[self.units[unit].kind].mapped.level(self.roster.setup.project);
            (row, level)
        };
        let leveled = self.roster.skills[skill].leveled.map(own);
        let skill = leveled.map_or(Ok(skill), |(row, level)| self.roster.read_skill(row, level))?;
        let Skill { target, reach, .. } = self.roster.skills[skill];
        let main = main.map_or_else(|| self.one_target(unit, target, reach), |it| Ok(Some(it)))?;
        main.map_or(Ok(()), |main| self.use_skill(unit, main, skill, target, None))
    }

    #[inline(always)]
    pub(super) fn use_skill(
        &mut self,
        unit: usize,
        main: usize,
        skill: usize,
        target: Target,
        action: Option<&Action>,
    ) -> Outcome<()> {
        let (&Skill { row_index, radius, .. }, status) =
            (&self.roster.skills[skill], self.units[unit].status);
        self.units[unit].stats_of(row_index).uses += 1.0;
        self.note(unit, main, |roster| EventKind::Uses { skill: roster.title(row_index) });
        self.fire(On::SkillUsed, unit, main, Facts { skill: row_index, ..Facts::default() })?;
        let has_area = radius > 0.0 && self.grid.is_some();
        if target.is_all() || has_area {
            self.hit_all([unit, main], skill, (target, action), status)?;
        } else {
            self.hit_with(HookArgs::about(unit, main, row_index), skill, (target, action), status)?;
        }
        if !self.roster.skills[skill].summons.is_empty() && self.units[unit].status == status {
            self.summon(unit, &self.roster.skills[skill].summons.clone())?;
        }
        Ok(())
    }

    #[inline(never)]
    fn hit_all(
        &mut self,
        [unit, main]: [usize; 2],
        skill: usize,
        chosen: (Target, Option<&Action>),
        status: Status,
    ) -> Outcome<()> {
        let (&Skill { row_index, reach, radius, .. }, target) = (&self.roster.skills[skill], chosen.0);
        let around = if target == Target::Own { Target::Ally } else { target };
        let mut targets = self.gather(unit, around, if target.is_all() { reach } else { f64::INFINITY });
        targets.retain(|other| *other != main && (target.is_all() || self.is_within(main, *other, radius)));
        for &other in [main].iter().chain(&targets) {
            self.hit_with(
                HookArgs { is_secondary: other != main, ..HookArgs::about(unit, other, row_index) },
                skill,
                chosen,
                status,
            )?;
        }
        self.candidates = targets;
        Ok(())
    }

    fn inflict(&mut self, unit: usize, target: usize, skill: usize) -> Outcome<()> {
        let Skill { effects, chance_of_effects: chance, .. } = self.roster.skills[skill];
        if chance >= 1.0 || self.throw(unit, Dice::Effect) < chance {
            self.put_on(unit, target, effects)
        } else {
            Ok(())
        }
    }

    /// Makes a skill's hits on one target, for as long as its user has the status that it began with.
    fn hit_with(
        &mut self,
        mut args: HookArgs,
        skill: usize,
        (target, action): (Target, Option<&Action>),
        status: Status,
    ) -> Outcome<()> {
        let Skill { hits, effects, reach, .. } = self.roster.skills[skill];
        let (unit, mut has_hit) = (args.units[0], hits == 0);
        for number in 1..=hits {
            let other = args.units[1];
            // A trigger may have a fallen unit use a skill on itself.
            if self.units[unit].status != status
                || (self.units[other].status != target.status() && other != unit)
            {
                break;
            }
            self.units[unit].hit_number = number;
            let landed = self.hit(&args)?;
            has_hit |= landed.has_hit;
            if landed.retargets && !args.is_secondary && number < hits {
                // The skill is paid for, so its condition now only says whom it prefers.
                let next = match action.map(|it| self.target_for(unit, it)).transpose()?.flatten() {
                    Some((preferred, _)) => Some(preferred),
                    None => self.one_target(unit, target, reach)?,
                };
                let Some(next) = next else { break };
                if next != other && std::mem::take(&mut has_hit) {
                    self.inflict(unit, other, skill)?;
                }
                args.units[1] = next;
            }
        }
        if has_hit && effects != 0 { self.inflict(unit, args.units[1], skill) } else { Ok(()) }
    }
}
