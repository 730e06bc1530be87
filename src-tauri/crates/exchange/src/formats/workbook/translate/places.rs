//! Functions of where cells are, and not of what they hold.

use super::super::book::Address;
use super::super::expression::{self, Bound, Expr, Operator};
use super::cells::own_place;
use super::choices::choose;
use super::term::{Strength, Term, Wanted};
use super::{Outcome, Translator};

/// The most cells that `INDIRECT` may choose among.
const MOST_ADDRESSES: usize = 64;
const DEEPEST: usize = 16;

impl Translator<'_> {
    pub(super) fn place(&mut self, name: &str, arguments: &[Expr]) -> Outcome<Option<Term>> {
        let is_column = name.starts_with("COLUMN");
        Ok(Some(match (name, arguments) {
            ("ROW" | "COLUMN", []) => self.number_of(Bound::Offset(0), is_column),
            ("ROW" | "COLUMN", [Expr::Reference(it)]) => {
                self.number_of(if is_column { it.columns } else { it.rows }[0], is_column)
            }
            ("ROWS" | "COLUMNS", [Expr::Reference(it)]) => {
                let [first, last] =
                    if is_column { it.columns } else { it.rows }.map(|it| self.number_of(it, is_column));
                match (first.as_number(), last.as_number()) {
                    (Some(first), _) => last.plus(1.0 - first),
                    (None, None) => Term::place(None, last.offset() - first.offset() + 1.0),
                    (None, Some(_)) => last.plus(1.0).joined("-", &first, Strength::Sum),
                }
            }
            ("INDIRECT", [address]) if let Some(texts) = self.possible_texts(address, self.at, 0) => {
                self.indirect(address, texts)?
            }
            _ => return Ok(None),
        }))
    }

    /// A row's or a column's number in the sheet. One that moves on with the formula follows its row.
    fn number_of(&self, bound: Bound, is_column: bool) -> Term {
        let number = if is_column { bound.at(self.at.column) + 1 } else { bound.at(self.at.row) } as f64;
        let moves = self.is_filled
            && !bound.is_fixed()
            && self.own_table().is_some_and(|it| it.is_across == is_column);
        match self.own.filter(|_| moves) {
            Some(own) => own_place().plus(number - own.row as f64 - 1.0),
            None => Term::place(None, number),
        }
    }

    /// A choice among the cells that the address can name.
    fn indirect(&mut self, address: &Expr, mut texts: Vec<String>) -> Outcome {
        texts.sort();
        texts.dedup();
        let (given, mut cases) = (self.term(address, Wanted::Text)?, Vec::new());
        for text in &texts {
            let at = self.named_cell(text).ok_or_else(|| format!("INDIRECT of {text} has no translation"))?;
            cases.extend([given.equals(&Term::words(text), true), self.cell(at, false)?]);
        }
        match &cases[..] {
            [_, only] if address.references().is_empty() => Ok(only.clone()),
            _ => Ok(choose(&cases, &Term::error("The workbook named no such cell."))),
        }
    }

    fn named_cell(&self, text: &str) -> Option<Address> {
        let Ok(Expr::Reference(reference)) = expression::parse_excel(self.book, text, self.at) else {
            return None;
        };
        let area = reference.area(self.at);
        reference.is_cell().then_some(Address { sheet: reference.sheet, row: area.top, column: area.left })
    }

    /// Every text that an expression can give, where formulas spell them all out.
    fn possible_texts(&self, expr: &Expr, at: Address, depth: usize) -> Option<Vec<String>> {
        let inner = |expr| self.possible_texts(expr, at, depth + 1);
        let joined = |parts: Vec<_>| {
            parts.into_iter().try_fold(vec![String::new()], |starts, part| {
                let ends = inner(part).filter(|ends| starts.len() * ends.len() <= MOST_ADDRESSES)?;
                Some(
                    starts
                        .iter()
                        .flat_map(|start| ends.iter().map(move |end| format!("{start}{end}")))
                        .collect(),
                )
            })
        };
        let texts = match expr {
            _ if depth > DEEPEST => None,
            Expr::Text(text) => Some(vec![text.clone()]),
            Expr::Number(_) => Some(vec![Term::number(expr.number()?).text]),
            Expr::Binary(Operator::Concat, ..) => joined(expr.operands()),
            Expr::Call(name, _) if name.starts_with("CONCAT") => joined(expr.operands()),
            Expr::Call(name, arguments) if name == "IF" || name == "CHOOSE" => {
                Some(arguments.iter().skip(1).map(inner).collect::<Option<Vec<_>>>()?.concat())
            }
            // One step is enough for a cell that puts an address together, and more could take any time.
            Expr::Reference(reference) if reference.is_cell() && at == self.at => {
                let area = reference.area(at);
                let at = Address { sheet: reference.sheet, row: area.top, column: area.left };
                self.possible_texts(
                    self.book.expression(self.book.formula(at).filter(|_| at != self.at)?).ok()?,
                    at,
                    depth + 1,
                )
            }
            _ => None,
        };
        texts.filter(|all| all.len() <= MOST_ADDRESSES && all.iter().all(|it| it.len() < 200))
    }
}
