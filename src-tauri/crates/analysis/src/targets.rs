use prumo_formula::{Arithmetic, Error, Value, number_text};
use prumo_model::{Project, Target};

/// The values that are wanted, both ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Band {
    pub min: Option<f64>,
    pub max: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Met,
    Missed,
    Error,
}

#[derive(Clone, Debug)]
pub struct Verdict {
    /// A number, or true or false for a target that is a condition.
    pub value: Result<Value, Error>,
    pub status: Status,
}

impl Verdict {
    pub fn number(&self) -> Option<f64> {
        self.value.as_ref().ok()?.number()
    }
}

impl Band {
    pub fn of(target: &Target) -> Self {
        Self { min: target.min, max: target.max }
    }

    pub fn holds(self, value: f64, arithmetic: Arithmetic) -> bool {
        self.min.is_none_or(|min| !arithmetic.less(value, min))
            && self.max.is_none_or(|max| !arithmetic.less(max, value))
    }

    pub(crate) fn judge(self, value: Result<Value, Error>, project: &Project) -> Verdict {
        let holds =
            value.as_ref().map_err(Error::clone).and_then(|value| match (value, self.min, self.max) {
                (Value::Boolean(truth), ..) => Ok(*truth),
                (_, Some(min), Some(max)) if min > max => Err(Error::new(format!(
                    "The band runs backward, from {} down to {}.",
                    number_text(min),
                    number_text(max)
                ))),
                (Value::Number(number), ..) => Ok(self.holds(*number, project.arithmetic())),
                (other, ..) => Err(Error::new(format!(
                    "A target needs a number or a condition, but this gives {}.",
                    other.words(project)
                ))),
            });
        match holds {
            Ok(holds) => Verdict { value, status: if holds { Status::Met } else { Status::Missed } },
            // A level that is never reached is a fault of the balance, not of the formula.
            Err(error) => Verdict {
                status: if error.is_never() { Status::Missed } else { Status::Error },
                value: Err(error),
            },
        }
    }
}

pub fn judge(project: &Project, target: &Target) -> Verdict {
    Band::of(target).judge(project.value_of(target.id), project)
}
