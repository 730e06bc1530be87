//! The errors in a project's content, each listed where it began.

use prumo_formula::{Error, Handle, Spot};

use crate::catalog::Node;
use crate::curve::Series;
use crate::place::WHOLE;
use crate::recalc::Cell;
use crate::{Place, Project, Thing};

#[derive(Clone, Debug)]
pub struct Problem {
    pub place: Place,
    pub error: Error,
    /// How many values of this column or curve fail by their own fault, this one among them.
    pub count: u32,
}

impl Project {
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for thing in self.content.things() {
            let id = thing.id();
            let mut nodes = match thing {
                Thing::Table(table) => {
                    table.columns().map(|it| Node::Column { table: id, column: it.id }).collect()
                }
                Thing::Curve(_) => {
                    [Series::Value, Series::Rate, Series::Minutes].map(|it| Node::Series(id, it)).into()
                }
                _ => vec![Node::Thing(id)],
            };
            if let Thing::Curve(curve) = thing
                && let (Some(fault), Some(place)) = (curve.fault(), self.place(id))
            {
                problems.push(Problem { place, error: Error::new(fault.cause), count: 1 });
                nodes.clear();
            }
            problems.extend(nodes.iter().filter_map(|node| self.problem(self.catalog.handle(node)?)));
        }
        problems
    }

    fn problem(&self, series: Handle) -> Option<Problem> {
        let cells = self.values.of(series);
        let whole = Spot { series, index: WHOLE };
        let broken = match self.catalog.node(series) {
            Node::Series(..) => cells.broken.clone().filter(|error| error.origin() == Some(whole)),
            _ => self.catalog.compiled(series).and_then(|_| self.program(series).err()),
        };
        if let Some(error) = broken {
            return Some(Problem { place: self.place_of(whole)?, error, count: 1 });
        }
        let indexes = 0..if cells.failed > 0 { cells.count } else { 0 };
        let own =
            indexes.map(|index| Spot { series, index }).filter_map(|spot| match cells.get(spot.index) {
                Cell::Failed(error) if error.origin() == Some(spot) && !error.is_never() => {
                    Some((spot, error))
                }
                _ => None,
            });
        // Slots are in the order in which rows were made, and the one to show is the topmost.
        let table = self.content.table(self.catalog.node(series).thing());
        let rank = |spot: &Spot| table.map_or(spot.index, |table| table.slots().index_of(spot.index));
        let count = own.clone().count() as u32;
        let (spot, error) = own.min_by_key(|(spot, _)| rank(spot))?;
        Some(Problem { place: self.place_of(spot)?, error: error.clone(), count })
    }
}
