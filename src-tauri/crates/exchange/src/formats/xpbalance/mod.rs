//! The xpBalance document: one XP curve as JSON.
//!
//! Import takes out of a document each field that has a setting, and keeps the rest in `Curve::document`.
//! Export writes the settings, and fills in that rest.

mod expression;
mod extension;
mod fields;
mod legacy;
mod lists;
mod section;
mod settings;
mod shape;
mod target;
mod write;

use prumo_formula::name;
use prumo_model::{Curve, Draft, Fields, Json, Kind};

pub(crate) use write::FORMAT;

use crate::file::ImportFile;
use crate::{ImportError, ImportOptions, ImportReport, ImportedItem};

pub(crate) fn read(
    draft: &mut Draft<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
) -> Result<Option<ImportReport>, ImportError> {
    let documents = source.json()?.map(documents).unwrap_or_default();
    crate::limits::CURVES.check(documents.len())?;
    let mut report = ImportReport::default();
    for document in &documents {
        let name = curve_name(draft, document, source, options, &report.items);
        let mut item = ImportedItem::open(draft, Kind::Curve, &name)?;
        let before = draft.edit_count();
        settings::store(draft, &item, document, options, &mut report)?;
        match (item.is_new, draft.edit_count() > before) {
            (true, _) => item.added = 1,
            (false, true) => item.changed = 1,
            (false, false) => item.unchanged = 1,
        }
        report.items.push(item);
    }
    if report.has_legacy_reading && !options.legacy {
        report.notes.offer("--legacy", legacy::NOTE);
    }
    Ok((!documents.is_empty()).then_some(report))
}

/// The file itself, a list of documents, or the add-ons of a GDD Manager backup.
fn documents(json: &Json) -> Vec<&Fields> {
    let is_document = |it: &&Fields| {
        let has = |fields: &[&str]| fields.iter().any(|field| it.contains_key(*field));
        has(&["preset", "expression", "mode"]) && has(&["params", "startLevel", "endLevel"])
    };
    let items = json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice);
    let plain: Option<Vec<_>> = items.iter().map(|item| item.as_object().filter(is_document)).collect();
    plain.unwrap_or_else(|| add_ons(json))
}

fn add_ons(json: &Json) -> Vec<&Fields> {
    match json {
        Json::Object(_) if json["type"] == "xpBalance" => json["data"].as_object().into_iter().collect(),
        Json::Object(fields) => fields.values().flat_map(add_ons).collect(),
        Json::Array(items) => items.iter().flat_map(add_ons).collect(),
        _ => Vec::new(),
    }
}

/// The `id` that a curve's document has on export.
fn document_id(curve: &Curve) -> Json {
    curve.document.get("id").cloned().unwrap_or_else(|| curve.name.as_str().into())
}

/// Without a given name, a document updates the curve that has its id, and never another document's.
fn curve_name(
    draft: &Draft<'_>,
    document: &Fields,
    source: &ImportFile<'_>,
    options: &ImportOptions,
    earlier: &[ImportedItem],
) -> String {
    let is_used = |name: &str| earlier.iter().any(|item| name::same(&item.name, name));
    if let Some(name) = options.given_name() {
        return name::unused(&name, is_used);
    }
    let (content, id) = (draft.content(), document.get("id").filter(|id| !id.is_null()));
    if let Some(curve) = content.curves().find(|it| Some(&document_id(it)) == id && !is_used(&it.name)) {
        return curve.name.clone();
    }
    let from = |field| Some(name::from_label(document.get(field)?.as_str()?)).filter(|name| !name.is_empty());
    let name =
        from("name").or_else(|| from("id")).or_else(|| source.name()).unwrap_or_else(|| "xp".to_owned());
    let is_another =
        |name: &str| content.named(name).is_some_and(|it| id.is_some() || it.kind() != Kind::Curve);
    name::unused(&name, |name| is_used(name) || is_another(name))
}
