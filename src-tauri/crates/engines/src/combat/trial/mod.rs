//! One unit strikes another outside any fight, so that every way it can go is counted and none is sampled.

mod kills;
mod sweep;

use prumo_formula::{Answer, Call, Field, Output, Row, Stage, State, Value, World, name};
use prumo_model::Explanation;

pub use self::kills::Kills;
pub use self::sweep::{Breakpoint, StatPoint, StatSweep};
use super::roster::NO_ROW;
use super::scene::HookArgs;
use super::{Battle, Lineup, Side};
use prumo_sim::{Growth, MappedRow, Outcome, Setup};

#[derive(Clone, Copy, Debug)]
pub enum Strike {
    BasicAttack,
    Skill(Row),
    /// One of the project's named rules, called with the two units.
    Rule(prumo_formula::Handle),
}

/// The attacker is first, and the defender second.
pub struct Trial<'a> {
    battle: Battle<'a>,
    setup: Setup<'a>,
    units: [MappedRow; 2],
    strike: Strike,
}

/// Every way that one hit can go.
#[derive(Clone, Debug, Default)]
pub struct Hit {
    /// Each amount with its share, from the lowest.
    pub damage: Vec<(f64, f64)>,
    pub healing: Vec<(f64, f64)>,
    pub missed: f64,
    pub critical: f64,
    pub puts_on_effects: bool,
    pub is_exact: bool,
    /// What the rule asked each unit for.
    pub reads: [Vec<String>; 2],
    /// How many times the rule ran.
    work: usize,
}

impl Hit {
    pub fn mean(amounts: &[(f64, f64)]) -> f64 {
        amounts.iter().map(|(amount, share)| amount * share).sum()
    }

    pub fn has_read(&self, unit: usize, stat: &str) -> bool {
        self.reads[unit].iter().any(|it| name::same(it, stat))
    }

    fn reads_current_hp(&self) -> bool {
        self.has_read(1, "hp") || self.has_read(1, "hp_share")
    }
}

/// Passes a rule's questions on, and notes those about the two units.
struct Listener<'s> {
    stage: &'s mut dyn Stage,
    units: [Option<u32>; 2],
    reads: [Vec<String>; 2],
}

impl Stage for Listener<'_> {
    fn field(&mut self, record: u32, wanted: &str) -> Outcome<Field> {
        let reads = self.units.iter().position(|it| *it == Some(record)).map(|unit| &mut self.reads[unit]);
        if let Some(reads) = reads.filter(|reads| !reads.iter().any(|it| it == wanted)) {
            reads.push(wanted.to_owned());
        }
        self.stage.field(record, wanted)
    }

    fn live(&self, slot: u32) -> f64 {
        self.stage.live(slot)
    }

    fn stream(&mut self, step: Option<&str>) -> u32 {
        self.stage.stream(step)
    }

    fn random(&mut self, stream: u32) -> f64 {
        self.stage.random(stream)
    }

    fn token(&mut self, output: &str, value: &Value) -> Outcome<f64> {
        self.stage.token(output, value)
    }

    fn change(&mut self, step: &str) -> Option<(u32, Output)> {
        self.stage.change(step)
    }

    fn state(&mut self) -> Option<&mut dyn State> {
        self.stage.state()
    }
}

/// Sorts amounts, and joins those that are the same but for the noise of floats.
fn gathered(amounts: impl Iterator<Item = (f64, f64)>) -> Vec<(f64, f64)> {
    let mut amounts: Vec<_> = amounts.collect();
    amounts.sort_by(|a, b| a.0.total_cmp(&b.0));
    amounts.dedup_by(|next, kept| {
        let is_same = prumo_formula::Arithmetic::Paper.equal(next.0, kept.0);
        kept.1 += if is_same { next.1 } else { 0.0 };
        is_same
    });
    amounts
}

impl<'a> Trial<'a> {
    /// Each unit is a row, perhaps at another level than its own.
    pub fn new(setup: Setup<'a>, units: [(Row, Option<f64>); 2], strike: Strike) -> Outcome<Self> {
        let [attacker, defender] =
            units.map(|(row, level)| setup.map_row(row, &Growth { level, ..Growth::default() }, None));
        Ok(Self { battle: Battle::new(setup)?, setup, units: [attacker?, defender?], strike })
    }

    pub fn units(&self) -> &[MappedRow; 2] {
        &self.units
    }

    pub fn set_strike(&mut self, strike: Strike) {
        self.strike = strike;
    }

    /// Puts the two on the field, with the effects that they start with. Gives the defender's HP.
    fn begin(&mut self, roll: u64) -> Outcome<f64> {
        let mut seat = |side, mapped: &MappedRow| {
            let entrant = self.battle.entrant(mapped.clone())?;
            self.battle.seat(side, vec![(mapped.row, entrant)])
        };
        let (allies, enemies) = (seat(Side::Allies, &self.units[0])?, seat(Side::Enemies, &self.units[1])?);
        self.battle.begin(&Lineup { allies, waves: [enemies].into() }, self.setup.stream()?.keyed(roll))?;
        let combat = &mut self.battle.combat;
        if combat.units().len() < 2 {
            return Err(self.setup.fault("The grid has no room for two units."));
        }
        combat.state.time = 1.0;
        combat.units()[0].turns.set(1.0);
        if let Strike::Skill(row) = self.strike {
            let skill = combat.roster.read_skill(row, self.units[0].level(self.setup.project))?;
            if combat.roster.skills[skill].target.is_friendly() {
                combat.befriend(1);
            }
        }
        Ok(combat.units()[1].hp.get())
    }

    fn ask<T>(&mut self, work: impl FnOnce(&Call<'a, 8>, &mut dyn Stage) -> Outcome<T>) -> Outcome<T> {
        let (setup, combat) = (self.setup, &mut self.battle.combat);
        let (setting, subject) = match self.strike {
            Strike::Skill(row) => {
                ("skill_hit", combat.roster.add_row_for(row, self.units[0].level(setup.project))?.0)
            }
            _ => ("hit", NO_ROW),
        };
        let [attacker, defender] = [0, 1].map(|it| combat.unit(it));
        let args = HookArgs::about(&attacker, &defender, subject);
        let (rule, mut scene) = combat
            .staged(|rules| if subject == NO_ROW { &mut rules.hit } else { &mut rules.skill_hit }, args);
        let mut call = rule.call(&mut scene).ok_or_else(|| setup.fault_in(setting, "This rule is empty."))?;
        let units = format!("{} on {}", self.units[0].name, self.units[1].name);
        let Strike::Rule(rule) = self.strike else {
            return work(&call, &mut scene).map_err(|error| setup.in_rule(error, setting, units));
        };
        call.program = World::rule(setup.project, rule)?;
        call.inputs.truncate(2);
        let name = prumo_formula::Names::name_of(setup.project, rule);
        work(&call, &mut scene).map_err(|error| error.within(format!("{name}, for {units}")))
    }

    /// The damage and the healing of one hit, and whether it does anything else, if the rule can be run on these two at all.
    pub fn once(&mut self, roll: u64) -> Outcome<(f64, f64, bool)> {
        let project = self.setup.project;
        let Answer { outputs: [damage, heal, others @ .., _, _], changes, .. } =
            self.begin(roll).and_then(|_| self.ask(|call, stage| call.run(project, stage)))?;
        let changes = changes.into_iter().map(|it| it.1);
        Ok((damage, heal, others.into_iter().chain(changes).any(|it| it != 0.0)))
    }

    /// One hit, step by step. Each number of `roll` has its own luck.
    pub fn example(&mut self, roll: u64) -> Outcome<Explanation> {
        let project = self.setup.project;
        self.begin(roll)?;
        self.ask(|call, stage| Ok(project.explain_trace(call.trace(project, stage))))
    }

    /// On a defender that is unhurt.
    pub fn hit(&mut self) -> Outcome<Hit> {
        let hp = self.begin(0)?;
        self.hit_at(hp)
    }

    fn hit_at(&mut self, hp: f64) -> Outcome<Hit> {
        let project = self.setup.project;
        self.battle.combat.units()[1].hp.set(hp);
        self.ask(|call, stage| {
            let arguments = call.arguments(stage);
            let record = |at: usize| match arguments.get(at) {
                Some(Value::Record(record, _)) => Some(*record),
                _ => None,
            };
            let mut listener = Listener { stage, units: [record(0), record(1)], reads: Default::default() };
            let (outcomes, is_exact) = call.outcomes(project, &mut listener)?;
            let each = || outcomes.iter().map(|(share, answer)| (*share, *answer));
            let damage = each().map(|(share, [damage, .., missed])| {
                (if missed == 0.0 { damage.max(0.0) } else { 0.0 }, share)
            });
            Ok(Hit {
                damage: gathered(damage),
                healing: gathered(each().map(|(share, [_, heal, ..])| (heal.max(0.0), share))),
                missed: each().map(|(share, [.., missed])| share * missed).sum(),
                critical: each()
                    .map(|(share, [.., critical, missed])| share * critical * (1.0 - missed))
                    .sum(),
                puts_on_effects: each().any(|(_, [.., theirs, own, _, _])| theirs + own != 0.0),
                is_exact,
                reads: listener.reads,
                work: outcomes.len(),
            })
        })
    }
}
