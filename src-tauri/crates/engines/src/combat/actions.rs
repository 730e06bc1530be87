//! The ordered table of actions by which a unit chooses among its skills.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use prumo_formula::Test;
use prumo_sim::{MappedRow, Outcome};

use super::calls::Binding;
use super::costs::{FixedPrice, Price};
use super::declaration as role;
use super::roster::{NO_ROW, Roster};
use super::skills::{Skill, TARGETS, Target};
use super::unit::Limits;

#[derive(Debug)]
pub(super) struct Action {
    /// Its place among its unit's, which is that of its timer too.
    pub place: usize,
    pub row_index: usize,
    pub skill: Option<Rc<Skill>>,
    /// The place of its skill's timer, which all the unit's actions of that skill share.
    pub skill_timer: usize,
    pub target: Target,
    pub reach: f64,
    pub limits: Limits,
    /// It or its skill has a cooldown or a number of uses, or summons.
    pub is_limited: bool,
    pub chance: f64,
    pub prices: RefCell<Vec<Price>>,
    /// The prices are known to be always the same.
    pub is_priced: Cell<bool>,
    /// Where its price and its condition are all that can keep a unit from it.
    pub price: OnceCell<FixedPrice>,
    /// It is one hit on one target, and no more.
    pub is_one_hit: bool,
    pub only_target: OnlyTarget,
    pub ready: Binding,
    /// By the target's kind, as a binding is: the condition, where it is one test.
    pub tests: [Cell<Option<Test>>; 16],
    pub score: Binding,
    /// On its main target, and on the others.
    pub hits: [Binding; 2],
}

/// A target that leaves no choice to make.
#[derive(Clone, Copy, Debug)]
pub(super) enum OnlyTarget {
    /// Wherever it stands, if it is the only one.
    Enemy,
    Own,
    None,
}

impl Action {
    pub fn is_unconditional(&self) -> bool {
        !self.is_limited && self.chance >= 1.0
    }
}

impl Roster<'_> {
    pub(super) fn read_actions(&mut self, unit: &MappedRow) -> Outcome<Vec<Action>> {
        let (project, home) = (self.setup.project, Some(("skills", self.skill_table)));
        let (rows, mut actions) = (unit.rows(&self.setup, &role::SKILLS, home)?, Vec::<Action>::new());
        let (level, is_scored) = (unit.level(project), self.setup.rule("action_score")?.is_some());
        for (place, row) in rows.iter().enumerate() {
            let (index, mapped) = self.add_row_for(*row, level)?;
            let names_skill =
                mapped.name_for(project, &role::SKILL).is_some() && Some(row.table) != self.skill_table;
            let skill = if names_skill {
                mapped.rows(&self.setup, &role::SKILL, home)?.first().copied()
            } else {
                Some(*row)
            };
            let skill = skill.map(|row| self.read_skill(row, level)).transpose()?;
            let own = skill.map(|skill| &self.skills[skill]);
            let is_same = |it: &Action| it.skill.as_ref().zip(own).is_some_and(|(a, b)| Rc::ptr_eq(a, b));
            let mut action = Action {
                place,
                row_index: index,
                skill: own.cloned(),
                skill_timer: rows.len() + actions.iter().position(is_same).unwrap_or(place),
                target: own.map_or(Target::Enemy(None), |it| it.target),
                reach: own.map_or(f64::INFINITY, |it| it.reach),
                limits: Limits::NONE,
                is_limited: own.is_some_and(|it| it.limits != Limits::NONE || !it.summons.is_empty()),
                chance: 1.0,
                prices: RefCell::default(),
                is_priced: Cell::default(),
                price: OnceCell::new(),
                is_one_hit: own.is_some_and(|it| it.is_one_hit()),
                only_target: OnlyTarget::None,
                ready: Binding::default(),
                tests: Default::default(),
                score: Binding::default(),
                hits: Default::default(),
            };
            if names_skill {
                self.named_skills.insert(index, own.map_or(NO_ROW, |it| it.row_index));
                action.target = mapped.choice(project, &role::TARGET, &TARGETS)?.unwrap_or(action.target);
                action.limits = self.limits(&mapped)?;
                action.is_limited |= action.limits != Limits::NONE;
                action.chance = mapped.number(project, &role::ACTION_CHANCE, 0.0)?.unwrap_or(1.0);
            }
            action.is_one_hit &= !action.target.is_all();
            action.only_target = match action.target {
                Target::Enemy(_) if !is_scored && action.reach == f64::INFINITY => OnlyTarget::Enemy,
                Target::Own if !is_scored => OnlyTarget::Own,
                _ => OnlyTarget::None,
            };
            actions.push(action);
        }
        Ok(actions)
    }
}
