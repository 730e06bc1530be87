//! What each thing, column and row is called in the merged project.

use std::collections::{HashMap, HashSet};

use prumo_formula::name;
use prumo_model::{Draft, Id, Kind, ModelError};

use super::conflict::{ConflictKind, Referee, Side};
use super::version::{Address, Head, Three, Version};
use crate::changes::row_text;

pub(super) type Names = HashMap<Id, String>;

pub(super) fn settle(versions: &Three<Version>, staying: &[Head], referee: &mut Referee<'_>) -> Names {
    let named = staying.iter().filter(|head| head.kind != Kind::Project && head.kind.has_name());
    let mut names: Names = named.clone().map(|head| (head.id, own_name(versions, head, referee))).collect();
    let mut holders: HashMap<Address, &Head> = HashMap::new();
    let mut clashes = Vec::new();
    for head in named {
        clashes.extend(holders.insert(head.address(&names[&head.id]), head).map(|other| (other, head)));
    }
    let mut taken: HashSet<Address> = holders.into_keys().collect();
    let mut last_numbers: HashMap<Id, u32> = HashMap::new();
    for (first, second) in clashes {
        // Each side's names are unique, so one of the two has its name from us, and the other from them.
        let is_ours = versions.ours.head(first.id).is_some_and(|head| head.name == names[&first.id]);
        let (our, their) = if is_ours { (first, second) } else { (second, first) };
        let is_keyless = has_made_up_key(&versions.theirs, their);
        let winner = if is_keyless { Side::Ours } else { contest(versions, our, their, referee) };
        let (loser, whose) = if winner == Side::Ours { (their, "Their") } else { (our, "Our") };
        let old = &names[&loser.id];
        let new = free_name(old, loser.kind, last_numbers.entry(loser.parent).or_default(), |name| {
            taken.contains(&loser.address(name))
        });
        if !is_keyless {
            referee.notes.push(format!("{whose} {} {old} is kept as {new}.", loser.kind));
        }
        taken.insert(loser.address(&new));
        names.insert(loser.id, new);
    }
    names
}

fn own_name(versions: &Three<Version>, head: &Head, referee: &mut Referee<'_>) -> String {
    let names = versions.map(|version| version.head(head.id).map(|head| head.name.as_str()));
    if names.ours.is_none() || names.theirs.is_none() {
        return head.name.clone();
    }
    let key = || format!("{} name", head.id);
    let side = referee.agreed(&names, PartialEq::eq, key).unwrap_or_else(|| {
        let named = if versions.base.has(head.id) { &versions.base } else { &versions.ours };
        let texts = names.map(|name| name.unwrap_or_default().to_owned());
        let place = format!("The name of {}", named.label(head.id));
        referee.decide(ConflictKind::Value, key(), place, texts)
    });
    names.side(side).unwrap_or_default().to_owned()
}

/// Nobody chose the key of a child row or a playtest record with no key column, so nobody is asked about it.
fn has_made_up_key(version: &Version, head: &Head) -> bool {
    let table = version.project.table(head.parent).filter(|_| head.kind == Kind::Row);
    table.is_some_and(|table| (table.parent_column.is_some() || table.observed) && table.key_column.is_none())
}

fn contest(versions: &Three<Version>, our: &Head, their: &Head, referee: &mut Referee<'_>) -> Side {
    let deed = |version: &Version, head: &Head| match versions.base.head(head.id) {
        Some(old) if version.head(head.id).is_some_and(|it| it.name == old.name) => {
            format!("kept the {}", head.kind)
        }
        Some(old) => format!("renamed {} to it", old.name),
        None if head.kind == Kind::Row => format!("added a row: {}", row_text(&version.project, head.id)),
        None => format!("added a {}", head.kind),
    };
    let texts =
        Three { base: String::new(), ours: deed(&versions.ours, our), theirs: deed(&versions.theirs, their) };
    referee.decide(
        ConflictKind::SameName,
        format!("{} {}", our.id, their.id),
        versions.ours.label(our.id),
        texts,
    )
}

/// A key that is a number stays one. `last` is the number that was last given in its table.
fn free_name(name: &str, kind: Kind, last: &mut u32, is_taken: impl Fn(&str) -> bool) -> String {
    let number = name.parse::<u32>().ok().filter(|_| kind == Kind::Row);
    let Some(next) = number.and_then(|it| (it.max(*last)..=u32::MAX).find(|it| !is_taken(&it.to_string())))
    else {
        return name::unused(name, is_taken);
    };
    *last = next;
    next.to_string()
}

pub(super) fn apply(draft: &mut Draft<'_>, version: &Version, names: &Names) -> Result<(), ModelError> {
    for head in &version.heads {
        let Some(new) = names.get(&head.id).filter(|new| draft.content().name_of(head.id) != Some(new))
        else {
            continue;
        };
        // What holds the name is about to be deleted, or is further down this list.
        if let Some(holder) = draft.content().holder(head.kind, head.parent, new).filter(|id| *id != head.id)
        {
            let aside = draft.free_name(head.kind, head.parent, &format!("deleted_{new}"));
            draft.set(holder, "name", aside)?;
        }
        draft.set(head.id, "name", new.as_str())?;
    }
    Ok(())
}
