//! Finds the items of a list again after the engine has inserted, removed, moved or changed some.

use std::collections::{HashMap, VecDeque};

use prumo_model::Json;

use crate::renames::in_same_place;

/// The index in `new` of each item of `old`: by all its values, then by one that no other item has, then by its place.
pub(super) fn places(old: &[Json], new: &[Json]) -> Vec<Option<usize>> {
    let mut places: Vec<Option<usize>> =
        (0..old.len()).map(|at| (new.get(at) == Some(&old[at])).then_some(at)).collect();
    let mut free: HashMap<&Json, VecDeque<usize>> = HashMap::new();
    for (at, item) in new.iter().enumerate().filter(|(at, item)| old.get(*at) != Some(item)) {
        free.entry(item).or_default().push_back(at);
    }
    for (item, place) in old.iter().zip(&mut places).filter(|(_, it)| it.is_none()) {
        *place = free.get_mut(item).and_then(VecDeque::pop_front);
    }

    // Words and references name an item. Numbers get tuned, so they count only where there is nothing else to go by.
    let has_names = old.iter().flat_map(fields).any(|(_, value)| value.is_string());
    let has_moved =
        old.len() != new.len() || (0..).zip(&places).any(|(at, it)| it.is_some_and(|it| it != at));
    let (ours, theirs) = (holders(old), holders(new));
    let mut is_free = vec![false; new.len()];
    free.into_values().flatten().for_each(|at| is_free[at] = true);
    for (item, place) in old.iter().zip(&mut places).filter(|(_, it)| it.is_none()) {
        let mut marks = fields(item).filter(|it| if has_names { it.1.is_string() } else { has_moved });
        *place = marks.find_map(|it| ours[&it].and(*theirs.get(&it)?).filter(|at| is_free[*at]));
        place.iter().for_each(|at| is_free[*at] = false);
    }
    in_same_place(&places, new.len()).into_iter().for_each(|(old, new)| places[old] = Some(new));
    places
}

fn fields(item: &Json) -> impl Iterator<Item = (&String, &Json)> {
    item.as_object().into_iter().flatten()
}

/// The item that has each field's value, or `None` if several have.
fn holders(items: &[Json]) -> HashMap<(&String, &Json), Option<usize>> {
    let mut holders = HashMap::new();
    for (at, item) in items.iter().enumerate() {
        fields(item).for_each(|it| _ = holders.entry(it).and_modify(|only| *only = None).or_insert(Some(at)));
    }
    holders
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    fn places(old: Value, new: Value) -> Value {
        json!(super::places(old.as_array().unwrap(), new.as_array().unwrap()))
    }

    #[test]
    fn an_item_is_found_by_its_values_before_its_place() {
        let item = |name: &str, odds: u32| json!({"name": name, "kind": "common", "odds": odds});
        let old = || json!([item("dust", 5), item("thorn", 1)]);
        assert_eq!(places(old(), json!([item("thorn", 1)])), json!([null, 0]));
        assert_eq!(places(old(), json!([item("thorn", 2), item("ore", 5)])), json!([null, 0]));
        assert_eq!(places(old(), json!([item("ore", 3), item("thorn", 2), item("dust", 6)])), json!([2, 1]));
        assert_eq!(places(old(), json!([item("ash", 4), item("thorn", 1)])), json!([0, 1]));

        let tier = |level: u32, hp: u32| json!({"level": level, "hp": hp});
        let old = || json!([tier(1, 10), tier(2, 20)]);
        assert_eq!(places(old(), json!([tier(1, 20), tier(2, 30)])), json!([0, 1]));
        assert_eq!(places(old(), json!([tier(2, 25)])), json!([null, 0]));
    }
}
