//! From the tables back to the game's files: finds the record of each row, and says which rows have none.

use std::collections::{BTreeSet, HashMap, HashSet};

use prumo_model::{Entry, Json, Kind, Table, TableRow};

use super::field::{FileSchema, List, source_of};
use super::game::{File, Game, SYSTEM, name_of};
use super::patch::Patcher;
use super::schema::FILES;
use super::splice::splice;
use crate::export::{ExportError, Format, Task};
use crate::plan::{self, SLOT};

pub(crate) const FORMAT: Format = Format {
    name: "rpgmaker",
    label: "RPG Maker",
    summary: "The files of an imported MV or MZ game, with the changed values and all else as it was.",
    ending: "json",
    kinds: &[Kind::Table],
    holds: "tables that came from an RPG Maker game",
    is_file_each: true,
    write,
    rewrites_originals: true,
    ..Format::USUAL
};

/// Each imported table, with the text to change. A game's own folder may have changed since the import,
/// so its files count for more than the copies in the project.
fn originals<'a>(task: &Task<'a>) -> Result<Vec<(&'static FileSchema, &'a Table, String)>, ExportError> {
    let game = task.request.originals.filter(|set| set.has(&set.folder().join(SYSTEM)));
    let mut originals = Vec::new();
    for part in &FILES {
        let Some(table) = plan::table_from(task.project, &source_of(part.table)) else { continue };
        let file = game.map(|set| (set, set.folder().join(part.file))).filter(|(set, path)| set.has(path));
        let bytes = file.map(|(set, path)| set.read(&path)).transpose()?;
        let text = bytes.map(|it| String::from_utf8(it.into_owned())).transpose();
        let text =
            text.map_err(|_| ExportError::Refused(format!("The game's {} is not UTF-8 text.", part.file)))?;
        originals.push((part, table, text.unwrap_or_else(|| table.original.clone())));
    }
    Ok(originals)
}

fn write(task: &mut Task<'_>) -> Result<(), ExportError> {
    let (project, originals, mut game) = (task.project, originals(task)?, Game::default());
    for (part, _, text) in &originals {
        game.files.push(File::new(part, text).map_err(|error| ExportError::Refused(error.to_string()))?);
    }
    let is_wanted = |name: &str| {
        let table = plan::table_from(project, &source_of(name));
        table.is_some_and(|table| task.things.iter().any(|thing| thing.id() == table.id))
    };
    let (mut patcher, mut files) = (Patcher::new(project, &game, task.request.columns), Vec::new());
    for (file, (part, table, _)) in game.files.iter().zip(&originals) {
        if !is_wanted(part.table) && !part.lists.iter().any(|list| is_wanted(&list.table(part))) {
            continue;
        }
        let mut slots = file.slots.clone();
        let imported = File::new(part, &table.original).map(|file| file.slots).unwrap_or_default();
        let imported = |id: usize| imported.get(id).or(file.slots.get(id)).unwrap_or(&Json::Null);
        let (mut ids, mut left) = (HashMap::new(), file.records().map(|(id, _)| id).collect::<HashSet<_>>());
        let (mut strays, mut empty) = (Vec::new(), file.empty_slots().collect::<BTreeSet<_>>());
        for row in table.rows() {
            let is_named =
                || plan::column_from(table, "name").and_then(|it| table.entry(row, it.id).key()).is_some();
            let takes = |id: &usize| left.remove(id) || (is_named() && empty.remove(id));
            let Some(id) = number(table, row, "id").filter(takes) else {
                strays.push(row.key.to_string());
                continue;
            };
            patcher.record(file.part.fields(), table, row, &mut slots[id], false);
            patcher.damage(table, row, &mut slots[id], imported(id));
            ids.insert(row.id, id);
        }
        let gone = file
            .records()
            .filter(|(id, _)| left.contains(id))
            .map(|(id, record)| format!("{} (id {id})", name_of(record)));
        let remedy = match empty.first() {
            Some(id) => format!("Give each a name, and the id of an empty record, such as {id}."),
            None => {
                "Make room with Change Maximum in RPG Maker, and give each a name and one of the new ids."
                    .to_owned()
            }
        };
        patcher.unmatched(table, (&strays, &remedy), &gone.collect::<Vec<_>>());
        for list in file.part.lists {
            if let Some(children) = plan::table_from(project, &source_of(&list.table(file.part))) {
                // Slots no longer mean the same items once the game's list has grown or shrunk.
                let mut ids = ids.clone();
                for row in table.rows() {
                    let length = |record| list.items(record).len();
                    if ids.get(&row.id).is_some_and(|id| length(&slots[*id]) != length(imported(*id))) {
                        ids.remove(&row.id);
                        patcher.outdated(children, &row.key);
                    }
                }
                let id_of =
                    |child: &TableRow| ids.get(&table.row_keyed(&children.parent_key(child)?)?.id).copied();
                let parents = table.rows().filter_map(|row| Some((row, *ids.get(&row.id)?)));
                write_list(&mut patcher, list, children, id_of, parents, &mut slots);
            }
        }
        let text = splice(file.text, &file.slots.clone().into(), &slots.into());
        files.push((file.part.file, text?));
    }
    if files.is_empty() {
        let cause = "RPG Maker's files only take back the tables that came from them. Import the game's folder first.";
        return Err(ExportError::Refused(cause.to_owned()));
    }
    task.warnings.extend(patcher.finish()?);
    files.into_iter().for_each(|(name, text)| task.add_file(name.to_owned(), text));
    Ok(())
}

fn write_list<'a>(
    patcher: &mut Patcher<'_>,
    list: &List,
    children: &Table,
    id_of: impl Fn(&TableRow) -> Option<usize>,
    parents: impl Iterator<Item = (&'a TableRow, usize)>,
    slots: &mut [Json],
) {
    let (mut written, mut strays, mut gone) = (HashSet::new(), Vec::new(), Vec::new());
    for row in children.rows() {
        // A parent that has no record has had its own warning.
        let Some(id) = id_of(row) else { continue };
        let index = number(children, row, SLOT).and_then(|slot| slot.checked_sub(1));
        let index =
            index.filter(|index| *index < list.items(&slots[id]).len() && written.insert((id, *index)));
        let Some(index) = index else {
            strays.push(row.key.to_string());
            continue;
        };
        let is_weapon_slot = patcher.game.is_weapon_slot(&slots[id], index);
        if let Some(item) = slots[id].pointer_mut(&format!("{}/{index}", list.path)) {
            patcher.record(list.fields.iter(), children, row, item, is_weapon_slot);
        }
    }
    for (parent, id) in parents {
        let items = list.items(&slots[id]).iter().enumerate();
        let lost =
            items.filter(|(index, item)| list.when.holds(item, false) && !written.contains(&(id, *index)));
        gone.extend(lost.map(|(index, _)| format!("slot {} of {}", index + 1, parent.key)));
    }
    patcher.unmatched(children, (&strays, "Add them in RPG Maker, and import again."), &gone);
}

/// An id or a slot.
pub(super) fn number(table: &Table, row: &TableRow, column: &str) -> Option<usize> {
    let entry: &Entry = table.entry(row, plan::column_from(table, column)?.id);
    entry.key()?.parse().ok()
}
