use prumo_formula::{Arithmetic, Rounding};

use crate::Typing;

/// The first name of each is the one that is written.
const UNITS: [(f64, &[&str]); 5] = [
    (86_400.0, &["d", "day", "days"]),
    (3600.0, &["h", "hr", "hrs", "hour", "hours"]),
    (60.0, &["m", "min", "mins", "minute", "minutes"]),
    (1.0, &["s", "sec", "secs", "second", "seconds"]),
    (0.001, &["ms"]),
];

/// The seconds in a unit such as `min` or `hours`.
pub(crate) fn seconds_in(unit: &str) -> Option<f64> {
    UNITS.iter().find(|(_, names)| names.contains(&unit)).map(|(seconds, _)| *seconds)
}

/// Seconds from `90`, `1.5h`, `1h 30m`, `1:30` (minutes and seconds) or `1:30:00`.
pub(super) fn read(text: &str, typing: Typing) -> Option<f64> {
    let text = text.trim().to_lowercase();
    if let Some(seconds) = typing.number(&text, false).filter(|_| !text.contains('%')) {
        return Some(seconds);
    }
    let (sign, mut rest) = text.strip_prefix('-').map_or((1.0, text.as_str()), |rest| (-1.0, rest));
    let amount =
        |text: &str| typing.number(text, false).filter(|amount| *amount >= 0.0 && !text.contains('%'));
    let mut seconds = 0.0;
    if (1..=2).contains(&rest.matches(':').count()) {
        seconds = rest.split(':').try_fold(0.0, |total, part| Some(total * 60.0 + amount(part)?))?;
        rest = "";
    }
    while !rest.trim().is_empty() {
        let (number, tail) = rest.split_at(rest.find(char::is_alphabetic)?);
        let (unit, tail) = tail.split_at(tail.find(|c: char| !c.is_alphabetic()).unwrap_or(tail.len()));
        seconds += amount(number)? * seconds_in(unit)?;
        rest = tail;
    }
    Some(sign * tidy(seconds)).filter(|seconds| seconds.is_finite() && text != "-")
}

fn tidy(seconds: f64) -> f64 {
    Arithmetic::Paper.round(seconds, Rounding::Nearest, 9)
}

pub(super) fn text(seconds: f64, typing: Typing) -> String {
    let (mut rest, mut parts) = (tidy(seconds.abs()), Vec::new());
    // Play time is counted in hours, however many.
    for (size, names) in &UNITS[1..3] {
        let count = (rest / size).floor();
        parts.extend((count > 0.0).then(|| format!("{}{}", typing.text(count, false), names[0])));
        rest = tidy(rest % size);
    }
    if rest > 0.0 || parts.is_empty() {
        parts.push(format!("{}s", typing.text(rest, false)));
    }
    format!("{}{}", if seconds < 0.0 { "-" } else { "" }, parts.join(" "))
}
