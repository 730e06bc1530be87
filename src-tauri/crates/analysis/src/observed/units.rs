//! Brings observations into their target's unit.

use prumo_formula::{Error, name, number_text};
use prumo_model::{ColumnType, Project, Target, Unit, UnitSource};

const DAY: f64 = 86_400.0;
const TIMES: [(f64, &str, &str); 6] = [
    (0.001, "ms", "milliseconds"),
    (1.0, "s", "seconds"),
    (60.0, "min", "minutes"),
    (3600.0, "h", "hours"),
    (DAY, "days", "days"),
    (7.0 * DAY, "weeks", "weeks"),
];

/// The units on both sides.
pub(super) struct Units<'a> {
    target: &'a Target,
    /// None if neither the target nor its formula tells.
    pub wanted: Option<Unit>,
    /// Its result counts hours of play or calendar days, of which neither follows from the other.
    is_of_play: bool,
    source: Option<UnitSource<'a>>,
}

/// Where all that have a unit have the same, one of those. Where none has, the first.
fn agreed(sources: Vec<UnitSource<'_>>) -> Option<UnitSource<'_>> {
    let mut with_unit = sources.iter().filter(|it| it.unit().is_some());
    match with_unit.next() {
        Some(first) => with_unit.all(|it| it.unit() == first.unit()).then_some(*first),
        None => sources.first().copied(),
    }
}

fn words(unit: &Unit) -> &str {
    match unit {
        Unit::Time(seconds) => TIMES.iter().find(|it| it.0 == *seconds).map_or("time", |it| it.2),
        Unit::Share | Unit::Percent => "percent",
        Unit::Date => "dates",
        Unit::Other(name) => name,
    }
}

impl<'a> Units<'a> {
    pub fn of(project: &'a Project, target: &'a Target, observed: &str) -> Self {
        let read = agreed(project.unit_sources(Some(target.id), &target.formula.text));
        let built_in = read.filter(|it| matches!(it, UnitSource::BuiltIn(_))).and_then(|it| it.unit());
        Self {
            target,
            is_of_play: built_in.is_some() && !super::is_elapsed(project, target),
            wanted: built_in.or_else(|| Unit::named(&target.unit)).or_else(|| read?.unit()),
            source: agreed(project.unit_sources(None, observed)),
        }
    }

    /// The target's own, or for a time that has none, its formula's.
    pub fn symbol(&self) -> String {
        let is_wanted = |it: &&(f64, &str, &str)| self.wanted == Some(Unit::Time(it.0));
        let time = TIMES.iter().find(is_wanted).filter(|_| self.target.unit.is_empty());
        time.map_or(self.target.unit.as_str(), |it| it.1).to_owned()
    }

    pub fn refusal(&self, cause: &str) -> Error {
        let place = match self.source {
            Some(UnitSource::Column(table, column)) => {
                format!("{}.{}", name::quote(&table.name), name::quote_member(&column.name))
            }
            _ => "The list".to_owned(),
        };
        Error::new(format!("{place} {cause}"))
    }

    fn guessed(&self) -> Option<Unit> {
        if let UnitSource::Column(_, column) = self.source? { column.guessed_unit() } else { None }
    }

    /// A heading is heeded only where it fits the kind of thing that the target measures.
    fn given(&self, values: &[f64]) -> Option<Unit> {
        self.source?.unit().or(self.guessed().filter(|guess| match (guess, &self.wanted) {
            (Unit::Time(_), Some(Unit::Time(_))) => true,
            (Unit::Percent, Some(Unit::Share)) => values.iter().any(|it| *it > 1.0),
            _ => false,
        }))
    }

    pub fn check_truths(&self) -> Result<(), Error> {
        match &self.wanted {
            None | Some(Unit::Share) => Ok(()),
            Some(wanted) => {
                Err(self.refusal(&format!("holds true and false, but the target is in {}.", words(wanted))))
            }
        }
    }

    /// Gives the unit that they were in, if it was another.
    pub fn convert(&self, values: &mut [f64]) -> Result<Option<String>, Error> {
        let given = self.given(values);
        let is_duration =
            matches!(self.source, Some(UnitSource::Column(_, it)) if it.column_type == ColumnType::Duration);
        // Durations are time played, unless their heading speaks of days.
        let is_of_days = is_duration && matches!(self.guessed(), Some(Unit::Time(DAY..)));
        let (times, by) = match (&given, &self.wanted) {
            (Some(Unit::Date), _) => return Err(self.refusal("holds dates, which measure nothing.")),
            (_, None) if is_duration => {
                return Err(self.refusal("holds durations. Give the target a unit, such as h, min or s."));
            }
            (Some(given @ Unit::Time(from)), Some(Unit::Time(to)))
                if self.is_of_play && (*from >= DAY || is_of_days) != (*to >= DAY) =>
            {
                return Err(self.refusal(&play_or_calendar(
                    if is_duration { "durations" } else { words(given) },
                    *from,
                    *to,
                )));
            }
            (Some(Unit::Time(from)), Some(Unit::Time(to))) => (*from, *to),
            (Some(Unit::Percent), Some(Unit::Share)) => (1.0, 100.0),
            (Some(Unit::Share), Some(Unit::Percent)) => (100.0, 1.0),
            (None, Some(Unit::Share)) => return self.check_shares(values).map(|()| None),
            (Some(given), Some(wanted)) if !are_alike(given, wanted) => {
                let (given, wanted) = (words(given), words(wanted));
                return Err(self.refusal(&format!(
                    "is in {given}, but the target is in {wanted}. Choose another column, or correct a unit."
                )));
            }
            _ => (1.0, 1.0),
        };
        if let (Some(Unit::Time(_)), Some(below)) = (&self.wanted, values.iter().find(|it| **it < 0.0)) {
            return Err(self.refusal(&format!(
                "holds {}, which is no time. Leave it blank for a player who did not finish.",
                number_text(*below)
            )));
        }
        values.iter_mut().for_each(|value| *value = *value * times / by);
        Ok(given
            .filter(|_| times != by)
            .map(|it| if is_duration { "durations" } else { words(&it) }.to_owned()))
    }

    /// A bare 45 would be shown as 4,500%.
    fn check_shares(&self, values: &[f64]) -> Result<(), Error> {
        let allows_more = self.target.min.into_iter().chain(self.target.max).any(|end| end > 1.0);
        let is_column = matches!(self.source, Some(UnitSource::Column(..)));
        match values.iter().find(|it| **it > 1.0).filter(|_| is_column && !allows_more) {
            Some(value) => Err(self.refusal(&format!(
                "holds {0}, but the target is a share, where 1 is 100%. If that is {0}%, give the column the unit %.",
                number_text(*value)
            ))),
            None => Ok(()),
        }
    }
}

/// "Kills" and "kill" are one unit.
fn are_alike(a: &Unit, b: &Unit) -> bool {
    match (a, b) {
        (Unit::Other(a), Unit::Other(b)) => name::same(a.trim_end_matches('s'), b.trim_end_matches('s')),
        _ => a == b,
    }
}

/// Nobody plays 24 hours a day, so neither follows from the other.
fn play_or_calendar(given: &str, from: f64, to: f64) -> String {
    let (wanted, other, sum) = match to >= DAY {
        true => ("calendar days", "hours_to", format!("divide them by {}", number_text(to / from))),
        false => ("time played", "days_to", format!("multiply them by {}", number_text(from / to))),
    };
    format!(
        "holds {given}, but the target measures {wanted}. Set them beside a target on {other}; or if they are {wanted}, {sum} in the formula."
    )
}
