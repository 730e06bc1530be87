use prumo_model::{DecimalMark, Slot, Typing};

use super::changing::vet;
use crate::api::{Failure, FitSource, FitView};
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
