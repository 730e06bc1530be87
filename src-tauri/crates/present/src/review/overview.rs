//! Are we on target?

use prumo_analysis::observe;
use prumo_model::curve::CurveReader;
use prumo_model::{Id, Project, Thing};
use prumo_words::Words;
use serde::Serialize;
use ts_rs::TS;

use super::findings::Finding;
use super::{findings, observations};
use crate::charts::OnRow;
use crate::show::curve_title;
use crate::{PictureSource, Problem, TargetView, charts};

/// Are we on target? Each part says its finding in a sentence.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Overview {
    /// "7 of 8 targets hold."
    pub summary: String,
    pub findings: Vec<Finding>,
    /// The targets that have playtest data.
    pub playtests: Vec<ChartCard>,
    pub pinned: Vec<ChartCard>,
    pub problems: Vec<Problem>,
}

/// A chart with its title and what it shows.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ChartCard {
    /// The thing that it is of.
    pub id: String,
    pub title: String,
    /// Null for a chart that reads a simulation, until `simulate_card` gives it.
    pub finding: Option<String>,
    pub note: String,
    pub source: PictureSource,
}

fn curve_finding(words: Words, reader: &CurveReader<'_>) -> String {
    let (first, last) = (reader.curve.start_level, reader.curve.end_level);
    let (from, to) = match reader.value(first).and_then(|from| Ok((from, reader.value(last)?))) {
        Ok(ends) => ends,
        Err(error) => return error.cause(),
    };
    let (name, from, to) = (curve_title(reader), words.number(from), words.number(to));
    match first == last {
        true => format!("{name} is {from} at level {first}, its only one."),
        false => format!("{name} goes from {from} at level {first} to {to} at level {last}."),
    }
}

/// A chart or a curve.
pub fn card(words: Words, project: &Project, id: Id, on_row: OnRow<'_>) -> Option<ChartCard> {
    let (title, finding, note) = match project.thing(id)? {
        Thing::Chart(it) => (it.name.clone(), charts::finding(words, project, it, on_row), &it.note),
        Thing::Curve(it) => {
            let reader = project.curve(id)?;
            (curve_title(&reader), Some(curve_finding(words, &reader)), &it.note)
        }
        _ => return None,
    };
    let source = PictureSource::Card { id: id.to_string() };
    Some(ChartCard { id: id.to_string(), title, finding, note: note.clone(), source })
}

fn playtest(project: &Project, Finding { target, sentence, observed, .. }: &Finding) -> Option<ChartCard> {
    observe(project, observations::target_of(project, target)?)?.ok()?.value()?;
    Some(ChartCard {
        id: target.id.clone(),
        title: target.name.clone(),
        finding: Some(format!("{sentence} {}", observed.as_ref()?)),
        note: String::new(),
        source: PictureSource::Playtest { id: target.id.clone() },
    })
}

/// The curves and the charts that are pinned to the overview.
pub fn pinned(project: &Project) -> impl Iterator<Item = Id> {
    let charts = project.charts().filter(|it| it.pinned).map(|it| it.id);
    project.curves().filter(|it| it.pinned).map(|it| it.id).chain(charts)
}

pub fn pinned_cards(words: Words, project: &Project) -> Vec<ChartCard> {
    pinned(project).filter_map(|id| card(words, project, id, &|_, _| ())).collect()
}

pub fn overview(
    words: Words,
    project: &Project,
    targets: Vec<TargetView>,
    pinned: Vec<ChartCard>,
    problems: Vec<Problem>,
) -> Overview {
    let summary = findings::summary(&targets);
    let findings: Vec<Finding> =
        targets.into_iter().map(|it| findings::finding(words, project, it)).collect();
    let playtests = findings.iter().filter_map(|it| playtest(project, it)).collect();
    Overview { summary, findings, playtests, pinned, problems }
}
