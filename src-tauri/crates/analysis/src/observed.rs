//! What real players did, beside what a target says they should.

use prumo_formula::{Error, Value};
use prumo_model::{Project, Statistic, Target};

#[derive(Clone, Debug, PartialEq)]
pub struct Observed {
    /// From the least, with 1 for true and 0 for false. Blanks are left out.
    pub each: Vec<f64>,
    /// None while there are no observations.
    pub value: Option<f64>,
    pub statistic: Statistic,
    /// They are true or false, and the value is the share that is true.
    pub is_share: bool,
}

/// None if the target names no observations.
pub fn observe(project: &Project, target: &Target) -> Option<Result<Observed, Error>> {
    let formula = target.observed.as_ref()?;
    Some(project.evaluate(&formula.text).and_then(|value| summarize(&value, target.observed_as)))
}

fn summarize(value: &Value, statistic: Statistic) -> Result<Observed, Error> {
    let refusal = || {
        Error::new(
            "This needs a list of numbers, or of true and false, such as [p.hours for p in playtests].",
        )
    };
    let Value::List(list) = value else { return Err(refusal()) };
    let given = || list.items().iter().filter(|item| !matches!(item, Value::Blank(_)));
    let is_share = matches!(given().next(), Some(Value::Boolean(_)));
    let number = |item: &Value| match item {
        Value::Boolean(truth) if is_share => Ok(f64::from(*truth)),
        Value::Number(number) if !is_share => Ok(*number),
        _ => Err(refusal()),
    };
    let mut each: Vec<f64> = given().map(number).collect::<Result<_, _>>()?;
    each.sort_by(f64::total_cmp);
    let count = each.len();
    let value = (count > 0).then(|| match statistic {
        Statistic::Median if !is_share => each[(count - 1) / 2].midpoint(each[count / 2]),
        _ => each.iter().sum::<f64>() / count as f64,
    });
    Ok(Observed { each, value, statistic, is_share })
}
