//! The formulas that the pages of a search and of matchups offer, so that the usual fights need none typed.

use prumo_formula::name;
use prumo_model::{Id, PickKind, Project, Scenario, Search};
use prumo_present::Choice;
use prumo_sim::Setup;

use super::side_tables;

const RANKED_BY: [&str; 5] = ["win_rate", "time_to_kill", "dps", "hp_left", "seconds"];

fn with_results<'a>(project: &'a Project, results: &'a [&str]) -> impl Iterator<Item = &'a Scenario> {
    project.scenarios().filter(|it| results.iter().all(|result| it.engine().metric(result).is_some()))
}

/// The table of the first fight's allies.
pub fn ally_table(project: &Project) -> Option<Id> {
    with_results(project, &["wearing"]).find_map(|it| Some(side_tables(&Setup::of(project, it))[0]?.id))
}

/// The usual results of each fight, with a search's picks as its allies, enemies, skills, points or gear.
pub fn build_formulas(project: &Project, search: &Search) -> Vec<Choice> {
    let of_fight = |scenario: &Scenario| {
        let setup = Setup::of(project, scenario);
        let [allies, enemies] = side_tables(&setup).map(|it| it.map(|it| it.id));
        let skills = setup.table("skills").ok().flatten().and_then(|it| Some(project.table_at(it)?.id));
        let mut calls: Vec<(&str, Vec<String>)> = Vec::new();
        for (_, pick) in search.picks().filter(|it| it.1.table.is_some()) {
            let call = match pick.table {
                table if table == allies => "with",
                table if table == enemies => "against",
                table if table == skills => "using",
                _ if pick.kind == PickKind::Points => "spending",
                _ => "wearing",
            };
            let name = name::quote(&pick.name).into_owned();
            match calls.iter_mut().find(|it| it.0 == call) {
                Some((_, names)) => names.push(name),
                None => calls.push((call, vec![name])),
            }
        }
        calls.sort_by_key(|it| !matches!(it.0, "with" | "against"));
        let written = |(call, names): &(&str, Vec<String>)| match &names[..] {
            [one] => format!(".{call}({one})"),
            // A list of lists would come in waves.
            _ if *call == "against" => format!(".{call}({})", names[0]),
            _ => format!(".{call}([{}])", names.join(", ")),
        };
        let fight = name::quote(&scenario.name).into_owned() + &calls.iter().map(written).collect::<String>();
        let results = RANKED_BY.into_iter().filter_map(|it| scenario.engine().metric(it));
        let choice = |it: &prumo_model::engine::Metric| {
            Choice::new(format!("{fight}.{}", it.name), format!("{} in {}", it.label, scenario.name))
                .help(it.help)
        };
        results.map(choice).collect::<Vec<_>>()
    };
    with_results(project, &["wearing"]).flat_map(of_fight).collect()
}

/// Each scenario in which one row can meet another.
pub fn pairing_formulas(project: &Project) -> Vec<Choice> {
    let choice = |it: &Scenario| {
        Choice::new(
            format!("{}.with(a).against(b).win_rate", name::quote(&it.name)),
            format!("A fight in {}", it.name),
        )
    };
    with_results(project, &["with", "against", "win_rate"]).map(choice).collect()
}
