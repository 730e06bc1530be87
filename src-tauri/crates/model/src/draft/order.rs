//! Order is a fractional position, so that an insertion changes no neighbour and merges with any other.

use super::Draft;
use crate::{Id, Kind, ModelError, json_number};

impl Draft<'_> {
    /// The things of a kind, or a table's columns or rows, in order with their positions.
    fn siblings(&self, kind: Kind, parent: Id) -> Box<dyn DoubleEndedIterator<Item = (Id, f64)> + '_> {
        let listed: Vec<(Id, f64)> = match (kind, self.content.table(parent)) {
            (Kind::Row, Some(table)) => return Box::new(table.rows().map(|row| (row.id, row.position))),
            (Kind::Column, Some(table)) => {
                table.columns().map(|column| (column.id, column.position)).collect()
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

    pub(super) fn position_after(
        &mut self,
        kind: Kind,
        parent: Id,
        after: Option<Id>,
    ) -> Result<f64, ModelError> {
        self.content.settle();
        let last = self.siblings(kind, parent).next_back();
        let Some(after) = after.filter(|after| last.is_none_or(|(last, _)| last != *after)) else {
            return Ok(last.map_or(1.0, |(_, position)| position.floor() + 1.0));
        };
        let pair: Vec<(Id, f64)> =
            self.siblings(kind, parent).skip_while(|(id, _)| *id != after).take(2).collect();
        let [(_, low), (_, high)] = pair[..] else { return Err(ModelError::Missing(after)) };
        let middle = low.midpoint(high);
        if low < middle && middle < high {
            return Ok(middle);
        }
        // Some fifty insertions at one place use up a double's digits.
        let all: Vec<Id> = self.siblings(kind, parent).map(|(id, _)| id).collect();
        for (index, id) in all.into_iter().enumerate() {
            self.write(id, "position", &json_number(index as f64 + 1.0))?;
        }
        self.position_after(kind, parent, Some(after))
    }
}
