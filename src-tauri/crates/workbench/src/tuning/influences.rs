//! What moves a target, and what a solve of it should start from.

use prumo_analysis::{Input, Sensitivity, Variable, sensitivity};
use prumo_model::{ColumnType, Project, Target};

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
        measured: match found.rows {
            0 | 1 => Measured::of(target),
            rows => {
                Measured { name: format!("{}, the mean of {rows} rows", target.name), ..Measured::of(target) }
            }
        },
        value: found.value,
        inputs: moving
            .iter()
            .map(|it| Influence { input: tunable(project, &it.variable), ends: it.ends })
            .collect(),
        idle: idle.iter().map(|it| tunable(project, &it.variable)).collect(),
        left_out: found.left_out as u32,
        suggested: suggested(project, target, ranked)
            .into_iter()
            .map(|variable| tunable(project, variable))
            .collect(),
    }
}

/// For a target on every row, a strong column of its table. Otherwise the strongest single numbers.
fn suggested<'a>(
    project: &Project,
    target: &Target,
    ranked: &'a [prumo_analysis::Influence],
) -> Vec<&'a Variable> {
    let column = |variable: &Variable| {
        let id = if let Input::Column(id) = variable.input { id } else { variable.cell()?.1 };
        project.table_of(id).and_then(|table| Some((table.id, table.column(id)?)))
    };
    let is_column = |it: &Variable| matches!(it.input, Input::Column(_));
    // A whole number with a top is a level or a count, which says what a thing is rather than how strong.
    let is_count = |it: &Variable| match column(it) {
        Some((_, column)) => column.column_type == ColumnType::Whole && column.max.is_some(),
        None => it.step.is_some(),
    };
    let mut ranked: Vec<_> = ranked.iter().collect();
    ranked.sort_by_key(|it| (is_count(&it.variable), is_column(&it.variable)));
    let own = ranked.iter().filter(|it| is_column(&it.variable)).filter_map(|it| {
        let (_, column) = column(&it.variable).filter(|(table, _)| Some(*table) == target.table)?;
        Some((*it, column.position))
    });
    match own.clone().next() {
        // Of those that are about as strong, the one furthest left: a table starts with its main stats.
        Some((first, _)) => {
            let is_rival = |it: &Variable| is_count(it) == is_count(&first.variable);
            let rivals = own.filter(|(it, _)| it.swing >= 0.75 * first.swing && is_rival(&it.variable));
            rivals.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(it, _)| &it.variable).into_iter().collect()
        }
        None => {
            // A column would move its own cells a second time.
            let is_single = ranked.first().is_some_and(|it| !is_column(&it.variable));
            let variables = ranked.into_iter().map(|it| &it.variable);
            variables.filter(|it| is_column(it) != is_single).take(SUGGESTED).collect()
        }
    }
}
