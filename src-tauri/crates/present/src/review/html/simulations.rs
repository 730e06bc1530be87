//! What each scenario comes to, and what it takes to get the same numbers again.

use maud::{Markup, html};
use prumo_model::{Project, Scenario};
use prumo_sim::{ScenarioVariant, Simulator};
use prumo_words::{Words, title};

use crate::report::{SampleTiles, Tile};

fn tile(Tile { label, text, interval_text, caveats, .. }: &Tile) -> Markup {
    html! {
        p {
            (label) " " span.value { (text) }
            @if !interval_text.is_empty() { span.soft { " (likely " (interval_text) ")" } }
            @if let Some(caveat) = caveats.first() { " " span.status.warn title=(caveat.message) { "▲ Cut short" } }
        }
    }
}

pub(super) fn simulations(words: Words, project: &Project) -> Markup {
    let line = |scenario: &Scenario| {
        let sample = Simulator::of(project)?.sample(project, &ScenarioVariant::of(scenario.id)).ok()?;
        let (runs, seed) = (sample.all.runs(), project.setting_of(scenario, "seed").to_json());
        let tiles = SampleTiles::new(words, scenario, sample).headline();
        Some(html! {
            tr {
                th { (title(&scenario.name)) p.soft { (scenario.note.lines().next().unwrap_or_default()) } }
                td { @for it in &tiles { (tile(it)) } }
                td { (words.number(runs as f64)) }
                td { (seed) }
            }
        })
    };
    let lines: Vec<Markup> = project.scenarios().filter_map(line).collect();
    html! {
        @if !lines.is_empty() {
            section {
                h2 { "Simulations" }
                p.soft {
                    "A simulated number comes from playing a scenario many times with dice: a run is one fight, or one \
                     player's whole journey. Its likely range holds the true value 19 times in 20. \
                     A range with one end only means that the runs cannot tell how far it goes. \
                     A target that is close to its goal's edge gets up to 16 times the runs. \
                     The same seed gives the same numbers again."
                }
                table {
                    thead { tr { th { "Scenario" } th { "Results" } th { "Runs" } th { "Seed" } } }
                    tbody { @for line in lines { (line) } }
                }
            }
        }
    }
}
