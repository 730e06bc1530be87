//! Finds an engine's files in a folder, with the project around them, and makes a record of each asset.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::Engine;
use super::record::{self, Flattener, Record, Seen};
use super::scripts::{self, Scripts};
use super::tree::{Contents, Object, Script};
use crate::file_set::{ending, stem, with_slashes};
use crate::{FileSet, ImportError, limits, syntax};

pub(super) struct File {
    /// From the folder that was given.
    pub name: String,
    pub text: String,
    pub contents: Contents,
    /// Its path in the project, or else from the name of the folder that was given.
    pub address: String,
}

/// What becomes a row: a file's main object, or one beside it that is no part of it.
pub(super) struct Asset {
    /// Among the files.
    pub file: usize,
    pub name: String,
    pub address: String,
    /// The engine's own, by which other files refer to it.
    pub id: Option<String>,
    pub script: Script,
    pub record: Record,
}

#[derive(Default)]
pub(super) struct Loaded {
    pub files: Vec<File>,
    pub assets: Vec<Asset>,
    /// The files with the engine's ending that hold no data of a script.
    pub skipped: Vec<String>,
    /// The files with data in other formats.
    pub others: Vec<String>,
}

/// `progress` is told the share that is done. `given` is the bytes of a single file that has been read already.
pub(super) fn load(
    engine: &Engine,
    set: &FileSet<'_>,
    given: Option<&[u8]>,
    progress: &dyn Fn(f64) -> Result<(), ImportError>,
) -> Result<Loaded, ImportError> {
    // Beside its Assets, a Unity project has a large cache.
    let inner = if engine.has_meta_files {
        set.list(&set.path().join(engine.root_name), usize::MAX)?
    } else {
        Vec::new()
    };
    let members = if inner.is_empty() { set.members()? } else { &inner };
    let paths: Vec<&PathBuf> = members.iter().filter(|path| ending(path) == engine.ending).collect();
    let root = paths.iter().find_map(|path| path.ancestors().skip(1).find(|it| (engine.is_root)(set, it)));
    let address = |path: &PathBuf| match root.and_then(|root| path.strip_prefix(root).ok()) {
        Some(inside) => format!("{}{}", engine.root_name, with_slashes(inside)),
        None => format!(
            "{}/{}",
            set.folder().file_name().unwrap_or_default().to_string_lossy(),
            set.name_of(path)
        ),
    };
    let (mut loaded, mut values) = (Loaded::default(), 0);
    let is_other = |it: &str| {
        it != engine.ending && (syntax::is_known(it) || ["csv", "xlsx", "asset", "tres"].contains(&it))
    };
    loaded.others = members.iter().filter(|it| is_other(&ending(it))).map(|it| set.name_of(it)).collect();
    // Themes and materials lie among the data, and are read only from a folder that has nothing else.
    let is_built_in = |path: &&PathBuf| {
        set.is_folder() && set.peek(path).is_ok_and(|it| (engine.is_built_in)(&String::from_utf8_lossy(&it)))
    };
    let (built_in, own): (Vec<&PathBuf>, Vec<&PathBuf>) = paths.iter().copied().partition(is_built_in);
    let (paths, skipped) =
        if own.is_empty() && loaded.others.is_empty() { (built_in, own) } else { (own, built_in) };
    loaded.skipped.extend(skipped.into_iter().map(|it| set.name_of(it)));
    for (done, path) in paths.iter().enumerate() {
        progress(done as f64 / paths.len() as f64)?;
        let name = set.name_of(path);
        if !(engine.is_data)(&given.map_or_else(|| set.peek(path), |it| Ok(it.into()))?) {
            loaded.skipped.push(name);
            continue;
        }
        let bytes = given.map_or_else(|| set.read(path), |it| Ok(it.into()))?;
        values += bytes.iter().filter(|it| b",\n".contains(it)).count();
        limits::ASSET_VALUES.check(values)?;
        let file = parse(engine, set, path, bytes.into_owned(), address(path));
        match file.map_err(|error| if set.is_folder() { error.within(&name) } else { error })? {
            file if file.contents.objects.is_empty() => loaded.skipped.push(name),
            file => loaded.files.push(file),
        }
    }
    if !loaded.files.is_empty() {
        let depth = if root.is_some() || set.is_folder() { usize::MAX } else { 1 };
        let scripts = Scripts::read(set, &set.list(root.unwrap_or(set.folder()), depth)?, address)?;
        loaded.assets = assets(engine, &loaded.files, &scripts)?;
    }
    Ok(loaded)
}

fn parse(
    engine: &Engine,
    set: &FileSet<'_>,
    path: &Path,
    bytes: Vec<u8>,
    address: String,
) -> Result<File, ImportError> {
    let text = String::from_utf8(bytes).ok().filter(|it| !it.contains('\0'));
    let text = text.ok_or_else(|| {
        ImportError::BadOption(format!("It is not UTF-8 text. Save it again in {}.", engine.name))
    })?;
    let mut contents = (engine.parse)(&text, &address)?;
    let meta = path.with_added_extension("meta");
    if engine.has_meta_files && set.has(&meta) {
        contents.id = scripts::guid(&String::from_utf8_lossy(&set.read(&meta)?));
    }
    Ok(File { name: set.name_of(path), text, contents, address })
}

fn assets(engine: &Engine, files: &[File], scripts: &Scripts) -> Result<Vec<Asset>, ImportError> {
    let (mut seen, mut classes) = (Seen::new(), HashMap::new());
    for file in files {
        let is_read = |(at, object): &(usize, &Object)| *at == 0 || !object.is_built_in;
        for (_, object) in file.contents.objects.iter().enumerate().filter(is_read) {
            record::see(&mut seen, object).map_err(|error| error.within(&file.name))?;
            classes.entry(object.script.id.as_str()).or_insert_with(|| scripts.class_of(&object.script));
        }
    }
    // Without scripts, a resource and those inside it would be taken to have the same fields.
    if files.iter().any(|file| file.contents.objects[1..].iter().any(|it| it.script.id.is_empty())) {
        seen.remove("");
    }
    let (mut assets, mut count) = (Vec::new(), 0);
    for (index, file) in files.iter().enumerate() {
        let objects = &file.contents.objects;
        let mut flattener = Flattener {
            engine,
            scripts,
            seen: &seen,
            classes: &classes,
            text: &file.text,
            objects: objects.iter().map(|it| (it.id.as_str(), it)).collect(),
            used: Default::default(),
            open: Vec::new(),
            count: &mut count,
        };
        for (at, object) in objects.iter().enumerate() {
            let Some(own) = object.name.as_ref().filter(|_| !flattener.used.contains(object.id.as_str()))
            else {
                continue;
            };
            let class = classes.get(object.script.id.as_str()).copied().flatten();
            let with_object = |file: &String| format!("{file}:{}", object.id);
            assets.push(Asset {
                file: index,
                name: if at == 0 || own.is_empty() { stem(&file.name) } else { own.clone() },
                address: if at == 0 { file.address.clone() } else { with_object(&file.address) },
                id: file
                    .contents
                    .id
                    .as_ref()
                    .map(|id| if engine.has_meta_files { with_object(id) } else { id.clone() }),
                script: Script { id: object.script.id.clone(), name: scripts.name_of(&object.script, class) },
                record: flattener.record(object)?,
            });
        }
    }
    Ok(assets)
}
