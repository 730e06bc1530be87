//! Order is a fractional position, so that an insertion changes no neighbour and merges with any other.

use super::Draft;
use crate::{Id, Kind, ModelError, json_number};

/// A place among siblings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    First,
    After(Id),
    Last,
}

impl Draft<'_> {
    /// The things of a kind, or a table's columns or rows, in order with their positions.
    fn siblings(&self, kind: Kind, parent: Id) -> Box<dyn DoubleEndedIterator<Item = (Id, f64)> + '_> {
        let listed: Vec<(Id, f64)> = match (kind, self.content.table(parent)) {
            (Kind::Row, Some(table)) => return Box::new(table.rows().map(|row| (row.id, row.position))),
            (Kind::Column, Some(table)) => {
                table.columns().map(|column| (column.id, column.position)).collect()
            }
            _ if kind.is_aside() => {
                self.content.asides_of(kind).into_iter().map(|it| (it.head().1, it.head().3)).collect()
            }
            _ => self
                .content
                .things()
                .filter(|it| it.kind() == kind)
                .map(|it| (it.id(), it.position()))
                .collect(),
        };
        Box::new(listed.into_iter())
    }

    /// Rising positions that all lie in a gap.
    pub(super) fn positions(
        &mut self,
        kind: Kind,
        parent: Id,
        gap: Gap,
        count: usize,
    ) -> Result<Vec<f64>, ModelError> {
        self.content.settle();
        let (low, high) = {
            let mut siblings = self.siblings(kind, parent);
            let position = |(_, position): (Id, f64)| position;
            match gap {
                Gap::First => (None, siblings.next().map(position)),
                Gap::Last => (siblings.next_back().map(position), None),
                Gap::After(after) => {
                    let low = siblings.find(|(id, _)| *id == after).ok_or(ModelError::Missing(after))?;
                    (Some(low.1), siblings.next().map(position))
                }
            }
        };
        let steps = (1..=count).map(|step| step as f64);
        let positions: Vec<f64> = match (low, high) {
            (Some(low), Some(high)) => {
                steps.map(|step| low + (high - low) * step / (count + 1) as f64).collect()
            }
            (None, Some(high)) => steps.map(|step| high.ceil() - (count + 1) as f64 + step).collect(),
            (low, None) => steps.map(|step| low.unwrap_or(0.0).floor() + step).collect(),
        };
        if low.iter().chain(&positions).chain(&high).is_sorted_by(|a, b| a < b) {
            return Ok(positions);
        }
        // Some fifty insertions at one place use up a double's digits.
        let all: Vec<Id> = self.siblings(kind, parent).map(|(id, _)| id).collect();
        for (index, id) in all.into_iter().enumerate() {
            self.write(id, "position", &json_number(index as f64 + 1.0))?;
        }
        self.positions(kind, parent, gap, count)
    }

    /// Moves siblings into a gap, in the order given.
    pub fn move_to(&mut self, ids: &[Id], gap: Gap) -> Result<(), ModelError> {
        let Some(first) = ids.first() else { return Ok(()) };
        let found = self.content.find(*first)?;
        let positions = self.positions(found.kind(), found.parent(), gap, ids.len())?;
        ids.iter()
            .zip(positions)
            .try_for_each(|(id, position)| self.write(*id, "position", &json_number(position)).map(drop))?;
        self.content.settle();
        Ok(())
    }
}
