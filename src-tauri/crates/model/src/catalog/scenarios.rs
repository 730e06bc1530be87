//! A scenario's part of the catalog: a node for each setting, mapping and result.

use prumo_formula::{Expects, Handle, Shape, name};

use super::{Catalog, Need, Node};
use crate::engine::{MAPPING_INPUTS, SettingKind};
use crate::{Content, Id, Kind, Scenario, Search, Thing};

/// Where a formula of a scenario, a search or matchups stands.
#[derive(Debug)]
pub(super) struct Home {
    pub parameters: Vec<String>,
    /// What the parameters are sure to hold.
    pub shapes: Vec<Shape>,
    pub table: Option<Id>,
    pub expects: Expects<'static>,
}

impl Content {
    /// The id by which to compile or complete a field's formula. A cell's stands where its column's would, and
    /// each of a scenario's has inputs of its own. So has a filter or a slot of a search or of matchups.
    pub fn formula_home(&self, owner: Id, field: &str) -> Id {
        match self.thing(owner) {
            Some(Thing::Scenario(_)) => Id::derived(owner, Kind::Scenario, field),
            Some(Thing::Search(_)) if Search::in_pick(field).is_some() => {
                Id::derived(owner, Kind::Search, field)
            }
            Some(Thing::Matchups(_)) if field == "filter" => Id::derived(owner, Kind::Matchups, field),
            _ => field.parse().unwrap_or(owner),
        }
    }
}

impl Catalog {
    pub(super) fn enlist_scenario(&mut self, content: &Content, scenario: &Scenario) -> Vec<Node> {
        let (id, engine) = (scenario.id, scenario.engine());
        let mut fields: Vec<String> = engine.settings().map(|it| it.name.to_owned()).collect();
        let others =
            scenario.formulas().map(|(field, _)| field).filter(|field| engine.setting(field).is_none());
        fields.extend(others.map(str::to_owned));
        let mappings = content.tables().map(|table| Scenario::mapping_field(table.id));
        for field in fields.iter().cloned().chain(mappings) {
            let table = Scenario::mapped_table(&field);
            let setting = engine.setting(&field).or_else(|| crate::engine::any_setting(&field));
            let own_name = setting.and_then(|it| it.condition());
            let expects = own_name.map_or(Expects::Value, |_| Expects::Condition { own_name });
            let parameters = match setting {
                Some(setting) => setting.inputs().iter().map(|(input, _)| (*input).to_owned()).collect(),
                None => MAPPING_INPUTS.map(str::to_owned).into(),
            };
            self.homes.insert(
                content.formula_home(id, &field),
                Home { parameters, shapes: Vec::new(), table, expects },
            );
        }
        let settings = fields.into_iter().map(|field| Node::Setting(id, field.into()));
        let records = content
            .records_of(scenario)
            .into_iter()
            .flat_map(|it| it.rows())
            .map(|it| Node::Record(id, it.id));
        settings.chain(engine.results.iter().map(|it| Node::Result(id, it.name))).chain(records).collect()
    }

    /// The rules that scenarios leave to their engines, each with its scenario and its field.
    pub(super) fn default_rules(content: &Content) -> impl Iterator<Item = (Id, String, &str)> {
        content.scenarios().flat_map(|scenario| {
            scenario.engine().settings().filter_map(|setting| match setting.kind {
                SettingKind::Rule { default: Some(text), .. } if scenario.own(setting.name).is_none() => {
                    Some((scenario.id, setting.name.to_owned(), text))
                }
                _ => None,
            })
        })
    }

    /// Its settings, the scenario that it is like, and every column that may be read for a role.
    pub(super) fn scenario_needs(
        &self,
        content: &Content,
        scenario: &Scenario,
        live: &[Handle],
    ) -> Vec<(Handle, Need)> {
        let roles: Vec<&str> = scenario.engine().role_names().collect();
        let is_content =
            |id: Id| matches!(content.kind_of(id), Ok(Kind::Constant | Kind::Table | Kind::Curve));
        let is_needed = |node: &Node| match node {
            Node::Thing(_) | Node::Column { .. } | Node::Series(_, crate::curve::Series::Value)
                if scenario.engine().reads_everything && is_content(node.thing()) =>
            {
                true
            }
            Node::Setting(id, field) => {
                *id == scenario.id && !scenario.engine().unread.iter().any(|it| it.name == &**field)
            }
            Node::Thing(id) => Some(*id) == scenario.like,
            Node::Column { table, column } => {
                let column = content.table(*table).and_then(|table| table.column(*column));
                column.is_some_and(|column| roles.iter().any(|role| name::same(role, &column.name)))
            }
            _ => false,
        };
        let need = |node: &Node| match node {
            Node::Thing(id) if content.constant(*id).is_some() => Need::One(0),
            _ => Need::Any,
        };
        live.iter().filter(|it| is_needed(self.node(**it))).map(|it| (*it, need(self.node(*it)))).collect()
    }
}
