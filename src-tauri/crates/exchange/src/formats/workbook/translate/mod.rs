//! A spreadsheet's formulas in Prumo's language, with the meaning that the spreadsheet gives them.

mod aggregates;
mod cells;
mod choices;
mod functions;
mod links;
mod lookups;
mod loops;
mod places;
mod term;

use std::collections::{BTreeMap, HashMap};

use prumo_formula::decimal_text;
use prumo_model::Content;

pub(super) use links::Links;

use self::loops::Source;
use self::term::{Strength, Term, Wanted, commas};
use super::book::{Address, Book};
use super::expression::{Expr, Operator};
use super::homes::{DAY, Home, Homes, Kinds};
use crate::ImportError;
use crate::file::ImportFile;

/// Some functions are written with an argument twice, which doubles the text at each depth.
const LONGEST: usize = 20_000;
/// The parts of one formula that are translated, with those that are so more than once.
const MOST_STEPS: usize = 20_000;
/// The kinds of a formula's result can widen those of the formulas that read it, and so on.
const MOST_ROUNDS: usize = 8;

/// The error says why there is no translation.
type Outcome<T = Term> = Result<T, String>;

/// The text for each formula that has a home.
pub(super) type Translations = BTreeMap<Home, Outcome<String>>;

pub(super) fn all(
    book: &Book,
    homes: &mut Homes,
    content: &Content,
    source: &ImportFile<'_>,
) -> Result<(Translations, Links), ImportError> {
    let formulas = book.pages.iter().enumerate().flat_map(|(sheet, page)| {
        page.formulas.iter().map(move |(&(row, column), formula)| (Address { sheet, row, column }, formula))
    });
    let mut formulas: Vec<_> =
        formulas.filter_map(|(at, formula)| Some((homes.of(at)?, at, formula))).collect();
    formulas.sort_by_key(|(home, ..)| *home);
    let column_of =
        |home: Home| if let Home::Cell { table, column, .. } = home { Some((table, column)) } else { None };
    let mut counts: HashMap<_, usize> = HashMap::new();
    formulas
        .iter()
        .for_each(|(home, _, it)| *counts.entry((column_of(*home), it.expression)).or_default() += 1);

    let mut round = 0;
    loop {
        let (mut translations, mut links, mut is_settled) = (Vec::new(), Links::default(), true);
        for (done, &(home, at, formula)) in formulas.iter().enumerate() {
            if done % 4096 == 0 {
                source.report("Translating the formulas", 0.5)?;
            }
            let own =
                if let Home::Cell { table, row, .. } = home { Some(OwnRow { table, row }) } else { None };
            let is_filled = own.is_some() && counts[&(column_of(home), formula.expression)] > 1;
            let mut translator = Translator {
                book,
                homes,
                content,
                links: &mut links,
                at,
                own,
                is_filled,
                items: Vec::new(),
                steps: 0,
            };
            let mut term = book.expression(formula).and_then(|it| translator.term(it, Wanted::Filled));
            if homes.is_time(home) {
                term =
                    term.map(|it| it.into(Wanted::Number).joined("*", &Term::number(DAY), Strength::Product));
            }
            let kinds = match home {
                Home::Cell { table, column, .. } => &mut homes.tables[table].columns[column].computed,
                Home::Constant(constant) => &mut homes.constants[constant].kinds,
            };
            let widened = *kinds | term.as_ref().map_or(Kinds::NONE, |it| it.kinds);
            is_settled &= std::mem::replace(kinds, widened) == widened;
            translations.push((home, term.map(|it| it.text)));
        }
        round += 1;
        if is_settled || round == MOST_ROUNDS {
            return Ok((translations.into_iter().collect(), links));
        }
    }
}

#[derive(Clone, Copy)]
struct OwnRow {
    table: usize,
    row: usize,
}

/// Translates the formula of one cell.
struct Translator<'a> {
    book: &'a Book,
    homes: &'a Homes,
    content: &'a Content,
    links: &'a mut Links,
    at: Address,
    own: Option<OwnRow>,
    /// Other rows have the same formula, so its relative references are to be written relative to the row.
    is_filled: bool,
    /// Inside a formula that is worked out for each cell of its ranges: what stands for each range.
    items: Vec<(Source, Term)>,
    steps: usize,
}

impl Translator<'_> {
    fn term(&mut self, expr: &Expr, wanted: Wanted) -> Outcome {
        self.steps += 1;
        let term = match expr {
            _ if self.steps > MOST_STEPS => return Err(too_long()),
            Expr::Number(bits) => Term::number(f64::from_bits(*bits)),
            Expr::Text(text) => Term::words(text),
            Expr::Truth(truth) => Term::truth(*truth),
            Expr::Error(error) => Term::error(error),
            Expr::Omitted => Term::blank(),
            Expr::Reference(_) | Expr::Array(_) => self.single(expr)?,
            Expr::Negate(inner) => match &**inner {
                // `--x` only makes a number of a condition.
                Expr::Negate(inner) => self.number(inner)?,
                _ => Term::new(
                    format!("-{}", self.number(inner)?.at(Strength::Atom)),
                    Strength::Sign,
                    Kinds::NUMBER,
                ),
            },
            Expr::Percent(inner) => match **inner {
                Expr::Number(bits) => {
                    Term::atom(format!("{}%", decimal_text(f64::from_bits(bits))), Kinds::NUMBER)
                }
                _ => self.number(inner)?.joined("/", &Term::number(100.0), Strength::Product),
            },
            Expr::Binary(operator, left, right) => self.binary(expr, *operator, left, right)?,
            Expr::Call(name, arguments) => self.call(name, arguments, wanted)?,
        };
        Some(term.into(wanted)).filter(|it| it.text.len() <= LONGEST).ok_or_else(too_long)
    }

    fn number(&mut self, expr: &Expr) -> Outcome {
        self.term(expr, Wanted::Number)
    }

    fn terms<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>, wanted: Wanted) -> Outcome<Vec<Term>> {
        exprs.into_iter().map(|it| self.term(it, wanted)).collect()
    }

    fn binary(&mut self, whole: &Expr, operator: Operator, left: &Expr, right: &Expr) -> Outcome {
        let (sign, strength) = match operator {
            Operator::Concat => return self.concat(&joined_texts(whole)),
            Operator::Equal | Operator::NotEqual => {
                let left = self.term(left, Wanted::Any)?;
                return Ok(left.equals(&self.term(right, Wanted::Any)?, operator == Operator::Equal));
            }
            Operator::Add => ("+", Strength::Sum),
            Operator::Subtract => ("-", Strength::Sum),
            Operator::Multiply => ("*", Strength::Product),
            Operator::Divide => ("/", Strength::Product),
            Operator::Less => ("<", Strength::Comparison),
            Operator::LessEqual => ("<=", Strength::Comparison),
            Operator::Greater => (">", Strength::Comparison),
            Operator::GreaterEqual => (">=", Strength::Comparison),
            _ => ("^", Strength::Power),
        };
        if strength == Strength::Comparison {
            return self.term(left, Wanted::Any)?.compares(sign, self.term(right, Wanted::Any)?);
        }
        let (left, right) = (self.number(left)?, self.number(right)?);
        Ok(match (strength, right.as_number()) {
            // A spreadsheet's ^ binds from the left, and below the sign.
            (Strength::Power, _) => Term::new(
                format!("{}^{}", left.at(Strength::Atom), right.at(Strength::Atom)),
                strength,
                Kinds::NUMBER,
            ),
            (Strength::Sum, Some(number)) if left.is_place() => {
                left.plus(if sign == "+" { number } else { -number })
            }
            _ => left.joined(sign, &right, strength),
        })
    }

    fn concat(&mut self, parts: &[&Expr]) -> Outcome {
        let parts = self.terms(parts.iter().copied(), Wanted::Text)?;
        Ok(Term::atom(format!("concat({})", commas(&parts)), Kinds::TEXT))
    }

    fn call(&mut self, name: &str, arguments: &[Expr], wanted: Wanted) -> Outcome {
        let families = [Self::function, Self::aggregate, Self::lookup, Self::place];
        if let Some(term) = self.choice(name, arguments, wanted)? {
            return Ok(term);
        }
        for family in families {
            if let Some(term) = family(self, name, arguments)? {
                return Ok(term);
            }
        }
        Err(match name {
            "RAND" | "RANDBETWEEN" | "NOW" | "TODAY" => format!("{name} gives another value each time"),
            _ if functions::is_known(name) => format!("{name} has no translation with these arguments"),
            _ => format!("{name} has no translation"),
        })
    }
}

fn too_long() -> String {
    "its translation would be too long".to_owned()
}

/// The parts that `&` joins.
fn joined_texts(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::Binary(Operator::Concat, left, right) => [joined_texts(left), joined_texts(right)].concat(),
        _ => vec![expr],
    }
}
