use prumo_model::{Approximated, ColumnType, Id, Kind, ModelError, Project, Thing};
use prumo_words::counted;

use super::names::{FILE, Names};
use super::{ExportError, Exported, ExportedFile, Format, Request};
use crate::grid::{Audience, Collector, Grid};

/// The part of the work that reading the values takes.
const READING_SHARE: f64 = 0.4;
const ROWS_PER_REPORT: usize = 4096;

/// One export under way: what a format is asked for, and where it leaves its files.
pub(crate) struct Task<'a> {
    pub project: &'a Project,
    pub request: &'a Request<'a>,
    pub things: Vec<&'a Thing>,
    pub warnings: Vec<String>,
    format: &'static Format,
    options: Vec<&'static str>,
    files: Vec<ExportedFile>,
    stems: Names,
    rows_done: usize,
    rows_due: usize,
}

impl<'a> Task<'a> {
    pub(super) fn new(
        project: &'a Project,
        format: &'static Format,
        request: &'a Request<'a>,
    ) -> Result<Self, ExportError> {
        for &id in request.things {
            let (kind, name) = (project.kind_of(id)?, project.name_of(id).ok_or(ModelError::Missing(id))?);
            if !format.kinds.contains(&kind) {
                let &Format { label: format, holds, .. } = format;
                return Err(ExportError::OtherKind { name: name.to_owned(), kind, format, holds });
            }
        }
        let is_column = |id: &&Id| project.kind_of(**id) == Ok(Kind::Column);
        if let Some(&other) = request.columns.iter().find(|id| !is_column(id)) {
            let name = project.name_of(other).ok_or(ModelError::Missing(other))?;
            return Err(ExportError::NotAColumn(name.to_owned()));
        }
        let is_wanted = |thing: &&Thing| match request.things {
            [] => {
                format.kinds.contains(&thing.kind())
                    && !project.table(thing.id()).is_some_and(|it| it.observed)
            }
            ids => ids.contains(&thing.id()),
        };
        Ok(Self {
            project,
            request,
            things: project
                .things()
                .filter(is_wanted)
                .filter(|it| !super::format::is_rule(it.kind()))
                .collect(),
            warnings: Vec::new(),
            format,
            options: format.choose(request.options)?,
            files: Vec::new(),
            stems: Names::new(&FILE),
            rows_done: 0,
            rows_due: 0,
        })
    }

    pub(super) fn finish(self) -> Exported {
        Exported { files: self.files, warnings: self.warnings }
    }

    /// A warning for each constant, curve and column that holds a value which is not exact.
    pub(super) fn warn_of_estimates(&mut self) {
        let (project, chosen) = (self.project, self.request.columns);
        let mut ids: Vec<Id> = self.things.iter().map(|thing| thing.id()).collect();
        let mut at = 0;
        while let Some(&id) = ids.get(at) {
            at += 1;
            let Some(table) = project.table(id) else { continue };
            let keeps_all = !table.columns().any(|column| chosen.contains(&column.id));
            for column in table.columns().filter(|column| keeps_all || chosen.contains(&column.id)) {
                let children = column.other_table().filter(|_| column.column_type == ColumnType::Children);
                ids.extend(children.filter(|children| !ids.contains(children)));
                ids.push(column.id);
            }
        }
        for Approximated { first, reason, count } in ids.into_iter().filter_map(|id| project.approximated(id))
        {
            let more = match count as usize - 1 {
                0 => String::new(),
                more => format!(" The same goes for {} below it.", counted(more, "value")),
            };
            self.warnings.push(format!("{} is not exact. {reason}{more}", first.label));
        }
    }

    pub fn has(&self, option: &str) -> bool {
        self.options.contains(&option)
    }

    /// The thing that was asked for by name, if it is the only one.
    pub fn named_one(&self) -> Option<&'a Thing> {
        self.things.first().copied().filter(|_| self.request.things.len() == 1)
    }

    /// For a format that has room for one thing.
    pub fn only_thing(&self) -> Result<&'a Thing, ExportError> {
        match self.things[..] {
            [thing] => Ok(thing),
            [] => Err(self.nothing()),
            _ => Err(ExportError::NeedsName { format: self.format.label, holds: self.format.holds }),
        }
    }

    fn nothing(&self) -> ExportError {
        ExportError::Nothing { format: self.format.label, holds: self.format.holds }
    }

    /// The values of all that was asked for. The constants come first, as one grid.
    pub fn grids(&mut self, audience: Audience) -> Result<Vec<Grid>, ExportError> {
        if self.things.is_empty() && (self.format.is_file_each || !self.format.is_text) {
            return Err(self.nothing());
        }
        let mut collector = Collector::new(self.project);
        let mut grids = Vec::from_iter(collector.constants(&self.things));
        for (index, thing) in self.things.iter().enumerate().filter(|(_, it)| it.kind() != Kind::Constant) {
            self.report(READING_SHARE * index as f64 / self.things.len() as f64)?;
            grids.extend(collector.grid(thing, self.request.columns, audience));
        }
        collector.finish()?;
        let tables = self.things.iter().filter_map(|thing| self.project.table(thing.id()));
        self.warnings.extend(tables.flat_map(super::keys::warnings));
        if audience != Audience::Program {
            grids = grids.into_iter().map(|grid| self.flatten(grid)).collect();
        }
        self.rows_due = grids.iter().map(Grid::row_count).sum();
        self.report(READING_SHARE)?;
        Ok(grids)
    }

    /// For code that looks rows up. Where the layout is by key, it needs no column of them.
    pub fn grids_with_keys(&mut self) -> Result<Vec<Grid>, ExportError> {
        let grids = self.grids(Audience::Program)?;
        Ok(if self.has("keyed") { grids } else { grids.into_iter().map(Grid::with_keys).collect() })
    }

    /// For a format that has only cells: child rows stay in their own table, and constants go one under another.
    pub fn flatten(&mut self, mut grid: Grid) -> Grid {
        for column in grid.columns.extract_if(.., |column| column.children.is_some()) {
            let name = column.children.map(|children| children.name).unwrap_or_default();
            if !self.things.iter().any(|thing| thing.name() == name) {
                let place = format!("{}.{}", grid.name, column.name);
                self.warnings.push(format!("{place} is left out: its rows are in the table {name}."));
            }
        }
        if grid.kind == Kind::Constant { grid.transposed() } else { grid }
    }

    pub fn report(&self, share: f64) -> Result<(), ExportError> {
        let goes_on = self.request.progress.is_none_or(|progress| progress(share));
        if goes_on { Ok(()) } else { Err(ExportError::Cancelled) }
    }

    /// Counts rows as written, and fails if the user has cancelled.
    pub fn advance(&mut self, rows: usize) -> Result<(), ExportError> {
        let before = self.rows_done;
        self.rows_done += rows;
        if before / ROWS_PER_REPORT == self.rows_done / ROWS_PER_REPORT {
            return Ok(());
        }
        let share = self.rows_done as f64 / self.rows_due.max(self.rows_done) as f64;
        self.report(READING_SHARE + (1.0 - READING_SHARE) * share)
    }

    /// A safe and unused name for the files of one thing.
    pub fn stem_for(&mut self, name: &str) -> String {
        let is_alone = !self.format.is_file_each || self.things.len() == 1;
        let given = self.request.stem.filter(|_| is_alone);
        given.map_or_else(|| self.free_stem(name), str::to_owned)
    }

    pub fn free_stem(&mut self, name: &str) -> String {
        self.stems.take(name, "", &mut self.warnings)
    }

    /// The values, and then the rules if any are asked for.
    pub(super) fn write(&mut self) -> Result<(), ExportError> {
        let (format, named) = (self.format, self.request.things);
        let has_only_rules = self.things.is_empty()
            && format.is_file_each
            && format.language.is_some()
            && !self.has("no-rules");
        if (named.is_empty() && !has_only_rules) || !self.things.is_empty() {
            (format.write)(self)?;
        }
        let names_rules = named.iter().any(|it| self.project.kind_of(*it).is_ok_and(super::format::is_rule));
        let Some(language) = format.language.filter(|_| names_rules || !self.has("no-rules")) else {
            return Ok(());
        };
        let data =
            self.files.first().filter(|_| !format.is_file_each).and_then(|it| it.name.rsplit_once('.'));
        crate::writers::rules::write(self, language, data.map(|it| it.0.to_owned()))
    }

    /// The name for files that hold all that was asked for.
    pub fn stem(&mut self) -> String {
        self.stem_for(self.named_one().map_or("balance", Thing::name))
    }

    pub fn add_file(&mut self, name: String, bytes: impl Into<Vec<u8>>) {
        self.files.push(ExportedFile { name, bytes: bytes.into(), values: Vec::new() });
    }

    pub fn add_rewritten(&mut self, file: ExportedFile) {
        self.files.push(file);
    }
}
