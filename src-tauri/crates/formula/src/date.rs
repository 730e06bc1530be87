//! In a formula a date is a count of days, the same that spreadsheets use, so dates can be subtracted.
//! A time of day is the fraction.

use chrono::format::{Parsed, StrftimeItems};
use chrono::{Datelike, NaiveDate, NaiveTime};

/// 1899-12-30, counted from the start of year 1.
const DAY_ZERO: i32 = 693_594;

/// Spellings that have one meaning. `%bt` is for "Sept".
#[rustfmt::skip]
const UNAMBIGUOUS: &[&str] = &[
    "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y",
    "%d %B %Y", "%d %B, %Y", "%d-%B-%Y", "%B %d, %Y", "%B %d %Y", "%B-%d-%Y",
    "%d %bt %Y", "%d-%bt-%Y", "%bt %d, %Y",
];
const DAY_FIRST: &[&str] = &["%d/%m/%Y", "%d-%m-%Y"];
const MONTH_FIRST: &[&str] = &["%m/%d/%Y", "%m-%d-%Y"];
const TIMES: &[&str] = &["%I:%M:%S %p", "%I:%M %p", "%H:%M:%S%.f", "%H:%M"];
const MILLISECONDS_A_DAY: f64 = 86_400_000.0;

pub fn day_number(year: i32, month: u8, day: u8) -> Option<f64> {
    number_of(NaiveDate::from_ymd_opt(year, month.into(), day.into())?)
}

fn number_of(date: NaiveDate) -> Option<f64> {
    (1..=9999).contains(&date.year()).then(|| f64::from(date.num_days_from_ce() - DAY_ZERO))
}

/// The days that follow from what stands after a date: nothing, or a time. One with an offset is moved to UTC.
fn time_of(rest: &str) -> Option<f64> {
    if rest.is_empty() {
        return Some(0.0);
    }
    let text = rest.strip_prefix([' ', 'T'])?;
    let (time, zone) = TIMES.iter().find_map(|format| NaiveTime::parse_and_remainder(text, format).ok())?;
    let mut parsed = Parsed::new();
    if !matches!(zone.trim(), "" | "UTC") {
        chrono::format::parse(&mut parsed, zone, StrftimeItems::new("%#z")).ok()?;
    }
    let milliseconds =
        (time - NaiveTime::MIN).num_milliseconds() - 1000 * i64::from(parsed.offset().unwrap_or(0));
    Some(milliseconds as f64 / MILLISECONDS_A_DAY)
}

/// Reads the stored form, `2026-03-01` or `2026-03-01 10:30:00`.
pub fn parse(text: &str) -> Option<f64> {
    let (day, rest) = text.split_at(text.find([' ', 'T']).unwrap_or(text.len()));
    Some(number_of(day.parse().ok().filter(|_| day.find('-') == Some(4))?)? + time_of(rest.trim_end())?)
}

/// Reads a date as people write it, with or without a time. `day_first` settles `01/02/2026`.
pub fn read(text: &str, day_first: bool) -> Option<f64> {
    let ordered = if day_first { DAY_FIRST } else { MONTH_FIRST };
    ordered.iter().chain(UNAMBIGUOUS).find_map(|format| {
        let (date, rest) = NaiveDate::parse_and_remainder(text.trim(), format).ok()?;
        // With a short year, `1-2-3` would be a date.
        Some(number_of(date).filter(|_| date.year() >= 1000)? + time_of(rest)?)
    })
}

/// As `read`, if the order of day and month makes no difference or only one order gives a date.
pub fn read_unambiguous(text: &str) -> Option<f64> {
    match (read(text, true), read(text, false)) {
        (Some(one), Some(other)) if one != other => None,
        (one, other) => one.or(other),
    }
}

/// Writes `2026-03-01`.
pub fn text(day_number: f64) -> Option<String> {
    let date = NaiveDate::from_num_days_from_ce_opt((day_number.floor() as i32).checked_add(DAY_ZERO)?)?;
    number_of(date).map(|_| date.to_string())
}

/// As `text`, with the time of day unless it is midnight: `2026-03-01 10:30:00`.
pub fn text_with_time(day_number: f64) -> Option<String> {
    let milliseconds = (day_number * MILLISECONDS_A_DAY).round();
    let day = text(milliseconds.div_euclid(MILLISECONDS_A_DAY))?;
    let rest = milliseconds.rem_euclid(MILLISECONDS_A_DAY) as u32;
    let time = NaiveTime::from_num_seconds_from_midnight_opt(rest / 1000, rest % 1000 * 1_000_000)?;
    Some(if rest == 0 { day } else { format!("{day} {time}") })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_of_day_is_the_fraction() {
        let spellings = "2026-09-15T18:00:00Z|2026-09-15 18:00|2026-09-15T18:00:00.000|9/15/2026 6:00 PM|\
            2026-09-16T03:00:00+09:00|2026-09-15 15:00:00-03|2026-09-15 18:00:00 UTC";
        for spelling in spellings.split('|') {
            assert_eq!(read_unambiguous(spelling), Some(46_280.75), "{spelling}");
        }
        for stored in ["2026-09-15 18:00:00", "2026-09-15 23:59:59.999", "1850-01-02 03:04:05", "2026-09-15"]
        {
            assert_eq!(parse(stored).and_then(text_with_time).as_deref(), Some(stored));
        }
    }

    #[test]
    fn a_date_is_the_day_that_a_spreadsheet_counts_however_it_is_spelled() {
        let spellings = "2026-09-15|2026/9/15|15.9.2026|15/09/2026|9/15/2026|15 Sep 2026|15-Sept-2026|\
            September 15, 2026|2026-09-15T00:00:00Z|15/09/2026 00:00";
        for spelling in spellings.split('|') {
            assert_eq!(read_unambiguous(spelling), Some(46_280.0), "{spelling}");
        }
        assert_eq!((text(46_280.0).as_deref(), parse("2026-09-15")), (Some("2026-09-15"), Some(46_280.0)));
        for other in
            ["01/02/2026", "1-2-3", "1.2.3", "15/09/26", "March 2026", "2026-09-15 25:30", "2026-02-30"]
        {
            assert_eq!(read_unambiguous(other), None, "{other}");
        }
    }
}
