use std::collections::{HashMap, HashSet};

use prumo_formula::name;
use prumo_model::{Id, Json, Kind, Project, Record};

use super::Side;

#[derive(Clone, Copy)]
pub(super) struct Three<T> {
    pub base: T,
    pub ours: T,
    pub theirs: T,
}

impl<T> Three<T> {
    pub fn map<'a, U>(&'a self, mut change: impl FnMut(&'a T) -> U) -> Three<U> {
        Three { base: change(&self.base), ours: change(&self.ours), theirs: change(&self.theirs) }
    }

    pub fn side(&self, side: Side) -> &T {
        if side == Side::Ours { &self.ours } else { &self.theirs }
    }

    /// The side to take, unless both changed it in different ways.
    pub fn agreed_by(&self, same: impl Fn(&T, &T) -> bool) -> Option<Side> {
        if same(&self.theirs, &self.base) || same(&self.theirs, &self.ours) {
            return Some(Side::Ours);
        }
        same(&self.ours, &self.base).then_some(Side::Theirs)
    }
}

/// A record without its values, of which a large table has too many to hold three times.
#[derive(Clone)]
pub(super) struct Head {
    pub id: Id,
    pub kind: Kind,
    pub parent: Id,
    pub name: String,
    pub position: f64,
}

/// Within one of these, a name stands for one record.
pub(super) type Address = (Id, Option<Kind>, String);

impl Head {
    pub fn address(&self, name: &str) -> Address {
        let has_own_names = self.parent != Id::PROJECT || self.kind == Kind::Project || self.kind.is_aside();
        (self.parent, has_own_names.then_some(self.kind), name::fold(name).into_owned())
    }
}

pub(super) struct Version {
    pub project: Project,
    /// Each after those that it needs.
    pub heads: Vec<Head>,
    places: HashMap<Id, usize>,
}

impl Version {
    pub fn new(project: Project) -> Self {
        let head = |Record { id, kind, parent, fields }| Head {
            id,
            kind,
            parent,
            name: fields.get("name").and_then(Json::as_str).unwrap_or_default().to_owned(),
            position: fields.get("position").and_then(Json::as_f64).unwrap_or_default(),
        };
        let heads: Vec<Head> =
            project.records().filter(|it| it.kind != Kind::SnapshotPart).map(head).collect();
        Self { places: heads.iter().map(|head| head.id).zip(0..).collect(), heads, project }
    }

    pub fn head(&self, id: Id) -> Option<&Head> {
        self.heads.get(*self.places.get(&id)?)
    }

    pub fn has(&self, id: Id) -> bool {
        self.places.contains_key(&id)
    }

    pub fn label(&self, id: Id) -> String {
        self.project.place(id).map(|place| place.label).unwrap_or_default()
    }
}

impl Three<Version> {
    /// Those of both sides that stay, each after those that it needs.
    pub fn heads(&self, gone: &HashSet<Id>) -> Vec<Head> {
        let added = self.theirs.heads.iter().filter(|head| !self.ours.has(head.id));
        let mut heads: Vec<Head> =
            self.ours.heads.iter().chain(added).filter(|head| !gone.contains(&head.id)).cloned().collect();
        heads.sort_by_key(|head| (head.parent != Id::PROJECT, head.kind == Kind::Row));
        heads
    }

    /// New positions for what they added at the end of a list, so that it comes after ours and not in between.
    pub fn shifts(&self) -> HashMap<Id, f64> {
        let ends = |heads: &mut dyn Iterator<Item = &Head>| {
            let mut ends: HashMap<(Id, Kind), f64> = HashMap::new();
            for head in heads {
                let end = ends.entry((head.parent, head.kind)).or_insert(head.position);
                *end = end.max(head.position);
            }
            ends
        };
        let is_new = |head: &&Head| !self.base.has(head.id) && !self.ours.has(head.id);
        let our_ends = ends(&mut self.ours.heads.iter());
        let old_ends = ends(&mut self.theirs.heads.iter().filter(|head| !is_new(head)));
        let shifted = |head: &Head| {
            let list = (head.parent, head.kind);
            let (old_end, our_end) = (old_ends.get(&list).copied().unwrap_or(0.0), *our_ends.get(&list)?);
            (head.position > old_end && our_end > old_end)
                .then_some((head.id, head.position - old_end + our_end))
        };
        self.theirs.heads.iter().filter(is_new).filter_map(shifted).collect()
    }
}
