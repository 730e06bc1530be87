//! Calls of each function, with what Prumo's own evaluator gives for them.

use std::collections::{HashMap, HashSet};

use super::translator::{Body, Formula, Key, Translator};
use super::types::NUMBER;
use super::{Case, Expr, Field, Levels, Signature, Slot, Table, Test, Type, Var};
use crate::eval::Machine;
use crate::explain::Unobserved;
use crate::{Arithmetic, Error, Handle, INDIVIDUAL_RECORD, Row, Spot, Stage, Stream, Value, Workspace, name};

/// For each function: the usual cases, and those in which the two kinds of arithmetic differ.
const CASES: [usize; 2] = [24, 8];
const TRIES: usize = 3000;
const WORK: u64 = 300_000;
/// Records that are made up of each type.
const SAMPLES: usize = 12;
const EDGES: [f64; 12] = [0.0, 0.0, 1.0, 1.0, 2.0, -1.0, 0.5, -2.5, 0.1, 100.0, 1e6, 1e15];
const ROLLS: [&str; 4] = ["3-8", "2d6+1", "5-5", "2d20kh1"];

type FieldValues = Vec<(Field, Value)>;

/// Made-up inputs. A record's number is its place in `records`.
#[derive(Default)]
pub(super) struct Samples {
    dice: Stream,
    /// Each is its table's symbol, its place there, and its fields.
    records: Vec<(usize, usize, FieldValues)>,
    by_type: HashMap<Var, Vec<Value>>,
}

/// Gives a formula the fields of made-up records, and keeps the numbers that it draws.
struct Rehearsal<'a> {
    samples: &'a Samples,
    dice: Stream,
    drawn: Vec<f64>,
}

impl Stage for Rehearsal<'_> {
    fn field(&mut self, record: u32, wanted: &str) -> Result<crate::Field, Error> {
        let fields = &self.samples.records[(record & !INDIVIDUAL_RECORD) as usize].2;
        let found = fields.iter().find(|it| matches!(&it.0, Field::Named(own) if name::same(own, wanted)));
        found.map(|it| crate::Field::Fixed(it.1.clone())).ok_or_else(|| Error::new("It has no such field."))
    }

    fn live(&self, _: u32) -> f64 {
        f64::NAN
    }

    fn stream(&mut self, _: Option<&str>) -> u32 {
        0
    }

    /// Some binary digits, which every language reads exactly.
    fn random(&mut self, _: u32) -> f64 {
        self.drawn.push((self.dice.advance() * 1024.0).floor() / 1024.0);
        self.drawn[self.drawn.len() - 1]
    }

    fn token(&mut self, _: &str, _: &Value) -> Result<f64, Error> {
        Ok(0.0)
    }
}

impl Samples {
    fn below(&mut self, count: usize) -> usize {
        (self.dice.advance() * count as f64) as usize
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).cloned()
    }
}

impl Translator<'_> {
    pub fn test(&mut self) -> Test {
        let mut test = Test::default();
        self.samples.dice = Stream::new(1);
        for symbol in self.module.functions.iter().map(|it| it.symbol).collect::<Vec<_>>() {
            let cases =
                match (self.known[symbol].body.clone(), self.types.of(self.known[symbol].slot.var).clone()) {
                    _ if self.module.symbols[symbol].is_private => continue,
                    (Body::Formula(formula), Type::Function(signature)) => {
                        self.cases(symbol, &formula, &signature)
                    }
                    (Body::Curve(function, levels), _) => self.curve_cases(symbol, function, &levels),
                    _ => continue,
                };
            test.untested.extend(cases.is_empty().then(|| self.module.symbols[symbol].name.clone()));
            test.cases.extend(cases);
        }
        for (symbol, _, fields) in self.samples.records.clone() {
            let row = self.known[symbol].slot.var;
            let filled = fields.into_iter().filter(|it| !matches!(it.1, Value::Blank(_)));
            let field = |(field, value): (Field, Value)| {
                let var = self.types.field(row, &field, "").ok()?.var;
                Some((field, self.value(&value, var).ok()?))
            };
            let fields = filled.filter_map(field).collect();
            match test.tables.iter_mut().find(|it| it.symbol == symbol) {
                Some(table) => table.rows.push(fields),
                None => test.tables.push(Table { symbol, row, rows: vec![fields] }),
            }
        }
        test
    }

    pub fn sample_row(&self, record: u32) -> Expr {
        let (symbol, at, _) = self.samples.records[(record & !INDIVIDUAL_RECORD) as usize];
        Expr::Row(symbol, at)
    }

    fn curve_cases(&mut self, symbol: usize, function: Handle, levels: &Levels) -> Vec<Case> {
        let Levels { name, first, values, is_inverse } = levels;
        let places =
            (0..values.len()).step_by(values.len() / CASES[0] + 1).chain(values.len().checked_sub(1));
        let inputs = places.flat_map(|at| {
            if *is_inverse { vec![values[at] - 0.5, values[at]] } else { vec![first + at as f64] }
        });
        let case = |input: f64| {
            let expected = self.source.call(function, &[Value::Number(input)]).ok()?.number()?;
            Some(Case {
                label: format!("{name}({input})"),
                call: Expr::Call(symbol, vec![Expr::Number(input)]),
                expected: Expr::Number(expected),
            })
        };
        inputs.filter_map(case).collect()
    }

    /// The result and then each step, and the numbers that were drawn.
    fn rehearse(
        &self,
        formula: &Formula<'_>,
        inputs: &[Value],
        dice: Stream,
        arithmetic: Arithmetic,
    ) -> Option<(Vec<Value>, Vec<f64>)> {
        let (row, arguments) = match inputs {
            [Value::Row(row), rest @ ..] if formula.table.is_some() => (Some(*row), rest),
            _ => (None, inputs),
        };
        let (mut stage, mut workspace) =
            (Rehearsal { samples: &self.samples, dice, drawn: Vec::new() }, Workspace::allowing(WORK));
        let machine = Machine::new(self.source, row, &mut workspace, Unobserved);
        let result =
            machine.on(Some(&mut stage)).counting_as(arithmetic).start(formula.program, arguments).ok()?;
        let steps = formula.program.steps.iter().map(|it| workspace.locals[it.local].clone());
        let result = formula.main.and_then(|at| steps.clone().nth(at)).unwrap_or(result);
        Some(([result].into_iter().chain(steps).collect(), stage.drawn))
    }

    fn cases(&mut self, symbol: usize, formula: &Formula<'_>, signature: &Signature) -> Vec<Case> {
        let (mut room, mut seen, mut cases) = (CASES, HashSet::new(), Vec::new());
        let own = self.source.arithmetic();
        let other = if own == Arithmetic::Paper { Arithmetic::Double } else { Arithmetic::Paper };
        for attempt in 0..TRIES {
            let row = formula
                .table
                .zip(self.samples.pick(&formula.cells))
                .map(|(table, it)| Value::Row(Row { table, slot: it.index }));
            let slots = signature.parameters.iter().skip(usize::from(row.is_some()));
            let inputs = slots.zip(&formula.parameters).map(|(slot, name)| self.sample(*slot, name));
            let Some(inputs) = row.map(Some).into_iter().chain(inputs).collect::<Option<Vec<Value>>>() else {
                break;
            };
            let dice = Stream::new(attempt as u64);
            let Some((values, drawn)) = self.rehearse(formula, &inputs, dice, own) else { continue };
            let is_delicate =
                self.rehearse(formula, &inputs, dice, other).is_none_or(|it| it.0[0] != values[0]);
            let words: Vec<String> = inputs.iter().map(|it| it.words(self.source)).collect();
            let label = format!("{}({})", self.module.symbols[symbol].name, words.join(", "));
            if room[usize::from(is_delicate)] > 0 && seen.insert((label.clone(), format!("{drawn:?}"))) {
                room[usize::from(is_delicate)] -= 1;
                cases.extend(
                    self.checks((symbol, formula, signature), label, &inputs, (values, drawn))
                        .into_iter()
                        .flatten(),
                );
            }
            if room == [0, 0] {
                break;
            }
        }
        cases
    }

    fn checks(
        &mut self,
        (symbol, formula, signature): (usize, &Formula<'_>, &Signature),
        label: String,
        inputs: &[Value],
        (values, drawn): (Vec<Value>, Vec<f64>),
    ) -> Option<Vec<Case>> {
        let arguments =
            inputs.iter().zip(&signature.parameters).map(|(value, slot)| self.value(value, slot.var).ok());
        let mut arguments = arguments.collect::<Option<Vec<Expr>>>()?;
        let drawn = Expr::List(NUMBER, drawn.into_iter().map(Expr::Number).collect());
        arguments.extend(signature.draws.then(|| Expr::Primitive("replay", vec![drawn])));
        let (call, result) = (Expr::Call(symbol, arguments), signature.result.var);
        let mut parts = vec![(label.clone(), call.clone(), result, &values[0])];
        if formula.gives_steps {
            let steps = formula.program.steps.iter().zip(&values[1..]).filter_map(|(step, value)| {
                let field = Field::Named(step.name.clone());
                let var = self.types.field(result, &field, "").ok()?.var;
                Some((
                    format!("{label}.{}", step.name),
                    Expr::Field(call.clone().into(), result, field),
                    var,
                    value,
                ))
            });
            parts = steps.collect();
        }
        let case = |(label, call, var, value): (String, Expr, Var, &Value)| {
            // Neither has an identity to compare by.
            let is_made = |it: Var| {
                matches!(
                    self.types.of(it),
                    Type::Function(_) | Type::Record(super::Record { is_roll: true, .. })
                )
            };
            (!self.types.holds(var, &is_made)).then_some(())?;
            Some(Case { label, call, expected: self.value(value, var).ok()? })
        };
        Some(parts.into_iter().filter_map(case).collect())
    }

    fn sample(&mut self, slot: Slot, name: &str) -> Option<Value> {
        if slot.is_optional && self.samples.below(5) == 0 {
            return Some(Value::Blank(Spot::NOWHERE));
        }
        Some(match self.types.of(slot.var).clone() {
            Type::Number | Type::Unknown => Value::Number(self.sample_number(name)),
            Type::Truth => Value::Boolean(self.samples.below(2) == 0),
            Type::Text => Value::Text(self.sample_text().into()),
            Type::List { item, .. } => {
                let items = (0..self.samples.below(5)).map(|_| self.sample(item.into(), name));
                Value::list(items.collect::<Option<_>>()?).ok()?
            }
            Type::Record(record) if record.is_roll => Value::Text(self.samples.pick(&ROLLS)?.into()),
            Type::Record(record) => {
                let rows: Vec<Value> =
                    record.tables.iter().flat_map(|it| Value::rows(self.source, *it)).collect();
                // Where the tables have every field, their rows are the inputs.
                let has = |table: &Handle, field: &Field| !matches!(field, Field::Named(it) if self.source.column(*table, it).is_none());
                let is_whole =
                    record.tables.iter().any(|table| record.fields.iter().all(|it| has(table, &it.0)));
                match self.samples.pick(&rows).filter(|_| is_whole || self.samples.below(2) == 0) {
                    Some(row) => row,
                    None => self.sample_record(self.types.root(slot.var), &record),
                }
            }
            _ => return slot.is_optional.then_some(Value::Blank(Spot::NOWHERE)),
        })
    }

    fn sample_text(&mut self) -> String {
        let tables = self
            .known
            .iter()
            .filter_map(|it| if let Key::Index(table, false) = it.key { Some(table) } else { None });
        let keys =
            tables.flat_map(|it| Value::rows(self.source, it).take(20)).map(|it| it.words(self.source));
        let texts: Vec<String> =
            self.texts.iter().take(50).cloned().chain(keys).chain(["other".to_owned()]).collect();
        self.samples.pick(&texts).unwrap_or_default()
    }

    fn sample_number(&mut self, name: &str) -> f64 {
        let (source, samples) = (self.source, &mut self.samples);
        let usual = match samples.below(8) {
            0 => samples.pick(&EDGES),
            1 => samples.pick(&self.numbers).map(|it| it + samples.below(3) as f64 - 1.0),
            2 | 3 => {
                let columns = source
                    .table_handles()
                    .into_iter()
                    .filter_map(|it| Some((source.column(it, name)?.0, source.rows(it))));
                samples.pick(&columns.collect::<Vec<_>>()).and_then(|(series, rows)| {
                    source.read(Spot { series, index: samples.pick(rows)? }).ok()?.number()
                })
            }
            _ => None,
        };
        let (count, divisor) = samples
            .pick(&[(11, 1.0), (11, 1.0), (301, 1.0), (301, 1.0), (101, 100.0), (21, 20.0), (10_000, 100.0)])
            .unwrap_or((1, 1.0));
        usual.unwrap_or(samples.below(count) as f64 / divisor)
    }

    fn sample_record(&mut self, var: Var, record: &super::Record) -> Value {
        if !self.samples.by_type.contains_key(&var) {
            let symbol =
                self.reach(Key::Samples(var), |_| (format!("{} samples", record.name), var, Body::Data));
            let first = self.samples.records.len();
            // A row equals a record of its name, which in code it does not.
            let key = |this: &mut Self, at| match record.fields.iter().any(|it| it.0 == Field::Key)
                && record.tables.is_empty()
            {
                true => this.sample_text(),
                false => format!("{} {}", record.name, at + 1),
            };
            let all: Vec<Value> = (0..SAMPLES)
                .map(|at| Value::Record(INDIVIDUAL_RECORD | (first + at) as u32, key(self, at).into()))
                .collect();
            self.samples.records.extend((0..SAMPLES).map(|at| (symbol, at, Vec::new())));
            self.samples.by_type.insert(var, all.clone());
            for (at, own) in all.iter().enumerate() {
                let value = |(field, slot): &(Field, Slot)| match field {
                    Field::Key => Some((field.clone(), Value::Text(own.words(self.source).into()))),
                    _ => Some((field.clone(), self.sample(*slot, field.name())?)),
                };
                self.samples.records[first + at].2 = record.fields.iter().filter_map(value).collect();
            }
        }
        let at = self.samples.below(SAMPLES);
        self.samples.by_type[&var][at].clone()
    }
}
