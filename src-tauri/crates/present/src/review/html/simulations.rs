//! What each scenario comes to, and what it takes to get the same numbers again.

use maud::{Markup, html};
use prumo_model::{Project, Scenario};
use prumo_sim::{ScenarioVariant, Simulator};
use prumo_words::{Words, title};

use super::blocks::blocks;
use crate::report::{Block, GroupLayout, ReportCell, ReportRow, SampleTiles, TextStyle, TileLook};

pub(super) fn simulations(words: Words, project: &Project) -> Markup {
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
    let mut rows = vec![ReportRow::heading("Scenario", ["Results", "Runs", "Seed"])];
    rows.extend(project.scenarios().filter_map(line));
    html! {
        @if rows.len() > 1 {
            section {
                h2 { "Simulations" }
                p.soft {
                    "A simulated number comes from playing a scenario many times with dice: a run is one fight, or one \
                     player's whole journey. Its likely range holds the true value 19 times in 20. \
                     A range with one end only means that the runs cannot tell how far it goes. \
                     A target that is close to its goal's edge gets up to 16 times the runs. \
                     The same seed gives the same numbers again."
                }
                (blocks([&Block::table("Simulations", rows)]))
            }
        }
    }
}
