//! The project's names, as formulas see them.

use arcstr::ArcStr;
use prumo_formula::{Handle, Member, Names, Offer, OfferKind, Scope, Shape, Symbol, name};

use crate::catalog::{Catalog, Node, OTHER_SETTINGS};
use crate::curve::{self, FUNCTIONS};
use crate::engine::Metric;
use crate::{Column, ColumnType, Content, Curve, Id, Scenario, Table, Thing};

#[derive(Clone, Copy)]
pub(crate) struct Directory<'a> {
    pub content: &'a Content,
    pub catalog: &'a Catalog,
}

impl<'a> Directory<'a> {
    pub fn table(self, handle: Handle) -> Option<&'a Table> {
        self.content.table(self.catalog.node(handle).thing())
    }

    pub fn shape(self, handle: Handle, column: &Column) -> Shape {
        let other = column.references.filter(|id| self.content.table(*id).is_some());
        match (column.column_type, other.and_then(|id| self.catalog.handle(&Node::Thing(id)))) {
            (ColumnType::Reference, Some(table)) => Shape::Row(table),
            (ColumnType::Children, Some(table)) => Shape::Rows(table),
            (ColumnType::Enum, _) => Shape::Label(handle),
            (ColumnType::Curve, _) => Shape::AnyObject,
            (ColumnType::Range | ColumnType::Dice, _) => Shape::Roll,
            (ColumnType::Text, _) => self
                .table(handle)
                .filter(|table| table.key_column == Some(column.id))
                .and_then(|table| self.catalog.handle(&Node::Thing(table.id)))
                .map_or(Shape::Unknown, Shape::Key),
            _ => Shape::Unknown,
        }
    }

    fn scenario(self, handle: Handle) -> Option<&'a Scenario> {
        self.content.scenario(self.catalog.node(handle).thing())
    }

    fn scenario_member(self, scenario: &Scenario, wanted: &str) -> Option<Member> {
        let Some(metric) = scenario.engine().metric(wanted) else {
            let record = self.content.records_of(scenario).and_then(|it| it.row_keyed(wanted));
            if let Some(record) =
                record.filter(|_| scenario.engine().setting(wanted).is_none_or(|it| it.is_formula()))
            {
                return self.catalog.handle(&Node::Record(scenario.id, record.id)).map(Member::Result);
            }
            let Some(setting) = scenario.engine().setting(wanted).filter(|it| !it.is_formula()) else {
                return self
                    .catalog
                    .handle(&Node::Result(scenario.id, scenario.engine().open_results?))
                    .map(Member::Open);
            };
            return self.catalog.handle(&Node::Setting(scenario.id, setting.name.into())).map(Member::Value);
        };
        self.result(scenario.id, metric)
    }

    fn result(self, owner: Id, metric: &Metric) -> Option<Member> {
        let handle = self.catalog.handle(&Node::Result(owner, metric.name))?;
        Some(match metric.parameters.len() {
            0 => Member::Result(handle),
            most => Member::Function { handle, least: metric.least_arguments(), most },
        })
    }

    fn curve(self, handle: Handle) -> Option<&'a Curve> {
        self.content.curve(self.catalog.node(handle).thing())
    }
}

impl Curve {
    /// The field behind a name that follows the curve's dot.
    pub(crate) fn setting_field(&self, wanted: &str) -> Option<ArcStr> {
        let own = self.params.keys().find(|param| name::same(param, wanted));
        let other = || OTHER_SETTINGS.into_iter().find(|setting| name::same(setting, wanted));
        let known =
            || curve::settings::find(wanted).map(|setting| setting.name).or_else(other).map(ArcStr::from);
        own.map(|param| arcstr::format!("params.{param}")).or_else(known)
    }
}

fn offer_thing(thing: &Thing) -> Option<Offer> {
    Some(match thing {
        Thing::Constant(it) => Offer::new(&it.name, OfferKind::Constant, &it.unit, &it.note),
        Thing::Table(it) => Offer::new(&it.name, OfferKind::Table, "", &it.note),
        Thing::Curve(it) => Offer::new(&it.name, OfferKind::Curve, "(level)", &it.note),
        Thing::Rule(it) => {
            Offer::new(&it.name, OfferKind::Rule, format!("({})", it.parameters.join(", ")), &it.note)
        }
        Thing::Scenario(it) => Offer::new(&it.name, OfferKind::Scenario, it.engine().label, &it.note),
        Thing::Search(it) => Offer::new(&it.name, OfferKind::Scenario, "Search", &it.note),
        Thing::Matchups(it) => Offer::new(&it.name, OfferKind::Scenario, "Matchups", &it.note),
        Thing::Target(_) | Thing::Chart(_) | Thing::Profile(_) => return None,
    })
}

fn offer_members(curve: &Curve) -> Vec<Offer> {
    let functions = FUNCTIONS.iter().map(|it| Offer {
        example: Some(it.example),
        ..Offer::new(it.name, OfferKind::Function, format!("({})", it.parameter), it.help)
    });
    let settings = curve::settings::ALL.iter().map(|it| Offer::new(it.name, OfferKind::Setting, "", it.help));
    let others = curve.params.keys().map(String::as_str).chain(OTHER_SETTINGS);
    functions.chain(settings).chain(others.map(|name| Offer::new(name, OfferKind::Setting, "", ""))).collect()
}

fn offer_result(it: &Metric) -> Offer {
    match it.parameters {
        [] => Offer::new(it.name, OfferKind::Setting, it.unit, it.help),
        parameters => {
            Offer::new(it.name, OfferKind::Function, format!("({})", parameters.join(", ")), it.help)
        }
    }
}

fn offer_results(content: &Content, scenario: &Scenario) -> Vec<Offer> {
    let results = scenario.engine().results.iter().map(offer_result);
    let settings = scenario.engine().settings().filter(|it| !it.is_formula());
    let records = content.record_names(scenario).into_iter();
    let records =
        records.map(|it| Offer::new(it, OfferKind::Setting, "", "The average of what is recorded."));
    records
        .chain(results)
        .chain(settings.map(|it| Offer::new(it.name, OfferKind::Setting, "", it.help)))
        .collect()
}

impl Names for Directory<'_> {
    fn symbol(&self, name: &str) -> Option<Symbol> {
        let id = self.catalog.named(name)?;
        let handle = self.catalog.handle(&Node::Thing(id))?;
        Some(match self.content.thing(id)? {
            Thing::Constant(_) => Symbol::Value(handle),
            Thing::Table(_) => Symbol::Table(handle),
            Thing::Curve(_) | Thing::Scenario(_) | Thing::Search(_) | Thing::Matchups(_) => {
                Symbol::Object(handle)
            }
            Thing::Rule(rule) => Symbol::Rule { handle, parameters: rule.parameters.len() },
            Thing::Target(_) => Symbol::Unreadable("a target"),
            Thing::Chart(_) => Symbol::Unreadable("a chart"),
            Thing::Profile(_) => Symbol::Unreadable("an export profile"),
        })
    }

    fn column(&self, table: Handle, name: &str) -> Option<(Handle, Shape)> {
        let table = self.table(table)?;
        let column = table.column_named(name)?;
        let handle = self.catalog.handle(&Node::Column { table: table.id, column: column.id })?;
        Some((handle, self.shape(handle, column)))
    }

    fn row(&self, table: Handle, key: &str) -> Option<u32> {
        Some(self.table(table)?.row_keyed(key)?.slot)
    }

    fn member(&self, object: Handle, wanted: &str) -> Option<Member> {
        if let Some(scenario) = self.scenario(object) {
            return self.scenario_member(scenario, wanted);
        }
        let owner = self.catalog.node(object).thing();
        if let Some(metric) = self.content.search_result(owner, wanted) {
            return self.result(owner, metric);
        }
        let curve = self.curve(object)?;
        match FUNCTIONS.iter().position(|function| name::same(function.name, wanted)) {
            Some(function) if !curve.params.contains_key(wanted) => {
                let handle = self.catalog.handle(&Node::Function(curve.id, function))?;
                Some(Member::Function { handle, least: 1, most: 1 })
            }
            _ => {
                self.catalog.handle(&Node::Setting(curve.id, curve.setting_field(wanted)?)).map(Member::Value)
            }
        }
    }

    fn offers(&self, scope: Scope) -> Vec<Offer> {
        match scope {
            Scope::Project => self.content.things().filter_map(offer_thing).collect(),
            Scope::Columns(table) => {
                let columns = self.table(table).into_iter().flat_map(Table::columns);
                columns
                    .map(|it| Offer::new(&it.name, OfferKind::Column, it.column_type.name(), &it.note))
                    .collect()
            }
            Scope::Rows(table) => {
                let rows = self.table(table).into_iter().flat_map(Table::rows);
                rows.map(|row| Offer::new(&row.key, OfferKind::Row, "", "")).collect()
            }
            Scope::Labels(handle) => {
                let Node::Column { column, .. } = self.catalog.node(handle) else { return Vec::new() };
                let labels = self
                    .table(handle)
                    .and_then(|table| table.column(*column))
                    .into_iter()
                    .flat_map(|it| &it.labels);
                labels.map(|label| Offer::new(&label.name, OfferKind::Row, "", "")).collect()
            }
            Scope::Members(object) => {
                let of_scenario = || self.scenario(object).map(|it| offer_results(self.content, it));
                let of_search = || {
                    let thing = self.content.thing(self.catalog.node(object).thing());
                    thing.into_iter().flat_map(Thing::search_results).map(offer_result).collect()
                };
                self.curve(object).map(offer_members).or_else(of_scenario).unwrap_or_else(of_search)
            }
        }
    }

    fn name_of(&self, handle: Handle) -> String {
        self.content.name_of(self.catalog.node(handle).thing()).unwrap_or_default().to_owned()
    }
}
