//! The results of searches and of matchups, for the window, the HTML report and the command line alike.

mod builds;
mod matchups;
mod pictures;

use std::sync::Arc;

use prumo_analysis::{Build, Found};
use prumo_model::{Id, PickKind, Project, Search};
use prumo_sim::{ScenarioVariant, Simulator};
use prumo_words::Words;

pub use self::builds::{BestBuilds, MeasuredBuild};
pub use self::matchups::{Tiers, tier};
use crate::naming::row_name;
use crate::report::{Action, Effect};

/// By the names that players know: "Knight with Axe, Ring" or "3 × Strength, 1 × Luck".
fn build_words(project: &Project, search: &Search, build: &Build) -> String {
    let named = |same: &[Id]| match same.len() {
        1 => row_name(project, same[0]),
        count => format!("{count} × {}", row_name(project, same[0])),
    };
    let mut picks: Vec<_> =
        search.picks().map(|it| it.1.kind == PickKind::One).zip(build.rows(project, search)).collect();
    picks.sort_by_key(|it| !it.0);
    let lists: Vec<String> =
        picks.iter().map(|it| it.1.chunk_by(Id::eq).map(named).collect::<Vec<_>>().join(", ")).collect();
    match &lists[..] {
        [first, rest @ ..] if picks[0].0 && !rest.is_empty() => format!("{first} with {}", rest.join("; ")),
        all => all.join("; "),
    }
}

/// How much of the builds a search went through.
fn coverage(words: Words, found: &Found) -> String {
    let [tried, legal] = [found.tried, found.legal].map(|it| words.amount_in(it as f64, "", 15));
    let total = words.amount_in(found.total, "", if found.total < 1e12 { 15 } else { 2 });
    let legal = if found.legal < found.tried { format!(" ({legal} legal)") } else { String::new() };
    match found.is_exhaustive {
        true if found.tried == 1 => "There is only one build.".to_owned(),
        true => format!("All {tried} builds were tried{legal}."),
        false => format!("{tried} of {total} builds were tried{legal}, so a better one may exist."),
    }
}

fn recalled(project: &Project, search: &Search) -> Option<Arc<Found>> {
    prumo_analysis::search(&Simulator::vary(project, |it| it.only_recalls = true), search).ok()
}

/// The rows of the best builds that a target reads: all of them, and those that are picked as lists.
pub(crate) fn winning_rows(project: &Project, target: Id) -> [Vec<Id>; 2] {
    let (mut all, mut listed) = (Vec::new(), Vec::new());
    for search in project.searches_behind(target) {
        let rows = recalled(project, search).and_then(|it| Some(it.best.first()?.rows(project, search)));
        for ((_, pick), rows) in search.picks().zip(rows.unwrap_or_default()) {
            listed.extend(rows.iter().filter(|_| pick.kind != PickKind::One));
            all.extend(rows);
        }
    }
    [all, listed]
}

/// Names the best build of each search that a target reads. Nothing is run for it.
pub(crate) fn winners(words: Words, project: &Project, target: Id) -> Option<String> {
    let sentence = |search: &Search| {
        let found = recalled(project, search)?;
        Some(format!(
            "The best build is {}. {}",
            build_words(project, search, found.best.first()?),
            coverage(words, &found)
        ))
    };
    project.searches_behind(target).into_iter().filter_map(sentence).reduce(|a, b| format!("{a} {b}"))
}

/// `None` where there is no fight to watch.
fn replay(project: &Project, variant: Option<ScenarioVariant>, title: String) -> Option<Action> {
    let variant = variant.filter(|it| {
        project.scenario(it.scenario).is_some_and(|it| it.engine().metric("wearing").is_some())
    })?;
    Some(Action::of(Effect::Replay {
        scenario: variant.scenario.to_string(),
        variant: variant.formula(project),
        title,
    }))
}
