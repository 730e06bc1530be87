//! The project's side of searches and matchups: their formulas, and who reads their results.

use std::collections::HashSet;

use prumo_formula::{Compiled, Error, Handle, Program, Read, name};

use crate::catalog::Node;
use crate::engine::Metric;
use crate::{Content, Formula, Id, Matchups, Project, Search, Slot, Thing};

/// Each gives nothing for a thing that is neither a search nor matchups.
impl Thing {
    pub(crate) fn search_formulas(&self) -> Vec<(String, &Formula)> {
        match self {
            Self::Search(it) => it.formulas(),
            Self::Matchups(it) => it.formulas(),
            _ => Vec::new(),
        }
    }

    pub fn search_results(&self) -> &'static [Metric] {
        match self {
            Self::Search(_) => Search::RESULTS,
            Self::Matchups(_) => Matchups::RESULTS,
            _ => &[],
        }
    }

    pub fn searched_tables(&self) -> Vec<Id> {
        match self {
            Self::Search(it) => it.picks().filter_map(|(_, pick)| pick.table).collect(),
            Self::Matchups(it) => it.table.into_iter().collect(),
            _ => Vec::new(),
        }
    }
}

impl Content {
    /// A result of a search or of matchups.
    pub(crate) fn search_result(&self, id: Id, wanted: &str) -> Option<&'static Metric> {
        self.thing(id)?.search_results().iter().find(|it| name::same(it.name, wanted))
    }

    /// Whether it has a search or matchups.
    pub fn has_searches(&self) -> bool {
        self.searches().next().is_some() || self.all_matchups().next().is_some()
    }

    /// Why a search or matchups cannot run, apart from their formulas.
    pub fn search_fault(&self, thing: &Thing) -> Option<String> {
        if thing.searched_tables().iter().any(|id| self.table(*id).is_none()) {
            return Some("Its table was deleted.".to_owned());
        }
        let Thing::Search(search) = thing else { return None };
        let mut names = HashSet::new();
        let twice = search.parameters().iter().find(|it| !names.insert(name::fold(it)))?;
        Some(format!("Two picks are called {twice}. Give each a name of its own."))
    }
}

impl Project {
    /// The formula in a field of a search or of matchups, unless that is empty.
    pub fn search_formula(&self, id: Id, field: &str) -> Option<Result<&Program, Error>> {
        self.thing(id)?.search_formulas().iter().find(|it| it.0 == field && !it.1.text.trim().is_empty())?;
        let program = self.catalog.program(self.catalog.handle(&Node::Setting(id, field.into()))?);
        Some(program.map_err(|error| Slot::new(id, field).blame(error)))
    }

    /// Whether a formula may read the result of a scenario, a search or matchups.
    pub fn may_simulate(&self, compiled: &Compiled) -> bool {
        let read =
            compiled.reads.iter().filter_map(|it| if let Read::Whole(it) = it { Some(*it) } else { None });
        self.catalog.uses(self, compiled).keys().any(|id| self.scenario(*id).is_some())
            || self.nodes_behind(read.collect()).any(|it| matches!(it, Node::Result(..) | Node::Record(..)))
    }

    /// The searches whose best build a target reads.
    pub fn searches_behind(&self, target: Id) -> Vec<&Search> {
        if self.searches().next().is_none() {
            return Vec::new();
        }
        let search = |node: &Node| match node {
            Node::Result(id, "best" | "cost") => self.search(*id),
            _ => None,
        };
        let own = self.catalog.handle(&Node::Thing(target));
        let mut all: Vec<&Search> = self.nodes_behind(own.into_iter().collect()).filter_map(search).collect();
        all.sort_by_key(|it| it.id);
        all.dedup_by_key(|it| it.id);
        all
    }

    /// These, and all that they need.
    fn nodes_behind(&self, mut queue: Vec<Handle>) -> impl Iterator<Item = &Node> {
        let mut seen: HashSet<Handle> = queue.iter().copied().collect();
        std::iter::from_fn(move || {
            let handle = queue.pop()?;
            queue.extend(self.catalog.needs(handle).iter().map(|it| it.0).filter(|it| seen.insert(*it)));
            Some(self.catalog.node(handle))
        })
    }
}
