//! The work of one recalculation as a whole. Each column's own budget would let a thousand of them take an hour.

use prumo_formula::{Error, Workspace, limits};

pub(super) const WORK: u64 = 2_000_000_000;

/// What a column still gets after that, so that small ones go on working.
const RATION: u64 = 100_000;

#[derive(Default)]
pub(super) struct Budget {
    spent: u64,
}

impl Budget {
    fn allowance(&self) -> u64 {
        WORK.saturating_sub(self.spent).clamp(RATION, limits::WORK)
    }

    pub fn workspace(&self) -> Workspace {
        Workspace::allowing(self.allowance())
    }

    /// Takes back the workspace that it gave last. Gives the work done, and whether it ran out before its own limit.
    pub fn settle(&mut self, workspace: &Workspace) -> (u64, bool) {
        let (allowance, left) = (self.allowance(), workspace.work_left());
        self.spent += allowance - left;
        (allowance - left, left == 0 && allowance < limits::WORK)
    }

    pub fn is_rationed(&self) -> bool {
        self.allowance() < limits::WORK
    }
}

pub(super) fn spent() -> Error {
    Error::new(
        "The project's formulas together take more than 2,000 million steps of work. Mend the slowest first.",
    )
}
