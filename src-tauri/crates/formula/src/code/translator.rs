//! Translates the same formulas again and again, until a pass learns nothing new about any type.

use std::collections::{HashMap, HashSet, VecDeque};

use super::library::{self, ENTRIES, PROGRAMS};
use super::types::{GENERATOR, Input, NUMBER, Signature};
use super::{Expr, Field, Levels, Local, Module, Refusal, Root, Slot, Source, Symbol, Type, Types, Var};
use crate::{Arithmetic, Handle, Program, Spot};

const MOST_PASSES: usize = 1000;
const GENERATOR_ID: usize = usize::MAX;

pub(super) type Outcome<T = Typed> = Result<T, Refusal>;

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        Self { root: 0, place: String::new(), part: String::new(), cause }
    }
}

pub(super) fn refuse<T>(cause: impl Into<String>) -> Outcome<T> {
    Err(cause.into().into())
}

#[derive(Clone, Debug)]
pub(super) struct Typed {
    pub expr: Expr,
    pub slot: Slot,
    pub input: Option<Input>,
}

impl Typed {
    pub fn new(expr: Expr, slot: impl Into<Slot>) -> Self {
        Self { expr, slot: slot.into(), input: None }
    }

    pub fn number(number: f64) -> Self {
        Self::new(Expr::Number(number), NUMBER)
    }

    pub fn of(local: &Local) -> Self {
        Self::new(Expr::Local(local.clone()), local.slot)
    }
}

/// What a symbol stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Key {
    /// By its address, and whether it gives all its steps.
    Program(usize, bool),
    Curve(Handle),
    Levels(Handle),
    Table(Handle),
    /// A table's rows by their keys, as numbers or as text.
    Index(Handle, bool),
    Value(Spot),
    Samples(Var),
}

/// A formula that becomes a function.
#[derive(Clone)]
pub(super) struct Formula<'a> {
    pub program: &'a Program,
    pub place: String,
    pub note: String,
    pub parameters: Vec<String>,
    /// It takes a row of this table before its parameters.
    pub table: Option<Handle>,
    /// The cells that hold it.
    pub cells: Vec<Spot>,
    pub gives_steps: bool,
    /// The step that it gives, in place of its last.
    pub main: Option<usize>,
}

#[derive(Clone)]
pub(super) enum Body<'a> {
    Formula(Formula<'a>),
    Curve(Handle, Levels),
    /// It follows from its key.
    Data,
}

pub(super) struct Known<'a> {
    pub key: Key,
    pub slot: Slot,
    pub body: Body<'a>,
}

/// The function that is being translated.
pub(super) struct Scope<'a> {
    pub text: &'a str,
    pub function: Var,
    pub is_library: bool,
    pub locals: HashMap<usize, Typed>,
    pub row: Option<Typed>,
    pub next_id: usize,
    pub depth: usize,
}

pub(super) struct Translator<'a> {
    pub source: &'a dyn Source,
    pub types: Types,
    pub module: Module,
    /// By symbol.
    pub known: Vec<Known<'a>>,
    symbols: HashMap<Key, usize>,
    reached: HashSet<usize>,
    waiting: VecDeque<usize>,
    pub scope: Scope<'a>,
    /// No more can be learnt, so what is still open takes its usual type.
    pub decides: bool,
    /// The types of texts that may be dice or ranges, by the addresses of their nodes.
    pub literals: HashMap<usize, Var>,
    /// Those that an input is likely to be compared with.
    pub texts: std::collections::BTreeSet<String>,
    pub numbers: Vec<f64>,
    pub cell_count: usize,
    /// The tables whose rows a record was taken to be.
    pub guessed: Vec<Handle>,
    pub samples: super::cases::Samples,
}

impl<'a> Translator<'a> {
    pub fn new(source: &'a dyn Source) -> Self {
        Self {
            source,
            types: Types::default(),
            module: Module::default(),
            known: Vec::new(),
            symbols: HashMap::new(),
            reached: HashSet::new(),
            waiting: VecDeque::new(),
            scope: Scope::of("", NUMBER, false, 0),
            decides: false,
            literals: HashMap::new(),
            texts: Default::default(),
            numbers: Vec::new(),
            cell_count: 0,
            guessed: Vec::new(),
            samples: Default::default(),
        }
    }

    pub fn finish(self) -> Module {
        Module { types: self.types, ..self.module }
    }

    pub fn settle(&mut self, roots: &[Root<'a>], widens_rows: bool) -> Outcome<()> {
        for _ in 0..MOST_PASSES {
            self.types.begin_pass();
            self.module = Module { symbols: std::mem::take(&mut self.module.symbols), ..Module::default() };
            (self.reached, self.numbers, self.cell_count) = Default::default();
            for (root, it) in roots.iter().enumerate() {
                self.reach_all(it).map_err(|refusal| Refusal { root, ..refusal })?;
            }
            for table in self.guessed.clone() {
                self.row_type(table);
            }
            self.drain().map_err(|refusal| Refusal { root: roots.len(), ..refusal })?;
            let has_learnt =
                self.types.has_changed || self.guess_tables() || (widens_rows && self.widen_rows());
            if !has_learnt && std::mem::replace(&mut self.decides, true) {
                return Ok(());
            }
        }
        refuse("The types of these rules do not settle.")
    }

    fn reach_all(&mut self, root: &Root<'a>) -> Outcome<()> {
        match root {
            Root::Rule(rule) => self.rule(*rule).map(drop)?,
            Root::Curve(function) => self.curve(*function).map(drop)?,
            Root::Column(table, column) => {
                let (row, name) = (self.row_type(*table), self.source.column_name(*column));
                self.types.field(row, &Field::Named(name.into()), "")?;
                // Only what this column leads to is its fault.
                self.field_values(*table, row, &Field::Named(name.into()))?;
            }
            Root::Formula { name, parameters, program, outputs } => {
                let place =
                    |output: &&str| program.steps.iter().rposition(|it| crate::name::same(&it.name, output));
                let main = outputs.iter().find_map(place).filter(|_| program.ends_in_step);
                self.formula(
                    name.clone(),
                    Formula { main, ..Formula::of(program, name.clone(), (parameters, "")) },
                );
            }
        }
        self.drain()
    }

    fn drain(&mut self) -> Outcome<()> {
        while let Some(symbol) = self.waiting.pop_front() {
            let done = match self.known[symbol].body.clone() {
                Body::Formula(formula) => {
                    self.add_function(symbol, &formula).map_err(|it| it.within(&formula.place))
                }
                Body::Curve(function, levels) => self.add_curve(symbol, function, &levels),
                Body::Data => self.add_data(symbol),
            };
            done.map_err(|it| it.within(&self.module.symbols[symbol].name))?;
        }
        Ok(())
    }

    /// The symbol for a key, which becomes part of the module.
    pub fn reach(&mut self, key: Key, make: impl FnOnce(&mut Self) -> (String, Var, Body<'a>)) -> usize {
        let symbol = self.symbols.get(&key).copied().unwrap_or_else(|| {
            let (name, var, body) = make(self);
            self.module.symbols.push(Symbol { name, is_private: false });
            self.known.push(Known { key, slot: var.into(), body });
            self.types.has_changed = true;
            *self.symbols.entry(key).or_insert(self.known.len() - 1)
        });
        if self.reached.insert(symbol) {
            self.waiting.push_back(symbol);
        }
        symbol
    }

    pub fn formula(&mut self, name: String, formula: Formula<'a>) -> usize {
        self.reach(Key::Program(std::ptr::from_ref(formula.program).addr(), formula.gives_steps), |this| {
            let count = formula.parameters.len() + usize::from(formula.table.is_some());
            (name, this.types.function_of(count), Body::Formula(formula))
        })
    }

    pub fn rule(&mut self, rule: Handle) -> Outcome<usize> {
        let (source, name) = (self.source, self.source.name_of(rule));
        let program = source.rule(rule).map_err(|error| Refusal::from(error.cause()).within(&name))?;
        Ok(self.formula(name.clone(), Formula::of(program, name, source.heading(rule))))
    }

    pub fn curve(&mut self, function: Handle) -> Outcome<usize> {
        let known = self.symbols.get(&Key::Curve(function)).map(|it| self.known[*it].body.clone());
        let Some(Body::Curve(_, levels)) =
            known.or_else(|| Some(Body::Curve(function, self.source.levels(function)?)))
        else {
            return refuse("A game has no results of Prumo’s simulations.");
        };
        let signature = Signature { parameters: vec![NUMBER.into()], result: NUMBER.into(), draws: false };
        Ok(self.reach(Key::Curve(function), |this| {
            (levels.name.clone(), this.types.add(Type::Function(signature)), Body::Curve(function, levels))
        }))
    }

    /// Calls a function of the library.
    pub fn library(&mut self, name: &str, arguments: Vec<Typed>) -> Outcome {
        let is_double = self.source.arithmetic() == Arithmetic::Double;
        match super::expressions::plain_operator(name).filter(|_| is_double) {
            Some(operator) => return self.operation(operator, arguments),
            None if is_double && name == "round_down" => return self.library("floor", arguments),
            None if name == "random" => {
                return Ok(Typed::new(Expr::Invoke(self.generator().into(), Vec::new()), NUMBER));
            }
            None => {}
        }
        let Some(at) = library::find(name, self.source.arithmetic()) else {
            return refuse(format!("The library lacks {name}."));
        };
        let entry = &ENTRIES[at];
        let (symbol, function) = match &PROGRAMS[at] {
            _ if entry.body.is_empty() => (None, entry.function(&mut self.types)),
            Err(error) => return refuse(format!("The library’s {name} is in error: {error}")),
            Ok(program) => {
                let symbol = self.reach(Key::Program(std::ptr::from_ref(program).addr(), false), |this| {
                    let formula = Formula::of(program, name.to_owned(), (&entry.names(), ""));
                    (name.to_owned(), entry.function(&mut this.types), Body::Formula(formula))
                });
                self.module.symbols[symbol].is_private = true;
                (Some(symbol), self.known[symbol].slot.var)
            }
        };
        let (signature, given) =
            (self.types.signature(function, arguments.len())?, [(); 2].map(|()| self.types.unknown()));
        let mut values = Vec::new();
        for (argument, parameter) in arguments.into_iter().zip(signature.parameters) {
            let wanted = self.types.instance(parameter.var, given);
            self.types.unify(argument.slot.var, wanted)?;
            values.push(if parameter.is_optional { argument.expr } else { filled(argument).expr });
        }
        values.extend(signature.draws.then(|| self.generator()));
        let call = match symbol {
            Some(symbol) => Expr::Call(symbol, values),
            None => Expr::Primitive(entry.name, values),
        };
        Ok(Typed::new(call, self.types.instance(signature.result.var, given)))
    }

    /// The arguments for a rule or a cell's formula, and its result.
    pub fn pass(&mut self, function: Var, arguments: Vec<Typed>) -> Outcome<(Vec<Expr>, Slot)> {
        let (signature, mut values) = (self.types.signature(function, arguments.len())?, Vec::new());
        for (at, (argument, parameter)) in arguments.into_iter().zip(signature.parameters).enumerate() {
            self.types.unify(argument.slot.var, parameter.var)?;
            if argument.slot.is_optional {
                self.types.allow_blank(&Input::Parameter(function, at));
            }
            values.push(argument.expr);
        }
        values.extend(signature.draws.then(|| self.generator()));
        Ok((values, signature.result))
    }

    pub fn call(&mut self, symbol: usize, arguments: Vec<Typed>) -> Outcome {
        let (values, result) = self.pass(self.known[symbol].slot.var, arguments)?;
        Ok(Typed::new(Expr::Call(symbol, values), result))
    }

    fn generator(&mut self) -> Expr {
        self.types.update_signature(self.scope.function, |it| &mut it.draws);
        Expr::Local(generator())
    }

    pub fn local(&mut self, name: &str, slot: impl Into<Slot>) -> Local {
        self.scope.next_id += 1;
        Local { id: self.scope.next_id, name: name.to_owned(), slot: slot.into() }
    }

    /// Translates the body of a function of some type. It gives the parameters, with the generator if there is one.
    pub fn within(
        &mut self,
        scope: Scope<'a>,
        names: &[String],
        body: impl FnOnce(&mut Self, Vec<Typed>) -> Outcome,
    ) -> Outcome<(Vec<Local>, Expr)> {
        let (function, outer) = (scope.function, std::mem::replace(&mut self.scope, scope));
        let signature = self.types.signature(function, names.len())?;
        let mut parameters: Vec<Local> =
            names.iter().zip(signature.parameters).map(|(name, slot)| self.local(name, slot)).collect();
        let argument = |(at, it)| Typed { input: Some(Input::Parameter(function, at)), ..Typed::of(it) };
        let result = body(self, parameters.iter().enumerate().map(argument).collect());
        self.scope = outer;
        let result = result?;
        self.types.unify(result.slot.var, signature.result.var)?;
        if result.slot.is_optional {
            self.types.update_signature(function, |it| &mut it.result.is_optional);
        }
        parameters.extend(signature.draws.then(generator));
        Ok((parameters, result.expr))
    }
}

fn generator() -> Local {
    Local { id: GENERATOR_ID, name: "random".to_owned(), slot: GENERATOR.into() }
}

/// Whether it takes random numbers, itself or through a rule.
pub(super) fn draws(expr: &Expr) -> bool {
    let mut draws = false;
    expr.visit(&mut |it| draws |= matches!(it, Expr::Local(Local { id: GENERATOR_ID, .. })));
    draws
}

/// A blank then stops the game's code, as it stops a formula.
pub(super) fn filled(value: Typed) -> Typed {
    if value.slot.is_optional {
        Typed::new(Expr::Primitive("filled", vec![value.expr]), value.slot.var)
    } else {
        value
    }
}

impl Refusal {
    pub(super) fn within(self, place: &str) -> Self {
        if self.place.is_empty() { Self { place: place.to_owned(), ..self } } else { self }
    }
}

impl<'a> Formula<'a> {
    pub fn of(program: &'a Program, place: String, (parameters, note): (&[String], &str)) -> Self {
        let (parameters, note) = (parameters.to_vec(), note.to_owned());
        Self {
            program,
            place,
            note,
            parameters,
            table: None,
            cells: Vec::new(),
            gives_steps: false,
            main: None,
        }
    }
}

impl<'a> Scope<'a> {
    /// The ids up to `last_id` are taken.
    pub fn of(text: &'a str, function: Var, is_library: bool, last_id: usize) -> Self {
        Self { text, function, is_library, locals: HashMap::new(), row: None, next_id: last_id, depth: 0 }
    }
}
