//! What many fights came to: numbers, and their distributions.

use std::any::Any;
use std::sync::Arc;

use prumo_analysis::Bins;
use prumo_chart::{Axis, Chart, Item, Series, SeriesRole, Shape};
use prumo_engines::combat::{FightResults, SourceResults, UnitResults};
use prumo_formula::name;
use prumo_model::{DecimalMark, Scenario};
use prumo_sim::{Argument, Histogram, Results, Sample, ScenarioVariant, Simulator};

use super::caption::caption;
use crate::api::{
    ById, Failure, FailureCode, FightReport, ScenarioReading, SourceReport, SpreadBar, SpreadOf, SpreadQuery,
    SpreadView, UnitReport,
};
use crate::scenarios::formula;
use crate::{Answer, Workbench};
use prumo_present::show::require;

const BARS: usize = 24;
const PERCENTILES: [(&str, u8); 3] = [("10th percentile", 10), ("Median", 50), ("90th percentile", 90)];

pub(super) fn of_fights(results: Arc<dyn Results>) -> Answer<Arc<FightResults>> {
    let results: Arc<dyn Any + Send + Sync> = results;
    results.downcast().map_err(|_| Failure::invalid("This scenario is not a fight."))
}

struct Reporter<'a> {
    scenario: &'a Scenario,
    sample: &'a Sample,
    results: &'a FightResults,
}

/// A result that a formula can read, with the unit or the skill that it is of.
type Call<'a> = (&'static str, Option<&'a str>);

impl Reporter<'_> {
    /// Only a number that a formula can read has an interval. `percent` asks for a percentile.
    fn reading(
        &self,
        label: String,
        unit: &str,
        call: Option<Call<'_>>,
        percent: Option<u8>,
        value: f64,
    ) -> ScenarioReading {
        let measured = call.map_or_else(
            || ScenarioReading::bare(value),
            |(result, of)| {
                let share = percent.map(|it| Argument::Number(f64::from(it) / 100.0));
                let arguments: Vec<Argument> =
                    of.map(|it| Argument::Name(it.to_owned())).into_iter().chain(share).collect();
                let formula = formula(self.scenario, result, &arguments);
                ScenarioReading { formula, ..ScenarioReading::of(self.sample.measure(result, &arguments)) }
            },
        );
        ScenarioReading { label, unit: unit.into(), ..measured }
    }

    /// A formula reads the first unit of a name.
    fn of_unit<'u>(&self, result: &'static str, unit: &'u UnitResults) -> Option<Call<'u>> {
        let first = self.results.units.iter().find(|it| name::same(&it.name, &unit.name))?;
        std::ptr::eq(first, unit).then_some((result, Some(&unit.name)))
    }

    /// A formula reads a skill of all its users together.
    fn of_source<'s>(&self, result: &'static str, source: &'s SourceResults) -> Option<Call<'s>> {
        let name = source.name.as_ref()?;
        let all = self.results.units.iter().flat_map(|unit| &unit.sources);
        (all.filter(|it| it.name == source.name).count() == 1).then_some((result, Some(name)))
    }

    fn unit(&self, unit: &UnitResults) -> UnitReport {
        let read = |label: String, symbol, call: Option<Call<'_>>, value| {
            self.reading(label, symbol, call, None, value)
        };
        let source = |source: &SourceResults| {
            let name = source.name.as_deref().unwrap_or_default();
            SourceReport {
                name: name.to_owned(),
                damage: read(
                    format!("Damage with {name}"),
                    "",
                    self.of_source("damage_with", source),
                    source.damage.mean(),
                ),
                uses: read(
                    format!("Uses of {name}"),
                    "",
                    self.of_source("uses_of", source),
                    source.uses.mean(),
                ),
                healing: source.healing / self.results.runs() as f64,
            }
        };
        let name = &unit.name;
        let mut sources: Vec<&SourceResults> = unit.sources.iter().collect();
        sources.sort_by(|a, b| b.damage.mean().total_cmp(&a.damage.mean()));
        UnitReport {
            name: name.to_string(),
            side: unit.side.into(),
            damage: read(
                format!("Damage by {name}"),
                "",
                self.of_unit("damage_by", unit),
                unit.damage.mean(),
            ),
            healing: read(
                format!("Healing by {name}"),
                "",
                self.of_unit("healing_by", unit),
                unit.healing.mean(),
            ),
            deaths: read(
                format!("Deaths of {name}"),
                "%",
                self.of_unit("death_rate", unit),
                unit.death_rate(),
            ),
            sources: sources.into_iter().map(source).collect(),
        }
    }

    /// With its title, its unit, and the call that reads a percentile of it.
    fn spread(&self, of: &SpreadOf) -> Option<(&Histogram, String, &'static str, Option<Call<'_>>)> {
        let results = self.results;
        let own = |spread, title: &str, unit, call: Option<&'static str>| {
            Some((spread, title.to_owned(), unit, call.map(|it| (it, None))))
        };
        let (side, unit, source) = match of {
            SpreadOf::TimeToKill => {
                return own(&results.time_to_kill, "Time to kill", "s", Some("time_to_kill_at"));
            }
            SpreadOf::Length => return own(&results.seconds, "Length", "s", Some("seconds_at")),
            SpreadOf::HpLeft => return own(&results.hp_left, "HP left", "%", Some("hp_left_at")),
            SpreadOf::EnemyHpLeft => return own(&results.enemy_hp_left, "Enemies' HP left", "%", None),
            SpreadOf::Damage { side, unit, source } => (*side, unit, source),
        };
        let unit = results.units.iter().find(|it| it.side == side.into() && it.name == *unit)?;
        let Some(wanted) = source else {
            let call = self.of_unit("damage_by", unit);
            return Some((&unit.damage, format!("Damage by {}", unit.name), "", call));
        };
        let source = unit.sources.iter().find(|it| it.name.as_deref().unwrap_or_default() == wanted)?;
        let title =
            format!("Damage by {} with {}", unit.name, source.name.as_deref().unwrap_or("basic attacks"));
        Some((&source.damage, title, "", self.of_source("damage_with", source)))
    }
}

fn histogram(spread: &Histogram, title: &str, unit: &str) -> (Chart, Vec<SpreadBar>) {
    let (scale, counted) = (if unit == "%" { 100.0 } else { 1.0 }, spread.values());
    let values: Vec<f64> = counted.iter().map(|(value, _)| value * scale).collect();
    let bins = match unit {
        "%" => Bins::even(&[0.0, 100.0], 20, false),
        // Times fall on the beats of the attacks, and narrower bars than those would show gaps that mean nothing.
        _ => Bins::round(&values, BARS.min(2 * values.len()).max(1)),
    };
    let (mut bars, mut places) = (Vec::<SpreadBar>::new(), Vec::new());
    for (value, count) in counted {
        let (place, share) = (bins.index_of(value * scale), count as f64 / spread.count() as f64);
        match bars.last_mut().filter(|_| places.last() == Some(&place)) {
            Some(bar) => (bar.to, bar.share) = (value, bar.share + share),
            None => {
                bars.push(SpreadBar { from: value, to: value, share });
                places.push(place);
            }
        }
    }
    // A bar that can hold only one whole number stands on it, not beside it.
    let is_counted =
        unit != "%" && bins.edges[1] - bins.edges[0] == 1.0 && values.iter().all(|it| it.fract() == 0.0);
    let edge = |place: usize| bins.edges[place] - if is_counted { 0.5 } else { 0.0 };
    let item = |(bar, place): (&SpreadBar, &usize)| Item {
        series: 0,
        x: edge(*place),
        y: bar.share * 100.0,
        shape: Shape::Bar { to_x: edge(place + 1), from_y: 0.0 },
        label: String::new(),
    };
    // Unseen, these keep the axis of a share whole, and a lone bar from filling the chart.
    let ends = match places[..] {
        _ if unit == "%" => vec![0.0, 100.0],
        [only] => {
            let (from, to) = (edge(only), edge(only + 1));
            let room = 3.0 * (to - from);
            vec![(from - room).max(from.min(0.0)), to + room]
        }
        _ => Vec::new(),
    };
    let ends = ends.into_iter().map(|x| (x, f64::NAN)).collect();
    let title = if unit.is_empty() { title.to_owned() } else { format!("{title} ({unit})") };
    let chart = Chart {
        x: Axis { title, whole: is_counted, ..Axis::default() },
        y: Axis { title: "Fights (%)".to_owned(), ..Axis::default() },
        series: vec![Series { name: String::new(), role: SeriesRole::Bars, points: ends }],
        items: bars.iter().zip(&places).map(item).collect(),
        ..Chart::default()
    };
    (chart, bars)
}

impl Workbench {
    pub fn fight_report(&self, ById { id }: ById) -> Answer<FightReport> {
        self.study(&id, |bench| {
            let sample = &*bench.sample(&bench.own())?;
            let results = &*of_fights(Arc::clone(&sample.all))?;
            let reporter = Reporter { scenario: bench.scenario, sample, results };
            let mut units: Vec<UnitReport> = results.units.iter().map(|it| reporter.unit(it)).collect();
            units.sort_by_key(|unit| unit.side as u8);
            Ok(FightReport {
                caption: caption(self.words(), &bench.setup(&bench.own())?, results.runs() as f64)?,
                runs: results.runs() as f64,
                has_wins: results.time_to_kill.count() > 0,
                readings: bench.readings(sample),
                units,
            })
        })
    }

    pub fn fight_spread(&self, SpreadQuery { id, of, canvas }: SpreadQuery) -> Answer<SpreadView> {
        let project = &self.snapshot()?.project;
        let scenario = require(&id, |id| project.scenario(id))?;
        let mut lab = Simulator::of(project).cloned().unwrap_or_default();
        lab.only_recalls = true;
        let gone = || Failure::new(FailureCode::Stale, "These fights have not been run.");
        let sample = &*lab.sample(project, &ScenarioVariant::of(scenario.id)).map_err(|_| gone())?;
        let results = &*of_fights(Arc::clone(&sample.all))?;
        let reporter = Reporter { scenario, sample, results };
        let (spread, title, unit, call) =
            reporter.spread(&of).filter(|it| it.0.count() > 0).ok_or_else(gone)?;
        let (chart, bars) = histogram(spread, &title, unit);
        let percentile = |(word, percent): (&str, u8)| {
            let label = format!("{title}, {}", word.to_lowercase());
            let reading = reporter.reading(
                label,
                unit,
                call,
                Some(percent),
                spread.percentile(f64::from(percent) / 100.0),
            );
            ScenarioReading { name: word.to_owned(), ..reading }
        };
        let drawing = prumo_chart::draw(&chart, canvas, self.decimal_mark() == DecimalMark::Comma);
        Ok(SpreadView {
            drawing: drawing.map_err(Failure::invalid)?,
            unit: unit.into(),
            bars,
            percentiles: PERCENTILES.map(percentile).into(),
        })
    }
}
