//! The stored searches and matchups, as their pages in the window show them.

use maud::{Markup, html};
use prumo_words::title;

use super::HtmlReport;
use crate::Answer;
use crate::report::{Options, Report};
use crate::searches::{BestBuilds, Tiers};

impl HtmlReport<'_> {
    pub(super) fn searches(&self) -> Markup {
        let (words, project) = (self.words, self.project);
        html! {
            @if project.searches().next().is_some() {
                section {
                    h2 { "Best builds" }
                    @for it in project.searches() { (self.found(&it.name, &it.note, BestBuilds::of(words, project, it).map(|it| it.report()))) }
                }
            }
            @if project.all_matchups().next().is_some() {
                section {
                    h2 { "Matchups" }
                    @for it in project.all_matchups() {
                        (self.found(&it.name, &it.note, Tiers::of(words, project, it).map(|it| it.report(&Options::new()))))
                    }
                }
            }
        }
    }

    fn found(&self, name: &str, note: &str, report: Answer<Report>) -> Markup {
        html! {
            h3 { (title(name)) }
            @for line in note.lines() { p.soft { (line) } }
            @match report {
                Ok(report) => (self.blocks(report.status.iter().chain(&report.blocks))),
                Err(failure) => p { span.status.bad { "✕ Problem" } " " (failure.message) },
            }
        }
    }
}
