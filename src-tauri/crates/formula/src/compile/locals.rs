//! The parameters, steps and loop names that can be seen at a point of a formula.

use std::cell::Cell;
use std::collections::HashMap;

use arcstr::ArcStr;

use crate::{Shape, name};

#[derive(Default)]
pub(super) struct Locals {
    visible: Vec<ArcStr>,
    /// Slots by folded name. The last hides those before it.
    meanings: HashMap<String, Vec<usize>>,
    /// By slot.
    shapes: Vec<Shape>,
    /// The lowest slot that was found since it was last reset.
    pub lowest_found: Cell<usize>,
}

impl Locals {
    /// Returns its slot, which nothing else in the formula shares.
    pub fn declare(&mut self, name: ArcStr, shape: Shape) -> usize {
        self.meanings.entry(name::fold(&name).into_owned()).or_default().push(self.shapes.len());
        self.visible.push(name);
        self.shapes.push(shape);
        self.shapes.len() - 1
    }

    pub fn shape(&self, slot: usize) -> Shape {
        self.shapes[slot]
    }

    pub fn find(&self, name: &str) -> Option<(usize, Shape)> {
        let found = *self.meanings.get(name::fold(name).as_ref())?.last()?;
        self.lowest_found.set(self.lowest_found.get().min(found));
        Some((found, self.shape(found)))
    }

    pub fn names(&self) -> &[ArcStr] {
        &self.visible
    }

    /// Forgets all but the first `count` names, as a loop ends.
    pub fn keep(&mut self, count: usize) {
        for name in self.visible.drain(count..) {
            self.meanings.get_mut(name::fold(&name).as_ref()).and_then(Vec::pop);
        }
    }

    pub fn slot_count(&self) -> usize {
        self.shapes.len()
    }
}
