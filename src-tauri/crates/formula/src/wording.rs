//! The sentence for each fault: the cause, then how to mend it.

use std::fmt;

use crate::error::Fault;
use crate::{limits, number_text};

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "The formula is empty."),
            Self::TooLong => write!(f, "Text is limited to {} bytes.", limits::TEXT_BYTES),
            Self::Character(c) => write!(f, "{c} has no meaning in a formula.{}", character_hint(*c)),
            Self::Unclosed(closer) => write!(f, "The closing {closer} is missing."),
            Self::StepInBrackets(closer) => write!(
                f,
                "The closing {closer} is missing before the next step. If that line is a comparison, write == in it."
            ),
            Self::Expected { wanted, found: Some(found) } => {
                write!(f, "Expected {wanted}, but found {found}.")
            }
            Self::Expected { wanted, found: None } => write!(f, "Expected {wanted}, but the line ends here."),
            Self::MissingOperator => write!(
                f,
                "An operator is missing before this. Write * to multiply, and put a name with spaces in backticks."
            ),
            Self::BareDice => write!(f, "To throw dice, put them in quotes: dice(\"2d6 + 3\")."),
            Self::Remainder => {
                write!(f, "% marks a percentage, as in 15%. For a remainder, write mod(a, b).")
            }
            Self::ChainedComparison => write!(f, "Comparisons cannot be chained. Write a < b and b < c."),
            Self::ResultNotLast => write!(
                f,
                "Only the last line can be the result. Give this one a name (name = …), or end it with an operator to carry on."
            ),
            Self::StepTwice(name) => {
                write!(f, "There is already a step called {name}. Give this one another name.")
            }
            Self::TooDeep => write!(f, "This is nested more than {} deep.", limits::NESTING),

            Self::Unknown { what, name, within, suggestion } => {
                match within {
                    Some(owner) => write!(f, "{owner} has no {what} {name}.")?,
                    None => write!(f, "Unknown {what} {name}.")?,
                }
                suggestion.iter().try_for_each(|nearest| write!(f, " Did you mean {nearest}?"))
            }
            Self::OtherFunction { name, instead } => write!(f, "There is no {name} here. Write {instead}."),
            Self::ColumnOfTable { table, column } => write!(
                f,
                "{column} is a column, and needs a row. Write {table}.ROW.{column}, or sum(r.{column} for r in {table})."
            ),
            Self::Unreadable { name, what } => write!(f, "{name} is {what}, which formulas cannot read."),
            Self::NotCalled(name) => write!(f, "{name} needs brackets with its arguments: {name}(…)."),
            Self::NotCallable(name) => {
                write!(f, "{name} is a value, and takes no brackets. Write * to multiply.")
            }
            Self::Arguments { signature, least, most, given } => {
                let count = match (least, most) {
                    (1, 1) => "1 argument".to_owned(),
                    _ if least == most => format!("{least} arguments"),
                    (_, &usize::MAX) => format!("{least} or more arguments"),
                    _ => format!("{least} to {most} arguments"),
                };
                write!(f, "{signature} takes {count}, not {given}.")
            }
            Self::LogWithoutBase => write!(
                f,
                "log needs a base, because games and spreadsheets read it differently. Write ln(x) or log(x, 10)."
            ),
            Self::NoRow(word) => write!(f, "{word} works only in a table's column."),
            Self::Misuse(advice) => f.write_str(advice),

            Self::DivisionByZero => write!(f, "Division by zero."),
            Self::Overflow => write!(f, "Overflow: the result is too large (beyond 1.8e308)."),
            Self::Domain { function, needs, given } => {
                write!(f, "{function} needs {needs}, but was given {}.", number_text(*given))
            }
            Self::Blank(place) => {
                write!(f, "{place} is blank, and a blank is not 0. Fill it in, or write default(…, 0).")
            }
            Self::Kind { wanted, text: Some(text), .. } => {
                write!(f, "Expected {wanted}, but this is the text {text}.")
            }
            Self::Kind { wanted, found, .. } => write!(f, "Expected {wanted}, but this is {found}."),
            Self::Incomparable(a, b) => write!(f, "This compares {a} with {b}, which can never be equal."),
            Self::NoItems(function) => write!(f, "{function} was given no items."),
            Self::ListTooLong => write!(f, "A list is limited to {} items.", limits::LIST_ITEMS),
            Self::TooMuchWork => write!(
                f,
                "This takes more than {} million steps of work, and was stopped. Shorten its ranges.",
                limits::WORK / 1_000_000
            ),
            Self::RulesTooDeep(name) => write!(
                f,
                "Rules call one another more than {} deep: {name} may be in a cycle with no end.",
                limits::NESTING
            ),

            Self::Project(message) => f.write_str(message),
            Self::Within(place, inner) => write!(f, "{place}: {inner}"),
            Self::Never(reason) => write!(f, "This is never reached: {reason}."),
            Self::Pending(_) | Self::Countless | Self::Live => write!(f, "This is not computed yet."),
            Self::Unsimulated => write!(f, "This is being simulated."),
        }
    }
}

fn character_hint(c: char) -> &'static str {
    match c {
        '&' => " Write and for a condition, or concat(a, b) to join text.",
        '|' => " Write or.",
        '!' => " Write not.",
        '?' => " Write if(condition, a, b).",
        '\'' | '‘' | '’' | '“' | '”' => " Put text in straight double quotes.",
        ':' | '$' => " Cells are read by name: table.row.column.",
        '{' | '}' => " Write a list as [1, 2].",
        _ => "",
    }
}

/// What to write in place of a function of spreadsheets or of programming languages.
pub(crate) fn instead_of(function: &str) -> Option<&'static str> {
    Some(match function {
        "vlookup" | "hlookup" | "xlookup" | "lookup" | "index" | "match" | "xmatch" => {
            "table[key].column, first(r.column for r in table if …), or band(x, starts, values)"
        }
        "sumif" | "sumifs" => "sum(r.column for r in table if …)",
        "sumproduct" => "sum(r.a * r.b for r in table)",
        "countif" | "countifs" | "counta" | "countblank" => "count(r for r in table if …)",
        "averageif" | "averageifs" => "mean(r.column for r in table if …)",
        "maxif" | "maxifs" => "max(r.column for r in table if …)",
        "minif" | "minifs" => "min(r.column for r in table if …)",
        "filter" => "[r for r in table if …]",
        "rank" => "1 + count(r for r in table if r.column > column)",
        "sortby" | "sorted" => "sort_by(r.column for r in table)",
        "groupby" => "group_by(r.column for r in table)",
        "value" | "numbervalue" | "float" => "number(text)",
        "average" | "avg" => "mean(…)",
        "power" => "x^y or pow(x, y)",
        "int" => "floor(x)",
        "rounddown" => "trunc(x, decimals)",
        "roundup" => "round_up(x, decimals)",
        "ceiling" => "ceil(x, decimals)",
        "mround" => "round(x / step) * step",
        "log10" => "log(x, 10)",
        "log2" => "log(x, 2)",
        "iferror" | "ifna" => "if_error(x, fallback), or default(x, fallback) for a blank",
        "isblank" => "is_blank(x)",
        "switch" | "choose" => "ifs(c1, a, c2, b, otherwise)",
        "rand" | "random" => "uniform(0, 1) or chance(share)",
        "randbetween" | "randint" => "roll(low, high)",
        "isnumber" => "is_number(x)",
        "row" => "row_number(this)",
        "len" => "length(text)",
        "substitute" => "replace(text, old, new)",
        "concatenate" => "concat(a, b)",
        _ => return None,
    })
}
