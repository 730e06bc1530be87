//! What moves a target.

use prumo_analysis::{Sensitivity, sensitivity};
use prumo_model::{Project, Target};

use super::suggestions::suggested;
use super::tunables::tunable;
use crate::api::{Influence, InfluenceQuery, Influences, Measured, SoFar};
use crate::{Answer, Workbench};
use prumo_present::show::require;

impl Workbench {
    pub fn influences(&self, InfluenceQuery { target }: InfluenceQuery) -> Answer<Influences> {
        let snapshot = self.snapshot()?;
        let target = require(&target, |id| snapshot.project.target(id))?;
        let view = |found: &Sensitivity| view(&snapshot.project, target, found);
        let so_far = |found: &Sensitivity| Some(SoFar::Influences { influences: view(found) });
        let (found, _) =
            self.as_job(&snapshot, so_far, |project, watch| sensitivity(project, target, watch))?;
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
        suggested: suggested(project, target, ranked, found.value)
            .into_iter()
            .map(|variable| tunable(project, variable))
            .collect(),
    }
}
