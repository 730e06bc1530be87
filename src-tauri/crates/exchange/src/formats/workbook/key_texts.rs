//! A spreadsheet refers to a row by repeating its name: `VLOOKUP(C3, Hulls, 2, 0)` with `Dhow` in C3. Such texts follow
//! the row's rename, as references do, and are given its new name again by a later import.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use prumo_formula::name;
use prumo_model::{ColumnType, Content, Draft, Entry, Formula, Id, ModelError};

use super::book::{Address, Book, Stored};
use super::homes::{Home, Homes, Kinds, PlacedTable};
use super::origin::Origin;
use super::translate::Translations;

/// A table's new keys, by the folded old ones.
pub(super) type NewKeys = HashMap<String, String>;

/// A column, by the home of its first cell, or a constant.
type Holder = Home;

/// Notes which texts name each table's rows, and gives those the keys that the rows have in the project.
pub(super) fn link(draft: &mut Draft<'_>, book: &Book, homes: &mut Homes) -> Result<(), ModelError> {
    let mut found = find(book, homes);
    let columns = homes.tables.iter().flat_map(|it| &it.columns).map(|it| it.id);
    let read: HashSet<Id> = columns.chain(homes.constants.iter().map(|it| it.id)).collect();
    for (at, placed) in homes.tables.iter().enumerate() {
        let Some(mut origin) = draft.content().table(placed.id).and_then(|it| Origin::of(&it.origin)) else {
            continue;
        };
        origin.named_by.retain(|id| !read.contains(id));
        origin.named_by.extend(found.remove(&at).into_iter().flatten().map(|it| homes.owner(it)));
        origin.named_by.sort_unstable();
        draft.set(placed.id, "origin", origin.to_json())?;

        let renamed = placed.rows.iter().filter_map(|it| Some((it.former_key.as_ref()?, &it.key)));
        let keys: NewKeys = renamed.map(|(old, new)| (name::fold(old).into(), new.clone())).collect();
        if !keys.is_empty() {
            retype(draft, &origin.named_by, &keys, |_, _| true)?;
            origin.named_by.extend(placed.key.map(|key| placed.columns[key].id));
            homes.renamed.push((origin.named_by, keys));
        }
    }
    Ok(())
}

/// By table: what a formula reads together with its keys, and is mostly filled with them.
fn find(book: &Book, homes: &Homes) -> BTreeMap<usize, BTreeSet<Holder>> {
    let key_of = |table: usize| Some(Home::Cell { table, column: homes.tables[table].key?, row: 0 });
    let (mut seen, mut pairs) = (HashSet::new(), BTreeSet::new());
    for (sheet, page) in book.pages.iter().enumerate() {
        for (&(row, column), formula) in &page.formulas {
            if !seen.insert((sheet, column, formula.expression)) {
                continue;
            }
            let texts = texts_read(book, homes, Address { sheet, row, column });
            for &holder in &texts {
                let Home::Cell { table, .. } = holder else { continue };
                let others = texts.iter().filter(|it| key_of(table) == Some(holder) && **it != holder);
                pairs.extend(others.map(|it| (table, *it)));
            }
        }
    }
    let mut found: BTreeMap<usize, BTreeSet<Holder>> = BTreeMap::new();
    for (table, holder) in
        pairs.into_iter().filter(|(table, it)| names_rows(book, homes, *it, &homes.tables[*table]))
    {
        found.entry(table).or_default().insert(holder);
    }
    // Where one text is looked up in two tables, their keys must change together.
    let direct = found.clone();
    for (table, holders) in &mut found {
        let sharing =
            direct.iter().filter(|(other, theirs)| *other != table && !theirs.is_disjoint(&direct[table]));
        holders.extend(sharing.filter_map(|(other, _)| key_of(*other)));
    }
    found
}

fn texts_read(book: &Book, homes: &Homes, at: Address) -> BTreeSet<Holder> {
    let mut holders = BTreeSet::new();
    for reference in book.formula(at).into_iter().flat_map(|it| book.references(it)) {
        let (sheet, area) = (reference.sheet, reference.area(at));
        for (table, placed) in homes.tables_on(sheet) {
            let (rows, columns) = placed.within(area);
            let texts = columns.filter(|it| !rows.is_empty() && placed.columns[*it].kinds().has(Kinds::TEXT));
            holders.extend(texts.map(|column| Home::Cell { table, column, row: 0 }));
        }
        let constant = homes.loose.get(&(sheet, area.left, area.top)).copied().flatten();
        holders.extend(constant.filter(|it| homes.constants[*it].kinds.has(Kinds::TEXT)).map(Home::Constant));
    }
    holders
}

/// Whether half of its different texts are the table's keys, or half of those keys are among them.
fn names_rows(book: &Book, homes: &Homes, holder: Holder, table: &PlacedTable) -> bool {
    let cells: Vec<Home> = match holder {
        Home::Cell { table, column, .. } => {
            (0..homes.tables[table].rows.len()).map(|row| Home::Cell { table, column, row }).collect()
        }
        constant => vec![constant],
    };
    let text = |home| match book.stored(homes.address(home)) {
        Stored::Text(text) => Some(name::fold(&text).into_owned()),
        _ => None,
    };
    let texts: HashSet<String> = cells.into_iter().filter_map(text).collect();
    let keys = table.rows.iter().map(|it| name::fold(it.former_key.as_ref().unwrap_or(&it.key)));
    let count = keys.filter(|key| texts.contains(&**key)).count();
    count > 0 && 2 * count >= texts.len().min(table.rows.len())
}

pub(crate) fn follow_renamed_rows(draft: &mut Draft<'_>) -> Result<(), ModelError> {
    let (base, mut done) = (draft.base(), HashSet::new());
    // A text that follows may be the key of a row itself.
    loop {
        let mut tables: BTreeMap<Id, NewKeys> = BTreeMap::new();
        for id in draft.renamed().filter(|id| done.insert(*id)) {
            if let Some(table) = base.table_of(id).filter(|it| !it.origin.is_empty())
                && let Some((old, new)) = table.row(id).zip(draft.content().name_of(id))
            {
                tables.entry(table.id).or_default().insert(name::fold(&old.key).into(), new.to_owned());
            }
        }
        if tables.is_empty() {
            return Ok(());
        }
        for (table, keys) in tables.iter().filter_map(|(id, keys)| Some((base.table(*id)?, keys))) {
            let mut holders = Origin::of(&table.origin).unwrap_or_default().named_by;
            // What was typed in the same edit has the new keys already.
            let is_untouched =
                |id: Id, old: (&str, &Entry)| base.value(id, old.0).is_ok_and(|it| it == old.1.to_json());
            retype(draft, &holders, keys, is_untouched)?;
            holders.extend(table.key_column);
            let respelled = |(id, field, formula): (Id, String, &Formula)| {
                let is_read = |id: &&Id| formula.uses.as_ref().is_some_and(|it| it.contains_key(id));
                let read: Vec<Id> = holders.iter().filter(is_read).copied().collect();
                let text = respell(draft.content(), &formula.text, &read, keys);
                (formula.original.is_some() && text != formula.text)
                    .then(|| (id, field, serde_json::json!(Formula { text, ..formula.clone() })))
            };
            for (id, field, new) in
                draft.content().formulas().into_iter().filter_map(respelled).collect::<Vec<_>>()
            {
                draft.set(id, &field, new)?;
            }
        }
    }
}

/// Gives the new keys to the typed texts of these columns and constants. `is_wanted` takes a record, and its field and entry.
fn retype(
    draft: &mut Draft<'_>,
    holders: &[Id],
    keys: &NewKeys,
    is_wanted: impl Fn(Id, (&str, &Entry)) -> bool,
) -> Result<(), ModelError> {
    let renamed = |id: Id, field: &str, entry: &Entry| {
        let Entry::Text(text) = entry else { return None };
        keys.get(&*name::fold(text))
            .filter(|_| is_wanted(id, (field, entry)))
            .map(|it| Entry::Text(it.into()))
    };
    let mut cells = Vec::new();
    for &id in holders {
        if let Some(new) = draft.content().constant(id).and_then(|it| renamed(id, "value", &it.value)) {
            draft.set(id, "value", new.to_json())?;
        }
        let Some(table) = draft.content().table_of(id) else { continue };
        // A choice's labels are its own.
        let (field, is_choice) =
            (id.to_string(), table.column(id).is_some_and(|it| it.column_type == ColumnType::Enum));
        let rows = table.rows().filter(|_| !is_choice);
        cells.extend(
            rows.filter_map(|row| Some((row.id, id, renamed(row.id, &field, table.entry(row, id))?))),
        );
    }
    draft.set_cells(&cells)
}

pub(super) fn respell_all(content: &Content, homes: &Homes, translations: &mut Translations) {
    for (holders, keys) in &homes.renamed {
        translations.values_mut().flatten().for_each(|text| *text = respell(content, text, holders, keys));
    }
}

/// Gives the new keys to the comparisons that a translation makes: `lower(Hull) == "dhow"`.
fn respell(content: &Content, text: &str, holders: &[Id], keys: &NewKeys) -> String {
    let mut text = text.to_owned();
    let names: BTreeSet<&str> = holders.iter().filter_map(|id| content.name_of(*id)).collect();
    for (holder, sign) in
        names.into_iter().flat_map(|it| [") == ", ") != ", " == ", " != "].map(|sign| (it, sign)))
    {
        let start = format!("{}{sign}", name::quote_member(holder));
        let respelled = |(at, rest): (usize, &str)| {
            let mut keys = keys.iter().filter(|_| at > 0);
            let found = keys.find_map(|(old, new)| Some((new, rest.strip_prefix(&name::quote_text(old))?)));
            let Some((new, rest)) = found else { return rest.to_owned() };
            // A text with no case is compared as it is.
            name::quote_text(&if sign.starts_with(')') { new.to_lowercase() } else { new.clone() }) + rest
        };
        text = text.split(&start).enumerate().map(respelled).collect::<Vec<_>>().join(&start);
    }
    text
}
