//! An enum's labels, which cells hold as text, and which are told apart by their numbers.

use std::collections::{BTreeMap, HashMap};

use prumo_formula::name;
use prumo_model::{Content, Draft, Id, Kind, Label, ModelError};

use super::conflict::{ConflictKind, Referee};
use super::values::merge_lists;
use super::version::{Head, Three, Version};

/// For each column, the new names of its labels by number.
pub(super) type Renames = BTreeMap<Id, HashMap<u32, String>>;

pub(super) fn of(content: &Content, column: Id) -> &[Label] {
    content.table_of(column).and_then(|table| table.column(column)).map_or(&[], |column| &column.labels)
}

pub(super) fn settle_names(
    versions: &Three<Version>,
    staying: &[Head],
    referee: &mut Referee<'_>,
) -> Renames {
    let mut renames = Renames::new();
    for head in staying.iter().filter(|head| head.kind == Kind::Column) {
        let lists = versions.map(|version| of(&version.project, head.id));
        for old in lists.base {
            let names = lists
                .map(|list| list.iter().find(|label| label.number == old.number).unwrap_or(old).name.clone());
            let key = || format!("{} label {}", head.id, old.number);
            let side = referee.agreed(&names, PartialEq::eq, key).unwrap_or_else(|| {
                let place = format!("The label {} of {}", old.name, versions.base.label(head.id));
                referee.decide(ConflictKind::Value, key(), place, names.clone())
            });
            if *names.side(side) != old.name {
                renames.entry(head.id).or_default().insert(old.number, names.side(side).clone());
            }
        }
    }
    renames
}

pub(super) fn apply_names(draft: &mut Draft<'_>, renames: &Renames) -> Result<(), ModelError> {
    for (column, names) in renames {
        let old = of(draft.content(), *column).to_vec();
        let mut labels: Vec<(Option<&str>, &str)> = Vec::new();
        for label in &old {
            let new = names.get(&label.number).unwrap_or(&label.name);
            labels.push((Some(&label.name), new));
        }
        // A label that was added under the name that another one gets is that one.
        let is_renamed = |(old, new): &(Option<&str>, &str)| *old != Some(*new);
        let renamed: Vec<_> = labels.iter().copied().filter(is_renamed).collect();
        labels
            .retain(|label| renamed.iter().find(|it| name::same(it.1, label.1)).is_none_or(|it| it == label));
        if !renamed.is_empty() {
            draft.set_labels(*column, &labels)?;
        }
    }
    Ok(())
}

/// Once their names agree. A label that they added gives way if we gave its number to another.
pub(super) fn merge(lists: &Three<&[Label]>, place: &str, notes: &mut Vec<String>) -> Vec<Label> {
    let names = merge_lists(&lists.map(|list| list.iter().map(|label| name::fold(&label.name)).collect()));
    let find =
        |list: &[Label], wanted: &str| list.iter().find(|label| name::same(&label.name, wanted)).cloned();
    let all = [lists.base, lists.ours, lists.theirs].concat();
    let mut fresh = all.iter().map(|label| label.number.saturating_add(1)).max().unwrap_or(0)..;
    let label = |wanted: &str| {
        find(lists.ours, wanted).or_else(|| {
            let mut label = find(lists.theirs, wanted)?;
            if lists.ours.iter().any(|ours| ours.number == label.number) {
                let old = std::mem::replace(&mut label.number, fresh.next()?);
                notes.push(format!(
                    "Both sides added a label to {place} with the number {old}. Their {} is now exported as {}.",
                    label.name, label.number
                ));
            }
            Some(label)
        })
    };
    names.iter().map(AsRef::as_ref).filter_map(label).collect()
}
