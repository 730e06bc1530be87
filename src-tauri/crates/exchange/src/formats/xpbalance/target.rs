//! A document's `target`, which is a milestone of its curve.

use prumo_formula::{Arithmetic, number_text};
use prumo_model::{Curve, Draft, Fields, Json, Milestone, Project, Target, TimeUnit, json_number};

use super::section::Section;
use crate::grid::without_noise;
use crate::{ImportError, Notes};

const FIELD: &str = "target";

fn unit_name(unit: TimeUnit) -> &'static str {
    if unit == TimeUnit::Hours { "hours" } else { "days" }
}

fn milestones<'a>(project: &'a Project, curve: &Curve) -> Vec<(&'a Target, Milestone)> {
    let all = project.targets().filter_map(|target| Some((target, project.milestone(target.id)?)));
    all.filter(|(_, milestone)| milestone.curve == curve.id).collect()
}

/// The level and unit stay in the curve's document, to tell its milestone from those added in Prumo.
fn is_imported(milestone: Milestone, curve: &Curve) -> bool {
    let is_same =
        |it: &Json| it["targetLevel"] == milestone.level && it["targetUnit"] == unit_name(milestone.unit);
    curve.document.get(FIELD).is_some_and(is_same)
}

pub(super) fn store(
    draft: &mut Draft<'_>,
    document: &mut Section,
    curve: &Curve,
    old: &Curve,
    notes: &mut Notes,
) -> Result<(), ImportError> {
    let outer = (document.number("targetHours")?, document.level("targetLevel")?);
    let wanted = document.within(FIELD, |target| {
        let unit = target.choice("targetUnit", &["hours", "days"])?;
        let (amount, unit) = match (target.number("targetValue")?, target.number("targetHours")?.or(outer.0))
        {
            (Some(amount), _) => {
                (amount, if unit == Some("days") { TimeUnit::Days } else { TimeUnit::Hours })
            }
            (None, Some(hours)) => (hours, TimeUnit::Hours),
            (None, None) => return Ok(None),
        };
        if amount < 0.0 {
            return Err(target.expected("targetValue", "a time of 0 or more", &json_number(amount)));
        }
        let level = target.level("targetLevel")?.or(outer.1);
        let level = target.required("targetLevel", level)?;
        target.rest.insert("targetLevel".to_owned(), level.into());
        target.rest.insert("targetUnit".to_owned(), unit_name(unit).into());
        Ok(Some((Milestone { curve: curve.id, level, unit }, amount)))
    })?;

    let before = milestones(draft.base(), old);
    let earlier =
        before.iter().find(|(_, it)| is_imported(*it, old) && Some(*it) != wanted.map(|(it, _)| it));
    if let Some((target, _)) = earlier {
        draft.remove(target.id)?;
        notes.push(format!(
            "{}: the target \"{}\" is no longer in the document, and was removed.",
            curve.name, target.name
        ));
    }
    let Some((milestone, amount)) = wanted else {
        if document.rest.get(FIELD).is_some_and(|it| !it["targetLevel"].is_null()) {
            notes.push(format!("{}: the target has no targetValue, so none was made.", curve.name));
        }
        return Ok(());
    };
    // A band that was set in Prumo stays while the document still aims at its middle.
    let is_as_it_was = before.iter().any(|(target, it)| *it == milestone && middle(target) == Some(amount));
    if !is_as_it_was {
        draft.set_milestone(milestone, amount)?;
    }
    let is_reachable = (curve.start_level..=curve.end_level + 1).contains(&milestone.level);
    if !is_reachable || !curve.has_pacing() {
        let needs = if is_reachable { "an XP rate" } else { "that level" };
        notes.push(format!(
            "{}: the target for level {} cannot be judged until the curve has {needs}.",
            curve.name, milestone.level
        ));
    }
    Ok(())
}

fn middle(target: &Target) -> Option<f64> {
    target.min.into_iter().chain(target.max).reduce(f64::midpoint).map(without_noise)
}

pub(super) fn write(
    project: &Project,
    curve: &Curve,
    document: &mut Fields,
    rest: &mut Fields,
    warnings: &mut Vec<String>,
) {
    let mut all = milestones(project, curve);
    all.retain(|(target, _)| middle(target).is_some());
    all.sort_by_key(|(_, milestone)| !is_imported(*milestone, curve));
    let Some((target, milestone, amount)) =
        all.first().and_then(|(it, milestone)| Some((it, milestone, middle(it)?)))
    else {
        // What is left of a target that has since been deleted.
        if rest.get(FIELD).is_some_and(|it| !it["targetUnit"].is_null()) {
            rest.shift_remove(FIELD);
        }
        return;
    };
    let fields = serde_json::json!({
        "targetLevel": milestone.level,
        "targetValue": json_number(amount),
        "targetUnit": unit_name(milestone.unit),
    });
    document.insert(FIELD.to_owned(), fields);
    if !target.max.is_some_and(|max| Arithmetic::Paper.equal(max, amount * 1.05)) {
        let amount = number_text(amount);
        warnings
            .push(format!("The target \"{}\" is written as {amount}, which is read as ±5%.", target.name));
    }
    if all.len() > 1 {
        warnings.push(format!("A document holds one target, so only \"{}\" is written.", target.name));
    }
}
