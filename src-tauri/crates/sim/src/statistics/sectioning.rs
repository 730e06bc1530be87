//! The 95% interval of any formula that reads results, by sectioning.
//!
//! The whole formula is worked out on each batch of runs, and the batches' spread is taken around its value from all
//! the runs. Results that share dice share batches, so their luck adds up or cancels as it really does. Taking the
//! spread around the overall value also counts the bias of a `max` or a `min`.
//!
//! What batches cannot show (a sparse result, a run cut short) is added by moving those results to their own ends.

use std::collections::HashMap;

use parking_lot::{Mutex, MutexGuard};
use prumo_formula::{Error, Value};

use super::{BATCHES, Readout, student};
use crate::{Caveat, Outcome};

/// Results beyond so many are moved to their ends in groups, which keeps the work linear.
const GROUPS: usize = 16;
/// Stands in for an open end, as a multiple of the value.
const FAR: f64 = 1e20;
/// A difference under this share of a value is float error.
const ROUNDING: f64 = 1e-11;

#[derive(Clone, Debug)]
pub struct Measured {
    pub value: Outcome<Value>,
    /// Of 95%, if it reads a simulation. An infinite end is open. For a condition, false is 0 and true is 1.
    pub interval: Option<(f64, f64)>,
    /// The interval from chance alone, without what was cut short. More runs narrow it.
    pub noise: Option<(f64, f64)>,
    pub is_condition: bool,
    /// The most runs behind any result that it reads; 0 if it reads none.
    pub runs: u64,
    pub caveats: Vec<Caveat>,
}

/// A result that a formula reads.
#[derive(Clone, Debug)]
pub struct Input {
    /// As the engine declares it: `win_rate`.
    pub name: arcstr::ArcStr,
    pub readout: Readout,
    /// Its value in each batch, unless it is sparse.
    pub batches: Option<[f64; BATCHES]>,
    pub runs: u64,
    pub scenario: arcstr::ArcStr,
}

/// Stands between a formula and its results, to give it other values of them.
#[derive(Debug, Default)]
pub struct Probe(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    inputs: Vec<Input>,
    places: HashMap<u64, usize>,
    /// What the first inputs read as. The rest give their centre.
    values: Option<Vec<f64>>,
}

impl Input {
    /// Its value; for a time that never came, the least that it could be.
    fn centre(&self) -> f64 {
        self.readout.value.clone().unwrap_or(self.readout.low)
    }

    fn is_cut(&self) -> bool {
        self.readout.slack != (0.0, 0.0) && self.readout.low.is_finite()
    }
}

impl Measured {
    pub fn plain(value: Outcome<Value>) -> Self {
        let is_condition = matches!(value, Ok(Value::Boolean(_)));
        Self { value, interval: None, noise: None, is_condition, runs: 0, caveats: Vec::new() }
    }
}

impl Probe {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock()
    }

    /// `input` is called once for a key.
    pub fn read(&self, key: u64, input: impl FnOnce() -> Outcome<Input>) -> Outcome<f64> {
        let known = self.lock().places.get(&key).copied();
        let new = known.is_none().then(input).transpose()?;
        let State { inputs, places, values } = &mut *self.lock();
        let at = *places.entry(key).or_insert(inputs.len());
        inputs.extend(new);
        let moved = values.as_ref().map(|it| it.get(at).copied().unwrap_or_else(|| inputs[at].centre()));
        moved.filter(|it| it.is_finite()).map_or_else(|| inputs[at].readout.value.clone(), Ok)
    }

    /// After `measure`: the formula's value in each batch, if all that it reads has batches.
    pub fn in_batches(&self, formula: &dyn Fn() -> Outcome<Value>) -> Option<[f64; BATCHES]> {
        let inputs: Vec<[f64; BATCHES]> =
            self.lock().inputs.iter().map(|it| it.batches).collect::<Option<_>>()?;
        let in_batch = |batch: usize| {
            self.lock().values = Some(inputs.iter().map(|it| it[batch]).collect());
            number(formula()).ok()?
        };
        (0..BATCHES).map(in_batch).collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// `formula` must read its results through this.
    pub fn measure(&self, formula: &dyn Fn() -> Outcome<Value>) -> Measured {
        let mut measured = Measured::plain(formula());
        let centre = match &measured.value {
            Err(error) if error.is_never() => {
                self.lock().values = Some(Vec::new());
                formula()
            }
            other => other.clone(),
        };
        let inputs = self.lock().inputs.clone();
        measured.runs = inputs.iter().map(|it| it.runs).max().unwrap_or(0);
        let cuts =
            |it: &Input| it.readout.cuts.iter().map(|cut| Caveat::of(&it.scenario, cut.clone())).collect();
        let cuts: Vec<Vec<Caveat>> = inputs.iter().map(cuts).collect();
        let results: Vec<_> =
            inputs.iter().zip(&cuts).map(|(it, cuts)| (Some(&it.scenario), &cuts[..])).collect();
        measured.caveats = Caveat::worst_of(&results);
        measured.is_condition = matches!(centre, Ok(Value::Boolean(_)));
        let intervals = number(centre).and_then(|centre| match centre.filter(|_| !inputs.is_empty()) {
            Some(centre) => Formula { probe: self, formula, inputs, centre }.intervals().map(Some),
            None => Ok(None),
        });
        match intervals {
            Ok(both) => (measured.noise, measured.interval) = both.unzip(),
            Err(stopped) => measured.value = Err(stopped),
        }
        measured
    }
}

/// It fails only if a simulation is missing or was stopped.
fn number(value: Outcome<Value>) -> Result<Option<f64>, Error> {
    match value {
        Err(error) if error.is_unsimulated() => Err(error),
        Ok(Value::Boolean(truth)) => Ok(Some(truth.into())),
        other => Ok(other.ok().and_then(|it| it.number())),
    }
}

type Ends = (f64, f64);

const OPEN: Ends = (f64::NEG_INFINITY, f64::INFINITY);

fn hull(a: Ends, b: Ends) -> Ends {
    (a.0.min(b.0), a.1.max(b.1))
}

/// Half the interval of a value, given how far each batch is from it.
pub fn margin(shifts: impl Iterator<Item = f64>) -> f64 {
    let (count, squares) = (BATCHES as f64, shifts.map(|it| it * it).sum::<f64>());
    student(count) * (squares / (count * (count - 1.0))).sqrt()
}

struct Formula<'a> {
    probe: &'a Probe,
    formula: &'a dyn Fn() -> Outcome<Value>,
    inputs: Vec<Input>,
    centre: f64,
}

impl Formula<'_> {
    /// How far it moves when its inputs have these values. `None` if it has no value then.
    fn shift(&self, values: Vec<f64>) -> Outcome<Option<f64>> {
        self.probe.lock().values = Some(values);
        let is_rounding = |it: f64| it.abs() <= ROUNDING * self.centre.abs();
        let shift = number((self.formula)())?.map(|it| it - self.centre);
        Ok(shift.map(|it| if is_rounding(it) { 0.0 } else { it }))
    }

    /// Without what was cut short, and with it.
    fn intervals(&self) -> Outcome<(Ends, Ends)> {
        // A formula may have no value in a batch, as when it divides by a rate that is 0 there.
        let batched = self.by_batches()?;
        let ends = |counts_cuts: bool| {
            let ends = |input: &Input| match input.readout {
                Readout { low, high, slack, .. } if counts_cuts && input.is_cut() => {
                    (low - slack.0, high + slack.1)
                }
                _ if batched.is_some() && input.batches.is_some() => (input.centre(), input.centre()),
                Readout { low, high, .. } => (low, high),
            };
            self.by_ends(&self.inputs.iter().map(ends).collect::<Vec<_>>())
        };
        let (batched, sparse) = (batched.unwrap_or_default(), ends(false)?);
        let noise = (batched.0 + sparse.0, batched.1 + sparse.1);
        let whole = if self.inputs.iter().any(Input::is_cut) { hull(noise, ends(true)?) } else { noise };
        let around = |(down, up): Ends| (self.centre + down, self.centre + up);
        Ok((around(noise), around(whole)))
    }

    /// With each input moved this share of the way to its value in a batch.
    fn toward(&self, batch: usize, share: f64) -> Outcome<Option<f64>> {
        let value = |input: &Input| match input.batches {
            Some(batches) if share == 1.0 => batches[batch],
            Some(batches) => input.centre() + share * (batches[batch] - input.centre()),
            None => input.centre(),
        };
        self.shift(self.inputs.iter().map(value).collect())
    }

    fn in_each_batch(&self, share: f64) -> Outcome<Option<Vec<f64>>> {
        (0..BATCHES).map(|batch| self.toward(batch, share)).collect()
    }

    fn by_batches(&self) -> Outcome<Option<Ends>> {
        if self.inputs.iter().all(|it| it.batches.is_none()) {
            return Ok(Some((0.0, 0.0)));
        }
        let Some(shifts) = self.in_each_batch(1.0)? else { return Ok(None) };
        let Some(moved) = shifts.iter().position(|it| *it != 0.0) else {
            // All batches may agree only because noise widens a gap in each of them.
            return Ok(self.shift(self.drawn_together())?.map(|it| hull((0.0, 0.0), (it, it))));
        };
        if self.toward(moved, 1e-5)? == Some(0.0) {
            return self.by_steps();
        }
        let margin = margin(shifts.iter().copied());
        // Batches that tie at one extreme mark a limit, such as 0 or 100%, which the interval should not pass.
        let reach = |sign: f64| {
            let extreme = shifts.iter().map(|it| sign * it).fold(f64::MIN, f64::max);
            let is_limit = extreme >= 0.0 && shifts.iter().filter(|it| sign * **it == extreme).count() > 1;
            if is_limit { margin.min(extreme) } else { margin }
        };
        Ok(Some((-reach(-1.0), reach(1.0))))
    }

    /// A condition or a count moves in steps. It takes those that errors of the whole sample's size reach.
    fn by_steps(&self) -> Outcome<Option<Ends>> {
        let share = (BATCHES as f64 - 1.0).sqrt().recip();
        let drawn_together = self.shift(self.drawn_together())?.map(|it| vec![it]);
        let all: Option<Vec<Vec<f64>>> =
            [self.in_each_batch(share)?, self.in_each_batch(-share)?, drawn_together].into_iter().collect();
        Ok(all.map(|all| all.concat().into_iter().fold((0.0, 0.0), |ends, it| hull(ends, (it, it)))))
    }

    /// Noise sets like results further apart than they are, and more noise cannot undo that. So here each moves
    /// toward their mean, by as much as its distance from it could be off.
    fn drawn_together(&self) -> Vec<f64> {
        let mut sums = HashMap::<&str, (f64, f64, [f64; BATCHES])>::new();
        for input in &self.inputs {
            let Some(batches) = input.batches else { continue };
            let (count, all, each) = sums.entry(&input.name).or_default();
            (*count, *all) = (*count + 1.0, *all + input.centre());
            each.iter_mut().zip(batches).for_each(|(sum, it)| *sum += it);
        }
        let value = |input: &Input| {
            let Some((batches, (count, all, each))) = input.batches.zip(sums.get(&*input.name)) else {
                return input.centre();
            };
            let distance = input.centre() - all / count;
            let margin = margin(batches.iter().zip(each).map(|(own, sum)| own - sum / count - distance));
            input.centre() - distance.abs().min(margin).copysign(distance)
        };
        self.inputs.iter().map(value).collect()
    }

    /// The furthest that it moves while each input stays within its ends.
    fn by_ends(&self, ends: &[Ends]) -> Outcome<Ends> {
        let doubtful: Vec<usize> = (0..ends.len()).filter(|at| ends[*at].0 < ends[*at].1).collect();
        let groups = doubtful.len().min(GROUPS);
        // `sides` says for each group whether it is at its high end, its low end, or neither.
        let shift = |sides: &dyn Fn(usize) -> Option<bool>| -> Outcome<Ends> {
            let (mut near, mut far): (Vec<f64>, Vec<f64>) =
                self.inputs.iter().map(|it| (it.centre(), it.centre())).unzip();
            for (count, &at) in doubtful.iter().enumerate() {
                let Some(is_high) = sides(count % groups) else { continue };
                let (end, size) = (if is_high { ends[at].1 } else { ends[at].0 }, near[at].abs().max(1.0));
                [near[at], far[at]] =
                    [FAR, FAR * FAR].map(|it| if end.is_finite() { end } else { (it * size).copysign(end) });
            }
            let further = (far != near).then(|| self.shift(far)).transpose()?;
            let shift = match (self.shift(near)?, further) {
                (Some(shift), None) => shift,
                // It levels off, as 1 / x does.
                (Some(near), Some(Some(far))) if (far - near).abs() <= 1e-9 * near.abs() => far,
                (Some(near), Some(Some(far))) => f64::INFINITY.copysign(far - near),
                _ => return Ok(OPEN),
            };
            Ok((shift, shift))
        };
        let (mut reached, mut rises) = ((0.0, 0.0), Vec::new());
        for group in 0..groups {
            let alone = |is_high| shift(&|it| (it == group).then_some(is_high));
            let (low, high) = (alone(false)?, alone(true)?);
            rises.push(high.1 >= low.1);
            reached = hull(reached, hull(low, high));
        }
        for is_high in [false, true].into_iter().filter(|_| groups > 1) {
            let together = hull(shift(&|_| Some(is_high))?, shift(&|it| Some(rises[it] == is_high))?);
            reached = hull(reached, together);
        }
        Ok(reached)
    }
}
