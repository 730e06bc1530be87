//! Explain: the same run as any other, watched.

use arcstr::ArcStr;

use crate::eval::Machine;
use crate::program::{Node, Op, Step};
use crate::{Error, Handle, Program, Row, Spot, Stage, Value, Workspace, World};

const PARTS_SHOWN: usize = 30;
const LINES_SHOWN: usize = 1500;
const DEPTH_SHOWN: usize = 40;

/// A piece of a formula, what it came to, and the pieces that it came from.
#[derive(Clone, Debug)]
pub struct Trace {
    pub text: String,
    /// For a step, whose name is the text.
    pub formula: Option<String>,
    pub value: Result<Value, Error>,
    pub source: Option<TraceSource>,
    pub parts: Vec<Trace>,
    /// Parts that are left out, as in a long sum.
    pub omitted: usize,
}

/// What in the project gave a value.
#[derive(Clone, Debug)]
pub enum TraceSource {
    Spot(Spot),
    Call(Handle, Vec<Value>),
    Rule(Handle),
    CellFormula(Spot),
    /// An `expected` or `probability` that could not be exact.
    Estimate,
}

impl Program {
    pub fn trace(&self, world: &dyn World, row: Option<Row>, arguments: &[Value]) -> Trace {
        self.trace_on(world, row, arguments, None)
    }

    pub(crate) fn trace_on(
        &self,
        world: &dyn World,
        row: Option<Row>,
        arguments: &[Value],
        stage: Option<&mut dyn Stage>,
    ) -> Trace {
        let recorder =
            Recorder { text: Some(self.text.clone()), open: vec![Open::default()], hidden: 0, lines: 0 };
        let mut workspace = Workspace::default();
        let mut machine = Machine::new(world, row, &mut workspace, recorder).on(stage.map(|it| it as _));
        let value = machine.start(self, arguments);
        let whole = machine.observer.open.pop().unwrap_or_default();
        let whole = if self.steps.is_empty() { whole.unwrapped() } else { whole };
        whole.close(self.text.trim().to_owned(), None, &value)
    }
}

/// Watches a run. With `Unobserved`, every call compiles to nothing.
pub(crate) trait Observer {
    const WATCHES: bool;
    /// Whether the run is to give up at anything that is only known as a simulation runs.
    const PLANS: bool = false;
    fn is_live(&self, _local: usize) -> bool {
        false
    }
    /// Whether it would miss nothing if a part were recalled instead of run.
    fn is_muted(&self) -> bool {
        !Self::WATCHES
    }
    fn enter(&mut self) {}
    /// Hides all until `discard`.
    fn mute(&mut self) {}
    fn enter_step(&mut self) {}
    fn leave(&mut self, _node: &Node, _value: &Result<Value, Error>) {}
    fn leave_step(&mut self, _step: &Step, _value: &Result<Value, Error>) {}
    fn discard(&mut self) {}
    fn source(&mut self, _source: impl FnOnce() -> TraceSource) {}
    /// Sets the text that spans refer to, and returns the one before.
    fn switch_text(&mut self, _text: Option<&ArcStr>) -> Option<ArcStr> {
        None
    }
}

pub(crate) struct Unobserved;

impl Observer for Unobserved {
    const WATCHES: bool = false;
}

struct Recorder {
    text: Option<ArcStr>,
    open: Vec<Open>,
    /// How deep the run is inside a part that is left out.
    hidden: usize,
    lines: usize,
}

#[derive(Default)]
struct Open {
    parts: Vec<Trace>,
    omitted: usize,
    source: Option<TraceSource>,
}

impl Open {
    /// A step and its one expression are one line.
    fn unwrapped(mut self) -> Self {
        match self.parts.pop() {
            Some(Trace { parts, omitted, source, .. }) if self.parts.is_empty() => {
                Self { parts, omitted, source }
            }
            last => {
                self.parts.extend(last);
                self
            }
        }
    }

    fn close(self, text: String, formula: Option<String>, value: &Result<Value, Error>) -> Trace {
        Trace {
            text,
            formula,
            value: value.clone(),
            source: self.source,
            parts: self.parts,
            omitted: self.omitted,
        }
    }
}

impl Recorder {
    fn text_of(&self, node: &Node) -> String {
        node.span.of(self.text.as_deref().unwrap_or_default()).to_owned()
    }

    fn begin(&mut self, has_room: bool) {
        if has_room && self.hidden == 0 && self.open.len() <= DEPTH_SHOWN {
            self.open.push(Open::default());
        } else {
            self.hidden += 1;
        }
    }

    fn finish(&mut self, line: impl FnOnce(&Self, Open) -> Trace) {
        if self.hidden > 0 {
            self.hidden -= 1;
            if let (0, Some(parent)) = (self.hidden, self.open.last_mut()) {
                parent.omitted += 1;
            }
        } else if let Some(open) = self.open.pop() {
            let line = line(self, open);
            self.lines += 1;
            if let Some(parent) = self.open.last_mut() {
                parent.parts.push(line);
            }
        }
    }
}

impl Observer for Recorder {
    const WATCHES: bool = true;

    fn enter(&mut self) {
        let is_full = self.open.last().is_some_and(|parent| parent.parts.len() >= PARTS_SHOWN);
        self.begin(!is_full && self.lines < LINES_SHOWN);
    }

    fn is_muted(&self) -> bool {
        self.hidden > 0
    }

    fn mute(&mut self) {
        self.hidden += 1;
    }

    /// Steps are what the designer wrote to be read, so a long list of them is not cut short.
    fn enter_step(&mut self) {
        self.begin(self.lines < LINES_SHOWN || self.open.len() == 1);
    }

    fn leave(&mut self, node: &Node, value: &Result<Value, Error>) {
        self.finish(|this, mut open| {
            // In `m.hp`, the line names the cell, so `m` needs none of its own.
            if matches!(&node.op, Op::Column(row, _) | Op::Member(row, _) if matches!(row.op, Op::Local(_))) {
                open.parts.clear();
            }
            open.close(this.text_of(node), None, value)
        });
    }

    fn leave_step(&mut self, step: &Step, value: &Result<Value, Error>) {
        self.finish(|this, open| {
            open.unwrapped().close(step.name.to_string(), Some(this.text_of(&step.node)), value)
        });
    }

    fn discard(&mut self) {
        self.hidden = self.hidden.saturating_sub(1);
    }

    fn source(&mut self, source: impl FnOnce() -> TraceSource) {
        if let (0, Some(open)) = (self.hidden, self.open.last_mut()) {
            open.source = Some(source());
        }
    }

    fn switch_text(&mut self, text: Option<&ArcStr>) -> Option<ArcStr> {
        std::mem::replace(&mut self.text, text.cloned())
    }
}
