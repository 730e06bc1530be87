//! Dates, whose order of day and month is settled for a whole column.

use prumo_formula::date::read;

use super::columns::Incoming;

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
