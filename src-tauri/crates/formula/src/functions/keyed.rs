//! Choosing, sorting and grouping the items of a comprehension by what its formula gives for each.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::{Body, Function, identity, number, wrong_kind};
use crate::error::Fault;
use crate::{Shape, Value, World, name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ByKey {
    Highest,
    Lowest,
    Sort,
    Group,
}

pub(super) static ALL: &[Function] = &[
    Function {
        name: "argmax",
        parameters: "number for item in items",
        help: "The first item with the highest number. Of a plain list, the place of its highest.",
        example: ("argmax(m.hp for m in monsters)", "bear"),
        least: 1,
        most: 1,
        body: Body::ByKey(ByKey::Highest),
    },
    Function {
        name: "argmin",
        parameters: "number for item in items",
        help: "The first item with the lowest number. Of a plain list, the place of its lowest.",
        example: ("argmin(abs(m.hp - 70) for m in monsters).kind", "undead"),
        least: 1,
        most: 1,
        body: Body::ByKey(ByKey::Lowest),
    },
    Function {
        name: "sort_by",
        parameters: "key for item in items",
        help: "The items from the lowest key up; ties keep their order. A key is a number, a text, or a list of keys.",
        example: ("sort_by(-m.hp for m in monsters)", "[bear, ghoul, wolf]"),
        least: 1,
        most: 1,
        body: Body::ByKey(ByKey::Sort),
    },
    Function {
        name: "group_by",
        parameters: "key for item in items",
        help: "A list of the items for each different key, in the order in which the keys first come.",
        example: ("[sum(m.hp for m in g) for g in group_by(m.kind for m in monsters)]", "[160, 75]"),
        least: 1,
        most: 1,
        body: Body::ByKey(ByKey::Group),
    },
];

impl ByKey {
    /// The shape of its result, given that of an item.
    pub fn shape(self, item: Shape) -> Shape {
        match (self, item) {
            (Self::Highest | Self::Lowest, Shape::Row(_) | Shape::Rows(_)) => item,
            (Self::Highest | Self::Lowest, _) => Shape::Unknown,
            (Self::Sort, _) => item.listed(),
            (Self::Group, _) => item.listed().listed(),
        }
    }

    /// Takes each key with its item.
    pub fn apply(self, pairs: Vec<(Value, Value)>, world: &dyn World) -> Result<Value, Fault> {
        match self {
            Self::Highest => lowest(pairs, -1.0, world)?.ok_or(Fault::NoItems("argmax")),
            Self::Lowest => lowest(pairs, 1.0, world)?.ok_or(Fault::NoItems("argmin")),
            Self::Sort => sorted(pairs, world),
            Self::Group => grouped(pairs, world),
        }
    }
}

fn lowest(pairs: Vec<(Value, Value)>, sign: f64, world: &dyn World) -> Result<Option<Value>, Fault> {
    let mut best: Option<(f64, Value)> = None;
    for (key, item) in pairs {
        let key = sign * world.arithmetic().rank(number(&key, world)?);
        if best.as_ref().is_none_or(|(lowest, _)| key < *lowest) {
            best = Some((key, item));
        }
    }
    Ok(best.map(|(_, item)| item))
}

#[derive(PartialEq, PartialOrd)]
enum SortKey {
    Truth(bool),
    Number(f64),
    Text(String),
    List(Vec<SortKey>),
}

impl SortKey {
    fn of(value: &Value, world: &dyn World) -> Result<Self, Fault> {
        Ok(match value {
            Value::Boolean(truth) => Self::Truth(*truth),
            Value::Number(number) => Self::Number(world.arithmetic().rank(*number)),
            Value::Text(_) | Value::Row(_) => Self::Text(name::fold(&value.words(world)).into_owned()),
            Value::List(list) => {
                Self::List(list.items().iter().map(|item| Self::of(item, world)).collect::<Result<_, _>>()?)
            }
            other => return Err(wrong_kind("a number or a text to sort by", other, world)),
        })
    }
}

fn sorted(pairs: Vec<(Value, Value)>, world: &dyn World) -> Result<Value, Fault> {
    let kind = pairs.first().map_or("", |(key, _)| key.kind());
    let keyed = pairs.into_iter().map(|(key, item)| match SortKey::of(&key, world)? {
        _ if key.kind() != kind => Err(wrong_kind(kind, &key, world)),
        key => Ok((key, item)),
    });
    let mut keyed: Vec<(SortKey, Value)> = keyed.collect::<Result<_, _>>()?;
    keyed.sort_by(|(a, _), (b, _)| a.partial_cmp(b).unwrap_or(Ordering::Equal));
    Value::checked_list(keyed.into_iter().map(|(_, item)| item).collect())
}

fn grouped(pairs: Vec<(Value, Value)>, world: &dyn World) -> Result<Value, Fault> {
    let (mut groups, mut places) = (Vec::<Vec<Value>>::new(), HashMap::new());
    for (key, item) in pairs {
        let place = *places.entry(identity(&key, world)).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    Value::checked_list(groups.into_iter().map(Value::checked_list).collect::<Result<_, _>>()?)
}
