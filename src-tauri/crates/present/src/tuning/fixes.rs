//! The single changes that would each meet a target.

use prumo_analysis::Input;
use prumo_model::curve::settings;
use prumo_model::{Project, Target};
use prumo_words::Words;
use serde::Serialize;
use ts_rs::TS;

use super::tunables::{assignment, input_label, is_percent};
use crate::show::curve_title;
use crate::{Answer, Assignment, Failure};

/// The single changes that would each meet a target.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Fixes {
    /// Those that break no other target come first.
    pub fixes: Vec<Fix>,
    /// The inputs that cannot get there alone.
    pub out_of_reach: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Fix {
    /// "Hero XP: Growth"
    pub label: String,
    /// `xp.growth`
    pub reference: String,
    pub percent: bool,
    pub old: f64,
    pub new: f64,
    /// The target's value with this fix.
    pub result: String,
    /// Targets that hold now, and would not.
    pub breaks: Vec<String>,
    /// How many others it may move, which only a simulation can tell.
    pub unchecked: u32,
    /// Give this to `set` to take the fix, or as a what-if to see it.
    pub change: Assignment,
}

/// A curve's setting by their labels; anything else as a formula names it.
fn label(project: &Project, input: &Input) -> String {
    let setting = match input {
        Input::Number(slot) => project.curve(slot.id).zip(settings::find(&slot.field)),
        Input::Column(_) => None,
    };
    let named =
        |(curve, setting): (_, &settings::Setting)| format!("{}: {}", curve_title(&curve), setting.label);
    setting.map_or_else(|| input_label(project, input), named)
}

pub fn fixes(
    words: Words,
    project: &Project,
    target: &Target,
    is_stopped: &(dyn Fn() -> bool + Sync),
) -> Answer<Fixes> {
    let found = prumo_analysis::fixes(project, target, is_stopped).ok_or_else(Failure::outdated)?;
    let fix = |prumo_analysis::Fix { variable, new, result, breaks, unchecked }| {
        Some(Fix {
            label: label(project, &variable.input),
            reference: input_label(project, &variable.input),
            percent: is_percent(project, &variable.input),
            old: variable.start,
            new,
            result: result.map_or_else(|| "true".to_owned(), |it| words.amount(it, &target.unit)),
            breaks,
            unchecked: unchecked as u32,
            change: assignment(variable.changes(project, new).pop()?),
        })
    };
    Ok(Fixes {
        fixes: found.fixes.into_iter().filter_map(fix).collect(),
        out_of_reach: found.out_of_reach.iter().map(|input| label(project, input)).collect(),
    })
}
