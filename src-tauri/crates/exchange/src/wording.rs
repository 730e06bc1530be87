//! Pieces of messages.

const EXCERPT_LENGTH: usize = 40;

/// The start of a text, on one line and in quotes.
pub(crate) fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(EXCERPT_LENGTH).collect();
    let more = if start.len() < text.len() { "…" } else { "" };
    format!("\"{}{more}\"", start.replace(char::is_control, " "))
}

/// `1 row`, `1,200 rows`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub(crate) fn grouped(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// `a, b and c`, with a count in place of the end of a long list.
pub(crate) fn listed(items: &[impl AsRef<str>]) -> String {
    const MOST: usize = 12;
    let mut items: Vec<String> = items.iter().map(|it| it.as_ref().replace(char::is_control, " ")).collect();
    if items.len() > MOST {
        let more = format!("{} more", items.drain(MOST - 1..).count());
        items.push(more);
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

pub(crate) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
