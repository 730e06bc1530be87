//! A bug in one command must not cost the user the others.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::Answer;
use crate::api::Failure;

/// Turns a panic into a failure. A change is stored whole or not at all.
pub fn without_panic<T>(work: impl FnOnce() -> Answer<T>) -> Answer<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        Err(Failure::internal(text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause is known")))
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use prumo_model::Typing;
    use prumo_sim::Simulator;
    use prumo_store::Store;
    use tempfile::TempDir;

    use crate::api::{Failure, FailureCode, Nothing};
    use crate::{Answer, Workbench};

    fn starter(folder: &TempDir) -> Workbench {
        let workbench = Workbench::default();
        workbench.create(&folder.path().join("game.prumo"), Some("starter")).unwrap();
        workbench.set_references(&["monsters.wolf.hp=70".to_owned()]).unwrap();
        workbench
    }

    /// By the way that the window's commands take.
    fn failure_of(workbench: &Workbench, command: fn(&Workbench) -> Answer<()>) -> Failure {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        let failure = runtime.block_on(workbench.clone().run(command)).unwrap_err();
        assert_eq!(failure.code, FailureCode::Internal);
        failure
    }

    fn number(workbench: &Workbench, formula: &str) -> f64 {
        workbench.state().unwrap().project.evaluate(formula).unwrap().number().unwrap()
    }

    #[test]
    fn a_panic_in_an_edit_stores_nothing_and_frees_the_project_and_its_file() {
        let folder = TempDir::new().unwrap();
        let workbench = starter(&folder);
        let failure = failure_of(&workbench, |workbench| {
            let edited = workbench.edit(|draft| {
                let slot = draft.content().slot("monsters.wolf.hp")?;
                draft.enter(slot.id, &slot.field, "1", Typing::Script)?;
                panic!("a draft broke")
            });
            edited.map(drop)
        });
        assert!(failure.message.contains("has a bug") && failure.message.contains("a draft broke"));
        assert_eq!(number(&workbench, "monsters.wolf.hp"), 70.0);

        workbench.set_references(&["monsters.wolf.hp=71".to_owned()]).unwrap();
        let mut other_program = Store::open(&folder.path().join("game.prumo")).unwrap();
        other_program.undo().unwrap();
        workbench.outline(Nothing {}).unwrap();
        assert_eq!(number(&workbench, "monsters.wolf.hp"), 70.0);
    }

    #[test]
    fn reading_does_not_wait_for_a_change() {
        let folder = TempDir::new().unwrap();
        let workbench = starter(&folder);
        let (read, _) = workbench.with_store(|_| Ok(number(&workbench, "monsters.wolf.hp"))).unwrap();
        assert_eq!(read, 70.0);
    }

    #[test]
    fn a_panic_on_a_simulations_threads_ends_the_job_and_the_next_run_works() {
        const FORMULA: &str = "duel.win_rate";
        let folder = TempDir::new().unwrap();
        let workbench = starter(&folder);
        failure_of(&workbench, |workbench| {
            let project = Arc::clone(&workbench.state()?.project);
            let mut lab = Simulator::of(&project).unwrap().clone();
            lab.control.threads = Some(2);
            lab.control.watcher = Some(Arc::new(|_| panic!("a thread broke")));
            Ok(lab.attach(&project).evaluate(FORMULA).map(drop)?)
        });
        assert_eq!(number(&workbench, FORMULA), number(&starter(&TempDir::new().unwrap()), FORMULA));
    }
}
