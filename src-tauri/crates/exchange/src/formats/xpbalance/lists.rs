//! The baseline and the rate ranges: lists whose items are known by a level, and may have unknown fields too.

use std::collections::BTreeMap;

use prumo_model::curve::RateRange;
use prumo_model::{Fields, Json, json_number};
use serde_json::json;

use super::section::Section;
use crate::ImportError;

pub(super) struct List {
    pub field: &'static str,
    level: &'static str,
}

pub(super) const BASELINE: List = List { field: "comparisonBaseline", level: "level" };
pub(super) const RANGES: List = List { field: "xpRanges", level: "fromLevel" };

impl List {
    fn read<T>(
        &self,
        owner: &mut Section,
        read: impl Fn(u32, &mut Section) -> Result<T, ImportError>,
    ) -> Result<Vec<T>, ImportError> {
        let items = match owner.take(self.field) {
            Some(Json::Array(items)) => items,
            Some(other) => return Err(owner.expected(self.field, "a list, in [ ]", &other)),
            None => return Ok(Vec::new()),
        };
        let (mut values, mut rests) = (Vec::new(), Vec::new());
        for (index, item) in items.into_iter().enumerate() {
            let mut item = owner.child(&format!("{}[{index}]", self.field), item)?;
            let level = item.level(self.level)?;
            let level = item.required(self.level, level)?;
            values.push(read(level, &mut item)?);
            if !item.rest.is_empty() {
                item.rest.insert(self.level.to_owned(), level.into());
                rests.push(Json::Object(item.rest));
            }
        }
        if values.is_empty() || !rests.is_empty() {
            owner.rest.insert(self.field.to_owned(), rests.into());
        }
        Ok(values)
    }

    /// Gives each item the unknown fields that its level came with, which it takes out of `rest`.
    fn write(&self, mut items: Vec<Json>, owner: &mut Fields, rest: &mut Fields) {
        let kept =
            rest.get_mut(self.field).and_then(Json::as_array_mut).map(std::mem::take).unwrap_or_default();
        let kept: BTreeMap<_, _> = kept.iter().map(|item| (item[self.level].as_u64(), item)).collect();
        for item in &mut items {
            if let (Some(Json::Object(kept)), Json::Object(item)) =
                (kept.get(&item[self.level].as_u64()), item)
            {
                fill_in(item, kept.clone());
            }
        }
        if !items.is_empty() {
            owner.insert(self.field.to_owned(), items.into());
        }
    }
}

/// Adds the fields of `rest` that `fields` lacks, at every depth.
pub(super) fn fill_in(fields: &mut Fields, rest: Fields) {
    for (field, value) in rest {
        match (fields.get_mut(&field), value) {
            (Some(Json::Object(inner)), Json::Object(rest)) => fill_in(inner, rest),
            (Some(_), _) => {}
            (None, value) => drop(fields.insert(field, value)),
        }
    }
}

pub(super) fn read_baseline(document: &mut Section) -> Result<BTreeMap<u32, f64>, ImportError> {
    let points =
        BASELINE.read(document, |level, item| Ok(item.number("value")?.map(|value| (level, value))))?;
    Ok(points.into_iter().flatten().collect())
}

pub(super) fn write_baseline(
    points: impl Iterator<Item = (u32, f64)>,
    document: &mut Fields,
    rest: &mut Fields,
) {
    let items = points.map(|(level, value)| json!({"level": level, "value": json_number(value)}));
    BASELINE.write(items.collect(), document, rest);
}

pub(super) fn read_ranges(pacing: &mut Section) -> Result<Vec<RateRange>, ImportError> {
    RANGES.read(pacing, |from_level, item| {
        let (to_level, rate) = (item.level("toLevel")?, item.number("xpPerMinute")?);
        Ok(RateRange {
            from_level,
            to_level: item.required("toLevel", to_level)?,
            xp_per_minute: item.required("xpPerMinute", rate)?,
        })
    })
}

pub(super) fn write_ranges(ranges: &[RateRange], pacing: &mut Fields, rest: &mut Fields) {
    let item = |it: &RateRange| json!({"fromLevel": it.from_level, "toLevel": it.to_level, "xpPerMinute": json_number(it.xp_per_minute)});
    RANGES.write(ranges.iter().map(item).collect(), pacing, rest);
}
