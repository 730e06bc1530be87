//! The user's own `git`: telling it about project files, and reading the versions of one that it could not merge.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::Answer;
use crate::api::{Failure, FailureCode};
use crate::projects::file_failure;

/// How the files that git hands a merge driver begin.
const DRIVER_FILES: &str = ".merge_file_";
pub(super) const LABEL: &str = "Merge from git";
const ATTRIBUTES: &str = "*.prumo -text diff=prumo merge=prumo";

/// Without it, git makes a base for a criss-cross merge by calling the driver, and ignores its conflicts.
const RECURSIVE: [&str; 2] = ["merge.prumo.recursive", "binary"];

pub struct GitSetup {
    pub attributes: PathBuf,
    /// The file got its line just now, and is yet to be committed.
    pub is_new: bool,
}

pub(crate) fn is_of_merge_driver(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(DRIVER_FILES))
}

fn git<S: AsRef<OsStr>>(folder: &Path, arguments: impl IntoIterator<Item = S>) -> Answer<Vec<u8>> {
    let mut command = Command::new("git");
    // A folder from a stranger may name a program for git to run as its file monitor.
    command.args(["-c", "core.fsmonitor=false", "--literal-pathspecs", "-C"]).arg(folder).args(arguments);
    // It may also lack an object on purpose, which git would fetch by a program or from a host that the folder names.
    command.env("GIT_ALLOW_PROTOCOL", "none").env("GIT_NO_LAZY_FETCH", "1");
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, prumo_sim::CREATE_NO_WINDOW);
    let output = command.stdin(Stdio::null()).output();
    let output =
        output.map_err(|error| Failure::new(FailureCode::File, format!("git cannot be run: {error}.")))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let cause = String::from_utf8_lossy(&output.stderr);
    Err(Failure::invalid(format!("git says: {}", cause.trim().trim_start_matches("fatal: ")))
        .within(folder.display()))
}

/// For the repository that holds `folder`. `program` is how git is to call the command line.
pub fn set_up_git(folder: &Path, program: &Path) -> Answer<GitSetup> {
    let top = git(folder, ["rev-parse", "--show-cdup"])?;
    let top = folder.join(String::from_utf8_lossy(&top).trim_end());
    let attributes = top.join(".gitattributes");
    if attributes.is_symlink() {
        let message =
            "This is a link, which git does not read and Prumo does not write through. Make it a file.";
        return Err(Failure::invalid(message).within(attributes.display()));
    }
    refuse_lfs(&top)?;
    let mut text = match std::fs::read(&attributes) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
            return Err(file_failure(&attributes, &error));
        }
        read => read.unwrap_or_default(),
    };
    // git runs these through a POSIX shell on every system.
    let program = format!("'{}'", program.to_string_lossy().replace('\'', r"'\''"));
    for (key, value) in [
        ("merge.prumo.name", "Prumo's merge by cell".to_owned()),
        ("merge.prumo.driver", format!("{} git driver -- %O %A %B %P", program.replace('%', "%%"))),
        (RECURSIVE[0], RECURSIVE[1].to_owned()),
        ("diff.prumo.textconv", format!("{program} git text --")),
    ] {
        git(folder, ["config", "--local", key, &value])?;
    }
    let is_new = !String::from_utf8_lossy(&text).lines().any(|line| line.trim() == ATTRIBUTES);
    if is_new {
        text.extend(text.last().is_some_and(|last| *last != b'\n').then_some(b'\n'));
        text.extend(format!("{ATTRIBUTES}\n").bytes());
        prumo_store::write_atomically(&attributes, &text)?;
    }
    Ok(GitSetup { attributes, is_new })
}

/// Git hands a driver the pointer that LFS keeps, and not the project.
fn refuse_lfs(top: &Path) -> Answer<()> {
    let files = git(top, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"])?;
    let files = String::from_utf8_lossy(&files);
    let projects: Vec<&str> =
        files.split('\0').filter(|it| it.ends_with(".prumo")).chain(["*.prumo"]).collect();
    for projects in projects.chunks(100) {
        let filters = git(top, ["check-attr", "-z", "filter", "--"].iter().chain(projects))?;
        let filters = String::from_utf8_lossy(&filters);
        // Each is a path, the attribute and its value.
        if let Some(found) = filters.split('\0').collect::<Vec<_>>().chunks_exact(3).find(|it| it[2] == "lfs")
        {
            return Err(Failure::invalid(format!(
                "{} is stored through Git LFS, so git cannot merge it by cell. Nothing was set up. Take its pattern \
                 out with git lfs untrack, run git add --renormalize ., and then run this again.",
                found[0]
            )));
        }
    }
    Ok(())
}

/// Adds what an earlier Prumo's set-up lacks. Merges are safe without it, so a failure is not reported.
pub fn mend_git_setup(folder: &Path) {
    let has = |key: &str| git(folder, ["config", "--get", key]).is_ok();
    if has("merge.prumo.driver") && !has(RECURSIVE[0]) {
        git(folder, ["config", "--local"].into_iter().chain(RECURSIVE)).ok();
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// The object of the common ancestor, and of their version.
fn stages(file: &Path) -> Answer<[Option<String>; 2]> {
    let arguments = ["ls-files", "--unmerged", "--"].map(OsStr::new);
    let listed = git(folder_of(file), arguments.into_iter().chain(file.file_name()))?;
    let listed = String::from_utf8_lossy(&listed);
    // Each line is a mode, an object, a stage and the path.
    let object = |stage: &str| {
        let mut lines = listed.lines().map(|line| line.split_whitespace().skip(1));
        lines.find_map(|mut words| words.next().filter(|_| words.next() == Some(stage)).map(str::to_owned))
    };
    Ok(["1", "3"].map(object))
}

pub(super) fn is_unmerged(file: &Path) -> bool {
    stages(file).is_ok_and(|[_, theirs]| theirs.is_some())
}

/// The common ancestor and their version, as files.
pub(super) struct OtherVersions(TempDir);

impl OtherVersions {
    /// It is empty if there was none.
    pub fn base(&self) -> PathBuf {
        self.0.path().join("base")
    }

    pub fn theirs(&self) -> PathBuf {
        self.0.path().join("theirs")
    }
}

pub(super) fn other_versions(file: &Path) -> Answer<OtherVersions> {
    let [base, theirs] = stages(file)?;
    let none = || {
        Failure::invalid("git has no other version of this file waiting to be merged.").within(file.display())
    };
    let scratch = tempfile::tempdir().map_err(|error| file_failure(&std::env::temp_dir(), &error))?;
    let (versions, load) =
        (OtherVersions(scratch), |it: String| git(folder_of(file), ["cat-file", "blob", &it]));
    prumo_store::write_atomically(&versions.theirs(), &load(theirs.ok_or_else(none)?)?)?;
    prumo_store::write_atomically(&versions.base(), &base.map(load).transpose()?.unwrap_or_default())?;
    Ok(versions)
}
