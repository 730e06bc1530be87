//! The section on what changed.

use maud::{Markup, html};
use prumo_words::counted;

use super::HtmlReport;
use super::parts::standing;
use crate::Standing;
use crate::review::compare::Comparison;
use crate::review::effects::{Effects, Shift};
use crate::review::typed::ChangeRow;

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

fn moves<'a>(moves: impl Iterator<Item = &'a Shift>) -> Markup {
    html! {
        ul.changes {
            @for it in moves {
                li {
                    strong { (it.name) }
                    span.values { (standing(it.old.as_ref())) " → " (standing(it.new.as_ref())) }
                    p.soft { (it.finding) @if !it.goal.is_empty() { " The goal is " (it.goal) "." } }
                }
            }
        }
    }
}

/// The first results that moved. An engine lists its main ones first.
fn gist(moves: &[Shift]) -> String {
    let value = |it: &Option<Standing>| it.as_ref().map(|it| it.value.clone()).unwrap_or_default();
    let real = moves.iter().filter(|it| it.has_moved).take(3);
    let real: Vec<String> =
        real.map(|it| format!("{} {} → {}", it.name, value(&it.old), value(&it.new))).collect();
    if real.is_empty() {
        "Any change is too small to tell at this many runs.".to_owned()
    } else {
        format!("{}.", real.join("; "))
    }
}

pub(super) fn changes(report: &HtmlReport<'_>, comparison: &Comparison, effects: &Effects) -> Markup {
    let (
        Comparison { old_name, typed, followed, curves },
        Effects { summary, targets, scenarios, needs_runs },
    ) = (comparison, effects);
    let targets = targets.iter().filter(|it| it.has_moved || it.is_noise);
    html! {
        section {
            h2 { "Changes since " (old_name) }
            p { (summary) }
            @if targets.clone().next().is_some() { h3 { "Targets" } (moves(targets)) }
            @if !typed.is_empty() { h3 { "What was typed in" } }
            @for group in typed {
                h4 { (group.title) }
                (lines(&group.changes))
                @let more = group.count as usize - group.changes.len();
                @if more > 0 { p.soft { "And " (counted(more, "more change")) "." } }
            }
            @if !scenarios.is_empty() { h3 { "Scenarios" } p.soft { "With the same seed, both versions are played with the same dice." } }
            @for scenario in scenarios {
                @let real = scenario.moves.iter().filter(|it| it.has_moved);
                @let noisy: Vec<String> = scenario.moves.iter().filter(|it| it.is_noise).map(|it| it.name.clone()).collect();
                details {
                    summary { strong { (scenario.title) "." } " " span.soft { (gist(&scenario.moves)) } }
                    (moves(real))
                    @for caveat in &scenario.caveats { p.soft { (caveat) } }
                    @if !noisy.is_empty() { p.soft { "Too small to tell at this many runs: " (noisy.join(", ")) "." } }
                }
            }
            @if *needs_runs { p.soft { "To tell smaller changes, compare with more runs: on the Compare page, or with prumo report --runs-factor 4." } }
            @if !followed.is_empty() { h3 { "What followed from that" } }
            @for it in followed {
                details {
                    summary { strong { (it.title) "." } " " span.soft { (it.finding) } }
                    (lines(&it.examples))
                }
            }
            @for it in curves { (report.card(it)) }
        }
    }
}
