//! Conditions, and the functions that compute only some of their arguments.

use super::super::expression::{Expr, Reference};
use super::super::homes::Kinds;
use super::term::{Strength, Term, Wanted, commas, kinds_of};
use super::{Outcome, Translator};

/// Whether an array formula works it out for each cell of a range.
pub(super) fn takes_values(name: &str) -> bool {
    matches!(name, "IF" | "IFS" | "IFERROR" | "IFNA" | "NOT" | "ISNUMBER" | "ISTEXT" | "CHOOSE" | "SWITCH")
}

/// `cases` has a condition and then its value, for each.
pub(super) fn choose(cases: &[Term], otherwise: &Term) -> Term {
    let function = if cases.len() == 2 { "if" } else { "ifs" };
    let kinds = kinds_of(cases.iter().skip(1).step_by(2)) | otherwise.kinds;
    if cases.is_empty() {
        otherwise.clone()
    } else {
        Term::atom(format!("{function}({}, {})", commas(cases), otherwise.text), kinds)
    }
}

impl Translator<'_> {
    pub(super) fn choice(&mut self, name: &str, arguments: &[Expr], wanted: Wanted) -> Outcome<Option<Term>> {
        // Converting each branch reads better than converting the whole.
        let branch = |this: &mut Self, expr: &Expr| match expr {
            Expr::Omitted => Ok(Term::number(0.0).into(wanted)),
            _ => this.term(expr, wanted),
        };
        let mut cases = Vec::new();
        Ok(Some(match (name, arguments) {
            ("IF", [_, _] | [_, _, _]) => {
                let mut rest = arguments;
                let otherwise = loop {
                    cases.extend([self.term(&rest[0], Wanted::Truth)?, branch(self, &rest[1])?]);
                    match rest.get(2) {
                        Some(Expr::Call(name, inner)) if name == "IF" && matches!(inner.len(), 2 | 3) => {
                            rest = inner
                        }
                        other => break branch(self, other.unwrap_or(&Expr::Truth(false)))?,
                    }
                };
                choose(&cases, &otherwise)
            }
            ("IFS", _) if let (pairs @ [_, ..], []) = arguments.as_chunks::<2>() => {
                for [condition, then] in pairs {
                    if condition.number().is_some_and(|it| it != 0.0) {
                        return Ok(Some(choose(&cases, &branch(self, then)?)));
                    }
                    cases.extend([self.term(condition, Wanted::Truth)?, branch(self, then)?]);
                }
                choose(&cases, &Term::error("None of the conditions holds."))
            }
            ("SWITCH", [value, rest @ ..]) => {
                let (value, (pairs, otherwise)) = (self.term(value, Wanted::Any)?, rest.as_chunks::<2>());
                for [case, then] in pairs {
                    cases.extend([value.equals(&self.term(case, Wanted::Any)?, true), branch(self, then)?]);
                }
                let otherwise = otherwise.first().map(|it| branch(self, it)).transpose()?;
                choose(&cases, &otherwise.unwrap_or_else(|| Term::error("None of the cases matches.")))
            }
            ("CHOOSE", [place, values @ ..]) => {
                let place = self.number(place)?.inside("floor", Kinds::NUMBER);
                let terms = values.iter().map(|it| branch(self, it)).collect::<Outcome<Vec<_>>>()?;
                if values.iter().all(|it| it.references().is_empty()) {
                    return Ok(Some(Term::atom(
                        format!("[{}][{}]", commas(&terms), place.text),
                        kinds_of(&terms),
                    )));
                }
                for (term, number) in terms.into_iter().zip(1..) {
                    cases.extend([place.equals(&Term::number(number.into()), true), term]);
                }
                choose(&cases, &Term::error("There is no value at that place."))
            }
            ("IFERROR" | "IFNA", [value, fallback]) => {
                // A conversion that fails is no error of the value's own.
                let own = if wanted == Wanted::Filled { wanted } else { Wanted::Any };
                let both = [self.term(value, own)?, self.term(fallback, own)?];
                Term::atom(format!("if_error({})", commas(&both)), kinds_of(&both))
            }
            ("AND" | "OR", [_, ..]) => {
                let (sign, strength) =
                    if name == "AND" { ("and", Strength::And) } else { ("or", Strength::Or) };
                let terms = arguments
                    .iter()
                    .map(|it| self.condition(it, name == "AND"))
                    .collect::<Outcome<Vec<_>>>()?;
                return Ok(terms.into_iter().reduce(|a, b| a.joined(sign, &b, strength)));
            }
            ("XOR", [_, ..]) => {
                let terms = self.terms(arguments, Wanted::Truth)?;
                return Ok(terms.into_iter().reduce(|a, b| a.joined("!=", &b, Strength::Comparison)));
            }
            ("NOT", [value]) => self.term(value, Wanted::Truth)?.not(),
            ("ISNUMBER", [Expr::Call(search, inner)])
                if let ("SEARCH" | "FIND", [part, text]) = (search.as_str(), &inner[..]) =>
            {
                let convert = if search == "SEARCH" { "lower" } else { "concat" };
                let [text, part] = [self.term(text, Wanted::Text)?, self.term(part, Wanted::Text)?]
                    .map(|it| it.inside(convert, Kinds::TEXT));
                Term::atom(format!("contains({}, {})", text.text, part.text), Kinds::TRUTH)
            }
            ("ISNUMBER" | "ISTEXT", [value]) => {
                let test =
                    self.term(value, Wanted::Any)?.is(if name == "ISTEXT" { "is_text" } else { "is_number" });
                let is_typed = matches!(value, Expr::Reference(_)) && !self.reads_formula(value);
                if is_typed {
                    test
                } else {
                    Term::atom(format!("if_error({}, false)", test.text), Kinds::TRUTH)
                }
            }
            _ => return Ok(None),
        }))
    }

    fn reads_formula(&self, expr: &Expr) -> bool {
        let formulas_in =
            |it: &Reference| self.book.pages[it.sheet].formulas_in(it.area(self.at)).next().is_some();
        expr.references().iter().any(formulas_in)
    }

    /// An argument of `AND`, or else of `OR`. Both pass over blanks.
    fn condition(&mut self, expr: &Expr, is_and: bool) -> Outcome {
        if self.ranges_in(expr).is_empty() {
            let term = self.term(expr, Wanted::Any)?;
            let (is_blank, is_passed) = (term.is("is_blank"), is_and && term.kinds.has(Kinds::BLANK));
            let truth = if is_passed && term.kinds != Kinds::BLANK { term.ignoring_blanks() } else { term }
                .into(Wanted::Truth);
            return Ok(if is_passed { is_blank.joined("or", &truth, Strength::Or) } else { truth });
        }
        let all = self.each(&[expr], &[], false)?;
        let item = all.items[0].term.clone();
        let all = if item.kinds.has(Kinds::BLANK) { all.only(item.is("is_blank").not()) } else { all };
        let items = all.of(&item.ignoring_blanks().into(Wanted::Truth).text);
        Ok(Term::atom(format!("{}({items})", if is_and { "all" } else { "any" }), Kinds::TRUTH))
    }
}
