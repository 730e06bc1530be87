//! One build, by its rows' keys, so that it means the same in a what-if.

use prumo_formula::{Error, Value, Workspace};
use prumo_model::{Id, Outcome, PickKind, Project, Search, Slot};
use prumo_sim::{Measured, ScenarioVariant, Simulator};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Build {
    /// For each pick. A row with several points is there several times.
    pub picks: Vec<Vec<String>>,
}

impl Build {
    /// The rows of each pick.
    pub fn rows(&self, project: &Project, search: &Search) -> Vec<Vec<Id>> {
        let of_pick = |((_, pick), keys): ((usize, &prumo_model::Pick), &Vec<String>)| {
            let table = pick.table.and_then(|id| project.table(id));
            keys.iter().filter_map(|key| Some(table?.row_keyed(key)?.id)).collect()
        };
        search.picks().zip(&self.picks).map(of_pick).collect()
    }

    fn arguments(&self, project: &Project, search: &Search) -> Result<Vec<Value>, Error> {
        let argument = |((_, pick), keys): ((usize, &prumo_model::Pick), &Vec<String>)| {
            let table = pick.table.and_then(|id| project.table(id));
            let row = |key: &String| project.formula_row(table?, table?.row_keyed(key)?).map(Value::Row);
            let rows: Option<Vec<Value>> = keys.iter().map(row).collect();
            as_argument(
                rows.ok_or_else(|| Error::new("A row of this build is gone."))?,
                pick.kind != PickKind::One,
            )
        };
        search.picks().zip(&self.picks).map(argument).collect()
    }

    /// One of the search's formulas, for this build. `None` if that field is empty.
    pub fn run(&self, project: &Project, search: &Search, field: &str) -> Option<Outcome> {
        let program = project.search_formula(search.id, field)?;
        let project = &Simulator::vary(project, |it| it.is_searching = true);
        let run =
            || program?.run(project, None, &self.arguments(project, search)?, &mut Workspace::default());
        Some(run().map_err(|error| Slot::new(search.id, field).blame(error)))
    }

    pub fn value(&self, project: &Project, search: &Search) -> Outcome {
        self.run(project, search, "formula").unwrap_or_else(|| Err(no_formula(search)))
    }

    pub fn cost(&self, project: &Project, search: &Search) -> Option<f64> {
        self.run(project, search, "cost")?.ok()?.number()
    }

    /// On the scenarios' own seeds, which the search did not see.
    pub fn measure(&self, project: &Project, search: &Search) -> Measured {
        Simulator::measure(project, &|project| self.value(project, search))
    }

    /// The fight, or other run of a scenario, that its value or else its condition reads.
    pub fn variant(&self, project: &Project, search: &Search) -> Option<ScenarioVariant> {
        let in_field = |field| {
            let (program, arguments) =
                (project.search_formula(search.id, field)?.ok()?, self.arguments(project, search).ok()?);
            Simulator::variant_in(project, &|project| {
                program.run(project, None, &arguments, &mut Workspace::default())
            })
        };
        in_field("formula").or_else(|| in_field("condition"))
    }

    pub(super) fn is_legal(&self, project: &Project, search: &Search) -> Result<bool, Error> {
        let read = |field| self.run(project, search, field).transpose();
        if read("condition")? == Some(Value::Boolean(false)) {
            return Ok(false);
        }
        let [cost, budget] = [read("cost")?, read("budget")?].map(|it| it?.number());
        Ok(!cost.zip(budget).is_some_and(|(cost, budget)| project.arithmetic().less(budget, cost)))
    }

    /// By keys, for an error: "knight; axe, ring".
    pub(super) fn words(&self) -> String {
        self.picks.iter().map(|keys| prumo_words::listed(keys, 12)).collect::<Vec<_>>().join("; ")
    }
}

pub(super) fn as_argument(mut rows: Vec<Value>, is_list: bool) -> Outcome {
    match rows.pop_if(|_| !is_list) {
        Some(row) => Ok(row),
        None => Value::list(rows),
    }
}

pub(super) fn no_formula(search: &Search) -> Error {
    Slot::new(search.id, "formula").blame(Error::new("Choose what the builds are ranked by."))
}
