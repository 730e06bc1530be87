//! Finds a table's columns and rows again after a rename, in the workbook or in the project.

use std::collections::{HashMap, HashSet};

use prumo_formula::name;
use prumo_model::{Column, ColumnType, Draft, Entry, Id, Kind, ModelError, Table, TableRow};

use super::framing::Framed;
use super::matching::is_heading_of;
use super::origin::Origin;
use crate::Notes;
use crate::renames::in_same_place;
use crate::sheet::{Cell, Form, Line};

/// Answers with the workbook's keys of the rows that were renamed in the project, by line.
pub(super) fn follow(
    draft: &mut Draft<'_>,
    id: Id,
    rows: &mut Framed<'_>,
    notes: &mut Notes,
) -> Result<HashMap<usize, String>, ModelError> {
    let table = |draft: &Draft<'_>| draft.content().table(id).cloned().ok_or(ModelError::Missing(id));
    let before = table(draft)?;
    let Some(origin) = Origin::of(&before.origin) else { return Ok(HashMap::new()) };
    for (column, heading) in renamed_columns(&before, &origin, rows) {
        notes.push(format!("The heading {} is now {heading}.", column.heading()));
        // A name that the designer chose stays.
        let wanted =
            Some(name::from_label(heading)).filter(|it| !it.is_empty() && column.former_names.is_empty());
        let name = wanted.map_or_else(|| column.name.clone(), |it| draft.free_name(Kind::Column, id, &it));
        draft.set(column.id, "label", if name == heading { "" } else { heading })?;
        draft.set(column.id, "name", name)?;
    }
    let before = table(draft)?;
    let key = before.key_column.and_then(|it| before.column(it));
    let Some((key, index)) = key.and_then(|key| Some((key, index_of(rows, key)?))) else {
        return Ok(HashMap::new());
    };
    if key.column_type == ColumnType::Text {
        for (row, new) in renamed_rows(&before, &origin, rows, index) {
            notes.push(format!("The row {} is now {new}.", row.key));
            draft.set(row.id, "name", new)?;
        }
    }
    Ok(give_new_keys(rows, &table(draft)?, &origin, index))
}

fn index_of(rows: &Framed<'_>, column: &Column) -> Option<usize> {
    rows.frame.headings.iter().position(|it| is_heading_of(column, &it.text))
}

/// With no neighbour left, nothing shows that it is the same place.
fn replaced(places: &[Option<usize>], count: usize) -> Vec<(usize, usize)> {
    if places.iter().any(Option::is_some) { in_same_place(places, count) } else { Vec::new() }
}

/// The columns whose heading has gone, each with the unknown one that stands in its place.
fn renamed_columns<'a>(
    table: &'a Table,
    origin: &Origin,
    rows: &'a Framed<'_>,
) -> Vec<(&'a Column, &'a str)> {
    let headings = rows.frame.headings.iter().map(|it| it.text.as_str()).enumerate();
    let headings: Vec<_> =
        headings.filter(|(at, it)| rows.positions[*at].is_some() && !it.is_empty()).collect();
    let old: Vec<Option<&Column>> = origin.columns.iter().map(|it| table.column(it.0)).collect();
    let mut taken = HashSet::new();
    let place = |column: &Option<&Column>| {
        let column = (*column)?;
        (0..headings.len()).find(|at| is_heading_of(column, headings[*at].1) && taken.insert(*at))
    };
    let pair = |(at, new): (usize, usize)| {
        let (column, (index, heading)) = (old[at]?, headings[new]);
        let has_numbers = rows.frame.lines.iter().any(|it| it.cell(index).is_stored_number());
        let is_unknown = !table.columns().any(|it| is_heading_of(it, heading));
        (is_unknown && has_numbers == column.column_type.is_numeric()).then_some((column, heading))
    };
    replaced(&old.iter().map(place).collect::<Vec<_>>(), headings.len())
        .into_iter()
        .filter_map(pair)
        .collect()
}

/// The rows whose key has gone, each with the unknown one that stands in its place. `index` is the key's column.
fn renamed_rows<'a>(
    table: &'a Table,
    origin: &Origin,
    rows: &Framed<'_>,
    index: usize,
) -> Vec<(&'a TableRow, String)> {
    let (lines, old): (_, Vec<_>) = (&rows.frame.lines, origin.keyed_rows().collect());
    let key = |line: &Line<'_>| Entry::Text(line.cell(index).text.as_ref().into()).key();
    let keys: HashMap<String, usize> =
        (0..).zip(lines).filter_map(|(at, line)| Some((name::fold(&key(line)?).into(), at))).collect();
    let find = |key: &str| keys.get(&*name::fold(key)).copied();
    let places: Vec<_> =
        old.iter().map(|(key, id)| find(key).or_else(|| find(&table.row(*id)?.key))).collect();

    let others = table.columns().filter(|it| Some(it.id) != table.key_column && it.formula.is_none());
    let others: Vec<(Id, usize)> = others.filter_map(|it| Some((it.id, index_of(rows, it)?))).collect();
    // One that has none of the old values is another item.
    let is_alike = |row: &TableRow, line: &Line<'_>| {
        let mut pairs = others.iter().filter_map(|&(column, at)| match table.entry(row, column) {
            Entry::Number(number) => Some(line.cell(at).text.parse() == Ok(*number)),
            Entry::Text(text) => Some(line.cell(at).text == text.as_str()),
            _ => None,
        });
        pairs.next().is_none_or(|first| first || pairs.any(|it| it))
    };
    let mut given = HashSet::new();
    let pair = |(at, new): (usize, usize)| {
        let (row, key) = (table.row(old[at].1)?, key(&lines[new])?);
        let is_known = table.row_keyed(&key).is_some() || old.iter().any(|it| name::same(it.0, &key));
        (!is_known && is_alike(row, &lines[new]) && given.insert(name::fold(&key).into_owned()))
            .then_some((row, key))
    };
    replaced(&places, lines.len()).into_iter().filter_map(pair).collect()
}

/// Gives the lines of rows that were renamed in the project their new keys. Answers with the old ones, by line.
fn give_new_keys(
    rows: &mut Framed<'_>,
    table: &Table,
    origin: &Origin,
    index: usize,
) -> HashMap<usize, String> {
    let (mut renamed, mut old) = (origin.renamed_rows(table), HashMap::new());
    // The workbook may have been given the new name too, for another row.
    let present: HashSet<String> = rows
        .frame
        .lines
        .iter()
        .take(if renamed.is_empty() { 0 } else { usize::MAX })
        .map(|it| name::fold(&it.cell(index).text).into())
        .collect();
    renamed.retain(|_, new| !present.contains(&*name::fold(new)));
    for line in &mut rows.frame.lines {
        if let Some(new) = renamed.remove(&*name::fold(&line.cell(index).text)) {
            old.insert(line.number - usize::from(rows.is_across), line.cell(index).text.to_string());
            line.put(index, Cell::new(new.to_owned(), Form::Typed));
        }
    }
    old
}
