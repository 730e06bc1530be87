//! Lists, names and quotations in a sentence.

use crate::grouped;

/// How many items a list names when it has a sentence to itself.
pub const MOST_NAMED: usize = 12;
const EXCERPT_LENGTH: usize = 40;

/// "a", "a and b", "a, b and c", "a, b, c and 4 more".
pub fn listed(items: &[impl AsRef<str>], most: usize) -> String {
    listed_of(items, most, items.len())
}

/// As `listed`, where the items are only the first of `count`.
pub fn listed_of(items: &[impl AsRef<str>], most: usize, count: usize) -> String {
    let items: Vec<String> =
        items.iter().take(most).map(|it| it.as_ref().replace(char::is_control, " ")).collect();
    match &items[..] {
        [] => String::new(),
        _ if count > items.len() => format!("{} and {} more", items.join(", "), grouped(count - items.len())),
        [only] => only.clone(),
        [first @ .., last] => format!("{} and {last}", first.join(", ")),
    }
}

/// `crit_damage` reads "Crit damage".
pub fn title(name: &str) -> String {
    capitalized(&spaced(name))
}

/// `hp_lost` reads "HP lost": a short word with no vowel is an abbreviation.
pub fn spaced(name: &str) -> String {
    let is_short = |word: &str| {
        (2..=3).contains(&word.len())
            && word.chars().all(|it| it.is_ascii_lowercase() && !"aeiouy".contains(it))
    };
    let words = name
        .trim()
        .split(['_', ' '])
        .map(|word| if is_short(word) { word.to_uppercase() } else { word.to_owned() });
    words.collect::<Vec<_>>().join(" ")
}

pub fn capitalized(text: &str) -> String {
    // A file's name keeps its case.
    if text.contains('.') {
        return text.to_owned();
    }
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn shorten(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// The start of a text, on one line and in quotes.
pub fn excerpt(text: &str) -> String {
    format!("\"{}\"", shorten(text, EXCERPT_LENGTH).replace(char::is_control, " "))
}
