//! Walks a value down toward the typed-in values behind it.

use prumo_formula::{
    Arithmetic, Handle, Member, Names, Rounding, Row, Spot, Trace, TraceSource, Value, World, name,
    number_text,
};

use crate::catalog::Node;
use crate::curve::{self, EXPRESSION, FUNCTIONS, Function, RateMode, Series};
use crate::place::call_text;
use crate::{Curve, Entry, Id, Outcome, Place, Project, Table, TableRow};

/// How many definitions are opened below one another, and in all. A line past that says how to go on.
const DEPTH: usize = 4;
const OPENED: usize = 60;

/// More parts than this are the items of a list.
const LONG: usize = 8;

#[derive(Clone, Debug)]
pub struct Explanation {
    /// A name, or a piece of formula.
    pub text: String,
    /// The formula behind a name or a step.
    pub formula: Option<String>,
    pub value: Outcome,
    pub note: Option<String>,
    pub place: Option<Place>,
    /// A formula that explains this line further, where `parts` stops short.
    pub more: Option<String>,
    pub parts: Vec<Explanation>,
}

/// What stands behind a value of the project.
#[derive(Default)]
struct Definition {
    working: Option<Trace>,
    note: Option<String>,
}

impl Definition {
    fn noted(note: &str) -> Self {
        Self { working: None, note: Some(note.to_owned()) }
    }
}

impl Project {
    pub fn explain(&self, formula: &str) -> Explanation {
        self.explain_for(None, None, formula)
    }

    /// As if it were the formula of a column.
    pub fn explain_in_row(&self, table: &Table, row: &TableRow, formula: &str) -> Explanation {
        self.explain_for(Some(table.id), self.formula_row(table, row), formula)
    }

    fn explain_for(&self, owner: Option<Id>, row: Option<Row>, formula: &str) -> Explanation {
        let trace = match self.compile(owner, formula).program {
            Ok(program) => program.trace(self, row, &[]),
            Err(error) => {
                let text = formula.trim().to_owned();
                Trace { text, formula: None, value: Err(error), source: None, parts: Vec::new(), omitted: 0 }
            }
        };
        self.explain_trace(trace)
    }

    /// Opens the cells and curves in a run that was watched.
    pub fn explain_trace(&self, trace: Trace) -> Explanation {
        Explainer { project: self, opened: 0 }.line(trace, 0).flattened()
    }
}

impl Explanation {
    /// Lays the arithmetic out as a worked sum: each value once, in the order in which it is needed.
    /// Only what has a name of its own keeps its parts beneath it.
    fn flattened(mut self) -> Self {
        let mut lines: Vec<Self> = Vec::new();
        for mut part in std::mem::take(&mut self.parts).into_iter().map(Self::flattened) {
            let is_arithmetic = part.place.is_none() && part.formula.is_none() && part.note.is_none();
            let inner = if is_arithmetic && part.parts.len() <= LONG {
                std::mem::take(&mut part.parts)
            } else {
                Vec::new()
            };
            for line in inner.into_iter().chain([part]) {
                let is_name = line.place.is_some() || name::is_plain(&line.text);
                if !(is_name && lines.iter().any(|it| it.text == line.text && it.value == line.value)) {
                    lines.push(line);
                }
            }
        }
        // `xp(12)` has said what its argument was.
        if self.more.is_some() {
            lines.retain(|line| line.place.is_some());
        }
        Self { parts: lines, ..self }
    }
}

struct Explainer<'a> {
    project: &'a Project,
    opened: usize,
}

impl Explainer<'_> {
    fn line(&mut self, trace: Trace, depth: usize) -> Explanation {
        let Trace { text, formula, value, source, parts, omitted } = trace;
        let place = source.as_ref().and_then(|source| self.place(source));
        let mut line = Explanation { text, formula, value, note: None, place, more: None, parts: Vec::new() };
        // The items of a long sum are listed, and opened on request.
        let depth = if parts.len() > LONG { DEPTH } else { depth };
        line.parts = parts.into_iter().map(|part| self.line(part, depth)).collect();
        line.note = (omitted > 0).then(|| format!("and {omitted} more"));
        if let Some(TraceSource::Estimate) = source {
            line.note = Some("estimated: too many outcomes".to_owned());
        }
        if let Some(source @ (TraceSource::Spot(_) | TraceSource::Call(..))) = &source {
            self.open(&mut line, source, depth);
        }
        if let (None, Some(TraceSource::Spot(spot))) = (&line.note, source) {
            line.note = self.project.approximation_at(spot).map(|_| "rests on an estimate".to_owned());
        }
        line
    }

    fn open(&mut self, line: &mut Explanation, source: &TraceSource, depth: usize) {
        let label = line.place.as_ref().map(|place| place.label.clone());
        // `m.hp` and `xp(level)` say more as `monsters.wolf.hp` and `xp(12)`.
        let is_result = matches!(source, TraceSource::Call(it, _) if matches!(self.project.catalog.node(*it), Node::Result(..) | Node::Record(..)));
        if let Some(label) =
            label.as_ref().filter(|_| line.formula.is_none() && !name::is_plain(&line.text) && !is_result)
        {
            line.text.clone_from(label);
        }
        let has_room = depth < DEPTH && self.opened < OPENED;
        let Some(definition) = self.define(source, has_room) else {
            line.more = label;
            return;
        };
        line.note = definition.note;
        let Some(working) = definition.working else { return };
        self.opened += 1;
        let mut inner = self.line(working, depth + 1);
        if line.formula.is_none() && inner.place.is_none() {
            line.formula = Some(inner.text);
            line.note = line.note.take().or(inner.note);
            line.parts.append(&mut inner.parts);
        } else {
            line.parts.push(inner);
        }
    }

    fn place(&self, source: &TraceSource) -> Option<Place> {
        let catalog = &self.project.catalog;
        match source {
            TraceSource::Spot(spot) | TraceSource::CellFormula(spot) => self.project.place_of(*spot),
            TraceSource::Rule(rule) => self.project.place(catalog.node(*rule).thing()),
            TraceSource::Estimate => None,
            TraceSource::Call(function, arguments) => {
                if let Node::Result(scenario, _) | Node::Record(scenario, _) = catalog.node(*function) {
                    return self.project.place(*scenario);
                }
                let (curve, function, number) = self.call(*function, arguments)?;
                let mut place = self.project.place(curve.id)?;
                place.label = call_text(&place.label, function.name, &number_text(number));
                place.level = (function.parameter == "level").then_some(number as u32);
                Some(place)
            }
        }
    }

    fn call(&self, function: Handle, arguments: &[Value]) -> Option<(&Curve, &'static Function, f64)> {
        let Node::Function(curve, function) = self.project.catalog.node(function) else { return None };
        Some((self.project.content.curve(*curve)?, &FUNCTIONS[*function], arguments.first()?.number()?))
    }

    /// `None` if there is a formula behind it, but no room to open it.
    fn define(&self, source: &TraceSource, has_room: bool) -> Option<Definition> {
        match source {
            TraceSource::Spot(spot) => self.define_spot(*spot, has_room),
            TraceSource::Call(function, arguments) => match self.call(*function, arguments) {
                Some((curve, function, number)) => {
                    has_room.then(|| self.define_call(curve, function, number))
                }
                None => Some(Definition::noted("simulated")),
            },
            TraceSource::Rule(_) | TraceSource::CellFormula(_) | TraceSource::Estimate => {
                Some(Definition::default())
            }
        }
    }

    fn define_spot(&self, spot: Spot, has_room: bool) -> Option<Definition> {
        let Project { catalog, content, .. } = self.project;
        let entry = self.project.slot_of(spot).and_then(|slot| content.value(slot.id, &slot.field).ok());
        let entry = entry.and_then(|json| Entry::from_json(&json).ok()).unwrap_or_default();
        let row = match catalog.node(spot.series) {
            Node::Column { table, .. } => {
                catalog.handle(&Node::Thing(*table)).map(|table| Row { table, slot: spot.index })
            }
            _ => None,
        };
        match self.project.read(spot) {
            Ok(Value::Formula(_)) => return Some(Definition::noted("a formula to call")),
            Ok(Value::List(_)) if entry == Entry::Blank && catalog.compiled(spot.series).is_none() => {
                return Some(Definition::noted("child rows"));
            }
            _ => {}
        }
        match (catalog.compiled_at(spot).or_else(|| catalog.compiled(spot.series)), entry) {
            (None, Entry::Blank) => Some(Definition::noted("left blank")),
            (None, _) => Some(Definition::noted("typed in")),
            (Some(compiled), Entry::Blank | Entry::Formula(_)) => has_room.then(|| {
                let working =
                    compiled.program.as_ref().ok().map(|program| program.trace(self.project, row, &[]));
                Definition { working, note: None }
            }),
            (Some(_), _) => Some(Definition::noted("set by hand, over the formula")),
        }
    }

    fn define_call(&self, curve: &Curve, function: &Function, number: f64) -> Definition {
        let work = |text: &str| self.work(curve.id, text, number);
        let is_level = number.fract() == 0.0
            && (f64::from(curve.start_level)..=f64::from(curve.end_level)).contains(&number);
        if function.name == Member::CALLED && !is_level {
            return Definition::default();
        }
        if function.name == Member::CALLED {
            return self.define_level(curve, number);
        }
        match ((function.working)(curve), &curve.rate_formula) {
            (Some(text), _) => {
                let is_hidden = ["level", "n"].iter().any(|local| name::same(local, &curve.name))
                    || self
                        .project
                        .catalog
                        .handle(&Node::Thing(curve.id))
                        .and_then(|it| self.project.member(it, &curve.name))
                        .is_some();
                let own = format!("{}{}", if is_hidden { "project." } else { "" }, name::quote(&curve.name));
                let working = work(&text.replace('@', &own));
                Definition { working, note: None }
            }
            (None, Some(rate)) if function.reads == Series::Rate && curve.rate_mode == RateMode::Formula => {
                Definition {
                    working: work(&rate.text),
                    note: Some("then the bonus and lost matches".to_owned()),
                }
            }
            (None, _) => Definition::noted(function.help),
        }
    }

    fn define_level(&self, curve: &Curve, number: f64) -> Definition {
        let level = number as u32;
        let expression = curve.expression.as_ref().filter(|_| curve.preset == EXPRESSION);
        let formula = curve::presets::find(&curve.preset).map(|preset| preset.formula);
        match formula.or(expression.map(|formula| formula.text.as_str())) {
            _ if curve.overrides.contains_key(&level) => Definition::noted("set by hand, over the curve"),
            None if curve.points.contains_key(&level) => Definition::noted("typed in"),
            None => Definition::noted("on the line between typed-in points"),
            Some(formula) => {
                let working = self.work(curve.id, formula, number);
                let raw = working.as_ref().and_then(|trace| trace.value.as_ref().ok()?.number());
                let kept = raw.and_then(|raw| curve.finish(raw, self.project.arithmetic()).ok());
                let is_clamped = raw.is_some_and(|raw| {
                    curve.clamp_min.is_some_and(|min| raw < min)
                        || curve.clamp_max.is_some_and(|max| raw > max)
                });
                let verb = if is_clamped { "clamped" } else { "rounded" };
                let note = raw.filter(|_| raw != kept).map(|raw| {
                    format!(
                        "{verb} from {}",
                        number_text(Arithmetic::Paper.round(
                            raw,
                            Rounding::Nearest,
                            curve.decimals.max(0) + 4
                        ))
                    )
                });
                Definition { working, note }
            }
        }
    }

    fn work(&self, curve: Id, text: &str, level: f64) -> Option<Trace> {
        let program = self.project.compile(Some(curve), text).program.ok()?;
        Some(program.trace(self.project, None, &[Value::Number(level)]))
    }
}
