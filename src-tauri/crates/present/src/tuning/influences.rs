//! What moves a target.

use prumo_analysis::Sensitivity;
use prumo_model::{Project, Target};
use prumo_words::Words;
use serde::Serialize;
use ts_rs::TS;

use super::Measured;
use super::pictures::tornado;
use super::suggestions::suggested;
use super::tunables::{Tunable, tunable};
use crate::{Picture, PictureSpec};

/// The weaker inputs get no bars.
const MOST_BARS: usize = 14;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Influences {
    pub value: Option<f64>,
    /// Those that move it, the strongest first.
    pub inputs: Vec<Tunable>,
    /// Of the first few inputs. An item is twice its input's place, and one more for the higher end.
    pub picture: Picture,
    /// How many inputs the picture has.
    pub drawn: u32,
    /// Those that it depends on, but that a small change of does not move it.
    pub idle: Vec<Tunable>,
    /// How many were not tried.
    pub left_out: u32,
    /// What a solve starts from.
    pub suggested: Vec<Tunable>,
    /// Only `suggested` can be relied on.
    pub is_rough: bool,
}

pub fn influences(
    words: Words,
    project: &Project,
    target: &Target,
    found: &Sensitivity,
    keep: fn(PictureSpec) -> Picture,
) -> Influences {
    let (moving, idle) = found.influences.split_at(found.influences.partition_point(|it| it.swing > 0.0));
    // On a plateau nothing moves it by a little, and yet the solver can look further.
    let ranked = if moving.is_empty() { idle } else { moving };
    let measured = match found.rows {
        0 | 1 => Measured::of(target),
        rows => {
            Measured { name: format!("{}, the mean of {rows} rows", target.name), ..Measured::of(target) }
        }
    };
    let inputs: Vec<Tunable> = moving.iter().map(|it| tunable(project, &it.variable)).collect();
    let drawn: Vec<_> = inputs.iter().zip(moving).take(MOST_BARS).collect();
    Influences {
        value: found.value,
        is_rough: false,
        picture: keep(tornado(words, &measured, found.value, &drawn)),
        drawn: drawn.len() as u32,
        inputs,
        idle: idle.iter().map(|it| tunable(project, &it.variable)).collect(),
        left_out: found.left_out as u32,
        suggested: suggested(project, target, ranked, found.value)
            .into_iter()
            .map(|variable| tunable(project, variable))
            .collect(),
    }
}
