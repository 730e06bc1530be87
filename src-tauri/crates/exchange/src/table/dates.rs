//! Dates, whose order of day and month is settled for a whole column.

use prumo_formula::date;

use super::columns::Incoming;

/// The stored form of `2026-03-01`, `2026/3/1`, `1.3.2026` or `3/1/2026`, with or without a time of midnight.
pub(super) fn read(text: &str, day_first: bool) -> Option<String> {
    in_figures(text, day_first).or_else(|| in_words(text))
}

/// `15 Mar 2026`, `15-Mar-2026` or `March 15, 2026`.
fn in_words(text: &str) -> Option<String> {
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    let mut words = text.split([' ', '-', ',']).filter(|word| !word.is_empty());
    let (first, second, year) = (words.next()?, words.next()?, words.next().filter(|it| it.len() == 4)?);
    let (day, month) = if first.starts_with(char::is_alphabetic) { (second, first) } else { (first, second) };
    let month = Some(month.to_lowercase()).filter(|it| it.len() >= 3 && words.next().is_none())?;
    let month = MONTHS.split(' ').position(|it| it.starts_with(&month))?;
    date::text(date::day_number(year.parse().ok()?, month as u8 + 1, day.parse().ok()?)?)
}

fn in_figures(text: &str, day_first: bool) -> Option<String> {
    let (text, time) = text.trim().split_once([' ', 'T']).unwrap_or((text.trim(), ""));
    let mut parts = text.split(['-', '/', '.']);
    let (first, middle, last) = (parts.next()?, parts.next()?, parts.next()?);
    let (year, month, day) = match (first.len(), last.len()) {
        _ if parts.next().is_some() || time.contains(|c| !"0:.Z".contains(c)) => return None,
        (4, _) => (first, middle, last),
        (_, 4) if day_first || text.contains('.') => (last, middle, first),
        (_, 4) => (last, first, middle),
        _ => return None,
    };
    date::text(date::day_number(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?)?)
}

pub(super) enum Order<'a> {
    DayFirst(bool),
    /// With a cell that could be either, and its line.
    Unsettled(usize, &'a str),
    NotDates,
}

pub(super) fn order<'a>(column: &Incoming<'a>, chosen: Option<bool>) -> Order<'a> {
    let fits = |day_first| column.values().all(|(_, cell)| read(&cell.text, day_first).is_some());
    match (fits(true), fits(false), chosen) {
        (false, false, _) => Order::NotDates,
        (true, true, Some(chosen)) => Order::DayFirst(chosen),
        (true, true, None) => (column.values())
            .find(|(_, cell)| read(&cell.text, true) != read(&cell.text, false))
            .map_or(Order::DayFirst(true), |(line, cell)| Order::Unsettled(line, &cell.text)),
        (day_first, ..) => Order::DayFirst(day_first),
    }
}
