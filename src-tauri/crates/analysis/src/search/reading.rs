//! What formulas read of a search.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use prumo_formula::{Error, Value, World};
use prumo_model::engine::Metric;
use prumo_model::{Direction, Id, ModelError, Outcome, Project, Search, Slot};
use prumo_sim::{Cut, Cutoff, Input, Readout, Simulator};

use super::{Build, NoBuild, search};

/// How many of a search's best builds join its shortlist. Each simulated one costs every trial a simulation.
const SHORTLISTED: usize = 10;
const SHORTLISTED_SIMULATED: usize = 2;

/// For each search, the builds that were its best at some values of the inputs. Under them, `best` is the best of
/// those, which spares the solver's many trials a search each. A list begins when its search is first read.
#[derive(Debug, Default)]
pub(crate) struct Shortlists(Mutex<HashMap<Id, Vec<Build>>>);

/// The same project, with searches that read shortlists.
pub(crate) fn with_shortlists(project: &Project) -> (Project, Arc<Shortlists>) {
    let lists = Arc::new(Shortlists::default());
    match project.searches().next() {
        Some(_) => (Simulator::vary(project, |it| it.shortlists = Some(lists.clone())), lists),
        None => (project.clone(), lists),
    }
}

/// For ranking inputs quickly. It misses any build that a change would bring to the top, so its values are not for show.
pub fn shortlisted(project: &Project) -> Project {
    with_shortlists(project).0
}

impl Shortlists {
    pub fn are_empty(&self) -> bool {
        self.0.lock().is_empty()
    }

    /// Runs again each search that was read, and says whether any has a winner that its list lacked.
    pub fn extend(&self, project: &Project) -> bool {
        let read: Vec<&Search> = project.searches().filter(|it| self.0.lock().contains_key(&it.id)).collect();
        read.into_iter().filter(|it| self.add(project, it).unwrap_or(false)).count() > 0
    }

    fn add(&self, project: &Project, stored: &Search) -> Result<bool, Error> {
        let found = search(project, stored)?;
        let mut lists = self.0.lock();
        let list = lists.entry(stored.id).or_default();
        let is_new = found.best.first().is_some_and(|it| !list.contains(it));
        for build in
            found.best.iter().take(if found.is_simulated { SHORTLISTED_SIMULATED } else { SHORTLISTED })
        {
            list.extend((!list.contains(build)).then(|| build.clone()));
        }
        Ok(is_new)
    }

    /// `None` if no build of the list is legal, or has a value.
    fn best(&self, project: &Project, stored: &Search) -> Result<Option<f64>, Error> {
        if !self.0.lock().contains_key(&stored.id) {
            self.add(project, stored)?;
        }
        let (builds, mut values) = (self.0.lock().get(&stored.id).cloned().unwrap_or_default(), Vec::new());
        for build in builds {
            match build
                .is_legal(project, stored)
                .and_then(|it| it.then(|| build.value(project, stored)).transpose())
            {
                Ok(value) => values.extend(value.and_then(|it| it.number())),
                Err(error) if error.is_never() => {}
                Err(error) => return Err(error),
            }
        }
        Ok(values.into_iter().reduce(if stored.direction == Direction::Maximize {
            f64::max
        } else {
            f64::min
        }))
    }
}

/// Gives a formula a result of a search or of matchups.
pub fn read_search_result(
    simulator: &Simulator,
    project: &Project,
    id: Id,
    metric: &'static Metric,
    arguments: &[Value],
) -> Outcome {
    let read = match (project.search(id), project.matchups(id)) {
        (Some(stored), _) => read(simulator, project, stored, metric.name, arguments),
        (_, Some(stored)) => crate::matchups::read(simulator, project, stored, metric.name, arguments),
        _ => Err(Error::new(ModelError::Missing(id).to_string())),
    };
    let name = || prumo_formula::name::quote(project.name_of(id).unwrap_or_default());
    read.map_err(
        |error| if error.is_unsimulated() || error.is_never() { error } else { error.within(name()) },
    )
}

fn read(
    simulator: &Simulator,
    project: &Project,
    stored: &Search,
    result: &str,
    arguments: &[Value],
) -> Outcome {
    let lists = simulator.shortlists.as_ref().and_then(|it| it.downcast_ref::<Shortlists>());
    if let Some(best) =
        lists.filter(|_| result == "best").map(|it| it.best(project, stored)).transpose()?.flatten()
    {
        return Ok(Value::Number(best));
    }
    let found = search(project, stored)?;
    let winner = match (found.best.first(), &found.obstacle) {
        (Some(winner), _) => winner,
        (_, Some(NoBuild::NoValue(never))) => return Err(never.clone()),
        (_, obstacle) => {
            return Err(Error::new(obstacle.as_ref().unwrap_or(&NoBuild::Unconfirmed).to_string()));
        }
    };
    match (result, arguments) {
        // Worked out here and now, so that its interval and its caveats reach the formula as any result's do.
        ("best", _) => match winner.value(project, stored)? {
            Value::Number(best) if !found.is_exhaustive => {
                Ok(Value::Number(best + untried(simulator, stored)?))
            }
            best => Ok(best),
        },
        ("cost", _) => {
            winner.run(project, stored, "cost").unwrap_or_else(|| Err(Error::new("It has no cost.")))
        }
        (_, [Value::Row(row)])
            if stored.picks().any(|(_, it)| it.table == project.table_at(row.table).map(|it| it.id)) =>
        {
            let picks = stored
                .picks()
                .enumerate()
                .filter(|(_, it)| it.1.table == project.table_at(row.table).map(|it| it.id));
            Ok(Value::Number(picks.map(|(at, _)| found.share(at, project.key_of(*row))).fold(0.0, f64::max)))
        }
        _ => Err(Error::new("share takes a row of a table that the search picks from.")),
    }
}

/// A 0 that carries the caveat of a search that was not exhaustive. Its target can still hold, or most never could.
fn untried(simulator: &Simulator, stored: &Search) -> Result<f64, Error> {
    let mut readout = Readout::exactly(0.0);
    readout.cuts.push(Cut { cause: Cutoff::Untried, count: 1, of: 1 });
    let input =
        Input { name: "best".into(), readout, batches: None, runs: 1, scenario: stored.name.as_str().into() };
    simulator.read_input((stored.id, "untried"), input)
}

/// The cells that a target reads in the rows of its searches' winners. A 0 is a stat that the row does not have.
pub(crate) fn winning_cells(project: &Project, target: Id) -> Vec<Slot> {
    let rows =
        |stored: &Search| Some(search(project, stored).ok()?.best.first()?.rows(project, stored).concat());
    let rows: Vec<Id> = project.searches_behind(target).into_iter().filter_map(rows).flatten().collect();
    let columns = if rows.is_empty() { Vec::new() } else { project.input_columns(target) };
    let cells = rows.iter().flat_map(|row| columns.iter().map(|column| Slot::new(*row, column)));
    cells.filter(|it| project.number_in(it).is_some_and(|it| it != 0.0)).collect()
}
