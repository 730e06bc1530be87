use prumo_model::{DecimalMark, Slot, Typing};

use super::changing::vet;
use crate::api::{Failure, FitSource, FitView};
use crate::editing::assign;
use crate::{Answer, Workbench};

pub struct FitNamed {
    pub curve: String,
    pub to: FitSource,
    /// The only preset to list, by its name.
    pub preset: Option<String>,
    /// Stores the first fit.
    pub apply: bool,
}

pub struct Fitted {
    /// The best first.
    pub fits: Vec<FitView>,
    /// How the points were read.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

impl Workbench {
    pub fn fit_named(&self, named: &FitNamed) -> Answer<Fitted> {
        if !named.apply {
            return self.fitted(&self.state()?.project, named);
        }
        self.commit(|project| {
            let (fitted, mut draft, mut slots) = (self.fitted(project, named)?, project.draft(), Vec::new());
            for change in fitted.fits.iter().take(1).flat_map(|fit| &fit.changes) {
                let slot = Slot::new(change.id.parse()?, &change.field);
                assign(&mut draft, &slot, &change.input, Typing::Script)?;
                slots.push(slot);
            }
            let change = draft.finish();
            let warnings = vet(project, &change.project, &slots)?;
            Ok((format!("Fit {}", named.curve), change, Fitted { warnings, ..fitted }))
        })
    }

    fn fitted(&self, project: &prumo_model::Project, named: &FitNamed) -> Answer<Fitted> {
        let reader = project.curve(project.require(&named.curve)?.id());
        let reader = reader.ok_or_else(|| Failure::invalid(format!("{} is not a curve.", named.curve)))?;
        let (mut fits, notes) =
            self.fit_curve(project, &reader.curve.id.to_string(), named.to.clone(), DecimalMark::Point)?;
        if let Some(wanted) = &named.preset {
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
