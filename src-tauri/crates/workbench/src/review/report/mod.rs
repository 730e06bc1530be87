//! One HTML file, with no script and nothing to fetch. Maud escapes every text that goes into it.

mod changes;
mod parts;
mod simulations;
mod targets;

use std::path::Path;
use std::sync::Arc;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use prumo_model::Project;

use super::overview::exhibit;
use super::versions::Resolved;
use crate::api::{Comparison, Effects, Exhibit, Failure, Overview, Report, TimelineView, Version, Versions};
use crate::jobs::Job;
use crate::{Answer, Workbench, projects};
use parts::{Page, date};

/// Where nothing is pinned.
const CHARTS_SHOWN: usize = 6;

/// The version, with simulations that end when the job is stopped.
fn stoppable(Resolved { name, state }: Resolved, job: &Arc<Job>) -> Resolved {
    let project = job.watch(&state.project, false);
    Resolved { name, state: state.followed_by(project.into(), state.revision) }
}

impl Workbench {
    pub fn report(&self, Report { path, of, against, runs_factor }: Report) -> Answer<()> {
        let job = self.job.clone();
        let resolve = |version| self.resolve(version).map(|it| stoppable(it, &job));
        let (new, old) = (resolve(&of)?, against.as_ref().map(resolve).transpose()?);
        job.reach("Working out the targets", 0.0)?;
        let mut overview = self.overview_of(&new.state, self.judged(&new.state)?);
        if !matches!(of, crate::api::Version::Snapshot { .. } | crate::api::Version::File { .. }) {
            // First, as the summary names only a few.
            overview.problems.splice(..0, self.open_conflicts()?);
        }
        job.reach("Working out the milestones", 0.2)?;
        let timelines = self.timelines_of(&new.state.project)?;
        let since = match against.zip(old) {
            Some((version, old)) => {
                job.reach("Comparing", 0.4)?;
                let versions = Versions { old: version, new: of.clone() };
                Some((self.comparison(&versions, &old, &new), self.effects_of(&old, &new, runs_factor)?))
            }
            None => None,
        };
        job.reach("Drawing the charts", 0.8)?;
        let stored = self.project_of(&Version::Stored)?;
        let title = match new.state.project.settings().name.as_str() {
            "" => projects::stem(&self.project_path()?),
            name => name.to_owned(),
        };
        let page = Page { workbench: self, state: &new.state };
        let document = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { (title) ": balance report" }
                    style { (PreEscaped(include_str!("report.css"))) }
                }
                body {
                    header {
                        p.soft { "Balance report · " (date(super::now().as_f64())) }
                        h1 { (title) }
                        p { (new.state.project.settings().note.lines().next().unwrap_or_default()) }
                        (self.subject(&stored, &of, &new, since.as_ref().map(|(it, _)| it)))
                    }
                    (body(&page, &stored, &overview, &timelines, since.as_ref()))
                    footer { "Made with Prumo " (env!("CARGO_PKG_VERSION")) "." }
                }
            }
        };
        job.reach("Saving", 1.0)?;
        if self.is_outdated(&new.state) {
            return Err(Failure::invalid("The project changed while the report was being made. Try again."));
        }
        self.write_file(Path::new(&path), document.into_string().as_bytes())
    }

    /// Which version this is about, so that a what-if is never taken for the project.
    fn subject(
        &self,
        stored: &Project,
        of: &Version,
        new: &Resolved,
        comparison: Option<&Comparison>,
    ) -> Markup {
        let what_ifs =
            self.review.read_only.what_ifs().filter(|it| *of == Version::Current && !it.is_empty());
        let snapshot = super::snapshots::views(stored)
            .into_iter()
            .find(|it| *of == Version::Snapshot { id: it.id.clone() });
        html! {
            @if comparison.is_some() || !matches!(of, Version::Current | Version::Stored) || what_ifs.is_some() { p.soft {
                "This is about "
                @match (of, &what_ifs) {
                    (_, Some(what_ifs)) => { strong { "what-ifs that are not stored" } " (" (prumo_words::listed(what_ifs, 8)) ")" }
                    (Version::Snapshot { .. }, _) => { "the snapshot " strong { (new.name) } }
                    (Version::Variant { .. }, _) => { "the variant " strong { (new.name) } }
                    _ => (new.name),
                }
                @if let Some(comparison) = comparison { ", compared with " strong { (comparison.old_name) } }
                ". "
                @if let Some(snapshot) = snapshot { (parts::approval(&snapshot)) }
            } }
        }
    }
}

fn body(
    page: &Page<'_>,
    stored: &Project,
    overview: &Overview,
    timelines: &[TimelineView],
    since: Option<&(Comparison, Effects)>,
) -> Markup {
    let project = &*page.state.project;
    let unpinned = || -> Vec<Exhibit> {
        let curves = project.curves().filter(|it| it.has_pacing() || project.charts().next().is_none());
        let ids = curves.map(|it| it.id).chain(project.charts().map(|it| it.id)).take(CHARTS_SHOWN);
        ids.filter_map(|id| exhibit(page.workbench.words(), project, id, &|_, _| ())).collect()
    };
    let charts = Some(page.workbench.pinned(project)).filter(|it| !it.is_empty()).unwrap_or_else(unpinned);
    html! {
        (targets::summary(stored, overview, timelines, since))
        (targets::targets(overview))
        @if !timelines.is_empty() {
            section { h2 { "Milestones" } @for timeline in timelines { (page.timeline(timeline)) } }
        }
        (page.exhibits("Playtests", &overview.playtests))
        (page.exhibits("Charts", &charts))
        @if let Some((comparison, effects)) = since { (changes::changes(page, comparison, effects)) }
        (targets::comments(stored))
        (targets::snapshots(stored))
        (simulations::simulations(page.workbench.words(), project))
    }
}
