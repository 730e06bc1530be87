//! In a formula a date is a count of days, the same that spreadsheets use, so dates can be subtracted.

use chrono::{Datelike, NaiveDate};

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

pub fn day_number(year: i32, month: u8, day: u8) -> Option<f64> {
    number_of(NaiveDate::from_ymd_opt(year, month.into(), day.into())?)
}

fn number_of(date: NaiveDate) -> Option<f64> {
    (1..=9999).contains(&date.year()).then(|| f64::from(date.num_days_from_ce() - DAY_ZERO))
}

/// Reads the stored form, `2026-03-01`.
pub fn parse(text: &str) -> Option<f64> {
    number_of(text.parse().ok().filter(|_| text.find('-') == Some(4))?)
}

/// Reads a date as people write it, with or without a time of midnight. `day_first` settles `01/02/2026`.
pub fn read(text: &str, day_first: bool) -> Option<f64> {
    let ordered = if day_first { DAY_FIRST } else { MONTH_FIRST };
    ordered.iter().chain(UNAMBIGUOUS).find_map(|format| {
        let (date, rest) = NaiveDate::parse_and_remainder(text.trim(), format).ok()?;
        let is_midnight = |time: &str| time.chars().all(|it| "0:.Z".contains(it));
        let is_whole_day = rest.is_empty() || rest.strip_prefix([' ', 'T']).is_some_and(is_midnight);
        // With a short year, `1-2-3` would be a date.
        number_of(date).filter(|_| is_whole_day && date.year() >= 1000)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_the_day_that_a_spreadsheet_counts_however_it_is_spelled() {
        let spellings = "2026-09-15|2026/9/15|15.9.2026|15/09/2026|9/15/2026|15 Sep 2026|15-Sept-2026|\
            September 15, 2026|2026-09-15T00:00:00Z|15/09/2026 00:00";
        for spelling in spellings.split('|') {
            assert_eq!(read_unambiguous(spelling), Some(46_280.0), "{spelling}");
        }
        assert_eq!((text(46_280.0).as_deref(), parse("2026-09-15")), (Some("2026-09-15"), Some(46_280.0)));
        for other in
            ["01/02/2026", "1-2-3", "1.2.3", "15/09/26", "March 2026", "2026-09-15 10:30", "2026-02-30"]
        {
            assert_eq!(read_unambiguous(other), None, "{other}");
        }
    }
}
