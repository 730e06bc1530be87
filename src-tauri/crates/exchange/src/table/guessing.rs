//! The type of a new column: the first that all of its values suggest, and otherwise text.

use prumo_formula::{Roll, decimal_text};
use prumo_model::{ColumnType, DecimalMark, Entry, Typing};
use prumo_words::excerpt;

use super::columns::{Incoming, letters};
use super::dates::{self, Order};
use super::keys::is_identifier;
use super::lists;
use super::suffixes::Suffixes;
use crate::Notes;
use crate::grid::significant_digits;
use crate::sheet::{Cell, Form};

const LARGEST_EXACT: u128 = 1 << 53;

/// Whether this is a whole number with more digits than a double holds.
pub(crate) fn is_too_long(text: &str) -> bool {
    text.len() > 15
        && text.trim_start_matches(['-', '+']).parse::<u128>().is_ok_and(|whole| whole > LARGEST_EXACT)
        && significant_digits(text) > 15
}

fn is_padded(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])
}

/// Digits that a number would not keep as they are: `007`, `12E3` or a long run of them.
pub fn looks_like_code(text: &str) -> bool {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_serial = || text.split_once('E').is_some_and(|(a, b)| a.len() > 1 && is_digits(a) && is_digits(b));
    is_padded(text) || is_serial() || is_too_long(text)
}

fn number(cell: &Cell<'_>, mark: DecimalMark) -> Option<f64> {
    let is_code = cell.form == Form::Typed && looks_like_code(cell.text.trim());
    if is_code || cell.is_text() { None } else { cell.number(mark) }
}

/// The two whole numbers of `1/4`.
pub(super) fn fraction(text: &str) -> Option<(u32, u32)> {
    let (above, below) = text.split_once('/')?;
    Some((above.trim().parse().ok()?, below.trim().parse().ok().filter(|it| *it > 0)?))
}

/// `3/2` and `2/6` are likelier attack and health, or two choices, than a number.
fn is_plain_fraction(cell: &Cell<'_>) -> bool {
    let is_lowest = |(mut a, mut b): (u32, u32)| {
        while b > 0 {
            (a, b) = (b, a % b);
        }
        a == 1
    };
    let is_plain =
        |(above, below)| above < below && (is_lowest((above, below)) || [100, 1000, 10_000].contains(&below));
    !cell.is_text() && !is_padded(&cell.text) && fraction(&cell.text).is_some_and(is_plain)
}

/// A bare 5 among percentages may mean 5% or 500%.
pub(super) fn is_share(cell: &Cell<'_>, number: f64) -> bool {
    cell.is_percent() || number.abs() <= 1.0
}

/// `10m` may be metres, `2h` two-handed and `1:30` odds: it takes a surer cell, or a heading that speaks of time.
pub(super) fn is_durations(column: &Incoming<'_>, mark: DecimalMark) -> bool {
    let is_duration = |cell: &Cell<'_>| {
        let has_unit =
            cell.text.ends_with(char::is_alphabetic) || cell.text.contains(':') || cell.text == "0";
        has_unit && matches!(ColumnType::Duration.read(&cell.text, Typing::Person(mark)), Entry::Number(_))
    };
    let is_sure = |cell: &Cell<'_>| {
        let letters = cell.text.chars().filter(|c| c.is_alphabetic()).count();
        letters > 1 || cell.text.ends_with('s') || cell.text.matches(':').count() == 2
    };
    let is_of_time =
        || ["time", "duration", "cooldown", "delay"].iter().any(|it| letters(&column.heading).contains(it));
    let is_time = |cell: &Cell<'_>| cell.form == Form::Time;
    column.values().all(|(_, cell)| is_time(cell) || (!cell.is_text() && is_duration(cell)))
        && column
            .values()
            .any(|(_, cell)| is_time(cell) || is_sure(cell) || (cell.text != "0" && is_of_time()))
}

pub(super) fn guess(
    column: &Incoming<'_>,
    mark: DecimalMark,
    day_first: Option<bool>,
    notes: &mut Notes,
) -> ColumnType {
    let all = |holds: &dyn Fn(&Cell<'_>) -> bool| column.values().all(|(_, cell)| holds(cell));
    let find = |holds: &dyn Fn(&Cell<'_>) -> bool| {
        let (line, cell) = column.values().find(|(_, cell)| holds(cell))?;
        Some(format!("{} on {}", excerpt(&cell.text), column.at(line)))
    };
    let is_number = |cell: &Cell<'_>| number(cell, mark).is_some();
    // An identifier is a number only if it would be written back as it was typed.
    let is_as_typed =
        |cell: &Cell<'_>| number(cell, mark).is_some_and(|it| decimal_text(it) == cell.text.trim());
    if column.values().next().is_none() || (is_identifier(&column.heading) && !all(&is_as_typed)) {
        return ColumnType::Text;
    }
    let title = column.title();
    let retyping = |wanted: ColumnType| format!("--type {}={}", column.name, wanted.name());
    if lists::are_stages(column) {
        let found = find(&|cell| cell.text.contains('.') && cell.text.ends_with('0')).unwrap_or_default();
        let note = format!(
            "{title} is kept as text, as {found} looks like a stage or version. You can make it a number."
        );
        notes.offer(&retyping(ColumnType::Number), note);
        return ColumnType::Text;
    }
    if lists::are_lists(column, mark) {
        let found = find(&|cell| cell.text.contains([',', ';', '|'])).unwrap_or_default();
        notes.offer(
            &retyping(ColumnType::Text),
            format!("{title} holds lists, such as {found}. You can choose another type."),
        );
        return ColumnType::List;
    }
    if is_durations(column, mark) {
        let found = find(&|it| it.form != Form::Time && it.text != "0").map(|it| format!(", such as {it}"));
        notes.push(format!("{title} has durations{}, which count in seconds.", found.unwrap_or_default()));
        return ColumnType::Duration;
    }
    let suffixes = Suffixes::of(column);
    if all(&|cell| !cell.is_percent() && (is_number(cell) || suffixes.number(cell, mark).is_some())) {
        if lists::could_be_pairs(column) {
            let found = find(&|cell| cell.text.contains(',')).unwrap_or_default();
            notes.offer(
                &retyping(ColumnType::List),
                format!("{title}: {found} was read as one number. You can make it a list."),
            );
        }
        return ColumnType::Number;
    }
    if all(&|cell| is_number(cell) || is_plain_fraction(cell)) {
        notes.extend(
            find(&is_plain_fraction)
                .map(|it| format!("{title} has fractions, such as {it}, which were read as numbers.")),
        );
        if find(&|cell| cell.is_percent()).is_none() {
            return ColumnType::Number;
        }
        let plain = find(&|cell| !cell.is_percent() && cell.text.trim() != "0");
        notes.extend(plain.map(|it| {
            format!("{title} mixes percentages with plain numbers, such as {it}. Among them, 1 is 100%.")
        }));
        // Otherwise it is such as a bonus that is either 15% or a flat 20.
        let are_shares = all(&|cell| number(cell, mark).is_none_or(|it| is_share(cell, it)));
        return if are_shares { ColumnType::Percent } else { ColumnType::Number };
    }
    let is_truth = |cell: &Cell<'_>| {
        ["true", "false", "yes", "no"].iter().any(|it| cell.text.trim().eq_ignore_ascii_case(it))
    };
    if all(&|cell| !cell.is_text() && is_truth(cell)) {
        return ColumnType::Boolean;
    }
    match dates::order(column, day_first) {
        Order::DayFirst(_) => return ColumnType::Date,
        Order::Unsettled(line, text) => {
            let (found, line) = (excerpt(text), column.at(line));
            notes.offer("--dates day-first|month-first", format!("{title} is kept as text, as {found} on {line} could have the day or the month first. You can make it a date."));
            return ColumnType::Text;
        }
        Order::NotDates => {}
    }
    let is_roll =
        |cell: &Cell<'_>| !is_padded(&cell.text) && !is_too_long(&cell.text) && cell.text.len() < 40;
    let is_span = |cell: &Cell<'_>| cell.number(mark).is_none() && !cell.text.contains(['e', 'E']);
    let is_range = |cell: &Cell<'_>| {
        let text =
            if mark == DecimalMark::Comma { cell.text.replace(',', ".") } else { cell.text.to_string() };
        is_roll(cell) && !text.split('-').skip(1).any(is_padded) && Roll::range(&text).is_some()
    };
    let shapes = [
        (
            ColumnType::Dice,
            all(&|it| is_roll(it) && Roll::dice(&it.text).is_some())
                && !all(&|it| !it.text.contains(['d', 'D'])),
        ),
        (ColumnType::Range, all(&is_range) && find(&is_span).is_some()),
    ];
    let column_type = shapes.into_iter().find(|(_, fits)| *fits).map_or(ColumnType::Text, |(it, _)| it);
    // Says so where a few cells decided the type against the rest.
    let is_nearly = |cell: &Cell<'_>| {
        let bare = cell.text.trim_matches(['$', '€', '£', '¥', '(', ')']);
        // Such as `5 kg`, `~20`, `x2` or `R$ 5`.
        let start =
            bare.trim_start_matches("R$").trim_start_matches(|c: char| c == 'x' || !c.is_alphanumeric());
        let is_figures = start.starts_with(char::is_numeric);
        Cell::new(bare, cell.form).is_number() || (is_figures && column_type == ColumnType::Text)
    };
    let is_stated = column.declared.is_some_and(ColumnType::is_numeric);
    if is_stated || 2 * column.values().filter(|(_, cell)| is_nearly(cell)).count() >= column.values().count()
    {
        let kept = match column_type {
            ColumnType::Text => "is kept as text",
            ColumnType::Dice => "holds dice",
            _ => "holds ranges",
        };
        notes.extend(find(&|cell| !is_number(cell)).map(|it| format!("{title} {kept}, because of {it}.")));
    }
    column_type
}
