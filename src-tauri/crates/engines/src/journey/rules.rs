//! Calls the rules of a journey. Each is planned once for each enemy, zone, hero or item that it is called for.

use prumo_formula::{Output, Plan, name};
use prumo_sim::{Outcome, plan_failed};
use rustc_hash::FxHashMap;

use super::scene::{HookArgs, Scene};
use super::travel::Traveller;

/// A rule with this many plans drops them all, to bound its memory.
const MOST_PLANS: usize = 8192;

/// The rules in which a step with a currency's name is an amount of it. A call leaves those in `Player::amounts`.
pub(super) const TAKE_CURRENCIES: [&str; 9] = [
    "kill_reward",
    "zone_reward",
    "level_reward",
    "offline_reward",
    "find_reward",
    "sale",
    "rest",
    "penalty",
    "upgrade",
];
const GAINS: &[Output; 1] = &[Output::number("xp", 0.0)];

/// Whether one of those rules has an output of this name.
pub(super) fn is_own_step(currency: &str) -> bool {
    ["xp", "seconds", "carries_on", "chance", "setback"].iter().any(|it| name::same(it, currency))
}

enum Planned<'a, const N: usize> {
    Always(Plan<'a, N>),
    /// A plan for each level, for a rule that cannot have one for all: one that reads a curve, for example.
    ByLevel(FxHashMap<usize, Plan<'a, N>>),
}

/// A rule's plans, by [`HookArgs::key`]. The keys are too sparse for a table.
#[derive(Default)]
pub(super) struct Plans<'a, const N: usize> {
    by_key: FxHashMap<[u64; 2], Planned<'a, N>>,
    count: usize,
}

type Rule<'a, const N: usize> = prumo_sim::Rule<'a, N, Plans<'a, N>>;

prumo_sim::rules! {
    Rule();
    kill_reward: 1 = GAINS;
    zone_reward: 1 = GAINS;
    level_reward: 1 = GAINS;
    offline_reward: 1 = GAINS;
    find_reward: 1 = GAINS;
    sale: 1 = GAINS;
    rest: 2 = const { &[Output::number("seconds", 0.0), Output::truth("carries_on")] };
    penalty: 2 = const { &[Output::number("seconds", 0.0), Output::number("xp", 0.0)] };
    upgrade: 2 = const { &[Output::number("chance", 1.0), Output::number("setback", 0.0)] };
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

#[inline]
fn run_planned<const N: usize>(rule: &mut Rule<'_, N>, scene: &mut Scene<'_>) -> Option<[f64; N]> {
    let plan = match rule.plans.by_key.get_mut(&scene.args.key()) {
        Some(Planned::Always(plan)) => Some(plan),
        Some(Planned::ByLevel(plans)) => plans.get_mut(&scene.player.level),
        None => None,
    };
    match plan {
        Some(plan) => plan.run(scene).copied(),
        None => plan_and_run(rule, scene),
    }
}

#[cold]
fn plan_and_run<const N: usize>(rule: &mut Rule<'_, N>, scene: &mut Scene<'_>) -> Option<[f64; N]> {
    if rule.plans.count >= MOST_PLANS {
        rule.plans = Plans::default();
    }
    rule.plans.count += 1;
    let (call, project) = (rule.call(scene)?, rule.project());
    let reads_level = rule.inputs.iter().any(|(input, _)| *input == "player");
    let planned = rule.plans.by_key.entry(scene.args.key()).or_insert_with(|| {
        let plan = Plan::new(call.clone(), project, scene);
        if plan.is_quick() || !reads_level {
            Planned::Always(plan)
        } else {
            Planned::ByLevel(FxHashMap::default())
        }
    });
    match planned {
        Planned::Always(plan) => plan.run(scene).copied(),
        Planned::ByLevel(plans) => {
            scene.is_level_fixed = true;
            plans.entry(scene.player.level).or_insert(Plan::new(call, project, scene)).run(scene).copied()
        }
    }
}

impl<'a> Traveller<'a> {
    /// `None` if there is no such rule. A plan that fails gives no cause: the player is then played again plainly.
    #[inline]
    pub fn ask<const N: usize>(
        &mut self,
        rule: impl for<'r> FnOnce(&'r mut Rules<'a>) -> &'r mut Rule<'a, N>,
        args: HookArgs<'_>,
    ) -> Outcome<Option<[f64; N]>> {
        let rule = rule(&mut self.rules);
        self.player.amounts.clear();
        if !rule.is_given() {
            return Ok(None);
        }
        let (game, player, named) = (self.game, &mut self.player, &mut self.named);
        let mut scene = Scene { game, player, named, rule: rule.name, args: &args, is_level_fixed: false };
        // A unit differs from call to call, so no plan would be used twice.
        if self.is_plain || args.unit.is_some() {
            return rule.run_as_written(&mut scene).map(Some);
        }
        run_planned(rule, &mut scene).map(Some).ok_or_else(plan_failed)
    }
}
