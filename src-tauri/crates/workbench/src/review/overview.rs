//! Are we on target?

use prumo_model::curve::CurveReader;
use prumo_model::{Id, Project, Thing};

use super::{Words, findings, title};
use crate::api::{Exhibit, Figure, Finding, Nothing, Overview, TargetView};
use crate::{Answer, Workbench, charts, outline, targets};

pub(super) fn curve_title(reader: &CurveReader<'_>) -> String {
    if reader.curve.label.is_empty() { title(&reader.curve.name) } else { reader.curve.label.clone() }
}

fn curve_finding(words: Words, reader: &CurveReader<'_>) -> String {
    let (first, last) = (reader.curve.start_level, reader.curve.end_level);
    let (from, to) = match reader.value(first).and_then(|from| Ok((from, reader.value(last)?))) {
        Ok(ends) => ends,
        Err(error) => return error.cause(),
    };
    let (name, from, to) = (curve_title(reader), words.number(from), words.number(to));
    format!("{name} goes from {from} at level {first} to {to} at level {last}.")
}

/// A chart or a curve.
pub(super) fn exhibit(words: Words, project: &Project, id: Id) -> Option<Exhibit> {
    let (title, finding, note) = match project.thing(id)? {
        Thing::Chart(it) => (it.name.clone(), charts::finding(words, project, it), &it.note),
        Thing::Curve(it) => {
            let reader = project.curve(id)?;
            (curve_title(&reader), curve_finding(words, &reader), &it.note)
        }
        _ => return None,
    };
    let figure = Figure::Thing { id: id.to_string() };
    Some(Exhibit { id: id.to_string(), title, finding, note: note.clone(), figure })
}

fn playtest(project: &Project, Finding { target, sentence, observed, .. }: &Finding) -> Option<Exhibit> {
    findings::observed(project, target)?.ok()?.value?;
    Some(Exhibit {
        id: target.id.clone(),
        title: target.name.clone(),
        finding: format!("{sentence} {}", observed.as_ref()?),
        note: String::new(),
        figure: Figure::Playtest { id: target.id.clone() },
    })
}

impl Workbench {
    pub fn overview(&self, _: Nothing) -> Answer<Overview> {
        let state = self.snapshot()?;
        Ok(self.overview_of(&state, targets::live_views(&state)))
    }

    pub(super) fn overview_of(&self, state: &crate::session::Snapshot, targets: Vec<TargetView>) -> Overview {
        let (words, project) = (self.words(), &*state.project);
        let summary = findings::summary(&targets);
        let findings: Vec<Finding> =
            targets.into_iter().map(|it| findings::finding(words, project, it)).collect();
        let pinned = self.review_outline(project).pinned;
        Overview {
            summary,
            playtests: findings.iter().filter_map(|it| playtest(project, it)).collect(),
            findings,
            pinned: pinned.iter().filter_map(|id| exhibit(words, project, id.parse().ok()?)).collect(),
            problems: outline::problems_in(project, 1)
                .iter()
                .map(|it| outline::problem(project, it))
                .collect(),
        }
    }
}
