//! What several sections of the report are made of.

use maud::{Markup, PreEscaped, html};
use prumo_chart::{AnyPlot, Canvas, SeriesRole, Theme};
use prumo_model::DecimalMark;

use crate::Workbench;
use crate::api::{Approval, Exhibit, SnapshotView, Standing, TargetStatus, TimelineView};
use crate::session::Snapshot;

/// A chart is drawn for each, as one shrunk to a phone could not be read.
const WIDTHS: [(&str, u32); 2] = [("wide", 720), ("narrow", 340)];
const TALLEST_RANKING: u32 = 480;

pub(super) struct Page<'a> {
    pub workbench: &'a Workbench,
    pub state: &'a Snapshot,
}

/// From seconds since 1970.
pub(super) fn date(time: Option<f64>) -> String {
    crate::review::day_number(time).and_then(prumo_formula::date::text).unwrap_or_default()
}

/// A shape and a word, as a print may have no colour.
pub(super) fn status(status: TargetStatus) -> Markup {
    let (class, text) = match status {
        TargetStatus::Unsure => ("", "? Unsure"),
        TargetStatus::Met => ("good", "✓ Holds"),
        TargetStatus::Missed => ("warn", "▲ Missed"),
        TargetStatus::Error => ("bad", "✕ Error"),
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

impl Page<'_> {
    pub(crate) fn exhibits(&self, heading: &str, exhibits: &[Exhibit]) -> Markup {
        html! {
            @if !exhibits.is_empty() { section { h2 { (heading) } @for it in exhibits { (self.exhibit(it)) } } }
        }
    }

    pub(crate) fn exhibit(&self, exhibit: &Exhibit) -> Markup {
        html! {
            figure {
                figcaption {
                    h3 { (exhibit.title) }
                    p { (exhibit.finding.as_deref().unwrap_or_default()) }
                    @for line in exhibit.note.lines() { p.soft { (line) } }
                }
                (self.drawings(exhibit).unwrap_or_default())
            }
        }
    }

    /// None where there is nothing to draw, which the finding then explains.
    fn drawings(&self, exhibit: &Exhibit) -> Option<Markup> {
        let chart = self.workbench.lay_out(self.state, &exhibit.figure).ok()?;
        let comma = self.workbench.decimal_mark() == DecimalMark::Comma;
        let (height, has_band) = match &chart {
            AnyPlot::Chart(it) if it.y.names.is_empty() => (260, it.wanted.is_some()),
            AnyPlot::Chart(it) => (64 + it.y.names.len() as u32 * 34, it.wanted.is_some()),
            AnyPlot::Ranking(it) => (it.height().min(TALLEST_RANKING), it.wanted.is_some()),
        };
        let draw = |(class, width)| {
            Some((
                class,
                prumo_chart::draw(&chart, Canvas { width, height, theme: Theme::Light }, comma).ok()?,
            ))
        };
        let drawings: Vec<_> = WIDTHS.into_iter().map(draw).collect::<Option<_>>()?;
        let legend: Vec<_> = drawings[0].1.legend.iter().filter(|it| !it.name.is_empty()).collect();
        Some(html! {
            @if legend.len() > 1 || has_band {
                ul.legend {
                    @for entry in legend {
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
                div.(class) role="img" aria-label=(exhibit.title) { (PreEscaped(&drawing.svg)) }
            }
            @if let Some(note) = &drawings[0].1.note { p.soft { (note) } }
        })
    }

    pub fn timeline(&self, TimelineView { exhibit, personas, milestones }: &TimelineView) -> Markup {
        html! {
            (self.exhibit(exhibit))
            // The chart itself gives one persona's times.
            @if personas.len() > 1 { div.times { table {
                thead { tr { th { "Milestone" } @for persona in personas { th { (persona) } } } }
                tbody { @for stop in milestones { tr { th { (stop.name) } @for time in &stop.times { td { @for part in time.split(" · ") { span { (part) } } } } } } }
            } } }
        }
    }
}
