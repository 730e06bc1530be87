use prumo_model::{DecimalMark, Slot, Typing};

use super::changing::vet;
use crate::api::{ArrivalRequest, ArrivalView, Failure, FitSource, FitView};
use crate::editing::assign;
use crate::{Answer, Workbench};

pub struct Fitted {
    /// The best first.
    pub fits: Vec<FitView>,
    /// How the points were read.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

impl Workbench {
    /// With `preset`, only that one is listed. `apply` stores the first fit.
    pub fn fit_named(&self, curve: &str, to: FitSource, preset: Option<&str>, apply: bool) -> Answer<Fitted> {
        if !apply {
            return self.fitted(&self.state()?.project, curve, to, preset);
        }
        self.commit(|project| {
            let (fitted, mut draft, mut slots) =
                (self.fitted(project, curve, to, preset)?, project.draft(), Vec::new());
            for change in fitted.fits.iter().take(1).flat_map(|fit| &fit.changes) {
                let slot = Slot::new(change.id.parse()?, &change.field);
                assign(&mut draft, &slot, &change.input, Typing::Script)?;
                slots.push(slot);
            }
            let change = draft.finish();
            let warnings = vet(project, &change.project, &slots)?;
            Ok((format!("Fit {curve}"), change, Fitted { warnings, ..fitted }))
        })
    }

    /// The request names its curve and its scenario. `apply` stores the curve.
    pub fn arrivals_named(
        &self,
        mut request: ArrivalRequest,
        apply: bool,
    ) -> Answer<(ArrivalView, Vec<(u32, f64)>)> {
        let (project, label) = (&*self.state()?.project, format!("Shape {} by arrival times", request.curve));
        let curve = project.curve(project.require(&request.curve)?.id());
        let curve =
            curve.ok_or_else(|| Failure::invalid(format!("{} is not a curve.", request.curve)))?.curve;
        request.curve = curve.id.to_string();
        request.scenario =
            request.scenario.map(|it| project.require(&it).map(|it| it.id().to_string())).transpose()?;
        let view = self.arrivals(request)?;
        let reshape = |project: &prumo_model::Project| {
            let mut draft = project.draft();
            for change in &view.changes {
                assign(
                    &mut draft,
                    &Slot::new(change.id.parse()?, &change.field),
                    &change.input,
                    Typing::Script,
                )?;
            }
            Ok::<_, Failure>(draft.finish())
        };
        let after = reshape(project)?.project;
        let values = after
            .curve(curve.id)
            .into_iter()
            .flat_map(|it| curve.levels().filter_map(move |level| Some((level, it.value(level).ok()?))));
        if apply {
            self.commit(|project| Ok((label.clone(), reshape(project)?, ())))?;
        }
        Ok((view.clone(), values.collect()))
    }

    fn fitted(
        &self,
        project: &prumo_model::Project,
        curve: &str,
        to: FitSource,
        preset: Option<&str>,
    ) -> Answer<Fitted> {
        let reader = project.curve(project.require(curve)?.id());
        let reader = reader.ok_or_else(|| Failure::invalid(format!("{curve} is not a curve.")))?;
        let (mut fits, notes) =
            self.fit_curve(project, &reader.curve.id.to_string(), to, DecimalMark::Point)?;
        if let Some(wanted) = preset {
            let names = fits.iter().map(|fit| fit.name.as_str()).collect::<Vec<_>>().join(", ");
            fits.retain(|fit| fit.name.eq_ignore_ascii_case(wanted));
            if fits.is_empty() {
                return Err(Failure::invalid(format!(
                    "There is no fit of {wanted}. These have one: {names}."
                )));
            }
        }
        Ok(Fitted { fits, notes, warnings: Vec::new() })
    }
}
