//! Gathers what the HTML report shows, and saves it.

use std::path::Path;

use prumo_present::Failure;
use prumo_present::review::{HtmlReport, Version, Versions, comparison, overview, pinned_cards};

use super::pacing::timelines;
use crate::{Answer, Workbench, projects};

impl Workbench {
    /// `runs_factor` is as in `effects`, and counts for the comparison alone.
    pub fn report(
        &self,
        path: String,
        of: Version,
        against: Option<Version>,
        runs_factor: u32,
    ) -> Answer<()> {
        let (job, words, new) = (&self.job, self.words(), self.resolve(&of)?);
        let old = against.as_ref().map(|version| self.resolve(version)).transpose()?;
        let project = &job.watch(&new.state.project, false);
        job.reach("Working out the targets", 0.0)?;
        let targets = self.judged(&new.state)?;
        job.reach("Working out the milestones", 0.2)?;
        let timelines = timelines(words, project)?;
        let since = match against.zip(old) {
            Some((version, old)) => {
                job.reach("Comparing", 0.4)?;
                let versions = Versions { old: version, new: of.clone() };
                let comparison = comparison(&self.sides(&old, &new), &versions, &old.name);
                Some((comparison, self.effects_of(&old, &new, runs_factor, false)?))
            }
            None => None,
        };
        job.reach("Drawing the charts", 0.8)?;
        let title = match project.settings().name.as_str() {
            "" => projects::stem(&self.project_path()?),
            name => name.to_owned(),
        };
        // Open conflicts come first, as the summary names only a few problems.
        let is_of_the_file = !matches!(of, Version::Snapshot { .. } | Version::File { .. });
        let mut problems = if is_of_the_file { self.open_conflicts()? } else { Vec::new() };
        problems.extend(super::problems(project));
        let report = HtmlReport {
            words,
            title: &title,
            version: &of,
            name: &new.name,
            project,
            stored: &*self.project_of(&Version::Stored)?,
            what_ifs: self.review.read_only.what_ifs().filter(|_| of == Version::Current).unwrap_or_default(),
            overview: overview(words, project, targets, pinned_cards(words, project), problems),
            timelines,
            since,
            now: super::now().as_f64(),
            date: |time| super::day_number(time).and_then(prumo_formula::date::text).unwrap_or_default(),
            results: &|scenario| self.whole_tab(project, scenario, None),
            picture: &|source| self.picture(&new.state, source),
        };
        let page = report.write();
        job.reach("Saving", 1.0)?;
        if self.is_outdated(&new.state) {
            return Err(Failure::invalid("The project changed while the report was being made. Try again."));
        }
        self.write_file(Path::new(&path), page.as_bytes())
    }
}
