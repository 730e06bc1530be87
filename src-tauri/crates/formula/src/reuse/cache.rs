//! What a workspace keeps of the reusable parts that it has run.

use std::collections::{BTreeMap, HashMap};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use arcstr::ArcStr;

use super::Reusable;
use super::index::Index;
use super::search::Search;
use crate::eval::Machine;
use crate::explain::Observer;
use crate::{Distribution, Error, Estimated, Handle, List, Row, Spot, Value, limits};

type Outcome = Result<Value, Error>;

/// A result that took less work than this is quicker to work out again.
const WORTH_KEEPING: u64 = 100;

/// A list of up to so many items is known by them, since one that is written out is made anew in each run.
const SHORT_LIST: usize = 64;

/// Fewer items than this need no index.
const FEWEST_INDEXED: usize = 16;

/// The work for each item that searches must have taken before an index is built: about what building takes.
const WORK_BEFORE_INDEX: u64 = 16;

/// A value in a form that can be hashed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Number(u64),
    Boolean(bool),
    Text(ArcStr),
    /// A blank, whichever cell it came from.
    Blank,
    Row(Row),
    Thing(Handle),
    Formula(Spot),
    Record(u32, ArcStr),
    Items(Vec<Key>),
    List(SameList),
    Distribution(SameDistribution),
    /// No value: what should have given one failed.
    Missing,
    /// Follows inputs of which one rests on an estimate.
    Estimate,
}

#[derive(Clone, Debug)]
pub(super) struct SameList(List);

impl PartialEq for SameList {
    fn eq(&self, other: &Self) -> bool {
        self.0.address() == other.0.address()
    }
}

impl Eq for SameList {}

impl Hash for SameList {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.address().hash(hasher);
    }
}

#[derive(Clone, Debug)]
pub(super) struct SameDistribution(Arc<Distribution>);

impl PartialEq for SameDistribution {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for SameDistribution {}

impl Hash for SameDistribution {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Arc::as_ptr(&self.0).hash(hasher);
    }
}

impl Key {
    pub fn number(number: f64) -> Self {
        Self::Number((number + 0.0).to_bits())
    }

    pub fn of(value: &Value) -> Self {
        match value {
            Value::Number(number) => Self::number(*number),
            Value::Boolean(truth) => Self::Boolean(*truth),
            Value::Text(text) => Self::Text(text.clone()),
            Value::Blank(_) => Self::Blank,
            Value::Row(row) => Self::Row(*row),
            Value::Table(handle) | Value::Object(handle) => Self::Thing(*handle),
            Value::Formula(cell) => Self::Formula(*cell),
            Value::Record(record, name) => Self::Record(*record, name.clone()),
            Value::List(list) if value.weight() <= SHORT_LIST && !holds_blank(value) => {
                Self::Items(list.items().iter().map(Self::of).collect())
            }
            Value::List(list) => Self::List(SameList(list.clone())),
            Value::Distribution(it) => Self::Distribution(SameDistribution(it.clone())),
        }
    }

    /// About how many numbers' worth of memory it holds on to.
    fn weight(&self) -> usize {
        match self {
            Self::Text(text) => 1 + text.len() / 16,
            Self::Items(items) => items.len(),
            Self::List(SameList(list)) => list.items().len(),
            Self::Distribution(SameDistribution(it)) => it.size(),
            _ => 1,
        }
    }
}

fn holds_blank(value: &Value) -> bool {
    match value {
        Value::List(list) => list.items().iter().any(holds_blank),
        other => matches!(other, Value::Blank(_)),
    }
}

/// It is right for one world only, whose values may be filled in but not changed.
#[derive(Debug, Default)]
pub(crate) struct Cache {
    /// By their addresses.
    parts: BTreeMap<usize, Kept>,
    weight: usize,
}

#[derive(Debug)]
struct Kept {
    /// Keeps its address from being given to another.
    _part: Arc<Reusable>,
    /// By the values of the inputs.
    results: HashMap<Vec<Key>, (Outcome, Option<Estimated>)>,
    /// By the table or list.
    searched: HashMap<Key, Searched>,
}

#[derive(Debug, Default)]
struct Searched {
    /// The work spent so far on searches that went through all the items.
    work: u64,
    /// One for each mix of kinds that the wanted values have had.
    indexes: Vec<Arc<Index>>,
}

impl Cache {
    fn of(&mut self, part: &Arc<Reusable>) -> &mut Kept {
        let new = || Kept { _part: Arc::clone(part), results: HashMap::new(), searched: HashMap::new() };
        self.parts.entry(Arc::as_ptr(part).addr()).or_insert_with(new)
    }

    /// Says whether there is room for so much more, and counts it if there is.
    fn takes(&mut self, weight: usize) -> bool {
        let has_room = self.weight + weight <= limits::LIST_ITEMS;
        self.weight += if has_room { weight } else { 0 };
        has_room
    }
}

impl<O: Observer> Machine<'_, O> {
    pub(crate) fn reused(&mut self, part: &Arc<Reusable>) -> Outcome {
        if !self.may_reuse(part.may_draw) {
            return self.compute(&part.node);
        }
        let (inputs, given): (Vec<Key>, _) = Estimated::isolate(|| {
            part.inputs
                .iter()
                .map(|input| self.value(input).map_or(Key::Missing, |it| Key::of(&it)))
                .collect()
        });
        // Another row's equal inputs may be exact, so these must not leave their mark on a result that is kept.
        let inputs: Vec<Key> = inputs.into_iter().chain(given.map(|_| Key::Estimate)).collect();
        let hashed = inputs.iter().map(|it| if let Key::List(_) = it { 1 } else { it.weight() as u64 });
        self.spend(4 + 2 * hashed.sum::<u64>(), part.node.span)?;
        if let Some((result, estimated)) = self.workspace.cache.of(part).results.get(&inputs) {
            let (result, estimated) = (result.clone(), *estimated);
            estimated.into_iter().for_each(Estimated::note);
            return result;
        }
        let before = self.workspace.work_left();
        let (result, estimated) = Estimated::watch(|| match &part.search {
            Some(search) => self.searched(part, search),
            None => self.compute(&part.node),
        });
        if before - self.workspace.work_left() >= WORTH_KEEPING && self.suits_others(&inputs, &result) {
            let cache = &mut self.workspace.cache;
            let weight =
                8 + inputs.iter().map(Key::weight).sum::<usize>() + result.as_ref().map_or(1, Value::weight);
            if cache.of(part).results.is_empty() || cache.takes(weight) {
                cache.of(part).results.insert(inputs, (result.clone(), estimated));
            }
        }
        result
    }

    /// An error or a blank names its cell, which the key of a blank or failed input does not.
    fn suits_others(&self, inputs: &[Key], result: &Outcome) -> bool {
        let is_nameless = inputs.iter().any(|input| matches!(input, Key::Blank | Key::Missing));
        match result {
            Ok(value) => !is_nameless || !holds_blank(value),
            Err(error) => !is_nameless && error.is_lasting(),
        }
    }

    fn searched(&mut self, part: &Arc<Reusable>, search: &Search) -> Outcome {
        let (source, count) = match self.value(&search.turn.source) {
            Ok(source @ Value::Table(table)) => (source, self.world.rows(table).len()),
            Ok(Value::List(list)) => (Value::List(list.clone()), list.items().len()),
            _ => return self.compute(&part.node),
        };
        let (key, cache) = (Key::of(&source), &mut self.workspace.cache);
        let searched = &cache.of(part).searched;
        let work = searched.get(&key).map(|it| it.work);
        if count < FEWEST_INDEXED || (work.is_none() && !searched.is_empty() && !cache.takes(key.weight())) {
            return self.compute(&part.node);
        }
        let is_due = work.is_some_and(|work| work >= WORK_BEFORE_INDEX * count as u64);
        let Some(wanted) = is_due.then(|| self.wanted(search)).flatten() else {
            let before = self.workspace.work_left();
            let result = self.compute(&part.node);
            let work = before - self.workspace.work_left();
            self.workspace.cache.of(part).searched.entry(key).or_default().work += work;
            return result;
        };
        let known = &self.workspace.cache.of(part).searched.entry(key.clone()).or_default().indexes;
        let index = match known.iter().find(|index| index.suits(&wanted)) {
            Some(index) => Arc::clone(index),
            None => {
                let index = Arc::new(self.build_index(search, &source, &wanted)?);
                self.workspace
                    .cache
                    .of(part)
                    .searched
                    .entry(key)
                    .or_default()
                    .indexes
                    .push(Arc::clone(&index));
                index
            }
        };
        self.look_up(&part.node, search, &index, &wanted)
    }
}
