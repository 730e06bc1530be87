use prumo_model::curve::settings::{self, Scale};
use prumo_model::{ColumnType, Project, Slot, json_number};

/// An input that may move, and how far.
#[derive(Clone, Debug)]
pub struct Variable {
    pub slot: Slot,
    pub start: f64,
    pub low: f64,
    pub high: f64,
    pub is_whole: bool,
}

impl Variable {
    /// Within the range that the input declares, if any. `None` if it cannot hold a number.
    pub fn new(project: &Project, slot: Slot) -> Option<Self> {
        let is_unset = project.value(slot.id, &slot.field).ok()?.is_null();
        let mut variable = Self {
            start: project.number_in(&slot).or(is_unset.then_some(1.0))?,
            low: f64::NEG_INFINITY,
            high: f64::INFINITY,
            is_whole: false,
            slot,
        };
        if let Some(constant) = project.constant(variable.slot.id).filter(|_| variable.slot.field == "value")
        {
            variable.low = constant.min.unwrap_or(variable.low);
            variable.high = constant.max.unwrap_or(variable.high);
        }
        let column = variable.slot.field.parse().ok().and_then(|id| project.table_of(id)?.column(id));
        if let Some(column) = column {
            variable.low = column.min.unwrap_or(variable.low);
            variable.high = column.max.unwrap_or(variable.high);
            variable.is_whole = column.column_type == ColumnType::Whole;
        }
        match project
            .curve(variable.slot.id)
            .and(settings::find(&variable.slot.field))
            .map(|setting| setting.scale)
        {
            Some(Scale::Share) => (variable.low, variable.high) = (0.0, 1.0),
            Some(Scale::Level | Scale::Whole) => variable.is_whole = true,
            _ => {}
        }
        Some(variable)
    }

    /// The nearest value that it may take.
    pub(super) fn allow(&self, value: f64) -> f64 {
        let (low, high) =
            if self.is_whole { (self.low.ceil(), self.high.floor()) } else { (self.low, self.high) };
        (if self.is_whole { value.round() } else { value }).max(low).min(high)
    }

    /// The project with this input at a value, unless the value cannot be stored.
    pub(super) fn what_if(&self, project: &Project, value: f64) -> Option<Project> {
        let mut draft = project.draft();
        draft.set(self.slot.id, &self.slot.field, json_number(value)).ok()?;
        Some(draft.finish().project)
    }
}
