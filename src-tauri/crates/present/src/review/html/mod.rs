//! One HTML file, with no script and nothing to fetch. Maud escapes every text that goes into it.

mod blocks;
mod changes;
mod parts;
mod searches;
mod simulations;
mod targets;

use std::sync::Arc;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use prumo_model::{Project, Scenario};
use prumo_words::Words;

use super::Version;
use super::compare::Comparison;
use super::effects::Effects;
use super::overview::{Overview, card};
use super::records::snapshot_views;
use crate::report::Block;
use crate::timeline::TimelineView;
use crate::{Answer, PictureSource, PictureSpec};

/// Where nothing is pinned.
const CHARTS_SHOWN: usize = 6;

pub struct HtmlReport<'a> {
    pub words: Words,
    pub title: &'a str,
    /// The version that it is about, with its name and its project.
    pub version: &'a Version,
    pub name: &'a str,
    pub project: &'a Project,
    /// Comments and snapshots come from what the file holds, whichever the version.
    pub stored: &'a Project,
    /// Those that the version has and the file has not, such as `xp.growth = 1.2`.
    pub what_ifs: Vec<String>,
    pub overview: Overview,
    pub timelines: Vec<TimelineView>,
    pub since: Option<(Comparison, Effects)>,
    /// Seconds since 1970, and the way to write such a time as a local date.
    pub now: Option<f64>,
    pub date: fn(Option<f64>) -> String,
    /// The tab that a scenario opens on.
    pub results: &'a dyn Fn(&Scenario) -> Answer<Vec<Block>>,
    pub picture: &'a dyn Fn(&PictureSource) -> Answer<Arc<PictureSpec>>,
}

impl HtmlReport<'_> {
    pub fn write(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { (self.title) ": balance report" }
                    style { (PreEscaped(include_str!("report.css"))) }
                }
                body {
                    header {
                        p.soft { "Balance report · " ((self.date)(self.now)) }
                        h1 { (self.title) }
                        p { (self.project.settings().note.lines().next().unwrap_or_default()) }
                        (self.subject())
                    }
                    (self.body())
                    footer { "Made with Prumo " (env!("CARGO_PKG_VERSION")) "." }
                }
            }
        };
        page.into_string()
    }

    /// Which version this is about, so that a what-if is never taken for the project.
    fn subject(&self) -> Markup {
        let (of, comparison) = (self.version, self.since.as_ref().map(|(it, _)| it));
        let what_ifs = Some(&self.what_ifs).filter(|it| !it.is_empty());
        let snapshot =
            snapshot_views(self.stored).into_iter().find(|it| *of == Version::Snapshot { id: it.id.clone() });
        html! {
            @if comparison.is_some() || !matches!(of, Version::Current | Version::Stored) || what_ifs.is_some() { p.soft {
                "This is about "
                @match (of, &what_ifs) {
                    (_, Some(what_ifs)) => { strong { "what-ifs that are not stored" } " (" (prumo_words::listed(what_ifs, 8)) ")" }
                    (Version::Snapshot { .. }, _) => { "the snapshot " strong { (self.name) } }
                    (Version::Variant { .. }, _) => { "the variant " strong { (self.name) } }
                    _ => (self.name),
                }
                @if let Some(comparison) = comparison { ", compared with " strong { (comparison.old_name) } }
                ". "
                @if let Some(snapshot) = snapshot { (parts::approval(&snapshot)) }
            } }
        }
    }

    fn body(&self) -> Markup {
        let Self { words, project, overview, timelines, since, .. } = self;
        let unpinned = || {
            let curves = project.curves().filter(|it| it.has_pacing() || project.charts().next().is_none());
            let ids = curves.map(|it| it.id).chain(project.charts().map(|it| it.id)).take(CHARTS_SHOWN);
            ids.filter_map(|id| card(*words, project, id, &|_, _| ())).collect()
        };
        let charts = if overview.pinned.is_empty() { unpinned() } else { overview.pinned.clone() };
        html! {
            (targets::summary(self))
            (targets::targets(overview))
            @if !timelines.is_empty() {
                section { h2 { "Milestones" } @for it in timelines { (self.card(&it.card)) @if it.has_personas { (self.blocks([&it.times])) } } }
            }
            (self.cards("Playtests", &overview.playtests))
            (self.cards("Charts", &charts))
            (self.searches())
            @if let Some((comparison, effects)) = since { (changes::changes(self, comparison, effects)) }
            (targets::comments(self))
            (targets::snapshots(self))
            (simulations::simulations(self))
        }
    }
}
