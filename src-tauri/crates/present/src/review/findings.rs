//! A target's standing, in a sentence.

use prumo_model::{Project, Slot};
use prumo_words::{Words, listed_of};
use serde::Serialize;
use ts_rs::TS;

use super::observations;
use crate::naming::row_name;
use crate::{Interval, Shown, Status, TargetRows, TargetView, TimeUnit};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Finding {
    pub target: TargetView,
    /// "Boss fight length: 52 s. That is 7 s over the goal of 25 to 45 s."
    pub sentence: String,
    /// Its runs and its interval, or that it is an estimate.
    pub basis: Option<String>,
    /// What real players did, with how many they were.
    pub observed: Option<String>,
    pub open_comments: u32,
}

fn sentence(words: Words, project: &Project, target: &TargetView) -> String {
    let build = target.build.as_ref().map(|it| format!(" {it}")).unwrap_or_default();
    standing(words, project, target) + &build
}

fn standing(words: Words, project: &Project, target: &TargetView) -> String {
    let name = &target.name;
    match (&target.value, &target.rows) {
        (Shown::Blank, _) if target.is_stale => format!("{name}: being simulated…"),
        (Shown::Error { message }, _) => format!("{name} cannot be worked out. {message}"),
        (Shown::Never { .. }, _) => {
            let reason = target.why_never.as_ref().map(|it| format!(", as {it}")).unwrap_or_default();
            let doubt = if target.status == Status::Unsure { " That is too close to call." } else { "" };
            format!("{name}: never reached{reason}.{doubt}")
        }
        (Shown::Boolean { .. }, Some(rows)) => {
            let failing: Vec<String> =
                rows.failing.iter().map(|it| row_called(project, rows, &it.key)).collect();
            let exceptions = match (rows.count - rows.held) as usize {
                count if count == 0 || rows.held == 0 => String::new(),
                count => format!(", but not for {}", listed_of(&failing, 3, count)),
            };
            format!("{name}: {}{exceptions}.", held(words, project, target, rows))
        }
        (Shown::Boolean { .. }, _) if target.status == Status::Unsure => {
            format!("{name}: {}.", if target.doubt.is_some() { "too close to call" } else { "unsure" })
        }
        (Shown::Boolean { value: true }, _) => format!("{name}: yes, as it should be."),
        (Shown::Boolean { value: false }, _) => format!("{name}: no, but it should be so."),
        _ => format!("{} {}", opening(words, project, target), against_goal(words, target)),
    }
}

/// A name may be any phrase, so no verb joins it to its value.
fn opening(words: Words, project: &Project, target: &TargetView) -> String {
    let (name, value) = (&target.name, &target.text);
    match (&target.milestone, &target.rows) {
        (Some(milestone), _) => {
            let short = target.value.number().filter(|hours| target.unit == "h" && *hours < 1.0);
            let minutes =
                short.map(|hours| format!(" ({})", words.amount(hours * 60.0, "min"))).unwrap_or_default();
            let unit = match milestone.unit {
                _ if !target.unit.is_empty() => "",
                TimeUnit::Hours => " h",
                TimeUnit::Days => " days",
            };
            format!(
                "Reaching level {} takes {value}{unit}{minutes}, estimated from the XP rate.",
                milestone.level
            )
        }
        (_, Some(rows)) => {
            let which = match target.status {
                Status::Met if target.min.or(target.max).is_none() => "The first",
                Status::Met | Status::Unsure => "Closest to missing",
                _ => "Furthest off",
            };
            let (held, worst) = (held(words, project, target, rows), row_called(project, rows, &rows.worst));
            format!("{name}: {held}. {which} is “{worst}”, at {value}.")
        }
        _ => format!("{name}: {value}."),
    }
}

fn against_goal(words: Words, target: &TargetView) -> String {
    let goal = target.goal(words);
    let is_open = target.interval.is_some_and(|it| it.low.zip(it.high).is_none());
    match (target.status, target.value.number().and_then(|value| miss(words, value, target))) {
        _ if goal.is_empty() => "It has no goal.".to_owned(),
        (Status::Unsure, _) if target.doubt.is_none() => {
            format!("The goal is {goal}, but that is unsure.")
        }
        (Status::Unsure, _) if is_open => format!("The goal is {goal}, but these runs cannot tell."),
        (Status::Unsure, _) => format!("That is too close to call: the goal is {goal}."),
        (Status::Missed, Some(miss)) => {
            let (noun, amount) = match (target.min, target.max) {
                (None, max @ Some(_)) => ("limit", words.band(max, max, &target.unit)),
                (min @ Some(_), None) => ("minimum", words.band(min, min, &target.unit)),
                _ => ("goal", goal),
            };
            format!("That is {miss} the {noun} of {amount}.")
        }
        _ => format!("The goal is {goal}."),
    }
}

/// "holds for 3 of 12 monsters".
fn held(words: Words, project: &Project, target: &TargetView, rows: &TargetRows) -> String {
    let (table, [count, held]) =
        (rows.table.replace('_', " "), [rows.count, rows.held].map(|it| words.number(it.into())));
    let all = target.id.parse().ok().and_then(|id| project.table(project.target(id)?.table?));
    let which =
        if all.is_some_and(|it| it.row_count() > rows.count as usize) { " that it covers" } else { "" };
    match (rows.held, rows.count) {
        (0, 1) => format!("does not hold for the one row of {table}{which}"),
        (_, 1) => format!("holds for the one row of {table}{which}"),
        (0, _) => format!("holds for none of the {count} {table}{which}"),
        _ if rows.held == rows.count => format!("holds for all {count} {table}{which}"),
        _ => format!("holds for {held} of {count} {table}{which}"),
    }
}

fn row_called(project: &Project, rows: &TargetRows, key: &str) -> String {
    let table = project.tables().find(|it| it.name == rows.table);
    let row = table.and_then(|table| table.row_keyed(key));
    row.map_or_else(|| key.to_owned(), |row| row_name(project, row.id)).replace('_', " ")
}

fn simulated(
    words: Words,
    project: &Project,
    TargetView { interval, unit, .. }: &TargetView,
) -> Option<String> {
    let interval @ Interval { low, high, runs } = (*interval)?;
    if runs == 1.0 {
        // Unless it was asked for, one run is an engine's way of saying that a second would be the same.
        let is_asked =
            project.scenarios().any(|it| project.setting_of(it, "runs").to_json().as_f64() == Some(1.0));
        return Some(
            if is_asked { "Simulated once." } else { "Simulated once, as no chance is involved." }.to_owned(),
        );
    }
    let runs = words.counted(runs, "simulated run");
    Some(match interval.text(words, unit) {
        _ if low.or(high).is_none() => format!("From {runs}, which cannot tell how far off it is."),
        range if range.is_empty() => format!("From {runs}."),
        range => format!("From {runs}; likely {range}."),
    })
}

/// A time that comes from a curve's XP rate is easily taken for one that was simulated.
fn estimated(project: &Project, target: &TargetView) -> Option<String> {
    let is_rate = |it: &Slot| {
        project.curve(it.id).is_some_and(|own| own.curve.has_pacing() && it.field == own.curve.pace_setting())
    };
    let is_said = target.is_simulated || target.is_stale || target.milestone.is_some();
    let is_estimate = !is_said && project.inputs(target.id.parse().ok()?).iter().any(is_rate);
    is_estimate.then(|| "Estimated from the XP rate.".to_owned())
}

/// "7 s over".
pub(super) fn miss(
    words: Words,
    value: f64,
    TargetView { min, max, unit, .. }: &TargetView,
) -> Option<String> {
    let under = min.filter(|min| value < *min).map(|min| format!("{} under", words.gap(min - value, unit)));
    under.or_else(|| {
        max.filter(|max| value > *max).map(|max| format!("{} over", words.gap(value - max, unit)))
    })
}

pub(super) fn finding(words: Words, project: &Project, target: TargetView) -> Finding {
    let is_open = |it: &&prumo_model::Comment| !it.resolved && it.about.to_string() == target.id;
    Finding {
        sentence: sentence(words, project, &target),
        basis: simulated(words, project, &target).or_else(|| estimated(project, &target)),
        observed: observations::sentence(words, project, &target),
        open_comments: project.comments().filter(is_open).count() as u32,
        target,
    }
}

/// "7 of 8 targets hold."
pub(super) fn summary(targets: &[TargetView]) -> String {
    let met = targets.iter().filter(|it| it.status == Status::Met).count();
    let waiting = targets.iter().filter(|it| it.is_stale).count();
    match (met, targets.len()) {
        (_, all) if waiting > 0 => {
            format!("Simulating {waiting} of {}…", prumo_words::counted(all, "target"))
        }
        (_, 0) => "There are no targets yet.".to_owned(),
        (1, 1) => "The one target holds.".to_owned(),
        (0, 1) if targets[0].status == Status::Unsure => "The one target is unsure.".to_owned(),
        (0, 1) if targets[0].status == Status::Error => "The one target cannot be worked out.".to_owned(),
        (0, 1) => "The one target does not hold.".to_owned(),
        (met, all) if met == all => format!("All {all} targets hold."),
        (met, all) => format!("{met} of {all} targets {}.", if met == 1 { "holds" } else { "hold" }),
    }
}
