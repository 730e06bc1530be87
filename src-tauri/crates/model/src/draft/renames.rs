//! Carries a rename into the parts of formulas that no id stands behind: a label in quotes, and a rule's `unit.hp`.
//!
//! What a rule's parameter holds is taken from its callers. Where they do not tell, a column's name is rewritten
//! only if it can have meant nothing else.

use std::collections::HashMap;

use prumo_formula::{Context, Handle, Pin, Scope, Shape, compile, name, rename_loose_members, rename_pinned};

use crate::catalog::{Catalog, Node};
use crate::content::Found;
use crate::names::Directory;
use crate::{Content, Edit, Formula, Id, Table};

/// How deep in rules that call rules a parameter is followed.
const ROUNDS: usize = 4;

/// Takes linked content with its catalog, adds the edits that it makes, and returns the catalog after them.
pub(super) fn follow(
    before: &Content,
    content: &mut Content,
    catalog: Catalog,
    labels: &[(Id, String, String)],
    edits: &mut Vec<Edit>,
) -> Catalog {
    let names = Directory { content, catalog: &catalog };
    let mut pins = member_pins(before, names, edits);
    pins.extend(labels.iter().filter_map(|(column, old, new)| {
        let handle =
            catalog.handle(&Node::Column { table: content.table_of(*column)?.id, column: *column })?;
        Some(Pin { scope: Scope::Labels(handle), written: old.clone(), current: new.clone() })
    }));
    let keys = super::keyed::key_renames(before, names, edits);
    if pins.is_empty() {
        return catalog;
    }
    let shapes = parameter_shapes(names);
    let mut updates = Vec::new();
    for (id, field, formula) in content.formulas() {
        let hints = catalog.handle(&Node::Thing(id)).and_then(|rule| shapes.get(&rule));
        let context = catalog.field_context(content, id, &field);
        let context =
            Context { parameter_shapes: hints.map_or(context.parameter_shapes, Vec::as_slice), ..context };
        let text = rename_pinned(&formula.text, context, &names, &pins);
        let text = rename_loose_members(&text, context, &names, |_, old| {
            successor(before, content, old).filter(|_| !content.engines_give(&catalog, old))
        });
        let text = if keys.is_empty() {
            text
        } else {
            super::keyed::rewritten(&text, (id, &field), context, names, &keys)
        };
        if text != formula.text {
            let new = serde_json::json!(Formula { text, ..formula.clone() });
            updates.push(Edit::Set { id, field, old: serde_json::json!(formula), new });
        }
    }
    if updates.is_empty() {
        return catalog;
    }
    edits.extend(updates.into_iter().filter(|edit| content.apply(edit).is_ok()));
    super::link(content, &catalog, edits)
}

/// The columns and rows that were renamed, and whose old names nothing has taken.
fn member_pins(before: &Content, Directory { content, catalog }: Directory<'_>, edits: &[Edit]) -> Vec<Pin> {
    let pin = |edit: &Edit| {
        let Edit::Set { id, field, .. } = edit else { return None };
        let (written, found) = ((field == "name").then(|| before.name_of(*id))??, content.find(*id).ok()?);
        let table = catalog.handle(&Node::Thing(found.parent()))?;
        let scope = if let Found::Row(..) = found { Scope::Rows(table) } else { Scope::Columns(table) };
        let is_free = content.holder(found.kind(), found.parent(), written).is_none();
        is_free.then(|| Pin { scope, written: written.to_owned(), current: found.name().to_owned() })
    };
    edits.iter().filter_map(pin).collect()
}

/// For each rule, the shape on which all the calls that know one agree, parameter by parameter.
fn parameter_shapes(names: Directory<'_>) -> HashMap<Handle, Vec<Shape>> {
    let Directory { content, catalog } = names;
    let formulas = content.formulas();
    let compiled = formulas
        .iter()
        .filter_map(|(id, field, _)| catalog.compiled_at(catalog.formula_spot(content, *id, field)?));
    let mut calls: Vec<(Handle, Vec<Shape>)> = compiled.flat_map(|it| it.rule_calls.clone()).collect();
    let mut shapes = HashMap::new();
    for _ in 0..ROUNDS {
        shapes.clear();
        for rule in content.rules() {
            let Some(handle) = catalog.handle(&Node::Thing(rule.id)) else { continue };
            let agreed = |at: usize| {
                let given = calls
                    .iter()
                    .filter(|(callee, _)| *callee == handle)
                    .filter_map(|(_, shapes)| shapes.get(at));
                let mut known = given.filter(|shape| **shape != Shape::Unknown);
                known.next().copied().filter(|first| known.all(|other| other == first)).unwrap_or_default()
            };
            let own: Vec<Shape> = (0..rule.parameters.len()).map(agreed).collect();
            let context = Context { parameter_shapes: &own, ..catalog.context(content, Some(rule.id)) };
            calls.extend(compile(&rule.formula.text, context, &names).rule_calls);
            shapes.insert(handle, own);
        }
    }
    shapes
}

/// The one new name of all the columns that were called `old`.
fn successor(before: &Content, after: &Content, old: &str) -> Option<String> {
    let columns = before.tables().filter_map(|table| table.column_named(old));
    let mut names = columns.filter_map(|column| after.name_of(column.id));
    let new = names.next().filter(|new| !name::same(new, old))?;
    let is_row = |table: &Table| table.row_keyed(old).is_some();
    let is_setting = before.curves().any(|curve| curve.setting_field(old).is_some());
    (names.all(|other| name::same(other, new)) && !is_setting && !before.tables().any(is_row))
        .then(|| new.to_owned())
}
