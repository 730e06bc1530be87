//! Making, opening and closing projects.

pub(crate) mod api;
mod recent;
mod samples;

use std::path::{Path, PathBuf};

use prumo_formula::name;
use prumo_model::Content;
use prumo_store::Store;

use crate::api::{ByPath, Failure, FailureCode, Nothing, Outline, RecentProject, StartScreen};
use crate::{Answer, Workbench};

pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn file_failure(path: &Path, error: &std::io::Error) -> Failure {
    let cause = match error.kind() {
        std::io::ErrorKind::NotFound => "There is no such file".to_owned(),
        _ => error.to_string(),
    };
    Failure::new(FailureCode::File, format!("{}: {cause}.", path.display()))
}

impl Workbench {
    pub fn start_screen(&self, _: Nothing) -> Answer<StartScreen> {
        let describe = |path: PathBuf| RecentProject {
            name: stem(&path),
            folder: path.parent().unwrap_or(&path).display().to_string(),
            path: path.display().to_string(),
        };
        Ok(StartScreen {
            samples: samples::list()?,
            recent: self.folders.iter().flat_map(recent::list).map(describe).collect(),
            lost: self.keeper.lost_projects().into_iter().map(describe).collect(),
            folder: self
                .folders
                .as_ref()
                .map(|folders| folders.projects.display().to_string())
                .unwrap_or_default(),
        })
    }

    /// Makes a project and opens it. It never overwrites. Without a path, it takes a free name in the start
    /// screen's folder, which starts from the name of the file `named_after`.
    pub fn new_project(
        &self,
        path: Option<String>,
        sample: Option<String>,
        named_after: Option<String>,
    ) -> Answer<Outline> {
        let source = named_after.as_deref().and_then(|file| Path::new(file).file_stem()?.to_str());
        let path = match path {
            Some(path) => PathBuf::from(path),
            None => self.free_path(sample.as_deref().or(source).unwrap_or("untitled"))?,
        };
        self.create(&path, sample.as_deref())?;
        self.current_outline()
    }

    pub fn open_project(&self, ByPath { path }: ByPath) -> Answer<Outline> {
        self.open(path.as_ref())?;
        self.current_outline()
    }

    pub(crate) fn close_project(&self, _: Nothing) -> Answer<()> {
        self.replace_store(None);
        Ok(())
    }

    pub fn save_as(&self, ByPath { path }: ByPath) -> Answer<Outline> {
        self.with_store(|store| match store.refresh() {
            Ok(()) => Ok(store.copy_to(path.as_ref())?),
            // The file is gone or damaged, and its history with it, but the project is still in memory.
            Err(_) => Ok(Store::create(path.as_ref(), store.project()).map(drop)?),
        })?;
        self.review.read_only.carry_over(|| self.open(path.as_ref()))?;
        self.current_outline()
    }

    /// Makes an empty project or a copy of a sample, and opens it. It never overwrites.
    pub fn create(&self, path: &Path, sample: Option<&str>) -> Answer<()> {
        let content = sample.map_or_else(|| Ok(Content::default()), samples::load)?;
        self.adopt(Store::create(path, &prumo_model::Project::new(content))?);
        Ok(())
    }

    /// If it fails, the project that was open stays open.
    pub fn open(&self, path: &Path) -> Answer<()> {
        self.adopt(Store::open(path).map_err(|error| self.keeper.explain(path, error))?);
        Ok(())
    }

    pub(crate) fn adopt(&self, store: Store) {
        if let (Some(folders), Ok(path)) = (&self.folders, std::path::absolute(store.path())) {
            recent::remember(folders, &path);
        }
        self.replace_store(Some(store));
    }

    fn free_path(&self, stem: &str) -> Answer<PathBuf> {
        let folder =
            &self.folders.as_ref().ok_or_else(|| Failure::invalid("The new project needs a path."))?.projects;
        std::fs::create_dir_all(folder).map_err(|error| file_failure(folder, &error))?;
        let path = |stem: &str| folder.join(format!("{stem}.prumo"));
        Ok(path(&name::unused(stem, |stem| path(stem).exists())))
    }
}
