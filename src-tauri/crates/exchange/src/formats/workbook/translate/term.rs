//! A piece of a formula in Prumo's language, and the conversions that a spreadsheet makes unasked.

use prumo_formula::{decimal_text, name};

use super::super::homes::Kinds;

/// How tightly a piece binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

/// The kind of value that a place in a formula takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Any,
    /// Any, but that a blank is 0, as for a cell's own result.
    Filled,
    Number,
    Truth,
    /// Whatever the functions of text can take.
    Text,
}

#[derive(Clone, Debug)]
pub(super) struct Term {
    pub text: String,
    pub strength: Strength,
    pub kinds: Kinds,
    literal: Literal,
}

#[derive(Clone, Debug)]
enum Literal {
    None,
    Text(String),
    /// A row's number or the like, and what is added to it. Without the first, it is a plain number.
    Place(Option<String>, f64),
}

impl Term {
    pub fn new(text: impl Into<String>, strength: Strength, kinds: Kinds) -> Self {
        Self { text: text.into(), strength, kinds, literal: Literal::None }
    }

    pub fn atom(text: impl Into<String>, kinds: Kinds) -> Self {
        Self::new(text, Strength::Atom, kinds)
    }

    pub fn number(number: f64) -> Self {
        let strength = if number < 0.0 { Strength::Sign } else { Strength::Atom };
        Self::new(decimal_text(number), strength, Kinds::NUMBER)
    }

    pub fn words(text: &str) -> Self {
        Self { literal: Literal::Text(text.to_owned()), ..Self::atom(name::quote_text(text), Kinds::TEXT) }
    }

    pub fn truth(truth: bool) -> Self {
        Self::atom(truth.to_string(), Kinds::TRUTH)
    }

    pub fn blank() -> Self {
        Self::atom("blank()", Kinds::BLANK)
    }

    pub fn error(message: &str) -> Self {
        Self::atom(format!("error({})", name::quote_text(message)), Kinds::NONE)
    }

    /// Numbers that are added to it later are taken in, so that `ROW() - 1` is just `row_number(this)`.
    pub fn place(base: Option<String>, offset: f64) -> Self {
        let sign = if offset < 0.0 { '-' } else { '+' };
        let plain = match &base {
            None => Self::number(offset),
            Some(base) if offset == 0.0 => Self::atom(base, Kinds::NUMBER),
            Some(base) => Self::new(
                format!("{base} {sign} {}", decimal_text(offset.abs())),
                Strength::Sum,
                Kinds::NUMBER,
            ),
        };
        Self { literal: Literal::Place(base, offset), ..plain }
    }

    pub fn plus(&self, number: f64) -> Self {
        match &self.literal {
            Literal::Place(base, offset) => Self::place(base.clone(), offset + number),
            _ if number == 0.0 => self.clone(),
            _ => {
                self.joined(if number < 0.0 { "-" } else { "+" }, &Self::number(number.abs()), Strength::Sum)
            }
        }
    }

    /// What is added to a row's number.
    pub fn offset(&self) -> f64 {
        if let Literal::Place(_, offset) = self.literal { offset } else { 0.0 }
    }

    pub fn is_place(&self) -> bool {
        matches!(self.literal, Literal::Place(..))
    }

    /// Its value, if it is written as a number.
    pub fn as_number(&self) -> Option<f64> {
        self.text.parse().ok().filter(|_| self.text.ends_with(|c: char| c.is_ascii_digit()))
    }

    pub fn as_words(&self) -> Option<&str> {
        if let Literal::Text(text) = &self.literal { Some(text) } else { None }
    }

    /// Its text, in brackets if it binds more loosely than that.
    pub fn at(&self, strength: Strength) -> String {
        if self.strength < strength { format!("({})", self.text) } else { self.text.clone() }
    }

    /// With an operator between them.
    pub fn joined(&self, sign: &str, right: &Self, strength: Strength) -> Self {
        let (left_strength, right_strength, kinds) = match strength {
            Strength::Or | Strength::And => (strength, strength, Kinds::TRUTH),
            Strength::Comparison => (Strength::Sum, Strength::Sum, Kinds::TRUTH),
            Strength::Sum => (strength, Strength::Product, Kinds::NUMBER),
            _ => (strength, Strength::Sign, Kinds::NUMBER),
        };
        Self::new(format!("{} {sign} {}", self.at(left_strength), right.at(right_strength)), strength, kinds)
    }

    pub fn and(&self, other: &Self) -> Self {
        self.joined("and", other, Strength::And)
    }

    pub fn not(&self) -> Self {
        Self::new(format!("not {}", self.at(Strength::Atom)), Strength::Not, Kinds::TRUTH)
    }

    /// A function of it alone.
    pub fn inside(&self, function: &str, kinds: Kinds) -> Self {
        Self::atom(format!("{function}({})", self.text), kinds)
    }

    pub fn is(&self, test: &str) -> Self {
        self.inside(test, Kinds::TRUTH)
    }

    /// Where a blank needs no stand-in, since it is to equal nothing.
    pub fn ignoring_blanks(&self) -> Self {
        Self { kinds: self.kinds.filled(), ..self.clone() }
    }

    fn or_if_blank(self, fallback: Self) -> Self {
        match self.kinds {
            Kinds::BLANK => fallback,
            kinds if kinds.has(Kinds::BLANK) => Self::atom(
                format!("default({}, {})", self.text, fallback.text),
                kinds.filled() | fallback.kinds,
            ),
            _ => self,
        }
    }

    pub fn into(self, wanted: Wanted) -> Self {
        let filled = self.kinds.filled();
        match wanted {
            Wanted::Any => self,
            Wanted::Text if filled == Kinds::TRUTH => self.inside("upper", Kinds::TEXT),
            Wanted::Text if self.kinds == Kinds::BLANK => Self::words(""),
            Wanted::Text => self,
            Wanted::Filled => self.or_if_blank(Self::number(0.0)),
            Wanted::Number if filled == Kinds::TRUTH => match self.text.as_str() {
                "true" | "false" => Self::number(f64::from(self.text == "true")),
                _ => Self::atom(format!("if({}, 1, 0)", self.into(Wanted::Truth).text), Kinds::NUMBER),
            },
            Wanted::Number => {
                let term = self.into(Wanted::Filled);
                match filled {
                    Kinds::TEXT => term.inside("number", Kinds::NUMBER),
                    _ if filled.has(Kinds::TRUTH) => Self::atom(
                        format!("if(is_number({0}), {0}, if({0}, 1, 0))", term.text),
                        Kinds::NUMBER,
                    ),
                    // Text among numbers is an error here, as it is in a spreadsheet.
                    _ => Self { kinds: Kinds::NUMBER, ..term },
                }
            }
            Wanted::Truth if filled.has(Kinds::NUMBER) => {
                let term = self.into(Wanted::Filled);
                let is_not_zero = term.joined("!=", &Self::number(0.0), Strength::Comparison);
                match filled.has(Kinds::TRUTH) {
                    true => Self::atom(
                        format!("if(is_number({0}), {1}, {0})", term.text, is_not_zero.text),
                        Kinds::TRUTH,
                    ),
                    false => is_not_zero,
                }
            }
            Wanted::Truth => Self { kinds: Kinds::TRUTH, ..self.or_if_blank(Self::truth(false)) },
        }
    }

    fn lowered(&self) -> Self {
        self.as_words()
            .map_or_else(|| self.inside("lower", Kinds::TEXT), |text| Self::words(&text.to_lowercase()))
    }

    /// As a spreadsheet's `=`, or else its `<>`: case does not count, a blank is 0 or "", and other kinds differ.
    pub fn equals(&self, other: &Self, is_equal: bool) -> Self {
        let compared =
            |a: &Self, b: &Self| a.joined(if is_equal { "==" } else { "!=" }, b, Strength::Comparison);
        let signed = |term: Self| if is_equal { term } else { term.not() };
        let (ours, theirs) = (self.kinds.filled(), other.kinds.filled());
        let filled = |term: &Self| term.clone().into(Wanted::Filled);
        let has_no_case = |text: &str| text.to_lowercase() == text.to_uppercase();
        match () {
            () if self.as_words().is_some() && other.as_words().is_none() => other.equals(self, is_equal),
            () if other.as_words() == Some("") && !ours.has(Kinds::TEXT) => signed(self.is("is_blank")),
            () if self.kinds == Kinds::TEXT && other.as_words().is_some_and(has_no_case) => {
                compared(self, other)
            }
            () if ours == Kinds::TEXT || theirs == Kinds::TEXT => compared(&self.lowered(), &other.lowered()),
            () if (ours | theirs).is_only(Kinds::NUMBER) => compared(&filled(self), &filled(other)),
            () if (ours | theirs) == Kinds::TRUTH => {
                compared(&self.clone().into(Wanted::Truth), &other.clone().into(Wanted::Truth))
            }
            () if ours == Kinds::NUMBER => other.equals(self, is_equal),
            () if theirs == Kinds::NUMBER => {
                let mixed = filled(self);
                signed(mixed.is("is_number").and(&mixed.joined("==", &filled(other), Strength::Comparison)))
            }
            () => compared(&self.lowered(), &other.lowered()),
        }
    }

    /// As a spreadsheet's `<`, `<=`, `>` or `>=`, to which any text is greater than any number.
    pub fn compares(self, sign: &str, other: Self) -> Result<Self, String> {
        if self.kinds.filled() == Kinds::TEXT || other.kinds.filled() == Kinds::TEXT {
            return Err("comparing the order of texts has no translation".to_owned());
        }
        let mixed = [(&self, sign.starts_with('>')), (&other, sign.starts_with('<'))];
        let text = mixed
            .into_iter()
            .find(|(it, _)| it.kinds.has(Kinds::TEXT))
            .map(|(it, holds)| (it.is("is_text"), holds));
        let plain = self.into(Wanted::Number).joined(sign, &other.into(Wanted::Number), Strength::Comparison);
        Ok(match text {
            Some((is_text, true)) => is_text.joined("or", &plain, Strength::Or),
            Some((is_text, false)) => is_text.not().and(&plain),
            None => plain,
        })
    }
}

pub(super) fn commas<'a>(terms: impl IntoIterator<Item = &'a Term>) -> String {
    terms.into_iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(", ")
}

pub(super) fn kinds_of<'a>(terms: impl IntoIterator<Item = &'a Term>) -> Kinds {
    terms.into_iter().fold(Kinds::NONE, |kinds, it| kinds | it.kinds)
}
