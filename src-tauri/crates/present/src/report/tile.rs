//! A number as the window, the HTML report and the command line show it.

use std::any::Any;
use std::sync::Arc;

use prumo_formula::{name, number_text};
use prumo_model::Scenario;
use prumo_sim::{Argument, Results, Sample};
use prumo_words::{Words, title};
use serde::Serialize;
use ts_rs::TS;

use super::Block;
use crate::caveats::caveats;
use crate::show::shown_number;
use crate::{Answer, Caveat, Failure, Interval, Shown};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Tile {
    /// As it is declared: `win_rate`.
    pub name: String,
    pub label: String,
    /// The name for a target that is made of it.
    pub title: String,
    pub help: String,
    /// What a target would read it by: `duel.win_rate`. Empty if no formula can.
    pub formula: String,
    /// With `%`, the value is a fraction.
    pub unit: String,
    pub value: Shown,
    pub text: String,
    #[serde(skip)]
    pub interval: Option<Interval>,
    /// Empty if there is no interval, or it is too narrow to show.
    pub interval_text: String,
    pub caveats: Vec<Caveat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TileLook {
    /// Large, with their intervals and caveats.
    Cards,
    /// On one line.
    Inline,
    /// Small, in columns.
    List,
    /// Small, spread out under a picture.
    Footer,
}

impl TileLook {
    pub fn of(self, tiles: impl IntoIterator<Item = Tile>) -> Block {
        Block::Tiles { tiles: tiles.into_iter().collect(), look: self }
    }
}

impl Tile {
    /// With no formula and no interval.
    pub fn new(words: Words, label: &str, unit: &str, value: Shown) -> Self {
        let [name, help, formula, interval_text] = Default::default();
        Self {
            name,
            label: label.to_owned(),
            title: label.to_owned(),
            help,
            formula,
            unit: unit.to_owned(),
            text: value.text(words, unit),
            value,
            interval: None,
            interval_text,
            caveats: Vec::new(),
        }
    }

    pub fn number(words: Words, label: &str, unit: &str, value: f64) -> Self {
        Self::new(words, label, unit, Shown::Number { value })
    }
}

/// Makes tiles of a scenario's results.
pub struct SampleTiles<'a> {
    pub words: Words,
    pub scenario: &'a Scenario,
    pub sample: Arc<Sample>,
    /// The calls by which a formula gets from the scenario to the variant that was run: `.of(personas.casual)`.
    pub calls: String,
}

impl<'a> SampleTiles<'a> {
    pub fn new(words: Words, scenario: &'a Scenario, sample: Arc<Sample>) -> Self {
        Self { words, scenario, sample, calls: String::new() }
    }

    /// As the engine's own type.
    pub fn results<T: Results>(&self) -> Answer<Arc<T>> {
        let results: Arc<dyn Any + Send + Sync> = self.sample.all.clone();
        results.downcast().map_err(|_| Failure::invalid("This scenario has another engine."))
    }

    pub fn tile(&self, result: &str, arguments: &[Argument]) -> Tile {
        let metric = self.scenario.engine().metric(result);
        let is_share =
            |at: usize| metric.and_then(|it| it.parameters.get(at)).is_some_and(|it| it.starts_with("share"));
        let written = |(at, argument): (usize, &Argument)| match argument {
            Argument::Number(share) if is_share(at) => format!("{}%", number_text(share * 100.0)),
            Argument::Number(number) => number_text(*number),
            Argument::Name(name) => name::quote_text(name),
            Argument::Row(table, key) => format!("{}.{}", name::quote(table), name::quote_member(key)),
        };
        let brackets = match arguments {
            [] => String::new(),
            _ => format!("({})", arguments.iter().enumerate().map(written).collect::<Vec<_>>().join(", ")),
        };
        let (label, help, unit) = metric.map_or((result, "", ""), |it| (it.label, it.help, it.unit));
        let measured = self.sample.measure(result, arguments);
        let interval = measured.interval.map(|ends| Interval::new(ends, measured.runs));
        let value = shown_number(measured.value.map(|it| it.number().unwrap_or_default()));
        Tile {
            name: result.to_owned(),
            help: help.to_owned(),
            formula: format!(
                "{}{}.{}{brackets}",
                name::quote(&self.scenario.name),
                self.calls,
                name::quote_member(result)
            ),
            interval,
            interval_text: interval.map(|it| it.text(self.words, unit)).unwrap_or_default(),
            caveats: caveats(&measured.caveats),
            ..Tile::new(self.words, label, unit, value)
        }
    }

    pub fn headline(&self) -> Vec<Tile> {
        self.scenario.engine().headline.iter().map(|result| self.tile(result, &[])).collect()
    }

    /// Every result that takes no arguments.
    pub fn all(&self) -> Vec<Tile> {
        let plain = self.scenario.engine().results.iter().filter(|it| it.parameters.is_empty());
        plain.map(|it| self.tile(it.name, &[])).chain(self.recorded()).collect()
    }

    /// The mean of each result that the project defines.
    pub fn recorded(&self) -> Vec<Tile> {
        let named = |it: &str| Tile { label: title(it), title: title(it), ..self.tile(it, &[]) };
        self.sample.all.recorded().iter().map(|it| named(it)).collect()
    }
}
