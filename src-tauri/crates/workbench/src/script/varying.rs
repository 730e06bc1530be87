//! `REF=LO..HI:STEP`, and targets by name.

use prumo_analysis::Input;
use prumo_model::{Kind, Project, Target, Thing, Typing};
use prumo_present::tuning::Limited;

use super::changing::split;
use crate::Answer;
use crate::api::Failure;

/// The REF as it was written, and its input with its limits.
pub(super) fn read<'a>(project: &Project, text: &'a str) -> Answer<(&'a str, Limited<'a>)> {
    let (reference, limits) = split(text);
    let column = project.id_at(reference.trim()).ok().filter(|id| project.kind_of(*id) == Ok(Kind::Column));
    let input =
        column.map_or_else(|| project.slot(reference).map(Input::Number), |id| Ok(Input::Column(id)))?;
    let (low, high, step) = match limits {
        None => ("", "", ""),
        Some(limits) => {
            let (range, step) = limits.split_once(':').unwrap_or((limits, ""));
            let (low, high) = range.split_once("..").ok_or_else(|| {
                Failure::invalid(format!(
                    "{limits} is not a range. Write LO..HI or LO..HI:STEP, as in 1..1.5."
                ))
            })?;
            (low, high, step)
        }
    };
    Ok((reference.trim(), Limited { input, low, high, step, typing: Typing::Script }))
}

pub(super) fn target<'a>(project: &'a Project, name: &str) -> Answer<&'a Target> {
    match project.require(name)? {
        Thing::Target(target) => Ok(target),
        _ => Err(Failure::invalid(format!("{name} is not a target."))),
    }
}
