//! What several sections of the report are made of.

use maud::{Markup, PreEscaped, html};
use prumo_chart::{Canvas, SeriesRole, Theme};
use prumo_model::{Approval, DecimalMark};

use super::HtmlReport;
use crate::review::overview::ChartCard;
use crate::review::records::SnapshotView;
use crate::{PictureSpec, Standing, Status};

/// A chart is drawn for each, as one shrunk to a phone could not be read.
const WIDTHS: [(&str, u32); 2] = [("wide", 720), ("narrow", 340)];

/// A shape and a word, as a print may have no colour.
pub(super) fn status(status: Status) -> Markup {
    let (class, text) = match status {
        Status::Unsure => ("", "? Unsure"),
        Status::Met => ("good", "✓ Holds"),
        Status::Missed => ("warn", "▲ Missed"),
        Status::Error => ("bad", "✕ Error"),
    };
    html! { span.status.(class) { (text) } }
}

pub(super) fn standing(standing: Option<&Standing>) -> Markup {
    html! {
        @if let Some(it) = standing { span.value { (it.value) } " " @if let Some(it) = it.status { (status(it)) } } @else { span.soft { "none" } }
    }
}

pub(super) fn approval(snapshot: &SnapshotView) -> Markup {
    let by = if snapshot.reviewer.is_empty() { String::new() } else { format!(" ({})", snapshot.reviewer) };
    html! {
        @match snapshot.approval {
            Approval::Approved => span.status.good { "✓ Approved" (by) },
            Approval::NeedsWork => span.status.warn { "▲ Needs work" (by) },
            Approval::Unreviewed => span.status { "Not reviewed" },
        }
    }
}

impl HtmlReport<'_> {
    pub(super) fn cards(&self, heading: &str, cards: &[ChartCard]) -> Markup {
        html! {
            @if !cards.is_empty() { section { h2 { (heading) } @for it in cards { (self.card(it)) } } }
        }
    }

    pub(super) fn card(&self, card: &ChartCard) -> Markup {
        html! {
            figure {
                figcaption {
                    h3 { (card.title) }
                    p { (card.finding.as_deref().unwrap_or_default()) }
                    @for line in card.note.lines() { p.soft { (line) } }
                }
                ((self.picture)(&card.source).ok().and_then(|it| self.drawings(&it, &card.title)).unwrap_or_default())
            }
        }
    }

    /// None where there is nothing to draw, which the finding then explains.
    pub(super) fn drawings(&self, picture: &PictureSpec, title: &str) -> Option<Markup> {
        let (height, comma) = (picture.page_height, self.words.0 == DecimalMark::Comma);
        let draw = |(class, width)| {
            let canvas = Canvas { width, height, theme: Theme::Light };
            Some((class, prumo_chart::draw(&*picture.plot, canvas, comma).ok()?))
        };
        let drawings: Vec<_> = WIDTHS.into_iter().map(draw).collect::<Option<_>>()?;
        let legend = &drawings[0].1.legend;
        let named = || legend.iter().filter(|it| !it.name.is_empty());
        Some(html! {
            @if legend.len() > 1 && named().next().is_some() {
                ul.legend {
                    @for entry in named() {
                        @let look = match entry.role {
                            SeriesRole::Line => "line",
                            SeriesRole::Baseline => "dashed",
                            SeriesRole::Dots | SeriesRole::Bars => "dot",
                        };
                        li { i.(look) style={ "color:" (entry.color) } {} (entry.name) }
                    }
                }
            }
            @for (class, drawing) in &drawings {
                // The chart crate escapes all text in it.
                div.(class) role="img" aria-label=(title) { (PreEscaped(&drawing.svg)) }
            }
            @if let Some(note) = &drawings[0].1.note { p.soft { (note) } }
        })
    }
}
