//! The constants and the rows that formulas read. Only the columns that are read come along.

use super::translator::{Body, Formula, Key, Outcome, Scope, Translator, Typed, refuse};
use super::types::{Input, NUMBER, Record, TEXT, TRUTH, raise};
use super::{Constant, Expr, Field, Refusal, Slot, Table, Type, Var};
use crate::eval::Machine;
use crate::explain::Unobserved;
use crate::functions::Random;
use crate::program::{Node, Op};
use crate::{Handle, Member, Roll, Row, Span, Spot, Value, Workspace, parse_decimal};

/// LuaJIT has room for 65,536 constants in a function.
const MOST_CELLS: usize = 50_000;

impl<'a> Translator<'a> {
    pub fn count_cells(&mut self, count: usize) -> Outcome<()> {
        self.cell_count += count;
        if self.cell_count > MOST_CELLS {
            return refuse("Code can hold 50,000 cells and levels. Pass these values to the rule as inputs.");
        }
        Ok(())
    }

    fn table(&mut self, table: Handle) -> usize {
        self.reach(Key::Table(table), |this| {
            let name = this.source.name_of(table);
            let row = this.types.add(Type::Record(Record {
                name: format!("{name} row"),
                tables: vec![table],
                ..Record::default()
            }));
            (name, row, Body::Data)
        })
    }

    pub fn row_type(&mut self, table: Handle) -> Var {
        let symbol = self.table(table);
        self.known[symbol].slot.var
    }

    fn keys(&self, table: Handle) -> impl Iterator<Item = &'a str> + use<'a> {
        let source = self.source;
        source.rows(table).iter().map(move |&slot| source.key_of(Row { table, slot }))
    }

    pub fn has_numeric_keys(&self, table: Handle) -> bool {
        self.keys(table).all(|it| parse_decimal(it, 0).is_some())
    }

    pub fn rows_by_key(&mut self, table: Handle, is_number: bool) -> Typed {
        let (row, key) = (self.row_type(table), if is_number { NUMBER } else { TEXT });
        let symbol = self.reach(Key::Index(table, is_number), |this| {
            let name =
                format!("{}_by_{}", this.source.name_of(table), if is_number { "number" } else { "key" });
            (name, this.types.add(Type::Index { key, row }), Body::Data)
        });
        Typed::new(Expr::Global(symbol), self.known[symbol].slot)
    }

    pub fn constant(&mut self, spot: Spot) -> Typed {
        let symbol = self
            .reach(Key::Value(spot), |this| (this.source.describe(spot), this.types.unknown(), Body::Data));
        Typed::new(Expr::Global(symbol), self.known[symbol].slot)
    }

    pub fn add_constant(&mut self, symbol: usize, value: Expr) {
        self.module.constants.push(Constant { symbol, slot: self.known[symbol].slot, value });
    }

    fn read(&self, spot: Spot) -> Outcome<Value> {
        self.source
            .read(spot)
            .map_err(|error| Refusal::from(error.cause()).within(&self.source.describe(spot)))
    }

    pub fn add_data(&mut self, symbol: usize) -> Outcome<()> {
        let var = self.known[symbol].slot.var;
        match self.known[symbol].key {
            Key::Value(spot) => {
                let value = self.read(spot)?;
                self.types.has_changed |=
                    raise(&mut self.known[symbol].slot.is_optional, matches!(value, Value::Blank(_)));
                let value = self.value(&value, var)?;
                self.add_constant(symbol, value);
            }
            Key::Index(table, is_number) => self.add_index(symbol, table, is_number),
            Key::Table(table) => {
                let mut rows = vec![Vec::new(); self.source.rows(table).len()];
                for (field, _) in self.types.record(var).map(|it| it.fields.clone()).unwrap_or_default() {
                    self.count_cells(rows.len())?;
                    for (row, value) in rows.iter_mut().zip(self.field_values(table, var, &field)?) {
                        row.extend((!matches!(value, Expr::Blank(_))).then(|| (field.clone(), value)));
                    }
                }
                self.module.tables.push(Table { symbol, row: var, rows });
                self.rows_by_key(table, self.has_numeric_keys(table));
            }
            _ => {}
        }
        Ok(())
    }

    fn add_index(&mut self, symbol: usize, table: Handle, is_number: bool) {
        let (source, rows) = (self.source, self.table(table));
        // A formula finds a key in any case, so each spelling that the rules hold is a key too.
        let others =
            self.texts.iter().map(String::as_str).filter(|it| {
                source.row(table, it).is_some_and(|slot| source.key_of(Row { table, slot }) != *it)
            });
        let entry = |key: &str| {
            let at = source.row_index(Row { table, slot: source.row(table, key)? }) as usize;
            Some((
                if is_number { Expr::Number(parse_decimal(key, 0)?) } else { Expr::Text(key.to_owned()) },
                at,
            ))
        };
        let (keys, places): (Vec<Expr>, Vec<usize>) =
            self.keys(table).filter_map(entry).chain(others.filter_map(entry)).unzip();
        let rows = match places.iter().copied().eq(0..source.rows(table).len()) {
            true => Expr::Global(rows),
            false => Expr::List(
                self.known[rows].slot.var,
                places.into_iter().map(|it| Expr::Row(rows, it)).collect(),
            ),
        };
        self.add_constant(
            symbol,
            Expr::Primitive("index", vec![Expr::List(if is_number { NUMBER } else { TEXT }, keys), rows]),
        );
    }

    /// For each row. A table that lacks the column has blanks.
    pub fn field_values(&mut self, table: Handle, row: Var, field: &Field) -> Outcome<Vec<Expr>> {
        let (source, var) = (self.source, self.types.field(row, field, "")?.var);
        let column = source.column(table, field.name()).map(|it| it.0);
        let cell = |(at, &slot): (usize, &u32)| {
            let spot = Spot { series: column.unwrap_or(table), index: slot };
            let value = match field {
                Field::Key => Value::Text(source.key_of(Row { table, slot }).into()),
                Field::Place => Value::Number(at as f64 + 1.0),
                Field::Named(_) if column.is_some() => self.read(spot)?,
                Field::Named(_) => Value::Blank(Spot::NOWHERE),
            };
            if let Value::Blank(_) = value {
                self.types.allow_blank(&Input::Field(row, field.clone()));
            }
            self.value(&value, var).map_err(|it| it.within(&source.describe(spot)))
        };
        source.rows(table).iter().enumerate().map(cell).collect()
    }

    pub fn literal(&mut self, node: &Node, value: &Value) -> Outcome {
        let var = match value {
            // Its use decides what it is, and the next pass must know that.
            Value::Text(text) if Roll::parse(text).is_some() => {
                let (address, new) = (std::ptr::from_ref(node).addr(), self.types.unknown());
                self.types.has_changed |= !self.literals.contains_key(&address);
                *self.literals.entry(address).or_insert(new)
            }
            _ => self.types.unknown(),
        };
        Ok(Typed::new(self.value(value, var)?, Slot { var, is_optional: matches!(value, Value::Blank(_)) }))
    }

    /// A value of the project's, which must be of some type.
    pub fn value(&mut self, value: &Value, wanted: Var) -> Outcome<Expr> {
        let (expr, var) = match value {
            Value::Blank(_) => return Ok(Expr::Blank(Slot { var: wanted, is_optional: true })),
            Value::Number(number) => (Expr::Number(*number), NUMBER),
            Value::Boolean(truth) => (Expr::Truth(*truth), TRUTH),
            Value::Text(text) => match Roll::parse(text) {
                Some(roll) if self.types.record(wanted).is_some() => {
                    return self.roll_record(value, roll, wanted);
                }
                Some(_) if self.is_open(wanted) => return Ok(Expr::Blank(wanted.into())),
                _ => {
                    if !self.scope.is_library {
                        self.texts.insert(text.to_string());
                    }
                    (Expr::Text(text.to_string()), TEXT)
                }
            },
            Value::Row(_) if matches!(self.types.of(wanted), Type::List { .. }) => {
                let item = self.types.item(wanted)?;
                (Expr::List(item, vec![self.value(value, item)?]), wanted)
            }
            Value::Row(row) => (
                Expr::Row(self.table(row.table), self.source.row_index(*row) as usize),
                self.row_type(row.table),
            ),
            Value::Table(table) => {
                let item = self.row_type(*table);
                (Expr::Global(self.table(*table)), self.types.add(Type::List { item, is_table: true }))
            }
            Value::List(list) => {
                let item = self.types.item(wanted)?;
                if list.items().iter().any(|it| matches!(it, Value::Blank(_))) {
                    return refuse("A list in code holds no blanks.");
                }
                (
                    Expr::List(
                        item,
                        list.items().iter().map(|it| self.value(it, item)).collect::<Outcome<_>>()?,
                    ),
                    wanted,
                )
            }
            Value::Formula(cell) => (self.cell_function(*cell, wanted)?, wanted),
            Value::Object(object) => {
                let Some(Member::Function { handle, .. }) = self.source.member(*object, Member::CALLED)
                else {
                    return refuse("A game has no results of Prumo’s simulations.");
                };
                let curve = self.curve(handle)?;
                (self.closure(curve, None, &["level".to_owned()], wanted)?, wanted)
            }
            Value::Record(record, _) => (self.sample_row(*record), wanted),
            Value::Distribution(_) => {
                return refuse("Code has no distributions. Read its mean or a percentile.");
            }
        };
        self.types.unify(wanted, var)?;
        Ok(expr)
    }

    fn roll_record(&mut self, text: &Value, roll: Roll, record: Var) -> Outcome<Expr> {
        self.types.update(record, |it| {
            if let Type::Record(it) = it { raise(&mut it.is_roll, true) } else { false }
        });
        let mut fields = Vec::new();
        for (field, slot) in self.types.record(record).map(|it| it.fields.clone()).unwrap_or_default() {
            let value = match (roll.member(field.name()), field.name()) {
                // Dice that explode have no highest throw, and their odds do without one.
                (Some(number), _) => Value::Number(number.min(f64::MAX)),
                (None, "odds") => {
                    let mut workspace = Workspace::default();
                    let mut machine = Machine::new(self.source, None, &mut workspace, Unobserved);
                    let (draw, _) = machine
                        .drawing(Random::Roll, std::slice::from_ref(text), Span::default())
                        .map_err(|it| it.cause())?;
                    let Some(shares) = draw.shares() else { continue };
                    self.count_cells(shares.len())?;
                    Value::list(shares.iter().map(|it| Value::Number(*it)).collect())
                        .map_err(|it| it.cause())?
                }
                (None, name) => return refuse(format!("This is a range or dice, which has no {name}.")),
            };
            fields.push((field, self.value(&value, slot.var)?));
        }
        Ok(Expr::Record(record, fields))
    }

    fn cell_function(&mut self, cell: Spot, wanted: Var) -> Outcome<Expr> {
        let source = self.source;
        let Some((program, row)) = source.cell_formula(cell) else {
            return refuse("This formula is in error.");
        };
        let holds = |other: &Spot| source.cell_formula(*other).is_some_and(|it| std::ptr::eq(it.0, program));
        let nodes = program.steps.iter().map(|it| &it.node).chain([&program.result]);
        let reads_row = nodes.flat_map(Node::parts).any(|it| matches!(it.op, Op::This | Op::Own(_)));
        let (heading, place) = (source.heading(cell.series), source.describe(cell));
        let symbol = self.reach(Key::Program(std::ptr::from_ref(program).addr(), false), |this| {
            let cells =
                source.rows(row.table).iter().map(|&index| Spot { index, ..cell }).filter(holds).collect();
            let formula = Formula {
                table: reads_row.then_some(row.table),
                cells,
                ..Formula::of(program, place.clone(), heading)
            };
            let name = match formula.cells.len() {
                1 => place,
                _ => format!("{}.{}", source.name_of(row.table), source.column_name(cell.series)),
            };
            (name, this.types.function_of(heading.0.len() + usize::from(reads_row)), Body::Formula(formula))
        });
        self.closure(symbol, reads_row.then_some(row), heading.0, wanted)
    }

    /// A function as a value of some type, with its row filled in.
    fn closure(&mut self, symbol: usize, row: Option<Row>, names: &[String], wanted: Var) -> Outcome<Expr> {
        let (parameters, call) =
            self.within(Scope::of("", wanted, false, 0), names, |this, mut arguments| {
                if let Some(row) = row {
                    let var = this.row_type(row.table);
                    arguments.insert(0, Typed::new(this.value(&Value::Row(row), var)?, var));
                }
                this.call(symbol, arguments)
            })?;
        Ok(Expr::Lambda(parameters, call.into()))
    }
}
