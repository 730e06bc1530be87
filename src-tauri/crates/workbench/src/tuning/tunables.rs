//! What can be moved, and the ranges that are typed for it.

use prumo_analysis::{Input, Variable};
use prumo_formula::name;
use prumo_model::{Id, Project, Slot, Typing};

use crate::api::{self, Assignment, Failure, Tunable, TunableId, TunableSearch, TunableValues, Vary};
use crate::show::require;
use crate::{Answer, Workbench};

const OFFERED: usize = 60;

/// A range and a step as typed. An empty one is left to the project.
#[derive(Clone, Copy, Default)]
pub(crate) struct Limits<'a> {
    pub low: &'a str,
    pub high: &'a str,
    pub step: &'a str,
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

/// One variable; or, with `each_row`, one for each cell of a column.
pub(crate) fn variables(
    project: &Project,
    (input, each_row): (Input, bool),
    limits: Limits<'_>,
    typing: Typing,
) -> Answer<Vec<Variable>> {
    let label = input_label(project, &input);
    let mut variables = match input {
        Input::Column(column) if each_row => Variable::cells(project, column),
        input => Variable::new(project, input).into_iter().collect(),
    };
    let first = variables.first();
    let first = first
        .ok_or_else(|| Failure::invalid(format!("{label} is not a typed-in number, so it cannot vary.")))?;
    let is_percent = is_percent(project, &first.input);
    let read = |text: &str| match typing.number(text, is_percent) {
        None if !text.trim().is_empty() => {
            Err(Failure::invalid(format!("{text} is not a number.")).within(&label))
        }
        number => Ok(number),
    };
    let (low, high, step) = (read(limits.low)?, read(limits.high)?, read(limits.step)?);
    let refusal = |cause: &str| Err(Failure::invalid(cause).within(&label));
    for variable in &mut variables {
        match step {
            Some(step) if step <= 0.0 => return refusal("The step must be above 0."),
            Some(step) if variable.step.is_some() && step.fract() != 0.0 => {
                return refusal("It takes whole numbers, so its step must be one.");
            }
            _ => variable.step = step.or(variable.step),
        }
        if typing != Typing::Script {
            *variable = variable.clone().kept_positive();
        }
        (variable.low, variable.high) = (low.unwrap_or(variable.low), high.unwrap_or(variable.high));
        if variable.low > variable.high {
            return refusal("That is not a range: its lower end must come first.");
        }
        if !variable.has_values() {
            return refusal("Its range holds no multiple of its step.");
        }
    }
    Ok(variables)
}

impl TunableId {
    pub(super) fn of(input: &Input) -> Self {
        match input {
            Input::Number(slot) => Self { id: slot.id.to_string(), field: Some(slot.field.clone()) },
            Input::Column(column) => Self { id: column.to_string(), field: None },
        }
    }

    fn input(&self, project: &Project) -> Answer<Input> {
        let id: Id = self.id.parse()?;
        project
            .kind_of(id)
            .map_err(|_| Failure::invalid("One of the inputs was deleted. Take it off the list."))?;
        Ok(self.field.as_ref().map_or(Input::Column(id), |field| Input::Number(Slot::new(id, field))))
    }
}

impl Vary {
    pub(super) fn variables(&self, project: &Project, typing: Typing) -> Answer<Vec<Variable>> {
        let limits = Limits { low: &self.low, high: &self.high, step: &self.step };
        variables(project, (self.key.input(project)?, self.each_row), limits, typing)
    }
}

pub(crate) fn tunable(project: &Project, variable: &Variable) -> Tunable {
    let (owner, cells) = match &variable.input {
        Input::Number(slot) => (slot.id, vec![variable.clone()]),
        Input::Column(column) => (*column, Variable::cells(project, *column)),
    };
    let cell = cells.first().unwrap_or(variable).clone().kept_positive();
    // 55 HP should not become 61.37, unless the designer says that it may.
    let are_round = cells.iter().all(|it| it.start.fract() == 0.0) && cells.iter().any(|it| it.start >= 20.0);
    Tunable {
        key: TunableId::of(&variable.input),
        label: input_label(project, &variable.input),
        kind: project.kind_of(owner).map_or(api::Kind::Project, api::Kind::from),
        value: matches!(variable.input, Input::Number(_)).then_some(variable.start),
        percent: is_percent(project, &cell.input),
        low: cell.low.is_finite().then_some(cell.low),
        high: cell.high.is_finite().then_some(cell.high),
        step: cell.step.or((are_round && cell.cell().is_some()).then_some(1.0)),
        sweep: variable.sweep_range(),
    }
}

pub(super) fn assignment((slot, number): (Slot, f64)) -> Assignment {
    Assignment { id: slot.id.to_string(), field: slot.field, input: api::Input::Number(number) }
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
    let pacing = project.curves().map(|curve| Slot::new(curve.id, "xp_per_minute"));
    let pacing = pacing.chain(scenarios).filter(|slot| project.number_in(slot).is_some());
    let row = [text, text.rsplit_once('.').map_or("", |(row, _)| row)]
        .into_iter()
        .find_map(|it| project.id_at(it).ok());
    let (mut columns, mut cells) = (Vec::new(), Vec::new());
    for table in project.tables() {
        for column in table.columns().filter(|column| project.is_tunable(table.id, column.id)) {
            columns.push(Input::Column(column.id));
            let rows = [row.and_then(|row| table.row(row)), table.row_keyed(text)].into_iter().flatten();
            cells.extend(rows.map(|row| Slot::new(row.id, column.id)));
        }
    }
    let numbers = constants.chain(settings).chain(pacing).chain(cells).chain(project.slot(text).ok());
    numbers.map(Input::Number).chain(columns).collect()
}

impl Workbench {
    pub fn tunables(&self, TunableSearch { text, targets }: TunableSearch) -> Answer<Vec<Tunable>> {
        let (project, text) = (&*self.snapshot()?.project, text.trim());
        let mut inputs = Vec::new();
        for target in &targets {
            let target = require(target, |id| project.target(id))?;
            inputs.extend(Variable::behind(project, target.id).into_iter().map(|it| it.input));
        }
        inputs.extend(everything(project, text));
        let (wanted, mut listed) = (name::fold(text), std::collections::HashSet::new());
        inputs.retain(|input| {
            let label = input_label(project, input);
            name::fold(&label).contains(wanted.as_ref()) && listed.insert(label)
        });
        let variables = inputs.into_iter().filter_map(|input| Variable::new(project, input));
        Ok(variables.take(OFFERED).map(|variable| tunable(project, &variable)).collect())
    }

    pub(crate) fn tunable_changes(&self, TunableValues { values }: TunableValues) -> Answer<Vec<Assignment>> {
        let project = &*self.snapshot()?.project;
        let mut changes = Vec::new();
        for (key, value) in &values {
            let variable = Variable::new(project, key.input(project)?);
            changes.extend(variable.into_iter().flat_map(|it| it.changes(project, *value)).map(assignment));
        }
        Ok(changes)
    }
}
