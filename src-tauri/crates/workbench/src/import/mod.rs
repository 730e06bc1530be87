//! Import: the files are read here, and understood in `exchange`.

pub(crate) mod api;
mod changes;

use std::path::Path;

use prumo_exchange::{ImportError, ImportOptions, ImportReport, Interpretation, Note, ReadColumn, Shape};
use prumo_model::{Change, ColumnType, Project, Table, Typing};

use crate::api::{
    AtAddress, Failure, FailureCode, Import, ImportChanges, ImportColumn, ImportPreview, ImportQuestion,
    ImportSample, ImportShape, Imported, ImportedItem,
};
use crate::disk::Disk;
use crate::editing::new_problems;
use crate::jobs::Job;
use crate::projects::file_failure;
use crate::{Answer, Workbench};

/// The share of an import that comes before computing and storing.
const READING_SHARE: f64 = 0.6;
const ROWS_SHOWN: usize = 8;
const LONGEST_CELL_SHOWN: usize = 100;

struct Attempt {
    interpretation: Interpretation,
    question: Option<ImportQuestion>,
    /// The command line's option that would mend a refusal.
    flag: Option<&'static str>,
    outcome: Answer<(ImportReport, Change)>,
}

fn attempt(project: &Project, import: &Import, job: &Job) -> Answer<Attempt> {
    let (path, options, mut draft) = (Path::new(&import.path), options(import), project.draft());
    let progress = |stage, share| job.reach(stage, share * READING_SHARE).is_ok();
    path.metadata().map_err(|error| file_failure(path, &error))?;
    let written = crate::export::written_values();
    let files = Disk::FOR_IMPORT.open(path).with_written(&written);
    let (interpretation, report) = prumo_exchange::import_files(&mut draft, &files, &options, &progress);
    job.reach("Computing", READING_SHARE)?;
    let question = match report {
        Err(ImportError::AmbiguousNumbers { .. }) => Some(ImportQuestion::Decimal),
        Err(ImportError::AmbiguousDates { .. }) => Some(ImportQuestion::DayFirst),
        _ => None,
    };
    let flag = report.as_ref().err().and_then(ImportError::flag);
    let outcome = report.map_err(Failure::from).and_then(|mut report| {
        let change = draft.finish();
        for problem in new_problems(project, &change.project) {
            let thing = problem.place.thing;
            if change.project.curve(thing).is_some() && report.items.iter().any(|item| item.id == thing) {
                return Err(Failure::from(problem.error));
            }
            report.notes.push(match problem.has_value {
                true => format!("{}: {}", problem.place.label, problem.error.cause()),
                false => crate::editing::warning(&problem),
            });
        }
        Ok((report, change))
    });
    Ok(Attempt { interpretation, question, flag, outcome })
}

impl Workbench {
    pub fn import(&self, import: Import) -> Answer<Imported> {
        let (job, file_name) =
            (self.job.clone(), Path::new(&import.path).file_name().unwrap_or_default().to_string_lossy());
        let run = |project: &Project| -> Answer<_> {
            let Attempt { interpretation, flag, outcome, .. } = attempt(project, &import, &job)?;
            let (mut report, change) = outcome.map_err(|failure| {
                let message = Note::new(&failure.message, flag).for_command_line();
                Failure { message, ..failure }.within(&file_name)
            })?;
            offer_similar_table(&import, &interpretation, &mut report);
            Ok((report, change))
        };
        let mut changes = ImportChanges::default();
        let report = match import.dry_run {
            true => {
                let project = &self.state()?.project;
                let (report, change) = run(project)?;
                changes = changes::between(project, &change.project, self.typing());
                report
            }
            false => self.commit(|project| {
                let (report, change) = run(project)?;
                job.reach("Saving", 0.75)?;
                Ok((format!("Import {file_name}"), change, report))
            })?,
        };
        let items = report.items.into_iter().map(item).collect();
        Ok(Imported {
            items,
            notes: report
                .summary
                .map(|it| it + ".")
                .into_iter()
                .chain(report.notes.for_command_line())
                .collect(),
            map: report.map,
            changes,
            outline: self.current_outline()?,
        })
    }

    pub(crate) fn find_address(&self, text: String) -> Answer<Vec<AtAddress>> {
        let project = &self.state()?.project;
        let found = prumo_exchange::at_address(project, &text);
        Ok(found
            .into_iter()
            .map(|(address, place)| AtAddress { address, place: prumo_present::show::place(project, place) })
            .collect())
    }

    pub(crate) fn preview_import(&self, import: Import) -> Answer<ImportPreview> {
        let project = if self.is_open() { self.state()?.project.clone() } else { Default::default() };
        let Attempt { interpretation, question, outcome, .. } =
            attempt(&project, &import, &self.job.clone())?;
        let changes = outcome.as_ref().map(|(_, it)| changes::between(&project, &it.project, self.typing()));
        let changes = changes.unwrap_or_default();
        let is_several = interpretation.sheet.as_deref() == Some(ImportOptions::ALL_SHEETS);
        let has_no_rows =
            interpretation.workbook.is_none() && (is_several || interpretation.columns.is_empty());
        let first_table = outcome.as_ref().ok().filter(|_| has_no_rows).and_then(|(report, change)| {
            Some(sample(report.items.iter().find_map(|it| change.project.table(it.id))?, self.typing()))
        });
        let (report, refusal) = match outcome {
            Ok((report, _)) => (report, None),
            Err(failure) if failure.code == FailureCode::Stale => return Err(failure),
            Err(failure) => (ImportReport::default(), Some(failure.message)),
        };
        Ok(ImportPreview {
            items: report.items.into_iter().map(item).collect(),
            // A workbook's other notes stand beside their blocks.
            notes: if interpretation.workbook.is_some() {
                report.notes.general()
            } else {
                report.notes.for_window()
            },
            refusal,
            first_table,
            changes,
            similar_tables: interpretation.similar_tables,
            question,
            has_legacy_reading: report.has_legacy_reading,
            encoding: interpretation.encoding.map(str::to_owned),
            separator: interpretation.separator,
            sheets: interpretation.sheets,
            sheet: interpretation.sheet,
            range: interpretation.range,
            workbook: interpretation.workbook,
            header_row: interpretation.header_row.map(|it| it as u32),
            decimal: interpretation.decimal.map(|it| match it {
                prumo_model::DecimalMark::Point => crate::api::DecimalMark::Point,
                prumo_model::DecimalMark::Comma => crate::api::DecimalMark::Comma,
            }),
            shape: SHAPES.iter().find(|(_, it)| Some(*it) == interpretation.shape).map(|(it, _)| *it),
            played_on: interpretation.played_on,
            key: interpretation.key,
            columns: interpretation.columns.into_iter().map(|it| column(it, self.typing())).collect(),
            row_count: interpretation.row_count as u32,
        })
    }
}

/// Where a file went by its name alone into a new table, though its columns are those of another.
fn offer_similar_table(import: &Import, interpretation: &Interpretation, report: &mut ImportReport) {
    if let (Some(item), Some(similar)) = (report.items.first(), interpretation.similar_tables.first())
        && item.is_new
        && import.name.is_none()
    {
        let text = format!(
            "{} is a new table. Its columns match {similar}, which you can update instead.",
            item.name
        );
        report.notes.offer(&format!("--name {similar}"), text);
    }
}

const SHAPES: [(ImportShape, Shape); 3] = [
    (ImportShape::Table, Shape::Table),
    (ImportShape::Curve, Shape::Curve),
    (ImportShape::Totals, Shape::Totals),
];

fn options(import: &Import) -> ImportOptions {
    ImportOptions {
        name: import.name.clone(),
        sheet: import.sheet.clone(),
        range: import.range.clone(),
        key: import.key.clone(),
        encoding: import.encoding.clone(),
        separator: import.separator,
        day_first: import.day_first,
        transposed: import.transposed,
        remove_missing: import.remove_missing,
        played_on: import.played_on.clone(),
        today: crate::review::day_number(crate::review::now().as_f64()),
        legacy: import.legacy,
        blocks: import.blocks.clone(),
        maps_cells: import.maps_cells,
        decimal: import.decimal,
        header_row: import.header_row.map(|it| it as usize),
        shape: SHAPES.iter().find(|(it, _)| Some(*it) == import.shape).map(|(_, it)| *it),
        types: import.types.iter().map(|it| (it.column.clone(), it.column_type)).collect(),
    }
}

fn item(item: prumo_exchange::ImportedItem) -> ImportedItem {
    ImportedItem {
        id: item.id.to_string(),
        kind: item.kind,
        name: item.name,
        is_new: item.is_new,
        added: item.added,
        changed: item.changed,
        unchanged: item.unchanged,
        removed: item.removed,
        new_columns: item.new_columns,
    }
}

fn sample(table: &Table, typing: Typing) -> ImportSample {
    let columns = table.columns().filter(|it| it.column_type != ColumnType::Children).map(|it| ReadColumn {
        name: it.name.clone(),
        heading: it.heading().to_owned(),
        column_type: Some(it.column_type),
        formula: it.formula.as_ref().map(|it| it.text.clone()),
        cells: table.rows().take(ROWS_SHOWN).map(|row| table.entry(row, it.id).clone()).collect(),
    });
    ImportSample {
        name: table.name.clone(),
        key: table.key_column.and_then(|it| table.column(it)).map(|it| it.name.clone()).into_iter().collect(),
        columns: columns.map(|it| column(it, typing)).collect(),
        row_count: table.row_count() as u32,
    }
}

fn column(
    ReadColumn { name, heading, column_type, formula, cells }: ReadColumn,
    typing: Typing,
) -> ImportColumn {
    let shown_as = column_type.unwrap_or(ColumnType::Text);
    let cells = cells
        .iter()
        .map(|cell| shown_as.text(cell, typing).chars().take(LONGEST_CELL_SHOWN).collect())
        .collect();
    ImportColumn { name, heading, column_type, is_numeric: shown_as.is_numeric(), formula, cells }
}
