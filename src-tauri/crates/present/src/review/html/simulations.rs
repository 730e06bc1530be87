//! What it takes to get the same numbers again.

use maud::{Markup, html};
use prumo_model::{Project, Scenario};
use prumo_sim::{ScenarioVariant, Simulator};
use prumo_words::{Words, title};

pub(super) fn simulations(words: Words, project: &Project) -> Markup {
    let line = |scenario: &Scenario| {
        let runs = Simulator::of(project)?.results(project, &ScenarioVariant::of(scenario.id)).ok()?.runs();
        let seed = project.setting_of(scenario, "seed").to_json();
        Some(
            html! { tr { th { (title(&scenario.name)) p.soft { (scenario.note.lines().next().unwrap_or_default()) } } td { (words.number(runs as f64)) } td { (seed) } } },
        )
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
                    thead { tr { th { "Scenario" } th { "Runs" } th { "Seed" } } }
                    tbody { @for line in lines { (line) } }
                }
            }
        }
    }
}
