//! CastleDB: one JSON file of typed sheets. A list column's own columns are those of the sheet `parent@column`.

use prumo_formula::name;
use prumo_model::{ColumnType, Content, Draft, Entry, Json, Label};

use crate::file::ImportFile;
use crate::plan::{self, ColumnPlan, Keys, RowPlan, TablePlan};
use crate::{ImportError, ImportOptions, ImportReport, limits};

const COLOUR: &str = "11";
const CUSTOM: &str = "9";
const DYNAMIC: &str = "16";

/// A line, after its row's key.
type Line<'a> = (String, &'a Json);

pub(crate) fn read(
    draft: &mut Draft<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
) -> Result<Option<ImportReport>, ImportError> {
    let is_sheet = |sheet: &Json| {
        let is_typed = |column: &Json| column["typeStr"].is_string() && column["name"].is_string();
        sheet["name"].is_string() && sheet["columns"].as_array().is_some_and(|it| it.iter().all(is_typed))
    };
    let is_database = |json: &&Json| json["sheets"].as_array().is_some_and(|it| it.iter().all(is_sheet));
    let Some(file) = source.json()?.filter(is_database) else { return Ok(None) };
    limits::TABLES.check(items(&file["sheets"]).len())?;
    let mut types = items(&file["sheets"]).iter().flat_map(|it| items(&it["columns"])).map(type_of);
    types.try_for_each(|(_, labels)| limits::LABELS.check(labels.split(',').count()))?;
    let mut reader =
        Reader { file, cells: 0, bytes: 0, content: draft.content(), plans: Vec::new(), as_text: Vec::new() };
    for sheet in items(&file["sheets"]).iter().filter(|sheet| !name_of(sheet).contains('@')) {
        reader.top_sheet(sheet)?;
    }
    let Reader { mut plans, as_text, .. } = reader;
    if plans.is_empty() {
        return Err(ImportError::Empty);
    }
    let is_top = |sheet: &&Json| !name_of(sheet).contains('@');
    if let (Some(given), 1) = (options.given_name(), items(&file["sheets"]).iter().filter(is_top).count()) {
        let own = plans.iter_mut().filter(|plan| !plan.source.contains('@'));
        own.for_each(|plan| plan.name.clone_from(&given));
    }
    let mut report = ImportReport::default();
    if !as_text.is_empty() {
        report.notes.push(format!(
            "These columns have CastleDB types that are kept as text: {}.",
            plan::some_of(&as_text)
        ));
    }
    plan::store(draft, &plans, options.remove_missing, &mut report)?;
    Ok(Some(report))
}

fn items(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn name_of(json: &Json) -> &str {
    json["name"].as_str().unwrap_or_default()
}

/// `6:weapons` is the type 6, with the detail `weapons`.
fn type_of(column: &Json) -> (&str, &str) {
    let text = column["typeStr"].as_str().unwrap_or_default();
    text.split_once(':').unwrap_or((text, ""))
}

fn id_column(sheet: &Json) -> Option<&str> {
    items(&sheet["columns"]).iter().find(|column| type_of(column).0 == "0").map(name_of)
}

fn source_of(sheet: &str) -> String {
    format!("castledb/{sheet}")
}

fn table_name(sheet: &str) -> String {
    Some(name::from_label(&sheet.replace('@', "_")))
        .filter(|it| !it.is_empty())
        .unwrap_or_else(|| "sheet".into())
}

struct Reader<'a> {
    file: &'a Json,
    content: &'a Content,
    plans: Vec<TablePlan>,
    as_text: Vec<String>,
    /// So far. A line may leave out its cells, and a number in it may stand for a long label.
    cells: usize,
    bytes: usize,
}

impl<'a> Reader<'a> {
    fn sheet(&self, name: &str) -> Option<&'a Json> {
        items(&self.file["sheets"]).iter().find(|sheet| name_of(sheet) == name)
    }

    fn top_sheet(&mut self, sheet: &'a Json) -> Result<(), ImportError> {
        let (source, name) = (source_of(name_of(sheet)), table_name(name_of(sheet)));
        if self.plans.iter().any(|plan| plan.source == source) {
            return Err(ImportError::BadValue { place: name, cause: "Two sheets have this name.".into() });
        }
        limits::COLUMNS.check(items(&sheet["columns"]).len())?;
        let (mut plan, mut keys, mut lines) =
            (TablePlan { source, name, ..TablePlan::default() }, Keys::default(), Vec::new());
        for (number, line) in (1..).zip(items(&sheet["lines"])) {
            let id = id_column(sheet).and_then(|column| plan::text(line[column].as_str()?).key());
            let key = keys.key("", &id.unwrap_or_else(|| format!("{number}")));
            plan.rows.push(RowPlan { key: key.clone(), cells: Vec::new() });
            lines.push((key, line));
        }
        self.fill(plan, sheet, &lines, id_column(sheet))
    }

    fn list(
        &mut self,
        parent: &Json,
        column: &str,
        sheet: &'a Json,
        parents: &[Line<'a>],
    ) -> Result<(), ImportError> {
        let source = source_of(name_of(sheet));
        let (mut keys, mut lines) = (Keys::of_children(plan::table_from(self.content, &source)), Vec::new());
        let mut plan = TablePlan::children(source, table_name(name_of(sheet)), &source_of(name_of(parent)));
        for (parent, line) in parents {
            for (slot, line) in (1..).zip(items(&line[column])) {
                let row = RowPlan::child(&mut keys, parent, slot);
                lines.push((row.key.clone(), line));
                plan.rows.push(row);
            }
        }
        self.fill(plan, sheet, &lines, None)
    }

    fn fill(
        &mut self,
        mut plan: TablePlan,
        sheet: &'a Json,
        lines: &[Line<'a>],
        key: Option<&str>,
    ) -> Result<(), ImportError> {
        let (mut lists, width) = (Vec::new(), items(&sheet["columns"]).len());
        self.cells += width * lines.len();
        limits::TABLES.check(self.plans.len() + 1)?;
        limits::COLUMNS.check(width)?;
        limits::CELLS.check(self.cells)?;
        for column in items(&sheet["columns"]) {
            let name = name_of(column);
            if plan.columns.iter().any(|it| it.source == name) {
                continue;
            }
            let planned = ColumnPlan { is_key: key == Some(name), ..self.column(sheet, column, lines) };
            for (row, (key, line)) in plan.rows.iter_mut().zip(lines) {
                let cell = self.cell(&planned, column, &line[name]).ok_or_else(|| ImportError::BadValue {
                    place: format!("Sheet {}, line {key}, column {name}", name_of(sheet)),
                    cause: format!(
                        "Expected {}, but found {}.",
                        planned.column_type.wanted_value(),
                        line[name]
                    ),
                })?;
                self.bytes += if let Entry::Text(text) = &cell { text.len() } else { 0 };
                limits::UNPACKED.check(self.bytes)?;
                row.cells.push(Some(cell));
            }
            if planned.column_type == ColumnType::Children {
                lists.extend(self.sheet(&format!("{}@{name}", name_of(sheet))).map(|list| (name, list)));
            }
            plan.columns.push(planned);
        }
        self.plans.push(plan);
        lists.into_iter().try_for_each(|(column, list)| self.list(sheet, column, list, lines))
    }

    fn column(&mut self, sheet: &Json, column: &Json, lines: &[Line<'_>]) -> ColumnPlan {
        let (name, list) = (name_of(column), format!("{}@{}", name_of(sheet), name_of(column)));
        let is_numeric = || lines.iter().all(|(_, line)| line[name].is_number() || line[name].is_null());
        let column_type = match type_of(column) {
            ("0" | "1", _) => ColumnType::Text,
            ("2", _) => ColumnType::Boolean,
            ("3", _) => ColumnType::Whole,
            ("4", _) => ColumnType::Number,
            (DYNAMIC, _) if is_numeric() => ColumnType::Number,
            ("5", names) => {
                let label = |(number, name)| Label {
                    name: plan::text(name).key().unwrap_or_else(|| format!("{number}")),
                    number,
                };
                let labels = (0..).zip(names.split(',')).map(label).collect();
                return ColumnPlan { labels, ..ColumnPlan::new(name, ColumnType::Enum) };
            }
            ("6", other) if !other.contains('@') && self.sheet(other).and_then(id_column).is_some() => {
                return ColumnPlan::link(name, ColumnType::Reference, &source_of(other));
            }
            ("8", _) if self.sheet(&list).is_some() => {
                return ColumnPlan::link(name, ColumnType::Children, &source_of(&list));
            }
            ("10", _) => ColumnType::List,
            _ => {
                self.as_text.push(format!("{}.{name}", table_name(name_of(sheet))));
                ColumnType::Text
            }
        };
        ColumnPlan::new(name, column_type)
    }

    /// `None` if the value is not of its column's type.
    fn cell(&self, planned: &ColumnPlan, column: &Json, value: &Json) -> Option<Entry> {
        Some(match planned.column_type {
            _ if value.is_null() => Entry::Blank,
            ColumnType::Children => Entry::Blank,
            ColumnType::Boolean => Entry::Boolean(value.as_bool()?),
            ColumnType::Whole | ColumnType::Number => Entry::Number(value.as_f64()?),
            ColumnType::Enum => plan::text(&planned.labels.get(usize::try_from(value.as_u64()?).ok()?)?.name),
            ColumnType::Reference => plan::reference(value.as_str()?),
            ColumnType::List => {
                let mask = value.as_i64()?;
                let flags = (0..64).zip(type_of(column).1.split(',')).filter(|(bit, _)| mask >> bit & 1 == 1);
                // No flags is an empty list, which a formula can search, and not a blank.
                let flags = flags.map(|(_, flag)| flag.trim()).collect::<Vec<_>>().join(", ");
                plan::text(if flags.is_empty() { "[]" } else { &flags })
            }
            _ => plan::text(&self.words(column, value)),
        })
    }

    /// A value as CastleDB's editor shows it: `#ff8800`, `Shoot(2.5, 4)`.
    fn words(&self, column: &Json, value: &Json) -> String {
        let custom = |name: &str| {
            let kind = items(&self.file["customTypes"]).iter().find(|it| name_of(it) == name)?;
            let (index, values) = items(value).split_first()?;
            let case = items(&kind["cases"]).get(usize::try_from(index.as_u64()?).ok()?)?;
            let words = |(index, value)| self.words(&case["args"][index], value);
            let values: Vec<String> = values.iter().enumerate().map(words).collect();
            Some(if values.is_empty() {
                name_of(case).to_owned()
            } else {
                format!("{}({})", name_of(case), values.join(", "))
            })
        };
        let special = match type_of(column) {
            (COLOUR, _) => value.as_u64().map(|colour| format!("#{colour:06x}")),
            (CUSTOM, name) => custom(name),
            _ => None,
        };
        special.or_else(|| value.as_str().map(str::to_owned)).unwrap_or_else(|| value.to_string())
    }
}
