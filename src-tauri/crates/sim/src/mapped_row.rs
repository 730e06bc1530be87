//! A row as an engine sees it: its columns, under the steps of its table's mapping.

use arcstr::ArcStr;
use prumo_formula::{Error, Handle, Names, Row, Scope, Spot, Stage, Value, World, name, number_text};
use prumo_model::engine::{MAPPING_INPUTS, Role};
use prumo_model::{Explanation, Project, Scenario, Slot};

use crate::{Outcome, Setup};

#[derive(Clone, Debug, PartialEq)]
pub struct MappedRow {
    pub row: Row,
    /// The row's key.
    pub name: ArcStr,
    /// The values of the mapping's steps. Of two with the same name, the later counts.
    pub steps: Vec<(ArcStr, Value)>,
}

/// What a mapping is given in place of the row's own columns.
#[derive(Clone, Debug, Default)]
pub struct Growth {
    pub level: Option<f64>,
    pub gear: Option<Value>,
    pub points: Option<Value>,
}

fn cell(project: &Project, row: Row, column: &str) -> Option<Outcome<Value>> {
    project.column(row.table, column).map(|(series, _)| project.read(Spot { series, index: row.slot }))
}

impl<'a> Setup<'a> {
    /// The rows that a setting lists.
    pub fn listed(&self, setting: &str) -> Outcome<Vec<Row>> {
        let Some(value) = self.value(setting)? else { return Ok(Vec::new()) };
        self.rows_in(&value, None).map_err(|error| self.in_setting(error, setting))
    }

    fn mapping(&self, row: Row) -> Outcome<Option<(&'a prumo_formula::Program, String)>> {
        let Some(table) = self.project.table_at(row.table) else { return Ok(None) };
        let field = Scenario::mapping_field(table.id);
        Ok(self.rule(&field)?.map(|program| (program, field)))
    }

    /// The row's own value for one of a mapping's inputs, unless it is blank.
    pub fn own_input(&self, row: Row, position: usize) -> Outcome<Option<Value>> {
        let named = self.mapping(row)?.and_then(|(program, _)| program.input_column(position));
        let value = match named {
            Some(series) => Some(self.project.read(Spot { series, index: row.slot })),
            None => cell(self.project, row, MAPPING_INPUTS[position]),
        };
        Ok(value.transpose()?.filter(|it| !matches!(it, Value::Blank(_))))
    }

    pub fn mapping_inputs(&self, row: Row, growth: &Growth) -> Outcome<[Value; 3]> {
        let input = |position, given: Option<Value>, otherwise| -> Outcome<Value> {
            Ok(given.map_or_else(|| self.own_input(row, position), |it| Ok(Some(it)))?.unwrap_or(otherwise))
        };
        let none = Value::list(Vec::new())?;
        Ok([
            input(0, growth.level.map(Value::Number), Value::Number(1.0))?,
            input(1, growth.gear.clone(), none.clone())?,
            input(2, growth.points.clone(), none)?,
        ])
    }

    /// Whether a row's mapping reads a level, and the row has none of its own.
    pub fn needs_level(&self, row: Row) -> Outcome<bool> {
        let reads_level = self.mapping(row)?.is_some_and(|(program, _)| program.reads_parameter(0));
        Ok(reads_level && self.own_input(row, 0)?.is_none())
    }

    /// `stage` gives the fields of any records in `growth`.
    pub fn map_row(&self, row: Row, growth: &Growth, stage: Option<&mut dyn Stage>) -> Outcome<MappedRow> {
        self.map_row_in(self.project, row, growth, stage)
    }

    /// `world` stands for the project.
    pub fn map_row_in(
        &self,
        world: &dyn World,
        row: Row,
        growth: &Growth,
        stage: Option<&mut dyn Stage>,
    ) -> Outcome<MappedRow> {
        let mut steps: Vec<_> =
            growth.level.map(|level| (arcstr::literal!("level"), Value::Number(level))).into_iter().collect();
        let name = ArcStr::from(self.project.key_of(row));
        if let Some((program, field)) = self.mapping(row)? {
            let mapped = program.steps(world, Some(row), &self.mapping_inputs(row, growth)?, stage);
            let named = mapped.map_err(|error| self.in_rule(error, &field, &name))?.named;
            steps = steps.into_iter().chain(named).collect();
        }
        Ok(MappedRow { row, name, steps })
    }

    /// Where each of a row's mapped stats comes from. `None` if its table has no mapping.
    pub fn explain_mapping(&self, row: Row, growth: &Growth) -> Outcome<Option<Explanation>> {
        let Some((program, _)) = self.mapping(row)? else { return Ok(None) };
        let trace = program.trace(self.project, Some(row), &self.mapping_inputs(row, growth)?);
        Ok(Some(self.project.explain_trace(trace)))
    }

    /// The rows that a value stands for. A key is looked up in the table that the setting `home` names.
    pub fn rows_in(&self, value: &Value, home: Option<(&str, Option<Handle>)>) -> Outcome<Vec<Row>> {
        let project = self.project;
        match (value, home) {
            (Value::Row(row), _) => Ok(vec![*row]),
            (&Value::Table(table), _) => {
                Ok(project.rows(table).iter().map(|&slot| Row { table, slot }).collect())
            }
            (Value::List(list), _) => Ok(list
                .items()
                .iter()
                .map(|it| self.rows_in(it, home))
                .collect::<Outcome<Vec<_>>>()?
                .concat()),
            (Value::Blank(_) | Value::Boolean(false), _) => Ok(Vec::new()),
            (Value::Text(text), _) if text.is_empty() => Ok(Vec::new()),
            // An import gives a list of keys as text where it cannot know that they are keys.
            (Value::Text(text), Some((_, Some(table))))
                if text.contains(KEY_SEPARATORS) && project.row(table, text).is_none() =>
            {
                self.rows_in(
                    &Value::list(
                        text.split(KEY_SEPARATORS).map(|key| Value::Text(key.trim().into())).collect(),
                    )?,
                    home,
                )
            }
            (Value::Text(_) | Value::Number(_), Some((setting, table))) => {
                let key = value.words(project);
                let unnamed =
                    || Error::new(format!("To find {key}, {} must name a table.", self.place(setting)));
                let table = table.ok_or_else(unnamed)?;
                let slot = project.row(table, &key).ok_or_else(|| {
                    let keys = project.offers(Scope::Rows(table)).into_iter().map(|it| it.name);
                    Error::new(format!(
                        "{} has no row {key}.{}",
                        Names::name_of(project, table),
                        did_you_mean(&key, keys)
                    ))
                })?;
                Ok(vec![Row { table, slot }])
            }
            _ => Err(Error::new(format!("Expected rows of a table, but found {}.", value.words(project)))),
        }
    }
}

/// Between the keys of a list that is typed as text.
pub const KEY_SEPARATORS: [char; 3] = [',', ';', '|'];

pub fn did_you_mean<S: AsRef<str>>(wanted: &str, names: impl IntoIterator<Item = S>) -> String {
    name::nearest(wanted, names).map(|it| format!(" Did you mean {it}?")).unwrap_or_default()
}

impl MappedRow {
    /// The same, with one stat replaced after the mapping has run.
    pub fn with(&self, stat: &str, value: f64) -> Self {
        let mut row = self.clone();
        row.steps.push((stat.into(), Value::Number(value)));
        row
    }

    pub fn get(&self, project: &Project, wanted: &str) -> Option<Outcome<Value>> {
        let step = self.steps.iter().rev().find(|(step, _)| name::same(step, wanted));
        step.map(|(_, value)| Ok(value.clone())).or_else(|| cell(project, self.row, wanted))
    }

    pub fn level(&self, project: &Project) -> Option<f64> {
        self.get(project, MAPPING_INPUTS[0])?.ok()?.number()
    }

    /// As `get`, for a formula that asks by name.
    pub fn require(&self, project: &Project, wanted: &str) -> Outcome<Value> {
        self.get(project, wanted).unwrap_or_else(|| {
            let hint = did_you_mean(wanted, self.names(project));
            Err(Error::new(format!(
                "{} has no {wanted}: no column, and no step of its mapping.{hint}",
                self.path(project)
            )))
        })
    }

    /// The names of its steps, then of its other columns.
    pub fn names(&self, project: &Project) -> Vec<String> {
        let columns = project.offers(Scope::Columns(self.row.table)).into_iter().map(|it| it.name);
        let mut names: Vec<String> = Vec::new();
        for name in self.steps.iter().map(|(step, _)| step.to_string()).chain(columns) {
            if !names.iter().any(|known| name::same(known, &name)) {
                names.push(name);
            }
        }
        names
    }

    /// The row as a formula names it: `units.hero`.
    pub fn path(&self, project: &Project) -> String {
        project
            .row_of(self.row)
            .and_then(|(_, row)| project.place(row.id))
            .map(|it| it.label)
            .unwrap_or_default()
    }

    /// The name by which it has a role. A step goes before any column.
    pub fn name_for(&self, project: &Project, role: &Role) -> Option<&'static str> {
        let is_step = |wanted: &&&str| self.steps.iter().any(|(step, _)| name::same(step, wanted));
        let is_column = |wanted: &&&str| project.column(self.row.table, wanted).is_some();
        role.names.iter().find(is_step).or_else(|| role.names.iter().find(is_column)).copied()
    }

    /// `None` if it has no such step or column, or that is blank.
    pub fn role(&self, project: &Project, role: &Role) -> Outcome<Option<Value>> {
        let value = self.name_for(project, role).and_then(|name| self.get(project, name)).transpose()?;
        Ok(value.filter(|value| !matches!(value, Value::Blank(_))))
    }

    pub fn fault(&self, project: &Project, role: &Role, cause: impl std::fmt::Display) -> Error {
        self.in_role(project, role, Error::new(cause.to_string()))
    }

    /// Says that an error happened in the cell or step that has a role: "units.hero.hp: …".
    pub fn in_role(&self, project: &Project, role: &Role, error: Error) -> Error {
        let name = self.name_for(project, role).unwrap_or(role.names[0]);
        let cell = project
            .row_of(self.row)
            .and_then(|(table, row)| Some(Slot::new(row.id, table.column_named(name)?.id)));
        cell.iter().fold(error, |error, cell| cell.blame(error)).within(self.place_of(project, role))
    }

    /// The cell or step that has a role: `units.hero.hp`.
    pub fn place_of(&self, project: &Project, role: &Role) -> String {
        format!("{}.{}", self.path(project), self.name_for(project, role).unwrap_or(role.names[0]))
    }

    pub fn number(&self, project: &Project, role: &Role, least: f64) -> Outcome<Option<f64>> {
        let read = |value: Value| {
            let wanted =
                if least > f64::MIN { format!(" of {} or more", number_text(least)) } else { String::new() };
            let fault = || {
                self.fault(
                    project,
                    role,
                    format!("Expected a number{wanted}, but found {}.", value.words(project)),
                )
            };
            value.number().filter(|number| *number >= least).ok_or_else(fault)
        };
        self.role(project, role)?.map(read).transpose()
    }

    pub fn truth(&self, project: &Project, role: &Role) -> Outcome<bool> {
        match self.role(project, role)? {
            None => Ok(false),
            Some(Value::Boolean(truth)) => Ok(truth),
            Some(other) => Err(self.fault(
                project,
                role,
                format!("Expected true or false, but found {}.", other.words(project)),
            )),
        }
    }

    pub fn choice<T: Copy>(
        &self,
        project: &Project,
        role: &Role,
        options: &[(&str, T)],
    ) -> Outcome<Option<T>> {
        let read = |value: Value| {
            let word = value.words(project);
            options.iter().find(|(it, _)| name::same(it, &word.replace(' ', "_"))).map(|(_, it)| *it).ok_or_else(|| {
                let all: Vec<&str> = options.iter().map(|(it, _)| *it).collect();
                self.fault(project, role, format!("Expected one of {}, but found {word}. Set-up can take a word of your own for one.", all.join(", ")))
            })
        };
        self.role(project, role)?.map(read).transpose()
    }

    pub fn rows(
        &self,
        setup: &Setup<'_>,
        role: &Role,
        home: Option<(&str, Option<Handle>)>,
    ) -> Outcome<Vec<Row>> {
        let Some(value) = self.role(setup.project, role)? else { return Ok(Vec::new()) };
        setup.rows_in(&value, home).map_err(|error| self.in_role(setup.project, role, error))
    }
}

/// A list of lists comes in waves.
pub fn waves_in(value: &Value) -> &[Value] {
    match value {
        Value::List(list) if list.items().iter().any(|it| matches!(it, Value::List(_))) => list.items(),
        one => std::slice::from_ref(one),
    }
}
