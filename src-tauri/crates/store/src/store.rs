mod ancestors;
mod copies;
mod recovery;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use prumo_model::{Change, Content, Project};
use rusqlite::{Connection, Transaction, TransactionBehavior};

pub use ancestors::{Ancestor, Common};
pub use copies::{Displaced, Provenance};

use crate::conflicts::{self, OpenMerge};
use crate::error::{At, Cause};
use crate::files::{Staged, Stamp, create_new};
use crate::history::{self, Direction};
use crate::journal::{self, Note};
use crate::migration::{self, FORMATS, Formats};
use crate::versions::{self, Token};
use crate::{Step, StoreError, database, records};

/// An open project file, and the project that it holds. It keeps no connection between calls, since Windows lets
/// nobody replace a file that has one.
pub struct Store {
    path: PathBuf,
    formats: Formats,
    /// While the file is in an older format, it is read through this copy.
    upgraded: Option<Connection>,
    project: Arc<Project>,
    summary: Summary,
    stamp: Stamp,
    /// The file's, as it stood when the project was read.
    seal: Option<i64>,
    /// The project before the first change that was made through this store, and the version that the last one made.
    own_work: Option<(Arc<Project>, Token)>,
    displaced: Vec<Displaced>,
    has_written: bool,
}

/// What is still to be shown when the file is gone.
#[derive(Default)]
struct Summary {
    /// None if they cannot be read, which keeps nobody from the project itself.
    steps: Option<Vec<Step>>,
    open_merges: Vec<OpenMerge>,
}

impl Summary {
    fn read(connection: &Connection) -> Result<Self, Cause> {
        Ok(Self { steps: history::list(connection).ok(), open_merges: conflicts::open(connection)? })
    }
}

impl Store {
    /// Makes a file that does not exist yet, with no history.
    pub fn create(path: &Path, content: &Content) -> Result<Self, StoreError> {
        create_new(path, |draft| {
            let connection = database::initialize(draft)?;
            records::create(&connection, content)?;
            Ok(connection.execute_batch("COMMIT")?)
        })?;
        Self::open(path)
    }

    /// Reads a project. It writes nothing, except to roll back a write that was cut short.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        Self::open_in(FORMATS, path)
    }

    pub(crate) fn open_in(formats: Formats, path: &Path) -> Result<Self, StoreError> {
        let stamp = Stamp::of(path).at(path)?;
        database::open(path, formats).at(path)?;
        let mut store = Self {
            path: path.to_owned(),
            formats,
            upgraded: None,
            project: Arc::default(),
            summary: Summary::default(),
            stamp,
            seal: None,
            own_work: None,
            displaced: Vec::new(),
            has_written: false,
        };
        store.transaction(TransactionBehavior::Deferred, |_, _| Ok::<_, StoreError>(None))?;
        Ok(store)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn project(&self) -> &Arc<Project> {
        &self.project
    }

    /// Whether it has changed the file since this was last asked.
    pub fn take_written(&mut self) -> bool {
        std::mem::take(&mut self.has_written)
    }

    /// Reads more of the file that the project was read from.
    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T, StoreError>) -> Result<T, StoreError> {
        if let Some(copy) = &self.upgraded {
            return work(copy);
        }
        let mut connection = database::connect(&self.path).at(&self.path)?;
        let transaction = connection.transaction().at(&self.path)?;
        if Some(journal::seal(&transaction).at(&self.path)?) != self.seal {
            return Err(Cause::Changed).at(&self.path);
        }
        work(&transaction)
    }

    /// Takes in what other programs have done to the file.
    pub fn refresh(&mut self) -> Result<(), StoreError> {
        self.check_if_replaced()?;
        self.transaction(TransactionBehavior::Deferred, |_, _| Ok(None))
    }

    /// A file that another program has written, or put in its place, is checked as any that is opened.
    fn check_if_replaced(&self) -> Result<(), StoreError> {
        if Stamp::of(&self.path).at(&self.path)? != self.stamp {
            database::open(&self.path, self.formats).at(&self.path)?;
        }
        Ok(())
    }

    /// Runs `work` on the project as the file has it now. If it gives a new project, what it wrote is committed.
    fn transaction<E: From<StoreError>>(
        &mut self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Transaction<'_>, &Project) -> Result<Option<Project>, E>,
    ) -> Result<(), E> {
        let path = &self.path;
        let is_writing = matches!(behavior, TransactionBehavior::Immediate);
        // Dropped after the connection, which may have to take a write back first.
        let mut note = None;
        let mut connection = database::connect(path).at(path)?;
        let transaction = connection.transaction_with_behavior(behavior).at(path)?;
        // A newer Prumo may have upgraded the file since it was opened.
        let format = self.formats.of(&transaction).at(path)?;
        let is_old = format < self.formats.newest();
        // SQLite copies from no connection that is about to write.
        let old_file = (is_old && is_writing).then(|| database::connect(path)).transpose().at(path)?;
        let (seal, stamp) = (journal::seal(&transaction).at(path)?, Stamp::of(path).at(path)?);
        if (self.seal, self.stamp) != (Some(seal), stamp) {
            let file = old_file.as_ref().unwrap_or(&transaction);
            self.upgraded = is_old.then(|| self.formats.upgraded_copy(file)).transpose().at(path)?;
            let file = self.upgraded.as_ref().unwrap_or(file);
            let (project, summary) = (records::load(file).at(path)?, Summary::read(file).at(path)?);
            let before = std::mem::replace(&mut self.project, Project::new(project).into());
            (self.summary, self.seal, self.stamp) = (summary, Some(seal), stamp);
            let own_work = self.own_work.take();
            let (own_work, displaced) = copies::carried_over(own_work, before, &self.project, file);
            self.own_work = own_work;
            self.displaced.extend(displaced);
        }
        let next_seal = versions::new_token(&transaction).at(path)?;
        if is_writing {
            note.replace(Note::leave(path, [seal, next_seal]).at(path)?);
        }
        let original = old_file.map(|file| migration::original(&file, path, format)).transpose().at(path)?;
        if original.is_some() {
            self.formats.upgrade(&transaction).at(path)?;
        }
        if let Some(project) = work(&transaction, &self.project)? {
            transaction.execute("UPDATE head SET seal = ?1", [next_seal]).at(path)?;
            let version = versions::head(&transaction).at(path)?;
            let summary = Summary::read(&transaction).at(path)?;
            original.map(Staged::place).transpose().at(path)?;
            transaction.commit().at(path)?;
            (self.upgraded, self.has_written) = (None, true);
            let before = self.own_work.take().map_or_else(|| Arc::clone(&self.project), |(before, _)| before);
            self.own_work = Some((before, version));
            (self.project, self.summary, self.seal) = (project.into(), summary, Some(next_seal));
            self.stamp = Stamp::of(path).unwrap_or(self.stamp);
        }
        Ok(())
    }

    /// Stores the change that `make` gives, with its label, as one undo step. Other writers wait meanwhile.
    pub fn change<E: From<StoreError>>(
        &mut self,
        make: impl FnOnce(&Project) -> Result<(String, Change), E>,
    ) -> Result<(), E> {
        self.change_with(|project| {
            make(project).map(|(label, change)| (label, change, Provenance::default()))
        })
    }

    /// The same, for a change that comes from another copy. It is a step even with no edits, as a merge whose
    /// conflicts all went our way must be remembered.
    pub fn change_with<E: From<StoreError>>(
        &mut self,
        make: impl FnOnce(&Project) -> Result<(String, Change, Provenance), E>,
    ) -> Result<(), E> {
        self.check_if_replaced()?;
        let path = self.path.clone();
        self.transaction(TransactionBehavior::Immediate, |transaction, project| {
            let (label, Change { edits, project }, provenance) = make(project)?;
            if edits.is_empty() && provenance.is_empty() {
                return Ok(None);
            }
            records::save(transaction, &project, &edits).at(&path)?;
            let step = history::push(transaction, &label, &edits).at(&path)?;
            provenance.record(transaction, step).at(&path)?;
            versions::follow(transaction, step, Direction::Redo).at(&path)?;
            Ok(Some(project))
        })
    }

    /// Gives the label of the step that was taken back, if there was one.
    pub fn undo(&mut self) -> Result<Option<String>, StoreError> {
        self.walk(Direction::Undo)
    }

    pub fn redo(&mut self) -> Result<Option<String>, StoreError> {
        self.walk(Direction::Redo)
    }

    fn walk(&mut self, direction: Direction) -> Result<Option<String>, StoreError> {
        self.check_if_replaced()?;
        let (path, mut taken) = (self.path.clone(), None);
        let mut walk = |transaction: &Transaction<'_>, project: &Project| -> Result<_, Cause> {
            let Some((step, label)) = history::next(transaction, direction)? else { return Ok(None) };
            let edits = history::take(transaction, step, direction)?;
            let project = project.replay(&edits)?;
            records::save(transaction, &project, &edits)?;
            versions::follow(transaction, step, direction)?;
            taken = Some(label);
            Ok(Some(project))
        };
        self.transaction(TransactionBehavior::Immediate, |transaction, project| {
            walk(transaction, project).at(&path)
        })?;
        Ok(taken)
    }

    /// The labels of the steps that undo and redo would take.
    pub fn next_steps(&self) -> Result<(Option<String>, Option<String>), StoreError> {
        let steps = self.history()?;
        let (undone, done) = steps.split_at(steps.iter().take_while(|step| step.undone).count());
        Ok((done.first().map(|step| step.label.clone()), undone.last().map(|step| step.label.clone())))
    }

    /// The newest comes first.
    pub fn history(&self) -> Result<Vec<Step>, StoreError> {
        self.summary.steps.clone().map_or_else(|| self.read(|it| history::list(it).at(&self.path)), Ok)
    }

    /// The names that things have had, as far back as the history goes.
    pub fn names_in_history(&self) -> Result<std::collections::BTreeSet<String>, StoreError> {
        self.read(|it| history::names(it).at(&self.path))
    }

    /// Copies the file, with its history, to one that does not exist yet.
    pub fn copy_to(&self, path: &Path) -> Result<(), StoreError> {
        create_new(path, |draft| {
            let file = database::connect(&self.path)?;
            file.execute("VACUUM INTO ?1", [std::path::absolute(draft)?.to_string_lossy()])?;
            // Its pages lie differently, so no journal of the original fits it.
            if database::pragma(&file, "user_version")? >= 2 {
                database::connect(draft)?.execute("UPDATE head SET seal = random() | 1", [])?;
            }
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use prumo_model::Id;

    use super::*;

    /// The window goes on with the same store, which the command line never does.
    #[test]
    fn a_store_carries_on_after_a_full_disk() {
        let folder = tempfile::TempDir::new().unwrap();
        let mut store = Store::create(&folder.path().join("game.prumo"), &Content::default()).unwrap();
        let note = |store: &Store| store.project().record(Id::PROJECT).unwrap().fields.get("note").cloned();
        let long = "long ".repeat(9999) + "note";
        let write = |project: &Project| {
            let mut draft = project.draft();
            draft.set(Id::PROJECT, "note", long.as_str()).unwrap();
            Ok::<_, StoreError>(("Note".to_owned(), draft.finish()))
        };
        let overfill = |transaction: &Transaction<'_>, project: &Project| {
            // SQLite takes this as the size that the file has now.
            transaction.pragma_update(None, "max_page_count", 1).unwrap();
            let (_, Change { edits, project }) = write(project)?;
            records::save(transaction, &project, &edits).at("game.prumo").map(|()| Some(project))
        };
        assert!(
            store
                .transaction(TransactionBehavior::Immediate, overfill)
                .unwrap_err()
                .to_string()
                .contains("disk is full")
        );
        assert_eq!((note(&store), store.history().unwrap().len(), store.take_written()), (None, 0, false));

        store.change(write).unwrap();
        assert_eq!(note(&Store::open(store.path()).unwrap()), Some(long.into()));
    }
}
