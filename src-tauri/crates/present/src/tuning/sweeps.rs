//! A sweep's points, and its numbers as a file.

use prumo_analysis::{Goal, Input, Variable, Verdict, Watch, as_number, sweep};
use prumo_exchange::{ClipboardCell, write_separated};
use prumo_formula::decimal_text;
use prumo_model::Project;
use prumo_words::Words;
use serde::Serialize;
use ts_rs::TS;

use super::Measured;
use super::tunables::{TunableId, input_label, is_percent};
use crate::{Answer, Caveat, Failure, Interval, Picture, PictureSpec, Tooltip};

pub(super) const MOST_POINTS: usize = 10_201;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Sweep {
    pub measured: Measured,
    pub axes: Vec<SweepAxis>,
    /// The first axis changes fastest. There are fewer than the axes make if it was stopped.
    pub points: Vec<SweepPoint>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SweepAxis {
    pub key: TunableId,
    pub label: String,
    pub percent: bool,
    pub now: f64,
    pub values: Vec<f64>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SweepPoint {
    /// One for each axis.
    pub inputs: Vec<f64>,
    /// A condition is 1 or 0.
    pub value: Option<f64>,
    /// A simulated value's 95% interval.
    pub interval: Option<Interval>,
    pub caveats: Vec<Caveat>,
    /// Why there is no value.
    pub problem: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SweepView {
    #[serde(flatten)]
    pub sweep: Sweep,
    /// An item is a point's place.
    pub picture: Picture,
    /// Each point in words.
    pub tooltips: Vec<Tooltip>,
}

pub(super) fn wrong_count() -> Failure {
    Failure::invalid("A sweep takes at least 2 values of each input, and at most 10,201 points in all.")
}

/// What is swept, before any of it is worked out.
pub struct SweepPlan {
    axes: Vec<(Variable, Vec<f64>)>,
    goal: Goal,
    empty: Sweep,
}

impl SweepPlan {
    /// Each variable comes with its values.
    pub fn new(project: &Project, axes: Vec<(Variable, Vec<f64>)>, goal: Goal) -> Answer<Self> {
        if !(1..=2).contains(&axes.len()) {
            return Err(Failure::invalid("A sweep takes one input or two."));
        }
        if axes.iter().map(|(_, values)| values.len()).product::<usize>() > MOST_POINTS {
            return Err(wrong_count());
        }
        let variables: Vec<Variable> = axes.iter().map(|(variable, _)| variable.clone()).collect();
        super::vet(project, &variables, std::slice::from_ref(&goal))?;
        let axis = |(variable, values): &(Variable, Vec<f64>)| SweepAxis {
            key: TunableId::of(&variable.input),
            label: input_label(project, &variable.input)
                + if let Input::Column(_) = variable.input { " (factor)" } else { "" },
            percent: is_percent(project, &variable.input),
            now: variable.start,
            values: values.clone(),
        };
        let target = goal.target.and_then(|id| project.target(id));
        let measured = target
            .map_or_else(|| Measured::named(&goal.name, result_unit(project, &goal.name)), Measured::of);
        Ok(Self {
            empty: Sweep { measured, axes: axes.iter().map(axis).collect(), points: Vec::new() },
            axes,
            goal,
        })
    }

    pub fn run(&self, project: &Project, watch: &Watch<[(Vec<f64>, Verdict)]>) -> Sweep {
        self.sweep_of(&sweep(project, &self.axes, &self.goal, watch))
    }

    /// Of the points so far.
    pub fn sweep_of(&self, points: &[(Vec<f64>, Verdict)]) -> Sweep {
        let point = |(inputs, verdict): &(Vec<f64>, Verdict)| SweepPoint {
            inputs: inputs.clone(),
            value: as_number(verdict),
            interval: verdict.interval.map(|ends| Interval::new(ends, verdict.runs)),
            caveats: crate::caveats::caveats_of(verdict),
            problem: verdict.value.as_ref().err().map(|error| error.cause()),
        };
        Sweep { points: points.iter().map(point).collect(), ..self.empty.clone() }
    }
}

impl Sweep {
    pub fn view(self, words: Words, keep: fn(PictureSpec) -> Picture) -> SweepView {
        let picture = keep(self.picture(words));
        SweepView { tooltips: picture.spec.tooltips.clone(), picture, sweep: self }
    }

    /// A line for each point: the inputs, the value, its interval if it is simulated, and what cut it short. An open end is blank.
    pub fn csv(&self) -> String {
        let Self { measured, axes, points } = self;
        let has_intervals = points.iter().any(|point| point.interval.is_some());
        let ends = if has_intervals { 2 } else { 0 };
        let names = axes.iter().map(|axis| axis.label.as_str()).chain([&*measured.name]);
        let heading = |text: &str| ClipboardCell { text: text.to_owned(), is_text: true };
        let has_caveats = points.iter().any(|point| !point.caveats.is_empty());
        let more = ["low", "high"].into_iter().take(ends).chain(has_caveats.then_some("caveats"));
        let headings = names.chain(more).map(heading).collect();
        let line = |SweepPoint { inputs, value, interval, caveats, .. }: &SweepPoint| {
            let interval =
                [interval.and_then(|it| it.low), interval.and_then(|it| it.high)].into_iter().take(ends);
            let numbers = inputs.iter().copied().map(Some).chain([*value]).chain(interval);
            numbers
                .map(|it| ClipboardCell { text: it.map(decimal_text).unwrap_or_default(), is_text: false })
                .chain(
                    has_caveats.then(|| {
                        heading(&caveats.iter().map(|it| &*it.message).collect::<Vec<_>>().join(" "))
                    }),
                )
                .collect()
        };
        write_separated([headings].into_iter().chain(points.iter().map(line)), ",")
    }
}

/// The unit of a scenario's result, as in `duel.against(monsters.wolf).win_rate`.
pub fn result_unit(project: &Project, formula: &str) -> &'static str {
    let scenario = formula.split_once('.').and_then(|(name, _)| project.scenario(project.id_at(name).ok()?));
    let called =
        formula.strip_suffix(')').and_then(|it| it.rsplit_once('(')).map_or(formula, |(call, _)| call);
    scenario.and_then(|it| it.engine().metric(called.rsplit_once('.')?.1)).map_or("", |reading| reading.unit)
}
