//! Values that are in no table become constants, named by the labels beside them.

use std::collections::{BTreeMap, HashMap, HashSet};

use prumo_formula::{decimal_text, name};
use prumo_model::{DecimalMark, Draft, Entry, Id, Kind, Thing, read_number};

use super::book::{Address, Book, Stored};
use super::homes::{Homes, Kinds, PlacedConstant};
use super::layout::{Block, BlockShape, has_headings, is_form, name_for};
use super::origin::Origin;
use super::plan::Plan;
use crate::sheet::{Area, Form};
use crate::table::looks_like_code;
use crate::{ImportError, ImportReport, ImportedItem, limits};

/// The sheet in which Prumo exports its constants.
const EXPORTED: &str = "constants";

/// A cell that is to be a constant.
#[derive(Default)]
pub(super) struct Loose {
    /// Without one, its neighbours give it.
    pub label: Option<String>,
    /// What tells it from others with that label: its block's title, or its table's name.
    pub group: Option<String>,
    /// A table whose formulas read it, which serves where there is no group.
    pub reader: Option<String>,
}

/// Adds the values of the blocks of constants, and the cells outside all blocks that formulas need.
pub(super) fn gather(book: &Book, plan: &Plan, homes: &Homes, cells: &mut BTreeMap<Address, Loose>) {
    for block in plan.taken().map(|it| &it.block).filter(|it| it.shape == BlockShape::Constants) {
        cells.extend(
            values_in(book, block)
                .map(|(at, label)| (at, Loose { label, group: block.title.clone(), reader: None })),
        );
    }
    let formulas_in = |sheet: usize, area| {
        book.pages[sheet].formulas_in(area).map(move |(&(row, column), _)| Address { sheet, row, column })
    };
    let tables: Vec<&Block> = plan.taken().map(|it| &it.block).filter(|it| it.is_table()).collect();
    let is_in_table = |at: Address| tables.iter().any(|it| it.sheet == at.sheet && it.area.meets(at.area()));
    let is_free = |at: Address| homes.of(at).is_none() && !homes.is_left_out(at.sheet, at.area());
    for sheet in plan.taken().map(|it| it.block.sheet).filter(|_| !plan.is_partial).collect::<HashSet<_>>() {
        for at in formulas_in(sheet, book.pages[sheet].used).filter(|at| is_free(*at) && !is_in_table(*at)) {
            cells.entry(at).or_default();
        }
    }
    let mut waiting: Vec<Address> =
        tables.iter().flat_map(|it| formulas_in(it.sheet, it.area)).chain(cells.keys().copied()).collect();
    while let Some(from) = waiting.pop() {
        for reference in
            book.formula(from).map_or(&[][..], |it| book.references(it)).iter().filter(|it| it.is_cell())
        {
            let area = reference.area(from);
            let at = Address { sheet: reference.sheet, row: area.top, column: area.left };
            // A heading is no value, and a blank is one only where a label waits for it.
            let is_value = || match book.cell(at) {
                None => !is_in_table(at) && beside(book, at, 0, -1).is_some(),
                Some(_) => book.words(at).is_none() || book.formula(at).is_some() || !is_in_table(at),
            };
            if is_free(at) && !cells.contains_key(&at) && is_value() {
                cells.insert(at, Loose::default());
                waiting.push(at);
            }
            if let Some(loose) = cells.get_mut(&at).filter(|it| it.reader.is_none()) {
                loose.reader = tables
                    .iter()
                    .find(|it| it.sheet == from.sheet && it.area.meets(from.area()))
                    .map(|it| it.id.clone());
            }
        }
    }
    cells.retain(|at, _| homes.of(*at).is_none());
}

/// Each with its heading, where the labels stand above the values.
fn values_in<'a>(book: &'a Book, block: &'a Block) -> impl Iterator<Item = (Address, Option<String>)> {
    let &Block { sheet, area, .. } = block;
    let (is_headed, is_list) = (has_headings(book, sheet, area), !is_form(book, sheet, area));
    let is_record = is_headed
        && book.pages[sheet].lines_in(area).len() == 2
        && book.words(Address { sheet, row: area.bottom, column: area.left }).is_none();
    book.pages[sheet].cells_in(area).filter_map(move |(row, column, cell)| {
        let at = Address { sheet, row, column };
        let follows_label = is_list
            && column == area.left + 1
            && beside(book, at, 0, -1).is_some()
            && !(is_headed && row == area.top);
        let is_value = (book.words(at).is_none() && !cell.is_placeholder())
            || book.formula(at).is_some()
            || follows_label;
        let heading = book.words(Address { row: area.top, ..at }).filter(|_| is_record && row > area.top);
        is_value.then(|| (at, heading.map(str::to_owned)))
    })
}

/// The typed words in a cell nearby.
fn beside(book: &Book, at: Address, down: isize, right: isize) -> Option<&str> {
    let other =
        Address { row: at.row.checked_add_signed(down)?, column: at.column.checked_add_signed(right)?, ..at };
    book.words(other).filter(|_| book.formula(other).is_none())
}

/// A constant on its way into the project.
struct Named<'a> {
    at: Address,
    label: String,
    group: Option<&'a str>,
    origin: Origin,
}

/// Makes or finds the constants. Their values are written once the formulas are translated.
pub(super) fn place(
    draft: &mut Draft<'_>,
    book: &Book,
    plan: &Plan,
    cells: &BTreeMap<Address, Loose>,
    homes: &mut Homes,
    report: &mut ImportReport,
) -> Result<(), ImportError> {
    limits::CONSTANTS.check(cells.len())?;
    let all = labelled(book, cells, &plan.known.file);
    let earlier = find_earlier(plan, &all, homes.tables.is_empty());
    let mut counts: HashMap<(String, Option<&str>), usize> = HashMap::new();
    for Named { label, group, .. } in &all {
        for group in HashSet::from([None, *group]) {
            *counts.entry((name::fold(label).into(), group)).or_default() += 1;
        }
    }
    let (is_familiar, mut claimed) = (
        homes.tables.iter().any(|it| !it.is_new),
        earlier.iter().flatten().copied().collect::<HashSet<Id>>(),
    );
    for (Named { at, label, group, origin }, earlier) in all.into_iter().zip(earlier) {
        let is_exported = name::same(&origin.sheet, EXPORTED);
        let stored =
            number_in_text(book, at).filter(|_| !is_exported).map_or_else(|| book.stored(at), Stored::Number);
        let is_unique = |group| counts[&(name::fold(&label).into(), group)] == 1;
        let prefix =
            if is_unique(None) { None } else { group.filter(|_| is_unique(group)).or(Some(&origin.sheet)) };
        let plain = prefix
            .and_then(name_for)
            .map_or_else(|| name_for(&label), |prefix| Some(format!("{prefix}_{}", name_for(&label)?)));
        let plain = plain.unwrap_or_else(|| "value".to_owned());

        // One that was typed into Prumo, or came from another workbook, is not this one merely by its name.
        let content = draft.content();
        let namesake = content
            .named(&label)
            .or(content.named(&plain))
            .map(Thing::id)
            .and_then(|id| content.constant(id));
        let is_same =
            |value: &Entry| matches!((value, &stored), (Entry::Number(a), Stored::Number(b)) if a == b);
        let namesake = namesake
            .filter(|it| is_exported || (it.origin.is_empty() && (is_familiar || is_same(&it.value))));
        let is_own = earlier.is_some() && !is_exported;
        let keeps_origin =
            is_exported || (earlier.is_none() && namesake.is_some_and(|it| !it.origin.is_empty()));
        let existing = earlier.or(namesake.map(|it| it.id).filter(|id| claimed.insert(*id)));
        let name = existing
            .and_then(|id| content.name_of(id))
            .map_or_else(|| draft.free_name(Kind::Constant, Id::PROJECT, &plain), str::to_owned);

        let item = ImportedItem::open(draft, Kind::Constant, &name)?;
        claimed.insert(item.id);
        let is_time = matches!(stored, Stored::Time(_));
        if item.is_new {
            draft.set(item.id, "note", words_around(book, cells, at, &name))?;
            let is_percent = book.cell(at).is_some_and(|it| it.form == Form::Percent);
            draft.set(
                item.id,
                "unit",
                if is_percent {
                    "%"
                } else if is_time {
                    "s"
                } else {
                    ""
                },
            )?;
        }
        if item.is_new || !keeps_origin {
            draft.set(item.id, "origin", origin.to_json())?;
        }
        let kinds = if stored == Stored::Blank { Kinds::BLANK | Kinds::NUMBER } else { Kinds::of(&stored) };
        homes.loose.insert((at.sheet, at.column, at.row), Some(homes.constants.len()));
        homes.constants.push(PlacedConstant { at, id: item.id, name, is_time, is_own, kinds, stored });
        report.items.push(item);
    }
    Ok(())
}

/// A number that was typed as text counts as one, except in a range. `007` and `1.500` stay as they are.
fn number_in_text(book: &Book, at: Address) -> Option<f64> {
    let Stored::Text(text) = book.stored(at) else { return None };
    let number = read_number(&text, DecimalMark::Point).filter(|_| !looks_like_code(&text))?;
    let is_plain = !text.contains([',', '.']) || decimal_text(number) == text;
    (is_plain && book.formula(at).is_none() && !book.is_read_as_range(at.sheet, at.area())).then_some(number)
}

/// The label, where the name does not say it all, and a remark to the right of the value.
fn words_around(book: &Book, cells: &BTreeMap<Address, Loose>, at: Address, name: &str) -> String {
    let is_value =
        |right| cells.contains_key(&Address { column: at.column.saturating_add_signed(right), ..at });
    let label = beside(book, at, 0, -1).filter(|_| !is_value(-1) && cells[&at].label.is_none());
    let remark = beside(book, at, 0, 1).filter(|_| !is_value(1) && !is_value(2));
    let is_news = |words: &&str| !name::same(&name::from_label(words), name);
    label.into_iter().chain(remark).map(str::trim).filter(is_news).collect::<Vec<_>>().join(": ")
}

fn labelled<'a>(book: &Book, cells: &'a BTreeMap<Address, Loose>, file: &str) -> Vec<Named<'a>> {
    let names: HashMap<(usize, Area), &str> =
        book.named_ranges().map(|(name, sheet, area)| ((sheet, area), name)).collect();
    let mut seen: HashMap<(usize, String), usize> = HashMap::new();
    let named = |(&at, loose): (&Address, &'a Loose)| {
        let is_label = |(down, right): (isize, isize)| {
            let other = Address {
                row: at.row.saturating_add_signed(down),
                column: at.column.saturating_add_signed(right),
                ..at
            };
            beside(book, at, down, right).filter(|_| !cells.contains_key(&other))
        };
        let nearby = [(0, -1), (-1, 0), (0, -2), (0, -3), (0, 1)].into_iter().filter_map(is_label);
        let mut labels = names
            .get(&(at.sheet, at.area()))
            .copied()
            .into_iter()
            .chain(loose.label.as_deref())
            .chain(nearby);
        let sheet = book.pages[at.sheet].title.clone();
        let label = labels
            .find(|it| name_for(it).is_some())
            .map_or_else(|| format!("{sheet} {}", at.cell()), |it| it.trim().to_owned());
        let id = loose.group.as_ref().map_or_else(|| label.clone(), |group| format!("{group}: {label}"));
        let count = seen.entry((at.sheet, id.clone())).and_modify(|count| *count += 1).or_insert(1);
        let block = if *count == 1 { id } else { format!("{id} ({count})") };
        let origin = Origin { book: file.to_owned(), sheet, block, cell: at.cell(), ..Origin::default() };
        Named { at, label, group: loose.group.as_deref().or(loose.reader.as_deref()), origin }
    };
    cells.iter().map(named).collect()
}

/// The constants that an earlier import made of these cells: by label, or else by address.
fn find_earlier(plan: &Plan, all: &[Named<'_>], has_no_tables: bool) -> Vec<Option<Id>> {
    let (known, mut found, mut claimed) = (&plan.known, vec![None; all.len()], HashSet::new());
    type Key = fn(&Origin) -> (&str, &str);
    let passes: [(Key, bool); 3] = [
        (|it| (&it.sheet, &it.block), false),
        (|it| (&it.sheet, &it.cell), false),
        (|it| ("", &it.block), true),
    ];
    for (pass, (key, needs_lost_sheet)) in passes.into_iter().enumerate() {
        // A workbook of constants alone has nothing else to be known by.
        let is_ours = |origin: &Origin| match needs_lost_sheet {
            true => known.has_lost_its_sheet(origin),
            false => known.is_of_this_book(origin) || (has_no_tables && pass == 0),
        };
        let free =
            known.constants.iter().rev().filter(|(id, origin)| is_ours(origin) && !claimed.contains(id));
        let mut free: HashMap<_, Id> = free.map(|(id, origin)| (key(origin), *id)).collect();
        for (named, found) in all.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
            *found = free.remove(&key(&named.origin));
            claimed.extend(*found);
        }
    }
    found
}
