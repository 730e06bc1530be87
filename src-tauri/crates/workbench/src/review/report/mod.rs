//! One HTML file, with no script and nothing to fetch. Maud escapes every text that goes into it.

mod changes;
mod parts;
mod targets;

use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use prumo_model::Project;

use super::overview::exhibit;
use super::versions::Resolved;
use crate::api::{Comparison, Exhibit, Overview, Report, Version, Versions};
use crate::{Answer, Workbench, projects};
use parts::{Page, date};

/// Where nothing is pinned.
const CHARTS_SHOWN: usize = 6;

impl Workbench {
    pub fn report(&self, Report { path, of, against }: Report) -> Answer<()> {
        let (new, old) = (self.resolve(&of)?, against.as_ref().map(|it| self.resolve(it)).transpose()?);
        let versions = against.map(|old| Versions { old, new: of.clone() });
        let comparison = versions
            .as_ref()
            .zip(old.as_ref())
            .map(|(it, old)| self.comparison(it, old, &new))
            .transpose()?;
        let overview = self.overview_of(&new.state, self.judged(&new.state)?)?;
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
                        (self.subject(&stored, &of, &new, comparison.as_ref()))
                    }
                    (body(&page, &stored, &overview, comparison.as_ref()))
                    footer { "Made with Prumo " (env!("CARGO_PKG_VERSION")) "." }
                }
            }
        };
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
                    (_, Some(what_ifs)) => { strong { "what-ifs that are not stored" } " (" (super::listed(what_ifs, 8)) ")" }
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

fn body(page: &Page<'_>, stored: &Project, overview: &Overview, comparison: Option<&Comparison>) -> Markup {
    let project = &*page.state.project;
    let unpinned = || -> Vec<Exhibit> {
        let curves = project.curves().filter(|it| it.has_pacing() || project.charts().next().is_none());
        let ids = curves.map(|it| it.id).chain(project.charts().map(|it| it.id)).take(CHARTS_SHOWN);
        ids.filter_map(|id| exhibit(page.workbench.words(), project, id)).collect()
    };
    let charts = if overview.pinned.is_empty() { unpinned() } else { overview.pinned.clone() };
    html! {
        (targets::summary(stored, overview, comparison))
        (targets::targets(overview))
        @if !overview.timelines.is_empty() {
            section { h2 { "Milestones" } @for timeline in &overview.timelines { (page.timeline(timeline)) } }
        }
        (page.exhibits("Playtests", &overview.playtests))
        (page.exhibits("Charts", &charts))
        @if let Some(comparison) = comparison { (changes::changes(page, comparison)) }
        (targets::comments(stored))
        (targets::snapshots(stored))
    }
}
