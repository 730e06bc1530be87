//! What moves a target, and what a solve of it should start from.

use prumo_analysis::{Input, Sensitivity, Variable, sensitivity};
use prumo_model::{Project, Target};

use super::tunables::tunable;
use crate::api::{Influence, InfluenceQuery, Influences, Measured, SoFar};
use crate::show::require;
use crate::{Answer, Workbench};

const SUGGESTED: usize = 3;

impl Workbench {
    pub fn influences(&self, InfluenceQuery { ticket, target }: InfluenceQuery) -> Answer<Influences> {
        let snapshot = self.snapshot()?;
        let target = require(&target, |id| snapshot.project.target(id))?;
        let view = |found: &Sensitivity| view(&snapshot.project, target, found);
        let so_far = |found: &Sensitivity| Some(SoFar::Influences { influences: view(found) });
        let (found, _) =
            self.as_job((ticket, &snapshot), so_far, |project, watch| sensitivity(project, target, watch))?;
        Ok(view(&found))
    }
}

fn view(project: &Project, target: &Target, found: &Sensitivity) -> Influences {
    let (moving, idle) = found.influences.split_at(found.influences.partition_point(|it| it.swing > 0.0));
    // On a plateau nothing moves it by a little, and yet the solver can look further.
    let ranked = if moving.is_empty() { idle } else { moving };
    Influences {
        measured: Measured { name: found.name.clone(), ..Measured::of(target) },
        value: found.value,
        inputs: moving
            .iter()
            .map(|it| Influence { input: tunable(project, &it.variable), ends: it.ends })
            .collect(),
        idle: idle.iter().map(|it| tunable(project, &it.variable)).collect(),
        left_out: found.left_out as u32,
        suggested: suggested(project, target, ranked.iter().map(|it| &it.variable).collect())
            .into_iter()
            .map(|variable| tunable(project, variable))
            .collect(),
    }
}

/// For a target on every row, the strongest column of its table. Otherwise the strongest single numbers.
fn suggested<'a>(project: &Project, target: &Target, mut ranked: Vec<&'a Variable>) -> Vec<&'a Variable> {
    let column = |variable: &Variable| match variable.input {
        Input::Column(id) => project.table_of(id).and_then(|table| Some((table.id, table.column(id)?))),
        Input::Number(_) => None,
    };
    // A whole number with a top is a level or a count, which says what a thing is rather than how strong.
    let is_count = |it: &Variable| match column(it) {
        Some((_, column)) => column.column_type == prumo_model::ColumnType::Whole && column.max.is_some(),
        None => it.step.is_some() && (it.high.is_finite() || it.cell().is_none()),
    };
    ranked.sort_by_key(|it| (is_count(it), column(it).is_some()));
    match ranked.iter().find(|it| target.table.is_some() && column(it).map(|it| it.0) == target.table) {
        Some(own) => vec![own],
        None => ranked.into_iter().take(SUGGESTED).collect(),
    }
}
