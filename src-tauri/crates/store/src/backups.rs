//! Copies of each project as it was after recent changes. They are kept in a folder of the user's own, out of reach
//! of whatever damages or deletes the project, and out of its repository.

mod rotation;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use crate::error::{At, Cause};
use crate::files::{DRAFT_PREFIX, Staged, resolved};
use crate::history::{self, Direction};
use crate::migration::FORMATS;
use crate::{StoreError, database, write_atomically};

/// Not a project's ending, so that nobody goes on working in a file that rotation will remove.
const ENDING: &str = ".prumo-backup";
/// In each project's folder of backups, it holds the project's path.
const LABEL_FILE: &str = "project.txt";
const LOCK_FILE: &str = "lock";

/// The folder that has a folder of backups for each project.
#[derive(Clone, Debug)]
pub struct Backups(PathBuf);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    /// It counts up, and so keeps the order when the clock does not.
    pub number: u32,
    /// Seconds since 1970.
    pub time: u64,
    pub bytes: u64,
    pub path: PathBuf,
}

impl Backup {
    fn at(path: PathBuf) -> Option<Self> {
        let (number, time) = path.file_name()?.to_str()?.strip_suffix(ENDING)?.split_once('-')?;
        let (number, time) = (number.parse().ok()?, time.parse().ok()?);
        Some(Self { number, time, bytes: path.metadata().ok()?.len(), path })
    }

    /// The label of the last change that it holds.
    pub fn last_step(&self) -> Option<String> {
        let step = history::next(&database::connect(&self.path).ok()?, Direction::Undo).ok()?;
        step.map(|(_, label)| label)
    }
}

impl Backups {
    pub fn new(folder: PathBuf) -> Self {
        Self(folder)
    }

    /// A project is known by its path, since a damaged one can tell nothing about itself.
    pub fn folder_of(&self, project: &Path) -> PathBuf {
        let project = resolved(project);
        // FNV-1a. The standard hasher may change between releases.
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let hash = project.to_string_lossy().bytes().fold(0xcbf2_9ce4_8422_2325, mix);
        let stem: String =
            project.file_stem().unwrap_or_default().to_string_lossy().chars().take(40).collect();
        self.0.join(format!("{stem}-{hash:016x}"))
    }

    /// The newest comes first.
    pub fn list(&self, project: &Path) -> Vec<Backup> {
        list(&self.folder_of(project))
    }

    /// Copies the project with its history, and thins out the older copies. A damaged project displaces none.
    pub fn take(&self, project: &Path) -> Result<(), StoreError> {
        self.take_from(project, project)
    }

    /// The same, with another file standing in for the project's own.
    pub fn take_from(&self, project: &Path, source: &Path) -> Result<(), StoreError> {
        let folder = self.folder_of(project);
        let _turn = wait_for_turn(&folder).at(&folder)?;
        let is_draft = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(DRAFT_PREFIX))
        };
        // Of a backup that was cut short.
        entries(&folder).filter(is_draft).for_each(|draft| drop(fs::remove_file(draft)));
        if !folder.join(LABEL_FILE).exists() {
            write_atomically(&folder.join(LABEL_FILE), resolved(project).to_string_lossy().as_bytes())?;
            self.forget_lost_projects();
        }

        // To SQLite, an empty file is a sound database.
        source.metadata().at(project)?;
        let file = database::open(source, FORMATS).at(project)?;
        database::check_whole(&file).at(project)?;
        let number = list(&folder).first().map_or(1, |newest| newest.number.saturating_add(1));
        let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let path = folder.join(format!("{number}-{time}{ENDING}"));
        Staged::new(&path, |draft| database::copy(&file, draft)).and_then(Staged::place).at(&folder)?;
        rotation::surplus(&list(&folder)).iter().for_each(|backup| drop(fs::remove_file(&backup.path)));
        Ok(())
    }

    /// Each project that is no longer at its path, with its backups.
    fn lost(&self) -> impl Iterator<Item = (PathBuf, Vec<Backup>)> {
        let lost = |folder: PathBuf| {
            let project = PathBuf::from(fs::read_to_string(folder.join(LABEL_FILE)).ok()?);
            matches!(project.try_exists(), Ok(false)).then(|| (project, list(&folder)))
        };
        entries(&self.0).filter_map(lost).filter(|(_, backups)| !backups.is_empty())
    }

    /// The projects that were deleted or moved, and have backups. The last worked on comes first.
    pub fn lost_projects(&self) -> Vec<PathBuf> {
        let mut lost: Vec<_> = self.lost().collect();
        lost.sort_by_key(|(_, backups)| std::cmp::Reverse(backups.first().map(|it| it.time)));
        lost.into_iter().map(|(project, _)| project).collect()
    }

    /// The backups of a project that was deleted or moved stay, until those of too many others have followed.
    fn forget_lost_projects(&self) {
        for backups in rotation::surplus_projects(self.lost().map(|(_, backups)| backups).collect()) {
            backups.iter().for_each(|backup| drop(fs::remove_file(&backup.path)));
            if let Some(folder) = backups.first().and_then(|backup| backup.path.parent()) {
                // By name, so that a file that someone else put there stays.
                [LABEL_FILE, LOCK_FILE].iter().for_each(|name| drop(fs::remove_file(folder.join(name))));
                fs::remove_dir(folder).ok();
            }
        }
    }
}

/// Programs back up one project in turn. The turn ends when the file is closed.
fn wait_for_turn(folder: &Path) -> Result<File, Cause> {
    let mut builder = fs::DirBuilder::new();
    // The project itself may be private.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    let lock = File::options().create(true).write(true).truncate(false).open(folder.join(LOCK_FILE))?;
    lock.lock()?;
    Ok(lock)
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn list(folder: &Path) -> Vec<Backup> {
    let mut backups: Vec<Backup> = entries(folder).filter_map(Backup::at).collect();
    backups.sort_by_key(|backup| std::cmp::Reverse(backup.number));
    backups
}
