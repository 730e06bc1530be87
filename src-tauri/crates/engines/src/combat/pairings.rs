//! One scenario, fought by others: the cells of a matrix, and the builds of a score check.

use prumo_formula::{Error, Program, Value, Workspace};
use prumo_model::{Id, Project};
use prumo_sim::{Measured, ScenarioVariant, Simulator};

const MOST_ENTRANTS: usize = 500;

/// What takes one side of a fight: a row, a list of rows, or a level of the scenario's own units.
#[derive(Clone, Debug)]
pub struct Contender {
    pub label: String,
    pub value: Value,
}

/// One for each item of what a formula gives.
pub fn contenders(project: &Project, formula: &str) -> Result<Vec<Contender>, Error> {
    let values: Vec<Value> = match project.simulated_by(None).evaluate(formula)? {
        Value::Table(table) => Value::rows(project, table).collect(),
        Value::List(list) => list.items().to_vec(),
        one => vec![one],
    };
    if values.is_empty() || values.len() > MOST_ENTRANTS {
        let count = values.len();
        return Err(Error::new(format!(
            "This gives {count} to compare, and must give 1 to {MOST_ENTRANTS}."
        )));
    }
    let contender = |value: Value| {
        let value = if let Value::Table(table) = value {
            Value::list(Value::rows(project, table).collect())?
        } else {
            value
        };
        let title = |value: &Value| match value {
            Value::Row(row) => project.title_of(*row).to_owned(),
            other => other.words(project),
        };
        let label = match &value {
            Value::Row(_) | Value::Number(_) => title(&value),
            Value::List(list) => {
                let names: Vec<String> = list.items().iter().map(title).collect();
                let counted = |same: &[String]| match same.len() {
                    1 => same[0].clone(),
                    count => format!("{count} × {}", same[0]),
                };
                names.chunk_by(|a, b| a == b).map(counted).collect::<Vec<_>>().join(" + ")
            }
            other => {
                let found = other.words(project);
                return Err(Error::new(format!(
                    "Expected rows, lists of rows or levels, but found {found}."
                )));
            }
        };
        Ok(Contender { label, value })
    };
    values.into_iter().map(contender).collect()
}

/// The scenario with these on its sides. A side without one stays as it is.
pub fn pairing(scenario: Id, ally: Option<&Contender>, enemy: Option<&Contender>) -> ScenarioVariant {
    let sides = [(ally, "allies", "ally_level"), (enemy, "enemies", "enemy_level")];
    sides.into_iter().fold(ScenarioVariant::of(scenario), |variant, (contender, rows, level)| match contender
    {
        Some(Contender { value, .. }) => variant.with(value.number().map_or(rows, |_| level), value.clone()),
        None => variant,
    })
}

/// Runs a formula whose inputs are a variant's fight and then those who take part.
pub fn measure_pairing(
    project: &Project,
    program: &Program,
    variant: &ScenarioVariant,
    sides: &[&Contender],
) -> Measured {
    Simulator::measure(project, &|project| {
        let fight = Simulator::of(project).ok_or_else(Error::unsimulated)?.record(project, variant.clone());
        let inputs: Vec<Value> = [fight].into_iter().chain(sides.iter().map(|it| it.value.clone())).collect();
        program.run(project, None, &inputs, &mut Workspace::default())
    })
}
