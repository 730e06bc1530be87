//! The section on what changed.

use maud::{Markup, html};

use super::parts::{Page, standing};
use crate::api::{ChangeRow, Comparison};
use crate::show::counted;

fn lines(lines: &[ChangeRow]) -> Markup {
    html! {
        ul.changes {
            @for it in lines {
                li {
                    span { strong { (it.subject) } " " (it.what.replace('_', " ")) }
                    span.values {
                        span.soft { (it.old) }
                        @if !it.old.is_empty() && !it.new.is_empty() { " → " }
                        (it.new)
                        @if !it.difference.is_empty() { " " span.soft { "(" (it.difference) ")" } }
                    }
                }
            }
        }
    }
}

pub(super) fn changes(page: &Page<'_>, comparison: &Comparison) -> Markup {
    let Comparison { old_name, summary, targets, typed, followed, curves, .. } = comparison;
    let moved = targets.iter().filter(|it| it.has_moved);
    html! {
        section {
            h2 { "Changes since " (old_name) }
            p { (summary) }
            @if moved.clone().next().is_some() {
                h3 { "Targets that moved" }
                table.moves {
                    thead { tr { th { "Target" } th { "Before" } th { "After" } } }
                    tbody {
                        @for it in moved {
                            tr {
                                th {
                                    (it.name)
                                    p.soft { (it.finding) @if !it.goal.is_empty() { " The goal is " (it.goal) "." } }
                                }
                                td { (standing(it.old.as_ref())) }
                                td { (standing(it.new.as_ref())) }
                            }
                        }
                    }
                }
            }
            @if !typed.is_empty() { h3 { "What was typed in" } }
            @for group in typed {
                h4 { (group.title) }
                (lines(&group.changes))
                @let more = group.count as usize - group.changes.len();
                @if more > 0 { p.soft { "And " (counted(more, "more change")) "." } }
            }
            @if !followed.is_empty() { h3 { "What followed from that" } }
            @for it in followed {
                div.followed {
                    h4 { (it.title) }
                    p.soft { (it.finding) }
                    (lines(&it.examples))
                }
            }
            @for it in curves { (page.exhibit(it)) }
        }
    }
}
