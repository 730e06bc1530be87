//! Conditions that are only known as the simulation runs.

use super::super::kernel::{Code, Register};
use super::{PartialValue, Planned, Planner, Stop};
use crate::Value;
use crate::eval::Machine;
use crate::program::Node;

/// Items that a list may hold or lack by chance. It is planned as one of all the lists that it could be.
const OPTIONAL_ITEMS: usize = 6;

impl Machine<'_, Planner> {
    pub(super) fn land(&mut self, jump: usize) {
        let here = self.observer.code.len();
        self.observer.code[jump].1.destination().into_iter().for_each(|to| *to = here);
    }

    /// A way that may never be taken does not spoil the plan by failing.
    pub(super) fn perhaps<T>(&mut self, planned: Planned<T>) -> Planned<Option<T>> {
        match planned {
            Err(Stop::Fails) => self.write(0, Code::Fail).map(|_| None),
            other => other.map(Some),
        }
    }

    pub(super) fn choose(
        &mut self,
        cases: &[(Node, Node)],
        otherwise: &Node,
        branch: &mut dyn FnMut(&mut Self, &Node) -> Planned<()>,
    ) -> Planned<()> {
        let Some(((condition, then), rest)) = cases.split_first() else { return branch(self, otherwise) };
        let condition = match self.part(condition)? {
            PartialValue::Fixed(Value::Boolean(true)) => return branch(self, then),
            PartialValue::Fixed(Value::Boolean(false)) => return self.choose(rest, otherwise, branch),
            other => self.truth_in(other)?,
        };
        let to_rest = self.write(0, Code::JumpUnless(condition, 0))?;
        let planned = branch(self, then);
        self.perhaps(planned)?;
        let to_end = self.write(0, Code::Jump(0))?;
        self.land(to_rest);
        let planned = self.choose(rest, otherwise, branch);
        self.perhaps(planned)?;
        self.land(to_end);
        Ok(())
    }

    /// Spares a branch the copying of its number or item, if its last code alone makes that. `first` is its first code.
    fn redirect(&mut self, first: usize, part: &PartialValue, target: Register) -> bool {
        let (PartialValue::Number(register) | PartialValue::Item(register)) = part else { return false };
        let code = &mut self.observer.code;
        let is_last = code
            .iter()
            .position(|it| it.0 == *register)
            .is_some_and(|at| at >= first && at + 1 == code.len());
        code.last_mut().filter(|_| is_last).map(|last| last.0 = target).is_some()
    }

    pub(super) fn chosen(&mut self, cases: &[(Node, Node)], otherwise: &Node) -> Planned {
        let (start, target) = (self.observer.code.len(), self.register(None)?);
        let mut branches: Vec<(Option<usize>, PartialValue)> = Vec::new();
        self.choose(cases, otherwise, &mut |this, node| {
            let first = this.observer.code.len();
            let part = this.part(node)?;
            let is_written = first > start && this.redirect(first, &part, target);
            branches.push((if is_written { None } else { Some(this.write(target, Code::Fail)?) }, part));
            Ok(())
        })?;
        let all = |test: fn(&PartialValue) -> bool| branches.iter().all(|(_, part)| test(part));
        let are_numbers =
            all(|part| matches!(part, PartialValue::Number(_) | PartialValue::Fixed(Value::Number(_))));
        let are_truths =
            all(|part| matches!(part, PartialValue::Truth(_) | PartialValue::Fixed(Value::Boolean(_))));
        let are_known = all(|part| matches!(part, PartialValue::Fixed(_) | PartialValue::OneOf(..)));
        let is_last = |at: usize| at + 1 == self.observer.code.len() && at >= start;
        if let [(Some(at), only)] = branches.as_slice()
            && is_last(*at)
        {
            self.observer.code.pop();
            return Ok(only.clone());
        }
        let mut values: Vec<Value> = Vec::new();
        for (at, part) in branches {
            let (Some(at), first) = (at, values.len() as f64) else { continue };
            self.observer.code[at].1 = match part {
                part if are_numbers => Code::Copy(self.number_in(part)?),
                part if are_truths => Code::Copy(self.truth_in(part)?),
                part if !are_known => self.item_code(part)?,
                PartialValue::Fixed(value) => {
                    values.push(value);
                    Code::Copy(self.register(Some(first))?)
                }
                PartialValue::OneOf(register, more) => {
                    values.extend_from_slice(&more);
                    Code::Add(register, self.register(Some(first))?)
                }
                _ => return Err(Stop::Unsuited),
            };
        }
        Ok(match () {
            () if are_numbers => PartialValue::Number(target),
            () if are_truths => PartialValue::Truth(target),
            () if !are_known => PartialValue::Item(target),
            () => PartialValue::OneOf(target, values.into()),
        })
    }

    pub(super) fn logic(&mut self, stop: bool, operands: &[Node]) -> Planned {
        let (target, mut jumps) = (self.register(None)?, Vec::new());
        let mut last = Some(self.register(Some(f64::from(!stop)))?);
        for operand in operands {
            let part = self.part(operand).and_then(|part| match part {
                PartialValue::Fixed(Value::Boolean(truth)) => Ok(Err(truth)),
                other => self.truth_in(other).map(Ok),
            });
            match if jumps.is_empty() { Some(part?) } else { self.perhaps(part)? } {
                Some(Err(truth)) if truth != stop => {}
                Some(Err(_)) => {
                    last = Some(self.register(Some(f64::from(stop)))?);
                    break;
                }
                Some(Ok(truth)) => {
                    self.write(target, Code::Copy(truth))?;
                    jumps.push(
                        self.write(
                            0,
                            if stop { Code::JumpIf(truth, 0) } else { Code::JumpUnless(truth, 0) },
                        )?,
                    );
                }
                None => {
                    last = None;
                    break;
                }
            }
        }
        last.map_or(Ok(0), |last| self.write(target, Code::Copy(last)))?;
        jumps.into_iter().for_each(|jump| self.land(jump));
        Ok(PartialValue::Truth(target))
    }

    /// A list of fixed items, each with the condition on which it is there, if any.
    pub(super) fn optional_items(&mut self, items: &[(Value, Option<Register>)]) -> Planned {
        let conditions: Vec<Register> = items.iter().filter_map(|(_, condition)| *condition).collect();
        if conditions.len() > OPTIONAL_ITEMS {
            return Err(Stop::Unsuited);
        }
        let mut index = self.register(Some(0.0))?;
        for (bit, condition) in conditions.iter().enumerate() {
            let worth = self.register(Some(f64::from(1 << bit)))?;
            let term = self.emit(Code::Multiply(*condition, worth))?;
            index = self.emit(Code::Add(index, term))?;
        }
        let list = |mut bits: u32| {
            let held = items.iter().filter(|(_, condition)| {
                let holds = condition.is_none() || bits & 1 == 1;
                bits >>= u32::from(condition.is_some());
                holds
            });
            Value::list(held.map(|(value, _)| value.clone()).collect())
        };
        Ok(PartialValue::OneOf(index, (0..1 << conditions.len()).map(list).collect::<Result<_, _>>()?))
    }
}
