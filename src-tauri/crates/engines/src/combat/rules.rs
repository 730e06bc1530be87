//! Calls the rules of a fight. Each is planned once for a pair of kinds and a skill.

use prumo_formula::{Error, Output, number_text};
use prumo_sim::{Outcome, Rule};

use super::Combat;
use super::roster::NO_ROW;
use super::scene::{Dice, HookArgs, Scene};

/// The most attacks or steps that a unit can make in one turn.
pub(super) const MOST_IN_A_TURN: f64 = 1000.0;

pub(super) const HIT: [Output; 10] = [
    Output::number("damage", 0.0),
    Output::number("heal", 0.0),
    Output::number("attacker_heal", 0.0),
    Output::number("attacker_damage", 0.0),
    Output::number("attacker_mana", 0.0),
    Output::number("defender_mana", 0.0),
    Output::token("effects"),
    Output::token("attacker_effects"),
    Output::truth("critical"),
    Output::truth("missed"),
];

prumo_sim::rules! {
    Rule();
    hit: 10 = const { &HIT };
    skill_hit: 10 = const { &HIT };
    attacks: 1 = const { &[Output::number("attacks", 1.0)] };
    initiative: 1 = const { &[Output::number("initiative", 0.0)] };
    interval: 1 = const { &[Output::number("interval", 1.0)] };
    range: 1 = const { &[Output::number("range", 1.0)] };
    steps: 1 = const { &[Output::number("steps", 1.0)] };
    upkeep: 2 = const { &[Output::number("heal", 0.0), Output::number("mana", 0.0)] };
    ready: 1 = const { &[Output::truth("ready")] };
    cost: 2 = const { &[Output::number("needs", f64::NAN), Output::number("spends", f64::NAN)] };
    pulse: 3 = const { &[Output::number("damage", 0.0), Output::number("heal", 0.0), Output::number("mana", 0.0)] };
    combine: 1 = const { &[Output::number("value", 0.0)] };
}

impl<'a> Combat<'a> {
    /// The rule, and the scene that it is to be run on.
    #[inline(always)]
    pub(super) fn staged<'s, const N: usize>(
        &'s mut self,
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>,
        args: &'s HookArgs,
    ) -> (&'s mut Rule<'a, N>, Scene<'s, 'a>) {
        let rule = rule(&mut self.rules);
        let (roster, units, living) = (&mut self.roster, self.units.as_mut_slice(), &self.living);
        let scene = Scene { roster, units, living, time: self.time, rule: rule.name, args };
        (rule, scene)
    }

    /// A plan that fails gives no cause: the fight is then played again plainly, to find it.
    #[inline(always)]
    pub(super) fn ask<const N: usize>(
        &mut self,
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>,
        args: HookArgs,
    ) -> Outcome<[f64; N]> {
        let own = rule(&mut self.rules);
        if !own.is_given() {
            return Ok(own.defaults);
        }
        if self.is_plain {
            return self.ask_plainly(rule, &args);
        }
        let (rule, mut scene) = self.staged(rule, &args);
        rule.run(scene.key(), &mut scene)
    }

    /// A rule's answer, if it is always the same.
    pub(super) fn constant<const N: usize>(
        &mut self,
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>,
        args: &HookArgs,
    ) -> Option<[f64; N]> {
        let (rule, mut scene) = self.staged(rule, args);
        if rule.is_given() { rule.plan(scene.key(), &mut scene)?.constant() } else { Some(rule.defaults) }
    }

    #[inline(never)]
    fn ask_plainly<const N: usize>(
        &mut self,
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>,
        args: &HookArgs,
    ) -> Outcome<[f64; N]> {
        let (project, explains) =
            (self.roster.setup.project, self.log.as_ref().is_some_and(|log| log.explains_next()));
        let (rule, mut scene) = self.staged(rule, args);
        let call = if explains { rule.call(&mut scene) } else { None };
        let trace = call.map(|call| {
            // The trace takes random numbers, which the real call must take again.
            let drawn = scene.units[args.units[0]].drawn.clone();
            let trace = call.trace(project, &mut scene);
            scene.units[args.units[0]].drawn = drawn;
            (rule.name, trace)
        });
        let outputs = rule.run_as_written(&mut scene);
        if let (Some(log), Some(_)) = (&mut self.log, &trace) {
            log.trace = trace;
        }
        outputs
    }

    pub(super) fn name_of(&self, unit: usize) -> &arcstr::ArcStr {
        &self.roster.kinds[self.units[unit].kind].mapped.name
    }

    pub fn fault(&self, rule: &str, unit: usize, error: Error) -> Error {
        self.roster.setup.in_rule(error, rule, self.name_of(unit))
    }

    #[inline(always)]
    pub fn throw(&mut self, unit: usize, dice: Dice) -> f64 {
        self.units[unit].random(dice as usize, self.roster.streams.all[dice as usize])
    }

    /// The whole part, and one more by the chance that the fraction gives.
    #[inline]
    fn times(&mut self, rule: &str, unit: usize, rate: f64, dice: Dice) -> Outcome<u32> {
        if rate > MOST_IN_A_TURN {
            let cause = format!("This can be at most {MOST_IN_A_TURN}, but is {}.", number_text(rate));
            return Err(self.fault(rule, unit, Error::new(cause)));
        }
        let whole = rate as u32;
        let fraction = rate - f64::from(whole);
        Ok(whole + u32::from(fraction > 0.0 && self.throw(unit, dice) < fraction))
    }

    #[inline]
    pub(super) fn attacks(&mut self, unit: usize) -> Outcome<u32> {
        let [rate] = self.ask(|rules| &mut rules.attacks, HookArgs::about(unit, unit, NO_ROW))?;
        self.times("attacks", unit, rate, Dice::Attacks)
    }

    pub fn steps(&mut self, unit: usize) -> Outcome<u32> {
        let [rate] = self.ask(|rules| &mut rules.steps, HookArgs::about(unit, unit, NO_ROW))?;
        self.times("steps", unit, rate, Dice::Steps)
    }

    pub fn range(&mut self, unit: usize) -> Outcome<f64> {
        Ok(self.ask(|rules| &mut rules.range, HookArgs::about(unit, unit, NO_ROW))?[0])
    }

    pub fn interval(&mut self, unit: usize) -> Outcome<f64> {
        Ok(self.ask(|rules| &mut rules.interval, HookArgs::about(unit, unit, NO_ROW))?[0])
    }

    pub fn initiative(&mut self, unit: usize) -> Outcome<f64> {
        Ok(self.ask(|rules| &mut rules.initiative, HookArgs::about(unit, unit, NO_ROW))?[0])
    }

    #[inline]
    pub fn has_initiative(&self) -> bool {
        self.rules.initiative.is_given()
    }

    #[inline]
    pub fn has_upkeep(&self) -> bool {
        self.rules.upkeep.is_given()
    }
}
