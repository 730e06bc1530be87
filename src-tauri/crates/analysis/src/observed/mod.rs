//! What real players did, in a form that can stand beside a target's value.

mod units;

use prumo_formula::{Error, Value, decimal_text};
use prumo_model::engine::{Arrivals, ToGoal};
use prumo_model::{Project, ResultCall, Statistic, Target, Unit};
use prumo_sim::{ScenarioVariant, Simulator};

use units::Units;

/// How many observations become one number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Summary {
    Mean,
    /// The median is 0.5.
    Percentile(f64),
    /// The share of true among observations that are true or false.
    Share,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Observed {
    /// In the target's unit and from the least, with 1 for true and 0 for false.
    pub each: Vec<f64>,
    /// Blanks beside a time to get somewhere: players who did not. As in a simulation, they count as the slowest.
    pub unfinished: usize,
    /// Any other blanks, which are left out.
    pub blanks: usize,
    pub summary: Summary,
    /// The target's formula sets the summary, and its `observed_as` does not.
    pub follows_target: bool,
    /// The unit to show the observations in.
    pub unit: String,
    /// The observations' own unit, such as "minutes", if they were converted.
    pub converted_from: Option<String>,
}

/// The simulated players who get to a target's goal, where not all of them do.
#[derive(Clone, Debug, PartialEq)]
pub struct Finishers {
    /// The share of all simulated players who finish.
    pub share: f64,
    /// The target's formula, for them alone.
    pub formula: String,
    pub value: f64,
}

impl Observed {
    /// The players that the value is of.
    pub fn count(&self) -> usize {
        self.each.len() + self.unfinished
    }

    /// None while there are no observations, or if too few players finished.
    pub fn value(&self) -> Option<f64> {
        match self.summary {
            Summary::Percentile(share) => self.percentile(share),
            _ => (!self.each.is_empty()).then(|| self.each.iter().sum::<f64>() / self.each.len() as f64),
        }
    }

    /// The value that this share of the players stay within. Where that falls between two, their midpoint.
    pub fn percentile(&self, share: f64) -> Option<f64> {
        let rank = share * self.count() as f64;
        let within = *self.each.get(((rank - 1e-9).ceil() as usize).saturating_sub(1))?;
        Some(self.each.get((rank + 1e-9) as usize).map_or(within, |next| within.midpoint(*next)))
    }

    /// What observations of finishers alone compare with, if that is not the target's own value.
    /// `None` too if the scenario has not been run yet, and the project's simulator only recalls.
    pub fn finishers(&self, project: &Project, target: &Target) -> Option<Finishers> {
        let call = project.result_call(target)?;
        let (time, rates) =
            (arrival_time(project, &call)?, &project.scenario(call.thing)?.engine().arrivals.as_ref()?.rate);
        let Summary::Percentile(rank) = self.summary else { return None };
        if self.unfinished > 0 {
            return None;
        }
        let owner = call.owner;
        let (goal, rate) = match call.arguments.first() {
            Some(goal) => ((*goal).to_owned(), format!("{owner}.{}({goal})", rates.any)),
            None => {
                let last = Simulator::of(project)?
                    .results(project, &ScenarioVariant::of(call.thing))
                    .ok()?
                    .last_level()?;
                (last.to_string(), format!("{owner}.{}", rates.last))
            }
        };
        let share = project.evaluate(&rate).ok()?.number().filter(|it| 0.0 < *it && *it < 1.0)?;
        let mut formula = target.formula.text.clone();
        formula.replace_range(
            call.range,
            &format!("{owner}.{}({goal}, {} * {rate})", time.any, decimal_text(rank)),
        );
        Some(Finishers { share, value: project.evaluate(&formula).ok()?.number()?, formula })
    }
}

/// The scenario's arrival time that a call reads, if it reads one.
fn arrival_time(project: &Project, call: &ResultCall<'_>) -> Option<&'static ToGoal> {
    let Arrivals { hours, days, .. } = project.scenario(call.thing)?.engine().arrivals.as_ref()?;
    [hours, days].into_iter().find(|it| call.name == it.last || call.name == it.any)
}

/// Whether a target reads a scenario whose hours are on the wall clock.
pub fn is_elapsed(project: &Project, target: &Target) -> bool {
    let scenario = project.result_call(target).and_then(|call| project.scenario(call.thing));
    scenario.and_then(|it| it.engine().arrivals.as_ref()).is_some_and(|it| it.is_elapsed)
}

/// Whether a call reads the time to get somewhere, from a scenario or from a curve.
fn is_arrival(project: &Project, call: &ResultCall<'_>) -> bool {
    let of_curve =
        project.curve(call.thing).is_some() && ["hours_to", "days_to"].contains(&call.name.as_str());
    of_curve || arrival_time(project, call).is_some()
}

/// The percentile that a target reads, as `journey.hours_to(50, 90%)` does. An arrival time is otherwise a median.
fn percentile_read(project: &Project, call: &ResultCall<'_>) -> Option<f64> {
    let place = call.metric?.parameters.iter().position(|it| it.trim_end_matches('?') == "share");
    match place.and_then(|place| call.arguments.get(place)) {
        Some(share) => project.evaluate(share).ok()?.number().filter(|it| (0.0..=1.0).contains(it)),
        None => is_arrival(project, call).then_some(0.5),
    }
}

/// None if the target names no observations.
pub fn observe(project: &Project, target: &Target) -> Option<Result<Observed, Error>> {
    let formula = &target.observed.as_ref()?.text;
    Some(
        project
            .evaluate(formula)
            .and_then(|value| read(project, target, &Units::of(project, target, formula), &value)),
    )
}

fn read(project: &Project, target: &Target, units: &Units<'_>, value: &Value) -> Result<Observed, Error> {
    let Value::List(list) = value else {
        return Err(Error::new(
            "This needs a list of numbers, or of true and false, such as [p.hours for p in playtests].",
        ));
    };
    let given = || list.items().iter().filter(|item| !matches!(item, Value::Blank(_)));
    let are_truths = matches!(given().next(), Some(Value::Boolean(_)));
    let number = |item: &Value| match item {
        Value::Boolean(truth) if are_truths => Ok(f64::from(*truth)),
        Value::Number(number) if !are_truths => Ok(*number),
        other => Err(units.refusal(&format!(
            "holds {}. It needs only numbers or durations, or only true and false.",
            other.words(project)
        ))),
    };
    let mut each: Vec<f64> = given().map(number).collect::<Result<_, _>>()?;
    let converted_from =
        if are_truths { units.check_truths().map(|()| None) } else { units.convert(&mut each) }?;
    each.sort_by(f64::total_cmp);

    let call = project.result_call(target);
    let percentile = call.as_ref().and_then(|call| percentile_read(project, call));
    // Wins are often logged as 1 and losses as 0, and their median would be one or the other.
    let are_flags = units.wanted == Some(Unit::Share) && each.iter().all(|it| *it == 0.0 || *it == 1.0);
    let summary = match (percentile, target.observed_as) {
        _ if are_truths => Summary::Share,
        (Some(share), _) => Summary::Percentile(share),
        _ if are_flags => Summary::Share,
        (None, Statistic::Median) => Summary::Percentile(0.5),
        (None, Statistic::Mean) => Summary::Mean,
    };
    let blanks = list.items().len() - each.len();
    let counts_blanks =
        matches!(summary, Summary::Percentile(_)) && call.as_ref().is_some_and(|it| is_arrival(project, it));
    let (unfinished, blanks) = if counts_blanks { (blanks, 0) } else { (0, blanks) };
    let follows_target = percentile.is_some() || summary == Summary::Share;
    Ok(Observed { each, unfinished, blanks, summary, follows_target, unit: units.symbol(), converted_from })
}
