//! A table of levels and values, as a curve.

use std::collections::BTreeMap;

use prumo_formula::Arithmetic;
use prumo_model::curve::{CurveReader, POINTS, Points};
use prumo_model::{ColumnType, DecimalMark, Draft, Entry, Kind, ModelError};
use prumo_words::{MOST_NAMED, counted, excerpt, listed};

use super::columns::{self, Incoming, letters};
use super::keys::is_level;
use crate::file::ImportFile;
use crate::frame::Frame;
use crate::points::totals::{self, Candidate, Choice};
use crate::sheet::{Cell, Form};
use crate::{ImportError, ImportOptions, ImportReport, ImportedItem, Notes, Shape};

/// Unasked, only for a curve that is there, or for the very headings that a curve is exported with.
pub(super) fn is_wanted(draft: &Draft<'_>, name: &str, frame: &Frame<'_>, options: &ImportOptions) -> bool {
    let headings: Vec<String> = frame.headings.iter().map(|it| letters(&it.text)).collect();
    let counts_up = || {
        let levels = frame.lines.iter().map(|line| line.cell(0).text.parse::<u32>().ok());
        levels.is_sorted_by(|a, b| a.is_some() && a.and_then(|a| a.checked_add(1)) == *b)
    };
    match (options.shape, draft.content().named(name).map(|it| it.kind())) {
        (Some(shape), _) => shape != Shape::Table,
        (None, Some(Kind::Curve)) => {
            headings.iter().any(|it| is_level(it))
                && (headings.len() <= 3 || headings.contains(&"value".to_owned()))
        }
        (None, Some(_)) => false,
        (None, None) => {
            headings == ["level", "value"]
                && frame.lines.len() > 1
                && counts_up()
                && frame.lines.iter().all(|it| it.cell(1).is_number())
        }
    }
}

pub(super) fn merge(
    draft: &mut Draft<'_>,
    name: &str,
    frame: &Frame<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
    report: &mut ImportReport,
) -> Result<(), ImportError> {
    source.interpretation().shape = Some(options.shape.unwrap_or(Shape::Curve));
    let notes = &mut report.notes;
    let mut item = ImportedItem::open(draft, Kind::Curve, name)?;
    let (reader, wanted) = (draft.base().curve(item.id), options.shape.map(|it| it == Shape::Totals));
    let first = reader.map_or(1, |it| it.curve.start_level);
    let numbered = (frame.headings.len() == 1).then(|| with_levels(frame, first));
    let frame = numbered.as_ref().unwrap_or(frame);
    let (mut columns, choice, mark) =
        choose(super::select(None, frame, source, options)?, reader, source, options, notes)?;
    let reading = ImportOptions { decimal: options.decimal.or(mark), ..options.clone() };
    super::read(&mut columns, frame, source, &reading, notes)?;
    let column = Candidate {
        values: points(&columns[0], &columns[1])?,
        heading: columns[1].heading.clone(),
        fault: None,
    };
    let read_as = choice.cumulative;
    source.interpretation().shape =
        Some(if wanted.unwrap_or(read_as) { Shape::Totals } else { Shape::Curve });
    // Unless told otherwise, a curve keeps its form, since formulas and exports read its values.
    let cumulative = wanted.or(reader.map(|it| it.curve.cumulative)).unwrap_or(read_as);
    if wanted.is_none() && (item.is_new || cumulative != read_as) {
        let each =
            if read_as { "the total to reach its level" } else { "for its own level, not a running total" };
        let turned = if cumulative == read_as { "" } else { ", and turned into the form that the curve has" };
        notes.offer(
            "--as table|curve|totals",
            format!("Read as a curve, with each value {each}{turned}. You can change that."),
        );
    }
    if wanted == Some(false) && !choice.is_paired && column.guess(reader).0 {
        notes.offer(
            "--as totals",
            "The values are taken per level, but look like running totals. You can read them as such.",
        );
    }
    let points = Points { values: column.values, cumulative: read_as };
    let points = points.converted(cumulative, |level| totals::start(reader, level)).values;
    if points.is_empty() {
        return Err(ImportError::BadOption(
            "It takes two running totals to tell what a level costs.".to_owned(),
        ));
    }
    draft.set_cumulative(item.id, cumulative)?;
    let curve = draft.content().curve(item.id).ok_or(ModelError::Missing(item.id))?.clone();

    let old = draft.present_values(item.id);
    let differs =
        |level: &u32, value: &f64| old.get(level).is_none_or(|old| !Arithmetic::Paper.equal(*old, *value));
    points.iter().for_each(|(level, value)| item.count(!old.contains_key(level), differs(level, value)));
    let mut changed: BTreeMap<u32, f64> =
        points.iter().filter(|(level, value)| differs(level, value)).map(|(a, b)| (*a, *b)).collect();
    let levels = *points.keys().next().unwrap_or(&0)..=*points.keys().next_back().unwrap_or(&0);
    if options.remove_missing {
        item.removed = old.keys().filter(|level| !levels.contains(level)).count() as u32;
    }
    let mut overrides = (*curve.overrides).clone();
    if item.is_new || curve.preset == POINTS {
        overrides.retain(|level, _| !changed.contains_key(level));
        // Points are clamped, and overrides are not.
        let bounds = curve.clamp_min.unwrap_or(f64::MIN)..=curve.clamp_max.unwrap_or(f64::MAX);
        overrides.extend(changed.iter().filter(|(_, value)| !bounds.contains(*value)));
        let mut all = (*curve.points).clone();
        all.retain(|level, _| !options.remove_missing || levels.contains(level));
        all.append(&mut changed);
        if all != *curve.points {
            draft.set_points(item.id, &all)?;
        }
    } else {
        if !changed.is_empty() {
            notes.push(format!(
                "{} keeps its formula, with {} typed over it.",
                item.name,
                counted(changed.len(), "level")
            ));
        }
        overrides.append(&mut changed);
        let kept = if options.remove_missing { levels.clone() } else { curve.levels() };
        draft.set(item.id, "start_level", *kept.start().min(levels.start()))?;
        draft.set(item.id, "end_level", *kept.end().max(levels.end()))?;
    }
    draft.set_levels(item.id, "overrides", &overrides)?;
    report.items.push(item);
    Ok(())
}

/// A lone column has a value for each level in turn.
fn with_levels<'a>(frame: &Frame<'a>, first: u32) -> Frame<'a> {
    let mut lines = frame.lines.clone();
    for (line, level) in lines.iter_mut().zip(u64::from(first)..) {
        line.put(1, Cell { text: level.to_string().into(), form: Form::Number });
    }
    let headings = vec![frame.headings[0].text.clone().into(), "level".to_owned().into()];
    Frame { headings, lines, ..*frame }
}

/// The column of levels and that of values, what the latter holds, and the decimal mark if the columns prove it.
fn choose<'a>(
    mut columns: Vec<Incoming<'a>>,
    curve: Option<CurveReader<'_>>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
    notes: &mut Notes,
) -> Result<([Incoming<'a>; 2], Choice, Option<DecimalMark>), ImportError> {
    let at = match options.key.as_deref() {
        Some([wanted, ..]) => columns::find(&columns, wanted)?,
        _ => columns.iter().position(|it| is_level(&it.heading)).unwrap_or(0),
    };
    let mut levels = columns.remove(at);
    let has_numbers = |it: &Incoming<'_>| it.values().next().is_some_and(|(_, cell)| cell.is_number());
    let named = (columns.iter().position(|it| it.column_type.is_some()))
        .or_else(|| columns.iter().position(|it| letters(&it.heading) == "value"));
    let places: Vec<usize> = match named {
        Some(at) => vec![at],
        None => {
            (0..columns.len()).filter(|at| has_numbers(&columns[*at])).take(totals::MOST_COLUMNS).collect()
        }
    };
    let read_by = |mark| places.iter().map(|at| candidate(&levels, &columns[*at], mark)).collect();
    let mark = options.decimal.unwrap_or(DecimalMark::Point);
    let (candidates, mark) = totals::under_best_mark(mark, read_by);
    let choice = totals::choose(&candidates, options.shape.map(|it| it == Shape::Totals), curve);
    let cause = "A curve needs a column of levels and a column of numbers.";
    let at = places.get(choice.column).ok_or_else(|| ImportError::BadOption(cause.to_owned()))?;
    let mut values = columns.remove(*at);
    (levels.column_type, values.column_type) = (Some(ColumnType::Whole), Some(ColumnType::Number));
    let others: Vec<&str> = columns.iter().map(|it| it.name.as_str()).collect();
    if others.len() > usize::from(choice.is_paired) {
        notes.offer(
            "--type NAME=number",
            format!(
                "The values are those of {}, and not {}. For another column, make it a number.",
                values.name,
                listed(&others, MOST_NAMED)
            ),
        );
    }
    let mut reading = source.interpretation();
    reading.key = vec![levels.name.clone()];
    reading
        .columns
        .iter_mut()
        .filter(|it| others.contains(&it.name.as_str()))
        .for_each(|it| it.column_type = None);
    Ok(([levels, values], choice, mark))
}

/// What a column seems to hold, before the one that is chosen is read strictly.
fn candidate(levels: &Incoming<'_>, column: &Incoming<'_>, mark: DecimalMark) -> Candidate {
    let cells = levels.cells().zip(column.cells());
    let values =
        cells.filter_map(|((_, level), (_, cell))| Some((level.number(mark)? as u32, cell.number(mark)?)));
    Candidate { heading: column.heading.clone(), values: values.collect(), fault: None }
}

fn points(levels: &Incoming<'_>, values: &Incoming<'_>) -> Result<BTreeMap<u32, f64>, ImportError> {
    let mut points = BTreeMap::new();
    for (((line, cell), level), value) in levels.cells().zip(&levels.entries).zip(&values.entries) {
        let bad = |cause| ImportError::BadValue { place: levels.place(line), cause };
        let level = match level {
            Entry::Number(level) if (0.0..=f64::from(u32::MAX)).contains(level) => *level as u32,
            _ => return Err(bad(format!("expected a level, from 0, but found {}.", excerpt(&cell.text)))),
        };
        if let Entry::Number(value) = value
            && points.insert(level, *value).is_some()
        {
            return Err(bad(format!("level {level} is there twice.")));
        }
    }
    if points.is_empty() { Err(ImportError::Empty) } else { Ok(points) }
}
