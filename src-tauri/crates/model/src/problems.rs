//! The errors in a project's content, each listed where it began.

use std::collections::HashSet;

use prumo_formula::{Arithmetic, Error, Handle, Spot, Value, Warning, World};

use crate::catalog::Node;
use crate::curve::Series;
use crate::place::WHOLE;
use crate::recalc::Cell;
use crate::{Column, Id, Outcome, Place, Project, Thing};

#[derive(Clone, Debug)]
pub struct Problem {
    pub place: Place,
    pub error: Error,
    /// How many values of this column or curve fail by their own fault, this one among them.
    pub count: u32,
    /// The value can be used all the same, as one out of bounds can.
    pub has_value: bool,
    /// The field of a form that it belongs beside, if that is not the formula or the type.
    pub field: Option<&'static str>,
}

/// A value that depends on the arithmetic.
#[derive(Clone, Debug)]
pub struct Difference {
    pub place: Place,
    pub on_paper: Outcome,
    pub as_doubles: Outcome,
}

impl Project {
    /// The first problem of each column, curve, constant, rule, target and chart.
    pub fn problems(&self) -> Vec<Problem> {
        self.problems_up_to(1)
    }

    /// Lists at most `each` cells of a column, or levels of a curve.
    pub fn problems_up_to(&self, each: usize) -> Vec<Problem> {
        let mut problems = Vec::new();
        for thing in self.content.things() {
            let fault = match thing {
                Thing::Curve(curve) => curve.fault().map(|fault| fault.cause),
                Thing::Chart(chart) if chart.table.is_some_and(|id| self.table(id).is_none()) => {
                    Some("Its table was deleted.".to_owned())
                }
                Thing::Target(target) => self.target_table(target).and_then(Result::err).map(|it| it.cause()),
                Thing::Scenario(scenario) => self.scenario_fault(scenario),
                Thing::Search(_) | Thing::Matchups(_) => self.search_fault(thing),
                _ => None,
            };
            match fault.zip(self.place(thing.id())) {
                Some((fault, place)) => problems.push(Problem {
                    place,
                    error: Error::new(fault),
                    count: 1,
                    has_value: false,
                    field: None,
                }),
                None => {
                    let before = problems.len();
                    for handle in self.handles_of(thing) {
                        let failures = self.problems_of(handle, each);
                        let room = each.saturating_sub(failures.len());
                        problems.extend(failures.into_iter().chain(self.unmatched_in(handle, room)));
                    }
                    // A mapping that does not compile hides its steps.
                    let scenario = self.scenario(thing.id()).filter(|_| problems.len() == before);
                    problems.extend(scenario.into_iter().flat_map(|it| self.member_problems(it)));
                }
            }
            problems.extend(self.range_problems(thing));
        }
        problems
    }

    /// The nodes that a designer would look at.
    fn handles_of(&self, thing: &Thing) -> impl Iterator<Item = Handle> {
        let id = thing.id();
        let nodes: Vec<Node> = match thing {
            Thing::Table(table) => {
                table.columns().map(|it| Node::Column { table: id, column: it.id }).collect()
            }
            Thing::Curve(_) => {
                [Series::Value, Series::Rate, Series::Minutes].map(|it| Node::Series(id, it)).into()
            }
            Thing::Chart(chart) => {
                chart.formulas().map(|(field, _)| Node::Setting(id, field.into())).collect()
            }
            Thing::Target(it) => {
                let sides = it.side_formulas().map(|(field, _)| Node::Setting(id, field.into()));
                [Node::Thing(id)].into_iter().chain(sides).collect()
            }
            Thing::Scenario(it) => it.formulas().map(|(field, _)| Node::Setting(id, field.into())).collect(),
            Thing::Search(_) | Thing::Matchups(_) => thing
                .search_formulas()
                .into_iter()
                .map(|(field, _)| Node::Setting(id, field.into()))
                .collect(),
            _ => vec![Node::Thing(id)],
        };
        nodes.into_iter().filter_map(|node| self.catalog.handle(&node))
    }

    /// A node's indexes from top to bottom: slots are in the order in which rows were made.
    pub(crate) fn indexes(&self, series: Handle) -> Box<dyn Iterator<Item = u32> + '_> {
        match self.catalog.node(series) {
            Node::Column { table, .. } => {
                Box::new(self.table(*table).into_iter().flat_map(|it| it.slots().order()).copied())
            }
            _ => Box::new(0..self.values.of(series).count),
        }
    }

    /// The formulas that compare with a row or a label that does not exist, and so give a believable wrong value.
    fn unmatched_in(&self, series: Handle, most: usize) -> Vec<Problem> {
        let formulas = self.catalog.formulas_of(series).filter(|(_, it)| it.program.is_ok());
        let mut found: Vec<_> =
            formulas.filter_map(|(index, it)| Some((index, it.unmatched.first()?))).collect();
        found.sort_by_key(|(index, _)| (*index != WHOLE, *index));
        let problem = |(index, warning): &(u32, &Warning)| {
            Some(Problem {
                place: self.place_of(Spot { series, index: *index })?,
                error: Error::new(warning.message.clone()),
                count: found.len() as u32,
                has_value: true,
                field: None,
            })
        };
        found.iter().take(most).filter_map(problem).collect()
    }

    fn problems_of(&self, series: Handle, most: usize) -> Vec<Problem> {
        let cells = self.values.of(series);
        let whole = Spot { series, index: WHOLE };
        let problem = |spot, error: &Error, count, has_value| {
            Some(Problem { place: self.place_of(spot)?, error: error.clone(), count, has_value, field: None })
        };
        let broken = match self.catalog.node(series) {
            Node::Series(..) => cells.broken.clone().filter(|error| error.origin() == Some(whole)),
            _ => self.catalog.compiled(series).and_then(|_| self.program(series).err()),
        };
        if broken.is_some() || cells.failed == 0 {
            return broken.and_then(|error| problem(whole, &error, 1, false)).into_iter().collect();
        }
        // No value is within a backward range, and that is listed once, for the column.
        let has_backward_range = match self.catalog.node(series) {
            Node::Column { table, column } => {
                self.table(*table).and_then(|it| it.column(*column)).is_some_and(Column::has_backward_range)
            }
            _ => false,
        };
        let own = self.indexes(series).map(|index| Spot { series, index }).filter_map(|spot| {
            match cells.get(spot.index) {
                Cell::Failed(error) if error.origin() == Some(spot) && !error.is_never() => {
                    Some((spot, error, false))
                }
                Cell::Doubtful(doubtful) if !has_backward_range => Some((spot, &doubtful.1, true)),
                _ => None,
            }
        });
        let own: Vec<_> = own.collect();
        // A workbook's formula that was filled down is frozen in each row for one cause, which is told once.
        let mut causes = HashSet::new();
        own.iter()
            .filter(|(spot, ..)| self.frozen_cause(*spot).is_none_or(|cause| causes.insert(cause)))
            .take(most)
            .filter_map(|(spot, error, has_value)| problem(*spot, error, own.len() as u32, *has_value))
            .collect()
    }

    fn frozen_cause(&self, spot: Spot) -> Option<&str> {
        let Node::Column { table, column } = self.catalog.node(spot.series) else { return None };
        let table = self.table(*table)?;
        table.entry(table.slots().at(spot.index)?, *column).formula()?.frozen.as_deref()
    }

    /// The first `most` values that come out differently in the two arithmetics, beyond noise, and the count of all.
    pub fn arithmetic_differences(&self, most: usize) -> (Vec<Difference>, usize) {
        let under = |arithmetic: &str| {
            let mut draft = self.draft();
            draft
                .set(Id::PROJECT, "arithmetic", arithmetic)
                .map_or_else(|_| self.clone(), |()| draft.finish().project)
        };
        let (paper, doubles) = (under("paper"), under("double"));
        let (mut differences, mut count) = (Vec::new(), 0);
        let mut compare = |place: &dyn Fn() -> Option<Place>, on_paper: Outcome, as_doubles: Outcome| {
            if !are_alike(&on_paper, &as_doubles) {
                count += 1;
                differences.extend((count <= most).then(place).flatten().map(|place| Difference {
                    place,
                    on_paper,
                    as_doubles,
                }));
            }
        };
        for thing in self.content.things() {
            if let Thing::Target(target) = thing {
                compare(&|| self.place(target.id), paper.value_of(target.id), doubles.value_of(target.id));
            }
            // A curve's times follow its values, and would only repeat them.
            for series in
                self.handles_of(thing).take(if let Thing::Curve(_) = thing { 1 } else { usize::MAX })
            {
                for spot in self.indexes(series).map(|index| Spot { series, index }) {
                    compare(&|| self.place_of(spot), paper.read(spot), doubles.read(spot));
                }
            }
        }
        (differences, count)
    }
}

fn are_alike(a: &Outcome, b: &Outcome) -> bool {
    fn same(a: &Value, b: &Value) -> bool {
        match (a, b) {
            (Value::Number(a), Value::Number(b)) => Arithmetic::Paper.equal(*a, *b),
            (Value::List(a), Value::List(b)) => {
                a.items().len() == b.items().len() && a.items().iter().zip(b.items()).all(|(a, b)| same(a, b))
            }
            _ => a == b,
        }
    }
    match (a, b) {
        (Ok(a), Ok(b)) => same(a, b),
        _ => a.is_err() && b.is_err(),
    }
}
