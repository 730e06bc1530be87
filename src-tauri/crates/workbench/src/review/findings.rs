//! A target's standing, in a sentence.

use prumo_analysis::{Band, Observed, observe};
use prumo_model::{Project, Statistic};

use super::{Words, listed};
use crate::api::{Finding, Shown, TargetRows, TargetStatus, TargetView};

pub(super) fn sentence(words: Words, target: &TargetView) -> String {
    let (name, goal, value) = (&target.name, words.goal(target), words.standing(target).value);
    let opening = match (&target.milestone, &target.rows) {
        (Some(milestone), _) => format!("Level {} takes an estimated {value}", milestone.level),
        (_, Some(rows)) => format!(
            "{name} {}. The {} is {}, at {value}",
            held(rows),
            if rows.held == rows.count { "closest to its limit" } else { "furthest off" },
            rows.worst.replace('_', " ")
        ),
        _ => format!("{name} is {value}"),
    };
    match (&target.value, target.status) {
        (Shown::Boolean { .. }, _) if target.rows.is_some() => {
            let rows = target.rows.iter();
            let failing: Vec<String> =
                rows.clone().flat_map(|it| &it.failing).map(|it| it.key.replace('_', " ")).collect();
            let exceptions = if failing.is_empty() {
                String::new()
            } else {
                format!(", but not for {}", listed(&failing, 3))
            };
            format!("“{name}” {}{exceptions}.", rows.map(held).collect::<String>())
        }
        (Shown::Error { message }, _) => format!("{name} cannot be worked out: {message}"),
        (Shown::Never { message }, _) => format!("{name}: {message}"),
        (Shown::Boolean { value: true }, _) => format!("“{name}” is true, as it should be."),
        (Shown::Boolean { value: false }, _) => format!("“{name}” is not true, but should be."),
        _ if goal.is_empty() => format!("{opening}; it has no goal."),
        (Shown::Number { value }, TargetStatus::Missed) => match miss(words, *value, target) {
            Some(miss) => {
                let goal = goal.replace("at most", "the limit of").replace("at least", "the minimum of");
                format!(
                    "{opening}, {miss} {}{goal}.",
                    if target.min.and(target.max).is_some() { "the goal of " } else { "" }
                )
            }
            None => format!("{opening}; the goal is {goal}."),
        },
        _ => format!("{opening}; the goal is {goal}."),
    }
}

fn held(TargetRows { table, count, held, .. }: &TargetRows) -> String {
    let table = table.replace('_', " ");
    if held == count {
        format!("holds for all {count} {table}")
    } else {
        format!("holds for {held} of {count} {table}")
    }
}

/// "7 s over".
fn miss(words: Words, value: f64, TargetView { min, max, unit, .. }: &TargetView) -> Option<String> {
    let under = min.filter(|min| value < *min).map(|min| format!("{} under", words.gap(min - value, unit)));
    under.or_else(|| {
        max.filter(|max| value > *max).map(|max| format!("{} over", words.gap(value - max, unit)))
    })
}

pub(crate) fn observed(project: &Project, target: &TargetView) -> Option<Result<Observed, String>> {
    Some(observe(project, project.target(target.id.parse().ok()?)?)?.map_err(|error| error.cause()))
}

fn observed_sentence(words: Words, project: &Project, target: &TargetView) -> Option<String> {
    let observed = match observed(project, target)? {
        Ok(observed) => observed,
        Err(cause) => return Some(format!("The playtest data cannot be read: {cause}")),
    };
    let Some(value) = observed.value else { return Some("There is no playtest data for it yet.".to_owned()) };
    let sample = words.counted(observed.each.len() as f64, "observation");
    let basis = match observed.statistic {
        _ if observed.is_share => format!("in {sample}"),
        Statistic::Median => format!("the median of {sample}"),
        Statistic::Mean => format!("the mean of {sample}"),
    };
    let holds = Band { min: target.min, max: target.max }.holds(value, project.arithmetic());
    let verdict = match miss(words, value, target).filter(|_| !holds) {
        Some(miss) => format!(": {miss} the goal"),
        None if target.min.or(target.max).is_some() => ": within the goal".to_owned(),
        None => String::new(),
    };
    Some(format!("Playtests show {} ({basis}){verdict}.", words.amount(value, &target.unit)))
}

pub(super) fn finding(words: Words, project: &Project, target: TargetView) -> Finding {
    let is_open = |it: &&prumo_model::Comment| !it.resolved && it.about.to_string() == target.id;
    Finding {
        sentence: sentence(words, &target),
        observed: observed_sentence(words, project, &target),
        open_comments: project.comments().filter(is_open).count() as u32,
        target,
    }
}

/// "7 of 8 targets hold."
pub(super) fn summary(targets: &[TargetView]) -> String {
    let met = targets.iter().filter(|it| it.status == TargetStatus::Met).count();
    match (met, targets.len()) {
        (_, 0) => "There are no targets yet.".to_owned(),
        (1, 1) => "The one target holds.".to_owned(),
        (0, 1) => "The one target does not hold.".to_owned(),
        (met, all) if met == all => format!("All {all} targets hold."),
        (met, all) => format!("{met} of {all} targets {}.", if met == 1 { "holds" } else { "hold" }),
    }
}
