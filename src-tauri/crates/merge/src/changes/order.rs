//! The fewest moves that explain a new order.

use std::collections::HashMap;

use prumo_model::Id;

use super::pairs::{Pairs, Siblings};

/// Those that moved, by their new id, each with its old place.
pub(super) fn moved(pairs: &Pairs<'_>, siblings: &Siblings) -> HashMap<Id, usize> {
    let places: HashMap<Id, usize> = siblings.old.iter().copied().zip(0..).collect();
    let kept: Vec<(Id, usize)> =
        siblings.new.iter().filter_map(|id| Some((*id, *places.get(&pairs.old_of(*id)?)?))).collect();
    if kept.is_sorted_by_key(|(_, from)| *from) {
        return HashMap::new();
    }
    let mut moved: HashMap<Id, usize> = kept.iter().copied().collect();
    for at in longest_rise(&kept) {
        moved.remove(&kept[at].0);
    }
    // Either of two swapped neighbours explains the order. The stored positions tell which one was dragged.
    let is_dragged =
        |(id, _): &(Id, usize)| pairs.old.value(*id, "position") != pairs.new.value(*id, "position");
    let dragged: HashMap<Id, usize> = kept.iter().copied().filter(is_dragged).collect();
    if dragged.len() == moved.len() { dragged } else { moved }
}

/// The indexes of a longest run of rising places, not necessarily next to each other.
fn longest_rise(items: &[(Id, usize)]) -> impl Iterator<Item = usize> {
    let (mut ends, mut before) = (Vec::<usize>::new(), Vec::with_capacity(items.len()));
    for (at, (_, place)) in items.iter().enumerate() {
        let length = ends.partition_point(|end| items[*end].1 < *place);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = at,
            None => ends.push(at),
        }
    }
    std::iter::successors(ends.last().copied(), move |at| before[*at])
}
