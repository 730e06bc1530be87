//! Gives everything that can be computed a handle, compiles the formulas, and orders the work.
//!
//! It is built again whenever names or formulas change, and shared otherwise. Handles last while the
//! project is open, so a formula that compiles to the same program keeps its values.

mod scenarios;
mod searches;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use arcstr::ArcStr;
use petgraph::graph::{DiGraph, NodeIndex};
use prumo_formula::{
    Compiled, Context, Error, Expects, Handle, Program, Read, Scope, Shape, Spot, compile, name,
};

use crate::content::Found;
use crate::curve::{self, EXPRESSION, RateMode, Series};
use crate::names::Directory;
use crate::place::WHOLE;
use crate::{ColumnType, Content, Id, Thing};

/// Something with a handle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    /// A constant, rule or target; a table, for its rows and their order; a curve, as a name.
    Thing(Id),
    Column {
        table: Id,
        column: Id,
    },
    Setting(Id, ArcStr),
    Series(Id, Series),
    /// By its place in [`curve::FUNCTIONS`].
    Function(Id, usize),
    /// A scenario's result, by its name.
    Result(Id, &'static str),
    /// A scenario's result that a row defines.
    Record(Id, Id),
}

impl Node {
    pub fn thing(&self) -> Id {
        match self {
            Self::Thing(id) | Self::Column { table: id, .. } | Self::Setting(id, _) => *id,
            Self::Series(id, _) | Self::Function(id, _) | Self::Result(id, _) | Self::Record(id, _) => *id,
        }
    }
}

/// Which of a node's values another needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Any,
    /// The one in the same row, or at the same level.
    Alongside,
    One(u32),
}

/// Nodes that are computed together. If they form a loop, they are taken cell by cell.
#[derive(Debug)]
pub(crate) struct Group {
    pub nodes: Vec<Handle>,
    pub is_loop: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Catalog {
    nodes: Vec<Node>,
    handles: HashMap<Node, Handle>,
    /// By folded name.
    names: HashMap<String, Id>,
    series: HashMap<Id, [Handle; Series::ALL.len()]>,
    compiled: Vec<Option<Arc<Compiled>>>,
    /// The formulas of single cells, by column and slot.
    cell_formulas: HashMap<Handle, BTreeMap<u32, Arc<Compiled>>>,
    homes: HashMap<Id, scenarios::Home>,
    needs: Vec<Vec<(Handle, Need)>>,
    /// Each after those that it needs. What was deleted is in none.
    pub groups: Vec<Group>,
}

/// A curve's fields that are not numbers, but that formulas can read.
pub(crate) const OTHER_SETTINGS: [&str; 4] = ["preset", "profile", "cumulative", "rate_mode"];

pub(crate) fn level_parameter() -> &'static [String] {
    static LEVEL: std::sync::LazyLock<[String; 1]> = std::sync::LazyLock::new(|| ["level".to_owned()]);
    &*LEVEL
}

impl Catalog {
    pub fn build(content: &Content, earlier: &Catalog) -> Self {
        let mut catalog =
            Self { nodes: earlier.nodes.clone(), handles: earlier.handles.clone(), ..Self::default() };
        let live = catalog.enlist(content);
        let mut compiled = vec![None; catalog.nodes.len()];
        let written =
            content.formulas().into_iter().map(|(owner, field, it)| (owner, field, it.text.as_str()));
        // Cells that were filled with one formula share its program, and so the sums and indexes that it keeps.
        let mut shared: HashMap<(Handle, &str), Arc<Compiled>> = HashMap::new();
        for (owner, field, text) in written.chain(Self::default_rules(content)) {
            let Some(Spot { series, index }) = catalog.formula_spot(content, owner, &field) else { continue };
            let compile = || Arc::new(catalog.compile_field(content, owner, &field, text));
            // An engine knows a loop in a formula that it calls by its address, so each row needs its own.
            let formula =
                match index != WHOLE && catalog.field_context(content, owner, &field).parameters.is_empty() {
                    true => Arc::clone(shared.entry((series, text)).or_insert_with(compile)),
                    false => compile(),
                };
            match index {
                WHOLE => compiled[series.0 as usize] = Some(formula),
                slot => drop(catalog.cell_formulas.entry(series).or_default().insert(slot, formula)),
            }
        }
        catalog.compiled = compiled;
        catalog.needs = vec![Vec::new(); catalog.nodes.len()];
        for handle in &live {
            catalog.needs[handle.0 as usize] = catalog.find_needs(content, *handle, &live);
        }
        catalog.groups = catalog.order(&live);
        catalog
    }

    fn enlist(&mut self, content: &Content) -> Vec<Handle> {
        let mut live = Vec::new();
        let mut add = |this: &mut Self, node: Node| {
            let next = Handle(this.nodes.len() as u32);
            let handle = *this.handles.entry(node.clone()).or_insert(next);
            if handle == next {
                this.nodes.push(node);
            }
            live.push(handle);
            handle
        };
        for thing in content.things() {
            let id = thing.id();
            self.names.insert(name::fold(thing.name()).into_owned(), id);
            add(self, Node::Thing(id));
            let mut parts = Vec::new();
            match thing {
                Thing::Table(table) => {
                    parts.extend(table.columns().map(|it| Node::Column { table: id, column: it.id }))
                }
                Thing::Curve(curve) => {
                    let fields =
                        curve::settings::ALL.iter().map(|it| it.name).chain(OTHER_SETTINGS).map(ArcStr::from);
                    let fields =
                        fields.chain(curve.params.keys().map(|name| arcstr::format!("params.{name}")));
                    parts.extend(fields.map(|field| Node::Setting(id, field)));
                    parts.extend((0..curve::FUNCTIONS.len()).map(|function| Node::Function(id, function)));
                    let series = Series::ALL.map(|series| add(self, Node::Series(id, series)));
                    self.series.insert(id, series);
                }
                Thing::Target(it) => {
                    parts.extend(it.side_formulas().map(|(field, _)| Node::Setting(id, field.into())))
                }
                Thing::Chart(chart) => {
                    parts.extend(chart.formulas().map(|(field, _)| Node::Setting(id, field.into())))
                }
                Thing::Scenario(scenario) => parts = self.enlist_scenario(content, scenario),
                Thing::Search(_) | Thing::Matchups(_) => parts = self.enlist_search(content, thing),
                _ => {}
            }
            for part in parts {
                add(self, part);
            }
        }
        live
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, handle: Handle) -> &Node {
        &self.nodes[handle.0 as usize]
    }

    pub fn handle(&self, node: &Node) -> Option<Handle> {
        self.handles.get(node).copied()
    }

    pub fn named(&self, name: &str) -> Option<Id> {
        self.names.get(name::fold(name).as_ref()).copied()
    }

    pub fn series(&self, curve: Id) -> Option<[Handle; Series::ALL.len()]> {
        self.series.get(&curve).copied()
    }

    pub fn live(&self) -> impl Iterator<Item = Handle> {
        self.groups.iter().flat_map(|group| group.nodes.iter().copied())
    }

    pub fn needs(&self, handle: Handle) -> &[(Handle, Need)] {
        &self.needs[handle.0 as usize]
    }

    pub fn compiled(&self, handle: Handle) -> Option<&Compiled> {
        self.compiled.get(handle.0 as usize)?.as_deref()
    }

    pub fn program(&self, handle: Handle) -> Result<&Program, Error> {
        let compiled = self.compiled(handle).ok_or_else(|| Error::new("The formula is empty."))?;
        compiled.program.as_ref().map_err(Error::clone)
    }

    pub fn cell_formulas(&self, column: Handle) -> impl Iterator<Item = (&u32, &Compiled)> {
        self.cell_formulas.get(&column).into_iter().flatten().map(|(slot, compiled)| (slot, &**compiled))
    }

    /// The formula of one cell, or of a whole node.
    pub fn compiled_at(&self, Spot { series, index }: Spot) -> Option<&Compiled> {
        if index == WHOLE {
            self.compiled(series)
        } else {
            self.cell_formulas.get(&series)?.get(&index).map(Arc::as_ref)
        }
    }

    /// The formula of a series and those of its single cells, each with its index, in no order.
    pub fn formulas_of(&self, series: Handle) -> impl Iterator<Item = (u32, &Compiled)> {
        let cells = self.cell_formulas.get(&series).into_iter().flatten().map(|(slot, it)| (*slot, &**it));
        self.compiled(series).map(|it| (WHOLE, it)).into_iter().chain(cells)
    }

    pub fn cell_program(&self, cell: Spot) -> Result<&Program, Error> {
        let compiled = self.compiled_at(cell).ok_or_else(|| Error::new("The formula is empty."))?;
        compiled.program.as_ref().map_err(Error::clone)
    }

    /// The values that a formula gives.
    pub fn formula_spot(&self, content: &Content, owner: Id, field: &str) -> Option<Spot> {
        let (node, index) = match (content.find(owner).ok()?, field) {
            (Found::Row(table, row), _) => {
                (Node::Column { table: table.id, column: field.parse().ok()? }, row.slot)
            }
            (Found::Column(table, _), _) => (Node::Column { table: table.id, column: owner }, WHOLE),
            (
                Found::Thing(Thing::Chart(_) | Thing::Scenario(_) | Thing::Search(_) | Thing::Matchups(_)),
                _,
            )
            | (_, "observed" | "filter") => (Node::Setting(owner, field.into()), WHOLE),
            (_, "expression") => (Node::Series(owner, Series::Value), WHOLE),
            (_, "rate_formula") => (Node::Series(owner, Series::Rate), WHOLE),
            _ => (Node::Thing(owner), WHOLE),
        };
        Some(Spot { series: self.handle(&node)?, index })
    }

    /// Where the formula of a column, table, chart, curve or rule stands.
    pub fn context<'a>(&'a self, content: &'a Content, owner: Option<Id>) -> Context<'a> {
        let handle = |id| self.handle(&Node::Thing(id));
        let in_table = |id: Option<Id>| Context {
            row_of: id.and_then(|id| content.table(id)).and_then(|it| handle(it.id)),
            ..Context::default()
        };
        if let Some(home) = owner.and_then(|owner| self.homes.get(&owner)) {
            let (parameters, has_input_columns) = (&home.parameters, home.table.is_some());
            let (parameter_shapes, expects) = (&home.shapes[..], home.expects);
            return Context {
                parameters,
                parameter_shapes,
                has_input_columns,
                expects,
                ..in_table(home.table)
            };
        }
        match owner.and_then(|owner| content.find(owner).ok()) {
            Some(Found::Thing(Thing::Rule(rule))) => {
                Context { parameters: &rule.parameters, ..Context::default() }
            }
            Some(Found::Thing(Thing::Curve(curve))) => {
                Context { parameters: level_parameter(), settings_of: handle(curve.id), ..Context::default() }
            }
            Some(Found::Thing(Thing::Table(table))) => in_table(Some(table.id)),
            Some(Found::Thing(Thing::Chart(chart))) => in_table(chart.table),
            Some(Found::Thing(Thing::Target(target))) => {
                let has_band = target.min.is_some() || target.max.is_some();
                Context {
                    expects: if has_band { Expects::Measure } else { Expects::CONDITION },
                    ..in_table(target.table)
                }
            }
            Some(Found::Row(table, _)) => in_table(Some(table.id)),
            Some(Found::Column(table, column)) => {
                let own = self.handle(&Node::Column { table: table.id, column: column.id });
                let result =
                    own.map_or(Shape::Unknown, |own| Directory { content, catalog: self }.shape(own, column));
                Context {
                    parameters: if column.is_callable() { &column.parameters } else { &[] },
                    result,
                    expects: match column.column_type {
                        ColumnType::Boolean => Expects::Condition { own_name: Some(&column.name) },
                        _ => Expects::Value,
                    },
                    ..in_table(Some(table.id))
                }
            }
            _ => Context::default(),
        }
    }

    /// Where the formula in a field stands.
    pub fn field_context<'a>(&'a self, content: &'a Content, owner: Id, field: &str) -> Context<'a> {
        let context = self.context(content, Some(content.formula_home(owner, field)));
        match field {
            "filter" | "condition" => Context { expects: Expects::CONDITION, ..context },
            "observed" => Context { expects: Expects::Value, ..context },
            _ => context,
        }
    }

    pub fn compile_field(&self, content: &Content, owner: Id, field: &str, text: &str) -> Compiled {
        compile(text, self.field_context(content, owner, field), &Directory { content, catalog: self })
    }

    pub fn compile(&self, content: &Content, owner: Option<Id>, text: &str) -> Compiled {
        compile(text, self.context(content, owner), &Directory { content, catalog: self })
    }

    /// The things, columns and rows that a formula names, with their names.
    pub fn uses(&self, content: &Content, compiled: &Compiled) -> BTreeMap<Id, String> {
        let table = |handle| content.table(self.node(handle).thing());
        let id = |scope, name: &str| match scope {
            Scope::Project => self.named(name),
            Scope::Columns(handle) => table(handle)?.column_named(name).map(|column| column.id),
            Scope::Rows(handle) => table(handle)?.row_keyed(name).map(|row| row.id),
            Scope::Members(_) | Scope::Labels(_) => None,
        };
        let ids = compiled.mentions.iter().filter_map(|mention| id(mention.scope, &mention.name));
        ids.filter_map(|id| Some((id, content.name_of(id)?.to_owned()))).collect()
    }

    fn find_needs(&self, content: &Content, handle: Handle, live: &[Handle]) -> Vec<(Handle, Need)> {
        let mut needs = Vec::new();
        let mut runs_formula = true;
        match self.node(handle) {
            Node::Function(id, function) => {
                needs.extend(
                    self.series(*id).map(|all| (all[curve::FUNCTIONS[*function].reads as usize], Need::Any)),
                );
            }
            Node::Series(id, series) => {
                let (reads, runs): (&[Series], _) = match (series, content.curve(*id)) {
                    (Series::Value, curve) => (&[], curve.is_some_and(|curve| curve.preset == EXPRESSION)),
                    (Series::Rate, curve) => {
                        (&[], curve.is_some_and(|curve| curve.rate_mode == RateMode::Formula))
                    }
                    (Series::Total, _) => (&[Series::Value], false),
                    (Series::Minutes, _) => (&[Series::Value, Series::Rate], false),
                    (Series::MinutesTo | Series::DaysTo, _) => (&[Series::Value, Series::Minutes], false),
                };
                runs_formula = runs;
                needs.extend(
                    self.series(*id)
                        .iter()
                        .flat_map(|all| reads.iter().map(|it| (all[*it as usize], Need::Any))),
                );
            }
            Node::Column { table, column } => needs.extend(self.needs_by_type(content, *table, *column)),
            Node::Result(id, _) | Node::Record(id, _) => {
                needs.extend(self.handle(&Node::Thing(*id)).map(|it| (it, Need::Any)))
            }
            Node::Thing(id) => {
                needs.extend(
                    content.scenario(*id).iter().flat_map(|it| self.scenario_needs(content, it, live)),
                );
                needs.extend(content.thing(*id).iter().flat_map(|it| self.search_needs(content, it)));
            }
            Node::Setting(..) => {}
        }
        let matching = |test: &dyn Fn(&Node) -> bool| -> Vec<(Handle, Need)> {
            live.iter().filter(|it| test(self.node(**it))).map(|it| (*it, Need::Any)).collect()
        };
        let formulas = self
            .compiled(handle)
            .filter(|_| runs_formula)
            .into_iter()
            .chain(self.cell_formulas(handle).map(|(_, it)| it));
        let mut seen = std::collections::HashSet::new();
        for read in formulas.flat_map(|compiled| &compiled.reads).filter(|read| seen.insert(*read)) {
            match read {
                Read::Whole(other) => needs.push((*other, Need::Any)),
                Read::OwnRow(other) => needs.push((*other, Need::Alongside)),
                Read::One(spot) => needs.push((spot.series, Need::One(spot.index))),
                Read::AllColumns(owner) => {
                    let owner = self.node(*owner).thing();
                    needs.extend(matching(
                        &|node| matches!(node, Node::Column { table, .. } if *table == owner),
                    ));
                }
                Read::Named(wanted) => needs.extend(matching(&|node| match node {
                    Node::Column { column, .. } => {
                        content.name_of(*column).is_some_and(|it| name::same(it, wanted))
                    }
                    Node::Setting(id, field) if content.curve(*id).is_some() => {
                        crate::fields::same_word(field.trim_start_matches("params."), wanted)
                    }
                    Node::Function(_, function) => name::same(curve::FUNCTIONS[*function].name, wanted),
                    _ => false,
                })),
            }
        }
        needs
    }

    /// What gives a column's cells their meaning, apart from formulas.
    fn needs_by_type(&self, content: &Content, table: Id, column: Id) -> Vec<(Handle, Need)> {
        let Some((table, column)) = content.table(table).and_then(|it| Some((it, it.column(column)?))) else {
            return Vec::new();
        };
        let other = column.references.and_then(|id| content.table(id));
        let mut nodes = match (column.column_type, other) {
            (ColumnType::Reference, Some(other)) => vec![Node::Thing(other.id)],
            (ColumnType::Children, Some(child)) => {
                let link = child.parent_column.filter(|it| child.column(*it).is_some());
                let link = link.map(|column| Node::Column { table: child.id, column });
                [Node::Thing(table.id), Node::Thing(child.id)].into_iter().chain(link).collect()
            }
            (ColumnType::Curve, _) => content.curves().map(|curve| Node::Thing(curve.id)).collect(),
            _ => Vec::new(),
        };
        // Whether a key is a duplicate depends on the other rows.
        nodes.extend((table.key_column == Some(column.id)).then_some(Node::Thing(table.id)));
        nodes.iter().filter_map(|node| Some((self.handle(node)?, Need::Any))).collect()
    }

    fn order(&self, live: &[Handle]) -> Vec<Group> {
        let mut graph = DiGraph::<(), ()>::new();
        let mut is_live = vec![false; self.nodes.len()];
        for _ in &self.nodes {
            graph.add_node(());
        }
        for handle in live {
            is_live[handle.0 as usize] = true;
            for (needed, _) in self.needs(*handle) {
                graph.add_edge(NodeIndex::new(handle.0 as usize), NodeIndex::new(needed.0 as usize), ());
            }
        }
        // Kosaraju's method does not recurse, so a chain of any length is safe.
        let groups =
            petgraph::algo::kosaraju_scc(&graph).into_iter().filter(|group| is_live[group[0].index()]);
        let group = |members: Vec<NodeIndex>| {
            let mut nodes: Vec<Handle> = members.iter().map(|index| Handle(index.index() as u32)).collect();
            nodes.sort();
            Group { is_loop: nodes.len() > 1 || graph.contains_edge(members[0], members[0]), nodes }
        };
        groups.map(group).collect()
    }
}
