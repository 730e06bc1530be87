//! Damage formulas: the arithmetic of JavaScript to Prumo's language, and back.
//!
//! ```text
//! choice  = binary ("?" choice ":" choice)?
//! binary  = unary (operator unary)*
//! unary   = ("-" | "+" | "!") unary | number | ("a" | "b") "." stat | "Math." name "(" choice, … ")" | "(" choice ")"
//! ```

use super::codes::{EX_STATS, SP_STATS, STATS};

const OTHER_STATS: [&str; 4] = ["hp", "mp", "tp", "level"];
const MOST_TOKENS: usize = 200;

/// The longer ones first. `++`, `--` and `**` are here so that they are not taken for two signs.
const SIGNS: [&str; 11] = ["===", "!==", "==", "!=", "<=", ">=", "&&", "||", "++", "--", "**"];

/// Each with its spelling in Prumo, from the loosest to the tightest.
const OPERATORS: [&[(&str, &str)]; 5] = [
    &[("||", "or")],
    &[("&&", "and")],
    &[
        ("===", "=="),
        ("==", "=="),
        ("!==", "!="),
        ("!=", "!="),
        ("<", "<"),
        ("<=", "<="),
        (">", ">"),
        (">=", ">="),
    ],
    &[("+", "+"), ("-", "-")],
    &[("*", "*"), ("/", "/")],
];
const COMPARISONS: usize = 2;

/// JavaScript's name, Prumo's, and the least and most arguments.
#[rustfmt::skip]
const FUNCTIONS: [(&str, &str, usize, usize); 11] = [
    ("Math.min", "min", 2, 99), ("Math.max", "max", 2, 99), ("Math.pow", "pow", 2, 2), ("Math.abs", "abs", 1, 1),
    ("Math.floor", "floor", 1, 1), ("Math.ceil", "ceil", 1, 1), ("Math.trunc", "trunc", 1, 1),
    ("Math.sqrt", "sqrt", 1, 1), ("Math.exp", "exp", 1, 1), ("Math.log", "ln", 1, 1), ("Math.sign", "sign", 1, 1),
];

/// The text in pieces, spaces included. A name with its dots is one piece, and so is a number.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let word = text.find(|c: char| !c.is_alphanumeric() && !"._$".contains(c)).unwrap_or(text.len());
        let sign = SIGNS.iter().find(|sign| text.starts_with(**sign)).map_or(0, |sign| sign.len());
        let (piece, rest) = text.split_at(text.chars().next()?.len_utf8().max(word).max(sign));
        text = rest;
        Some(piece)
    })
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).filter(|piece| !piece.trim().is_empty())
}

fn is_number(token: &str) -> bool {
    let is_octal = matches!(token.as_bytes(), [b'0', b'0'..=b'9', ..]);
    !is_octal && token.parse::<f64>().is_ok_and(f64::is_finite)
}

/// `None` if the script does anything but arithmetic on the stats of `a` and `b`.
pub(super) fn translate(script: &str) -> Option<String> {
    let tokens: Vec<&str> = tokens(script.trim_end().trim_end_matches(';')).collect();
    let mut parser = Parser { rest: Some(tokens.as_slice()).filter(|it| it.len() <= MOST_TOKENS)? };
    parser.choice()?.number().filter(|_| parser.rest.is_empty())
}

/// A script that translates to the formula: the old one with new numbers, or else the formula respelled.
pub(super) fn translate_back(formula: &str, old: &str) -> Option<String> {
    let before = translate(old).unwrap_or_default();
    let numbers = |text| tokens(text).filter(|token| is_number(token));
    // A number that the translation added is in both formulas, but not in the script.
    let mut pairs = numbers(&before).zip(numbers(formula));
    let renumber = |piece| match is_number(piece) {
        true => pairs.find(|(old, _)| *old == piece).map_or(piece, |(_, new)| new),
        false => piece,
    };
    let renumbered: String = pieces(old).map(renumber).collect();
    let respell = |piece| FUNCTIONS.iter().find(|it| it.1 == piece).map_or(piece, |it| it.0);
    let respelled: String = pieces(formula).map(respell).collect();
    [renumbered, respelled]
        .into_iter()
        .find(|script| translate(script).is_some_and(|it| tokens(&it).eq(tokens(formula))))
}

/// JavaScript takes either for the other, and Prumo does not.
enum Term {
    Number(String),
    Condition(String),
}

impl Term {
    fn number(self) -> Option<String> {
        if let Self::Number(text) = self { Some(text) } else { None }
    }

    fn condition(self) -> Option<String> {
        if let Self::Condition(text) = self { Some(text) } else { None }
    }
}

struct Parser<'a> {
    rest: &'a [&'a str],
}

impl Parser<'_> {
    fn take(&mut self, token: &str) -> Option<()> {
        self.rest = self.rest.split_first().filter(|(first, _)| **first == token)?.1;
        Some(())
    }

    fn choice(&mut self) -> Option<Term> {
        let first = self.binary(0)?;
        if self.take("?").is_none() {
            return Some(first);
        }
        let then = self.choice()?.number()?;
        self.take(":")?;
        Some(Term::Number(format!("if({}, {then}, {})", first.condition()?, self.choice()?.number()?)))
    }

    fn binary(&mut self, level: usize) -> Option<Term> {
        let Some(operators) = OPERATORS.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        while let Some((_, own)) = operators.iter().find(|(sign, _)| self.take(sign).is_some()) {
            let side = if level < COMPARISONS { Term::condition } else { Term::number };
            let text = format!("{} {own} {}", side(left)?, side(self.binary(level + 1)?)?);
            left = if level <= COMPARISONS { Term::Condition(text) } else { Term::Number(text) };
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Term> {
        let (&token, rest) = self.rest.split_first()?;
        self.rest = rest;
        let is_stat =
            |name| STATS.iter().chain(&EX_STATS).chain(&SP_STATS).chain(&OTHER_STATS).any(|it| *it == name);
        Some(match (token, token.split_once('.')) {
            ("-" | "+", _) => Term::Number(format!("{token}{}", self.unary()?.number()?)),
            ("!", _) => Term::Condition(format!("not {}", self.unary()?.condition()?)),
            ("(", _) => match (self.choice()?, self.take(")")?) {
                (Term::Number(text), ()) => Term::Number(format!("({text})")),
                (Term::Condition(text), ()) => Term::Condition(format!("({text})")),
            },
            (_, Some(("a" | "b", stat))) if is_stat(stat) => Term::Number(token.to_owned()),
            (_, Some(("Math", _))) => Term::Number(self.call(token)?),
            _ if is_number(token) => Term::Number(token.trim_end_matches('.').to_owned()),
            _ => return None,
        })
    }

    fn call(&mut self, function: &str) -> Option<String> {
        self.take("(")?;
        let mut arguments = vec![self.choice()?.number()?];
        while self.take(",").is_some() {
            arguments.push(self.choice()?.number()?);
        }
        self.take(")")?;
        // JavaScript takes a negative half up, and `round` takes it down.
        if let ("Math.round", [number]) = (function, arguments.as_slice()) {
            return Some(format!("floor({number} + 0.5)"));
        }
        let (_, own, ..) =
            FUNCTIONS.iter().find(|it| it.0 == function && (it.2..=it.3).contains(&arguments.len()))?;
        Some(format!("{own}({})", arguments.join(", ")))
    }
}
