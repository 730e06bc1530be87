//! The projects in `data/`, embedded in their text form.

use include_dir::{Dir, include_dir};
use prumo_formula::name;
use prumo_model::Content;
use prumo_store::text::{self, Files};

use crate::Answer;
use crate::api::{Failure, SampleProject};

static DATA: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../../data");

/// The one to try first, which leads the list.
const STARTER: &str = "starter";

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

pub(crate) fn list() -> Answer<Vec<SampleProject>> {
    let describe = |name: &str| {
        let content = load(name)?;
        let settings = content.settings();
        let summary = settings.note.lines().next().unwrap_or_default().to_owned();
        Ok(SampleProject { name: name.to_owned(), title: settings.name.clone(), summary })
    };
    std::iter::once(STARTER).chain(names().filter(|name| *name != STARTER)).map(describe).collect()
}
