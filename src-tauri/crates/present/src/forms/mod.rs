//! Forms are described here and drawn by the window, which so needs to know nothing of presets or types.

mod chart;
mod column;
mod curve;
mod event_log;
mod playtest;
pub mod search;
mod sliders;
mod things;

use prumo_model::{Id, Json, ModelError, Problem, Project, Thing, Typing};
use prumo_sim::Simulator;

use crate::show::shown;
use crate::{Answer, Choice, Control, Field, Form, Input, Section, Slider};

pub fn form(project: &Project, problems: &[Problem], id: Id, typing: Typing) -> Answer<Form> {
    let is_own = |problem: &&Problem| problem.place.column.unwrap_or(problem.place.thing) == id;
    let own = problems.iter().filter(is_own);
    let fields = Fields { project, id, typing, problem: own.clone().find(|it| it.field.is_none()) };
    let column = project.table_of(id).and_then(|table| table.column(id));
    let mut sections = match (project.thing(id), column) {
        (Some(Thing::Constant(constant)), _) => things::constant(&fields, constant),
        (Some(Thing::Table(table)), _) => things::table(&fields, table),
        (Some(Thing::Chart(chart)), _) => chart::sections(&fields, chart),
        (Some(Thing::Scenario(_)), _) => {
            vec![section("main", "Scenario", [fields.text("name", "Name"), fields.note()])]
        }
        (Some(Thing::Search(_) | Thing::Matchups(_)), _) => {
            vec![section("main", "About", [fields.text("name", "Name"), fields.note()])]
        }
        (Some(Thing::Profile(_)), _) => {
            vec![section("main", "Profile", [fields.text("name", "Name"), fields.note()])]
        }
        (Some(Thing::Curve(curve)), _) => curve::sections(&fields, curve),
        (Some(Thing::Rule(_)), _) => things::rule(&fields),
        (Some(Thing::Target(target)), _) => things::target(&fields, target),
        (None, Some(column)) => column::sections(&fields, column),
        (None, None) if id == Id::PROJECT => things::project(&fields),
        (None, None) => return Err(ModelError::Missing(id).into()),
    };
    for field in sections.iter_mut().flat_map(|section| &mut section.fields) {
        if let Some(problem) = own.clone().find(|it| it.field == Some(&field.key)) {
            field.error = Some(problem.error.cause());
        }
    }
    let has_value = matches!(project.thing(id), Some(Thing::Constant(_)));
    Ok(Form {
        id: id.to_string(),
        kind: project.kind_of(id)?,
        name: project.name_of(id).unwrap_or_default().to_owned(),
        sections,
        result: has_value
            .then(|| shown(project, &Simulator::vary(project, |it| it.only_recalls = true).value_of(id))),
        estimate: has_value.then(|| project.approximation(id, None)).flatten().map(|it| it.to_string()),
    })
}

/// Makes the fields of one record's form.
struct Fields<'a> {
    project: &'a Project,
    id: Id,
    typing: Typing,
    problem: Option<&'a Problem>,
}

impl Fields<'_> {
    fn field(&self, key: &str, label: &str, control: Control) -> Field {
        let value = match self.project.value(self.id, key).unwrap_or_default() {
            Json::Null => Input::Clear,
            Json::Bool(truth) => Input::Boolean(truth),
            Json::Number(number) => number.as_f64().map_or(Input::Clear, Input::Number),
            Json::String(text) => Input::Text(text),
            Json::Array(items) => {
                Input::Text(items.iter().filter_map(Json::as_str).collect::<Vec<_>>().join(", "))
            }
            Json::Object(formula) => {
                let sign = if matches!(control, Control::Formula) { "" } else { "=" };
                Input::Text(format!(
                    "{sign}{}",
                    formula.get("text").and_then(Json::as_str).unwrap_or_default()
                ))
            }
        };
        Field::new(key, label, control, value)
    }

    fn text(&self, key: &str, label: &str) -> Field {
        self.field(key, label, Control::Text)
    }

    fn note(&self) -> Field {
        self.field("note", "Note", Control::Note)
    }

    fn formula(&self, key: &str, label: &str) -> Field {
        self.field(key, label, Control::Formula)
    }

    fn number(&self, key: &str, label: &str, slider: Option<Slider>, empty: Option<&str>) -> Field {
        let percent = self.project.is_percent(self.id, key);
        self.field(
            key,
            label,
            Control::Number { slider, percent, unit: String::new(), empty: empty.map(str::to_owned) },
        )
    }

    fn choice(&self, key: &str, label: &str, options: impl IntoIterator<Item = Choice>) -> Field {
        let mut field = self.field(key, label, Control::Choice { options: options.into_iter().collect() });
        if field.value == Input::Clear {
            field.value = Input::Text(String::new());
        }
        field
    }

    /// The record's problem, for the field that causes it.
    fn error(&self) -> Option<String> {
        self.problem.map(|it| {
            if it.place.row.is_some() || it.place.level.is_some() {
                it.error.to_string()
            } else {
                it.error.cause()
            }
        })
    }
}

fn section(key: &str, title: &str, fields: impl IntoIterator<Item = Field>) -> Section {
    Section { key: key.to_owned(), title: title.to_owned(), fields: fields.into_iter().collect() }
}

/// Each is a value, a label and a help.
fn described<'a>(
    options: impl IntoIterator<Item = (&'a str, &'a str, &'a str)>,
) -> impl Iterator<Item = Choice> {
    options.into_iter().map(|(value, label, help)| Choice::new(value, label).help(help))
}

/// Puts a choice of nothing, with this label, before the others.
fn or_none(label: &str, options: impl IntoIterator<Item = Choice>) -> impl Iterator<Item = Choice> {
    [Choice::new("", label)].into_iter().chain(options)
}
