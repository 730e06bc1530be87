//! Asks the project's rules. Each is planned once for what it is asked about.

use prumo_formula::{Call, Error, Output, Plan, Program, name};
use prumo_model::engine::Word;
use rustc_hash::FxHashMap;

use super::game::Game;
use super::scene::{HookArgs, Scene};
use super::travel::Traveller;
use prumo_sim::Outcome;

pub(super) const MOST_CURRENCIES: usize = 14;
/// A rule that gives or takes has two outputs of its own, and then the currencies.
pub(super) const OWN: usize = 2;
const WIDE: usize = OWN + MOST_CURRENCIES;
/// Of one rule, after which it starts anew.
const MOST_PLANS: usize = 8192;

pub(super) type Amounts = [f64; WIDE];

pub(super) struct Outputs {
    gains: [Output; WIDE],
    rest: [Output; WIDE],
    penalty: [Output; WIDE],
    upgrade: [Output; WIDE],
}

impl Outputs {
    pub fn new(currencies: &[&str]) -> Self {
        let wide = |own: [Output; OWN]| {
            let currency =
                |at: usize| Output::named(currencies.get(at - OWN).copied().unwrap_or_default().to_owned());
            std::array::from_fn(|at| own.get(at).cloned().unwrap_or_else(|| currency(at)))
        };
        let number = |name| Output::number(name, 0.0);
        Self {
            gains: wide([number("xp"), number("")]),
            rest: wide([number("seconds"), Output::truth("carries_on")]),
            penalty: wide([number("seconds"), number("xp")]),
            upgrade: wide([Output::number("chance", 1.0), number("setback")]),
        }
    }

    pub fn is_taken(currency: &str) -> bool {
        ["xp", "seconds", "carries_on", "chance", "setback"].iter().any(|it| name::same(it, currency))
    }
}

enum Planned<'a, const N: usize> {
    Always(Plan<'a, N>),
    /// It cannot be planned for all levels at once, as when it reads a curve.
    ByLevel(FxHashMap<usize, Plan<'a, N>>),
}

pub(super) struct Rule<'a, const N: usize> {
    name: &'static str,
    program: Option<&'a Program>,
    inputs: &'static [Word],
    outputs: &'a [Output; N],
    plans: FxHashMap<[u64; 2], Planned<'a, N>>,
    count: usize,
}

macro_rules! rules {
    ($game:ident; $($name:ident: $count:tt = $outputs:expr;)*) => {
        pub(super) struct Rules<'a> {
            $(pub $name: Rule<'a, $count>,)*
        }

        impl<'a> Rules<'a> {
            pub fn new($game: &'a Game<'a>) -> Outcome<Self> {
                Ok(Self { $($name: Rule::new($game, stringify!($name), $outputs)?,)* })
            }
        }
    };
}

rules! {
    game;
    kill_reward: WIDE = &game.outputs.gains;
    zone_reward: WIDE = &game.outputs.gains;
    level_reward: WIDE = &game.outputs.gains;
    offline_reward: WIDE = &game.outputs.gains;
    find_reward: WIDE = &game.outputs.gains;
    sale: WIDE = &game.outputs.gains;
    rest: WIDE = &game.outputs.rest;
    penalty: WIDE = &game.outputs.penalty;
    upgrade: WIDE = &game.outputs.upgrade;
    xp_needed: 1 = const { &[Output::number("xp", 0.0)] };
    power: 1 = const { &[Output::number("power", 0.0)] };
    strength: 1 = const { &[Output::number("strength", 0.0)] };
    reached: 1 = const { &[Output::truth("reached")] };
    pace: 1 = const { &[Output::number("seconds", 0.0)] };
    gate: 1 = const { &[Output::truth("opens")] };
    appeal: 1 = const { &[Output::number("appeal", 0.0)] };
    score: 1 = const { &[Output::number("score", 0.0)] };
    wants: 1 = const { &[Output::truth("wants")] };
    priority: 1 = const { &[Output::number("priority", 1.0)] };
    can_wear: 1 = const { &[Output::truth("can_wear")] };
    loot_roll: 2 = const { &[Output::number("quality", 1.0), Output::token("rarity")] };
}

impl<'a, const N: usize> Rule<'a, N> {
    fn new(game: &Game<'a>, name: &'static str, outputs: &'a [Output; N]) -> Outcome<Self> {
        let inputs = game.setup.scenario.engine().setting(name).map_or(&[][..], |it| it.inputs());
        Ok(Self {
            name,
            program: game.setup.rule(name)?,
            inputs,
            outputs,
            plans: FxHashMap::default(),
            count: 0,
        })
    }

    pub fn is_given(&self) -> bool {
        self.program.is_some()
    }

    fn call(&self, program: &'a Program, scene: &Scene<'_>) -> Call<'a, N> {
        Call {
            program,
            inputs: self.inputs.iter().map(|(input, _)| scene.input(input)).collect(),
            outputs: self.outputs,
        }
    }

    #[inline]
    fn planned(&mut self, program: &'a Program, scene: &mut Scene<'_>) -> Option<[f64; N]> {
        let plan = match self.plans.get_mut(&scene.asking.key()) {
            Some(Planned::Always(plan)) => Some(plan),
            Some(Planned::ByLevel(plans)) => plans.get_mut(&scene.player.level),
            None => None,
        };
        match plan {
            Some(plan) => plan.run(scene.game.project, scene),
            None => self.plan(program, scene),
        }
    }

    #[cold]
    fn plan(&mut self, program: &'a Program, scene: &mut Scene<'_>) -> Option<[f64; N]> {
        if self.count >= MOST_PLANS {
            (self.plans, self.count) = (FxHashMap::default(), 0);
        }
        self.count += 1;
        let (call, project) = (self.call(program, scene), scene.game.project);
        let reads_level = self.inputs.iter().any(|(input, _)| *input == "player");
        let planned = self.plans.entry(scene.asking.key()).or_insert_with(|| {
            let plan = Plan::new(call.clone(), project, scene);
            if plan.is_quick() || !reads_level {
                Planned::Always(plan)
            } else {
                Planned::ByLevel(FxHashMap::default())
            }
        });
        match planned {
            Planned::Always(plan) => plan.run(project, scene),
            Planned::ByLevel(plans) => {
                scene.is_level_fixed = true;
                plans.entry(scene.player.level).or_insert(Plan::new(call, project, scene)).run(project, scene)
            }
        }
    }

    /// Its error names what it was asked about.
    #[inline(never)]
    fn plainly(&self, program: &'a Program, scene: &mut Scene<'_>) -> Outcome<[f64; N]> {
        let (call, game) = (self.call(program, scene), scene.game);
        call.run(game.project, scene).map_err(|error| {
            let subject = call.inputs.first().map(|it| it.now(scene).words(game.project)).unwrap_or_default();
            error.within(format!(
                "{}, for {subject} at level {}",
                game.setup.place(self.name),
                scene.player.level
            ))
        })
    }
}

impl<'a> Traveller<'a> {
    /// `None` if there is no such rule. A plan that fails gives no cause: the player is then played again plainly.
    #[inline]
    pub fn ask<const N: usize>(
        &mut self,
        rule: impl for<'r> FnOnce(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>,
        asking: HookArgs<'_>,
    ) -> Outcome<Option<[f64; N]>> {
        let rule = rule(&mut self.rules);
        let Some(program) = rule.program else { return Ok(None) };
        let (game, player, named) = (self.game, &mut self.player, &mut self.named);
        let mut scene =
            Scene { game, player, named, rule: rule.name, asking: &asking, is_level_fixed: false };
        // A unit is another each time, so no plan would be used twice.
        if self.is_plain || asking.unit.is_some() {
            return rule.plainly(program, &mut scene).map(Some);
        }
        rule.planned(program, &mut scene).map(Some).ok_or_else(|| Error::new("A rule failed."))
    }
}
