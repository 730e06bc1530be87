//! Child rows, from a file that has them inside or below their parents.

use prumo_formula::name;
use prumo_model::{Column, ColumnType, Content, Draft, Fields, Kind, ModelError, Table, Typing};
use prumo_words::{MOST_NAMED, listed};

use super::columns::{self, Incoming};
use super::{Merged, merge};
use crate::file::ImportFile;
use crate::frame::{self, Children, Frame};
use crate::renames::was_called;
use crate::sheet::Line;
use crate::{ImportError, ImportOptions, ImportReport, Shape};

/// As `merge`, but continuation rows become child rows.
pub(crate) fn merge_with_children(
    draft: &mut Draft<'_>,
    name: &str,
    frame: Frame<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
    report: &mut ImportReport,
) -> Result<(), ImportError> {
    let Some((heading, indexes)) = child_columns(draft.content(), name, &frame, options) else {
        return merge(draft, name, &frame, source, options, report).map(drop);
    };
    let (mut own, mut for_children) = (options.clone(), options.for_any_table());
    let columns = columns::pair(None, &frame);
    (for_children.types, own.types) =
        own.types.into_iter().partition(|(it, _)| is_among(it, &columns, &indexes));
    let titles: Vec<String> =
        columns.iter().filter(|it| indexes.contains(&it.index)).map(Incoming::title).collect();
    if draft.content().named(name).is_none() {
        let titles = listed(&titles, MOST_NAMED);
        report.notes.offer(
            "--key none",
            format!("Rows that have only {titles} continue the row above, as its child rows. With no key, each is a row of its own."),
        );
    }
    let (parents, children) = frame::split_children(frame, &indexes);
    if let Some(parent) = merge(draft, name, &parents, source, &own, report)? {
        merge_children(draft, &parent, &heading, children, source, &for_children, report)?;
    }
    Ok(())
}

fn is_among(wanted: &str, columns: &[Incoming<'_>], indexes: &[usize]) -> bool {
    columns::find(columns, wanted).is_ok_and(|at| indexes.contains(&columns[at].index))
}

/// The heading for a frame's child rows, and which of its columns are theirs. A table that is there keeps its shape.
pub(crate) fn child_columns(
    content: &Content,
    name: &str,
    frame: &Frame<'_>,
    options: &ImportOptions,
) -> Option<(String, Vec<usize>)> {
    let table = content.named(name).and_then(|it| content.table(it.id()));
    let is_curve =
        options.shape.map_or(table.is_none() && content.named(name).is_some(), |it| it != Shape::Table);
    if is_curve || options.played_on.is_some() || table.is_some_and(|it| it.observed) {
        return None;
    }
    let columns = columns::pair(table, frame);
    let is_parents = |index: &usize| {
        let existing = columns.iter().find(|it| it.index == *index).and_then(|it| it.existing);
        existing.is_some_and(|it| it.column_type != ColumnType::Children)
    };
    let known = |(column, child): (&Column, &Table)| {
        let is_childs = |it: &&Incoming<'_>| it.existing.is_some_and(|it| Some(it.id) != child.parent_column);
        let paired = columns::pair(Some(child), frame);
        let mut indexes: Vec<usize> =
            paired.iter().filter(is_childs).map(|it| it.index).filter(|it| !is_parents(it)).collect();
        // Without either sign, a heading that the child rows share is a new column of the parents.
        let is_headed = columns.iter().any(|it| {
            it.existing.is_some_and(|it| it.id == column.id)
                && indexes.contains(&it.index)
                && it.values().next().is_some()
        });
        let continues = |line: &Line<'_>| {
            line.filled().count() == indexes.iter().filter(|it| !line.cell(**it).is_blank()).count()
        };
        let is_found = is_headed || frame.lines.iter().any(continues);
        indexes.extend(frame::continued_columns(frame).into_iter().flatten().filter(|it| !is_parents(it)));
        indexes.sort_unstable();
        indexes.dedup();
        is_found.then(|| (column.name.clone(), indexes))
    };
    let guessed = || {
        let indexes = frame::continued_columns(frame).filter(|indexes| !indexes.iter().any(is_parents))?;
        Some((frame.headings[indexes[0]].text.clone(), indexes))
    };
    let lists = table.iter().flat_map(|it| it.columns()).filter(|it| it.column_type == ColumnType::Children);
    let mut lists = lists.filter_map(|it| Some((it, content.table(it.references?)?)));
    let (heading, indexes) = lists.find_map(known).or_else(guessed)?;
    let names_parents =
        |key: &Vec<String>| !key.is_empty() && !key.iter().any(|it| is_among(it, &columns, &indexes));
    options.key.as_ref().is_none_or(names_parents).then_some((heading, indexes))
}

/// Makes or updates the child rows under `heading`. Their frame gains a first column, with each parent's key.
pub(crate) fn merge_children(
    draft: &mut Draft<'_>,
    parent: &Merged,
    heading: &str,
    children: Children<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
    report: &mut ImportReport,
) -> Result<Option<Merged>, ImportError> {
    let (name, link) = child_table(draft, parent, heading)?;
    let frame = children.linked(link, &parent.keys)?;
    let (start, first) = (report.notes.count(), report.items.len());
    // The preview is of the parents.
    let reading = source.interpretation().clone();
    let merged = merge(draft, &name, &frame, source, options, report);
    *source.interpretation() = reading;
    let merged = merged.map_err(|error| error.within(&name))?;
    report.items[first].is_new = draft.base().named(&name).is_none();
    report.notes.attribute(start, &name);
    Ok(merged)
}

/// The name of the table of a column of child rows, and the heading of its column that names the parent.
pub(crate) fn child_table(
    draft: &mut Draft<'_>,
    parent: &Merged,
    heading: &str,
) -> Result<(String, String), ImportError> {
    let missing = || ModelError::Missing(parent.table);
    let plain =
        Some(name::from_label(heading)).filter(|it| !it.is_empty()).unwrap_or_else(|| "items".to_owned());
    let table = draft.content().table(parent.table).ok_or_else(missing)?;
    let is_named =
        |it: &&Column| name::same(&it.name, &plain) || it.label == heading || was_called(it, &plain);
    let known =
        table.columns().filter(|it| it.column_type == ColumnType::Children).find(is_named).map(|it| it.id);
    let id = match known {
        Some(id) => id,
        None => {
            let name = draft.free_name(Kind::Column, parent.table, &plain);
            let id = draft.add(Kind::Column, parent.table, None, &name, Fields::new())?;
            draft.set(id, "label", if name == heading { "" } else { heading })?;
            draft.enter(id, "type", ColumnType::Children.name(), Typing::Script)?;
            id
        }
    };
    let content = draft.content();
    let child = content
        .table(parent.table)
        .and_then(|it| content.table(it.column(id)?.references?))
        .ok_or_else(missing)?;
    let link = child.parent_column.and_then(|it| child.column(it)).ok_or_else(missing)?;
    Ok((child.name.clone(), link.heading().to_owned()))
}
