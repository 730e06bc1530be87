//! A sweep's points, and its numbers as a file.

use prumo_analysis::{Goal, Input, Variable, Verdict, Watch, as_number, sweep};
use prumo_exchange::{ClipboardCell, write_separated};
use prumo_formula::decimal_text;
use prumo_model::Project;

use super::seeds::result_unit;
use super::tunables::{input_label, is_percent};
use crate::api::{Failure, Interval, Measured, SoFar, Sweep, SweepAxis, SweepPoint, SweepQuery, TunableId};
use crate::{Answer, Workbench};
use prumo_present::show::require;

pub(super) const MOST_POINTS: usize = 10_201;

pub(super) fn wrong_count() -> Failure {
    Failure::invalid("A sweep takes at least 2 values of each input, and at most 10,201 points in all.")
}

/// What is swept, before any of it is worked out.
struct Plan {
    axes: Vec<(Variable, Vec<f64>)>,
    goal: Goal,
    empty: Sweep,
}

impl Plan {
    fn new(project: &Project, axes: Vec<(Variable, Vec<f64>)>, goal: Goal) -> Answer<Self> {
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

    fn view(&self, points: &[(Vec<f64>, Verdict)]) -> Sweep {
        let point = |(inputs, verdict): &(Vec<f64>, Verdict)| SweepPoint {
            inputs: inputs.clone(),
            value: as_number(verdict),
            interval: verdict.interval.map(|ends| Interval::new(ends, verdict.runs)),
            caveats: prumo_present::caveats::caveats_of(verdict),
            problem: verdict.value.as_ref().err().map(|error| error.cause()),
        };
        Sweep { points: points.iter().map(point).collect(), ..self.empty.clone() }
    }
}

/// Each variable comes with its values.
pub(crate) fn run_sweep(project: &Project, axes: Vec<(Variable, Vec<f64>)>, goal: Goal) -> Answer<Sweep> {
    let plan = Plan::new(project, axes, goal)?;
    Ok(plan.view(&sweep(project, &plan.axes, &plan.goal, &Watch::default())))
}

impl Workbench {
    pub fn sweep(&self, SweepQuery { vary, points, target, formula }: SweepQuery) -> Answer<Sweep> {
        let snapshot = self.snapshot()?;
        let project = &*snapshot.project;
        let goal = match target {
            Some(target) => Goal::whole(require(&target, |id| project.target(id))?),
            None => Goal::of_formula(project, &formula)?,
        };
        let mut axes = Vec::new();
        for vary in &vary {
            axes.push(vary.limited(project, self.typing())?.axis(project, points as usize, false)?);
        }
        let plan = Plan::new(project, axes, goal)?;
        let so_far = |points: &[(Vec<f64>, Verdict)]| Some(SoFar::Sweep { sweep: plan.view(points) });
        let (points, _) =
            self.as_job(&snapshot, so_far, |project, watch| sweep(project, &plan.axes, &plan.goal, watch))?;
        Ok(plan.view(&points))
    }
}

/// A line for each point: the inputs, the value, its interval if it is simulated, and what cut it short. An open end is blank.
pub(crate) fn csv(Sweep { measured, axes, points }: &Sweep) -> String {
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
                has_caveats
                    .then(|| heading(&caveats.iter().map(|it| &*it.message).collect::<Vec<_>>().join(" "))),
            )
            .collect()
    };
    write_separated([headings].into_iter().chain(points.iter().map(line)), ",")
}
