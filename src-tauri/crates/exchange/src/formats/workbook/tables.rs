//! Puts a frame into the project. Its plain columns are read as a CSV file's are. Those with formulas, or whose
//! exact values formulas depend on, are left empty until the formulas are translated.

use std::collections::HashSet;

use prumo_formula::name;
use prumo_model::{ColumnType, Draft, Entry, Gap, Json, Kind, ModelError, Table};

use super::book::{Book, Stored};
use super::framing::Framed;
use super::homes::{Kinds, PlacedColumn, PlacedRow, PlacedTable};
use crate::file::ImportFile;
use crate::sheet::{Area, Cell, Form};
use crate::table::{self, Merged};
use crate::{ImportError, ImportOptions, ImportReport, Shape, frame};

/// What a column's cells are, to the workbook's formulas.
#[derive(Clone, Default)]
struct Survey {
    typed: Kinds,
    computed: Kinds,
    formulas: usize,
    numbers: usize,
    percents: usize,
    dates: usize,
    times: usize,
    /// Texts that say something, and could be no number, range or dice.
    words: usize,
    is_read: bool,
    is_exact: bool,
}

impl Survey {
    fn of(book: &Book, framed: &Framed<'_>, index: usize) -> Self {
        let (mut survey, mut area) = (Self::default(), None::<Area>);
        for (at, cell) in framed
            .frame
            .lines
            .iter()
            .filter_map(|line| Some((framed.address(line, index)?, line.cell(index))))
        {
            let (stored, has_formula) = (book.stored(at), book.formula(at).is_some());
            let kinds = if has_formula { &mut survey.computed } else { &mut survey.typed };
            *kinds = *kinds | Kinds::of(&stored);
            survey.formulas += usize::from(has_formula);
            survey.numbers += usize::from(Kinds::of(&stored) == Kinds::NUMBER);
            survey.percents += usize::from(cell.form == Form::Percent);
            survey.dates += usize::from(matches!(stored, Stored::Date(_)));
            survey.times += usize::from(matches!(stored, Stored::Time(_)));
            survey.words += usize::from(
                book.words(at).is_some() && !cell.is_none() && !cell.text.starts_with(char::is_numeric),
            );
            area = Some(area.map_or(at.area(), |it| it.around(at.area())));
        }
        Self { is_read: area.is_some_and(|it| book.is_read(framed.sheet, it)), ..survey }
    }

    fn kinds(&self) -> Kinds {
        (self.typed | self.computed).filled()
    }

    /// Its numbers must stay numbers, though there is something else among them.
    fn is_mixed(&self) -> bool {
        self.numbers > 0
            && self.kinds() != Kinds::NUMBER
            && (self.is_read || (self.words > 0 && self.numbers > self.words))
    }

    fn column_type(&self) -> ColumnType {
        let is_all = |count: usize| count > 0 && count == self.numbers && self.kinds() == Kinds::NUMBER;
        match self.kinds() {
            Kinds::TEXT => ColumnType::Text,
            Kinds::TRUTH => ColumnType::Boolean,
            _ if is_all(self.dates) => ColumnType::Date,
            _ if is_all(self.times) => ColumnType::Duration,
            _ if 2 * self.percents > self.numbers => ColumnType::Percent,
            _ => ColumnType::Number,
        }
    }
}

pub(super) struct Placer<'a, 'd, 's> {
    pub draft: &'a mut Draft<'d>,
    pub book: &'a Book,
    pub source: &'a ImportFile<'s>,
    pub report: &'a mut ImportReport,
}

impl Placer<'_, '_, '_> {
    /// Gives the table and any table of its child rows. A curve or playtest data has only values, and gives none.
    /// `is_own` says that the table came from this workbook.
    pub fn place(
        &mut self,
        name: &str,
        mut framed: Framed<'_>,
        is_own: bool,
        options: &ImportOptions,
    ) -> Result<Vec<PlacedTable>, ImportError> {
        let (book, existing) = (self.book, self.draft.content().named(name));
        let is_values = options.played_on.is_some()
            || options.shape.is_some_and(|it| it != Shape::Table)
            || (options.shape.is_none() && existing.is_some_and(|it| it.kind() == Kind::Curve))
            || existing.and_then(|it| self.draft.content().table(it.id())).is_some_and(|it| it.observed);
        let survey = |index| {
            if book.has_formulas() && !is_values {
                Survey::of(book, &framed, index)
            } else {
                Survey::default()
            }
        };
        let mut surveys: Vec<Survey> = (0..framed.frame.headings.len()).map(survey).collect();
        let (is_new, mut options) = (existing.is_none(), options.clone());

        if surveys.iter().any(|it| it.formulas > 0 || it.is_read) {
            options.shape = Some(Shape::Table);
        } else if let Some((heading, indexes)) =
            table::child_columns(self.draft.content(), name, &framed.frame, &options)
        {
            return self.place_with_children(name, framed, &heading, &indexes, &options);
        }
        let computed_key = choose_key(&framed, &surveys, &mut options);
        for (index, survey) in surveys.iter_mut().enumerate() {
            let names_rows = index == 0 && survey.words > 0 && !survey.is_read;
            survey.is_exact = survey.formulas > 0 || (survey.is_mixed() && (is_new || is_own) && !names_rows);
            let is_words = survey.kinds() == Kinds::TEXT
                && framed
                    .frame
                    .lines
                    .iter()
                    .any(|it| !it.cell(index).is_blank() && !it.cell(index).is_number());
            let heading = &mut framed.frame.headings[index];
            if survey.is_exact || (survey.is_read && (is_words || survey.kinds() == Kinds::NONE)) {
                heading.declared = heading.declared.or(Some(survey.column_type()));
            }
            if survey.is_exact && !(index == 0 && computed_key) {
                framed.frame.lines.iter_mut().for_each(|line| line.put(index, Cell::new("", Form::Unknown)));
            }
        }
        let merged = table::merge(self.draft, name, &framed.frame, self.source, &options, self.report)?;
        let Some(merged) = merged.filter(|_| !is_values) else { return Ok(Vec::new()) };
        Ok(vec![self.placed(&merged, &framed, &surveys)?])
    }

    fn place_with_children(
        &mut self,
        name: &str,
        framed: Framed<'_>,
        heading: &str,
        indexes: &[usize],
        options: &ImportOptions,
    ) -> Result<Vec<PlacedTable>, ImportError> {
        let Framed { frame, sheet, is_across, positions } = framed;
        let child_positions = [None].into_iter().chain(indexes.iter().map(|it| positions[*it])).collect();
        let (frame, children) = frame::split_children(frame, indexes);
        let lines =
            children.frame.lines.iter().map(|it| crate::sheet::Line { number: it.number, cells: Vec::new() });
        let child_frame = frame::Frame { headings: Vec::new(), lines: lines.collect(), ..children.frame };
        let Some(parent) = table::merge(self.draft, name, &frame, self.source, options, self.report)? else {
            return Ok(Vec::new());
        };
        let child = table::merge_children(
            self.draft,
            &parent,
            heading,
            children,
            self.source,
            &options.for_any_table(),
            self.report,
        )?;
        let all = [(Some(parent), frame, positions), (child, child_frame, child_positions)];
        let all = all.into_iter().filter_map(|(merged, frame, positions)| {
            Some((merged?, Framed { frame, sheet, is_across, positions }))
        });
        all.map(|(merged, framed)| self.placed(&merged, &framed, &[])).collect()
    }

    fn placed(
        &mut self,
        merged: &Merged,
        framed: &Framed<'_>,
        surveys: &[Survey],
    ) -> Result<PlacedTable, ImportError> {
        let missing = || ModelError::Missing(merged.table);
        let (table, base) = (
            self.draft.content().table(merged.table).ok_or_else(missing)?,
            self.draft.base().table(merged.table),
        );
        let row = |(line, key): (_, &String)| {
            let row = table.row_keyed(key)?;
            Some(PlacedRow {
                line: framed.line(line),
                id: row.id,
                key: row.key.to_string(),
                former_key: None,
            })
        };
        let rows: Vec<PlacedRow> = framed
            .frame
            .lines
            .iter()
            .zip(&merged.keys)
            .map(row)
            .collect::<Option<_>>()
            .ok_or_else(missing)?;
        let column = |merged: &table::MergedColumn| {
            let (column, survey) =
                (table.column(merged.id)?, surveys.get(merged.index).cloned().unwrap_or_default());
            Some(PlacedColumn {
                position: (*framed.positions.get(merged.index)?)?,
                id: column.id,
                name: column.name.clone(),
                column_type: column.column_type,
                is_new: base.is_none_or(|it| it.column(column.id).is_none()),
                is_exact: survey.is_exact,
                is_time: column.column_type == ColumnType::Duration && survey.times > 0,
                typed: if survey.is_exact || !survey.is_read {
                    survey.typed
                } else {
                    kinds_in(table, column.id, &rows, survey.typed)
                },
                computed: survey.computed,
            })
        };
        let columns: Vec<PlacedColumn> = merged.columns.iter().filter_map(column).collect();
        let is_in_order = rows.is_sorted_by_key(|it| table.row(it.id).map(|row| table.index_of(row)));
        let mut placed = PlacedTable {
            id: table.id,
            name: table.name.clone(),
            sheet: framed.sheet,
            is_across: framed.is_across,
            is_new: base.is_none(),
            is_extra: false,
            key: columns.iter().position(|it| Some(it.id) == table.key_column),
            rows,
            columns,
        };
        if self.book.has_formulas() {
            // A formula may read the row above, or count rows.
            if !is_in_order {
                self.draft.move_to(&placed.rows.iter().map(|it| it.id).collect::<Vec<_>>(), Gap::First)?;
            }
            if placed.is_new
                && placed.key.take_if(|key| !can_name_rows(&placed.columns[*key], &placed.rows)).is_some()
            {
                self.draft.set(placed.id, "key_column", Json::Null)?;
            }
        }
        Ok(placed)
    }
}

/// Whether keys may follow a column. A number that does not count the rows is there to be tuned, and then names none.
fn can_name_rows(column: &PlacedColumn, rows: &[PlacedRow]) -> bool {
    !column.is_exact
        && (!column.kinds().has(Kinds::NUMBER) || counts_up(rows.iter().map(|it| it.key.as_str())))
}

fn counts_up<'a>(texts: impl Iterator<Item = &'a str>) -> bool {
    texts
        .map(|it| it.parse::<i32>().ok())
        .is_sorted_by(|a, b| a.is_some() && a.and_then(|a| a.checked_add(1)) == *b)
}

/// A first column that is left empty cannot be guessed to be the key. Says whether its values are to name the rows.
fn choose_key(framed: &Framed<'_>, surveys: &[Survey], options: &mut ImportOptions) -> bool {
    let (Some(first), Some(heading)) = (surveys.first(), framed.frame.headings.first()) else { return false };
    let texts = |index: usize| framed.frame.lines.iter().map(move |it| it.cell(index).text.as_ref());
    if first.formulas == 0 && !(first.is_mixed() && first.is_read) {
        return false;
    } else if let Some(key) = &options.key {
        return key.iter().any(|it| name::same(&name::from_label(it), &name::from_label(&heading.text)));
    }
    let names_rows = |index: usize| {
        let different: HashSet<_> = texts(index).filter(|it| !it.is_empty()).map(name::fold).collect();
        surveys[index].kinds() == Kinds::TEXT && different.len() == framed.frame.lines.len()
    };
    let is_key =
        !heading.text.is_empty() && (names_rows(0) || (framed.frame.lines.len() > 1 && counts_up(texts(0))));
    let other = (1..surveys.len()).find(|at| {
        surveys[*at].formulas == 0 && !framed.frame.headings[*at].text.is_empty() && names_rows(*at)
    });
    let key = if is_key { Some(0) } else { other };
    options.key = Some(key.map(|at| framed.frame.headings[at].text.clone()).into_iter().collect());
    is_key
}

/// The kinds of value in a column that was read by its type. `found` are those that the workbook has.
fn kinds_in(table: &Table, column: prumo_model::Id, rows: &[PlacedRow], found: Kinds) -> Kinds {
    let is_date = table.column(column).is_some_and(|it| it.column_type == ColumnType::Date);
    let kinds = rows.iter().filter_map(|it| table.row(it.id)).map(|row| match table.entry(row, column) {
        Entry::Blank => Kinds::BLANK,
        Entry::Boolean(_) => Kinds::TRUTH,
        Entry::Text(_) if !is_date => Kinds::TEXT,
        Entry::Formula(_) => found,
        _ => Kinds::NUMBER,
    });
    // A column that is still empty is there for numbers.
    match kinds.fold(Kinds::NONE, |all, it| all | it) {
        Kinds::BLANK => Kinds::BLANK | Kinds::NUMBER | found,
        kinds => kinds,
    }
}
