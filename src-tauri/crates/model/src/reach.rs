//! All that a scenario's formulas read, through the rules and the cells that they call.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use arcstr::ArcStr;
use prumo_formula::{Handle, Program, Read, Spot, name};

use crate::catalog::Node;
use crate::{Id, Place, Project, Scenario};

/// It may hold too much: `unit.hp` reaches the column `hp` of every table.
#[derive(Default)]
pub struct Reach<'a> {
    /// Each name after a dot, with the words before the dot and whether that is in a mapping. All are folded.
    members: BTreeMap<ArcStr, BTreeSet<(ArcStr, bool)>>,
    /// The columns that a formula names outright.
    columns: HashSet<Id>,
    programs: Vec<(Spot, &'a Program)>,
    loose_texts: Vec<(Spot, &'a (ArcStr, ArcStr))>,
}

impl<'a> Reach<'a> {
    /// Whether a name is read after the dot of a word that passes a test.
    pub fn reads_member(&self, wanted: &str, is_owner: &dyn Fn(&str) -> bool) -> bool {
        self.owners_of(wanted).any(|(owner, _)| is_owner(owner))
    }

    /// The same, of the formulas that are no mappings.
    pub fn rules_read(&self, wanted: &str, is_owner: &dyn Fn(&str) -> bool) -> bool {
        self.owners_of(wanted).any(|(owner, is_mapping)| !is_mapping && is_owner(owner))
    }

    fn owners_of(&self, member: &str) -> impl Iterator<Item = &(ArcStr, bool)> {
        self.members.get(&*name::fold(member)).into_iter().flatten()
    }

    pub fn reads_column(&self, column: Id) -> bool {
        self.columns.contains(&column)
    }

    pub fn members(&self) -> impl Iterator<Item = (&str, &str)> {
        self.members
            .iter()
            .flat_map(|(member, owners)| owners.iter().map(|it| (it.0.as_str(), member.as_str())))
    }

    pub fn step_names(&self) -> impl Iterator<Item = &'a str> {
        self.programs.iter().flat_map(|it| it.1.step_names())
    }

    pub fn texts(&self) -> impl Iterator<Item = &'a str> {
        self.programs.iter().map(|it| it.1.text())
    }

    /// Each input of a setting or a cell that is compared with a text, and that text.
    pub fn loose_texts(&self, project: &Project) -> impl Iterator<Item = (Place, &'a str, &'a str)> {
        let placed = |&(spot, (input, text)): &(Spot, &'a (ArcStr, ArcStr))| {
            Some((project.place_of(spot)?, input.as_str(), text.as_str()))
        };
        self.loose_texts.iter().filter_map(placed)
    }

    /// The formulas that take inputs, each with its place.
    pub fn callable(&self, project: &Project) -> impl Iterator<Item = (Place, &'a Program)> {
        let callable = self.programs.iter().filter(|it| it.1.has_parameters());
        callable.filter_map(|(spot, program)| Some((project.place_of(*spot)?, *program)))
    }
}

impl Project {
    pub fn reach(&self, scenario: &Scenario) -> Reach<'_> {
        self.reach_from(Node::Thing(scenario.id))
    }

    /// Of one setting or mapping.
    pub fn reach_of(&self, scenario: &Scenario, field: &str) -> Reach<'_> {
        self.reach_from(Node::Setting(self.giver(scenario, field).unwrap_or(scenario).id, field.into()))
    }

    fn reach_from(&self, start: Node) -> Reach<'_> {
        let (mut reach, mut queue) = (Reach::default(), Vec::from_iter(self.catalog.handle(&start)));
        let mut seen: HashSet<Handle> = queue.iter().copied().collect();
        while let Some(series) = queue.pop() {
            let mut formulas: Vec<_> = self.catalog.formulas_of(series).collect();
            formulas.sort_by_key(|it| it.0);
            let is_mapping = matches!(self.catalog.node(series), Node::Setting(_, field) if Scenario::mapped_table(field).is_some());
            for (index, compiled) in formulas {
                let folded = |word: &ArcStr| ArcStr::from(name::fold(word));
                for (owner, member) in &compiled.loose_members {
                    reach.members.entry(folded(member)).or_default().insert((folded(owner), is_mapping));
                }
                // A rule's inputs are its author's to name, so one called `target` may well be a text.
                if !matches!(self.catalog.node(series), Node::Thing(_)) {
                    reach
                        .loose_texts
                        .extend(compiled.loose_texts.iter().map(|it| (Spot { series, index }, it)));
                }
                reach.programs.extend(compiled.program.iter().map(|it| (Spot { series, index }, it)));
                reach.columns.extend(compiled.reads.iter().filter_map(|read| {
                    let (Read::Whole(series) | Read::OwnRow(series) | Read::One(Spot { series, .. })) = read
                    else {
                        return None;
                    };
                    if let Node::Column { column, .. } = self.catalog.node(*series) {
                        Some(*column)
                    } else {
                        None
                    }
                }));
            }
            queue.extend(self.catalog.needs(series).iter().map(|it| it.0).filter(|it| seen.insert(*it)));
        }
        reach
    }
}
