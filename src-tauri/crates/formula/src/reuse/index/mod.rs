//! The items of a table or list, grouped and sorted by the keys of a search.
//!
//! An index only rules out items for which the filter is sure to be false. An item whose key fails, or is of an
//! unexpected kind, is irregular: it is tested as written in every search, and so gives the error that it would.

mod lookup;

use std::collections::HashMap;
use std::mem::discriminant;
use std::ops::Range;
use std::sync::Arc;

use super::cache::Key;
use super::search::{Condition, Role, Search};
use super::summary::{Aggregate, Entry, Summary};
use crate::eval::Machine;
use crate::explain::Observer;
use crate::syntax::Comparison;
use crate::{Arithmetic, Error, Estimated, Row, Value, World, name};

/// The work of filing one item.
const FILING_WORK: u64 = 20;

/// The items that a loop takes instead of all its source's.
pub(crate) struct Selection {
    items: Arc<[Value]>,
    places: Arc<[u32]>,
}

impl Selection {
    pub fn items(&self) -> impl Iterator<Item = Value> {
        self.places.iter().map(|place| self.items[*place as usize].clone())
    }
}

#[derive(Debug)]
pub(super) struct Index {
    items: Arc<[Value]>,
    /// One for each comparison.
    columns: Vec<Column>,
    groups: HashMap<Vec<Key>, Group>,
    /// Those whose group is not known.
    irregular: Vec<u32>,
    /// Where each row stands in its sorted group, if a search leaves one out. `None` for a list, which may repeat it.
    positions: Option<HashMap<Row, usize>>,
    /// Among the keys.
    estimated: Option<Estimated>,
}

/// What is known of one comparison's keys.
#[derive(Debug)]
struct Column {
    /// It was built for wanted values of this one's kind.
    wanted: Value,
    /// The first that is not blank. All regular keys are of its kind, or blank.
    sample: Option<Value>,
    /// The different numbers that group items, rising, each with the first of the run that it equals on paper.
    numbers: Vec<(f64, f64)>,
}

#[derive(Debug, Default)]
struct Group {
    /// In order, with the irregular ones.
    places: Arc<[u32]>,
    irregular: Vec<u32>,
    sorted: Vec<Entry>,
    summary: Summary,
    /// Among what the summary was made of.
    estimated: Option<Estimated>,
}

enum Filed {
    RuledOut,
    Regular,
    Irregular,
}

/// The key that `value` shares with those values of `other`'s kind which it equals.
fn match_key(value: &Value, other: &Value, world: &dyn World) -> Option<Key> {
    let folded = |text: &str| Key::Text(name::fold(text).as_ref().into());
    Some(match (value, other) {
        (Value::Blank(_), _) => Key::Blank,
        (_, Value::Blank(_)) => Key::Missing,
        (Value::Row(row), Value::Text(_) | Value::Number(_)) => folded(world.key_of(*row)),
        (Value::Text(_) | Value::Number(_), Value::Row(_)) => folded(&value.key()?),
        (Value::Number(_) | Value::Text(_) | Value::Boolean(_) | Value::Row(_), _)
            if discriminant(value) == discriminant(other) =>
        {
            Key::of(value)
        }
        _ => return None,
    })
}

/// The comparisons of a search, each with its role.
fn comparisons(search: &Search) -> impl Iterator<Item = (Comparison, Role)> {
    search.conditions.iter().filter_map(|it| match it {
        Condition::Compared { comparison, role, .. } => Some((*comparison, *role)),
        Condition::Fixed(_) => None,
    })
}

/// Of rising numbers, those that stand in a relation to `wanted`.
fn stretch<T>(
    items: &[T],
    number: impl Fn(&T) -> f64,
    comparison: Comparison,
    wanted: f64,
    arithmetic: Arithmetic,
) -> Range<usize> {
    let under = || items.partition_point(|it| arithmetic.less(number(it), wanted));
    let up_to = || items.partition_point(|it| !arithmetic.less(wanted, number(it)));
    match comparison {
        Comparison::Less => 0..under(),
        Comparison::AtMost => 0..up_to(),
        Comparison::Greater => up_to()..items.len(),
        Comparison::AtLeast => under()..items.len(),
        Comparison::Equal => under()..up_to(),
        Comparison::Unequal => 0..items.len(),
    }
}

impl Column {
    /// Gives numbers that are equal on paper one key.
    fn merge_numbers(&mut self, keys: Vec<&mut Key>, arithmetic: Arithmetic) {
        let number = |key: &Key| if let Key::Number(bits) = key { Some(f64::from_bits(*bits)) } else { None };
        let mut numbers: Vec<f64> = keys.iter().filter_map(|key| number(key)).collect();
        numbers.sort_unstable_by(f64::total_cmp);
        numbers.dedup();
        let runs = numbers.chunk_by(|a, b| arithmetic.equal(*a, *b));
        self.numbers = runs.flat_map(|run| run.iter().map(|it| (*it, run[0]))).collect();
        for key in keys.into_iter().filter(|_| !self.numbers.is_empty()) {
            if let Some(own) = number(key) {
                *key = Key::number(self.numbers[self.numbers.partition_point(|it| it.0 < own)].1);
            }
        }
    }

    /// `None` if no one group holds just the items that equal it.
    fn group_of(&self, wanted: &Value, world: &dyn World) -> Option<Key> {
        let key = match_key(wanted, self.sample.as_ref().unwrap_or(wanted), world)?;
        let Key::Number(bits) = key else { return Some(key) };
        let equal =
            stretch(&self.numbers, |it| it.0, Comparison::Equal, f64::from_bits(bits), world.arithmetic());
        let Some(&(lowest, run)) = self.numbers[equal.clone()].first() else { return Some(Key::Missing) };
        let is_in_run = |at: usize| self.numbers.get(at).is_some_and(|it| it.1 == run);
        (lowest == run && is_in_run(equal.end - 1) && !is_in_run(equal.end)).then(|| Key::number(run))
    }
}

impl Index {
    /// What is left of a stretch of a group when a row is taken out.
    fn without(&self, excluded: &Value, group: &Group, stretch: Range<usize>) -> Option<[Range<usize>; 2]> {
        let Value::Row(row) = excluded else { return None };
        let is_there =
            |at: &&usize| stretch.contains(at) && self.items[group.sorted[**at].place as usize] == *excluded;
        Some(match self.positions.as_ref()?.get(row).filter(is_there) {
            Some(&at) => [stretch.start..at, at + 1..stretch.end],
            None => [stretch, 0..0],
        })
    }

    pub fn suits(&self, wanted: &[Value]) -> bool {
        self.columns.iter().zip(wanted).all(|(column, it)| discriminant(&column.wanted) == discriminant(it))
    }
}

impl<O: Observer> Machine<'_, O> {
    pub(super) fn build_index(
        &mut self,
        search: &Search,
        source: &Value,
        wanted: &[Value],
    ) -> Result<Index, Error> {
        let items: Arc<[Value]> = match source {
            &Value::Table(table) => Value::rows(self.world, table).collect(),
            Value::List(list) => list.items().into(),
            _ => Arc::default(),
        };
        let column = |wanted: &Value| Column { wanted: wanted.clone(), sample: None, numbers: Vec::new() };
        let mut columns: Vec<Column> = wanted.iter().map(column).collect();
        let width = comparisons(search).filter(|it| it.1 == Role::Groups).count();
        // `keys` has `width` of them for each of `filed`.
        let (mut filed, mut keys, mut irregular) = (Vec::new(), Vec::new(), Vec::new());
        let (outcome, estimated) = Estimated::isolate(|| {
            (0..).zip(items.iter()).try_for_each(|(place, item)| {
                self.spend(search.turn.cost + FILING_WORK, search.turn.source.span)?;
                self.workspace.locals[self.base + search.turn.local] = item.clone();
                let mut entry = Entry { place, ..Entry::default() };
                match self.file(search, &mut columns, &mut keys, &mut entry).unwrap_or(Filed::Irregular) {
                    Filed::RuledOut => {}
                    Filed::Irregular if keys.len() < (filed.len() + 1) * width => irregular.push(place),
                    sort => filed.push((entry, matches!(sort, Filed::Regular))),
                }
                keys.truncate(filed.len() * width);
                Ok::<_, Error>(())
            })
        });
        outcome?;
        let arithmetic = self.world.arithmetic();
        let grouping = columns.iter_mut().zip(comparisons(search)).filter(|(_, it)| it.1 == Role::Groups);
        for (at, (column, _)) in grouping.enumerate() {
            column.merge_numbers(keys.iter_mut().skip(at).step_by(width).collect(), arithmetic);
        }
        let mut members: HashMap<&[Key], Vec<(Entry, bool)>> = HashMap::new();
        for (at, member) in filed.into_iter().enumerate() {
            members.entry(&keys[at * width..][..width]).or_default().push(member);
        }
        let groups =
            members.into_iter().map(|(key, all)| (key.to_vec(), Group::of(&all, search, arithmetic)));
        let groups: HashMap<Vec<Key>, Group> = groups.collect();
        let excludes =
            matches!(source, Value::Table(_)) && comparisons(search).any(|it| it.1 == Role::Excludes);
        let position = |(at, entry): (usize, &Entry)| {
            if let Value::Row(row) = items[entry.place as usize] { Some((row, at)) } else { None }
        };
        let positions =
            groups.values().flat_map(|group| group.sorted.iter().enumerate().filter_map(position));
        let positions = excludes.then(|| positions.collect());
        Ok(Index { items, columns, groups, irregular, positions, estimated })
    }

    /// Works out the keys of the loop's item, up to the first that fails.
    fn file(
        &mut self,
        search: &Search,
        columns: &mut [Column],
        keys: &mut Vec<Key>,
        entry: &mut Entry,
    ) -> Option<Filed> {
        let mut columns = columns.iter_mut();
        for condition in &search.conditions {
            let (key, comparison, role) = match condition {
                Condition::Fixed(test) if self.truth(test).ok()? => continue,
                Condition::Fixed(_) => return Some(Filed::RuledOut),
                Condition::Compared { key, comparison, role, .. } => {
                    (self.value(key).ok()?, comparison, *role)
                }
            };
            let column = columns.next()?;
            if comparison.is_of_order() {
                let number = key.number()?;
                entry.key = if role == Role::Sorts { number } else { entry.key };
                continue;
            }
            let matched = match_key(&key, &column.wanted, self.world)?;
            if !matches!(matched, Key::Blank | Key::Missing) {
                let kind = discriminant(&key);
                (discriminant(column.sample.get_or_insert(key)) == kind).then_some(())?;
            }
            keys.extend((role == Role::Groups).then_some(matched));
        }
        if let Some(aggregate) = search.aggregate.filter(|it| !it.is_by_place()) {
            let (value, estimated) = Estimated::isolate(|| self.value(&search.item));
            entry.number = value.ok()?.number().or((aggregate == Aggregate::Count).then_some(0.0))?;
            entry.estimated = estimated;
        }
        Some(Filed::Regular)
    }
}

impl Group {
    /// Each member comes with whether it is regular.
    fn of(members: &[(Entry, bool)], search: &Search, arithmetic: Arithmetic) -> Self {
        let mut sorted: Vec<Entry> = members.iter().filter(|it| it.1).map(|it| it.0).collect();
        sorted.sort_by(|a, b| a.key.total_cmp(&b.key));
        Self {
            places: members.iter().map(|it| it.0.place).collect(),
            irregular: members.iter().filter(|it| !it.1).map(|it| it.0.place).collect(),
            summary: search.aggregate.map(|it| Summary::of(it, &sorted, arithmetic)).unwrap_or_default(),
            estimated: members.iter().find_map(|it| it.0.estimated),
            sorted,
        }
    }
}
