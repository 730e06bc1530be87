//! Unreal's CurveTable on its way in: a curve for each row, with its X values as levels.

use std::collections::BTreeMap;

use prumo_formula::name;
use prumo_model::{Draft, Json, Kind};
use prumo_words::{counted, excerpt};

use crate::file::ImportFile;
use crate::sheet::{Line, Sheet};
use crate::{ImportError, ImportOptions, ImportReport, plan};

/// A row's name, and its values by level.
type Row = (String, BTreeMap<u32, f64>);

type Read = Result<Option<ImportReport>, ImportError>;

pub(crate) fn read_json(draft: &mut Draft<'_>, source: &ImportFile<'_>, options: &ImportOptions) -> Read {
    source.json()?.and_then(in_json).map(|rows| store(draft, &rows, options)).transpose()
}

pub(crate) fn read_sheet(draft: &mut Draft<'_>, sheet: &Sheet<'_>, options: &ImportOptions) -> Read {
    if options
        .given_name()
        .is_some_and(|name| draft.content().named(&name).is_some_and(|it| it.kind() == Kind::Table))
    {
        return Ok(None);
    }
    in_sheet(sheet)?.map(|rows| store(draft, &rows, options)).transpose()
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// Unreal writes X as a float, such as `2.000000`.
fn level(text: &str) -> Option<u32> {
    number(text).filter(|x| f64::from(*x as u32) == *x).map(|x| x as u32)
}

/// `None` unless the first line is plainly one of levels: a table without headings must not pass for one.
fn in_sheet(sheet: &Sheet<'_>) -> Result<Option<Vec<Row>>, ImportError> {
    let Some((head, lines)) = sheet.lines.split_first() else { return Ok(None) };
    let levels: Option<Vec<u32>> = (1..head.width()).map(|index| level(&head.cell(index).text)).collect();
    let Some(levels) = levels.filter(|it| it.len() > 1 && it.is_sorted_by(|a, b| a < b)) else {
        return Ok(None);
    };
    let corner = head.cell(0).text.trim().to_lowercase();
    let is_marked = matches!(corner.as_str(), "" | "---" | "name")
        || ["level", "curve"].iter().any(|it| corner.contains(it));
    let counts_up = levels.len() > 3 && levels[0] <= 1 && levels.is_sorted_by(|a, b| b - a == 1);
    let is_row = |line: &Line<'_>| {
        !line.cell(0).is_blank() && number(&line.cell(0).text).is_none() && line.width() <= head.width()
    };
    let is_numeric = |line: &Line<'_>| number(&line.cell(1).text).is_some();
    if !(is_marked || counts_up) || !lines.iter().all(is_row) || !lines.iter().any(is_numeric) {
        return Ok(None);
    }
    let row = |line: &Line<'_>| {
        let filled = (1..)
            .zip(&levels)
            .map(|(index, level)| (*level, line.cell(index)))
            .filter(|(_, it)| !it.is_blank());
        let points = filled.map(|(level, cell)| Some((level, number(&cell.text)?))).collect::<Option<_>>();
        match points {
            Some(points) => Ok(Some((line.cell(0).text.trim().to_owned(), points))),
            // Only Unreal's own mark makes this a broken CurveTable, and not some other table.
            None if corner == "---" => Err(ImportError::BadValue {
                place: format!("Line {}", line.number),
                cause: format!("The curve {} has a value that is not a number.", excerpt(&line.cell(0).text)),
            }),
            None => Ok(None),
        }
    };
    lines.iter().map(row).collect()
}

/// A list of objects, each of a `Name` and a number for each X.
fn in_json(json: &Json) -> Option<Vec<Row>> {
    let row = |row: &Json| {
        let points = row.as_object()?.iter().filter(|(field, _)| *field != "Name");
        let points: BTreeMap<u32, f64> =
            points.map(|(x, y)| level(x).zip(y.as_f64())).collect::<Option<_>>()?;
        Some((row["Name"].as_str()?.to_owned(), points))
    };
    let rows: Vec<Row> = json.as_array()?.iter().map(row).collect::<Option<_>>()?;
    rows.iter().any(|(_, points)| !points.is_empty()).then_some(rows)
}

fn store(draft: &mut Draft<'_>, rows: &[Row], options: &ImportOptions) -> Result<ImportReport, ImportError> {
    crate::limits::CURVES.check(rows.len())?;
    let mut report = ImportReport::default();
    let curves = counted(rows.len(), "row");
    report.notes.push(format!("This was read as an Unreal CurveTable of {curves}, with a curve for each."));
    for (label, points) in rows {
        if points.is_empty() {
            report.notes.push(format!("{label} has no values, and was skipped."));
            continue;
        }
        let own = || Some(name::from_label(label)).filter(|name| !name.is_empty());
        let known = || draft.content().curves().find(|it| it.source == *label).map(|it| it.name.clone());
        let wanted = options
            .given_name()
            .filter(|_| rows.len() == 1)
            .or_else(known)
            .or_else(own)
            .unwrap_or_else(|| "curve".into());
        let name = name::unused(&wanted, |name| {
            report.items.iter().any(|item| name::same(&item.name, name))
                || draft.content().named(name).is_some_and(|thing| thing.kind() != Kind::Curve)
        });
        let item = plan::store_curve(draft, &name, |draft, item| {
            if item.is_new && *label != name {
                draft.set(item.id, "label", label.as_str())?;
            }
            if *label != name && own().is_some_and(|own| name::same(&own, &name)) {
                draft.set(item.id, "source", label.as_str())?;
            }
            // A curve that went out as 32-bit floats and came back as it was keeps its formula and its digits.
            let present = draft.present_values(item.id);
            let is_same = |(a, b): ((&u32, &f64), (&u32, &f64))| a.0 == b.0 && *a.1 as f32 == *b.1 as f32;
            if present.len() == points.len() && present.iter().zip(points).all(is_same) {
                return Ok(());
            }
            draft.set_levels(item.id, "overrides", &BTreeMap::new())?;
            draft.set_points(item.id, points)?;
            // Unreal does not round between keys.
            let has_gaps = !points.keys().is_sorted_by(|a, b| *b - *a == 1);
            let decimals = draft.content().curve(item.id).map_or(0, |curve| curve.decimals);
            draft.set(item.id, "decimals", if has_gaps { decimals.max(6) } else { decimals })
        })?;
        report.items.push(item);
    }
    Ok(report)
}
