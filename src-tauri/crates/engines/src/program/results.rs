use std::collections::BTreeMap;

use arcstr::ArcStr;
use prumo_formula::{Error, name};
use prumo_model::Json;
use prumo_sim::{Accumulator, Argument, Evidence, Histogram, Outcome, Readout, Results, did_you_mean};
use prumo_words::{listed, shorten};

use super::REPEATED;
use super::process::Answer;

const MOST_FIELDS: usize = 200;

#[derive(Clone, Debug, Default)]
pub(super) struct ProgramResults {
    runs: u64,
    pub fields: Vec<Field>,
    /// The answers of the first runs, by run.
    pub first: BTreeMap<u64, Answer>,
    /// One that gave two different answers.
    pub unsteady_seed: Option<u64>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Field {
    pub name: ArcStr,
    pub values: Histogram,
    /// It was a number in some run, and so is no rate.
    pub is_number: bool,
}

impl ProgramResults {
    fn field(&mut self, name: &str) -> &mut Field {
        let at = self.fields.iter().position(|it| it.name == name).unwrap_or_else(|| {
            self.fields.push(Field { name: name.into(), ..Field::default() });
            self.fields.len() - 1
        });
        &mut self.fields[at]
    }

    /// An error follows the command in a sentence.
    pub fn add(&mut self, run: u64, answer: Answer) -> Result<(), String> {
        for (name, value) in &answer {
            let Some(number) = value.as_f64().or(value.as_bool().map(f64::from)) else {
                return Err(format!(
                    "gave {} for {}. A result is a number, true or false.",
                    shorten(&value.to_string(), 100),
                    shorten(name, 60)
                ));
            };
            let field = self.field(name);
            field.values.add(number, run);
            field.is_number |= matches!(value, Json::Number(_));
            if self.fields.len() > MOST_FIELDS {
                return Err(format!("gave more than {MOST_FIELDS} different fields."));
            }
        }
        self.runs += 1;
        self.first.extend((run < REPEATED).then_some((run, answer)));
        Ok(())
    }

    /// A mean of only some runs would pass for that of all.
    pub fn vet(&self) -> Result<(), String> {
        match self.fields.iter().find(|it| it.values.count() < self.runs) {
            Some(it) => Err(format!(
                "gave {} in only {} of {} runs. Give every field in every run.",
                it.name,
                it.values.count(),
                self.runs
            )),
            None if self.fields.is_empty() => Err("gave no fields.".to_owned()),
            None => Ok(()),
        }
    }

    pub fn warning(&self) -> Option<String> {
        Some(format!(
            "The seed {} gave two different answers. Take all chance from the seed, or comparisons and the solver will chase noise.",
            self.unsteady_seed?
        ))
    }
}

impl Accumulator for ProgramResults {
    fn merge(&mut self, mut later: Self) {
        self.runs += later.runs;
        self.first.append(&mut later.first);
        for Field { name, values, is_number } in later.fields {
            let own = self.field(&name);
            own.values.merge(values);
            own.is_number |= is_number;
        }
    }
}

impl Results for ProgramResults {
    fn runs(&self) -> u64 {
        self.runs
    }

    fn read(&self, result: &str, arguments: &[Argument]) -> Outcome<Readout> {
        let (wanted, names) = (arguments.first().map_or(result.to_owned(), Argument::name), self.recorded());
        let exact = self.fields.iter().find(|it| it.name == wanted);
        let Some(Field { values, is_number, .. }) =
            exact.or_else(|| self.fields.iter().find(|it| name::same(&it.name, &wanted)))
        else {
            let (all, hint) = (
                listed(&names.iter().map(ArcStr::to_string).collect::<Vec<_>>(), 8),
                did_you_mean(&wanted, &names),
            );
            return Err(Error::new(format!("The program gives no {wanted}, but {all}.{hint}")));
        };
        let (evidence, runs) = (Evidence::of(true), self.runs as f64);
        Ok(match arguments.get(1) {
            Some(share) => evidence.percentile(values, share.share()?, self.runs),
            None if *is_number => evidence.mean(values, 1.0),
            None => evidence.rate((values.mean() * runs).round(), runs),
        })
    }

    fn recorded(&self) -> Vec<ArcStr> {
        self.fields.iter().map(|it| it.name.clone()).collect()
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.fields.iter().map(|it| it.values.bytes()).sum::<usize>()
    }
}
