//! From a game's files to tables and curves.

use std::collections::{BTreeMap, HashMap};

use prumo_formula::name;
use prumo_model::{ColumnType, Content, Draft, Entry, Json};

use super::cells::Unread;
use super::codes::STATS;
use super::field::{Field, source_of};
use super::game::{File, Game, name_of};
use super::schema::{DROPS, IN_PARTY};
use super::{classes, folder, system};
use crate::file::ImportFile;
use crate::plan::{self, ColumnPlan, Keys, RowPlan, TablePlan};
use crate::{ImportError, ImportOptions, ImportReport, ImportedItem};

pub(crate) fn read(
    draft: &mut Draft<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
) -> Result<Option<ImportReport>, ImportError> {
    let Some(files) = folder::find(source)? else { return Ok(None) };
    let game = Game::new(&files)?;
    if game.files.is_empty() {
        return Err(ImportError::NoData);
    }
    let arithmetic = system::match_arithmetic(draft)?;
    let keys = game.files.iter().map(|file| (file.part.table, keys(draft.content(), file))).collect();
    let mut reader =
        Reader { game: &game, keys, draft, curves: Vec::new(), scripts: Vec::new(), dangling: Vec::new() };
    let mut plans = Vec::new();
    for file in &game.files {
        plans.extend(reader.tables(file)?);
    }
    let Reader { curves, scripts, dangling, .. } = reader;
    plans.extend(game.system.is_object().then(|| system::table(draft.content(), &game.system)));
    let mut report = ImportReport::default();
    plan::store(draft, &plans, options.remove_missing, &mut report)?;
    report.items.extend(curves);
    for file in &game.files {
        if let Some(table) = plan::table_from(draft.content(), &source_of(file.part.table)) {
            draft.set(table.id, "original", file.text)?;
        }
    }
    let unused =
        |file: &File<'_>| file.slots.iter().filter(|it| it.is_object()).count() - file.records().count();
    let unused = game
        .files
        .iter()
        .filter(|file| unused(file) > 0)
        .map(|file| format!("{} in {}", unused(file), file.part.file));
    let absent = folder::file_names().filter(|name| !files.contains_key(name)).map(str::to_owned);
    let lists = [
        (
            "These damage formulas are more than arithmetic, and are only kept as text, in damage_script",
            scripts.join(", "),
        ),
        ("These name an unused slot, and are left blank", plan::some_of(&dangling)),
        ("Slots without a name were skipped", unused.collect::<Vec<_>>().join(", ")),
        (
            "The folder lacks these files, so what refers to them has only a number, or no column",
            absent.collect::<Vec<_>>().join(", "),
        ),
    ];
    report.notes.extend(
        lists.iter().filter(|(_, list)| !list.is_empty()).map(|(what, list)| format!("{what}: {list}.")),
    );
    report.notes.extend(arithmetic.map(str::to_owned));
    Ok(Some(report))
}

/// By id. A record keeps the row that has its id, whatever either is called by now.
fn keys(content: &Content, file: &File<'_>) -> BTreeMap<usize, String> {
    let table = plan::table_from(content, &source_of(file.part.table));
    let mut keys = Keys::new(table, |table, row| match plan::column_from(table, "id") {
        Some(column) => table.entry(row, column.id).key(),
        None => {
            file.records().find(|(id, record)| key_for(*id, record) == row.key).map(|(id, _)| id.to_string())
        }
    });
    file.records().map(|(id, record)| (id, keys.key(&id.to_string(), &key_for(id, record)))).collect()
}

fn key_for(id: usize, record: &Json) -> String {
    let key: String = name::from_label(name_of(record)).to_lowercase().chars().take(60).collect();
    if key.is_empty() { format!("slot_{id}") } else { name::normalize(&key) }
}

pub(super) struct Reader<'a, 'd> {
    pub game: &'a Game<'a>,
    pub keys: HashMap<&'static str, BTreeMap<usize, String>>,
    pub draft: &'a mut Draft<'d>,
    pub curves: Vec<ImportedItem>,
    pub scripts: Vec<String>,
    pub dangling: Vec<String>,
}

/// A record or a list's item, and the row that it becomes.
pub(super) struct At<'a> {
    pub record: &'a Json,
    pub is_weapon_slot: bool,
    pub table: &'a str,
    pub key: &'a str,
}

impl Reader<'_, '_> {
    /// A file's table, and those of its lists.
    fn tables(&mut self, file: &File<'_>) -> Result<Vec<TablePlan>, ImportError> {
        let (part, keys) = (file.part, self.keys[file.part.table].clone());
        let mut table =
            TablePlan { source: source_of(part.table), name: part.table.into(), ..TablePlan::default() };
        let note = "Its number in RPG Maker, by which import and export find it.";
        table.columns.push(ColumnPlan { is_key: true, ..ColumnPlan::new("key", ColumnType::Text) });
        table.columns.push(ColumnPlan { note, ..ColumnPlan::new("id", ColumnType::Whole) });
        let mut places = Vec::new();
        for (id, key) in &keys {
            let cells = vec![Some(plan::text(key)), Some(Entry::Number(*id as f64))];
            table.rows.push(RowPlan { key: key.clone(), cells });
            places.push(At { record: &file.slots[*id], is_weapon_slot: false, table: part.table, key });
        }
        part.fields().try_for_each(|field| self.add_column(&mut table, field, &places, file))?;
        if let Some(party) = self.game.system["partyMembers"].as_array().filter(|_| part.table == "actors") {
            let note = "In the starting party. It is not written back.";
            table.columns.push(ColumnPlan { note, ..ColumnPlan::new(IN_PARTY, ColumnType::Boolean) });
            for (row, id) in table.rows.iter_mut().zip(keys.keys()) {
                row.cells.push(Some(Entry::Boolean(party.iter().any(|member| member == id))));
            }
        }
        table.columns.extend(self.actor_stats().filter(|_| part.table == "actors").into_iter().flatten());

        let mut children = Vec::new();
        for list in part.lists {
            let (name, source) = (list.table(part), source_of(&list.table(part)));
            table.columns.push(ColumnPlan::link(list.name, ColumnType::Children, &source));
            let mut keys = Keys::of_children(plan::table_from(self.draft.content(), &source));
            let (mut plan, mut items) =
                (TablePlan::children(source, name.clone(), &table.source), Vec::new());
            for parent in &places {
                for (index, record) in list.items(parent.record).iter().enumerate() {
                    if list.when.holds(record, false) {
                        plan.rows.push(RowPlan::child(&mut keys, parent.key, index + 1));
                        items.push((record, self.game.is_weapon_slot(parent.record, index)));
                    }
                }
            }
            let keys: Vec<String> = plan.rows.iter().map(|row| row.key.clone()).collect();
            let at = |((record, is_weapon_slot), key)| At { record, is_weapon_slot, table: &name, key };
            let items: Vec<At<'_>> = items.into_iter().zip(keys.iter().map(String::as_str)).map(at).collect();
            list.fields.iter().try_for_each(|field| self.add_column(&mut plan, field, &items, file))?;
            if list.name == DROPS.name {
                let formula = Some("1 / max(denominator, 1)".to_owned());
                plan.columns.push(ColumnPlan { formula, ..ColumnPlan::new("chance", ColumnType::Percent) });
            }
            children.push(plan);
        }
        children.insert(0, table);
        Ok(children)
    }

    /// So that an actor can stand for `a` or `b`, as an enemy can.
    fn actor_stats(&self) -> Option<[ColumnPlan; 8]> {
        let last = self.game.file("classes")?.records().map(|(_, class)| classes::last_level(class)).min()?;
        self.game.file("weapons").and(self.game.file("armors"))?;
        Some(STATS.map(|stat| {
            let gear = |kind| format!("sum(e.{kind}.{stat} for e in equips if not is_blank(e.{kind}))");
            let (weapons, armors) = (gear("weapon"), gear("armor"));
            let formula =
                format!("if(is_blank(class), 0, class.{stat}(min(level, {last}))) + {weapons} + {armors}");
            let note = "From the class at this level and the starting gear, before traits.";
            ColumnPlan { formula: Some(formula), note, ..ColumnPlan::new(stat, ColumnType::Number) }
        }))
    }

    fn add_column(
        &mut self,
        table: &mut TablePlan,
        field: &Field,
        places: &[At<'_>],
        file: &File<'_>,
    ) -> Result<(), ImportError> {
        let Some(mut column) = self.column(field) else { return Ok(()) };
        for (row, at) in table.rows.iter_mut().zip(places) {
            let value = at
                .record
                .pointer(field.path)
                .filter(|it| !it.is_null() && field.when.holds(at.record, at.is_weapon_slot));
            row.cells.push(match value {
                None => Some(Entry::Blank),
                Some(value) => self.cell(field, &mut column, value, at).map_err(|error| match error {
                    Unread::Failed(error) => error,
                    Unread::Expected(wanted) => ImportError::BadValue {
                        place: format!("{}, {}.{}.{}", file.part.file, at.table, at.key, field.name),
                        cause: format!(
                            "Expected {wanted}, but found {}.",
                            prumo_words::excerpt(&value.to_string())
                        ),
                    },
                })?,
            });
        }
        table.columns.push(column);
        Ok(())
    }
}
