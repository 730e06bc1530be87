use prumo_formula::date;

/// The stored form of `2026-03-01`, `2026/3/1` or `1.3.2026`. With slashes, the day must be told by its size.
pub(super) fn read(text: &str) -> Option<String> {
    let text = text.trim();
    let parts: Vec<&str> = text.split(['-', '/', '.']).map(str::trim).collect();
    let [first, middle, last] = parts[..] else { return None };
    let (year, month, day) = match (first.len(), last.len(), first.parse::<u8>(), middle.parse::<u8>().ok()?)
    {
        (4, _, _, month) => (first, month, last.parse().ok()?),
        (_, 4, Ok(day), month) if text.contains('.') || day > 12 || day == month => (last, month, day),
        (_, 4, Ok(month), day) if day > 12 => (last, month, day),
        _ => return None,
    };
    date::text(date::day_number(year.parse().ok()?, month, day)?)
}
