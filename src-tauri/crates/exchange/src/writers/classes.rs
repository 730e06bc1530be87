//! Grids as the classes of an engine that has types but no null. The grids are changed to match.

use std::collections::HashMap;

use prumo_model::{ColumnType, Kind, Project, Table};

use super::code::pascal_case;
use super::losses::{self, fits_float, fits_int, has_misfit};
use crate::export::names::{Names, Spelling};
use crate::grid::{DEEPEST_NESTING, Datum, Grid, GridColumn, Shape, constants_name};

/// What stands for a blank in an enum, where 0 may be a label.
const NO_LABEL: f64 = -1.0;

pub(super) struct Language {
    pub spelling: Spelling,
    pub field_case: fn(&str) -> String,
    pub label_case: fn(&str) -> String,
    pub enum_suffix: &'static str,
}

pub(super) enum Type {
    Int,
    Long,
    Float,
    Double,
    Boolean,
    Text,
    Enum(String),
    Class(String),
    List(Box<Type>),
}

pub(super) enum Declaration {
    Enum { name: String, members: Vec<(String, u32)> },
    Class { name: String, fields: Vec<(String, Type)> },
}

pub(super) struct Classes<'a> {
    language: &'static Language,
    types: Names,
    /// The name of each type, by where it is from, with the warnings not yet given about it.
    given: HashMap<(Vec<String>, String), (String, Vec<String>)>,
    /// The table and the columns that lead to what is being declared.
    path: Vec<String>,
    /// A number's type must also hold the values that a running game will be given.
    pub is_wide: bool,
    /// Each comes after those that it uses.
    pub declarations: Vec<Declaration>,
    pub warnings: &'a mut Vec<String>,
}

impl<'a> Classes<'a> {
    pub fn new(language: &'static Language, warnings: &'a mut Vec<String>) -> Self {
        Self {
            language,
            types: Names::new(&language.spelling),
            given: HashMap::new(),
            path: Vec::new(),
            is_wide: false,
            declarations: Vec::new(),
            warnings,
        }
    }

    /// Names the types of the whole project, for files that share a namespace though they are exported apart.
    pub fn name_all(&mut self, project: &Project) {
        self.path = vec![constants_name(project)];
        self.name(&pascal_case(&self.path[0]));
        for thing in project.things().filter(|thing| matches!(thing.kind(), Kind::Table | Kind::Curve)) {
            let prefix = pascal_case(thing.name());
            self.path = vec![thing.name().to_owned()];
            self.name(&format!("{prefix}Row"));
            project.table(thing.id()).into_iter().for_each(|it| self.name_columns(project, &[it], &prefix));
            self.name(&format!("{prefix}Table"));
        }
        self.path.clear();
    }

    /// Of the last of `tables`, each of which holds the next one's rows.
    fn name_columns(&mut self, project: &Project, tables: &[&Table], prefix: &str) {
        for column in tables.last().into_iter().flat_map(|table| table.columns()) {
            let prefix = format!("{prefix}{}", pascal_case(&column.name));
            let children = column.other_table().and_then(|id| project.table(id)).filter(|children| {
                column.column_type == ColumnType::Children
                    && tables.len() < DEEPEST_NESTING
                    && tables.iter().all(|it| it.id != children.id)
            });
            self.path.push(column.name.clone());
            if let Some(children) = children {
                self.name(&format!("{prefix}Row"));
                self.name_columns(project, &[tables, &[children]].concat(), &prefix);
            } else if column.column_type == ColumnType::Enum {
                self.name(&format!("{prefix}{}", self.language.enum_suffix));
            }
            self.path.pop();
        }
    }

    fn name(&mut self, wanted: &str) -> &mut (String, Vec<String>) {
        self.given.entry((self.path.clone(), wanted.to_owned())).or_insert_with(|| {
            let mut warnings = Vec::new();
            (self.types.take(wanted, "", &mut warnings), warnings)
        })
    }

    /// For a type of the grid that was last declared.
    pub fn type_name(&mut self, wanted: &str) -> String {
        let (name, warnings) = self.name(wanted);
        let (name, warnings) = (name.clone(), std::mem::take(warnings));
        self.warnings.extend(warnings);
        name
    }

    /// Declares the class of a grid's rows, and gives its name.
    pub fn declare(&mut self, grid: &mut Grid, prefix: &str) -> String {
        self.path = vec![grid.name.clone()];
        self.declare_class(grid, prefix)
    }

    fn declare_class(&mut self, grid: &mut Grid, prefix: &str) -> String {
        let name =
            self.type_name(&format!("{prefix}{}", if grid.kind == Kind::Constant { "" } else { "Row" }));
        let mut names = Names::new(&self.language.spelling);
        // In C#, no member may have its class's name.
        names.take(&name, "", self.warnings);
        let fields = self.fields(grid, prefix, &mut names);
        self.declarations.push(Declaration::Class { name: name.clone(), fields });
        name
    }

    pub fn fields(&mut self, grid: &mut Grid, prefix: &str, names: &mut Names) -> Vec<(String, Type)> {
        let mut columns = std::mem::take(&mut grid.columns);
        let field = |column: &mut GridColumn| {
            self.path.push(column.name.clone());
            let kind = self.conform(grid, column, &format!("{prefix}{}", pascal_case(&column.name)));
            self.path.pop();
            column.name = names.take(&(self.language.field_case)(&column.name), &grid.name, self.warnings);
            (column.name.clone(), kind)
        };
        let fields = columns.iter_mut().map(field).collect();
        grid.columns = columns;
        fields
    }

    fn conform(&mut self, grid: &Grid, column: &mut GridColumn, prefix: &str) -> Type {
        if let Some(children) = &mut column.children {
            return Type::List(Type::Class(self.declare_class(children, prefix)).into());
        }
        let shape = column.shape();
        let (item, is_list) = if let Shape::List(item) = &shape { (&**item, true) } else { (&shape, false) };
        let all_fit = |fits| !column.values.iter().any(|datum| has_misfit(datum, fits));
        let is_whole = matches!(column.source.column_type, ColumnType::Whole | ColumnType::Reference);
        let (kind, blank) = match item {
            Shape::Whole | Shape::Number if self.is_wide && !is_whole => (Type::Double, Datum::Number(0.0)),
            Shape::Whole => (if all_fit(fits_int) { Type::Int } else { Type::Long }, Datum::Number(0.0)),
            Shape::Number => {
                (if all_fit(fits_float) { Type::Float } else { Type::Double }, Datum::Number(0.0))
            }
            Shape::Boolean => (Type::Boolean, Datum::Boolean(false)),
            Shape::Enum => (self.declare_enum(column, prefix), Datum::Number(NO_LABEL)),
            _ => (Type::Text, Datum::Text("".into())),
        };

        let (target, is_text) = (self.language.spelling.target, matches!(kind, Type::Text));
        let any_item = |datum: &Datum, test: &dyn Fn(&Datum) -> bool| match datum {
            Datum::List(items) if is_list => items.iter().any(test),
            _ => !is_list && test(datum),
        };
        let is_changed = |it: &Datum| match it {
            Datum::Blank => !is_text,
            Datum::Text(_) => false,
            _ => is_text,
        };
        let effect = match is_text {
            true => format!("becomes text, since {target} takes one plain type for a column"),
            false => format!("is blank, and {target} has no null: it becomes {}", blank.text()),
        };
        self.warnings.extend(losses::warning(grid, column, |it| any_item(it, &is_changed), &effect));

        let source = &column.source;
        let conform = |datum: &mut Datum| match (&*datum, &kind) {
            (Datum::Blank, _) => *datum = blank.clone(),
            (Datum::Text(label), Type::Enum(_)) => {
                *datum = Datum::Number(source.label_named(label).map_or(NO_LABEL, |it| it.number.into()));
            }
            (Datum::Text(_), _) => {}
            (_, Type::Text) => *datum = Datum::Text(datum.text().into()),
            _ => {}
        };
        for datum in &mut column.values {
            match datum {
                Datum::List(items) if is_list => items.iter_mut().for_each(conform),
                _ if is_list => *datum = Datum::List([].into()),
                _ => conform(datum),
            }
        }
        if is_list { Type::List(kind.into()) } else { kind }
    }

    fn declare_enum(&mut self, column: &GridColumn, prefix: &str) -> Type {
        let Language { spelling, label_case, enum_suffix, .. } = self.language;
        let name = self.type_name(&format!("{prefix}{enum_suffix}"));
        let mut names = Names::new(spelling);
        let members = (column.source.labels.iter())
            .map(|label| (names.take(&label_case(&label.name), &column.name, self.warnings), label.number))
            .collect();
        self.declarations.push(Declaration::Enum { name: name.clone(), members });
        Type::Enum(name)
    }
}
