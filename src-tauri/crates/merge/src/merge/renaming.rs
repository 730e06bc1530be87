//! An old version in today's names, so that a value which is taken from it still means the same.

use std::collections::HashSet;

use prumo_model::{Id, Kind, ModelError, Project};

use super::version::{Head, Version};
use super::{labels, names};

/// Renames in `old` whatever was renamed since, labels too, but for what `keeps` its names.
pub fn with_names_of(
    old: &Project,
    now: &Project,
    keeps: &dyn Fn(Id) -> bool,
) -> Result<Project, ModelError> {
    let version = Version::new(old.clone());
    let named = version.heads.iter().filter(|head| head.kind != Kind::Project && head.kind.has_name());
    let new_name = |head: &Head| now.name_of(head.id).filter(|name| *name != head.name && !keeps(head.id));
    let (mut renamed, staying): (Vec<&Head>, Vec<&Head>) =
        named.clone().partition(|it| new_name(it).is_some());
    let mut taken: HashSet<_> = staying.iter().map(|head| head.address(&head.name)).collect();
    // One whose new name is taken keeps its old one, which another may have wanted.
    while let Some(at) =
        renamed.iter().position(|it| new_name(it).is_some_and(|name| taken.contains(&it.address(name))))
    {
        let head = renamed.swap_remove(at);
        taken.insert(head.address(&head.name));
    }
    let mut wanted: names::Names = named.map(|head| (head.id, head.name.clone())).collect();
    wanted.extend(renamed.iter().filter_map(|head| Some((head.id, new_name(head)?.to_owned()))));

    let columns = version.heads.iter().filter(|head| head.kind == Kind::Column && !keeps(head.id));
    let by_number = |id| labels::of(now, id).iter().map(|label| (label.number, label.name.clone())).collect();
    let renames: labels::Renames = columns.map(|head| (head.id, by_number(head.id))).collect();

    let mut draft = old.draft();
    names::apply(&mut draft, &version, &wanted)?;
    labels::apply_names(&mut draft, &renames)?;
    Ok(draft.finish().project)
}
