//! What playtests found, in a sentence.

use prumo_analysis::{Band, Finishers, Observed, Summary, observe};
use prumo_model::{Project, Target};
use prumo_sim::Simulator;
use prumo_words::Words;

use super::findings::miss;
use crate::TargetView;

pub(super) fn target_of<'a>(project: &'a Project, view: &TargetView) -> Option<&'a Target> {
    project.target(view.id.parse().ok()?)
}

/// "median", "90th percentile".
fn percentile_name(words: Words, share: f64) -> String {
    let number = words.number(share * 100.0);
    let ends = |digit| number.ends_with(digit) && (number.len() == 1 || !number.starts_with('1'));
    let suffix =
        [('1', "st"), ('2', "nd"), ('3', "rd")].into_iter().find(|it| ends(it.0)).map_or("th", |it| it.1);
    if share == 0.5 { "median".to_owned() } else { format!("{number}{suffix} percentile") }
}

/// "the median of 3 observations, converted from minutes".
fn basis(words: Words, observed: &Observed, has_finishers: bool) -> String {
    let count = observed.count() as f64;
    let sample = match (observed.unfinished, has_finishers) {
        (0, false) => words.counted(count, "observation"),
        (0, true) => format!("{} who got there", words.counted(count, "tester")),
        (unfinished, _) => format!(
            "all {}, counting {} who did not get there",
            words.counted(count, "tester"),
            words.number(unfinished as f64)
        ),
    };
    let main = match observed.summary {
        Summary::Share => format!("in {sample}"),
        Summary::Mean => format!("the mean of {sample}"),
        Summary::Percentile(share) => format!("the {} of {sample}", percentile_name(words, share)),
    };
    let blanks =
        (observed.blanks > 0).then(|| format!("{} left out", words.counted(observed.blanks as f64, "blank")));
    let converted = observed.converted_from.as_ref().map(|unit| format!("converted from {unit}"));
    [main].into_iter().chain(blanks).chain(converted).collect::<Vec<_>>().join("; ")
}

/// It waits for no simulation. None if the target names no observations.
pub(super) fn sentence(words: Words, project: &Project, view: &TargetView) -> Option<String> {
    let target = target_of(project, view)?;
    let observed = match observe(project, target)? {
        Ok(observed) => observed,
        Err(error) => return Some(format!("The playtest data cannot be used. {}", error.cause())),
    };
    let Some(value) = observed.value() else { return Some(without_value(words, &observed)) };
    let finishers = observed.finishers(&Simulator::vary(project, |it| it.only_recalls = true), target);
    let (amount, basis) = (words.amount(value, &observed.unit), basis(words, &observed, finishers.is_some()));
    // The goal is for all players, so the finishers' time is not held against it.
    if let Some(Finishers { share, value, .. }) = finishers {
        let (share, value) = (words.amount(share, "%"), words.amount(value, &observed.unit));
        return Some(format!(
            "Playtests show {amount} ({basis}), against {value} for the {share} of simulated players who get there."
        ));
    }
    let in_unit = TargetView { unit: observed.unit.clone(), ..view.clone() };
    let verdict =
        match miss(words, value, &in_unit).filter(|_| !Band::of(target).holds(value, project.arithmetic())) {
            Some(miss) => format!(": {miss} the goal"),
            None if target.min.or(target.max).is_some() => ": within the goal".to_owned(),
            None => String::new(),
        };
    Some(format!("Playtests show {amount} ({basis}){verdict}."))
}

fn without_value(words: Words, observed: &Observed) -> String {
    let testers = words.counted(observed.count() as f64, "tester");
    match (observed.summary, observed.each.len()) {
        (Summary::Percentile(share), finished @ 1..) => format!(
            "In playtests only {} of {testers} got there, which is too few for a {}.",
            words.number(finished as f64),
            percentile_name(words, share)
        ),
        _ if observed.unfinished > 0 => format!("In playtests nobody got there, of {testers}."),
        _ => "There is no playtest data for it yet.".to_owned(),
    }
}
