//! Runs a formula for its named steps. Where its result is a call of a rule, that rule's steps count as its own.

use arcstr::ArcStr;

use super::{Machine, Outcome, Workspace};
use crate::explain::{Observer, Unobserved};
use crate::program::{Node, Op};
use crate::{Error, Program, Row, Stage, Value, World};

#[derive(Clone, Debug, Default)]
pub struct Steps {
    /// In order. A later one of a name replaces an earlier.
    pub named: Vec<(ArcStr, Value)>,
    /// The last line, unless that is a step.
    pub result: Option<Value>,
}

impl Program {
    pub fn steps(
        &self,
        world: &dyn World,
        row: Option<Row>,
        arguments: &[Value],
        stage: Option<&mut dyn Stage>,
    ) -> Result<Steps, Error> {
        let mut workspace = Workspace::default();
        workspace.locals.reserve(2 * self.locals);
        Machine::new(world, row, &mut workspace, Unobserved)
            .on(stage.map(|it| it as _))
            .named_steps(self, arguments)
    }
}

impl<O: Observer> Machine<'_, O> {
    pub(crate) fn named_steps(&mut self, program: &Program, arguments: &[Value]) -> Outcome<Steps> {
        self.begin(program, arguments)?;
        let mut steps = Steps::default();
        self.framed(program, |this| this.collect_steps(program, &mut steps))?;
        Ok(steps)
    }

    fn collect_steps(&mut self, program: &Program, steps: &mut Steps) -> Outcome<()> {
        self.run_steps(program)?;
        let value = |local: usize| self.workspace.locals[self.base + local].clone();
        steps.named.extend(program.steps.iter().map(|step| (step.name.clone(), value(step.local))));
        if program.ends_in_step {
            return Ok(());
        }
        self.tail(&program.result, steps).map_err(|error| error.leaving(&program.text, None))
    }

    fn tail(&mut self, node: &Node, steps: &mut Steps) -> Outcome<()> {
        if let Op::Choose(cases, otherwise) = &node.op {
            let branch = self.branch(cases, otherwise)?;
            return self.tail(branch, steps);
        }
        match self.callee(node)? {
            Some((callee, arguments)) => {
                let values = self.values(arguments)?;
                self.invoke(callee, values, node.span, |this| this.collect_steps(callee.program, steps))
            }
            None => self.value(node).map(|value| steps.result = Some(value)),
        }
    }
}
