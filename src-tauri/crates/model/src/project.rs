//! Content with all that follows from it.

use std::sync::Arc;

use prumo_formula::{
    Arithmetic, Compiled, Error, Handle, Member, Names, Offer, Offers, Program, Row, Scope, Shape, Spot,
    Symbol, Value, Workspace, World,
};

use crate::catalog::{Catalog, Node};
use crate::curve::{CurveReader, FUNCTIONS};
use crate::names::Directory;
use crate::recalc::{Cell, Values, is_structural, recalculate};
use crate::row_targets::RowWorkspace;
use crate::simulation::Simulation;
use crate::{Content, Draft, Edit, Id, ModelError, Table, TableRow};

/// A value, or why there is none.
pub type Outcome = Result<Value, Error>;

/// Cloning is cheap, and a clone never sees a later change, so readers need no lock.
#[derive(Clone, Debug)]
pub struct Project {
    pub(crate) content: Content,
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) values: Values,
    pub(crate) simulation: Simulation,
    pub(crate) row_workspace: RowWorkspace,
    computed: usize,
    /// Some value failed only because the other formulas had taken all the work.
    pub(crate) is_starved: bool,
    pub(crate) has_estimates: bool,
}

impl std::ops::Deref for Project {
    type Target = Content;

    fn deref(&self) -> &Content {
        &self.content
    }
}

impl Default for Project {
    fn default() -> Self {
        Self::new(Content::default())
    }
}

impl Project {
    /// Computes everything. Formulas that name something by an outdated name are brought up to date first.
    pub fn new(mut content: Content) -> Self {
        content.settle();
        let catalog = crate::draft::link(&mut content, &Catalog::default(), &mut Vec::new());
        let mut project = Self::uncomputed(content, catalog.into(), Values::default());
        project.computed = recalculate(&mut project, None);
        project
    }

    fn uncomputed(content: Content, catalog: Arc<Catalog>, values: Values) -> Self {
        let (simulation, row_workspace) = Default::default();
        Self {
            content,
            catalog,
            values,
            simulation,
            row_workspace,
            computed: 0,
            is_starved: false,
            has_estimates: false,
        }
    }

    pub fn draft(&self) -> Draft<'_> {
        Draft::new(self)
    }

    /// The project after edits from its history.
    pub fn replay(&self, edits: &[Edit]) -> Result<Self, ModelError> {
        let mut content = self.content.clone();
        edits.iter().try_for_each(|edit| content.apply(edit))?;
        content.settle();
        let catalog = edits.iter().any(is_structural).then(|| Catalog::build(&content, &self.catalog));
        Ok(self.after(content, catalog, edits))
    }

    pub(crate) fn after(&self, content: Content, catalog: Option<Catalog>, edits: &[Edit]) -> Self {
        let catalog = catalog.map_or_else(|| Arc::clone(&self.catalog), Arc::new);
        let mut project = Self::uncomputed(content, catalog, self.values.clone());
        project.computed = recalculate(&mut project, Some((self, edits)));
        project.simulation = self.simulation.for_other_values();
        project
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    /// How many values it took to make this project from the one before.
    pub fn values_computed(&self) -> usize {
        self.computed
    }

    pub(crate) fn directory(&self) -> Directory<'_> {
        Directory { content: &self.content, catalog: &self.catalog }
    }

    /// Compiles a formula as if it were that of a column, table, curve or rule; without one, as a measure.
    pub fn compile(&self, owner: Option<Id>, text: &str) -> Compiled {
        self.catalog.compile(&self.content, owner, text)
    }

    /// Compiles a condition on the rows of a table, or of a target's or a chart's table.
    pub fn compile_filter(&self, owner: Id, text: &str) -> Compiled {
        self.catalog.compile_field(&self.content, owner, "filter", text)
    }

    /// Compiles a formula that is run for a table's rows, with parameters of its own.
    pub fn compile_for_rows(&self, table: &Table, parameters: &[String], text: &str) -> Compiled {
        let context =
            prumo_formula::Context { parameters, ..self.catalog.context(&self.content, Some(table.id)) };
        prumo_formula::compile(text, context, self)
    }

    pub fn offers_at(&self, owner: Option<Id>, text: &str, cursor: usize) -> Offers {
        prumo_formula::offers(text, cursor, self.catalog.context(&self.content, owner), self)
    }

    pub fn evaluate(&self, text: &str) -> Outcome {
        self.run(&self.compile(None, text).program?)
    }

    /// Runs a measure that was compiled for this project, or for one that differs from it only in values.
    pub fn run(&self, program: &Program) -> Outcome {
        program.run(self, None, &[], &mut Workspace::default())
    }

    /// The row that a column's formula would be run for.
    pub fn formula_row(&self, table: &Table, row: &TableRow) -> Option<Row> {
        Some(Row { table: self.catalog.handle(&Node::Thing(table.id))?, slot: row.slot })
    }

    /// The value of a constant or of a target. That of a target for every row is a list.
    pub fn value_of(&self, id: Id) -> Outcome {
        if let Some((target, table)) = self.target(id).and_then(|it| Some((it, self.target_table(it)?))) {
            return self.values_in_rows(target, table?);
        }
        let handle = self
            .catalog
            .handle(&Node::Thing(id))
            .ok_or_else(|| Error::new(ModelError::Missing(id).to_string()))?;
        match self.content.constant(id) {
            Some(_) => self.read(Spot { series: handle, index: 0 }),
            None => self.run(self.catalog.program(handle)?),
        }
    }

    /// Reads a column's values by row.
    pub fn cells(&self, table: &Table, column: Id) -> impl Fn(&TableRow) -> Outcome + use<'_> {
        let series = self.catalog.handle(&Node::Column { table: table.id, column });
        move |row| match series {
            Some(series) => self.read(Spot { series, index: row.slot }),
            None => Err(Error::new(ModelError::Missing(column).to_string())),
        }
    }

    /// What is wrong with a cell whose value is used all the same.
    pub fn doubt(&self, table: &Table, column: Id, row: &TableRow) -> Option<Error> {
        let series = self.catalog.handle(&Node::Column { table: table.id, column })?;
        if let Cell::Doubtful(doubtful) = self.values.of(series).get(row.slot) {
            Some(doubtful.1.clone())
        } else {
            None
        }
    }

    pub fn curve(&self, id: Id) -> Option<CurveReader<'_>> {
        Some(CurveReader { curve: self.content.curve(id)?, project: self, series: self.catalog.series(id)? })
    }
}

impl Names for Project {
    fn symbol(&self, name: &str) -> Option<Symbol> {
        self.directory().symbol(name)
    }

    fn column(&self, table: Handle, name: &str) -> Option<(Handle, Shape)> {
        self.directory().column(table, name)
    }

    fn row(&self, table: Handle, key: &str) -> Option<u32> {
        self.directory().row(table, key)
    }

    fn member(&self, object: Handle, name: &str) -> Option<Member> {
        self.directory().member(object, name)
    }

    fn offers(&self, scope: Scope) -> Vec<Offer> {
        self.directory().offers(scope)
    }

    fn name_of(&self, handle: Handle) -> String {
        self.directory().name_of(handle)
    }
}

impl World for Project {
    fn arithmetic(&self) -> Arithmetic {
        self.content.arithmetic()
    }

    fn read(&self, spot: Spot) -> Outcome {
        self.values.read(spot)
    }

    fn numbers(&self, series: Handle, slots: std::ops::Range<u32>) -> Vec<f64> {
        let cells = self.values.of(series);
        slots
            .map(
                |slot| {
                    if let Cell::Ready(Value::Number(number)) = cells.marked(slot) {
                        *number
                    } else {
                        f64::NAN
                    }
                },
            )
            .collect()
    }

    fn rows(&self, table: Handle) -> &[u32] {
        self.directory().table(table).map_or(&[], |table| table.slots().order())
    }

    fn row_index(&self, row: Row) -> u32 {
        self.directory().table(row.table).map_or(0, |table| table.slots().index_of(row.slot))
    }

    fn rule(&self, rule: Handle) -> Result<&Program, Error> {
        self.program(rule)
    }

    fn cell_formula(&self, cell: Spot) -> Option<(&Program, Row)> {
        let program = self
            .catalog
            .compiled_at(cell)
            .or_else(|| self.catalog.compiled(cell.series))?
            .program
            .as_ref()
            .ok()?;
        let table = self.catalog.handle(&Node::Thing(self.catalog.node(cell.series).thing()))?;
        Some((program, Row { table, slot: cell.index }))
    }

    fn call(&self, function: Handle, arguments: &[Value]) -> Outcome {
        if let Node::Result(id, name) = self.catalog.node(function)
            && let Some(metric) = self.scenario(*id).and_then(|it| it.engine().metric(name))
        {
            self.note_estimates_behind(function);
            return self.simulate(|simulator| simulator.read(self, *id, metric, arguments));
        }
        if let Node::Result(id, name) = self.catalog.node(function)
            && let Some(metric) = self.search_result(*id, name)
        {
            self.note_estimates_behind(function);
            return self.simulation.simulator()?.read(self, *id, metric, arguments);
        }
        if let Node::Record(id, row) = self.catalog.node(function)
            && let Some((metric, key)) =
                self.scenario(*id).and_then(|it| it.engine().mean_of_record()).zip(self.content.name_of(*row))
        {
            self.note_estimates_behind(function);
            return self.simulate(|simulator| simulator.read(self, *id, metric, &[Value::Text(key.into())]));
        }
        if let (Node::Function(id, function), [argument]) = (self.catalog.node(function), arguments)
            && let (Some(curve), Some(number)) = (self.curve(*id), argument.number())
        {
            return (FUNCTIONS[*function].call)(&curve, number).map(Value::Number);
        }
        let given: Vec<String> = arguments.iter().map(|argument| argument.words(self)).collect();
        Err(Error::new(format!("A curve takes a number, but was given {}.", given.join(", "))))
    }

    fn record_member(&self, record: u32, name: &str, arguments: Option<&[Value]>) -> Outcome {
        self.simulate(|simulator| simulator.member(self, record, name, arguments))
    }

    fn describe(&self, spot: Spot) -> String {
        self.place_of(spot).map(|place| place.label).unwrap_or_default()
    }

    fn key_of(&self, row: Row) -> &str {
        self.directory()
            .table(row.table)
            .and_then(|table| table.slots().at(row.slot))
            .map_or("", |row| &row.key)
    }
}
