//! CastleDB: one JSON file of typed sheets. The columns inside a list or a properties column are those of the sheet
//! `parent@column`, or of the one that it shares with another column by `structRef`.

use prumo_formula::name;
use prumo_model::{ColumnType, Content, Draft, Entry, Json, Label};

use crate::file::ImportFile;
use crate::plan::{self, ColumnPlan, Keys, RowPlan, TablePlan};
use crate::{ImportError, ImportOptions, ImportReport, limits};

const COLOUR: &str = "11";
const CUSTOM: &str = "9";
const DYNAMIC: &str = "16";
const LIST: &str = "8";
const PROPERTIES: &str = "17";

/// A line, after its row's key.
type Line<'a> = (String, &'a Json);

/// A column of a sheet, or of the properties in one.
struct Field<'a> {
    /// `stats.atk` is the property `atk` of the column `stats`.
    name: String,
    column: &'a Json,
    /// The sheet that has a list's columns.
    list: Option<&'a Json>,
    /// One for each line.
    values: Vec<&'a Json>,
}

pub(crate) fn read(
    draft: &mut Draft<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
) -> Result<Option<ImportReport>, ImportError> {
    let is_sheet = |sheet: &Json| {
        let is_typed = |column: &Json| {
            (column["typeStr"].is_string() || column["structRef"].is_string()) && column["name"].is_string()
        };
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
        self.fill(plan, name_of(sheet), sheet, &lines, id_column(sheet))
    }

    /// `path` is the list's own name, such as `mobs@drops`, whichever sheet has its columns.
    fn list(
        &mut self,
        parent: &str,
        path: &str,
        sheet: &'a Json,
        lists: &[Line<'a>],
    ) -> Result<(), ImportError> {
        let source = source_of(path);
        let (mut keys, mut lines) = (Keys::of_children(plan::table_from(self.content, &source)), Vec::new());
        let mut plan = TablePlan::children(source, table_name(path), &source_of(parent));
        for (parent, list) in lists {
            for (slot, line) in (1..).zip(items(list)) {
                let row = RowPlan::child(&mut keys, parent, slot);
                lines.push((row.key.clone(), line));
                plan.rows.push(row);
            }
        }
        self.fill(plan, path, sheet, &lines, None)
    }

    /// The type of a column that holds other columns, and the sheet that has those.
    fn inside(&self, sheet: &Json, column: &'a Json) -> Option<(&'a str, &'a Json)> {
        let Some(shared) = column["structRef"].as_str() else {
            let inner = self.sheet(&format!("{}@{}", name_of(sheet), name_of(column)))?;
            return Some((type_of(column).0, inner));
        };
        let first_user = || {
            let (owner, name) = shared.rsplit_once('@')?;
            items(&self.sheet(owner)?["columns"]).iter().find(|it| name_of(it) == name)
        };
        let typed = if column["typeStr"].is_string() { column } else { first_user()? };
        Some((type_of(typed).0, self.sheet(shared)?))
    }

    /// A sheet's columns, with those of its properties in their place.
    fn fields(
        &self,
        sheet: &'a Json,
        prefix: &str,
        lines: &[&'a Json],
        fields: &mut Vec<Field<'a>>,
    ) -> Result<(), ImportError> {
        for column in items(&sheet["columns"]) {
            let name = format!("{prefix}{}", name_of(column));
            let values: Vec<&Json> = lines.iter().map(|line| &line[name_of(column)]).collect();
            let inside = self.inside(sheet, column);
            // A shared structure may hold itself, so it goes only as deep as the data.
            let is_unused = column["structRef"].is_string()
                && values.iter().all(|it| !it.is_object() && items(it).is_empty());
            match inside {
                Some(_) if is_unused => {}
                Some((PROPERTIES, inner)) => {
                    limits::NESTING.check(name.matches('.').count())?;
                    self.fields(inner, &format!("{name}."), &values, fields)?;
                }
                _ => fields.push(Field {
                    name,
                    column,
                    list: inside.filter(|it| it.0 == LIST).map(|it| it.1),
                    values,
                }),
            }
            limits::COLUMNS.check(fields.len())?;
            limits::CELLS.check(self.cells + fields.len() * lines.len())?;
        }
        Ok(())
    }

    fn fill(
        &mut self,
        mut plan: TablePlan,
        path: &str,
        sheet: &'a Json,
        lines: &[Line<'a>],
        key: Option<&str>,
    ) -> Result<(), ImportError> {
        limits::TABLES.check(self.plans.len() + 1)?;
        limits::CELLS.check(self.cells + items(&sheet["columns"]).len() * lines.len())?;
        let (mut lists, mut fields) = (Vec::new(), Vec::new());
        self.fields(sheet, "", &lines.iter().map(|it| it.1).collect::<Vec<_>>(), &mut fields)?;
        self.cells += fields.len() * lines.len();
        for field in &fields {
            let name = field.name.as_str();
            if plan.columns.iter().any(|it| it.source == name) {
                continue;
            }
            let planned = ColumnPlan {
                is_key: key == Some(name),
                name: name.replace('.', "_"),
                ..self.column(path, field)
            };
            let values = || lines.iter().map(|it| &it.0).zip(field.values.iter().copied());
            for (row, (key, value)) in plan.rows.iter_mut().zip(values()) {
                let cell = self.cell(&planned, field.column, value).ok_or_else(|| ImportError::BadValue {
                    place: format!("Sheet {path}, line {key}, column {name}"),
                    cause: format!("Expected {}, but found {value}.", planned.column_type.wanted_value()),
                })?;
                self.bytes += if let Entry::Text(text) = &cell { text.len() } else { 0 };
                limits::UNPACKED.check(self.bytes)?;
                row.cells.push(Some(cell));
            }
            let by_parent = || values().map(|(key, list)| (key.clone(), list)).collect::<Vec<_>>();
            lists.extend(field.list.map(|inner| (format!("{path}@{name}"), inner, by_parent())));
            plan.columns.push(planned);
        }
        self.plans.push(plan);
        lists.iter().try_for_each(|(name, inner, lists)| self.list(path, name, inner, lists))
    }

    fn column(&mut self, path: &str, Field { name, column, list, values }: &Field<'_>) -> ColumnPlan {
        let is_numeric = || values.iter().all(|it| it.is_number() || it.is_null());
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
            _ if list.is_some() => {
                return ColumnPlan::link(name, ColumnType::Children, &source_of(&format!("{path}@{name}")));
            }
            ("10", _) => ColumnType::List,
            _ => {
                self.as_text.push(format!("{}.{name}", table_name(path)));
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
