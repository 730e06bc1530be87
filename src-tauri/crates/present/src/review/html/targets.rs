//! The sections on where the project stands.

use maud::{Markup, html};
use prumo_model::Project;
use prumo_words::counted;

use super::HtmlReport;
use super::parts::{approval, status};
use crate::Status;
use crate::naming::row_name;
use crate::review::compare::Comparison;
use crate::review::findings::Finding;
use crate::review::overview::Overview;
use crate::review::records::{comment_views, snapshot_views};
use crate::review::typed::phrase;

/// The summary names this many of the targets that do not hold, and of the problems.
const NAMED: usize = 8;

pub(super) fn summary(report: &HtmlReport<'_>) -> Markup {
    let HtmlReport { stored, overview, timelines, since, .. } = report;
    let missed: Vec<&Finding> =
        overview.findings.iter().filter(|it| it.target.status != Status::Met).collect();
    let open = stored.comments().filter(|it| !it.resolved).count();
    html! {
        section.summary {
            h2 { (overview.summary) }
            ul {
                @for it in missed.iter().take(NAMED) { li { (status(it.target.status)) " " (it.sentence) } }
                @if missed.len() > NAMED { li { "And " (missed.len() - NAMED) " more, under Targets." } }
                @for it in timelines { li { (it.card.finding.as_deref().unwrap_or_default()) } }
                @for it in &overview.findings {
                    @if let Some(observed) = &it.observed { li { (it.target.name) ": " (observed) } }
                }
                @if let Some((comparison, effects)) = since {
                    li { "Since " (comparison.old_name) ": " (effects.summary) (first_changes(comparison)) }
                }
                @if since.is_none() && stored.snapshots().next().is_none() {
                    li.soft { "No snapshot has been taken yet, so there is nothing earlier to compare with." }
                }
                @for it in overview.problems.iter().take(NAMED) {
                    li { span.status.bad { "✕ Problem" } " " (it.place.label) ": " (it.message) }
                }
                @if overview.problems.len() > NAMED { li { "And " (counted(overview.problems.len() - NAMED, "more problem")) "." } }
                @if open > 0 { li { (counted(open, "comment")) @if open == 1 { " is" } @else { " are" } " open." } }
            }
        }
    }
}

fn first_changes(Comparison { typed, .. }: &Comparison) -> Markup {
    let lines = typed.iter().flat_map(|group| group.changes.iter().map(move |line| (group, line)));
    let more = typed.iter().map(|it| it.count as usize).sum::<usize>().saturating_sub(NAMED);
    html! {
        @if !typed.is_empty() { ul {
            @for (group, line) in lines.take(NAMED) {
                li { (group.title) @if !line.subject.is_empty() { ", " (line.subject) } ": " (phrase(line)) }
            }
            @if more > 0 { li { "And " (more) " more, under Changes." } }
        } }
    }
}

pub(super) fn targets(Overview { findings, .. }: &Overview) -> Markup {
    let mut groups: Vec<(&str, &str)> = Vec::new();
    for Finding { target, .. } in findings {
        let group = (target.group.as_str(), target.owner.as_str());
        groups.extend((!groups.contains(&group)).then_some(group));
    }
    html! {
        @if !findings.is_empty() {
            section {
                h2 { "Targets" }
                @for (group, owner) in &groups {
                    h3 {
                        @if !group.is_empty() { (group) } @else if groups.len() > 1 { "Other" }
                        @if !owner.is_empty() { span.soft { " Owner: " (owner) } }
                    }
                    ul.targets {
                        @for it in findings.iter().filter(|it| it.target.group == *group && it.target.owner == *owner) {
                            li {
                                (status(it.target.status))
                                div {
                                    p { (it.sentence) }
                                    @for caveat in &it.target.caveats { p { (caveat.message) } }
                                    @if let Some(observed) = &it.observed { p { (observed) } }
                                    p.soft { (it.target.note) " " (it.basis.as_deref().unwrap_or_default()) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// "Wolf, in monsters".
fn about(project: &Project, id: &str) -> String {
    let id = id.parse().unwrap_or_default();
    match (project.table_of(id), project.name_of(id)) {
        (Some(table), _) => format!("{}, in {}", row_name(project, id), table.name),
        (_, Some(name)) => name.to_owned(),
        _ => "something that was deleted".to_owned(),
    }
}

pub(super) fn comments(HtmlReport { stored, date, .. }: &HtmlReport<'_>) -> Markup {
    let mut comments = comment_views(stored);
    comments.sort_by_key(|it| it.resolved);
    html! {
        @if !comments.is_empty() {
            section {
                h2 { "Comments" }
                @for it in &comments {
                    blockquote {
                        p.soft {
                            strong { @if it.author.is_empty() { "On " } @else { (it.author) " on " } }
                            strong { (about(stored, &it.about)) }
                            @if it.time.is_some() { " · " time { (date(it.time)) } }
                            @if it.resolved { " " span.status.good { "✓ Resolved" } }
                        }
                        p.text { (it.text) }
                    }
                }
            }
        }
    }
}

pub(super) fn snapshots(HtmlReport { stored, date, .. }: &HtmlReport<'_>) -> Markup {
    let snapshots = snapshot_views(stored);
    html! {
        @if !snapshots.is_empty() {
            section {
                h2 { "Snapshots" }
                @for it in snapshots.iter().rev().take(NAMED) {
                    blockquote {
                        p { strong { (it.name) } " " span.soft { (date(it.time)) } " " (approval(it)) }
                        p.text.soft { (it.note) }
                    }
                }
            }
        }
    }
}
