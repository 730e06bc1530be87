//! Asks the project's rules. Each is planned once for a pair of kinds and a skill.

use prumo_formula::{Call, Error, Output, Plan, Program, number_text};
use prumo_model::engine::Word;

use super::Combat;
use super::roster::NO_PART;
use super::scene::{Dice, HookArgs, Scene};
use prumo_sim::{Outcome, Setup};

/// Of attacks or steps in one turn.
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

pub(super) struct Rule<'a, const N: usize> {
    name: &'static str,
    program: Option<&'a Program>,
    inputs: &'static [Word],
    outputs: &'static [Output; N],
    /// The answer where the project gives no rule.
    otherwise: [f64; N],
    /// By the first unit's kind, the second's, and the subject.
    places: Vec<Vec<Vec<Option<u32>>>>,
    plans: Vec<Plan<'a, N>>,
}

macro_rules! rules {
    ($($name:ident: $count:literal = $outputs:expr;)*) => {
        pub(super) struct Rules<'a> {
            $(pub $name: Rule<'a, $count>,)*
        }

        impl<'a> Rules<'a> {
            pub fn new(setup: &Setup<'a>) -> Outcome<Self> {
                Ok(Self { $($name: Rule::new(setup, stringify!($name), const { &$outputs })?,)* })
            }
        }
    };
}

rules! {
    hit: 10 = HIT;
    skill_hit: 10 = HIT;
    attacks: 1 = [Output::number("attacks", 1.0)];
    initiative: 1 = [Output::number("initiative", 0.0)];
    interval: 1 = [Output::number("interval", 1.0)];
    range: 1 = [Output::number("range", 1.0)];
    steps: 1 = [Output::number("steps", 1.0)];
    upkeep: 2 = [Output::number("heal", 0.0), Output::number("mana", 0.0)];
    ready: 1 = [Output::truth("ready")];
    cost: 2 = [Output::number("needs", f64::NAN), Output::number("spends", f64::NAN)];
    pulse: 3 = [Output::number("damage", 0.0), Output::number("heal", 0.0), Output::number("mana", 0.0)];
    combine: 1 = [Output::number("value", 0.0)];
}

fn grown<T: Default>(list: &mut Vec<T>, at: usize) -> &mut T {
    list.resize_with(list.len().max(at + 1), T::default);
    &mut list[at]
}

impl<'a, const N: usize> Rule<'a, N> {
    fn new(setup: &Setup<'a>, name: &'static str, outputs: &'static [Output; N]) -> Outcome<Self> {
        let setting = setup.scenario.engine().setting(name);
        let program = if setting.is_some() { setup.rule(name)? } else { None };
        Ok(Self {
            name,
            program,
            inputs: setting.map_or(&[], |it| it.inputs()),
            outputs,
            otherwise: outputs.each_ref().map(|it| it.otherwise()),
            places: Vec::new(),
            plans: Vec::new(),
        })
    }

    #[inline]
    pub fn is_given(&self) -> bool {
        self.program.is_some()
    }

    pub fn call(&self, scene: &mut Scene<'_, 'a>) -> Option<Call<'a, N>> {
        let inputs =
            self.inputs.iter().enumerate().map(|(place, (name, _))| scene.input(place, name)).collect();
        Some(Call { program: self.program?, inputs, outputs: self.outputs })
    }

    #[inline(always)]
    pub fn plan(&mut self, scene: &mut Scene<'_, 'a>) -> Option<&mut Plan<'a, N>> {
        let [first, second] = scene.asking.units;
        let (first, second) = (scene.units[first].kind, scene.units[second].kind);
        let key = [first, second, 2 * scene.asking.subject + usize::from(scene.asking.is_secondary)];
        let known = self.places.get(first).and_then(|it| *it.get(second)?.get(key[2])?);
        let place = known.or_else(|| self.add_plan(scene, key))?;
        self.plans.get_mut(place as usize)
    }

    #[cold]
    fn add_plan(&mut self, scene: &mut Scene<'_, 'a>, [first, second, subject]: [usize; 3]) -> Option<u32> {
        self.plans.push(Plan::new(self.call(scene)?, scene.cast.setup.project, scene));
        Some(
            *grown(grown(grown(&mut self.places, first), second), subject)
                .insert(self.plans.len() as u32 - 1),
        )
    }
}

impl<'a> Combat<'a> {
    /// The rule, and the scene that it is to be run on.
    #[inline(always)]
    pub(super) fn staged<'s, const N: usize>(
        &'s mut self,
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>,
        asking: &'s HookArgs,
    ) -> (&'s mut Rule<'a, N>, Scene<'s, 'a>) {
        let rule = rule(&mut self.rules);
        let (cast, units, living) = (&mut self.cast, self.units.as_mut_slice(), &self.living);
        let scene = Scene { cast, units, living, time: self.time, rule: rule.name, asking };
        (rule, scene)
    }

    /// A plan that fails gives no cause: the fight is then played again plainly, to find it.
    #[inline(always)]
    pub(super) fn ask<const N: usize>(
        &mut self,
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>,
        asking: HookArgs,
    ) -> Outcome<[f64; N]> {
        let own = rule(&mut self.rules);
        if !own.is_given() {
            return Ok(own.otherwise);
        }
        if self.is_plain {
            return self.ask_plainly(rule, &asking);
        }
        let (rule, mut scene) = self.staged(rule, &asking);
        let project = scene.cast.setup.project;
        rule.plan(&mut scene)
            .and_then(|plan| plan.run(project, &mut scene))
            .ok_or_else(|| Error::new("A rule failed."))
    }

    /// A rule's answer, if it is always the same.
    pub(super) fn constant<const N: usize>(
        &mut self,
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>,
        asking: &HookArgs,
    ) -> Option<[f64; N]> {
        let (rule, mut scene) = self.staged(rule, asking);
        if rule.is_given() { rule.plan(&mut scene)?.constant() } else { Some(rule.otherwise) }
    }

    #[inline(never)]
    fn ask_plainly<const N: usize>(
        &mut self,
        rule: impl for<'r> Fn(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>,
        asking: &HookArgs,
    ) -> Outcome<[f64; N]> {
        let (project, explains) =
            (self.cast.setup.project, self.log.as_ref().is_some_and(|log| log.explains_next()));
        let (rule, mut scene) = self.staged(rule, asking);
        let Some(call) = rule.call(&mut scene) else { return Ok([0.0; N]) };
        let (name, [first, second]) = (rule.name, asking.units);
        let trace = explains.then(|| {
            let drawn = scene.units[first].drawn.clone();
            let trace = call.trace(project, &mut scene);
            scene.units[first].drawn = drawn;
            trace
        });
        let answer = call.run(project, &mut scene);
        if let (Some(log), Some(trace)) = (&mut self.log, trace) {
            log.trace = Some((name, trace));
        }
        answer.map_err(|error| {
            let on = if first == second { String::new() } else { format!(" on {}", self.name_of(second)) };
            error.within(format!("{}, for {}{on}", self.cast.setup.place(name), self.name_of(first)))
        })
    }

    pub(super) fn name_of(&self, unit: usize) -> &arcstr::ArcStr {
        &self.cast.kinds[self.units[unit].kind].part.name
    }

    pub fn fault(&self, rule: &str, unit: usize, error: Error) -> Error {
        error.within(format!("{}, for {}", self.cast.setup.place(rule), self.name_of(unit)))
    }

    #[inline(always)]
    pub fn throw(&mut self, unit: usize, dice: Dice) -> f64 {
        self.units[unit].random(dice as usize, self.cast.streams[dice as usize].2)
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
        let [rate] = self.ask(|rules| &mut rules.attacks, HookArgs::about(unit, unit, NO_PART))?;
        self.times("attacks", unit, rate, Dice::Attacks)
    }

    pub fn steps(&mut self, unit: usize) -> Outcome<u32> {
        let [rate] = self.ask(|rules| &mut rules.steps, HookArgs::about(unit, unit, NO_PART))?;
        self.times("steps", unit, rate, Dice::Steps)
    }

    pub fn range(&mut self, unit: usize) -> Outcome<f64> {
        Ok(self.ask(|rules| &mut rules.range, HookArgs::about(unit, unit, NO_PART))?[0])
    }

    pub fn interval(&mut self, unit: usize) -> Outcome<f64> {
        Ok(self.ask(|rules| &mut rules.interval, HookArgs::about(unit, unit, NO_PART))?[0])
    }

    pub fn initiative(&mut self, unit: usize) -> Outcome<f64> {
        Ok(self.ask(|rules| &mut rules.initiative, HookArgs::about(unit, unit, NO_PART))?[0])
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
