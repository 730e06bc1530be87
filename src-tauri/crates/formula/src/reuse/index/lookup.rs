//! Answers one search from an index: outright, or by running it on the few items that are left.

use std::sync::Arc;

use super::{Index, Key, Selection, comparisons, stretch};
use crate::eval::Machine;
use crate::explain::Observer;
use crate::program::Node;
use crate::reuse::search::{Condition, Role, Search};
use crate::reuse::summary::Answer;
use crate::{Error, Estimated, Value};

const LOOK_UP_WORK: u64 = 30;

impl<O: Observer> Machine<'_, O> {
    /// What each comparison is looking for now. `None` if one could fail for every item.
    pub(in crate::reuse) fn wanted(&mut self, search: &Search) -> Option<Vec<Value>> {
        let mut values = Vec::new();
        for condition in &search.conditions {
            if let Condition::Compared { comparison, wanted, .. } = condition {
                let is_fit = |value: &Value| !comparison.is_of_order() || value.number().is_some();
                values.push(self.value(wanted).ok().filter(is_fit)?);
            }
        }
        Some(values)
    }

    /// The value of `node`, whose search it is.
    pub(in crate::reuse) fn look_up(
        &mut self,
        node: &Node,
        search: &Search,
        index: &Index,
        wanted: &[Value],
    ) -> Result<Value, Error> {
        self.spend(LOOK_UP_WORK, node.span)?;
        let (world, arithmetic) = (self.world, self.world.arithmetic());
        let with_role =
            |role| comparisons(search).zip(index.columns.iter().zip(wanted)).filter(move |it| it.0.1 == role);
        let key = with_role(Role::Groups).map(|(_, (column, wanted))| column.group_of(wanted, world));
        let Some(key) = key.collect::<Option<Vec<Key>>>() else { return self.compute(node) };
        index.estimated.into_iter().for_each(Estimated::note);
        let run = |this: &mut Self, places: Arc<[u32]>| {
            this.selection = Some(Selection { items: Arc::clone(&index.items), places });
            this.compute(node)
        };
        let Some(group) = index.groups.get(&key) else { return run(self, index.irregular.as_slice().into()) };
        let mut within = 0..group.sorted.len();
        for ((comparison, _), (_, wanted)) in with_role(Role::Sorts) {
            let bound = stretch(
                &group.sorted,
                |it| it.key,
                comparison,
                wanted.number().unwrap_or_default(),
                arithmetic,
            );
            within = within.start.max(bound.start)..within.end.min(bound.end);
        }
        within.end = within.end.max(within.start);
        let with_irregular = |this: &mut Self, places: &mut dyn Iterator<Item = u32>| {
            let mut places: Vec<u32> =
                places.chain(index.irregular.iter().chain(&group.irregular).copied()).collect();
            places.sort();
            places.dedup();
            this.spend(places.len() as u64, node.span).map(|()| Arc::from(places))
        };
        let stretches = match with_role(Role::Excludes).next() {
            Some((_, (_, excluded))) => index.without(excluded, group, within.clone()),
            None => Some([within.clone(), 0..0]),
        };
        let answer =
            search.aggregate.zip(stretches).and_then(|(aggregate, it)| group.summary.over(it, aggregate));
        group.estimated.filter(|_| answer.is_some()).into_iter().for_each(Estimated::note);
        match answer {
            Some(Answer::Item(place)) => {
                let places = with_irregular(self, &mut std::iter::once(place))?;
                return run(self, places);
            }
            Some(Answer::Number(number)) => {
                let irregular = with_irregular(self, &mut std::iter::empty())?;
                self.spend(irregular.len() as u64 * search.turn.cost, node.span)?;
                let counts = |place: &&u32| {
                    self.passes(&search.turn, index.items[**place as usize].clone()) != Ok(false)
                };
                // The first that counts nearly always fails, which settles the result.
                match irregular.iter().find(counts) {
                    Some(place) => drop(run(self, [*place].into())?),
                    None => return Ok(Value::Number(number)),
                }
            }
            None => {}
        }
        // Putting most of a group back in order takes longer than testing the rest.
        let places = match within.len() * 4 >= group.sorted.len().max(1) {
            true if index.irregular.is_empty() => Arc::clone(&group.places),
            true => with_irregular(self, &mut group.places.iter().copied())?,
            false => with_irregular(self, &mut group.sorted[within].iter().map(|it| it.place))?,
        };
        run(self, places)
    }
}
