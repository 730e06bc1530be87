//! Carries the rename of a row into the formulas that know it only by its key: `unit.rage`, `player.cleared.crypt`, `duel.uses_of("zap")`,
//! `unit == "wolf"`.

use std::cell::LazyCell;

use prumo_formula::{
    Context, Pin, Scope, name, rename_loose_members, rename_loose_texts, rename_pinned, rename_steps,
    rename_text_arguments,
};

use crate::catalog::Node;
use crate::content::Found;
use crate::engine::Declaration;
use crate::names::Directory;
use crate::{Content, Edit, Id, Scenario, Thing};

/// Rows of a table that no setting keys, such as zones or skills.
const OTHER_ROWS: (&str, &[&str]) = ("", &[]);

pub(super) struct KeyRename {
    old: String,
    new: String,
    engine: &'static Declaration,
    scenario: Id,
    /// What the row is to the engine.
    kind: Option<&'static str>,
    /// Another row that takes part has the old key.
    has_namesake: bool,
    /// Its key after a dot may be meant for it. Rules are shared, so a namesake in any scenario puts that in doubt.
    is_member: bool,
    /// What stands before the key in the names of the steps that change it.
    prefixes: &'static [&'static str],
    /// The same, in a mapping.
    mapping_prefixes: &'static [&'static str],
    /// A name after a dot can have meant nothing else.
    is_sure: bool,
    /// For the scenario of which it is a result.
    pin: Option<Pin>,
}

impl KeyRename {
    /// Where something else may have the key's name too: whether the word before the dot is one that has the key.
    fn is_read_of(&self, owner: &str) -> bool {
        let Some(first) = self.engine.row_kinds.iter().find(|it| !it.live.is_empty()) else { return false };
        // After a live word stands an effect (`unit.stacks.poison`), or else a currency (`player.has.gold`).
        let follows_live = first.live.iter().any(|(it, _)| name::same(it, owner));
        if self.prefixes.is_empty() {
            return self.pin.is_none() && follows_live;
        }
        if follows_live {
            return self.engine.keyed.iter().all(|it| !it.1.is_empty());
        }
        self.kind_behind(owner) == Some(first.name)
    }

    /// The kind of row that the engine's input of this name is.
    fn kind_behind(&self, word: &str) -> Option<&'static str> {
        let inputs = self.engine.settings().flat_map(|it| it.inputs()).map(|it| it.0);
        inputs.chain(self.engine.inputs.iter().map(|it| it.0)).find(|it| name::same(it, word))?;
        self.engine.row_kind_behind(&name::fold(word)).map(|it| it.name)
    }
}

pub(super) fn key_renames(
    before: &Content,
    Directory { content, catalog }: Directory<'_>,
    edits: &[Edit],
) -> Vec<KeyRename> {
    let mut renames = Vec::new();
    let scenarios =
        LazyCell::new(|| content.scenarios().map(|it| (it, content.tables_of(it))).collect::<Vec<_>>());
    for edit in edits {
        let Edit::Set { id, field, .. } = edit else { continue };
        let (Some(old), Ok(Found::Row(table, row))) = (before.name_of(*id), content.find(*id)) else {
            continue;
        };
        if field != "name" || table.row_keyed(old).is_some() {
            continue;
        }
        let has_key = |tables: &[Id]| {
            tables.iter().filter_map(|id| content.table(*id)).any(|it| it.row_keyed(old).is_some())
        };
        for (scenario, tables) in scenarios.iter() {
            let scenario = *scenario;
            let names_it =
                |setting| content.scenario_table(scenario, setting).is_some_and(|it| it.id == table.id);
            let has_namesake = has_key(tables);
            let other = (tables.contains(&table.id) && !has_namesake).then_some(&OTHER_ROWS);
            let Some((setting, prefixes)) =
                scenario.engine().keyed.iter().find(|it| names_it(it.0)).or(other)
            else {
                continue;
            };
            let is_result = scenario.engine().records.is_some_and(|it| it.0 == *setting);
            let (old, new) = (old.to_owned(), row.key.to_string());
            let pin = catalog.handle(&Node::Thing(scenario.id)).filter(|_| is_result);
            let mut keyed =
                scenario.engine().keyed.iter().filter_map(|it| content.scenario_table(scenario, it.0));
            let is_shared = keyed.any(|it| it.row_keyed(&old).is_some())
                || content.tables().any(|it| content.connection(scenario, it, &[&old]).is_some());
            renames.push(KeyRename {
                engine: scenario.engine(),
                scenario: scenario.id,
                kind: content.row_kind_of(scenario, table).map(|it| it.name),
                has_namesake,
                is_member: !setting.is_empty() || !scenarios.iter().any(|it| has_key(&it.1)),
                prefixes,
                mapping_prefixes: scenario
                    .engine()
                    .keyed_steps
                    .iter()
                    .find(|it| it.0 == *setting)
                    .map_or(&[], |it| it.1),
                is_sure: !prefixes.is_empty() && !is_shared,
                pin: pin.map(|it| Pin {
                    scope: Scope::Members(it),
                    written: old.clone(),
                    current: new.clone(),
                }),
                old,
                new,
            });
        }
    }
    renames
}

/// The text of a formula, which the thing or row `owner` has in a field, after the renames.
pub(super) fn rewritten(
    text: &str,
    (owner, field): (Id, &str),
    context: Context<'_>,
    names: Directory<'_>,
    renames: &[KeyRename],
) -> String {
    let pins: Vec<Pin> = renames.iter().filter_map(|it| it.pin.clone()).collect();
    let text = rename_pinned(text, context, &names, &pins);
    let text = rename_loose_members(&text, context, &names, |owner, member| {
        let is_meant = |it: &&KeyRename| {
            it.is_member && name::same(&it.old, member) && (it.is_sure || it.is_read_of(owner))
        };
        renames.iter().find(is_meant).map(|it| it.new.clone())
    });
    let text = rename_loose_texts(&text, context, &names, |input, key| {
        let is_meant = |it: &&KeyRename| {
            let kind = it.kind_behind(input.strip_prefix("event.").unwrap_or(input));
            it.old == key && it.is_member && kind.is_some() && kind == it.kind
        };
        renames.iter().find(is_meant).map(|it| it.new.clone())
    });
    let uses = |scenario| {
        names.content.value(owner, field).is_ok_and(|it| it["uses"].get(format!("{scenario}")).is_some())
    };
    let text = rename_text_arguments(&text, |result, key| {
        let is_meant = |it: &&KeyRename| {
            name::same(&it.old, key)
                && !it.has_namesake
                && it.engine.metric(result).is_some()
                && uses(it.scenario)
        };
        renames.iter().find(is_meant).map(|it| it.new.clone())
    });
    let prefixes = |rename: &KeyRename| match names.content.thing(owner) {
        Some(Thing::Scenario(it)) if it.engine().name != rename.engine.name => &[],
        Some(Thing::Scenario(_)) if Scenario::mapped_table(field).is_some() => rename.mapping_prefixes,
        Some(Thing::Scenario(_)) => rename.prefixes,
        _ if context.parameters.is_empty() => &[],
        _ => rename.prefixes,
    };
    rename_steps(&text, context, &names, |step| {
        renames.iter().find_map(|it| {
            let prefix =
                prefixes(it).iter().find(|prefix| name::same(&format!("{prefix}{}", it.old), step))?;
            Some(format!("{prefix}{}", it.new))
        })
    })
}
