//! The unit of a formula's result, where what it reads tells that.

use std::ops::Range;

use prumo_formula::{Compiled, Mention, Scope, Span, member_call, name, unit_sources};

use crate::column::seconds_in;
use crate::engine::Metric;
use crate::{Column, ColumnType, Id, Project, Table, Target, Thing};

const CURVE_TIMES: [(&str, &str); 3] = [("minutes_in", "min"), ("hours_to", "h"), ("days_to", "days")];

#[derive(Clone, Debug, PartialEq)]
pub enum Unit {
    /// A unit of time, with its length in seconds.
    Time(f64),
    /// 0.25 for 25%.
    Share,
    /// 25 for 25%.
    Percent,
    Date,
    Other(String),
}

impl Unit {
    /// As the unit of a target, a constant or a result is written. None if it is empty.
    pub fn named(text: &str) -> Option<Self> {
        let lower = text.trim().to_lowercase();
        Some(match lower.as_str() {
            "" => return None,
            "%" => Self::Share,
            "week" | "weeks" => Self::Time(604_800.0),
            "millisecond" | "milliseconds" => Self::Time(0.001),
            other => seconds_in(other).map_or_else(|| Self::Other(text.trim().to_owned()), Self::Time),
        })
    }
}

impl Column {
    /// By its type, or else by the unit that it was given.
    pub fn stated_unit(&self) -> Option<Unit> {
        match (self.column_type, Unit::named(&self.unit)) {
            (ColumnType::Duration, _) => Some(Unit::Time(1.0)),
            (ColumnType::Percent, _) => Some(Unit::Share),
            (ColumnType::Date, _) => Some(Unit::Date),
            (_, Some(Unit::Share)) => Some(Unit::Percent),
            (_, unit) => unit,
        }
    }

    /// By a heading such as `play_minutes`, `Time (s)` or `Wins %`.
    pub fn guessed_unit(&self) -> Option<Unit> {
        let in_heading = |heading: &str| {
            let lower = heading.to_lowercase();
            let words: Vec<&str> =
                lower.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty()).collect();
            if lower.contains('%') || words.iter().any(|it| ["pct", "percent", "percentage"].contains(it)) {
                return Some(Unit::Percent);
            }
            // In `minutes_per_day` the first word is the unit. `min` and `s` are units only at the end: not in `min_level`.
            let words = words.split(|it| *it == "per").next()?;
            let is_unit = |(at, word): &(usize, &&str)| {
                at + 1 == words.len() || (word.len() > 2 && word.ends_with('s'))
            };
            let mut units =
                words.iter().enumerate().filter(is_unit).filter_map(|(_, word)| Unit::named(word));
            units.find(|it| matches!(it, Unit::Time(_)))
        };
        in_heading(&self.label).or_else(|| in_heading(&self.name))
    }
}

/// Something whose unit a formula's result has.
#[derive(Clone, Copy)]
pub enum UnitSource<'a> {
    Column(&'a Table, &'a Column),
    /// A constant or a target, with the unit that it was given.
    Value(&'a str),
    /// A scenario's result, or a curve's time.
    BuiltIn(&'static str),
}

impl UnitSource<'_> {
    pub fn unit(&self) -> Option<Unit> {
        match self {
            Self::Column(_, column) => column.stated_unit(),
            Self::Value(unit) | Self::BuiltIn(unit) => Unit::named(unit),
        }
    }
}

/// The one result that a target reads, as in `journey.hours_to(50) * 60`.
pub struct ResultCall<'a> {
    /// Where it is in the target's formula.
    pub range: Range<usize>,
    /// What stands before its dot.
    pub owner: &'a str,
    /// The curve or the scenario.
    pub thing: Id,
    pub name: String,
    /// None for a curve's function.
    pub metric: Option<&'static Metric>,
    pub arguments: Vec<&'a str>,
}

impl Project {
    /// Empty if the formula multiplies or divides, and so may have converted its result.
    pub fn unit_sources(&self, owner: Option<Id>, text: &str) -> Vec<UnitSource<'_>> {
        let compiled = self.compile(owner, text);
        let source = |span: Span| {
            if let Some((_, function, metric)) = self.member(&compiled, text, span) {
                let of_curve = CURVE_TIMES.iter().find(|it| it.0 == function).map(|it| it.1);
                return metric.map(|it| it.unit).or(of_curve).map(UnitSource::BuiltIn);
            }
            let Some(mention) = compiled.mentions.iter().find(|it| it.span == span) else {
                // The row's table is known only as the formula runs.
                let mut tables = self.tables().filter(|table| table.observed);
                return tables
                    .find_map(|it| Some(UnitSource::Column(it, it.column_named(written(text, span))?)));
            };
            match (mention.scope, self.content.named(&mention.name)) {
                (Scope::Columns(table), _) => {
                    let table = self.table(self.catalog.node(table).thing())?;
                    Some(UnitSource::Column(table, table.column_named(&mention.name)?))
                }
                (Scope::Project, Some(Thing::Constant(it))) => Some(UnitSource::Value(&it.unit)),
                (Scope::Project, Some(Thing::Target(it))) => Some(UnitSource::Value(&it.unit)),
                _ => None,
            }
        };
        unit_sources(text).into_iter().filter_map(source).collect()
    }

    pub fn result_call<'a>(&self, target: &'a Target) -> Option<ResultCall<'a>> {
        let text = target.formula.text.as_str();
        let call = member_call(text).filter(|_| target.table.is_none())?;
        let (thing, name, metric) = self.member(&self.compile(None, text), text, call.name)?;
        let arguments = call.arguments.into_iter().map(|range| &text[range]).collect();
        Some(ResultCall { range: call.whole, owner: &text[call.owner], thing, name, metric, arguments })
    }

    /// A curve or a scenario and the name of its member, with its declaration if it is a result.
    fn member(
        &self,
        compiled: &Compiled,
        text: &str,
        span: Span,
    ) -> Option<(Id, String, Option<&'static Metric>)> {
        let object = |mention: &Mention| match mention.scope {
            Scope::Members(object) => Some(self.catalog.node(object).thing()),
            _ => None,
        };
        let id = match compiled.mentions.iter().find(|it| it.span == span) {
            Some(mention) => object(mention)?,
            // After `journey.of(…)` a name is looked up only as the formula runs.
            None => compiled
                .mentions
                .iter()
                .rev()
                .filter(|it| it.span.range().end < span.range().start)
                .find_map(object)?,
        };
        let member = written(text, span);
        Some((
            id,
            name::fold(member).to_string(),
            self.scenario(id)
                .and_then(|it| it.engine().metric(member))
                .or(self.matchups(id).and_then(|_| self.search_result(id, member))),
        ))
    }
}

fn written(text: &str, name: Span) -> &str {
    text[name.range()].trim_matches(['`', '"'])
}
