//! Sums, counts and statistics of ranges, with or without criteria.

use super::super::book::Stored;
use super::super::expression::{Expr, Operator};
use super::super::homes::Kinds;
use super::loops::{Cells, Item, Loop, MOST_LISTED, Source};
use super::term::{Strength, Term, Wanted, commas};
use super::{Outcome, Translator, joined_texts, too_long};

/// In a stretch of a table as short as this, each cell is named.
const FEW_ROWS: usize = 3;

/// Each with its translation, in which `$` stands for the numbers, `#` for a list of them and `@` for a loop's name.
const STATISTICS: &[(&[&str], &str)] = &[
    (&["SUM"], "sum($)"),
    (&["PRODUCT"], "product($)"),
    (&["MIN"], "min($)"),
    (&["MAX"], "max($)"),
    (&["AVERAGE"], "mean($)"),
    (&["MEDIAN"], "median($)"),
    (&["MODE", "MODE.SNGL"], "mode($)"),
    (&["COUNT"], "count($)"),
    (&["STDEV", "STDEV.S"], "stdev($)"),
    (&["STDEVP", "STDEV.P"], "stdevp($)"),
    (&["VAR", "VAR.S"], "pow(stdev($), 2)"),
    (&["VARP", "VAR.P"], "pow(stdevp($), 2)"),
    (&["SUMSQ"], "sum(@^2 for @ in #)"),
    (&["AVEDEV"], "mean(abs(@ - mean($)) for @ in #)"),
    (&["GEOMEAN"], "exp(mean(ln(@) for @ in #))"),
    (&["HARMEAN"], "pow(mean(1 / @ for @ in #), -1)"),
];
/// By the numbers of `SUBTOTAL`.
const SUBTOTALS: [&str; 11] =
    ["AVERAGE", "COUNT", "COUNTA", "MAX", "MIN", "PRODUCT", "STDEV", "STDEVP", "SUM", "VAR", "VARP"];
/// The longer signs first.
const SIGNS: [&str; 6] = ["<=", ">=", "<>", "<", ">", "="];

/// What some ranges and values hold.
#[derive(Default)]
pub(super) struct Parts {
    /// Each has one item.
    columns: Vec<Loop>,
    cells: Vec<Item>,
    /// Headings and other words that are no part of the project.
    labels: usize,
}

impl Parts {
    fn may_have_no_numbers(&self) -> bool {
        let columns = self.columns.iter().map(|it| (&it.items[0], it.conditions.is_empty()));
        !columns
            .chain(self.cells.iter().map(|it| (it, true)))
            .any(|(it, is_all)| is_all && it.term.kinds == Kinds::NUMBER)
    }

    /// Its numbers, as arguments and as one list.
    pub fn numbers(&self) -> (String, String) {
        let column = |it: &Loop| it.clone().numbers_in(0).of(&it.items[0].term.text);
        let cells = commas(self.cells.iter().map(|it| &it.term));
        let mut all: Vec<String> = self.columns.iter().map(|it| format!("[{}]", column(it))).collect();
        all.extend((!cells.is_empty()).then_some(cells));
        let (all, are_sure) = (all.join(", "), self.cells.iter().all(|it| it.is_sure));
        match (&self.columns[..], self.cells.len()) {
            ([only], 0) => (column(only), all),
            ([], 0) => ("[]".to_owned(), "[]".to_owned()),
            ([], _) if are_sure => (all.clone(), format!("[{all}]")),
            _ => (if are_sure { all.clone() } else { format!("numbers({all})") }, format!("numbers({all})")),
        }
    }
}

impl Translator<'_> {
    pub(super) fn aggregate(&mut self, name: &str, arguments: &[Expr]) -> Outcome<Option<Term>> {
        let number = |text: String| Term::atom(text, Kinds::NUMBER);
        Ok(Some(match (name, arguments) {
            (_, [_, ..]) if let Some((_, form)) = STATISTICS.iter().find(|it| it.0.contains(&name)) => {
                let parts = self.parts(arguments, name == "COUNT")?;
                let ((numbers, list), variable) = (parts.numbers(), self.variable("x"));
                let letter = |c: char| match c {
                    '$' => numbers.clone(),
                    '#' => list.clone(),
                    '@' => variable.clone(),
                    other => other.to_string(),
                };
                let text: String = form.chars().map(letter).collect();
                let is_zero_of_none =
                    matches!(name, "MIN" | "MAX" | "PRODUCT") && parts.may_have_no_numbers();
                number(if is_zero_of_none { format!("if(count({numbers}) > 0, {text}, 0)") } else { text })
            }
            ("SUBTOTAL", [code, rest @ ..])
                if let Some(name) =
                    code.number().and_then(|it| SUBTOTALS.get((it as usize % 100).checked_sub(1)?)) =>
            {
                return self.aggregate(name, rest);
            }
            ("COUNTA", [_, ..]) => self.count_filled(arguments)?,
            ("COUNTBLANK", [range]) => {
                self.with_criteria("count", None, &[range.clone(), Expr::Text(String::new())])?
            }
            ("SUMPRODUCT", [_, ..]) => self.sum_product(arguments)?,
            ("COUNTIF" | "COUNTIFS", [_, _, ..]) => self.with_criteria("count", None, arguments)?,
            ("SUMIF" | "AVERAGEIF", [range, _] | [_, _, range]) => self.with_criteria(
                if name == "SUMIF" { "sum" } else { "mean" },
                Some(range),
                &arguments[..2],
            )?,
            ("SUMIFS", [range, rest @ ..]) => self.with_criteria("sum", Some(range), rest)?,
            ("AVERAGEIFS", [range, rest @ ..]) => self.with_criteria("mean", Some(range), rest)?,
            ("MAXIFS", [range, rest @ ..]) => self.with_criteria("max", Some(range), rest)?,
            ("MINIFS", [range, rest @ ..]) => self.with_criteria("min", Some(range), rest)?,
            ("RANK" | "RANK.EQ" | "RANK.AVG", [value, range, order @ ..])
                if let Some(order) = order.first().map_or(Some(0.0), Expr::number) =>
            {
                let (value, all) =
                    (self.number(value)?, self.align(&[self.range(range)?], 1, false)?.numbers_in(0));
                let count = |sign| {
                    all.clone().only(all.items[0].term.joined(sign, &value, Strength::Comparison)).count()
                };
                let ahead = count(if order == 0.0 { ">" } else { "<" }).text;
                let own = if name == "RANK.AVG" {
                    format!("({} + 1) / 2", count("==").text)
                } else {
                    "1".to_owned()
                };
                Term::new(format!("{own} + {ahead}"), Strength::Sum, Kinds::NUMBER)
            }
            ("CONCAT" | "CONCATENATE", [_, ..]) => Term::atom(
                format!("concat({})", commas(&self.texts(arguments, name == "CONCAT")?)),
                Kinds::TEXT,
            ),
            ("TEXTJOIN", [separator, skips, rest @ ..]) if let Some(skips) = skips.number() => {
                let (separator, x) = (self.term(separator, Wanted::Text)?.text, self.variable("x"));
                let list = match rest {
                    [only] if let Some(source) = self.source(only) => {
                        self.list(&source, self.used_size(&source))?.text
                    }
                    [only] if !self.ranges_in(only).is_empty() => {
                        let all = self.each(&[only], &[], false)?;
                        format!("[{}]", all.of(&all.items[0].term.text))
                    }
                    _ if rest.iter().all(|it| self.ranges_in(it).is_empty()) => {
                        format!("[{}]", commas(&self.terms(rest, Wanted::Text)?))
                    }
                    _ => return Ok(None),
                };
                let list =
                    if skips == 0.0 { list } else { format!("[{x} for {x} in {list} if length({x}) > 0]") };
                Term::atom(format!("join({list}, {separator})"), Kinds::TEXT)
            }
            _ => return Ok(None),
        }))
    }

    fn texts(&mut self, arguments: &[Expr], takes_ranges: bool) -> Outcome<Vec<Term>> {
        let text =
            |expr| match self.ranges_in(expr).first().filter(|_| takes_ranges && self.source(expr).is_some())
            {
                Some(source) => Ok(Term::atom(
                    format!("join({}, \"\")", self.list(source, self.used_size(source))?.text),
                    Kinds::TEXT,
                )),
                None => self.term(expr, Wanted::Text),
            };
        arguments.iter().map(text).collect()
    }

    /// Unless `takes_any`, a value that is not a cell is made a number.
    pub(super) fn parts(&mut self, arguments: &[Expr], takes_any: bool) -> Outcome<Parts> {
        let mut parts = Parts::default();
        for argument in arguments {
            match (argument, self.source(argument)) {
                (Expr::Reference(it), Some(Source::Cells(cells))) if !it.is_cell() => {
                    self.add_range(&mut parts, &cells)?
                }
                _ if !self.ranges_in(argument).is_empty() => {
                    parts.columns.push(self.each(&[argument], &[], false)?)
                }
                (_, source) => {
                    let term = self.term(
                        argument,
                        if takes_any || source.is_some() { Wanted::Any } else { Wanted::Number },
                    )?;
                    parts.cells.extend(
                        (term.kinds != Kinds::BLANK)
                            .then(|| Item { is_sure: term.kinds == Kinds::NUMBER, term }),
                    );
                }
            }
        }
        Ok(parts)
    }

    fn add_range(&mut self, parts: &mut Parts, cells: &Cells) -> Outcome<()> {
        if self.homes.is_left_out(cells.sheet, cells.area) {
            return Err(format!(
                "it reads {}!{}, which was left out",
                self.book.pages[cells.sheet].title, cells.area
            ));
        }
        let (mut single, homes) = (Vec::new(), self.homes);
        for (table, rows, columns) in self.tables_in(cells) {
            let (placed, moves) = (&homes.tables[table], self.moves_in(cells, table));
            let is_own_line = rows.len() == 1 && moves[0] == moves[1] && columns.len() > 1;
            if is_own_line
                || (moves == [false; 2] && rows.len() <= FEW_ROWS && rows.len() < placed.rows.len())
            {
                single.extend(
                    rows.flat_map(|row| columns.clone().map(move |column| placed.address(row, column))),
                );
            } else {
                parts.columns.extend(columns.map(|column| self.over_rows(cells, table, &[column])));
            }
        }
        for (at, constant) in homes.loose_in(self.book, cells.sheet, cells.area).take(MOST_LISTED + 1) {
            match (constant, self.book.stored(at)) {
                (None, Stored::Text(_)) => parts.labels += 1,
                _ => single.push(at),
            }
        }
        if single.len() + parts.labels + parts.columns.len() > MOST_LISTED {
            return Err(too_long());
        }
        for at in single {
            let term = self.cell(at, cells.moves == [true; 2])?;
            parts
                .cells
                .push(Item { is_sure: term.kinds == Kinds::NUMBER && self.book.formula(at).is_some(), term });
        }
        Ok(())
    }

    fn count_filled(&mut self, arguments: &[Expr]) -> Outcome {
        let (Parts { columns, cells, labels }, x) = (self.parts(arguments, true)?, self.variable("x"));
        let filled = |all: Loop| all.clone().only(all.items[0].term.is("is_blank").not()).count();
        let cells = commas(cells.iter().map(|it| &it.term));
        let single =
            Term::atom(format!("count({x} for {x} in [{cells}] if not is_blank({x}))"), Kinds::NUMBER);
        let counts = columns.into_iter().map(filled).chain((!cells.is_empty()).then_some(single));
        let total = counts.reduce(|a, b| a.joined("+", &b, Strength::Sum));
        Ok(total.unwrap_or_else(|| Term::place(None, 0.0)).plus(labels as f64))
    }

    fn sum_product(&mut self, arguments: &[Expr]) -> Outcome {
        let mut all = self.each(&arguments.iter().collect::<Vec<_>>(), &[], false)?;
        for at in 0..all.items.len() {
            all = all.numbers_in(at);
        }
        let product =
            all.items.iter().map(|it| it.term.clone()).reduce(|a, b| a.joined("*", &b, Strength::Product));
        Ok(Term::atom(format!("sum({})", all.of(&product.ok_or_else(too_long)?.text)), Kinds::NUMBER))
    }

    /// `pairs` has a range and then its criterion, for each.
    fn with_criteria(&mut self, function: &str, values: Option<&Expr>, pairs: &[Expr]) -> Outcome {
        let (pairs @ [_, ..], []) = pairs.as_chunks::<2>() else {
            return Err("a range has no criterion".to_owned());
        };
        let ranges = pairs.iter().map(|[range, _]| range).chain(values);
        let sources = ranges.map(|it| self.range(it)).collect::<Outcome<Vec<_>>>()?;
        let mut all = self.align(&sources, pairs.len(), false)?;
        for (at, [_, criterion]) in pairs.iter().enumerate() {
            all = self.meeting(all, at, criterion)?;
        }
        if values.is_none() {
            return Ok(all.count());
        }
        let all = all.numbers_in(pairs.len());
        let text = format!("{function}({})", all.of(&all.items[pairs.len()].term.text));
        let is_zero_of_none = matches!(function, "min" | "max");
        Ok(Term::atom(
            if is_zero_of_none { format!("if({} > 0, {text}, 0)", all.count().text) } else { text },
            Kinds::NUMBER,
        ))
    }

    /// Keeps the cells that meet a criterion such as `"fire"`, `">5"` or `"<>" & B2`.
    fn meeting(&mut self, all: Loop, at: usize, criterion: &Expr) -> Outcome<Loop> {
        let (item, parts) = (all.items[at].term.ignoring_blanks(), joined_texts(criterion));
        let (sign, value) = match &parts[..] {
            [Expr::Text(text), rest @ ..] => {
                let sign = SIGNS.into_iter().find(|it| text.starts_with(it)).unwrap_or("");
                let own = (text.len() > sign.len() || rest.is_empty())
                    .then(|| literal(&text[sign.len()..], rest.is_empty()));
                let parts = own.into_iter().chain(rest.iter().map(|it| (*it).clone()));
                (
                    sign,
                    parts
                        .reduce(|a, b| Expr::Binary(Operator::Concat, a.into(), b.into()))
                        .unwrap_or(Expr::Omitted),
                )
            }
            _ if self.stored_text(criterion).is_some_and(|it| it.starts_with(['<', '>', '='])) => {
                return Err("a criterion whose sign is in a cell has no translation".to_owned());
            }
            _ => ("", criterion.clone()),
        };
        let term = self.term(&value, Wanted::Filled)?;
        let condition = match sign {
            "<" | "<=" | ">" | ">=" => {
                return Ok(all.numbers_in(at).only(item.joined(
                    sign,
                    &term.into(Wanted::Number),
                    Strength::Comparison,
                )));
            }
            "<>" if term.as_words() == Some("") => item.is("is_blank").not(),
            _ if term.as_words() == Some("") => {
                Term::atom(format!("length({})", item.text), Kinds::NUMBER).equals(&Term::number(0.0), true)
            }
            _ if self.is_pattern(&value) && sign == "<>" => matching(&item, &term).not(),
            _ if self.is_pattern(&value) => matching(&item, &term),
            _ => item.equals(&term, sign != "<>"),
        };
        Ok(all.only(condition))
    }

    fn stored_text(&self, expr: &Expr) -> Option<&str> {
        let Expr::Reference(reference) = expr else { return None };
        let area = reference.area(self.at);
        Some(&self.book.pages[reference.sheet].cell(area.top, area.left)?.text)
    }

    /// Whether a text that is sought has wildcards.
    pub(super) fn is_pattern(&self, expr: &Expr) -> bool {
        joined_texts(expr).into_iter().any(|part| {
            let text = if let Expr::Text(text) = part { Some(text.as_str()) } else { self.stored_text(part) };
            text.is_some_and(|it| it.contains(['*', '?']))
        })
    }
}

pub(super) fn matching(item: &Term, pattern: &Term) -> Term {
    let fits = Term::atom(format!("matches({}, {})", item.text, pattern.text), Kinds::TRUTH);
    item.is("is_text").and(&fits)
}

/// The rest of a criterion after its sign. If `is_whole`, it may spell a number or a truth.
fn literal(text: &str, is_whole: bool) -> Expr {
    let (digits, power) = text.trim().strip_suffix('%').map_or((text.trim(), 0), |digits| (digits, -2));
    match (prumo_formula::parse_decimal(digits, power), text.to_lowercase().parse()) {
        (Some(number), _) if is_whole => Expr::from_number(number),
        (_, Ok(truth)) if is_whole => Expr::Truth(truth),
        _ => Expr::Text(text.to_owned()),
    }
}
