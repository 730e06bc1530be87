//! Where a value is, for messages and for going there.

use prumo_formula::{Error, Member, Spot, World, name};

use crate::catalog::Node;
use crate::content::Found;
use crate::curve::FUNCTIONS;
use crate::{Column, Content, Id, Project, Slot, Table, TableRow, Thing};

/// The index of a spot that stands for a whole column or curve.
pub(crate) const WHOLE: u32 = u32::MAX;

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub thing: Id,
    pub column: Option<Id>,
    pub row: Option<Id>,
    pub level: Option<u32>,
    /// As a formula would name it.
    pub label: String,
}

impl Content {
    /// With its table.
    pub fn find_row(&self, id: Id) -> Option<(&Table, &TableRow)> {
        self.table_of(id).and_then(|table| Some((table, table.row(id)?)))
    }

    /// With its table.
    pub fn find_column(&self, id: Id) -> Option<(&Table, &Column)> {
        self.table_of(id).and_then(|table| Some((table, table.column(id)?)))
    }

    /// A field as a REF names it: `crit_damage`, `monsters.wolf.hp`, `xp.growth`, `xp(12)`.
    pub fn reference(&self, id: Id, field: &str) -> String {
        let Ok(found) = self.find(id) else { return id.to_string() };
        let path = self.path(found);
        match (found, field.split_once('.')) {
            (Found::Thing(Thing::Constant(_)), _) if field == "value" => path,
            (_, Some(("points" | "overrides", level))) => format!("{path}({level})"),
            (Found::Aside(_), Some(("set", slot))) => {
                let set = slot
                    .split_once('.')
                    .and_then(|(id, field)| Some(self.reference(id.parse().ok()?, field)));
                format!("{} in {path}", set.unwrap_or_default())
            }
            (_, Some(("mapping", table))) => {
                let name = table.parse().ok().and_then(|table| self.name_of(table));
                format!("{path}.mapping.{}", name::quote_member(name.unwrap_or(table)))
            }
            (_, Some(("params", param))) => format!("{path}.{}", name::quote_member(param)),
            (Found::Row(table, _), _) => {
                let column = field.parse().ok().and_then(|column| table.column(column));
                format!("{path}.{}", name::quote_member(column.map_or(field, |column| &column.name)))
            }
            _ => format!("{path}.{field}"),
        }
    }

    fn path(&self, found: Found<'_>) -> String {
        match found {
            Found::Project(_) => "project".to_owned(),
            Found::Aside(_) => found.name().to_owned(),
            Found::Thing(thing) => name::quote(thing.name()).into_owned(),
            Found::Row(table, row)
                if row.key.parse::<u32>().is_ok_and(|number| row.key == number.to_string()) =>
            {
                format!("{}[{}]", name::quote(&table.name), row.key)
            }
            Found::Column(table, _) | Found::Row(table, _) => {
                format!("{}.{}", name::quote(&table.name), name::quote_member(found.name()))
            }
        }
    }

    /// The place of a cell, or else of the field's owner.
    pub fn place_of_field(&self, id: Id, field: &str) -> Option<Place> {
        let place = self.place(id)?;
        Some(match field.parse().ok().filter(|_| place.row.is_some()) {
            Some(column) => Place { column: Some(column), label: self.reference(id, field), ..place },
            None => place,
        })
    }

    /// The place of a thing, column or row.
    pub fn place(&self, id: Id) -> Option<Place> {
        let found = self.find(id).ok()?;
        let (thing, column, row) = match found {
            Found::Column(table, _) => (table.id, Some(id), None),
            Found::Row(table, _) => (table.id, None, Some(id)),
            _ => (id, None, None),
        };
        let label = if let Found::Thing(Thing::Target(_) | Thing::Chart(_) | Thing::Profile(_)) = found {
            found.name().to_owned()
        } else {
            self.path(found)
        };
        Some(Place { thing, column, row, level: None, label })
    }
}

impl Project {
    pub(crate) fn place_of(&self, Spot { series, index }: Spot) -> Option<Place> {
        let node = self.catalog.node(series);
        let mut place = self.content.place(if let Node::Column { column, .. } = node {
            *column
        } else {
            node.thing()
        })?;
        match node {
            Node::Setting(id, field)
                if self.scenario(*id).is_some()
                    || self.search(*id).is_some()
                    || self.matchups(*id).is_some() =>
            {
                place.label = self.content.reference(*id, field);
            }
            _ if index == WHOLE => {}
            Node::Column { table, column } => {
                let row = self.content.table(*table)?.slots().at(index)?.id;
                place.row = Some(row);
                place.label = self.content.reference(row, &column.to_string());
            }
            Node::Setting(curve, field) => place.label = self.content.reference(*curve, field),
            Node::Series(curve, series) => {
                let level = self.content.curve(*curve)?.start_level + index;
                let function = FUNCTIONS.iter().find(|function| function.reads == *series)?.name;
                place.level = Some(level);
                place.label = call_text(&place.label, function, &level.to_string());
            }
            Node::Thing(_) | Node::Function(..) | Node::Result(..) | Node::Record(..) => {}
        }
        Some(place)
    }

    /// Records that an error began at this spot, unless it came from another.
    pub(crate) fn began_in(&self, spot: Spot, error: Error) -> Error {
        if error.origin().is_some() {
            return error;
        }
        let error = error.began_in(spot, || self.describe(spot));
        self.slot_of(spot).iter().fold(error, |error, slot| slot.blame(error))
    }

    /// The typed-in field behind a spot, if there is one.
    pub(crate) fn slot_of(&self, Spot { series, index }: Spot) -> Option<Slot> {
        Some(match self.catalog.node(series) {
            Node::Thing(id) => Slot::new(self.content.constant(*id)?.id, "value"),
            Node::Setting(curve, field) => Slot::new(*curve, field),
            Node::Column { table, column } => {
                Slot::new(self.content.table(*table)?.slots().at(index)?.id, column)
            }
            Node::Series(..) | Node::Function(..) | Node::Result(..) | Node::Record(..) => return None,
        })
    }
}

/// `xp(12)` or `xp.total(12)`.
pub(crate) fn call_text(curve: &str, function: &str, argument: &str) -> String {
    if function == Member::CALLED {
        format!("{curve}({argument})")
    } else {
        format!("{curve}.{function}({argument})")
    }
}
