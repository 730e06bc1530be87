//! What a curve is compared with: another curve, itself in a snapshot, or values that were kept or pasted.

use std::collections::BTreeMap;

use prumo_model::curve::CurveReader;
use prumo_model::{Curve, Draft, Id, Json, ModelError, Project};

pub enum Baseline<'a> {
    /// With its name in a legend.
    Curve(CurveReader<'a>, &'a str),
    /// Declared as the curve's own values are: per level, or as running totals.
    Points(&'a Curve),
}

impl<'a> Baseline<'a> {
    /// `kept` is the project in the snapshot that the curve names, if it names one.
    pub fn of(project: &'a Project, kept: Option<&'a Project>, curve: &'a Curve) -> Option<Self> {
        let Some(id) = curve.baseline else {
            return (!curve.baseline_points.is_empty()).then_some(Self::Points(curve));
        };
        let reader = kept.map_or_else(|| project.curve(id), |kept| kept.curve(curve.id))?;
        Some(Self::Curve(reader, project.name_of(id)?))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Curve(_, name) => name,
            Self::Points(_) => "Baseline",
        }
    }

    /// The value to hold beside `curve`'s own at a level.
    pub fn value(&self, curve: &Curve, level: u32) -> Option<f64> {
        match self {
            Self::Curve(other, _) if curve.cumulative => other.total(level).ok(),
            Self::Curve(other, _) => other.to_next(level).ok(),
            Self::Points(own) => own.baseline_points.get(&level).copied(),
        }
    }

    pub fn to_next(&self, curve: &Curve, level: u32) -> Option<f64> {
        let here = self.value(curve, level)?;
        if curve.cumulative { Some(self.value(curve, level + 1)? - here) } else { Some(here) }
    }
}

pub fn keep_baseline(
    draft: &mut Draft<'_>,
    curve: Id,
    points: &BTreeMap<u32, f64>,
) -> Result<(), ModelError> {
    draft.set_levels(curve, "baseline_points", points)?;
    draft.set(curve, "baseline", Json::Null)
}
