//! The projects in `data/`, embedded in their text form.

use include_dir::{Dir, include_dir};
use prumo_formula::name;
use prumo_model::Content;
use prumo_store::text::{self, Files};

use crate::Answer;
use crate::api::{Failure, SampleProject};

static DATA: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../../data");

fn names() -> impl Iterator<Item = &'static str> {
    DATA.dirs().filter_map(|folder| folder.path().to_str())
}

pub(crate) fn load(sample: &str) -> Answer<Content> {
    let Some(folder) = names().find(|name| *name == sample).and_then(|name| DATA.get_dir(name)) else {
        let nearest =
            name::nearest(sample, names()).map(|name| format!(" Did you mean {name}?")).unwrap_or_default();
        let all = names().collect::<Vec<_>>().join(", ");
        return Err(Failure::invalid(format!(
            "There is no sample {sample}.{nearest} The samples are: {all}."
        )));
    };
    let files = folder.files().chain(folder.dirs().flat_map(Dir::files)).filter_map(|file| {
        let path = file.path().strip_prefix(sample).ok()?.to_str()?.replace('\\', "/");
        Some((path, file.contents_utf8()?.to_owned()))
    });
    Ok(text::read(&files.collect::<Files>())?)
}

/// In the order of `samples.json`, which gives each its genre and its picture.
pub(crate) fn list() -> Answer<Vec<SampleProject>> {
    let file = |path: &str| DATA.get_file(path).and_then(|it| it.contents_utf8()).unwrap_or_default();
    let describe = |sample: SampleProject| {
        let head = file(&format!("{}/project.toml", sample.name)).to_owned();
        let content = text::read(&[("project.toml".to_owned(), head)].into_iter().collect::<Files>())?;
        let settings = content.settings();
        let summary = settings.note.lines().next().unwrap_or_default().to_owned();
        Ok(SampleProject { title: settings.name.clone(), summary, ..sample })
    };
    let listed: Vec<SampleProject> = serde_json::from_str(file("samples.json")).map_err(Failure::invalid)?;
    listed.into_iter().map(describe).collect()
}
