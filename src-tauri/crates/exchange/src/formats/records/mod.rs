//! Tables in JSON, YAML, TOML and XML, and Prumo's own JSON exports.

mod choosing;
mod finding;
mod flatten;
mod folder;

use prumo_formula::name;
use prumo_model::{Draft, Entry, Json, Kind};
use prumo_words::{MOST_NAMED, counted, listed};

use crate::file::ImportFile;
use crate::renames::was_called;
use crate::table::{self, Merged};
use crate::{ImportError, ImportOptions, ImportReport, Shape, constants, frame, limits, syntax};
use finding::{Found, Rows};
use flatten::{Flat, Record};
pub(crate) use folder::read as read_folder;

pub(crate) fn read(
    draft: &mut Draft<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
) -> Result<Option<ImportReport>, ImportError> {
    source.json()?.map(|json| store(draft, source, find(json, options), options)).transpose()
}

/// Comes before the readers of JSON, since YAML and TOML may start as JSON does.
pub(crate) fn read_other_than_json(
    draft: &mut Draft<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
) -> Result<Option<ImportReport>, ImportError> {
    let values = syntax::into_values(Vec::from_iter(syntax::read_other_than_json(source)?));
    values.first().map(|json| store(draft, source, find(json, options), options)).transpose()
}

fn find<'a>(json: &'a Json, options: &ImportOptions) -> Found<'a> {
    let mut found = finding::find(json, options.given_name().is_some() && !wants_curve(options));
    if wants_curve(options) {
        let is_numbers =
            |(_, it): &mut (String, &Json)| it.as_array().is_some_and(|it| finding::are_numbers(it));
        let lists = found.values.extract_if(.., is_numbers);
        found.tables.extend(lists.filter_map(|(title, it)| Some((title, Rows::Numbers(it.as_array()?)))));
    }
    found
}

fn wants_curve(options: &ImportOptions) -> bool {
    options.shape.is_some_and(|it| it != Shape::Table)
}

fn store(
    draft: &mut Draft<'_>,
    source: &ImportFile<'_>,
    Found { tables, values, skipped }: Found<'_>,
    options: &ImportOptions,
) -> Result<ImportReport, ImportError> {
    let mut import = Import { draft, source, report: ImportReport::default(), tables: Vec::new() };
    limits::TABLES.check(tables.len())?;
    let chosen = match tables.is_empty() && !values.is_empty() {
        true => Vec::new(),
        false => choosing::choose(import.draft, source, options, &tables, &mut import.report.notes)?,
    };
    import.tables = chosen.iter().map(|(at, name)| (name.clone(), tables[*at].1.len())).collect();
    for (at, name) in &chosen {
        let start = import.report.notes.count();
        import.table(name, &tables[*at].1, options)?;
        if chosen.len() > 1 {
            import.report.notes.attribute(start, name);
        }
    }
    // Beside a single table, a value is likelier a version or a count than a constant.
    let is_whole =
        options.name.is_none() && options.sheet.as_deref().is_none_or(|it| it == ImportOptions::ALL_SHEETS);
    import.values(&values, skipped, is_whole, tables.len() != 1)?;
    if import.report.items.is_empty() { Err(ImportError::Empty) } else { Ok(import.report) }
}

struct Import<'a, 'd, 's> {
    draft: &'a mut Draft<'d>,
    source: &'a ImportFile<'s>,
    report: ImportReport,
    /// The name and the count of rows of each table that is imported in its own right.
    tables: Vec<(String, usize)>,
}

impl Import<'_, '_, '_> {
    fn table(&mut self, name: &str, rows: &Rows<'_>, options: &ImportOptions) -> Result<(), ImportError> {
        let flat = match rows {
            Rows::Lines(lines) => {
                let sheet = flatten::sheet(lines)?;
                Flat {
                    frame: frame::of(sheet, self.source, options, &mut self.report.notes)?,
                    children: Vec::new(),
                }
            }
            Rows::Records { key, records, skipped } => {
                if *skipped > 0 {
                    self.report
                        .notes
                        .push(format!("Skipped {} that held no object.", counted(*skipped, "item")));
                }
                flatten::records(key.as_deref(), records, 0)?
            }
            Rows::Numbers(numbers) => {
                let content = self.draft.content();
                let known = content.named(name).map(|it| it.id());
                let is_table = options.shape == Some(Shape::Table)
                    || known.is_some_and(|id| content.table(id).is_some());
                // A null stands for a level 0 that the game does not have.
                let start = known.and_then(|id| content.curve(id)).filter(|_| !numbers[0].is_null());
                let levels = start.map_or(1, |it| it.start_level as usize)..;
                let record = |(number, value): (usize, _)| Record {
                    number,
                    key: (!is_table).then(|| number.to_string()),
                    value,
                };
                let records: Vec<_> =
                    levels.zip(numbers.iter().filter(|it| !it.is_null())).map(record).collect();
                flatten::records((!is_table).then_some("level"), &records, 0)?
            }
            Rows::Columns(columns) => flatten::columns(columns)?,
        };
        self.store(name, &flat, options, 0)
    }

    fn store(
        &mut self,
        name: &str,
        flat: &Flat<'_>,
        options: &ImportOptions,
        depth: usize,
    ) -> Result<(), ImportError> {
        limits::TABLES.check(self.report.items.len())?;
        let merged = table::merge(self.draft, name, &flat.frame, self.source, options, &mut self.report)?;
        let Some(merged) = merged else { return Ok(()) };
        // The preview is of the table itself.
        let reading = self.source.interpretation().clone();
        let mut stored = flat
            .children
            .iter()
            .map(|(heading, items)| self.children(&merged, heading, items, options, depth));
        let outcome = stored.try_for_each(|it| it);
        *self.source.interpretation() = reading;
        outcome
    }

    /// `items` are the objects of an array, each with the index of the line that held it.
    fn children(
        &mut self,
        parent: &Merged,
        heading: &str,
        items: &[(usize, &Json)],
        options: &ImportOptions,
        depth: usize,
    ) -> Result<(), ImportError> {
        // An exported project has child rows both inside their parents and as a table.
        let content = self.draft.content();
        let known = content.table(parent.table).and_then(|it| {
            let renamed = || it.columns().find(|it| was_called(it, heading));
            content.name_of(it.column_named(heading).or_else(renamed)?.other_table()?)
        });
        let is_twin = |(name, count): &&(String, usize)| {
            known.map_or(name == heading && *count == items.len(), |it| it == name)
        };
        if let Some((twin, _)) = self.tables.iter().find(is_twin) {
            self.report
                .notes
                .push(format!("Skipped the rows inside {heading}, and read them from the table {twin}."));
            return Ok(());
        }
        let (name, link) = table::child_table(self.draft, parent, heading)?;
        let records: Vec<Record<'_>> = (1..)
            .zip(items)
            .map(|(number, &(line, value))| Record { number, key: Some(parent.keys[line].clone()), value })
            .collect();
        let (start, first) = (self.report.notes.count(), self.report.items.len());
        let is_new = self.draft.base().named(&name).is_none();
        let flat = flatten::records(Some(&link), &records, depth + 1)?;
        self.store(&name, &flat, &options.for_any_table(), depth + 1).map_err(|error| error.within(&name))?;
        self.report.items[first].is_new = is_new;
        self.report.notes.attribute(start, &name);
        Ok(())
    }

    fn values(
        &mut self,
        values: &[(String, &Json)],
        mut skipped: Vec<String>,
        updates: bool,
        adds: bool,
    ) -> Result<(), ImportError> {
        limits::CONSTANTS.check(if updates && adds { values.len() } else { 0 })?;
        for (title, value) in values {
            let content = self.draft.content();
            let name = if content.named(title).is_some() { title.clone() } else { name::from_label(title) };
            let is_wanted =
                content.named(&name).map_or(adds && !name.is_empty(), |it| it.kind() == Kind::Constant);
            let entry = (!value.is_array() && !value.is_object())
                .then(|| serde_json::from_value::<Entry>((*value).clone()).ok());
            match entry.flatten().filter(|_| updates && is_wanted) {
                Some(entry) => constants::store(self.draft, &name, &entry, &mut self.report)?,
                None => skipped.push(title.clone()),
            }
        }
        if !skipped.is_empty() {
            self.report.notes.push(format!("Skipped what is not a table: {}.", listed(&skipped, MOST_NAMED)));
        }
        Ok(())
    }
}
