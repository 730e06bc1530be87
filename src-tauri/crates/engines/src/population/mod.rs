//! The players of a journey or an economy: their personas, when they play, when they leave, and what they pay.

mod attendance;
mod cohort;
pub mod declaration;
mod milestones;
pub(crate) mod pacing;
mod schedule;
mod timing;
pub(crate) mod views;

use std::any::Any;
use std::sync::Arc;

use prumo_formula::{Error, Row, Stream, Value, World};
use prumo_model::{Id, Project};
use prumo_sim::{Argument, Growth, MappedRow, Outcome, Results, ScenarioVariant, Setup, Simulator};

pub(crate) use self::attendance::{Attendance, Usage};
pub(crate) use self::cohort::Time;
pub use self::cohort::{Arrival, Cohort, Mark};
pub use self::milestones::{MilestoneTimes, PersonaTimes, milestone_times};
pub(crate) use self::schedule::Schedule;
pub use self::timing::Timing;

/// The results of an engine that simulates players.
pub trait Players: Results + Sized {
    /// Its hours and days are both on the wall clock. Otherwise they count play.
    const IS_ELAPSED: bool;
    /// What its players are called where there are no personas.
    const EVERYONE: &'static str;

    fn cohort(&self) -> &Cohort;
    fn arrival(&self, goal: &Argument) -> Outcome<&Arrival>;

    /// What stands for a milestone where there are none.
    fn last_goal(&self) -> Option<Mark> {
        None
    }

    /// Runs a variant in the project's simulator, or recalls it.
    fn of(project: &Project, variant: &ScenarioVariant) -> Outcome<Arc<Self>> {
        let results: Arc<dyn Any + Send + Sync> =
            Simulator::of(project).cloned().unwrap_or_default().results(project, variant)?;
        results.downcast().map_err(|_| Error::new("This scenario has another engine."))
    }
}

/// A row of a scenario's table of personas.
#[derive(Clone, Debug)]
pub struct Persona {
    pub row: Row,
    pub key: String,
    pub label: String,
    /// The scenario's own results are about it. In a mixed population, none is.
    pub is_default: bool,
}

impl Persona {
    pub fn variant(&self, scenario: Id) -> ScenarioVariant {
        ScenarioVariant::of(scenario).with("persona", Value::Row(self.row))
    }
}

/// The personas that a scenario's runs are drawn from.
pub(crate) struct Population {
    /// `None` is the one persona of a scenario that has no table of them.
    pub personas: Vec<Option<MappedRow>>,
    /// Where each one's share ends, from 0 to 1.
    ends: Vec<f64>,
    stream: Stream,
}

impl Population {
    /// The persona that the scenario names; or else all that have a share; or else the first.
    pub fn read(setup: &Setup<'_>) -> Outcome<Self> {
        let (project, table, named) = (setup.project, setup.table("personas")?, setup.value("persona")?);
        let is_named = named.is_some();
        let rows = match named.or(table.map(Value::Table)) {
            Some(value) => setup.rows_in(&value, Some(("personas", table))),
            None => Ok(Vec::new()),
        };
        let (mut first, mut shares) = (None, Vec::new());
        for row in rows.map_err(|error| setup.in_setting(error, "persona"))? {
            let mapped = setup.map_row(row, &Growth::default(), None)?;
            let has_shares = !is_named && mapped.name_for(project, &declaration::SHARE).is_some();
            first.get_or_insert_with(|| mapped.clone());
            if !has_shares {
                break;
            }
            shares.extend(mapped.number(project, &declaration::SHARE, 0.0)?.map(|share| (mapped, share)));
        }
        let (total, stream) = (shares.iter().map(|it| it.1).sum::<f64>(), Stream::default().named("persona"));
        if shares.is_empty() {
            return Ok(Self { personas: vec![first], ends: vec![1.0], stream });
        }
        if total == 0.0 {
            return Err(setup.fault_in("personas", "Every persona's share of the players is 0."));
        }
        shares.retain(|it| it.1 > 0.0);
        let ends = shares.iter().scan(0.0, |end, it| {
            *end += it.1 / total;
            Some(*end)
        });
        Ok(Self { ends: ends.collect(), personas: shares.into_iter().map(|it| Some(it.0)).collect(), stream })
    }

    pub fn is_mixed(&self) -> bool {
        self.personas.len() > 1
    }

    /// The persona of the player who has this stream.
    pub fn draw(&self, player: Stream) -> usize {
        let luck = player.with(self.stream).at(0);
        self.ends.partition_point(|end| *end <= luck).min(self.ends.len() - 1)
    }

    fn only(&self) -> Option<Row> {
        if let [Some(only)] = self.personas.as_slice() { Some(only.row) } else { None }
    }
}

/// See [`Runner::is_usual`](prumo_sim::Runner::is_usual).
pub(crate) fn is_usual(setup: &Setup<'_>, setting: &str, value: &Value) -> bool {
    setting == "persona"
        && Population::read(setup).is_ok_and(|it| it.only().map(Value::Row).as_ref() == Some(value))
}

pub(crate) fn label_of(mapped: &MappedRow, project: &Project) -> String {
    let label = mapped.role(project, &declaration::LABEL).ok().flatten().map(|label| label.words(project));
    label.filter(|it| !it.is_empty()).unwrap_or_else(|| mapped.name.to_string())
}

/// The rows of a scenario's table of personas, in order.
pub fn personas(project: &Project, scenario: Id) -> Outcome<Vec<Persona>> {
    let (project, variant) = (&project.simulated_by(None), ScenarioVariant::of(scenario));
    let setup = Setup::new(project, &variant, prumo_sim::Effort::default())?;
    let (Some(table), default) = (setup.table("personas")?, Population::read(&setup)?.only()) else {
        return Ok(Vec::new());
    };
    let persona = |&slot: &u32| {
        let mapped = setup.map_row(Row { table, slot }, &Growth::default(), None)?;
        Ok(Persona {
            row: mapped.row,
            key: mapped.name.to_string(),
            label: label_of(&mapped, project),
            is_default: Some(mapped.row) == default,
        })
    };
    project.rows(table).iter().map(persona).collect()
}

/// Each persona, after `None` for the scenario's own players if they are none of those.
pub(crate) fn segments(project: &Project, scenario: Id) -> Outcome<Vec<Option<Persona>>> {
    let personas = personas(project, scenario)?;
    let everyone = personas.iter().all(|it| !it.is_default).then_some(None);
    Ok(everyone.into_iter().chain(personas.into_iter().map(Some)).collect())
}

pub(crate) fn variant_of(scenario: Id, persona: Option<&Persona>) -> ScenarioVariant {
    persona.map_or_else(|| ScenarioVariant::of(scenario), |it| it.variant(scenario))
}
