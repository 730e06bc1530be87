//! What can be moved.

use prumo_analysis::{Input, Variable};
use prumo_formula::name;
use prumo_model::{Id, Project, Slot, Typing};

use super::Limited;
use crate::api::{
    self, Assignment, Failure, Tunable, TunableId, TunableIds, TunableSearch, TunableValues, Vary,
};
use crate::{Answer, Workbench};
use prumo_present::show::require;

const OFFERED: usize = 60;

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

    fn input(&self, project: &Project) -> Answer<Input> {
        let id: Id = self.id.parse()?;
        project
            .kind_of(id)
            .map_err(|_| Failure::invalid("One of the inputs was deleted. Take it off the list."))?;
        Ok(self.field.as_ref().map_or(Input::Column(id), |field| Input::Number(Slot::new(id, field))))
    }
}

impl Vary {
    pub(super) fn limited(&self, project: &Project, typing: Typing) -> Answer<Limited<'_>> {
        Ok(Limited {
            input: self.key.input(project)?,
            low: &self.low,
            high: &self.high,
            step: &self.step,
            typing,
        })
    }
}

pub(crate) fn tunable(project: &Project, variable: &Variable) -> Tunable {
    let (owner, cells) = match &variable.input {
        Input::Number(slot) => (slot.id, vec![variable.clone()]),
        Input::Column(column) => (*column, Variable::cells(project, *column)),
    };
    let cell = cells.first().unwrap_or(variable).clone().kept_positive();
    Tunable {
        key: TunableId::of(&variable.input),
        label: input_label(project, &variable.input),
        kind: project.kind_of(owner).map_or(api::Kind::Project, api::Kind::from),
        value: matches!(variable.input, Input::Number(_)).then_some(variable.start),
        percent: is_percent(project, &cell.input),
        low: cell.low.is_finite().then_some(cell.low),
        high: cell.high.is_finite().then_some(cell.high),
        step: cell.step.or(cell.has_whole_column(project).then_some(1.0)),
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

    pub(crate) fn tunables_by_id(&self, TunableIds { keys }: TunableIds) -> Answer<Vec<Option<Tunable>>> {
        let project = &*self.snapshot()?.project;
        let find =
            |key: &TunableId| Some(tunable(project, &Variable::new(project, key.input(project).ok()?)?));
        Ok(keys.iter().map(find).collect())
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
