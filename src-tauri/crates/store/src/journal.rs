//! SQLite plays a leftover journal into whatever file has the project's name, even one that git has put there
//! since. So each write leaves a note beside the journal, with the file's seal before and after it. A file that has
//! neither seal is another one, and the journal is moved out of its way.

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use crate::database;
use crate::error::Cause;
use crate::files::{free_name, journal_of, resolved};

fn note_of(project: &Path) -> PathBuf {
    let mut name = journal_of(project).into_os_string();
    name.push("-owner");
    name.into()
}

/// The seal before a write, and after it.
type Seals = [i64; 2];

fn read(note: &Path) -> Option<Seals> {
    let mut text = String::new();
    note.is_file().then(|| File::open(note).ok())??.take(64).read_to_string(&mut text).ok()?;
    let (before, after) = text.strip_suffix('\n')?.split_once(' ')?;
    Some([before.parse().ok()?, after.parse().ok()?])
}

/// The note of one write. Dropping it removes the note, unless a journal still needs it.
pub(crate) struct Note {
    project: PathBuf,
    seals: Seals,
}

impl Note {
    /// Under the write lock, and before the first page is written.
    pub fn leave(project: &Path, seals: Seals) -> Result<Self, Cause> {
        let project = resolved(project);
        let note = note_of(&project);
        // It is made anew, so that no link is written through.
        fs::remove_file(&note).ok();
        let line = format!("{} {}\n", seals[0], seals[1]);
        match File::create_new(&note).and_then(|mut file| file.write_all(line.as_bytes())) {
            Ok(()) => Ok(Self { project, seals }),
            Err(error) => {
                fs::remove_file(&note).ok();
                Err(match error.kind() {
                    ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Cause::ReadOnly,
                    _ => error.into(),
                })
            }
        }
    }

    /// That of a write which was cut short, or is under way. The journal is moved aside if it is another file's.
    pub fn check(project: &Path) -> Result<Option<Self>, Cause> {
        let project = resolved(project);
        let (journal, note) = (journal_of(&project), note_of(&project));
        let Some(seals) = journal.exists().then(|| read(&note)).flatten() else { return Ok(None) };
        // A file that cannot be read without the journal is half written, and needs it.
        let seal = database::connect_ignoring_journal(&project).and_then(|file| seal(&file));
        // If the note has changed meanwhile, another program is writing.
        if seal.is_ok_and(|seal| !seals.contains(&seal)) && read(&note) == Some(seals) {
            match fs::rename(&journal, journal_of(&free_name(&project, "damaged"))) {
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error.into()),
                _ => {}
            }
        }
        Ok(Some(Self { project, seals }))
    }
}

impl Drop for Note {
    fn drop(&mut self) {
        let note = note_of(&self.project);
        if !journal_of(&self.project).exists() && read(&note) == Some(self.seals) {
            fs::remove_file(note).ok();
        }
    }
}

/// A file of format 1 has none, so its newest step stands in.
pub(crate) fn seal(connection: &Connection) -> Result<i64, Cause> {
    if database::pragma(connection, "user_version")? < 2 {
        return Ok(crate::history::newest_token(connection)?.unwrap_or_default());
    }
    Ok(connection.query_row("SELECT seal FROM head", [], |row| row.get(0))?)
}
