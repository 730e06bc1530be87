//! What can be moved.

use prumo_analysis::{Input, Variable};
use prumo_formula::name;
use prumo_model::{Id, Project, Slot, Typing};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::limits::Limited;
use crate::show::require;
use crate::{Answer, Assignment, Failure, Kind};

const OFFERED: usize = 60;

/// A field that holds a number, as in an `Assignment`; or, with no field, a column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct TunableId {
    pub id: String,
    pub field: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Tunable {
    #[serde(flatten)]
    pub key: TunableId,
    /// As a formula names it: `xp.growth`, `monsters.hp`.
    pub label: String,
    /// The display name of a cell's row, if it has one.
    pub row: Option<String>,
    /// Of its owner.
    pub kind: Kind,
    /// None for a column.
    pub value: Option<f64>,
    /// These four are of a column's cells.
    pub percent: bool,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub step: Option<f64>,
    /// Where a sweep runs unless told; for a column, as factors.
    pub sweep: (f64, f64),
}

/// What may move, and how far. The numbers are as typed, and an empty one is left to the project.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Vary {
    #[serde(flatten)]
    pub key: TunableId,
    /// A column's cells move each on its own. Otherwise they move by one factor, which the range is then of.
    pub each_row: bool,
    pub low: String,
    pub high: String,
    pub step: String,
}

pub(crate) fn input_label(project: &Project, input: &Input) -> String {
    match input {
        Input::Number(slot) => project.reference(slot.id, &slot.field),
        Input::Column(column) => project.place(*column).map(|place| place.label).unwrap_or_default(),
    }
}

pub(super) fn is_percent(project: &Project, input: &Input) -> bool {
    matches!(input, Input::Number(slot) if project.is_percent(slot.id, &slot.field))
}

impl TunableId {
    pub(super) fn of(input: &Input) -> Self {
        match input {
            Input::Number(slot) => Self { id: slot.id.to_string(), field: Some(slot.field.clone()) },
            Input::Column(column) => Self { id: column.to_string(), field: None },
        }
    }

    pub fn input(&self, project: &Project) -> Answer<Input> {
        let id: Id = self.id.parse()?;
        project
            .kind_of(id)
            .map_err(|_| Failure::invalid("One of the inputs was deleted. Take it off the list."))?;
        Ok(self.field.as_ref().map_or(Input::Column(id), |field| Input::Number(Slot::new(id, field))))
    }
}

impl Vary {
    pub fn limited(&self, project: &Project, typing: Typing) -> Answer<Limited<'_>> {
        Ok(Limited {
            input: self.key.input(project)?,
            low: &self.low,
            high: &self.high,
            step: &self.step,
            typing,
        })
    }
}

fn display_name<'a>(project: &'a Project, input: &Input) -> Option<&'a str> {
    let Input::Number(slot) = input else { return None };
    Some(project.title_or(Some(slot.id), ""))
        .filter(|it| !it.is_empty() && project.name_of(slot.id) != Some(it))
}

pub fn tunable(project: &Project, variable: &Variable) -> Tunable {
    let (owner, cells) = match &variable.input {
        Input::Number(slot) => (slot.id, vec![variable.clone()]),
        Input::Column(column) => (*column, Variable::cells(project, *column)),
    };
    let cell = cells.first().unwrap_or(variable).clone().kept_positive();
    Tunable {
        key: TunableId::of(&variable.input),
        label: input_label(project, &variable.input),
        row: display_name(project, &variable.input).map(str::to_owned),
        kind: project.kind_of(owner).unwrap_or(Kind::Project),
        value: matches!(variable.input, Input::Number(_)).then_some(variable.start),
        percent: is_percent(project, &cell.input),
        low: cell.low.is_finite().then_some(cell.low),
        high: cell.high.is_finite().then_some(cell.high),
        step: cell.step.or(cell.has_whole_column(project).then_some(1.0)),
        sweep: variable.sweep_range(),
    }
}

pub fn assignment((slot, number): (Slot, f64)) -> Assignment {
    Assignment { id: slot.id.to_string(), field: slot.field, input: crate::Input::Number(number) }
}

/// Every constant, setting and column; and the cells of a row, once `text` names one.
fn everything(project: &Project, text: &str) -> Vec<Input> {
    let constants = project.constants().map(|constant| Slot::new(constant.id, "value"));
    let settings = project.things().flat_map(|thing| {
        let own = project.inputs(thing.id()).into_iter();
        own.filter(move |slot| slot.id == thing.id())
    });
    let scenarios = project.scenarios().flat_map(|scenario| {
        // These say how closely it is looked at, and are no part of the game.
        let own = scenario.engine().settings().filter(|it| !matches!(it.name, "seed" | "runs" | "precision"));
        own.map(|setting| Slot::new(scenario.id, setting.name))
    });
    let pacing = project.curves().filter(|it| it.has_pacing()).map(|it| Slot::new(it.id, it.pace_setting()));
    let pacing = pacing.chain(scenarios).filter(|slot| project.number_in(slot).is_some());
    let row = [text, text.rsplit_once('.').map_or("", |(row, _)| row)]
        .into_iter()
        .find_map(|it| project.id_at(it).ok());
    let (mut columns, mut cells, mut by_title) = (Vec::new(), Vec::new(), Vec::new());
    let wanted = name::fold(text);
    for table in project.tables() {
        let titled =
            table.rows().filter(|it| !text.is_empty() && name::fold(table.title(it)).contains(&*wanted));
        let titled: Vec<_> = titled.take(OFFERED).collect();
        for column in table.columns().filter(|column| project.is_tunable(table.id, column.id)) {
            columns.push(Input::Column(column.id));
            let rows = [row.and_then(|row| table.row(row)), table.row_keyed(text)].into_iter().flatten();
            cells.extend(rows.map(|row| Slot::new(row.id, column.id)));
            by_title.extend(titled.iter().map(|row| Input::Number(Slot::new(row.id, column.id))));
        }
    }
    let numbers = constants.chain(settings).chain(pacing).chain(cells).chain(project.slot(text).ok());
    numbers.map(Input::Number).chain(columns).chain(by_title).collect()
}

/// Those whose name holds the text. What the targets depend on comes first.
pub fn search(project: &Project, text: &str, targets: &[String]) -> Answer<Vec<Tunable>> {
    let mut inputs = Vec::new();
    for target in targets {
        let target = require(target, |id| project.target(id))?;
        inputs.extend(Variable::behind(project, target.id).into_iter().map(|it| it.input));
    }
    inputs.extend(everything(project, text));
    let (wanted, mut listed) = (name::fold(text), std::collections::HashSet::new());
    inputs.retain(|input| {
        let label = input_label(project, input);
        let holds = |name: &str| name::fold(name).contains(wanted.as_ref());
        (holds(&label) || display_name(project, input).is_some_and(holds)) && listed.insert(label)
    });
    let variables = inputs.into_iter().filter_map(|input| Variable::new(project, input));
    Ok(variables.take(OFFERED).map(|variable| tunable(project, &variable)).collect())
}
