use super::{Body, Form, Function, MANY, need, number, numbers};
use crate::error::Fault;
use crate::{Arithmetic, Value, World};

#[derive(Debug)]
pub(crate) struct Fold {
    pub name: &'static str,
    pub of_nothing: Option<f64>,
    /// Takes in each number after the first.
    pub step: fn(&mut Total, f64, Arithmetic),
}

impl PartialEq for Fold {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// A running result, with what a long sum has lost to rounding so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Total {
    value: f64,
    lost: f64,
}

impl Total {
    pub fn of(value: f64) -> Self {
        Self { value, lost: 0.0 }
    }

    pub fn get(self) -> f64 {
        self.value + self.lost
    }

    /// Neumaier's sum: on paper, a million tenths are exactly 100,000.
    pub fn add(&mut self, x: f64, arithmetic: Arithmetic) {
        if arithmetic == Arithmetic::Double {
            self.value += x;
        } else if arithmetic.add(self.get(), x) == 0.0 {
            *self = Self::default();
        } else {
            self.add_exactly(x);
        }
    }

    pub fn joined(mut self, other: Self) -> Self {
        self.add_exactly(other.value);
        Self { lost: self.lost + other.lost, ..self }
    }

    /// For numbers so small that they would count as noise.
    pub fn add_exactly(&mut self, x: f64) {
        let sum = self.value + x;
        self.lost +=
            if self.value.abs() >= x.abs() { (self.value - sum) + x } else { (x - sum) + self.value };
        self.value = sum;
    }
}

pub(super) static ALL: &[Function] = &[
    Function {
        name: "sum",
        parameters: "numbers",
        help: "The total; 0 if there are none.",
        example: (r#"sum(m.hp for m in monsters if m.kind == "beast")"#, "160"),
        least: 1,
        most: MANY,
        body: Body::Fold(Fold { name: "sum", of_nothing: Some(0.0), step: Total::add }),
    },
    Function {
        name: "product",
        parameters: "numbers",
        help: "All of them multiplied; 1 if there are none.",
        example: ("product(1..5)", "120"),
        least: 1,
        most: MANY,
        body: Body::Fold(Fold {
            name: "product",
            of_nothing: Some(1.0),
            step: |total, x, _| total.value *= x,
        }),
    },
    Function {
        name: "min",
        parameters: "numbers",
        help: "The smallest.",
        example: ("min(4, 2, 9)", "2"),
        least: 1,
        most: MANY,
        body: Body::Fold(Fold {
            name: "min",
            of_nothing: None,
            step: |total, x, _| total.value = total.value.min(x),
        }),
    },
    Function {
        name: "max",
        parameters: "numbers",
        help: "The largest.",
        example: ("max(m.hp for m in monsters)", "120"),
        least: 1,
        most: MANY,
        body: Body::Fold(Fold {
            name: "max",
            of_nothing: None,
            step: |total, x, _| total.value = total.value.max(x),
        }),
    },
    Function {
        name: "mean",
        parameters: "numbers",
        help: "The average.",
        example: ("mean([1, 2, 6])", "3"),
        least: 1,
        most: MANY,
        body: Body::Statistic(|numbers, arithmetic| Ok(mean(numbers, arithmetic))),
    },
    Function {
        name: "median",
        parameters: "numbers",
        help: "The middle one, or the average of the middle two.",
        example: ("median([5, 1, 3, 4])", "3.5"),
        least: 1,
        most: MANY,
        body: Body::Statistic(|numbers, _| Ok(quantile(numbers, 0.5))),
    },
    Function {
        name: "stdev",
        parameters: "numbers",
        help: "The standard deviation of a sample, as a spreadsheet's STDEV.",
        example: ("stdev([2, 4, 6])", "2"),
        least: 1,
        most: MANY,
        body: Body::Statistic(stdev),
    },
    Function {
        name: "percentile",
        parameters: "numbers, share",
        help: "The number that a share of them lie under, as a spreadsheet's PERCENTILE.",
        example: ("percentile([10, 20, 30], 75%)", "25"),
        least: 2,
        most: 2,
        body: Body::Values(percentile),
    },
    Function {
        name: "count",
        parameters: "items",
        help: "How many there are.",
        example: ("count(x for x in 1..10 if mod(x, 3) == 0)", "3"),
        least: 1,
        most: MANY,
        body: Body::Special(Form::Count),
    },
    Function {
        name: "any",
        parameters: "conditions",
        help: "Whether at least one holds.",
        example: ("any(m.hp > 100 for m in monsters)", "true"),
        least: 1,
        most: MANY,
        body: Body::Special(Form::Logic { stop: true }),
    },
    Function {
        name: "all",
        parameters: "conditions",
        help: "Whether every one holds.",
        example: ("all(m.hp > 100 for m in monsters)", "false"),
        least: 1,
        most: MANY,
        body: Body::Special(Form::Logic { stop: false }),
    },
];

fn mean(numbers: &[f64], arithmetic: Arithmetic) -> f64 {
    let mut total = Total::default();
    numbers.iter().for_each(|x| total.add(*x, arithmetic));
    total.get() / numbers.len() as f64
}

fn stdev(numbers: &mut [f64], arithmetic: Arithmetic) -> Result<f64, Fault> {
    let count = numbers.len() as f64;
    need(count >= 2.0, "stdev", "2 numbers or more", count)?;
    let mean = mean(numbers, arithmetic);
    let squares: f64 = numbers.iter().map(|x| arithmetic.add(*x, -mean)).map(|off| off * off).sum();
    Ok((squares / (count - 1.0)).sqrt())
}

fn quantile(numbers: &mut [f64], share: f64) -> f64 {
    numbers.sort_by(f64::total_cmp);
    let place = share * (numbers.len() - 1) as f64;
    let (below, above) = (numbers[place.floor() as usize], numbers[place.ceil() as usize]);
    below + (above - below) * place.fract()
}

fn percentile(values: &[Value], world: &dyn World) -> Result<Value, Fault> {
    let share = number(&values[1], world)?;
    need((0.0..=1.0).contains(&share), "percentile", "a share from 0% to 100%", share)?;
    if let Value::Distribution(distribution) = &values[0] {
        return super::distributions::percentile(distribution, share).map(Value::Number);
    }
    let mut numbers = numbers(&values[0], world)?;
    if numbers.is_empty() {
        return Err(Fault::NoItems("percentile"));
    }
    Ok(Value::Number(quantile(&mut numbers, share)))
}
