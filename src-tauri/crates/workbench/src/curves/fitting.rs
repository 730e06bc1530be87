use prumo_analysis::Fit;
use prumo_model::curve::settings;

use super::baseline::Baseline;
use crate::api::{Assignment, Failure, FitParameter, FitQuery, FitSource, FitView, Input};
use crate::show::require;
use crate::{Answer, Workbench};

impl Workbench {
    pub fn fit(&self, FitQuery { id, to }: FitQuery) -> Answer<Vec<FitView>> {
        let project = &self.snapshot()?.project;
        let curve = require(&id, |id| project.curve(id))?.curve;
        let values = project.draft().present_values(curve.id);
        let kept = self.baseline_project(project, curve);
        let points = match (to, Baseline::of(project, kept.as_deref(), curve)) {
            (FitSource::Values, _) => values,
            (FitSource::Pasted { text }, _) => self.read_points(&text, curve.start_level)?,
            (FitSource::Baseline, Some(other @ Baseline::Curve(..))) => {
                values.keys().filter_map(|level| Some((*level, other.value(curve, *level)?))).collect()
            }
            (FitSource::Baseline, _) => (*curve.baseline_points).clone(),
        };
        let fits = prumo_analysis::fit(&points);
        if fits.is_empty() {
            return Err(Failure::invalid("Fitting needs values for at least 3 levels."));
        }
        Ok(fits.into_iter().map(|fit| view(&id, fit)).collect())
    }
}

fn view(curve: &str, Fit { preset, parameters, average_error, worst_error, worst_level }: Fit) -> FitView {
    let change = |field: &str, input| Assignment { id: curve.to_owned(), field: field.to_owned(), input };
    let numbers = parameters.iter().map(|(name, value)| change(name, Input::Number(*value)));
    let parameter = |(name, value): &(&str, f64)| FitParameter {
        label: settings::find(name).map_or(*name, |setting| setting.label).to_owned(),
        value: *value,
    };
    FitView {
        preset: preset.label.to_owned(),
        changes: numbers.chain([change("preset", Input::Text(preset.name.to_owned()))]).collect(),
        parameters: parameters.iter().map(parameter).collect(),
        average_error,
        worst_error,
        worst_level,
    }
}
