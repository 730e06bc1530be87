//! The targets' verdicts at one revision. Those that read a simulation come later than the rest.

use std::collections::HashMap;

use parking_lot::Mutex;
use prumo_analysis::{Verdict, judge};
use prumo_model::{Id, Project, Target};

#[derive(Default)]
pub(crate) struct Verdicts {
    known: Mutex<HashMap<Id, Verdict>>,
    /// The last that each target had before this revision.
    earlier: HashMap<Id, Verdict>,
}

impl Verdicts {
    pub fn next(&self) -> Self {
        let mut earlier = self.earlier.clone();
        earlier.extend(self.known.lock().clone());
        Self { earlier, ..Self::default() }
    }

    pub fn again(&self) -> Self {
        Self { earlier: self.earlier.clone(), ..Self::default() }
    }

    pub fn count(&self) -> usize {
        self.known.lock().len()
    }

    pub fn earlier(&self, target: Id) -> Option<&Verdict> {
        self.earlier.get(&target)
    }

    /// Its value is an error that `is_unsimulated` if the project's simulator does not run what it needs.
    pub fn of(&self, project: &Project, target: &Target) -> Verdict {
        if let Some(known) = self.known.lock().get(&target.id) {
            return known.clone();
        }
        let verdict = judge(project, target);
        if !verdict.is_unsimulated() {
            self.known.lock().insert(target.id, verdict.clone());
        }
        verdict
    }
}
