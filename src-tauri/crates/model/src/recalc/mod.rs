//! Brings the computed values up to date: only those that depend on what changed, and in order.

mod budget;
mod cells;
mod compute;
mod dirty;
mod values;

use std::collections::HashSet;
use std::sync::Arc;

use prumo_formula::{Error, Handle, Spot, Workspace, World, limits};

use budget::Budget;
use compute::Computer;
pub(crate) use dirty::is_structural;
use dirty::{Dirty, Seeds};
use values::Cells;
pub(crate) use values::{Cell, Values};

use crate::catalog::{Group, Need};
use crate::{Edit, Project};

/// Computes what `edits` put in doubt since `before`, or everything. Returns how many values that was.
pub(crate) fn recalculate(project: &mut Project, since: Option<(&Project, &[Edit])>) -> usize {
    project.values.resize(project.catalog.len());
    let mut computed = 0;
    // What went without work last time may get some now, whatever the edit was.
    let since = since.filter(|(before, _)| !before.is_starved);
    if let Some((before, edits)) = since {
        computed += compute(project, Seeds::of(edits, before, project));
    }
    // Edits must not add up to more work than opening the project is allowed.
    let work = || project.catalog.live().map(|handle| project.values.of(handle).work).sum::<u64>();
    if since.is_none() || work() > budget::WORK {
        project.is_starved = false;
        computed += compute(project, Seeds::everything(project));
    }
    project.has_estimates = project.catalog.live().any(|handle| project.values.of(handle).estimated > 0);
    computed
}

fn compute(project: &mut Project, seeds: Seeds) -> usize {
    let catalog = Arc::clone(&project.catalog);
    let mut pass = Pass {
        changed: vec![Dirty::None; catalog.len()],
        project,
        seeds,
        computed: 0,
        budget: Budget::default(),
    };
    for group in &catalog.groups {
        pass.group(group);
    }
    pass.computed
}

struct Pass<'a> {
    project: &'a mut Project,
    seeds: Seeds,
    /// The values that came out different. Where none did, the work stops spreading.
    changed: Vec<Dirty>,
    computed: usize,
    budget: Budget,
}

impl Pass<'_> {
    fn doubt(&mut self, handle: Handle) -> Dirty {
        let mut dirty = std::mem::take(&mut self.seeds.dirty[handle.0 as usize]);
        for (needed, need) in self.project.catalog.needs(handle) {
            let changed = &self.changed[needed.0 as usize];
            match need {
                Need::Alongside => dirty.add(changed),
                Need::Any if !changed.is_none() => return Dirty::All,
                Need::One(index) if changed.holds(*index) => return Dirty::All,
                _ => {}
            }
        }
        dirty
    }

    fn group(&mut self, group: &Group) {
        let mut doubts: Vec<Dirty> = group.nodes.iter().map(|handle| self.doubt(*handle)).collect();
        if doubts.iter().all(Dirty::is_none) {
            for handle in group.nodes.iter().filter(|handle| self.seeds.forced[handle.0 as usize]) {
                self.changed[handle.0 as usize] = Dirty::All;
            }
            return;
        }
        let before: Vec<Cells> =
            group.nodes.iter().map(|handle| self.project.values.of(*handle).clone()).collect();
        match (group.nodes.as_slice(), doubts.as_mut_slice()) {
            ([handle], [Dirty::Some(indexes)]) if !group.is_loop => {
                indexes.sort_unstable();
                indexes.dedup();
                self.some(*handle, indexes);
                // Rows that came one by one must fit the budget that they will share when the project is opened.
                if self.project.values.of(*handle).work >= limits::WORK {
                    doubts.fill(Dirty::All);
                    self.all(*handle);
                }
            }
            ([handle], _) if !group.is_loop && !Computer::new(self.project, *handle).reads_itself() => {
                self.all(*handle)
            }
            (handles, _) => {
                doubts.fill(Dirty::All);
                self.cell_by_cell(handles);
            }
        }
        for ((handle, before), doubt) in group.nodes.iter().zip(&before).zip(&doubts) {
            self.changed[handle.0 as usize] = self.difference(*handle, before, doubt);
        }
    }

    fn all(&mut self, handle: Handle) {
        let computer = Computer::new(self.project, handle).rationed(self.budget.is_rationed());
        let mut workspace = self.budget.workspace();
        let cells = match computer.count() {
            Some(Ok(count)) => Cells::of(computer.compute_all(count, &mut workspace)),
            other => Cells::empty(other.unwrap_or(Ok(0))),
        };
        self.computed += cells.count as usize;
        *self.project.values.of_mut(handle) = cells;
        self.settle(handle, &workspace);
    }

    fn some(&mut self, handle: Handle, indexes: &[u32]) {
        let computer = Computer::new(self.project, handle).rationed(self.budget.is_rationed());
        let mut workspace = self.budget.workspace();
        let mut cells = self.project.values.of(handle).clone();
        cells.count = computer.count().and_then(Result::ok).unwrap_or(0);
        for &index in indexes {
            cells.set(index, computer.compute(index, &mut workspace).unwrap_or_default());
        }
        self.computed += indexes.len();
        *self.project.values.of_mut(handle) = cells;
        self.settle(handle, &workspace);
    }

    /// Charges a workspace's work to the recalculation, and to a node.
    fn settle(&mut self, handle: Handle, workspace: &Workspace) {
        let (work, is_starved) = self.budget.settle(workspace);
        self.project.values.of_mut(handle).work += work;
        self.project.is_starved |= is_starved;
    }

    /// Nodes that need one another: only a cell that needs itself is a cycle.
    fn cell_by_cell(&mut self, handles: &[Handle]) {
        for handle in handles {
            let count = Computer::new(self.project, *handle).count();
            *self.project.values.of_mut(*handle) = Cells::empty(count.unwrap_or(Ok(0)));
        }
        let mut workspace = self.budget.workspace();
        let longest = handles.iter().map(|handle| self.project.values.of(*handle).count).max().unwrap_or(0);
        // What can be computed at once goes first, or a sum would start over for each of its items.
        let mut put_off = Vec::new();
        for index in 0..longest {
            for &series in handles {
                let spot = Spot { series, index };
                if index < self.project.values.of(series).count && self.attempt(spot, &mut workspace).is_err()
                {
                    put_off.push(spot);
                }
            }
        }
        put_off.into_iter().for_each(|spot| self.demand(spot, &mut workspace));
        self.settle(handles[0], &workspace);
    }

    /// Computes a value unless it is there already, or says which other one it waits for.
    fn attempt(&mut self, spot: Spot, workspace: &mut Workspace) -> Result<(), Spot> {
        if matches!(self.project.values.of(spot.series).get(spot.index), Cell::Pending) {
            let cell = Computer::new(self.project, spot.series)
                .rationed(self.budget.is_rationed())
                .compute(spot.index, workspace)?;
            self.project.values.of_mut(spot.series).set(spot.index, cell);
            self.computed += 1;
        }
        Ok(())
    }

    /// Computes a value and those that it waits for. The stack is a list, so a chain can be as long as a table.
    fn demand(&mut self, mut spot: Spot, workspace: &mut Workspace) {
        let (mut waiting, mut is_waiting) = (Vec::new(), HashSet::new());
        loop {
            if let Err(needed) = self.attempt(spot, workspace) {
                waiting.push(spot);
                is_waiting.insert(spot);
                if !is_waiting.contains(&needed) {
                    spot = needed;
                    continue;
                }
                let start = waiting.iter().rposition(|it| *it == needed).unwrap_or(0);
                self.fail_cycle(&waiting[start..]);
            }
            let Some(next) = waiting.pop() else { return };
            is_waiting.remove(&next);
            spot = next;
        }
    }

    fn fail_cycle(&mut self, cycle: &[Spot]) {
        const NAMED: usize = 6;
        for (at, spot) in cycle.iter().enumerate() {
            let around = cycle[at..].iter().chain(&cycle[..at]).take(NAMED);
            let mut path: Vec<String> = around.map(|it| self.project.describe(*it)).collect();
            path.extend((cycle.len() > NAMED).then(|| "…".to_owned()));
            path.push(path[0].clone());
            let error = Error::new(format!("This needs its own value, in a cycle: {}.", path.join(" → ")));
            let error = self.project.began_in(*spot, error);
            self.project.values.of_mut(spot.series).set(spot.index, Cell::Failed(error));
        }
    }

    fn difference(&self, handle: Handle, before: &Cells, doubt: &Dirty) -> Dirty {
        let after = self.project.values.of(handle);
        let differs = |index: &u32| before.marked(*index) != after.marked(*index);
        let indexes: Vec<u32> = match doubt {
            // A formula that waits to be called is the same value, whatever it would give now.
            _ if self.seeds.forced[handle.0 as usize] || after.holding_formulas > 0 => return Dirty::All,
            Dirty::Some(indexes) => indexes.iter().copied().filter(differs).collect(),
            _ if after.count == 0 || after.count != before.count => return Dirty::All,
            // Past a point, a list of rows costs more than it saves.
            _ => (0..after.count).filter(differs).take(after.count as usize / 8 + 2).collect(),
        };
        match indexes.len() {
            0 => Dirty::None,
            count if matches!(doubt, Dirty::All) && count == after.count as usize / 8 + 2 => Dirty::All,
            _ => Dirty::Some(indexes),
        }
    }
}
