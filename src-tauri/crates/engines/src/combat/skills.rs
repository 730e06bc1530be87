//! Skills, and using one.

use std::rc::Rc;

use prumo_formula::Row;
use prumo_sim::Outcome;

use super::actions::Action;
use super::events::Facts;
use super::roster::Roster;
use super::scene::{Dice, HookArgs};
use super::targets::Aim;
use super::triggers::On;
use super::unit::{Limits, Unit};
use super::{Combat, EventKind, Side, Status};
use crate::combat::declaration as role;

/// With a tag of its own, which is quicker to read than one hidden in a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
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

    /// The side among whose units on the field it chooses, if it does.
    #[inline]
    pub fn side_for(self, unit: &Unit) -> Option<Side> {
        match self {
            Self::Enemy(_) | Self::AllEnemies => Some(unit.side.other()),
            Self::Ally | Self::AllAllies => Some(unit.side),
            Self::Own | Self::FallenAlly | Self::BenchedAlly => None,
        }
    }

    /// A trigger may have a fallen unit use a skill on itself.
    #[inline]
    fn can_be(self, unit: &Unit, other: &Unit) -> bool {
        other.status.get() == self.status() || other.index == unit.index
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

impl Skill {
    pub fn is_one_hit(&self) -> bool {
        (self.hits, self.effects, self.radius) == (1, 0, 0.0) && self.summons.is_empty()
    }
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
        self.skills.push(skill.into());
        Ok(self.skills.len() - 1)
    }
}

/// One use of a skill. It goes on for as long as its user has the status that it began with.
struct Use<'u> {
    unit: &'u Unit,
    status: Status,
    skill: &'u Skill,
    target: Target,
    action: Option<&'u Action>,
}

impl Combat<'_> {
    /// For a trigger: at no cost, and on the target that the skill would choose unless one is given.
    pub(super) fn use_skill_freely(&mut self, unit: &Unit, main: Option<&Unit>, skill: usize) -> Outcome<()> {
        let level = || unit.kind.mapped.level(self.roster.setup.project);
        let leveled = self.roster.skills[skill].leveled.map(|row| (row, level()));
        let skill = leveled.map_or(Ok(skill), |(row, level)| self.roster.read_skill(row, level))?;
        let skill = Rc::clone(&self.roster.skills[skill]);
        let chosen = if main.is_none() { self.one_target(unit, skill.target, skill.reach)? } else { None };
        let needs_main = !skill.target.is_all() && skill.radius == 0.0 && skill.summons.is_empty();
        let main = main.or(chosen.as_deref()).filter(|it| !needs_main || skill.target.can_be(unit, it));
        main.map_or(Ok(()), |main| self.use_skill(unit, main, &skill, None))
    }

    /// Most skills are one hit, which takes far fewer steps.
    #[inline(always)]
    pub(super) fn use_chosen_skill(
        &mut self,
        [unit, main]: [&Unit; 2],
        skill: &Skill,
        action: &Action,
    ) -> Outcome<()> {
        if !action.is_one_hit {
            std::hint::cold_path();
            return self.use_skill(unit, main, skill, Some(action));
        }
        unit.count_use(skill.row_index);
        if unit.listens(On::SkillUsed) {
            self.react(On::SkillUsed, unit, main, Facts { skill: skill.row_index, ..Facts::default() })?;
            if !unit.is_fighting() || !action.target.can_be(unit, main) {
                return Ok(());
            }
        }
        unit.hit_number.set(1);
        self.hit(true, Some(&action.hits[0]), HookArgs::about(unit, main, skill.row_index)).map(drop)
    }

    #[inline(never)]
    pub(super) fn use_skill(
        &mut self,
        unit: &Unit,
        main: &Unit,
        skill: &Skill,
        action: Option<&Action>,
    ) -> Outcome<()> {
        let (row_index, target) = (skill.row_index, action.map_or(skill.target, |it| it.target));
        let used = Use { unit, status: unit.status.get(), skill, target, action };
        unit.count_use(row_index);
        self.note(unit, main, |roster| EventKind::Uses { skill: roster.title(row_index) });
        self.fire(On::SkillUsed, unit, main, Facts { skill: row_index, ..Facts::default() })?;
        if target.is_all() || (skill.radius > 0.0 && self.grid.is_some()) {
            self.hit_all(&used, main)?;
        } else {
            self.hit_with(&used, main, false)?;
        }
        if !skill.summons.is_empty() && unit.status.get() == used.status {
            self.summon(unit, &skill.summons)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn hit_all(&mut self, used: &Use<'_>, main: &Unit) -> Outcome<()> {
        let &Use { unit, skill, target, .. } = used;
        let around = if target == Target::Own { Target::Ally } else { target };
        let mut others = self.gather(unit, around, if target.is_all() { skill.reach } else { f64::INFINITY });
        others.retain(|it| it.index != main.index && (target.is_all() || main.is_within(it, skill.radius)));
        self.hit_with(used, main, false)?;
        others.iter().try_for_each(|other| self.hit_with(used, other, true))?;
        self.candidates = others;
        Ok(())
    }

    fn inflict(&mut self, unit: &Unit, target: &Unit, skill: &Skill) -> Outcome<()> {
        if skill.chance_of_effects >= 1.0 || self.throw(unit, Dice::Effect) < skill.chance_of_effects {
            self.put_on(unit, target, skill.effects)
        } else {
            Ok(())
        }
    }

    /// Makes a skill's hits on one target, and on those that it then turns to.
    #[inline(never)]
    fn hit_with(&mut self, used: &Use<'_>, first: &Unit, is_secondary: bool) -> Outcome<()> {
        let &Use { unit, status, skill, target, action } = used;
        let (mut next, mut has_hit) = (None::<Rc<Unit>>, skill.hits == 0);
        for number in 1..skill.hits + 1 {
            let other = next.as_deref().unwrap_or(first);
            if unit.status.get() != status || !target.can_be(unit, other) {
                break;
            }
            unit.hit_number.set(number);
            let args = HookArgs { is_secondary, ..HookArgs::about(unit, other, skill.row_index) };
            let landed = self.hit(true, action.map(|it| &it.hits[usize::from(is_secondary)]), args)?;
            has_hit |= landed.has_hit;
            if landed.retargets && !is_secondary && number < skill.hits {
                let Some(found) = self.retarget(used)? else { break };
                if found.index != other.index && std::mem::take(&mut has_hit) {
                    self.inflict(unit, other, skill)?;
                }
                next = Some(found);
            }
        }
        if has_hit && skill.effects != 0 {
            self.inflict(unit, next.as_deref().unwrap_or(first), skill)
        } else {
            Ok(())
        }
    }

    /// The skill is paid for, so its condition now only says whom it prefers.
    #[inline(never)]
    fn retarget(&mut self, &Use { unit, skill, target, action, .. }: &Use<'_>) -> Outcome<Option<Rc<Unit>>> {
        match action.map(|it| self.target_for(unit, it)).transpose()?.flatten() {
            Some((preferred, _)) => Ok(Some(preferred)),
            None => self.one_target(unit, target, skill.reach),
        }
    }
}
