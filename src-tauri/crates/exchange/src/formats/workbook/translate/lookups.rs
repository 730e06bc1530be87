//! Look-ups: each searches one range, and reads another at the same place.

use super::super::book::Address;
use super::super::expression::Expr;
use super::super::homes::Kinds;
use super::aggregates::matching;
use super::cells::of_row;
use super::loops::{Loop, Source};
use super::term::{Strength, Term, Wanted, commas, kinds_of};
use super::{Outcome, Translator, too_long};

/// The most columns that a look-up may choose among.
const MOST_READ: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Exact,
    /// Exact, but for `*` and `?`.
    Pattern,
    /// The last that passes this comparison, in a range that is sorted.
    Sorted(&'static str),
    /// The nearest that passes this comparison, wherever it stands.
    Nearest(&'static str),
}

struct Search<'e> {
    sought: &'e Expr,
    among: &'e Expr,
    /// Where `among` is a whole table: its first row, or else its first column.
    is_row: Option<bool>,
    mode: Mode,
    is_from_end: bool,
}

/// What a look-up gives: one of these ranges, or with none the place that was found.
#[derive(Default)]
struct Reading {
    ranges: Vec<Source>,
    /// Which of several, from 1.
    choice: Option<Term>,
    otherwise: Option<Term>,
}

impl<'e> Search<'e> {
    fn new(sought: &'e Expr, among: &'e Expr, mode: Mode) -> Self {
        Self { sought, among, is_row: None, mode, is_from_end: false }
    }

    /// That of a call of `MATCH` or `XMATCH`.
    fn of_match(name: &str, arguments: &'e [Expr]) -> Option<Self> {
        let [sought, among, options @ ..] = arguments else { return None };
        match name {
            "MATCH" => Some(Self::new(
                sought,
                among,
                match options.first().map_or(Some(1.0), Expr::number)? {
                    0.0 => Mode::Pattern,
                    ..0.0 => Mode::Sorted(">="),
                    _ => Mode::Sorted("<="),
                },
            )),
            "XMATCH" => Self::with_modes(sought, among, options),
            _ => None,
        }
    }

    fn with_modes(sought: &'e Expr, among: &'e Expr, modes: &[Expr]) -> Option<Self> {
        let [mode, direction] = [0, 1].map(|at| modes.get(at).map_or(Some(0.0), Expr::number));
        let mode = match mode? {
            -1.0 => Mode::Nearest("<="),
            1.0 => Mode::Nearest(">="),
            2.0 => Mode::Pattern,
            _ => Mode::Exact,
        };
        Some(Self { is_from_end: direction? == -1.0, ..Self::new(sought, among, mode) })
    }
}

impl Reading {
    fn item(&self, items: &[Term]) -> Option<Term> {
        match &self.choice {
            Some(choice) => {
                Some(Term::atom(format!("[{}][{}]", commas(items), choice.text), kinds_of(items)))
            }
            None => items.first().cloned(),
        }
    }
}

impl Translator<'_> {
    pub(super) fn lookup(&mut self, name: &str, arguments: &[Expr]) -> Outcome<Option<Term>> {
        let (search, reading) = match (name, arguments) {
            ("VLOOKUP" | "HLOOKUP", [sought, table, place, is_sorted @ ..])
                if let Some(is_sorted) = is_sorted.first().map_or(Some(1.0), Expr::number) =>
            {
                let (is_row, mode) =
                    (name == "HLOOKUP", if is_sorted == 0.0 { Mode::Pattern } else { Mode::Sorted("<=") });
                let reading = self.slices(&self.range(table)?, is_row, place)?;
                (Search { is_row: Some(is_row), ..Search::new(sought, table, mode) }, reading)
            }
            ("XLOOKUP", [sought, among, read, rest @ ..])
                if let Some(search) =
                    Search::with_modes(sought, among, rest.get(1..).unwrap_or_default()) =>
            {
                let otherwise = rest.first().filter(|it| **it != Expr::Omitted);
                let otherwise = otherwise.map(|it| self.term(it, Wanted::Any)).transpose()?;
                (search, Reading { ranges: vec![self.range(read)?], choice: None, otherwise })
            }
            ("LOOKUP", [sought, among, read]) => (
                Search::new(sought, among, Mode::Sorted("<=")),
                Reading { ranges: vec![self.range(read)?], ..Reading::default() },
            ),
            ("LOOKUP", [sought, among]) => {
                let table = self.range(among)?;
                let (height, width) = table.size();
                let read = table.slice(width > height, height.min(width).saturating_sub(1))?;
                let search =
                    Search { is_row: Some(width > height), ..Search::new(sought, among, Mode::Sorted("<=")) };
                (search, Reading { ranges: vec![read], ..Reading::default() })
            }
            ("INDEX", [range, places @ ..]) if matches!(places.len(), 1 | 2) => {
                return self.index(range, places).map(Some);
            }
            _ if let Some(search) = Search::of_match(name, arguments) => (search, Reading::default()),
            _ => return Ok(None),
        };
        self.search(&search, &reading).map(Some)
    }

    /// The row or the column of a range that `place` chooses.
    fn slices(&mut self, range: &Source, is_row: bool, place: &Expr) -> Outcome<Reading> {
        let (choice, (height, width)) = (self.number(place)?, self.used_size(range));
        let (count, choice) = match choice.as_number() {
            Some(place) => ((place as usize).wrapping_sub(1)..place as usize, None),
            None => (0..if is_row { height } else { width }, Some(choice)),
        };
        if count.is_empty() || count.len() > MOST_READ {
            return Err("it reads no single row or column of its range".to_owned());
        }
        Ok(Reading {
            ranges: count.map(|at| range.slice(is_row, at)).collect::<Outcome<_>>()?,
            choice,
            otherwise: None,
        })
    }

    fn index(&mut self, range: &Expr, places: &[Expr]) -> Outcome {
        let (range, first) = (self.range(range)?, Expr::from_number(1.0));
        let given = |at: usize| places.get(at).filter(|it| it.number() != Some(0.0));
        let (row, column) = match (range.size(), given(0), given(1)) {
            (_, Some(row), Some(column)) => (row, column),
            ((1, _), Some(place), None) | ((1, _), None, Some(place)) => (&first, place),
            ((_, 1), Some(place), None) => (place, &first),
            _ => return Err("a range that is computed has no translation".to_owned()),
        };
        if let (Source::Cells(cells), Some(row @ 1.0..), Some(column @ 1.0..)) =
            (&range, row.number(), column.number())
        {
            let area =
                range.slice(true, row as usize - 1)?.slice(false, column as usize - 1).map(|_| cells.area)?;
            let at = Address {
                sheet: cells.sheet,
                row: area.top + row as usize - 1,
                column: area.left + column as usize - 1,
            };
            return self.cell(at, cells.moves[0]);
        }
        let is_across = match &range {
            _ if row.number().is_some() != column.number().is_some() => row.number().is_some(),
            Source::Cells(cells) => {
                self.tables_in(cells).first().is_some_and(|it| self.homes.tables[it.0].is_across)
            }
            Source::Array(_) => false,
        };
        let (along, other) = if is_across { (column, row) } else { (row, column) };
        let reading = self.slices(&range, is_across, other)?;
        if let Expr::Call(name, arguments) = along
            && let Some(search) = Search::of_match(name, arguments)
        {
            return self.search(&search, &reading);
        }
        let (place, all) = (self.number(along)?, self.align(&reading.ranges, reading.ranges.len(), true)?);
        if let (Some((table, column)), [], None) = (all.table, &all.conditions[..], &reading.choice) {
            let (table, before) = (&self.homes.tables[table], all.place.offset());
            let row = format!("row_at({}, {})", self.thing(&table.name), place.plus(-before).text);
            return Ok(of_row(&row, &table.columns[column], table.columns[column].kinds()));
        }
        let items: Vec<Term> = all.items.iter().map(|it| it.term.clone()).collect();
        let (item, is_there) = (reading.item(&items).ok_or_else(too_long)?, all.place.equals(&place, true));
        Ok(Term::atom(format!("first({})", all.only(is_there).of(&item.text)), item.kinds))
    }

    /// A loop whose first item is searched, and whose others are read.
    fn searched(&mut self, search: &Search<'_>, reading: &Reading) -> Outcome<Loop> {
        let counts_places = reading.ranges.is_empty();
        let Some(among) = self.source(search.among) else {
            // Such as MATCH(1, (A:A = x) * (B:B = y), 0).
            return self.each(&[search.among], &reading.ranges, counts_places);
        };
        let among = search.is_row.map_or(Ok(among.clone()), |is_row| among.slice(is_row, 0))?;
        self.align(&[&[among], &reading.ranges[..]].concat(), 1, counts_places)
    }

    fn search(&mut self, search: &Search<'_>, reading: &Reading) -> Outcome {
        let (sought, all) = (self.term(search.sought, Wanted::Any)?, self.searched(search, reading)?);
        let key = all.items[0].term.ignoring_blanks();
        let read: Vec<Term> = all.items[1..].iter().map(|it| it.term.clone()).collect();
        let item = reading.item(&read).unwrap_or_else(|| all.place.clone());
        let mut is_last = search.is_from_end;
        let found = match search.mode {
            // A sorted search among words can only be meant to find the word.
            Mode::Sorted(sign) if key.kinds != Kinds::TEXT => {
                is_last = true;
                all.numbers_in(0).only(key.joined(sign, &sought.into(Wanted::Number), Strength::Comparison))
            }
            Mode::Nearest(sign) => {
                let passing = all.numbers_in(0).only(key.joined(
                    sign,
                    &sought.into(Wanted::Number),
                    Strength::Comparison,
                ));
                let nearest =
                    format!("{}({})", if sign == "<=" { "max" } else { "min" }, passing.of(&key.text));
                passing.only(key.joined("==", &Term::atom(nearest, Kinds::NUMBER), Strength::Comparison))
            }
            Mode::Pattern if self.is_pattern(search.sought) => all.only(matching(&key, &sought)),
            _ if !is_last && let Some(term) = self.by_key(&all, &sought, reading) => return Ok(term),
            _ => all.only(key.equals(&sought.into(Wanted::Filled), true)),
        };
        let (function, items) = (if is_last { "last" } else { "first" }, found.of(&item.text));
        Ok(match &reading.otherwise {
            Some(otherwise) => {
                Term::atom(format!("{function}(({items}), {})", otherwise.text), item.kinds | otherwise.kinds)
            }
            None => Term::atom(format!("{function}({items})"), item.kinds),
        })
    }

    /// `grades[grade].markup`, where the whole of a table's key column is searched.
    fn by_key(&self, all: &Loop, sought: &Term, reading: &Reading) -> Option<Term> {
        let ((table, searched), [_, read]) = (all.table?, &all.items[..]) else { return None };
        let placed = &self.homes.tables[table];
        let is_plain = all.conditions.is_empty() && reading.otherwise.is_none() && reading.choice.is_none();
        let is_key = placed.key == Some(searched) && all.items[0].term.text.starts_with(&all.variable);
        let column = read.term.text.strip_prefix(&all.variable).filter(|_| is_plain && is_key)?;
        let is_known =
            |key: &str| self.content.table(placed.id).is_some_and(|it| it.row_keyed(key).is_some());
        // A row that is named outright must exist for the formula to compile, and a blank key is an error of its own.
        let can_be_key = sought.as_words().is_none_or(is_known)
            && sought.as_number().is_none()
            && !sought.kinds.has(Kinds::BLANK | Kinds::TRUTH);
        can_be_key.then(|| {
            Term::new(
                format!("{}[{}]{column}", self.thing(&placed.name), sought.text),
                read.term.strength,
                read.term.kinds,
            )
        })
    }
}
