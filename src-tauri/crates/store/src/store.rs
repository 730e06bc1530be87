mod copies;
mod recovery;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use prumo_model::{Change, Content, Project};
use rusqlite::{Connection, Transaction, TransactionBehavior};

pub use copies::Displaced;

use crate::error::{At, Cause};
use crate::files::{Staged, Stamp, create_new};
use crate::history::{self, Direction, Mark};
use crate::migration::{self, FORMATS, Formats};
use crate::{Step, StoreError, database, records};

/// An open project file, and the project that it holds. It keeps no lock between calls.
pub struct Store {
    path: PathBuf,
    connection: Connection,
    formats: Formats,
    /// While the file is in an older format, it is read through this copy.
    upgraded: Option<Connection>,
    project: Arc<Project>,
    stamp: Stamp,
    /// SQLite's count of other programs' commits, as it stood when the project was read.
    data_version: Option<i64>,
    /// The project before the first change that was made through this store, and the last such step.
    own_work: Option<(Arc<Project>, Mark)>,
    displaced: Option<Displaced>,
    has_written: bool,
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
        let connection = database::open(path, formats).at(path)?;
        let mut store = Self {
            path: path.to_owned(),
            connection,
            formats,
            upgraded: None,
            project: Arc::default(),
            stamp,
            data_version: None,
            own_work: None,
            displaced: None,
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

    fn reader(&self) -> &Connection {
        self.upgraded.as_ref().unwrap_or(&self.connection)
    }

    /// Takes in what other programs have done to the file.
    pub fn refresh(&mut self) -> Result<(), StoreError> {
        self.reopen_if_replaced()?;
        self.transaction(TransactionBehavior::Deferred, |_, _| Ok(None))
    }

    fn reopen_if_replaced(&mut self) -> Result<(), StoreError> {
        if Stamp::of(&self.path).at(&self.path)? != self.stamp {
            let successor = Self::open_in(self.formats, &self.path)?;
            let old = std::mem::replace(self, successor);
            self.succeed(old);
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
        let transaction = self.connection.transaction_with_behavior(behavior).at(path)?;
        // A newer Prumo may have upgraded the file since it was opened.
        let format = self.formats.of(&transaction).at(path)?;
        let is_old = format < self.formats.newest();
        // SQLite copies from no connection that is about to write.
        let old_file = (is_old && is_writing).then(|| database::connect(path)).transpose().at(path)?;
        let data_version = Some(database::pragma(&transaction, "data_version").at(path)?);
        if self.data_version != data_version {
            let file = old_file.as_ref().unwrap_or(&transaction);
            self.upgraded = is_old.then(|| self.formats.upgraded_copy(file)).transpose().at(path)?;
            self.project =
                Project::new(records::load(self.upgraded.as_ref().unwrap_or(file)).at(path)?).into();
            self.data_version = data_version;
        }
        let original = old_file.map(|file| migration::original(&file, path, format)).transpose().at(path)?;
        if original.is_some() {
            self.formats.upgrade(&transaction).at(path)?;
        }
        if let Some(project) = work(&transaction, &self.project)? {
            let newest = history::next(&transaction, Direction::Undo).at(path)?.map_or(0, |(step, _)| step);
            let mark = history::mark(&transaction, newest).at(path)?;
            original.map(Staged::place).transpose().at(path)?;
            transaction.commit().at(path)?;
            (self.upgraded, self.has_written) = (None, true);
            let before = self.own_work.take().map_or_else(|| Arc::clone(&self.project), |(before, _)| before);
            self.own_work = mark.map(|mark| (before, mark));
            self.project = project.into();
            self.stamp = Stamp::of(path).unwrap_or(self.stamp);
        }
        Ok(())
    }

    /// Stores the change that `make` gives, with its label, as one undo step. Other writers wait meanwhile.
    pub fn change<E: From<StoreError>>(
        &mut self,
        make: impl FnOnce(&Project) -> Result<(String, Change), E>,
    ) -> Result<(), E> {
        self.reopen_if_replaced()?;
        let path = self.path.clone();
        self.transaction(TransactionBehavior::Immediate, |transaction, project| {
            let (label, Change { edits, project }) = make(project)?;
            if edits.is_empty() {
                return Ok(None);
            }
            records::save(transaction, &project, &edits).at(&path)?;
            history::push(transaction, &label, &edits).at(&path)?;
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
        self.reopen_if_replaced()?;
        let (path, mut taken) = (self.path.clone(), None);
        let mut walk = |transaction: &Transaction<'_>, project: &Project| -> Result<_, Cause> {
            let Some((step, label)) = history::next(transaction, direction)? else { return Ok(None) };
            let edits = history::take(transaction, step, direction)?;
            let project = project.replay(&edits)?;
            records::save(transaction, &project, &edits)?;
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
        let label =
            |direction| history::next(self.reader(), direction).map(|step| step.map(|(_, label)| label));
        Ok((label(Direction::Undo).at(&self.path)?, label(Direction::Redo).at(&self.path)?))
    }

    pub fn history(&self) -> Result<Vec<Step>, StoreError> {
        history::list(self.reader()).at(&self.path)
    }

    /// Copies the file, with its history, to one that does not exist yet.
    pub fn copy_to(&self, path: &Path) -> Result<(), StoreError> {
        create_new(path, |draft| {
            self.connection.execute("VACUUM INTO ?1", [std::path::absolute(draft)?.to_string_lossy()])?;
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
        // SQLite takes this as the size that the file has now.
        store.connection.pragma_update(None, "max_page_count", 1).unwrap();
        assert!(store.change(write).unwrap_err().to_string().contains("disk is full"));
        assert_eq!((note(&store), store.history().unwrap().len(), store.take_written()), (None, 0, false));

        store.connection.pragma_update(None, "max_page_count", 1000).unwrap();
        store.change(write).unwrap();
        assert_eq!(note(&Store::open(store.path()).unwrap()), Some(long.into()));
    }
}
