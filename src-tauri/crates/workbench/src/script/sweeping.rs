use std::path::Path;

use prumo_analysis::{Goal, Watch};
use prumo_model::Thing;
use prumo_present::Failure;
use prumo_present::tuning::{Sweep, SweepPlan};

use super::varying;
use crate::api::{Canvas, Theme};
use crate::{Answer, Workbench};

const USUAL_POINTS: usize = 11;

impl Workbench {
    /// `measure` is a formula or a target's name, and each of `vary` is `REF` or `REF=LO..HI[:STEP]`. Without a number
    /// of `points`, an input that is given a step takes every step.
    pub fn sweep_named(
        &self,
        measure: &str,
        vary: &[String],
        points: Option<usize>,
        what_if: &[String],
    ) -> Answer<Sweep> {
        let project = &*self.suppose_references(what_if)?.project;
        let goal = match project.named(measure) {
            Some(Thing::Target(target)) => Goal::whole(target),
            _ => Goal::of_formula(project, measure)?,
        };
        let mut axes = Vec::new();
        for text in vary {
            let (_, limited) = varying::read(project, text)?;
            axes.push(limited.axis(project, points.unwrap_or(USUAL_POINTS), points.is_some())?);
        }
        let sweep = SweepPlan::new(project, axes, goal)?.run(project, &Watch::default());
        match sweep.points.iter().map(|point| point.problem.as_ref()).collect::<Option<Vec<_>>>().as_deref() {
            Some([first, ..]) => Err(Failure::invalid(format!("No point has a value: {first}"))),
            _ => Ok(sweep),
        }
    }

    /// As CSV, SVG or PNG, by the path's ending.
    pub fn save_sweep(&self, sweep: &Sweep, path: &Path) -> Answer<()> {
        let canvas = Canvas { width: 1200, height: 675, theme: Theme::Light };
        self.save_spec(&sweep.picture(self.words()), canvas, path)
    }
}
