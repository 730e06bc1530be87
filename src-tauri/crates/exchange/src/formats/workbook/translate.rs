//! A spreadsheet's formula in Prumo's language. Anything that it is not sure of gives `None`.

use prumo_formula::name;

use super::lookup::Lookup;
use crate::sheet::column_index;

const DEEPEST: usize = 64;
/// Some functions are written with an argument twice, which doubles the text at each depth.
const LONGEST: usize = 10_000;

/// Each with its binding strength and Prumo's sign, the longer signs first.
const OPERATORS: &[(&str, u8, &str)] = &[
    ("<=", 2, "<="),
    ("<>", 2, "!="),
    (">=", 2, ">="),
    ("<", 2, "<"),
    (">", 2, ">"),
    ("=", 2, "=="),
    ("&", 3, ""),
    ("+", 4, "+"),
    ("-", 4, "-"),
    ("*", 5, "*"),
    ("/", 5, "/"),
    ("^", 7, "^"),
];
const NEGATED: u8 = 6;
const ATOM: u8 = 9;

/// Those that take the same arguments, with Prumo's name.
const FUNCTIONS: &[(&str, &str)] = &[
    ("ABS", "abs"),
    ("AVERAGE", "mean"),
    ("CONCAT", "concat"),
    ("CONCATENATE", "concat"),
    ("EXP", "exp"),
    ("INT", "floor"),
    ("ISBLANK", "is_blank"),
    ("LN", "ln"),
    ("MAX", "max"),
    ("MEDIAN", "median"),
    ("MIN", "min"),
    ("MOD", "mod"),
    ("PI", "pi"),
    ("POWER", "pow"),
    ("PRODUCT", "product"),
    ("ROUND", "round"),
    ("ROUNDDOWN", "trunc"),
    ("SIGN", "sign"),
    ("SQRT", "sqrt"),
    ("SUM", "sum"),
    ("TRUNC", "trunc"),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Address {
    pub sheet: Option<String>,
    pub row: usize,
    pub column: usize,
}

pub(super) enum Reference<'a> {
    Cell(Address),
    Cells(Address, Address),
    /// A column of this row, as in `[@Damage]`.
    Heading(&'a str),
    Lookup(Lookup),
}

/// `resolve` gives Prumo's text for a reference.
pub(super) fn translate(
    formula: &str,
    resolve: &mut dyn FnMut(Reference<'_>) -> Option<String>,
) -> Option<String> {
    let mut parser = Parser { rest: formula, resolve, depth: 0 };
    let term = parser.expression(0)?;
    parser.rest.trim().is_empty().then_some(term.text)
}

struct Term {
    text: String,
    strength: u8,
}

impl Term {
    fn atom(text: String) -> Self {
        Self { text, strength: ATOM }
    }

    /// Its text, in brackets if it binds more loosely than that.
    fn at(&self, strength: u8) -> String {
        if self.strength < strength { format!("({})", self.text) } else { self.text.clone() }
    }
}

struct Parser<'a> {
    rest: &'a str,
    resolve: &'a mut dyn FnMut(Reference<'_>) -> Option<String>,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, sign: &str) -> bool {
        self.rest.trim_start().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, holds: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|c| !holds(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn expression(&mut self, least: u8) -> Option<Term> {
        let mut left = self.operand()?;
        while let Some(&(theirs, strength, ours)) =
            OPERATORS.iter().find(|it| self.rest.trim_start().starts_with(it.0))
        {
            if strength < least || left.text.len() > LONGEST {
                break;
            }
            self.eat(theirs);
            let right = self.expression(strength + 1)?;
            left = match theirs {
                "&" => Term::atom(format!("concat({}, {})", left.text, right.text)),
                // A spreadsheet's ^ binds from the left, and below the sign.
                "^" => Term { text: format!("{}^{}", left.at(ATOM), right.at(ATOM)), strength },
                _ => Term {
                    text: format!("{} {ours} {}", left.at(strength.max(3)), right.at(strength + 1)),
                    strength,
                },
            };
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<Term> {
        self.depth += 1;
        let mut term = if self.depth > DEEPEST {
            return None;
        } else if self.eat("-") {
            Term { text: format!("-{}", self.operand()?.at(ATOM)), strength: NEGATED }
        } else if self.eat("+") {
            self.operand()?
        } else if self.eat("(") {
            self.expression(0).filter(|_| self.eat(")"))?
        } else {
            self.atom()?
        };
        if self.eat("%") {
            let is_number = term.text.bytes().all(|it| it.is_ascii_digit() || it == b'.');
            term = Term::atom(if is_number {
                format!("{}%", term.text)
            } else {
                format!("({} / 100)", term.at(5))
            });
        }
        self.depth -= 1;
        Some(term).filter(|it| it.text.len() < LONGEST)
    }

    fn atom(&mut self) -> Option<Term> {
        self.rest = self.rest.trim_start();
        if self.rest.starts_with('"') {
            return Some(Term::atom(name::quote_text(&self.quoted('"')?)));
        }
        if self.rest.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            let mut text = self.take(|c| c.is_ascii_digit() || c == '.').to_owned();
            if self.eat("E") {
                text += if self.eat("-") { "e-" } else { "e" };
                self.eat("+");
                text += self.take(|c| c.is_ascii_digit());
            }
            return Some(Term::atom(text));
        }
        let reference = if self.rest.starts_with("[.") || self.rest.starts_with("[$") {
            let (sheet, cells) = self.bracketed()?;
            cells_of(sheet, &cells)?
        } else {
            let word = self.word()?;
            if self.eat("(") {
                return self.call(word.to_uppercase().trim_start_matches("_XLFN."));
            } else if self.eat("!") {
                cells_of(Some(word), self.take(is_word))?
            } else if let Some((_, end)) =
                [("[[#This Row],[", "]]"), ("[@[", "]]"), ("[@", "]")].into_iter().find(|it| self.eat(it.0))
            {
                Some(Reference::Heading(self.take(|c| c != ']'))).filter(|_| self.eat(end))?
            } else if ["TRUE", "FALSE"].contains(&word.as_str()) {
                return Some(Term::atom(word.to_lowercase()));
            } else {
                cells_of(None, &word)?
            }
        };
        (self.resolve)(reference).map(Term::atom)
    }

    /// OpenDocument writes `[.B2]`, `[.B2:.D2]` and `[$Rates.$B$1]`. Gives the sheet and the cells.
    fn bracketed(&mut self) -> Option<(Option<String>, String)> {
        let inside = &self.take(|c| c != ']')[1..];
        self.eat("]");
        let (sheet, cells) = inside.split_once('.')?;
        let sheet = Some(sheet.trim_matches(['$', '\'']).to_owned()).filter(|it| !it.is_empty());
        Some((sheet, cells.replace('.', "")))
    }

    fn word(&mut self) -> Option<String> {
        if self.rest.starts_with('\'') { self.quoted('\'') } else { Some(self.take(is_word).to_owned()) }
    }

    fn next_argument(&mut self) -> Option<&mut Self> {
        let is_separated = self.eat(",") || self.eat(";");
        self.rest = self.rest.trim_start();
        is_separated.then_some(self)
    }

    /// The arguments of `VLOOKUP`, if they ask for an exact match in a fixed column.
    fn lookup(&mut self) -> Option<Term> {
        let key = self.expression(0)?.at(3);
        let (sheet, cells) = if self.next_argument()?.rest.starts_with('[') {
            self.bracketed()?
        } else {
            let word = self.word()?;
            if self.eat("!") { (Some(word), self.word()?) } else { (None, word) }
        };
        let place: usize = self.next_argument()?.expression(0)?.text.parse().ok()?;
        let is_exact = ["false", "0"].contains(&self.next_argument()?.expression(0)?.text.as_str());
        let cells = cells.replace('$', "");
        let (left, right) = cells.split_once(':')?;
        let (rows, left, right) = match cells_of(None, &cells) {
            Some(Reference::Cells(first, last)) => ((first.row, last.row), first.column, last.column),
            _ => ((1, usize::MAX), column_index(left)?, column_index(right)?),
        };
        let read =
            left.checked_add(place.checked_sub(1)?).filter(|it| *it <= right && is_exact && self.eat(")"))?;
        (self.resolve)(Reference::Lookup(Lookup { key, sheet, rows, columns: (left, read) })).map(Term::atom)
    }

    fn quoted(&mut self, quote: char) -> Option<String> {
        let mut parts = Vec::new();
        while let Some(rest) = self.rest.strip_prefix(quote) {
            let (part, rest) = rest.split_once(quote)?;
            parts.push(part);
            self.rest = rest;
        }
        Some(parts.join(&quote.to_string()))
    }

    fn call(&mut self, function: &str) -> Option<Term> {
        if function == "VLOOKUP" {
            return self.lookup();
        }
        let mut given = Vec::new();
        while !self.eat(")") {
            if !given.is_empty() && !self.eat(",") && !self.eat(";") {
                return None;
            }
            given.push(self.expression(0)?);
        }
        let texts: Vec<&str> = given.iter().map(|it| it.text.as_str()).collect();
        let joined = |sign| given.iter().map(|it| it.at(2)).collect::<Vec<_>>().join(sign);
        let text = match (function, &texts[..]) {
            ("AND", [_, ..]) => return Some(Term { text: joined(" and "), strength: 1 }),
            ("OR", [_, ..]) => return Some(Term { text: joined(" or "), strength: 1 }),
            ("NOT", [_]) => return Some(Term { text: format!("not {}", given[0].at(ATOM)), strength: 1 }),
            ("TRUE" | "FALSE", []) => function.to_lowercase(),
            ("IF", [test, then]) => format!("if({test}, {then}, false)"),
            ("IF", [test, then, otherwise]) => format!("if({test}, {then}, {otherwise})"),
            ("IFS", [cases @ .., "true", otherwise]) => format!("ifs({}, {otherwise})", cases.join(", ")),
            ("LOG" | "LOG10", [x]) => format!("log({x}, 10)"),
            ("LOG", [x, base]) => format!("log({x}, {base})"),
            ("ROUNDUP", [x, places]) => format!("(sign({x}) * ceil(abs({x}), {places}))"),
            ("FLOOR" | "FLOOR.MATH", [x] | [x, "1"]) => format!("floor({x})"),
            ("CEILING" | "CEILING.MATH", [x] | [x, "1"]) => format!("ceil({x})"),
            ("FLOOR" | "CEILING" | "MROUND", [_, _]) => {
                let ours = match function {
                    "FLOOR" => "floor",
                    "CEILING" => "ceil",
                    _ => "round",
                };
                return Some(Term {
                    text: format!("{ours}({} / {step}) * {step}", given[0].at(5), step = given[1].at(ATOM)),
                    strength: 5,
                });
            }
            _ => format!("{}({})", FUNCTIONS.iter().find(|it| it.0 == function)?.1, texts.join(", ")),
        };
        Some(Term::atom(text))
    }
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || "_.$:".contains(letter)
}

/// Reads `B2` or `$B$2:D2`.
fn cells_of(sheet: Option<String>, text: &str) -> Option<Reference<'static>> {
    let address = |text: &str| {
        let text = text.replace('$', "");
        let (letters, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        Some(Address { sheet: sheet.clone(), row: digits.parse().ok()?, column: column_index(letters)? })
    };
    Some(match text.split_once(':') {
        Some((first, last)) => Reference::Cells(address(first)?, address(last)?),
        None => Reference::Cell(address(text)?),
    })
}
