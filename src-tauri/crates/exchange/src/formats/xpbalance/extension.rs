//! The `prumo` object: what the format cannot say, so that Prumo reads its own documents back whole.

use std::collections::BTreeMap;

use prumo_model::curve::RateMode;
use prumo_model::{Content, Curve, Fields, Formula, Json, Thing};
use serde::{Deserialize, Serialize};

use crate::{ImportError, Notes};

pub(super) const FIELD: &str = "prumo";

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Extension {
    shape: Option<Shape>,
    cumulative: Option<bool>,
    rate_formula: Option<String>,
    loss_share: Option<f64>,
    minutes_per_day: Option<f64>,
    xp_cap_per_session: Option<f64>,
    xp_cap_per_day: Option<f64>,
    baseline_curve: Option<String>,
    note: Option<String>,
    /// Another tool has changed the formula or preset since `shape` was written.
    #[serde(skip)]
    is_outdated: bool,
}

/// The curve as it is in Prumo, where the document's own fields only stand in for it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Shape {
    /// A fingerprint of those fields.
    stands_for: String,
    preset: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    expression: Option<String>,
    /// The things of the project that the expression names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    needs: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    points: BTreeMap<u32, f64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    overrides: BTreeMap<u32, f64>,
}

/// FNV-1a, which unlike the standard library's hash is the same in every version.
fn fingerprint(document: &Fields) -> String {
    let texts =
        ["mode", "preset", "expression"].into_iter().filter_map(|field| document.get(field)?.as_str());
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{:016x}", texts.flat_map(str::bytes).fold(0xcbf2_9ce4_8422_2325, step))
}

/// The other things that a curve's expression names.
pub(super) fn needs(curve: &Curve, content: &Content) -> Vec<String> {
    let ids = curve.expression.iter().flat_map(|it| it.uses.iter().flat_map(BTreeMap::keys));
    let things = ids.filter(|id| **id != curve.id).filter_map(|id| content.thing(*id));
    let mut names: Vec<String> = things.map(|thing| thing.name().to_owned()).collect();
    names.sort();
    names
}

impl Extension {
    pub fn read(document: &Fields, curve: &str) -> Result<Self, ImportError> {
        let Some(json) = document.get(FIELD).filter(|it| !it.is_null()) else { return Ok(Self::default()) };
        let mut extension = Self::deserialize(json).map_err(|error| ImportError::BadValue {
            place: format!("Curve {curve}, {FIELD}"),
            cause: format!("It is not as Prumo wrote it ({error}). Mend it, or remove it."),
        })?;
        extension.is_outdated =
            extension.shape.take_if(|it| it.stands_for != fingerprint(document)).is_some();
        Ok(extension)
    }

    /// `rest` is what is kept of the document, which has no need of a stand-in once the real shape is back.
    pub fn apply(
        self,
        curve: &mut Curve,
        rest: &mut Fields,
        old: &Curve,
        content: &Content,
        notes: &mut Notes,
    ) {
        let name = curve.name.clone();
        if self.is_outdated {
            notes.push(format!(
                "{name}: its formula was changed after Prumo wrote it, and the changed one counts."
            ));
        }
        if let Some(shape) = self.shape {
            if let Some(missing) = shape.needs.iter().find(|it| content.named(it).is_none()) {
                notes.push(format!(
                    "{name}: its formula needs {missing}, which is not in this project. Its values are fixed."
                ));
            } else {
                rest.shift_remove("expression");
                (curve.preset, curve.expression) = (shape.preset, shape.expression.map(Formula::new));
                (curve.points, curve.overrides) = (shape.points.into(), shape.overrides.into());
            }
        }
        curve.cumulative = self.cumulative.unwrap_or_default();
        curve.loss_share = self.loss_share.unwrap_or_default();
        curve.minutes_per_day = self.minutes_per_day;
        (curve.xp_cap_per_session, curve.xp_cap_per_day) = (self.xp_cap_per_session, self.xp_cap_per_day);
        if let Some(formula) = self.rate_formula {
            (curve.rate_mode, curve.rate_formula) = (RateMode::Formula, Some(Formula::new(formula)));
        }
        if let Some(Thing::Curve(other)) = self.baseline_curve.and_then(|name| content.named(&name)) {
            (curve.baseline, curve.baseline_points) = (Some(other.id), old.baseline_points.clone());
        }
        if let Some(note) = self.note {
            curve.note = note;
        }
    }

    /// Adds the object to a document that is otherwise complete, unless there is nothing to say.
    pub fn write(
        curve: &Curve,
        content: &Content,
        is_stand_in: bool,
        document: &mut Fields,
        warnings: &mut Vec<String>,
    ) {
        let is_expression = curve.preset == prumo_model::curve::EXPRESSION;
        let extension = Self {
            shape: is_stand_in.then(|| Shape {
                stands_for: fingerprint(document),
                preset: curve.preset.clone(),
                expression: curve.expression.as_ref().map(|it| it.text.clone()),
                needs: if is_expression { needs(curve, content) } else { Vec::new() },
                points: (*curve.points).clone(),
                overrides: (*curve.overrides).clone(),
            }),
            cumulative: curve.cumulative.then_some(true),
            rate_formula: curve
                .rate_formula
                .as_ref()
                .filter(|_| curve.rate_mode == RateMode::Formula)
                .map(|it| it.text.clone()),
            loss_share: Some(curve.loss_share).filter(|share| *share != 0.0),
            minutes_per_day: curve.minutes_per_day,
            xp_cap_per_session: curve.xp_cap_per_session,
            xp_cap_per_day: curve.xp_cap_per_day,
            baseline_curve: curve.baseline.and_then(|id| content.name_of(id)).map(str::to_owned),
            note: Some(curve.note.clone()).filter(|note| !note.is_empty()),
            is_outdated: false,
        };
        warnings.extend(extension.pacing_warning());
        if let Json::Object(mut fields) = serde_json::json!(extension) {
            fields.retain(|_, value| !value.is_null());
            if !fields.is_empty() {
                document.insert(FIELD.to_owned(), fields.into());
            }
        }
    }

    fn pacing_warning(&self) -> Option<String> {
        let unknown = [
            (self.cumulative.is_some(), "that the values are running totals"),
            (self.rate_formula.is_some(), "the rate formula"),
            (self.loss_share.is_some(), "the XP for a lost match"),
            (self.minutes_per_day.is_some(), "the minutes per day"),
            (self.xp_cap_per_session.or(self.xp_cap_per_day).is_some(), "the XP cap"),
        ];
        let unknown: Vec<&str> =
            unknown.into_iter().filter_map(|(is_set, what)| is_set.then_some(what)).collect();
        (!unknown.is_empty()).then(|| {
            format!("Other tools will show other times, as only Prumo reads {}.", unknown.join(", "))
        })
    }
}
