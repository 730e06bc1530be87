//! Are we on target?

use prumo_analysis::observe;
use prumo_model::curve::CurveReader;
use prumo_model::{Id, Project, Thing};
use prumo_sim::Simulator;
use prumo_words::Words;

use super::{findings, observations};
use crate::api::{ById, Exhibit, Figure, Finding, Nothing, Overview, TargetView};
use crate::charts::OnRow;
use crate::{Answer, Workbench, charts, outline, targets};
use prumo_present::show::{curve_title, require};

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
pub(super) fn exhibit(words: Words, project: &Project, id: Id, on_row: OnRow<'_>) -> Option<Exhibit> {
    let (title, finding, note) = match project.thing(id)? {
        Thing::Chart(it) => (it.name.clone(), charts::finding(words, project, it, on_row), &it.note),
        Thing::Curve(it) => {
            let reader = project.curve(id)?;
            (curve_title(&reader), Some(curve_finding(words, &reader)), &it.note)
        }
        _ => return None,
    };
    let figure = Figure::Thing { id: id.to_string() };
    Some(Exhibit { id: id.to_string(), title, finding, note: note.clone(), figure })
}

fn playtest(project: &Project, Finding { target, sentence, observed, .. }: &Finding) -> Option<Exhibit> {
    observe(project, observations::target_of(project, target)?)?.ok()?.value()?;
    Some(Exhibit {
        id: target.id.clone(),
        title: target.name.clone(),
        finding: Some(format!("{sentence} {}", observed.as_ref()?)),
        note: String::new(),
        figure: Figure::Playtest { id: target.id.clone() },
    })
}

impl Workbench {
    pub fn overview(&self, _: Nothing) -> Answer<Overview> {
        let state = self.snapshot()?;
        // An empty lab, so that whether a chart is simulated does not depend on what was run before.
        let mut idle = Simulator::default();
        idle.only_recalls = true;
        let pinned = self.pinned(&idle.attach(&state.project));
        let mut overview = self.overview_of(&state, targets::live_views(&state));
        overview.problems.extend(self.listed_conflicts()?);
        Ok(Overview { pinned, ..overview })
    }

    pub(super) fn pinned(&self, project: &Project) -> Vec<Exhibit> {
        let ids = self.review_outline(project).pinned;
        ids.iter().filter_map(|id| exhibit(self.words(), project, id.parse().ok()?, &|_, _| ())).collect()
    }

    pub fn simulate_exhibit(&self, ById { id }: ById) -> Answer<Exhibit> {
        self.simulating(|project, _, part| {
            require(&id, |id| exhibit(self.words(), project, id, &|row, rows| part.begin(row, rows)))
        })
    }

    /// Without the pinned charts.
    pub(super) fn overview_of(&self, state: &crate::session::Snapshot, targets: Vec<TargetView>) -> Overview {
        let (words, project) = (self.words(), &*state.project);
        let summary = findings::summary(&targets);
        let findings: Vec<Finding> =
            targets.into_iter().map(|it| findings::finding(words, project, it)).collect();
        Overview {
            summary,
            playtests: findings.iter().filter_map(|it| playtest(project, it)).collect(),
            findings,
            pinned: Vec::new(),
            problems: outline::problems_in(project, 1)
                .iter()
                .map(|it| outline::problem(project, it))
                .collect(),
        }
    }
}
