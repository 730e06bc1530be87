//! Spells a module by a language's templates. A designer's text gets in only as a literal, a mended name or a comment.

mod expressions;
mod reload;
mod types;

use std::collections::{BTreeSet, HashMap};

use prumo_formula::code::{Expr, Function, Local, Module, Table, Test, Type, Var};

use self::expressions::Level;
use super::Language;
use super::templates::Templates;
use crate::export::names::Names;
use crate::writers::code::{NOTICE, is_name_part};

struct Class {
    var: Var,
    name: String,
    /// In the order of its record's.
    fields: Vec<String>,
}

pub(super) struct Printer<'a> {
    language: &'static Language,
    templates: Templates,
    module: &'a Module,
    class: String,
    names: Names,
    symbols: HashMap<usize, String>,
    classes: Vec<Class>,
    primitives: BTreeSet<&'static str>,
    /// The names in the function that is being written, and those of its locals by their ids.
    scope: (Names, HashMap<usize, String>),
    /// It writes the test, which reaches the module from outside.
    is_outside: bool,
    /// While it is there, a number is put in it, and is written as its place.
    numbers: Option<Vec<f64>>,
    pub warnings: Vec<String>,
}

fn joined(parts: impl IntoIterator<Item = String>, between: &str) -> String {
    parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(between)
}

/// `monsters.wolf.hp` as `monsters_wolf_hp`.
fn snake_case(name: &str) -> String {
    joined(name.split(|it: char| !it.is_alphanumeric() && !is_name_part(it)).map(str::to_owned), "_")
}

impl<'a> Printer<'a> {
    pub fn new(language: &'static Language, module: &'a Module, class: &str) -> Self {
        let (templates, mut names, mut warnings) =
            (Templates::read(language.templates), Names::new(language.spelling), Vec::new());
        for name in templates.defined().chain(templates.get("taken").unwrap_or_default().split_whitespace()) {
            names.take(name, "", &mut Vec::new());
        }
        let class = names.take(class, "", &mut Vec::new());
        let (helpers, functions): (Vec<usize>, Vec<usize>) =
            module.functions.iter().map(|it| it.symbol).partition(|it| module.symbols[*it].is_private);
        let tables =
            module.tables.iter().chain(module.test.iter().flat_map(|it| &it.tables)).map(|it| it.symbol);
        // The designer's names go first, so that they stay as they are.
        let mut symbols = HashMap::new();
        for symbol in functions
            .iter()
            .copied()
            .chain(module.constants.iter().map(|it| it.symbol))
            .chain(tables)
            .chain(helpers)
        {
            let heard = if functions.contains(&symbol) { &mut warnings } else { &mut Vec::new() };
            symbols.insert(symbol, names.take(&snake_case(&module.symbols[symbol].name), "", heard));
        }
        let (scope, primitives) = ((Names::new(language.spelling), HashMap::new()), BTreeSet::new());
        Self {
            language,
            templates,
            module,
            class,
            names,
            symbols,
            classes: Vec::new(),
            primitives,
            scope,
            is_outside: false,
            numbers: None,
            warnings,
        }
    }

    fn fill(&self, name: &str, parts: &[&str]) -> String {
        self.templates.fill(&[name], parts)
    }

    fn comments<'t>(&self, lines: impl Iterator<Item = &'t str>) -> String {
        let is_seen =
            |it: &char| !it.is_control() && !matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        // A backslash would join the next line to the comment.
        let line = |text: &str| {
            self.fill(
                "comment",
                &[text.chars().filter(is_seen).collect::<String>().trim_end_matches(['\\', ' '])],
            )
        };
        joined(lines.map(line), "\n")
    }

    fn symbol(&self, symbol: usize) -> String {
        let (name, mut samples) = (
            self.symbols.get(&symbol).map_or("", String::as_str),
            self.module.test.iter().flat_map(|it| &it.tables),
        );
        match self.module.symbols[symbol].is_private || samples.any(|it| it.symbol == symbol) {
            true => name.to_owned(),
            false => self.fill(if self.is_outside { "outside" } else { "inside" }, &[name, &self.class]),
        }
    }

    /// No local may hide what some expressions name.
    fn open_scope<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expr>) {
        let mut taken = BTreeSet::from_iter(
            self.templates.get("unhidden").unwrap_or_default().split_whitespace().map(str::to_owned),
        );
        let mut note = |it: &Expr| {
            taken.extend(match it {
                Expr::Global(symbol) | Expr::Row(symbol, _) | Expr::Call(symbol, _) => {
                    Some(self.symbol(*symbol))
                }
                Expr::Primitive(name, _) => Some(self.templates.get(name).unwrap_or(name).to_owned()),
                _ => None,
            })
        };
        expressions.into_iter().for_each(|it| it.visit(&mut note));
        self.scope = (Names::new(self.language.spelling), HashMap::new());
        taken
            .iter()
            .filter(|it| !it.contains('.'))
            .for_each(|it| drop(self.scope.0.take(it, "", &mut Vec::new())));
    }

    fn local(&mut self, local: &Local) -> String {
        let (names, known) = &mut self.scope;
        known
            .entry(local.id)
            .or_insert_with(|| names.take(&snake_case(&local.name), "", &mut Vec::new()))
            .clone()
    }

    /// Its declaration, and the statements that fill in what refers to other rows or to functions.
    fn table(&mut self, table: &Table) -> (String, Vec<String>) {
        self.open_scope([]);
        let rows =
            joined(table.rows.iter().map(|it| self.record(table.row, it, &Expr::is_plain) + ","), "\n");
        let item = self.type_name(table.row);
        let (list, kind) = (self.fill("rows", &[&item, &rows]), self.fill("list type", &[&item]));
        let mut links = Vec::new();
        for (at, (field, value)) in
            table.rows.iter().enumerate().flat_map(|(at, row)| row.iter().map(move |it| (at, it)))
        {
            if !value.is_plain() {
                self.open_scope([value]);
                let parts =
                    [&Expr::Field(Expr::Row(table.symbol, at).into(), table.row, field.clone()), value]
                        .map(|it| self.expression(it, Level::Any));
                links.push(self.fill("assign", &[&parts[0], &parts[1]]));
            }
        }
        (
            self.fill(
                if self.is_outside { "step" } else { "constant" },
                &[&self.symbols[&table.symbol], &kind, &list],
            ),
            links,
        )
    }

    fn function(&mut self, function: &Function) -> String {
        self.open_scope(function.body.iter().map(|it| &it.value));
        let parameter = |it: &Local| {
            let parts = [self.local(it), self.type_name(it.slot)];
            self.fill("parameter", &[&parts[0], &parts[1]])
        };
        let (parameters, mut lines) = (joined(function.parameters.iter().map(parameter), ", "), Vec::new());
        // A step keeps its name, and a loop's gives way.
        function.body.iter().filter_map(|it| it.step.as_ref()).for_each(|it| drop(self.local(it)));
        for statement in &function.body {
            lines.push(self.comments(statement.comments.iter().map(String::as_str)));
            let value = self.expression(&statement.value, Level::Any);
            lines.push(match &statement.step {
                Some(step) => {
                    let parts = [self.local(step), self.type_name(step.slot)];
                    self.fill("step", &[&parts[0], &parts[1], &value])
                }
                None => self.fill("return", &[&value]),
            });
        }
        let types = &self.module.types;
        let has = |name: &&str| {
            function.parameters.iter().any(|it| {
                types.holds(it.slot.var, &|it| matches!(types.of(it), Type::Generic(own) if own == name))
            })
        };
        let generics = joined(["T", "U"].into_iter().filter(has).map(str::to_owned), ", ");
        let generics = if generics.is_empty() { generics } else { format!("<{generics}>") };
        let (result, is_private) =
            (self.type_name(function.result), self.module.symbols[function.symbol].is_private);
        let body = joined(lines, "\n");
        let parts =
            [&self.symbols[&function.symbol], &parameters, &result, &body, &generics].map(String::as_str);
        joined(
            [
                self.comments(function.note.lines()),
                self.templates.fill(&["helper", "function"][usize::from(!is_private)..], &parts),
            ],
            "\n",
        )
    }

    /// Those that were used since the last call, with their names.
    fn definitions(&mut self) -> (Vec<String>, Vec<String>) {
        let defined =
            |name: &str| Some((name.to_owned(), self.templates.get(&format!("{name}()"))?.to_owned()));
        std::mem::take(&mut self.primitives).into_iter().filter_map(defined).unzip()
    }

    /// `reloads` adds a way to take in new numbers, and gives the file that holds them.
    pub fn module(&mut self, reloads: bool) -> (String, Option<String>) {
        let module = self.module;
        let (helpers, functions): (Vec<&Function>, Vec<_>) =
            module.functions.iter().partition(|it| module.symbols[it.symbol].is_private);
        let mut private: Vec<String> = helpers.iter().map(|it| self.symbols[&it.symbol].clone()).collect();
        let [functions, helpers] =
            [functions, helpers].map(|all| joined(all.into_iter().map(|it| self.function(it)), "\n\n"));
        let (tables, links): (Vec<String>, Vec<Vec<String>>) =
            module.tables.iter().map(|it| self.table(it)).unzip();
        let constants = module.constants.iter().map(|constant| {
            self.open_scope([&constant.value]);
            let parts = [self.type_name(constant.slot), self.expression(&constant.value, Level::Any)];
            self.fill("constant", &[&self.symbols[&constant.symbol], &parts[0], &parts[1]])
        });
        let constants = joined(constants, "\n");
        let mut classes = Vec::new();
        while let Some((var, name)) = self.classes.get(classes.len()).map(|it| (it.var, it.name.clone())) {
            let members =
                module.types.record(var).into_iter().flat_map(|it| &it.fields).map(|(field, slot)| {
                    let parts = [self.field_name(var, field), self.type_name(*slot)];
                    self.fill("member", &[&parts[0], &parts[1]])
                });
            let members = joined(members, "\n");
            classes.push(self.fill("class", &[&name, &members]));
        }
        let (names, definitions) = self.definitions();
        private.extend(names);
        let prelude = joined([helpers].into_iter().chain(definitions), "\n\n");
        let (reload, numbers) = reloads.then(|| self.reload(&[&functions, &prelude])).unzip();
        let some = |template: &str, part: String| {
            if part.is_empty() { part } else { self.fill(template, &[&part, &self.class]) }
        };
        let sections = [
            self.templates.get("forward").map(|_| some("forward", private.join(", "))).unwrap_or_default(),
            joined(classes, "\n\n"),
            functions,
            reload.unwrap_or_default(),
            if prelude.is_empty() {
                prelude
            } else {
                self.comments(
                    ["The project's arithmetic, and the built-ins that its formulas use."].into_iter(),
                ) + "\n\n"
                    + &prelude
            },
            joined(tables, "\n\n"),
            constants,
            some("links", links.concat().join("\n")),
        ];
        (self.fill("module", &[NOTICE, &self.class, &joined(sections, "\n\n")]) + "\n", numbers)
    }

    /// `stem` is the module's file, without its ending.
    pub fn test(&mut self, test: &Test, stem: &str) -> String {
        self.is_outside = true;
        let (tables, links): (Vec<String>, Vec<Vec<String>>) =
            test.tables.iter().map(|it| self.table(it)).unzip();
        let checks = test.cases.iter().map(|case| {
            let parts = [&Expr::Text(case.label.clone()), &case.call, &case.expected]
                .map(|it| self.expression(it, Level::Any));
            self.fill("case", &[&parts[0], &parts[1], &parts[2]])
        });
        let (checks, links) = (joined(checks, "\n"), links.concat().join("\n"));
        let statements = [
            Some(links).filter(|it| !it.is_empty()).map(|it| self.fill("test links", &[&it])),
            Some(self.fill("cases", &[&checks])),
        ];
        self.is_outside = false;
        self.primitives.clear();
        let (body, file) = (
            joined(tables.into_iter().chain(statements.into_iter().flatten()), "\n"),
            self.fill("file", &[stem]),
        );
        self.fill(
            "test",
            &[NOTICE, &self.class, &body, &test.cases.len().to_string(), &(self.language.string)(&file)],
        ) + "\n"
    }
}
