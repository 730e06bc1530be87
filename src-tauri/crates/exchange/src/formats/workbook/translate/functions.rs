//! The functions that are translated by a pattern.

use super::super::expression::Expr;
use super::super::homes::Kinds;
use super::term::{Strength, Term, Wanted};
use super::{Outcome, Translator, too_long};

/// Names, arguments and a translation. The first entry that fits is taken.
///
/// An argument is a number (`n`), text (`t`), a condition (`c`), any value (`v`), the numbers of a range (`r`) or of
/// one in a pair (`p`), or is written out as `0` or `1`. In the translation `$0` is the first argument, `#0` the same in any brackets that it
/// needs, and `@` a loop's name.
type Entry = (&'static str, &'static str, &'static str);

const NUMBERS: &[Entry] = &[
    ("ABS", "n", "abs($0)"),
    ("SIGN", "n", "sign($0)"),
    ("SQRT", "n", "sqrt($0)"),
    ("EXP", "n", "exp($0)"),
    ("LN", "n", "ln($0)"),
    ("LOG LOG10", "n", "log($0, 10)"),
    ("LOG", "nn", "log($0, $1)"),
    ("POWER POW", "nn", "pow($0, $1)"),
    ("MOD", "nn", "mod($0, $1)"),
    ("QUOTIENT", "nn", "trunc(#0 / #1)"),
    ("PI", "", "pi()"),
    ("SIN", "n", "sin($0)"),
    ("COS", "n", "cos($0)"),
    ("TAN", "n", "tan($0)"),
    ("ASIN", "n", "atan($0, sqrt(1 - #0^2))"),
    ("ACOS", "n", "atan(sqrt(1 - #0^2), $0)"),
    ("ATAN", "n", "atan($0)"),
    ("ATAN2", "nn", "atan($1, $0)"),
    ("TANH", "n", "1 - 2 / (exp(2 * min($0, 300)) + 1)"),
    ("RADIANS", "n", "#0 * pi() / 180"),
    ("DEGREES", "n", "#0 * 180 / pi()"),
    ("INT FLOOR FLOOR.MATH FLOOR.PRECISE", "n", "floor($0)"),
    ("FLOOR FLOOR.MATH FLOOR.PRECISE", "n1", "floor($0)"),
    ("FLOOR", "nn", "floor(#0 / #1) * #1"),
    ("FLOOR.MATH FLOOR.PRECISE", "nn", "floor(#0 / abs($1)) * abs($1)"),
    ("CEILING CEILING.MATH CEILING.PRECISE ISO.CEILING", "n", "ceil($0)"),
    ("CEILING CEILING.MATH CEILING.PRECISE ISO.CEILING", "n1", "ceil($0)"),
    ("CEILING", "nn", "ceil(#0 / #1) * #1"),
    ("CEILING.MATH CEILING.PRECISE ISO.CEILING", "nn", "ceil(#0 / abs($1)) * abs($1)"),
    // LibreOffice's own, whose third argument makes them round a negative number as Excel once did.
    ("FLOOR", "nn1", "trunc(#0 / #1) * #1"),
    ("CEILING", "nn1", "round_up(#0 / #1) * #1"),
    ("MROUND", "nn", "round(#0 / #1) * #1"),
    ("ROUND", "n", "round($0)"),
    ("ROUND", "n0", "round($0)"),
    ("ROUND", "nn", "round($0, $1)"),
    ("ROUNDDOWN TRUNC", "n", "trunc($0)"),
    ("ROUNDDOWN TRUNC", "n0", "trunc($0)"),
    ("ROUNDDOWN TRUNC", "nn", "trunc($0, $1)"),
    ("ROUNDUP", "n", "round_up($0)"),
    ("ROUNDUP", "n0", "round_up($0)"),
    ("ROUNDUP", "nn", "round_up($0, $1)"),
    ("EVEN", "n", "round_up(#0 / 2) * 2"),
    ("ODD", "n", "if(#0 < 0, -1, 1) * (ceil((abs($0) + 1) / 2) * 2 - 1)"),
    ("N", "v", "first(numbers($0), 0)"),
    ("VALUE NUMBERVALUE", "n", "#0"),
    ("LEN", "t", "length($0)"),
    ("FIND", "tt", "find($0, $1)"),
    ("FIND", "ttn", "find($0, $1, $2)"),
    ("SEARCH", "tt", "find(lower($0), lower($1))"),
    ("SEARCH", "ttn", "find(lower($0), lower($1), $2)"),
    ("FACT", "n", "factorial(floor($0))"),
    ("COMBIN", "nn", "combinations(floor($0), floor($1))"),
    ("PERMUT", "nn", "combinations(floor($0), floor($1)) * factorial(floor($1))"),
    ("BINOMDIST BINOM.DIST", "nnn0", "binomial(floor($0), floor($1), $2)"),
    ("BINOMDIST BINOM.DIST", "nnn1", "sum(binomial(@, floor($1), $2) for @ in 0..#0)"),
    ("BINOMDIST BINOM.DIST", "nnnc", "sum(binomial(@, floor($1), $2) for @ in if($3, 0, floor($0))..#0)"),
    ("BINOM.DIST.RANGE B", "nnn", "binomial(floor($2), floor($0), $1)"),
    ("BINOM.DIST.RANGE B", "nnnn", "sum(binomial(@, floor($0), $1) for @ in floor($2)..#3)"),
    (
        "BINOM.INV CRITBINOM",
        "nnn",
        "first(@ for @ in 0..#0 if sum(binomial(@_, floor($0), $1) for @_ in 0..@) >= #2)",
    ),
    ("NEGBINOMDIST", "nnn", "binomial(floor($1) - 1, floor($0) + floor($1) - 1, $2) * #2"),
    ("NEGBINOM.DIST", "nnn0", "binomial(floor($1) - 1, floor($0) + floor($1) - 1, $2) * #2"),
    ("NEGBINOM.DIST", "nnn1", "sum(binomial(floor($1) - 1, @ + floor($1) - 1, $2) for @ in 0..#0) * #2"),
    ("HYPGEOMDIST", "nnnn", "combinations($2, $0) * combinations(#3 - #2, #1 - #0) / combinations($3, $1)"),
    (
        "HYPGEOMDIST HYPGEOM.DIST",
        "nnnn0",
        "combinations($2, $0) * combinations(#3 - #2, #1 - #0) / combinations($3, $1)",
    ),
    (
        "HYPGEOMDIST HYPGEOM.DIST",
        "nnnn1",
        "sum(combinations($2, @) * combinations(#3 - #2, #1 - @) for @ in 0..#0) / combinations($3, $1)",
    ),
    ("POISSON POISSON.DIST", "nn0", "exp(-#1) * #1^floor($0) / factorial(floor($0))"),
    ("POISSON POISSON.DIST", "nn1", "exp(-#1) * sum(#1^@ / factorial(@) for @ in 0..#0)"),
    ("EXPONDIST EXPON.DIST", "nn0", "#1 * exp(-#1 * #0)"),
    ("EXPONDIST EXPON.DIST", "nn1", "1 - exp(-#1 * #0)"),
    ("NORMDIST NORM.DIST", "nnn0", "exp(-(((#0 - #1) / #2)^2) / 2) / (#2 * sqrt(2 * pi()))"),
    ("NORMDIST NORM.DIST", "nnn1", "normal_cdf((#0 - #1) / #2)"),
    ("NORMSDIST", "n", "normal_cdf($0)"),
    ("NORM.S.DIST", "n0", "exp(-(#0^2) / 2) / sqrt(2 * pi())"),
    ("NORM.S.DIST", "n1", "normal_cdf($0)"),
    ("NORMINV NORM.INV", "nnn", "#1 + #2 * normal_inverse($0)"),
    ("NORMSINV NORM.S.INV", "n", "normal_inverse($0)"),
    ("STANDARDIZE", "nnn", "(#0 - #1) / #2"),
    ("PERCENTILE PERCENTILE.INC", "rn", "percentile($0, $1)"),
    ("QUARTILE QUARTILE.INC", "rn", "percentile($0, floor($1) / 4)"),
    ("SMALL", "rn", "sort($0)[$1]"),
    ("LARGE", "rn", "sort_by(-@ for @ in $0)[$1]"),
    ("CORREL PEARSON", "pp", "correlation($0, $1)"),
    ("RSQ", "pp", "pow(correlation($0, $1), 2)"),
    ("SLOPE", "pp", "slope($0, $1)"),
    ("INTERCEPT", "pp", "mean($0) - slope($0, $1) * mean($1)"),
    ("FORECAST FORECAST.LINEAR", "npp", "mean($1) + slope($1, $2) * (#0 - mean($2))"),
];
const TEXTS: &[Entry] = &[
    ("LOWER", "t", "lower($0)"),
    ("UPPER", "t", "upper($0)"),
    ("PROPER", "t", "proper($0)"),
    ("TRIM", "t", "trim($0)"),
    ("LEFT", "t", "left($0, 1)"),
    ("LEFT", "tn", "left($0, $1)"),
    ("RIGHT", "t", "right($0, 1)"),
    ("RIGHT", "tn", "right($0, $1)"),
    ("MID", "tnn", "mid($0, $1, $2)"),
    ("SUBSTITUTE", "ttt", "replace($0, $1, $2)"),
    ("REPLACE", "tnnt", "concat(left($0, #1 - 1), $3, mid($0, #1 + #2, length($0)))"),
    ("REPT", "tn", "repeat($0, $1)"),
    ("T", "v", "if(is_text($0), $0, \"\")"),
];
const TRUTHS: &[Entry] = &[
    ("ISBLANK", "v", "is_blank($0)"),
    ("ISERROR ISERR ISNA", "v", "is_error($0)"),
    ("ISEVEN", "n", "mod(trunc($0), 2) == 0"),
    ("ISODD", "n", "mod(trunc($0), 2) == 1"),
    ("EXACT", "tt", "concat($0) == concat($1)"),
];
const ERRORS: &[Entry] = &[("NA", "", "error(\"Not available.\")")];

fn entries(name: &str) -> impl Iterator<Item = (&'static Entry, Kinds)> {
    let lists =
        [(NUMBERS, Kinds::NUMBER), (TEXTS, Kinds::TEXT), (TRUTHS, Kinds::TRUTH), (ERRORS, Kinds::NONE)];
    let all = lists.into_iter().flat_map(|(list, kinds)| list.iter().map(move |entry| (entry, kinds)));
    all.filter(move |((names, ..), _)| names.contains(name) && names.split(' ').any(|it| it == name))
}

pub(super) fn is_known(name: &str) -> bool {
    entries(name).next().is_some() || matches!(name, "TEXT" | "INDIRECT" | "OFFSET")
}

/// Whether an array formula works it out for each cell of a range.
pub(super) fn takes_values(name: &str) -> bool {
    entries(name).any(|((_, parameters, _), _)| !parameters.contains(['r', 'p']))
}

impl Translator<'_> {
    pub(super) fn function(&mut self, name: &str, arguments: &[Expr]) -> Outcome<Option<Term>> {
        let fits = |parameters: &str| {
            let is_written = |(letter, given): (char, &Expr)| {
                letter.to_digit(10).is_none_or(|it| given.number() == Some(it.into()))
            };
            parameters.len() == arguments.len() && parameters.chars().zip(arguments).all(is_written)
        };
        let Some(((_, parameters, pattern), kinds)) =
            entries(name).find(|((_, parameters, _), _)| fits(parameters))
        else {
            return self.formatting(name, arguments);
        };
        let mut pairs = if parameters.ends_with("pp") {
            self.paired(&arguments[arguments.len() - 2..])?
        } else {
            Vec::new()
        }
        .into_iter();
        let argument = |(letter, expr): (char, &Expr)| match letter {
            'p' => pairs.next().ok_or_else(too_long),
            'r' => Ok(Term::atom(self.parts(std::slice::from_ref(expr), false)?.numbers().1, Kinds::NUMBER)),
            't' => self.term(expr, Wanted::Text),
            'c' => self.term(expr, Wanted::Truth),
            'v' => self.term(expr, Wanted::Any),
            _ => self.number(expr),
        };
        let terms = parameters.chars().zip(arguments).map(argument).collect::<Outcome<Vec<_>>>()?;
        let whole = (0..terms.len()).filter(|at| terms[*at].as_number().is_some_and(|it| it.fract() == 0.0));
        let pattern = whole.fold((*pattern).to_owned(), |pattern, at| {
            pattern.replace(&format!("floor(${at})"), &format!("#{at}"))
        });
        let (mut text, mut letters) = (String::new(), pattern.chars());
        while let Some(letter) = letters.next() {
            let mut term = || letters.next().and_then(|it| terms.get(it.to_digit(10)? as usize));
            match letter {
                '$' => text.extend(term().map(|it| it.text.as_str())),
                '#' => text.extend(term().map(|it| it.at(Strength::Atom))),
                '@' => text += &self.variable("k"),
                other => text.push(other),
            }
        }
        Ok(Some(Term::new(text, strength(&pattern), kinds)))
    }

    /// A list for each of two ranges, of the places at which both have a number.
    fn paired(&mut self, ranges: &[Expr]) -> Outcome<Vec<Term>> {
        let both = self.each(&[&ranges[0], &ranges[1]], &[], false)?.numbers_in(0).numbers_in(1);
        Ok(both
            .items
            .iter()
            .map(|it| Term::atom(format!("[{}]", both.of(&it.term.text)), Kinds::NUMBER))
            .collect())
    }

    fn formatting(&mut self, name: &str, arguments: &[Expr]) -> Outcome<Option<Term>> {
        Ok(match (name, arguments) {
            ("CHAR" | "UNICHAR", [code]) => {
                let letter = code.number().and_then(|it| char::from_u32(it as u32));
                letter.filter(|it| it.is_ascii() || name == "UNICHAR").map(|it| Term::words(&it.to_string()))
            }
            // Formats such as 0, 000, 0.00 and 0.0%.
            ("TEXT", [value, Expr::Text(format)]) => {
                let figures = format.strip_suffix('%').unwrap_or(format);
                let (digits, decimals) = figures.split_once('.').unwrap_or((figures, ""));
                if digits.is_empty() || !digits.chars().chain(decimals.chars()).all(|it| it == '0') {
                    return Ok(None);
                }
                let (value, is_percent) = (self.number(value)?, figures.len() < format.len());
                let value = if is_percent {
                    value.joined("*", &Term::number(100.0), Strength::Product)
                } else {
                    value
                };
                let padding = if digits.len() > 1 { format!(", {}", digits.len()) } else { String::new() };
                let text = format!("fixed({}, {}{padding})", value.text, decimals.len());
                Some(Term::atom(
                    if is_percent { format!("concat({text}, \"%\")") } else { text },
                    Kinds::TEXT,
                ))
            }
            _ => None,
        })
    }
}

/// That of the loosest operator outside any brackets.
fn strength(pattern: &str) -> Strength {
    let mut depth = 0;
    let strengths = pattern.chars().map(|letter| {
        depth += i32::from(matches!(letter, '(' | '[')) - i32::from(matches!(letter, ')' | ']'));
        match letter {
            '=' if depth == 0 => Strength::Comparison,
            '+' | '-' if depth == 0 => Strength::Sum,
            '*' | '/' if depth == 0 => Strength::Product,
            _ => Strength::Atom,
        }
    });
    strengths.min().unwrap_or(Strength::Atom)
}
