//! What each scenario comes to, and what it takes to get the same numbers again.

use maud::{Markup, html};
use prumo_model::Scenario;
use prumo_sim::{ScenarioVariant, Simulator};
use prumo_words::title;

use super::HtmlReport;
use crate::report::{Block, GroupLayout, ReportCell, ReportRow, SampleTiles, TextStyle, TileLook};

pub(super) fn simulations(report: &HtmlReport<'_>) -> Markup {
    let HtmlReport { words, project, results, .. } = *report;
    let line = |scenario: &Scenario| {
        let sample = Simulator::of(project)?.sample(project, &ScenarioVariant::of(scenario.id)).ok()?;
        let (runs, seed) = (sample.all.runs(), project.setting_of(scenario, "seed").to_json());
        let tiles = SampleTiles::new(words, scenario, sample).headline();
        let note = TextStyle::Hint.of(scenario.note.lines().next().unwrap_or_default());
        let cells = vec![
            ReportCell::left(GroupLayout::Stack.of([TextStyle::Plain.of(title(&scenario.name)), note])),
            ReportCell::right(TileLook::List.of(tiles)),
            ReportCell::number(words.number(runs as f64)),
            ReportCell::number(seed.to_string()),
        ];
        Some(ReportRow { cells, ..ReportRow::default() })
    };
    let (ran, lines): (Vec<_>, Vec<_>) = project.scenarios().filter_map(|it| Some((it, line(it)?))).unzip();
    let rows = [ReportRow::heading("Scenario", ["Results", "Runs", "Seed"])].into_iter().chain(lines);
    html! {
        @if !ran.is_empty() {
            section {
                h2 { "Simulations" }
                p.soft {
                    "A simulated number comes from playing a scenario many times with dice: a run is one fight, or one \
                     player's whole journey. Its likely range holds the true value 19 times in 20. \
                     A range with one end only means that the runs cannot tell how far it goes. \
                     A target that is close to its goal's edge gets up to 16 times the runs. \
                     The same seed gives the same numbers again."
                }
                (report.blocks([&Block::table("Simulations", rows)]))
                @for scenario in ran {
                    details.results {
                        summary { (title(&scenario.name)) ": all results" }
                        @match results(scenario) {
                            Ok(blocks) => (report.blocks(&blocks)),
                            Err(failure) => p { span.status.bad { "✕ Problem" } " " (failure.message) },
                        }
                    }
                }
            }
        }
    }
}
