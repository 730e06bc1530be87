//! A project's named things. A copy costs nothing, and neither a name nor a kind takes a search of them all.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use prumo_formula::name;

use super::{Table, Thing};
use crate::fields::FieldError;
use crate::{Id, Json, Kind};

#[derive(Clone, Debug, Default)]
pub(super) struct Namespace {
    things: Arc<BTreeMap<Id, Thing>>,
    /// By folded name.
    names: Arc<HashMap<String, Id>>,
    kinds: Arc<BTreeMap<Kind, BTreeSet<Id>>>,
}

impl Namespace {
    pub fn len(&self) -> usize {
        self.things.len()
    }

    #[inline]
    pub fn get(&self, id: &Id) -> Option<&Thing> {
        self.things.get(id)
    }

    pub fn named(&self, wanted: &str) -> Option<&Thing> {
        self.get(self.names.get(name::fold(wanted).as_ref())?)
    }

    pub fn values(&self) -> impl Iterator<Item = &Thing> {
        self.things.values()
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Thing> {
        self.kinds.get(&kind).into_iter().flatten().filter_map(|id| self.get(id))
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.of_kind(Kind::Table).filter_map(|it| if let Thing::Table(it) = it { Some(&**it) } else { None })
    }

    /// It gets its name from `set`.
    pub fn insert(&mut self, id: Id, thing: Thing) {
        Arc::make_mut(&mut self.kinds).entry(thing.kind()).or_default().insert(id);
        Arc::make_mut(&mut self.things).insert(id, thing);
    }

    pub fn remove(&mut self, id: &Id) {
        if let Some(thing) = Arc::make_mut(&mut self.things).remove(id) {
            Arc::make_mut(&mut self.names).remove(name::fold(thing.name()).as_ref());
            Arc::make_mut(&mut self.kinds).entry(thing.kind()).or_default().remove(id);
        }
    }

    /// `None` if there is no such thing.
    pub fn set(&mut self, id: Id, field: &str, value: &Json) -> Option<Result<(), FieldError>> {
        let thing = Arc::make_mut(&mut self.things).get_mut(&id)?;
        let old_name = (field == "name").then(|| name::fold(thing.name()).into_owned());
        let stored = thing.fields_mut().set(field, value);
        if let Some(old_name) = old_name {
            let names = Arc::make_mut(&mut self.names);
            names.remove(&old_name);
            names.insert(name::fold(thing.name()).into_owned(), id);
        }
        Some(stored)
    }

    /// For its columns and rows. Its own fields change through `set`.
    pub fn table_mut(&mut self, id: Id) -> Option<&mut Table> {
        let thing = Arc::make_mut(&mut self.things).get_mut(&id)?;
        if let Thing::Table(table) = thing { Some(Arc::make_mut(table)) } else { None }
    }
}
