use std::collections::BTreeMap;

use crate::fields::{FieldError, HasFields, fields};
use crate::{Fields, Id, Json, Slot, Typing};

fields! {
    pub struct VariantHead {
        name: String,
        position: f64,
        note: String,
    }
}

/// A named what-if. Each override is a field of its own, `set.ID.FIELD`, so that they merge one by one.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    head: VariantHead,
    overrides: BTreeMap<(Id, String), Json>,
}

impl std::ops::Deref for Variant {
    type Target = VariantHead;

    fn deref(&self) -> &VariantHead {
        &self.head
    }
}

/// Stands for an override that clears its field, as null stands for no override.
fn cleared() -> Json {
    Json::Object(Fields::new())
}

fn key(field: &str) -> Option<(Id, String)> {
    let (id, field) = field.strip_prefix("set.")?.split_once('.')?;
    Some((id.parse().ok()?, field.to_owned()))
}

impl Variant {
    pub(super) fn new(id: Id) -> Self {
        Self { head: VariantHead { id, ..VariantHead::default() }, overrides: BTreeMap::new() }
    }

    /// Null clears. What one sets may have been deleted since.
    pub fn overrides(&self) -> impl Iterator<Item = (Slot, Json)> {
        self.overrides.iter().map(|((id, field), value)| {
            (Slot::new(*id, field), if *value == cleared() { Json::Null } else { value.clone() })
        })
    }

    /// The variant's own field that holds its override of a slot.
    pub fn field_for(Slot { id, field }: &Slot) -> String {
        format!("set.{id}.{field}")
    }

    /// What that field holds for an override to this value.
    pub fn stored(value: Json) -> Json {
        if value.is_null() { cleared() } else { value }
    }
}

impl HasFields for Variant {
    fn field_names(&self) -> &'static [&'static str] {
        self.head.field_names()
    }

    fn value(&self, field: &str) -> Option<Json> {
        match key(field) {
            Some(key) => Some(self.overrides.get(&key).cloned().unwrap_or_default()),
            None => self.head.value(field),
        }
    }

    fn fields(&self) -> Fields {
        let overrides = self.overrides().map(|(slot, value)| (Self::field_for(&slot), Self::stored(value)));
        self.head.fields().into_iter().chain(overrides).collect()
    }

    fn set(&mut self, field: &str, value: &Json) -> Result<(), FieldError> {
        match key(field) {
            Some(key) if value.is_null() => drop(self.overrides.remove(&key)),
            Some(key) => drop(self.overrides.insert(key, value.clone())),
            None => return self.head.set(field, value),
        }
        Ok(())
    }

    fn read(&self, field: &str, text: &str, typing: Typing) -> Result<Json, FieldError> {
        self.head.read(field, text, typing)
    }
}
