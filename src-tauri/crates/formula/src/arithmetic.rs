//! Arithmetic as on paper, and as doubles. All that differs between the two is here.

/// How the noise of binary floats is treated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arithmetic {
    /// Rounding and comparisons see through noise: `floor(90 * (1 - 30%))` is 63.
    #[default]
    Paper,
    /// Plain IEEE doubles, as in a game's own code: the same formula gives 62.
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Down,
    Up,
    TowardZero,
    /// Halves go away from zero.
    Nearest,
}

/// From here on a double has no fraction to round.
const WHOLE_FROM: f64 = 4_503_599_627_370_496.0;

const MOST_NOISE: f64 = 1e-6;

#[inline(always)]
fn noise(a: f64, b: f64) -> f64 {
    (1e-12 * a.abs().max(b.abs())).clamp(1e-12, MOST_NOISE)
}

/// `f64::floor` is a library call on processors that cannot be assumed to have SSE 4.1.
#[inline]
fn floor(x: f64) -> f64 {
    let whole = x as i64 as f64;
    if whole > x { whole - 1.0 } else { whole }
}

impl Arithmetic {
    #[inline]
    pub fn equal(self, a: f64, b: f64) -> bool {
        a == b || ((a - b).abs() <= MOST_NOISE && self.is_noise(a - b, a, b))
    }

    #[inline]
    pub fn less(self, a: f64, b: f64) -> bool {
        a < b && (b - a > MOST_NOISE || !self.is_noise(b - a, a, b))
    }

    /// The least and the greatest number that equal one. Those under the first are less than it.
    pub fn equals_of(self, number: f64) -> [f64; 2] {
        [-2.0, 2.0].map(|way| {
            let (mut inside, mut outside) = (number, number + way * MOST_NOISE);
            if self == Self::Double {
                return number;
            }
            loop {
                match inside.midpoint(outside) {
                    middle if middle == inside || middle == outside || !middle.is_finite() => break inside,
                    middle if self.equal(middle, number) => inside = middle,
                    middle => outside = middle,
                }
            }
        })
    }

    /// Nearly all numbers are either the same or far from it. A call here would cost its callers their registers.
    #[inline(always)]
    fn is_noise(self, difference: f64, a: f64, b: f64) -> bool {
        std::hint::cold_path();
        self == Self::Paper && difference.abs() <= noise(a, b)
    }

    #[inline]
    pub fn add(self, a: f64, b: f64) -> f64 {
        let sum = a + b;
        // One test for a size over 0 and up to about the noise: a branch on 0 alone could not be foreseen.
        let is_tiny = (sum.to_bits() << 1).wrapping_sub(1) >> 53 <= MOST_NOISE.to_bits() >> 52;
        if is_tiny && self.is_noise(sum, a, b) { 0.0 } else { sum }
    }

    /// What is left of `a` when `b` is taken off, if that is above 0. Mostly it takes one comparison.
    #[inline(always)]
    pub fn surplus(self, a: f64, b: f64) -> Option<f64> {
        let rest = a - b;
        (rest > MOST_NOISE || self.add(a, -b) > 0.0).then_some(rest)
    }

    /// The remainder, with the sign of the divisor.
    pub(crate) fn modulo(self, a: f64, b: f64) -> f64 {
        let rest = a % b;
        let rest = if rest != 0.0 && (rest < 0.0) != (b < 0.0) { rest + b } else { rest };
        let is_noise = |x: f64| self == Self::Paper && x.abs() <= noise(a, 0.0);
        if is_noise(rest) || is_noise(b - rest) { 0.0 } else { rest }
    }

    /// Rounds to a number of decimals, which may be negative.
    #[inline]
    pub fn round(self, x: f64, rounding: Rounding, decimals: i32) -> f64 {
        if decimals == 0 {
            return self.round_scaled(x, rounding, |mark| self.equal(x, mark));
        }
        let unit = libm::pow(10.0, f64::from(decimals.unsigned_abs().min(308)));
        let unscale = |y: f64| if decimals > 0 { y / unit } else { y * unit };
        let scaled = if decimals > 0 { x * unit } else { x / unit };
        if scaled.abs() >= WHOLE_FROM {
            return x;
        }
        // Scaling magnifies noise past what `equal` allows, so a mark that is near is also tried unscaled.
        let is_unscaled_at =
            |mark: f64| unscale(mark) == x || ((scaled - mark).abs() < 1e-5 && self.equal(unscale(mark), x));
        let is_at = |mark: f64| self.equal(scaled, mark) || (self == Self::Paper && is_unscaled_at(mark));
        unscale(self.round_scaled(scaled, rounding, is_at))
    }

    #[inline]
    fn round_scaled(self, x: f64, rounding: Rounding, is_at: impl Fn(f64) -> bool) -> f64 {
        if x.is_nan() || x.abs() >= WHOLE_FROM {
            return x;
        }
        let below = floor(x);
        let above = below + 1.0;
        let goes_up = match rounding {
            Rounding::Nearest if is_at(below + 0.5) => x > 0.0,
            Rounding::Nearest => x > below + 0.5,
            Rounding::Down => is_at(above),
            Rounding::Up => !is_at(below),
            Rounding::TowardZero if x < 0.0 => !is_at(below),
            Rounding::TowardZero => is_at(above),
        };
        if goes_up { above } else { below }
    }

    /// A number to sort by: on paper, `0.1 + 0.2` ties with `0.3`.
    pub(crate) fn rank(self, x: f64) -> f64 {
        if self == Self::Double || x.fract() == 0.0 { x + 0.0 } else { to_15_digits(x) }
    }

    /// The whole number that this is, if it is one.
    #[inline]
    pub fn whole(self, x: f64) -> Option<f64> {
        if x == f64::from(x as i32) {
            return Some(x);
        }
        let nearest = Self::Double.round(x, Rounding::Nearest, 0);
        self.equal(x, nearest).then_some(nearest)
    }
}

/// Reads decimal text times a power of ten, with one rounding: 7 and −2 give exactly what `0.07` does.
pub fn parse_decimal(text: &str, power: i32) -> Option<f64> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    if !digits.bytes().all(|byte| byte.is_ascii_digit() || b"+-.".contains(&byte)) {
        return None;
    }
    let number: f64 = match power {
        0 => text.parse().ok()?,
        _ => format!("{digits}e{}", exponent.parse::<i32>().ok()?.checked_add(power)?).parse().ok()?,
    };
    number.is_finite().then_some(number)
}

/// The shortest text that reads back as exactly this number.
pub fn decimal_text(number: f64) -> String {
    let number = number + 0.0;
    if number != 0.0 && !(1e-7..1e21).contains(&number.abs()) {
        format!("{number:e}")
    } else {
        number.to_string()
    }
}

/// A number for people: 15 digits, which hides the noise of binary floats.
pub fn number_text(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() <= 2.0 * WHOLE_FROM {
        return decimal_text(number);
    }
    decimal_text(to_15_digits(number))
}

fn to_15_digits(number: f64) -> f64 {
    parse_decimal(&format!("{number:.14e}"), 0).unwrap_or(number)
}
