//! Gives each cell of the blocks that are imported its home.

use std::collections::BTreeMap;

use prumo_formula::name;
use prumo_model::{Draft, Id, Kind, ModelError};

use super::book::{Address, Book};
use super::framing::{self, Frames};
use super::homes::{Homes, PlacedTable};
use super::labelled::{self, Loose};
use super::layout::BlockChoice;
use super::origin::Origin;
use super::plan::{Plan, Planned};
use super::renaming;
use super::tables::Placer;
use crate::file::ImportFile;
use crate::{ImportError, ImportOptions, ImportReport, Interpretation, limits};

pub(super) fn place(
    draft: &mut Draft<'_>,
    book: &Book,
    plan: &Plan,
    source: &ImportFile<'_>,
    options: &ImportOptions,
    report: &mut ImportReport,
) -> Result<Homes, ImportError> {
    let tables: Vec<&Planned> = plan.taken().filter(|it| it.block.is_table()).collect();
    limits::TABLES.check(tables.len())?;
    let left_out =
        plan.blocks.iter().filter(|it| !it.is_taken).map(|it| (it.block.sheet, it.block.area)).collect();
    let (mut homes, mut loose) = (Homes { left_out, ..Homes::default() }, BTreeMap::new());
    let whole = source.interpretation().clone();
    let mut shown: Option<Interpretation> = None;
    for planned in &tables {
        let is_shown = tables.len() == 1 || (planned.is_main && plan.is_partial);
        let options = if planned.is_main { options.clone() } else { options.for_any_table() };
        let (first_note, first_item, first_table) =
            (report.notes.count(), report.items.len(), homes.tables.len());
        source.interpretation().range = Some(planned.block.area.to_string());
        let mut placer = Placer { draft, book, source, report };
        let outcome = place_block(&mut placer, plan, planned, &options, &mut homes, &mut loose);
        if is_shown {
            outcome?;
            shown = Some(source.interpretation().clone());
            homes.shown = Some(first_table).filter(|it| *it < homes.tables.len());
            // What was asked for comes first.
            report.items.rotate_left(first_item);
        } else {
            *source.interpretation() = whole.clone();
            outcome.map_err(|error| {
                error.within(&format!("{}!{}", book.pages[planned.block.sheet].title, planned.block.area))
            })?;
            report.notes.attribute(first_note, &planned.name);
        }
    }
    *source.interpretation() = shown.unwrap_or(whole);
    labelled::gather(book, plan, &homes, &mut loose);
    labelled::place(draft, book, plan, &loose, &mut homes, report)?;
    if book.has_formulas() {
        homes.find_labels(book);
    }
    Ok(homes)
}

fn place_block(
    placer: &mut Placer<'_, '_, '_>,
    plan: &Plan,
    planned: &Planned,
    options: &ImportOptions,
    homes: &mut Homes,
    loose: &mut BTreeMap<Address, Loose>,
) -> Result<(), ImportError> {
    let (book, block, source) = (placer.book, &planned.block, placer.source);
    let table = planned.table().and_then(|id| placer.draft.base().table(id));
    let Frames { mut rows, extras, loose: cells } =
        framing::frames(book, planned, table, source, options, &mut placer.report.notes)?;
    let is_own = planned.found.is_some_and(|it| it.is_by_origin);
    let renamed = match table.filter(|_| is_own) {
        Some(table) => renaming::follow(placer.draft, table.id, &mut rows, &mut placer.report.notes)?,
        None => Default::default(),
    };
    let mut placed = placer.place(&planned.name, rows, is_own, options)?;
    for row in placed.iter_mut().take(1).flat_map(|it| &mut it.rows) {
        row.former_key = renamed.get(&row.line).cloned();
    }
    if placed.is_empty() {
        homes.left_out.push((block.sheet, block.area));
        return Ok(());
    }
    let origin = Origin {
        book: plan.known.file.clone(),
        sheet: book.pages[block.sheet].title.clone(),
        block: block.id.clone(),
        cell: block.corner().cell(),
        shape: Some(block.shape),
        choices: plan.choices.iter().map(|it| BlockChoice { name: None, ..it.clone() }).collect(),
        other_sheets: plan.sheets(book, false).into_iter().map(str::to_owned).collect(),
        ..Origin::default()
    };
    // A table that is only updated from an export of itself keeps the origin that it has.
    let is_noted = table.is_none_or(|it| {
        is_own || (it.origin.is_empty() && book.has_formulas()) || (planned.is_main && book.has_formulas())
    });
    let part = |kind: &str| Origin {
        block: format!("{} {kind}", block.id),
        cell: String::new(),
        choices: Vec::new(),
        other_sheets: Vec::new(),
        ..origin.clone()
    };
    let origins = [origin.clone(), part("children")];
    for (placed, origin) in placed.into_iter().zip(origins) {
        note(placer.draft, homes, placed, Some(origin).filter(|_| is_noted))?;
    }

    let reading = source.interpretation().clone();
    for (kind, framed) in extras {
        let (origin, content) = (part(kind), placer.draft.content());
        let is_it = |it: &&(Id, Origin)| {
            it.1.block == origin.block && it.1.sheet == origin.sheet && plan.known.is_of_this_book(&it.1)
        };
        let earlier =
            plan.known.tables.iter().find(is_it).and_then(|it| content.name_of(it.0)).map(str::to_owned);
        let is_planned = |name: &str| plan.taken().any(|it| name::same(&it.name, name));
        let name = earlier.unwrap_or_else(|| {
            name::unused(&format!("{}_{kind}", planned.name), |it| {
                content.holder(Kind::Table, Id::PROJECT, it).is_some() || is_planned(it)
            })
        });
        let notes = placer.report.notes.clone();
        for placed in placer.place(&name, framed, true, &options.for_any_table())? {
            note(placer.draft, homes, PlacedTable { is_extra: true, ..placed }, Some(origin.clone()))?;
        }
        // What would be said of such a table's keys and headings is no news.
        placer.report.notes = notes;
    }
    *source.interpretation() = reading;
    loose.extend(
        cells
            .into_iter()
            .map(|(at, label)| (at, Loose { label, group: Some(block.id.clone()), reader: None })),
    );
    Ok(())
}

fn note(
    draft: &mut Draft<'_>,
    homes: &mut Homes,
    placed: PlacedTable,
    origin: Option<Origin>,
) -> Result<(), ModelError> {
    if let Some(origin) = origin {
        let old = draft.content().table(placed.id).and_then(|it| Origin::of(&it.origin)).unwrap_or_default();
        draft.set(
            placed.id,
            "origin",
            Origin { named_by: old.named_by, ..origin }.with_cells(&placed).to_json(),
        )?;
    }
    homes.tables.push(placed);
    Ok(())
}
