//! Keeps each formula pointing at the same things, whatever they are called now.

use prumo_formula::{Pin, Scope, compile, keep_last_line, name, relink};

use crate::catalog::{Catalog, Node};
use crate::content::Found;
use crate::names::Directory;
use crate::{Content, Edit, Formula, Id};

/// Brings every formula's text and ids up to date, adds the edits that this took, and compiles them all.
pub(crate) fn link(content: &mut Content, earlier: &Catalog, edits: &mut Vec<Edit>) -> Catalog {
    let catalog = Catalog::build(content, earlier);
    let mut is_rewritten = false;
    let mut updates = Vec::new();
    for (id, field, formula) in content.formulas() {
        if let Some(linked) = relinked(content, &catalog, id, &field, formula) {
            is_rewritten |= linked.text != formula.text;
            let (old, new) = (serde_json::json!(formula), serde_json::json!(linked));
            updates.push(Edit::Set { id, field, old, new });
        }
    }
    edits.extend(updates.into_iter().filter(|edit| content.apply(edit).is_ok()));
    if is_rewritten { Catalog::build(content, &catalog) } else { catalog }
}

fn relinked(
    content: &Content,
    catalog: &Catalog,
    owner: Id,
    field: &str,
    formula: &Formula,
) -> Option<Formula> {
    let uses = catalog.uses(content, catalog.compiled_at(catalog.formula_spot(content, owner, field)?)?);
    let context = catalog.field_context(content, owner, field);
    let Some(meant) = &formula.uses else {
        return Some(Formula { uses: Some(uses), ..formula.clone() });
    };
    if *meant == uses {
        return None;
    }
    let pin = |(id, written): (&Id, &String)| pin(content, catalog, *id, written);
    let pins: Vec<Pin> = meant.iter().filter_map(pin).collect();
    let names = Directory { content, catalog };
    let still_exists = |written: &str| {
        meant.iter().find(|(_, it)| name::same(it, written)).map(|(id, _)| content.find(*id).is_ok())
    };
    let spelled_out = keep_last_line(&formula.text, context, &names, still_exists);
    let text = relink(spelled_out.as_ref().unwrap_or(&formula.text), context, &names, &pins);
    let uses = catalog.uses(content, &compile(&text, context, &names));
    Some(Formula { text, uses: Some(uses), ..formula.clone() })
}

/// Ties a name in a formula to the thing, column or row that it meant, if that still exists.
pub(crate) fn pin(content: &Content, catalog: &Catalog, id: Id, written: &str) -> Option<Pin> {
    let found = content.find(id).ok()?;
    let table = catalog.handle(&Node::Thing(found.parent()));
    let scope = match found {
        Found::Column(..) => Scope::Columns(table?),
        Found::Row(..) => Scope::Rows(table?),
        _ => Scope::Project,
    };
    Some(Pin { scope, written: written.to_owned(), current: found.name().to_owned() })
}
