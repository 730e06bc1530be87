//! A milestone is an ordinary target whose formula is the time that a curve takes to reach a level.

use prumo_formula::{decimal_text, name, number_text, parse_decimal};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::catalog::Node;
use crate::curve::FUNCTIONS;
use crate::{Draft, Fields, Id, Kind, ModelError, Project, json_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TimeUnit {
    Hours,
    Days,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Milestone {
    #[ts(type = "string")]
    pub curve: Id,
    pub level: u32,
    pub unit: TimeUnit,
}

impl TimeUnit {
    /// The name of the function, or of the result, that gives a time in this unit.
    pub fn function(self) -> &'static str {
        if self == Self::Hours { "hours_to" } else { "days_to" }
    }
}

impl Project {
    pub fn milestone(&self, target: Id) -> Option<Milestone> {
        self.content.target(target).filter(|it| it.table.is_none())?;
        let (function, level) =
            self.catalog.program(self.catalog.handle(&Node::Thing(target))?).ok()?.as_call()?;
        let Node::Function(curve, function) = self.catalog.node(function) else { return None };
        let unit = [TimeUnit::Hours, TimeUnit::Days]
            .into_iter()
            .find(|it| it.function() == FUNCTIONS[*function].name)?;
        (f64::from(level as u32) == level).then_some(Milestone { curve: *curve, level: level as u32, unit })
    }
}

impl Draft<'_> {
    /// Wants a milestone to take `amount`, give or take 5%. A target that it has already gets the new band.
    pub fn set_milestone(&mut self, milestone: Milestone, amount: f64) -> Result<Id, ModelError> {
        let Milestone { curve, level, unit } = milestone;
        let curve = self.content().curve(curve).ok_or(ModelError::Missing(curve))?.name.clone();
        let (title, symbol) = if unit == TimeUnit::Hours { ("Hours", "h") } else { ("Days", "days") };
        let mut targets = self.content().targets().map(|target| target.id);
        let existing = targets.find(|target| self.base().milestone(*target) == Some(milestone));
        drop(targets);
        let id = match existing {
            Some(id) => id,
            None => {
                let plain = format!("{title} to level {level}");
                let title =
                    if self.content().named(&plain).is_some() { format!("{plain} ({curve})") } else { plain };
                let title = self.free_name(Kind::Target, Id::PROJECT, &title);
                let id = self.add(Kind::Target, Id::PROJECT, None, &title, Fields::new())?;
                self.set(id, "formula", format!("{}.{}({level})", name::quote(&curve), unit.function()))?;
                self.set(id, "unit", symbol)?;
                id
            }
        };
        for (field, percent) in [("min", 95.0), ("max", 105.0)] {
            let share = parse_decimal(&decimal_text(amount * percent), -2);
            let tidy = share.and_then(|share| parse_decimal(&number_text(share), 0));
            self.set(id, field, tidy.map(json_number))?;
        }
        Ok(id)
    }
}
