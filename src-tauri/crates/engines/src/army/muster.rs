//! Who takes the field. All that is wrong with that is said before any battle.

use std::ops::Range;

use prumo_formula::{Error, Value};
use prumo_sim::{Growth, MappedRow, Outcome, Setup, did_you_mean};

use super::{ATTACKERS, DEFENDERS};
use crate::army::declaration as role;

const MOST_STACKS: usize = 100;
/// Up to here a count is exact to far less than one troop.
const MOST_TROOPS: f64 = 1e12;
/// By side: its stacks, the counts in place of theirs, and its support.
const SETTINGS: [[&str; 3]; 2] = [
    ["attackers", "attacker_counts", "attacker_support"],
    ["defenders", "defender_counts", "defender_support"],
];

pub(super) struct Stack {
    pub mapped: MappedRow,
    pub side: usize,
    pub start: f64,
}

pub(super) struct Muster {
    /// The attackers from front to back, then the defenders.
    pub stacks: Vec<Stack>,
    pub sides: [Range<usize>; 2],
    pub starts: [f64; 2],
    pub support: [Value; 2],
}

impl Muster {
    pub fn of(setup: &Setup<'_>) -> Outcome<Self> {
        let [mut stacks, defenders] = [stacks(setup, ATTACKERS)?, stacks(setup, DEFENDERS)?];
        boost(setup, &mut stacks)?;
        let starts = [&stacks, &defenders].map(|side| side.iter().map(|it| it.start).sum());
        let sides = [0..stacks.len(), stacks.len()..stacks.len() + defenders.len()];
        stacks.extend(defenders);
        Ok(Self { stacks, sides, starts, support: [support(setup, ATTACKERS)?, support(setup, DEFENDERS)?] })
    }
}

fn support(setup: &Setup<'_>, side: usize) -> Outcome<Value> {
    Value::list(setup.listed(SETTINGS[side][2])?.into_iter().map(Value::Row).collect())
}

fn stacks(setup: &Setup<'_>, side: usize) -> Outcome<Vec<Stack>> {
    let (project, [setting, counts, _]) = (setup.project, SETTINGS[side]);
    let rows = setup.listed(setting)?;
    if rows.len() > MOST_STACKS {
        let cause = format!("There are {} stacks, and a side has room for {MOST_STACKS}.", rows.len());
        return Err(setup.fault_in(setting, cause));
    }
    let counts = match setup.change(counts) {
        None => None,
        Some(Value::List(list)) if list.items().len() == rows.len() => Some(list.items()),
        Some(other) => {
            let (count, found) = (rows.len(), other.words(project));
            let cause = format!("Expected a list of {count} counts, one for each stack, but found {found}.");
            return Err(setup.fault_in(setting, cause));
        }
    };
    let mut stacks = Vec::new();
    for (at, row) in rows.into_iter().enumerate() {
        let mut mapped = setup.map_row(row, &Growth::default(), None)?;
        mapped.steps.extend(counts.map(|counts| (role::COUNT.names[0].into(), counts[at].clone())));
        let fault = |cause: &str| mapped.fault(project, &role::COUNT, cause);
        let start = match mapped.number(project, &role::COUNT, 0.0)? {
            Some(count) if count <= MOST_TROOPS => count,
            Some(_) => return Err(fault("A stack can hold at most 1e12 troops.")),
            None => {
                return Err(fault(
                    "A stack needs a count. Give it a column, or a step in its table's mapping.",
                ));
            }
        };
        stacks.push(Stack { mapped, side, start });
    }
    if stacks.iter().all(|stack| stack.start == 0.0) {
        return Err(setup.fault_in(setting, "This side is empty. Give it a stack with a count above 0."));
    }
    Ok(stacks)
}

/// Adds to a stat of each stack that has it, for weighing the stat.
fn boost(setup: &Setup<'_>, stacks: &mut [Stack]) -> Outcome<()> {
    let (Some(stat), Some(boost)) = (setup.change("boosted_stat"), setup.optional("boost")?) else {
        return Ok(());
    };
    let (stat, mut is_found) = (stat.words(setup.project), false);
    if prumo_formula::name::same(&stat, role::COUNT.names[0]) {
        return Err(Error::new("To try other counts, write with_counts([…])."));
    }
    for Stack { mapped, .. } in stacks.iter_mut() {
        if let Some(old) = mapped.get(setup.project, &stat).transpose()?.and_then(|it| it.number()) {
            mapped.steps.push((stat.as_str().into(), Value::Number(old + boost)));
            is_found = true;
        }
    }
    let hint = || did_you_mean(&stat, stacks.iter().flat_map(|it| it.mapped.names(setup.project)));
    is_found
        .then_some(())
        .ok_or_else(|| setup.fault(format!("No attacker has a number called {stat}.{}", hint())))
}
