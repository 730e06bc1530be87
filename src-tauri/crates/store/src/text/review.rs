//! Snapshots, variants and comments in the text form.

use prumo_model::{Content, Fields, Id, Json, Kind, Record, Slot, Variant};

use super::Files;
use super::read::{Read, Reader, fault, parse_list, take_table};
use super::write::{block, inline, string};

pub(super) const LISTS: [(Kind, &str); 3] =
    [(Kind::Snapshot, "snapshots"), (Kind::Variant, "variants"), (Kind::Comment, "comments")];
/// A part never changes, so with a file each they never conflict.
pub(super) const PARTS: &str = "snapshots";

pub(super) fn write(content: &Content, files: &mut Files) {
    let snapshots = content.snapshots().map(|it| it.id);
    let ids = snapshots.chain(content.variants().map(|it| it.id)).chain(content.comments().map(|it| it.id));
    for Record { id, kind, fields, .. } in ids.filter_map(|id| content.record(id)) {
        let Some((_, list)) = LISTS.iter().find(|(listed, _)| *listed == kind) else { continue };
        let text = files.entry(format!("{list}.toml")).or_default();
        *text += &format!("{}[[{list}]]\nid = \"{id}\"\n", if text.is_empty() { "" } else { "\n" });
        for (field, value) in &fields {
            *text += &match field.strip_prefix("set.") {
                Some(slot) => format!("set.{} = {}{}\n", string(slot), inline(value), remark(content, slot)),
                None => format!("{field} = {}\n", block(value)),
            };
        }
    }
    for part in content.snapshot_parts() {
        files.insert(
            format!("{PARTS}/{}.toml", part.id),
            format!("id = \"{}\"\ndata = {}\n", part.id, string(&part.data)),
        );
    }
}

fn by_id(slot: &str) -> Option<Slot> {
    let (id, field) = slot.split_once('.')?;
    Some(Slot::new(id.parse().ok()?, field))
}

/// An override's REF, for whoever reads the file.
fn remark(content: &Content, slot: &str) -> String {
    let slot = by_id(slot).filter(|slot| content.value(slot.id, &slot.field).is_ok());
    let reference = slot.map(|slot| content.reference(slot.id, &slot.field).replace(char::is_control, " "));
    reference.map(|reference| format!(" # {reference}")).unwrap_or_default()
}

impl Reader {
    /// After all else, as a person may write a REF for what an override sets or a comment is about.
    pub(super) fn asides(&mut self, kind: Kind, list: &str, text: &str) -> Read {
        for (index, mut fields) in parse_list(text, list)?.into_iter().enumerate() {
            for (slot, value) in take_table(&mut fields, "set")? {
                let slot = by_id(&slot).map_or_else(|| self.content.slot(&slot), Ok);
                fields.insert(Variant::field_for(&slot.or_else(|error| fault(error.to_string()))?), value);
            }
            match kind {
                Kind::Comment => self.comment(index, fields)?,
                _ => drop(self.add(kind, Id::PROJECT, fields)?),
            }
        }
        Ok(())
    }

    fn comment(&mut self, index: usize, mut fields: Fields) -> Read {
        let text = |field| fields.get(field).and_then(Json::as_str).unwrap_or_default();
        let about = text("about").parse().or_else(|_| self.content.id_at(text("about")));
        let about: Id = about.or_else(|error| fault(format!("In comment {}: {error}", index + 1)))?;
        let derived = Id::derived(about, Kind::Comment, &format!("{index} {}", text("text")));
        fields.insert("about".to_owned(), about.to_string().into());
        fields.entry("id").or_insert(derived.to_string().into());
        fields.entry("position").or_insert((index + 1).into());
        self.nameless(Kind::Comment, fields)
    }

    pub(super) fn nameless(&mut self, kind: Kind, mut fields: Fields) -> Read {
        let id = fields.shift_remove("id").unwrap_or_default().as_str().unwrap_or_default().parse();
        let added = id.and_then(|id| self.content.add(&Record { id, kind, parent: Id::PROJECT, fields }));
        added.or_else(|error| fault(error.to_string()))
    }
}
