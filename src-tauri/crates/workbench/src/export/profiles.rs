//! Exports that are stored in the project.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use prumo_exchange::{Format, Request};
use prumo_model::{Id, Profile, Project};
use prumo_present::show::require;
use prumo_words::shorten;

use super::bounds;
use super::outdated::{Destination, hash};
use super::replacing::Output;
use crate::api::{ByPath, Exported, Failure, FailureCode, Nothing, ProfileView, RunProfiles};
use crate::remembered::Remembered;
use crate::{Answer, Workbench};

/// What the user has agreed to, for one run of some profiles.
#[derive(Clone, Copy)]
pub(crate) struct Consent {
    /// To files outside the project's folder, in hidden folders and behind links.
    pub is_allowed: bool,
    /// To replace files that Prumo did not write.
    pub replace: bool,
}

/// What a consent is remembered by. A folder on the network cannot be resolved before there is one.
fn identity(home: &Path, folder: &str) -> PathBuf {
    if bounds::is_remote(folder) { folder.trim().into() } else { bounds::resolve(home, folder) }
}

fn request(profile: &Profile) -> Request<'_> {
    super::request(&profile.format, &profile.options, &profile.things, &profile.columns)
}

/// Refuses a profile whose settings cannot work.
pub(crate) fn vet(project: &Project, profile: &Profile) -> Answer<()> {
    if profile.things.iter().chain(&profile.columns).any(|id| project.kind_of(*id).is_err()) {
        return Err(Failure::invalid("Something that it exports was deleted. Choose again what it exports."));
    }
    Ok(request(profile).check(project)?)
}

pub(crate) fn summary(project: &Project, profile: &Profile) -> String {
    let names: Vec<&str> = profile.things.iter().map(|id| project.name_of(*id).unwrap_or("?")).collect();
    let what = if names.is_empty() { "Everything".to_owned() } else { shorten(&names.join(", "), 60) };
    let format = Format::named(&profile.format).map_or(&*profile.format, |format| format.label);
    match profile.folder.trim() {
        "" | "." => format!("{what} as {format}, beside the project"),
        folder => format!("{what} as {format}, into {folder}"),
    }
}

impl Workbench {
    pub fn profiles(&self, _: Nothing) -> Answer<Vec<ProfileView>> {
        let project = &self.state()?.project;
        let present =
            |ids: &[Id]| ids.iter().filter(|id| project.kind_of(**id).is_ok()).map(Id::to_string).collect();
        let live = self.live_profiles()?;
        let view = |profile: &Profile| ProfileView {
            is_live: live.contains(&profile.id.to_string()),
            id: profile.id.to_string(),
            name: profile.name.clone(),
            summary: summary(project, profile),
            things: present(&profile.things),
            columns: present(&profile.columns),
            format: profile.format.to_lowercase(),
            options: profile.options.clone(),
            folder: profile.folder.clone(),
            problem: vet(project, profile).err().map(|failure| failure.message),
        };
        Ok(project.profiles().map(view).collect())
    }

    pub(crate) fn choose_profile_folder(&self, ByPath { path }: ByPath) -> Answer<String> {
        let own = self.project_path()?;
        let home = own.parent().unwrap_or(Path::new(""));
        let folder = bounds::spell(home, &path);
        Remembered::folders(self.folders.as_ref()).add(&[&own, &identity(home, &folder)]);
        Ok(folder)
    }

    pub fn run_profiles(&self, RunProfiles { ids, is_allowed, replace }: RunProfiles) -> Answer<Exported> {
        self.review.read_only.forbid()?;
        let project = &self.state()?.project;
        let profiles = ids.iter().map(|id| require(id, |id| project.profile(id)));
        let consent = Consent { is_allowed, replace: replace == Some(true) };
        self.run_all(project, &profiles.collect::<Answer<Vec<_>>>()?, consent)
    }

    pub(crate) fn run_all(
        &self,
        project: &Project,
        profiles: &[&Profile],
        Consent { is_allowed, replace }: Consent,
    ) -> Answer<Exported> {
        let own = self.project_path()?;
        let home = own.parent().unwrap_or(Path::new(""));
        let (mut files, mut warnings, mut objections) = (Vec::new(), Vec::new(), Vec::new());
        let mut writers: BTreeMap<PathBuf, &str> = BTreeMap::new();
        let mut parts = Vec::new();
        let mut chosen = Remembered::folders(self.folders.as_ref());
        for profile in profiles {
            let entry = [&*own, &identity(home, &profile.folder)];
            if is_allowed {
                chosen.add(&entry);
            }
            let is_chosen = chosen.has(&entry);
            if !is_allowed && !is_chosen && bounds::is_remote(&profile.folder) {
                objections.push(format!(
                    "{} would write to {}, on the network.",
                    profile.name,
                    profile.folder.trim()
                ));
                continue;
            }
            let (name, folder) = (&profile.name, bounds::resolve(home, &profile.folder));
            // What a stranger's profile may not write to, it may not read from either.
            let objection = bounds::objection(home, &folder.join("file"), is_chosen).filter(|_| !is_allowed);
            let may_read = objection.is_none();
            if let Some(why) =
                objection.filter(|_| Format::named(&profile.format).is_ok_and(|it| it.needs_originals))
            {
                objections.push(format!("{name} would write to {}, {why}.", folder.display()));
                continue;
            }
            let exported = vet(project, profile)
                .and_then(|()| self.render(project, request(profile), may_read.then_some(&folder)))
                .map_err(|failure| failure.within(name))?;
            let format = Format::named(&profile.format)?;
            let is_asked_for = replace || format.rewrites_originals;
            let news: Vec<_> = exported.warnings.into_iter().filter(|it| !warnings.contains(it)).collect();
            warnings.extend(news);
            let id = (own.clone(), hash(profile.id));
            let destination = Destination { id, format, folder: folder.clone(), removes: true };
            parts.push((destination, files.len()..files.len() + exported.files.len()));
            for file in exported.files {
                let path = folder.join(file.name);
                self.spare_project(&path)?;
                if let Some(other) = writers.insert(path.clone(), name) {
                    let message = format!("{other} and {name} would both write it. Give one another folder.");
                    return Err(Failure::invalid(message).within(path.display()));
                }
                // One line for each place, so that agreeing to one does not hide another.
                if let Some(why) = bounds::objection(home, &path, is_chosen) {
                    let objection = format!("{name} would write to {}, {why}.", folder.display());
                    objections.extend((!objections.contains(&objection)).then_some(objection));
                }
                files.push(Output { path, bytes: file.bytes, values: file.values, is_asked_for });
            }
        }
        if !is_allowed && !objections.is_empty() {
            return Err(Failure::new(FailureCode::NeedsConsent, objections.join("\n")));
        }
        let written = self.write_files(&files)?;
        for (destination, own) in parts {
            warnings.extend(destination.settle(self, &files[own], &files));
        }
        Ok(Exported { files: written, warnings })
    }
}
