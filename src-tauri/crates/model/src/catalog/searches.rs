//! The part of the catalog for searches and matchups: a node for each formula and each result.

use prumo_formula::{Expects, Handle, Shape};

use super::scenarios::Home;
use super::{Catalog, Need, Node};
use crate::{Content, Id, Matchups, PickKind, Search, Thing};

impl Catalog {
    /// Tables are enlisted before this.
    pub(super) fn enlist_search(&mut self, content: &Content, thing: &Thing) -> Vec<Node> {
        let id = thing.id();
        let shape = |table: Option<Id>, shape: fn(Handle) -> Shape| {
            let table = table.filter(|id| content.table(*id).is_some());
            table.and_then(|id| self.handle(&Node::Thing(id))).map_or(Shape::Unknown, shape)
        };
        let (mut parameters, mut shapes, mut in_rows) = (Vec::new(), Vec::new(), Vec::new());
        match thing {
            Thing::Search(search) => {
                for (place, pick) in search.picks() {
                    parameters.push(pick.name.clone());
                    shapes.push(shape(
                        pick.table,
                        if pick.kind == PickKind::One { Shape::Row } else { Shape::Rows },
                    ));
                    in_rows.push((Search::pick_field(place, "filter"), pick.table, Expects::CONDITION));
                    in_rows.push((Search::pick_field(place, "slot"), pick.table, Expects::Value));
                }
            }
            Thing::Matchups(it) => {
                parameters.extend(Matchups::INPUTS.map(str::to_owned));
                shapes.extend([shape(it.table, Shape::Row); 2]);
                in_rows.push(("filter".to_owned(), it.table, Expects::CONDITION));
            }
            _ => {}
        }
        self.homes.insert(id, Home { parameters, shapes, table: None, expects: Expects::Value });
        for (field, table, expects) in in_rows {
            let home = Home { parameters: Vec::new(), shapes: Vec::new(), table, expects };
            self.homes.insert(content.formula_home(id, &field), home);
        }
        let formulas = thing.search_formulas().into_iter().map(|(field, _)| Node::Setting(id, field.into()));
        formulas.chain(thing.search_results().iter().map(|it| Node::Result(id, it.name))).collect()
    }

    /// Its formulas, the scenarios that they name, and the tables that it picks from.
    pub(super) fn search_needs(&self, content: &Content, thing: &Thing) -> Vec<(Handle, Need)> {
        let formulas = thing.search_formulas().into_iter();
        let formulas: Vec<Handle> =
            formulas.filter_map(|(field, _)| self.handle(&Node::Setting(thing.id(), field.into()))).collect();
        let named = formulas.iter().filter_map(|it| self.compiled(*it)).flat_map(|it| self.uses(content, it));
        let scenarios = named.map(|(id, _)| id).filter(|id| content.scenario(*id).is_some());
        let tables = thing.searched_tables().into_iter().filter(|id| content.table(*id).is_some());
        let things = scenarios.chain(tables).filter_map(|id| self.handle(&Node::Thing(id)));
        things.chain(formulas.iter().copied()).map(|it| (it, Need::Any)).collect()
    }
}
