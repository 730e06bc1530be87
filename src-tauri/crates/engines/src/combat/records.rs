//! Results that the project defines: a value taken at an event, and what those of a fight come to.

use arcstr::ArcStr;
use prumo_formula::{Error, Item, Output, Unpacked, Value, name};
use prumo_sim::{Histogram, Outcome, Setup, did_you_mean};

use super::Combat;
use super::declaration::{self as role, TRIGGER_INPUTS};
use super::roster::Roster;
use super::rules::{CellRules, Given};
use super::triggers::{Listener, Occasion};
use super::unit::Unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Summary {
    Sum,
    Mean,
    Min,
    Max,
    First,
    Last,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub row_index: usize,
    pub occasion: Occasion,
    value: Given,
    summary: Summary,
}

/// What some values have come to, and how many they are.
#[derive(Clone, Copy, Debug, Default)]
struct Tally(f64, u32);

/// For the whole fight and then for each wave, one for each record.
#[derive(Debug, Default)]
pub(super) struct Tallies(Vec<Tally>);

#[derive(Clone, Debug, Default)]
pub struct RecordResults {
    pub name: ArcStr,
    /// Of the fights in which it has a value.
    pub whole: Histogram,
    pub by_wave: Vec<Histogram>,
}

/// Keeps the fights in which a record came to between two values.
#[derive(Clone, Copy)]
pub(super) struct Filter(usize, f64, f64);

impl<'a> Roster<'a> {
    pub(super) fn read_records(&mut self, cells: &mut CellRules<'a>) -> Outcome<()> {
        let (project, engine) = (self.setup.project, self.setup.scenario.engine());
        for row in self.rows_of("records")? {
            let (row_index, mapped) = self.add_row(row)?;
            if engine.metric(&mapped.name).is_some()
                || engine.setting(&mapped.name).is_some_and(|it| !it.is_formula())
            {
                let cause = format!(
                    "{}: A fight has a result or a setting of this name. Give the record another.",
                    mapped.path(project)
                );
                return Err(self.setup.fault_in("records", cause));
            }
            let summaries = [
                ("sum", Summary::Sum),
                ("mean", Summary::Mean),
                ("min", Summary::Min),
                ("max", Summary::Max),
                ("first", Summary::First),
                ("last", Summary::Last),
            ];
            let row = (row_index, &mapped);
            let value =
                self.given(row, &role::VALUE, (TRIGGER_INPUTS, const { &[Output::item("value")] }), cells)?;
            let record = Record {
                row_index,
                occasion: self.read_occasion(row, true, cells)?,
                value: value.unwrap_or(Given::Fixed(1.0.into())),
                summary: mapped.choice(project, &role::SUMMARY, &summaries)?.unwrap_or(Summary::Sum),
            };
            self.records.push(record);
        }
        Ok(())
    }

    pub(super) fn record_names(&self) -> Vec<ArcStr> {
        self.records.iter().map(|it| self.name(it.row_index)).collect()
    }

    /// What `given` asks of a scenario, if anything.
    pub(super) fn filter(&self, setup: &Setup<'_>) -> Outcome<Option<Filter>> {
        let Some(record) = setup.change("given_record") else { return Ok(None) };
        let number = |value: &Value| match value {
            Value::Boolean(truth) => Ok(f64::from(*truth)),
            other => other
                .number()
                .ok_or_else(|| Error::new("given takes a record, and then a number, true or false.")),
        };
        let low = number(setup.change("given_from").unwrap_or(record))?;
        let high = setup.change("given_to").map_or(Ok(low), number)?;
        Ok(Some(Filter(find(&self.record_names(), &record.words(setup.project))?, low, high)))
    }
}

pub(super) fn find(names: &[ArcStr], wanted: &str) -> Outcome<usize> {
    let unknown =
        || Error::new(format!("These fights have no record {wanted}.{}", did_you_mean(wanted, names)));
    names.iter().position(|it| name::same(it, wanted)).ok_or_else(unknown)
}

impl Tallies {
    #[inline]
    pub fn clear(&mut self) {
        self.0.fill(Tally::default());
    }
}

impl Combat<'_> {
    #[inline(always)]
    pub(super) fn record(&mut self, listener: &Listener<Record>, unit: &Unit, other: &Unit) -> Outcome<()> {
        let holds = self.holds(listener, listener.row.occasion.when, [unit, other])?;
        if holds { self.take_value(listener, unit, other) } else { Ok(()) }
    }

    #[inline(never)]
    fn take_value(&mut self, listener: &Listener<Record>, unit: &Unit, other: &Unit) -> Outcome<()> {
        let (index, Record { row_index, value, summary, .. }) = (listener.index, listener.row);
        let value = match Item::from(self.ask_cell(value, Some(&listener.formula), [unit, other])?).unpack() {
            Unpacked::Number(number) => number,
            Unpacked::Truth(truth) => truth.into(),
            _ => {
                let cause = format!("For {}: Expected a number, true or false.", unit.kind.mapped.name);
                let fault =
                    |it: &prumo_sim::MappedRow| it.fault(self.roster.setup.project, &role::VALUE, &cause);
                return Err(self.roster.row(row_index).map_or_else(|| Error::new(cause.clone()), fault));
            }
        };
        let (count, wave, tallies) =
            (self.roster.records.len(), self.state.waves_entered, &mut self.tallies.0);
        if tallies.len() < (wave + 1) * count {
            std::hint::cold_path();
            tallies.resize((wave + 1) * count, Tally::default());
        }
        for at in [index, wave * count + index] {
            let tally = &mut tallies[at];
            let Tally(so_far, taken) = *tally;
            let total = match summary {
                _ if taken == 0 => value,
                Summary::Sum | Summary::Mean => self.arithmetic.add(so_far, value),
                Summary::Min => so_far.min(value),
                Summary::Max => so_far.max(value),
                Summary::First => so_far,
                Summary::Last => value,
            };
            *tally = Tally(total, taken.saturating_add(1));
        }
        Ok(())
    }

    /// What a record came to in a wave, or with 0 in the whole fight. Of no values, only the sum is known.
    #[inline(always)]
    fn recorded(&self, record: usize, wave: usize) -> Option<f64> {
        let tally =
            self.tallies.0.get(wave * self.roster.records.len() + record).copied().unwrap_or_default();
        match (self.roster.records[record].summary, tally) {
            (Summary::Sum, Tally(total, _)) => Some(total),
            (_, Tally(_, 0)) => None,
            (Summary::Mean, Tally(total, count)) => Some(total / f64::from(count)),
            (_, Tally(value, _)) => Some(value),
        }
    }

    pub(super) fn passes(&self, Filter(record, low, high): Filter) -> bool {
        self.recorded(record, 0)
            .is_some_and(|it| !self.arithmetic.less(it, low) && !self.arithmetic.less(high, it))
    }

    /// Adds the fight that was just played.
    pub(super) fn add_records(&self, results: &mut Vec<RecordResults>, run: u64) {
        results.resize_with(self.roster.records.len(), RecordResults::default);
        for (record, RecordResults { whole, by_wave, .. }) in results.iter_mut().enumerate() {
            by_wave.resize_with(by_wave.len().max(self.state.waves_entered), Histogram::default);
            self.recorded(record, 0).into_iter().for_each(|value| whole.add(value, run));
            for (at, histogram) in by_wave[..self.state.waves_entered].iter_mut().enumerate() {
                self.recorded(record, at + 1).into_iter().for_each(|value| histogram.add(value, run));
            }
        }
    }
}

impl RecordResults {
    pub(super) fn merge(&mut self, later: Self) {
        self.whole.merge(later.whole);
        self.by_wave.resize_with(self.by_wave.len().max(later.by_wave.len()), Histogram::default);
        self.by_wave.iter_mut().zip(later.by_wave).for_each(|(own, later)| own.merge(later));
    }
}
