//! A curve's shape in a few numbers, and the levels that stand out from their neighbours.

use prumo_model::curve::CurveReader;
use serde::Serialize;
use ts_rs::TS;

/// A step this many times its neighbours' is a spike, and one this much smaller begins a plateau.
const SPIKE: f64 = 1.5;
const PLATEAU: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "LevelMark")]
pub enum Mark {
    Plateau,
    Spike,
    Drop,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Metrics {
    /// The sum over every level, the last included. `None` if it overflows.
    pub total: Option<f64>,
    pub average_step: Option<f64>,
    /// The steady growth that would lead from the first value above 0 to the last, as a fraction a level.
    pub average_growth: Option<f64>,
    pub min: f64,
    pub max: f64,
    /// In order of level. A level is marked for the step that leads to it.
    #[serde(skip)]
    pub marks: Vec<(u32, Mark)>,
}

/// Of what each level takes, even for a curve of running totals; `None` if any level has no value.
pub fn metrics(reader: &CurveReader<'_>) -> Option<Metrics> {
    let curve = reader.curve;
    let levels = curve.start_level..curve.end_level.checked_add(u32::from(!curve.cumulative))?;
    let values: Vec<f64> = levels.map(|level| reader.to_next(level).ok()).collect::<Option<_>>()?;
    let (first, last) = (*values.first()?, *values.last()?);
    let finite = |number: f64| number.is_finite().then_some(number);
    let growth = |from: usize| libm::pow(last / values[from], 1.0 / (values.len() - 1 - from) as f64) - 1.0;
    let from =
        values.iter().position(|value| *value > 0.0).filter(|from| from + 1 < values.len() && last > 0.0);
    let grain = libm::pow(10.0, f64::from(-curve.decimals));
    Some(Metrics {
        total: finite(values.iter().sum()),
        average_step: finite((last - first) / (values.len() - 1) as f64),
        average_growth: from.map(growth).and_then(finite),
        min: values.iter().copied().fold(f64::INFINITY, f64::min),
        max: values.iter().copied().fold(f64::NEG_INFINITY, f64::max),
        marks: marks(&values, grain)
            .into_iter()
            .map(|(step, mark)| (curve.start_level + step as u32 + 1, mark))
            .collect(),
    })
}

/// `grain` is what the values are rounded to: differences that rounding alone can make are not marked.
fn marks(values: &[f64], grain: f64) -> Vec<(usize, Mark)> {
    let steps: Vec<f64> = values.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let step = |at: usize, offset: isize| steps.get(at.checked_add_signed(offset)?).copied();
    let exceeds = |step: f64, other: f64| step > SPIKE * other.abs() + 2.0 * grain;
    let falls_off = |step: f64, from: f64| step + grain < PLATEAU * from;
    let rises = values.last() >= values.first();

    let mut marks = Vec::new();
    // The usual step before the plateau that the curve is on.
    let mut usual = None;
    for (at, &here) in steps.iter().enumerate() {
        // Where the steps before were already speeding up or slowing down, more of the same is expected.
        let (earlier, before, after) = (step(at, -2), step(at, -1), step(at, 1));
        let trend = before.zip(earlier).map(|(before, earlier)| before * before / earlier.abs().max(grain));
        let is_spike =
            before.zip(after.or(trend)).is_some_and(|(a, b)| exceeds(here, a) && exceeds(here, b.max(0.0)));
        let expected =
            [earlier, before, trend].into_iter().flatten().reduce(f64::min).filter(|_| trend.is_some());
        usual = usual.or(expected).filter(|usual| here >= 0.0 && falls_off(here, *usual));

        let is_drop = here < 0.0
            && (rises || [before, after].into_iter().all(|it| it.is_some_and(|it| exceeds(-here, it))));
        let mark = [(is_drop, Mark::Drop), (is_spike, Mark::Spike), (usual.is_some(), Mark::Plateau)];
        marks.extend(mark.into_iter().find(|(holds, _)| *holds).map(|(_, mark)| (at, mark)));
    }
    marks
}
