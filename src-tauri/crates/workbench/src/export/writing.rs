use std::io::Write;
use std::path::{Path, PathBuf};

use super::replacing::{Output, spare_others_files};
use crate::api::Failure;
use crate::projects::file_failure;
use crate::remembered::Remembered;
use crate::{Answer, Workbench};

impl Workbench {
    /// Writes any file but the open project, whole or not at all.
    pub fn write_file(&self, path: &Path, bytes: &[u8]) -> Answer<()> {
        self.spare_project(path)?;
        Ok(prumo_store::write_atomically(path, bytes)?)
    }

    pub fn append_to_file(&self, path: &Path, bytes: &[u8]) -> Answer<()> {
        self.spare_project(path)?;
        let file = std::fs::File::options().create(true).append(true).open(path);
        file.and_then(|mut file| file.write_all(bytes)).map_err(|error| file_failure(path, &error))
    }

    /// Makes their folders too. The answer is their paths.
    pub(super) fn write_files(&self, files: &[Output]) -> Answer<Vec<String>> {
        files.iter().try_for_each(|file| self.spare_project(&file.path))?;
        let mut written = Remembered::files();
        spare_others_files(files, &written)?;
        let files: Vec<&Output> = files.iter().filter(|it| !(self.is_live && it.is_there())).collect();
        if files.is_empty() {
            return Ok(Vec::new());
        }
        for folder in files.iter().filter_map(|file| file.path.parent()) {
            std::fs::create_dir_all(folder).map_err(|error| file_failure(folder, &error))?;
        }
        match &files.iter().map(|file| (&*file.path, &*file.bytes)).collect::<Vec<_>>()[..] {
            [(path, bytes)] => prumo_store::write_atomically(path, bytes),
            files => prumo_store::write_together(files),
        }?;
        let mut values = None;
        for file in &files {
            let path = prumo_store::resolved(&file.path);
            written.add(&[&path]);
            for value in &file.values {
                values.get_or_insert_with(Remembered::values).add(&[&path, Path::new(value)]);
            }
        }
        Ok(files.iter().map(|file| file.path.display().to_string()).collect())
    }

    /// With every link followed.
    pub(crate) fn project_path(&self) -> Answer<PathBuf> {
        let (path, _) = self.with_store(|store| Ok(store.path().to_owned()))?;
        Ok(prumo_store::resolved(&path))
    }

    pub(super) fn spare_project(&self, path: &Path) -> Answer<()> {
        let own = self.project_path()?;
        if prumo_store::resolved(path) == own {
            let message = "This is the project itself. Choose another name.";
            return Err(Failure::invalid(message).within(path.display()));
        }
        Ok(())
    }
}
