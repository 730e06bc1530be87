//! In a formula a date is a count of days, the same that spreadsheets use, so dates can be subtracted.

use time::{Date, Month};

/// The Julian day of 1899-12-30.
const DAY_ZERO: i32 = 2_415_019;

pub fn day_number(year: i32, month: u8, day: u8) -> Option<f64> {
    let date =
        Date::from_calendar_date(year, Month::try_from(month).ok()?, day).ok().filter(|_| year >= 1)?;
    Some(f64::from(date.to_julian_day() - DAY_ZERO))
}

/// Reads `2026-03-01`.
pub fn parse(text: &str) -> Option<f64> {
    let mut parts = text.splitn(3, '-');
    let year = parts.next().filter(|year| year.len() == 4)?.parse().ok()?;
    day_number(year, parts.next()?.parse().ok()?, parts.next()?.parse().ok()?)
}

/// Writes `2026-03-01`.
pub fn text(day_number: f64) -> Option<String> {
    let date = Date::from_julian_day((day_number.floor() as i32).checked_add(DAY_ZERO)?).ok()?;
    (date.year() >= 1).then(|| format!("{:04}-{:02}-{:02}", date.year(), u8::from(date.month()), date.day()))
}
