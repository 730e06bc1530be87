use std::path::{Path, PathBuf};

use prumo_analysis::Goal;
use prumo_model::Project;
use prumo_sim::Simulator;

use crate::Fallible;

fn data() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../data")
}

pub fn sample(name: &str) -> Fallible<Project> {
    Ok(Simulator::default().attach(&Project::new(prumo_store::text::pack(&data().join(name))?)))
}

/// Those that the arguments name, or else all.
pub fn samples() -> Fallible<Vec<(String, Project)>> {
    let mut names = Vec::new();
    for entry in data().read_dir()? {
        let entry = entry?;
        names.extend(entry.path().is_dir().then(|| (entry.file_name().display().to_string(), ())));
    }
    names.sort();
    crate::wanted(names).into_iter().map(|(name, ())| sample(&name).map(|it| (name, it))).collect()
}

pub fn goals(project: &Project) -> Vec<Goal> {
    project.targets().flat_map(|target| Goal::of_target(project, target)).collect()
}
