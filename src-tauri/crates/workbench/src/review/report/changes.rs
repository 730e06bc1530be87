//! The section on what changed.

use maud::{Markup, html};

use super::parts::{Page, standing};
use crate::api::{ChangeRow, Comparison, TargetChange};
use crate::show::counted;

fn lines(lines: &[ChangeRow]) -> Markup {
    html! {
        ul.changes {
            @for it in lines {
                li {
                    span { strong { (it.subject) } " " span.soft[!it.subject.is_empty()] { (it.what.replace('_', " ")) } }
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

fn moves(moves: &[TargetChange]) -> Markup {
    html! {
        ul.changes {
            @for it in moves.iter().filter(|it| it.has_moved) {
                li {
                    strong { (it.name) }
                    span.values { (standing(it.old.as_ref())) " → " (standing(it.new.as_ref())) }
                    p.soft { (it.finding) @if !it.goal.is_empty() { " The goal is " (it.goal) "." } }
                }
            }
        }
    }
}

pub(super) fn changes(page: &Page<'_>, comparison: &Comparison) -> Markup {
    let Comparison { old_name, summary, targets, typed, followed, curves, .. } = comparison;
    html! {
        section {
            h2 { "Changes since " (old_name) }
            p { (summary) }
            @if targets.iter().any(|it| it.has_moved) { h3 { "Targets that moved" } (moves(targets)) }
            @if !typed.is_empty() { h3 { "What was typed in" } }
            @for group in typed {
                h4 { (group.title) }
                (lines(&group.changes))
                @let more = group.count as usize - group.changes.len();
                @if more > 0 { p.soft { "And " (counted(more, "more change")) "." } }
            }
            @if !followed.is_empty() { h3 { "What followed from that" } }
            @for it in followed {
                details {
                    summary { strong { (it.title) "." } " " span.soft { (it.finding) } }
                    (lines(&it.examples))
                }
            }
            @for it in curves { (page.exhibit(it)) }
        }
    }
}
