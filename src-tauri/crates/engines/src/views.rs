//! What an engine shows on a scenario's page, as data.

use std::any::Any;
use std::sync::Arc;

use prumo_model::{Id, Json, Project, Scenario};
use prumo_present::report::{Block, Options, Report, SampleTiles};
use prumo_present::{Answer, Failure};
use prumo_sim::{ScenarioVariant, Setup, Simulator};
use prumo_words::Words;
use quick_cache::sync::Cache;

/// The key of the report that stays in sight above the Rules tab, if the engine has one.
pub const GLANCE: &str = "glance";
const MEMOS_KEPT: usize = 32;

pub type View<T> = fn(&RunContext<'_>, &Options) -> Answer<T>;

pub struct Views {
    /// The first is the one that opens. The Rules tab follows from the declaration, and is not listed.
    pub tabs: &'static [Tab],
    /// By the key that a tab's `Block::Report` gives. Each runs as a job, with progress and Stop.
    pub reports: &'static [(&'static str, View<Report>)],
    /// By the key that a button's `Effect::Run` gives.
    pub actions: &'static [(&'static str, View<Edit>)],
}

pub struct Tab {
    pub key: &'static str,
    pub label: &'static str,
    /// The sections of the declaration that it shows, and that the Rules tab therefore leaves out.
    pub sections: &'static [&'static str],
    /// It simulates nothing, so that the controls are there while a report runs, and after it fails.
    pub layout: View<Vec<Block>>,
}

/// New values for fields of the project, which make one undo step.
pub struct Edit {
    pub label: String,
    pub values: Vec<(Id, &'static str, Json)>,
}

/// Slow findings that the simulator does not cache, kept for one revision of a project.
pub struct Memos(Cache<String, Arc<dyn Any + Send + Sync>>);

/// What a view works with.
pub struct RunContext<'a> {
    /// Its formulas can read results, which `simulator` runs.
    pub project: &'a Project,
    /// The same project with no simulator, as engines read it.
    pub plain: &'a Project,
    pub scenario: &'a Scenario,
    /// Its `control` reports progress, leaves the window a core, and stops when the job is no longer wanted.
    pub simulator: &'a Simulator,
    pub words: Words,
    /// A slow report may answer with an estimate.
    pub is_first_look: bool,
    pub memos: &'a Memos,
    /// For a job of several simulations: the progress of what follows counts as this one of so many, from 0.
    pub begin_step: &'a dyn Fn(usize, usize),
}

impl Tab {
    pub const fn new(key: &'static str, label: &'static str, layout: View<Vec<Block>>) -> Self {
        Self { key, label, sections: &[], layout }
    }
}

impl Views {
    pub fn layout(&self, key: &str) -> Answer<View<Vec<Block>>> {
        find(self.tabs.iter().map(|tab| (tab.key, tab.layout)), key)
    }

    pub fn report(&self, key: &str) -> Answer<View<Report>> {
        find(self.reports.iter().copied(), key)
    }

    /// A tab with its reports worked out in place, for a reader that cannot ask for them one by one.
    pub fn whole(&self, context: &RunContext<'_>, tab: &Tab) -> Answer<Vec<Block>> {
        self.worked_out(context, (tab.layout)(context, &Options::new())?)
    }

    fn worked_out(&self, context: &RunContext<'_>, blocks: Vec<Block>) -> Answer<Vec<Block>> {
        let mut all = Vec::new();
        for block in blocks {
            match block {
                Block::Report { key, .. } => {
                    let Report { status, blocks, .. } = self.report(&key)?(context, &Options::new())?;
                    all.extend(status.into_iter().chain(blocks));
                }
                Block::Group { layout, label, blocks } => {
                    all.push(Block::Group { layout, label, blocks: self.worked_out(context, blocks)? });
                }
                other => all.push(other),
            }
        }
        Ok(all)
    }

    pub fn action(&self, key: &str) -> Answer<View<Edit>> {
        find(self.actions.iter().copied(), key)
    }
}

fn find<T>(mut all: impl Iterator<Item = (&'static str, T)>, key: &str) -> Answer<T> {
    // The scenario's engine was changed after its page asked.
    all.find(|it| it.0 == key).map(|it| it.1).ok_or_else(Failure::outdated)
}

impl Default for Memos {
    fn default() -> Self {
        Self(Cache::new(MEMOS_KEPT))
    }
}

impl<'a> RunContext<'a> {
    /// The scenario as it is.
    pub fn own(&self) -> ScenarioVariant {
        ScenarioVariant::of(self.scenario.id)
    }

    pub fn setup(&self, variant: &'a ScenarioVariant) -> Answer<Setup<'a>> {
        Ok(Setup::new(self.plain, variant, self.simulator.effort)?)
    }

    /// Runs it, or recalls it.
    pub fn run(&self, variant: &ScenarioVariant) -> Answer<SampleTiles<'a>> {
        Ok(SampleTiles::new(self.words, self.scenario, self.simulator.sample(self.project, variant)?))
    }

    pub fn has_run(&self, variant: &ScenarioVariant) -> bool {
        self.simulator.recalling().sample(self.project, variant).is_ok()
    }

    /// Spares slow work when only an option that it does not read has changed. `key` names all that it does read.
    pub fn remember<T: Any + Send + Sync>(
        &self,
        key: &str,
        work: impl FnOnce() -> Answer<T>,
    ) -> Answer<Arc<T>> {
        let key = format!("{} {:?} {key}", self.scenario.id, self.words);
        if let Some(known) = self.memos.0.get(&key).and_then(|it| it.downcast().ok()) {
            return Ok(known);
        }
        let found = Arc::new(work()?);
        self.memos.0.insert(key, found.clone());
        Ok(found)
    }
}
