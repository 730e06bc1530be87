//! A list is stored as its items with `, ` between them, and decimal points.

use prumo_formula::{Value, decimal_text, parse_decimal};

use crate::{DecimalMark, Typing};

fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let text = text.trim();
    let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    inside.split(separator).map(str::trim).filter(|item| !item.is_empty())
}

pub(super) fn join(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

/// With a semicolon in it, a list's commas are decimal ones. With neither, pipes part its items.
pub(super) fn read(text: &str, typing: Typing) -> String {
    let item = |item: &str| {
        typing
            .number(item, false)
            .filter(|_| item.contains(','))
            .map_or_else(|| item.to_owned(), decimal_text)
    };
    let separator = [';', ',', '|'].into_iter().find(|it| text.contains(*it));
    join(split(text, separator.unwrap_or(',')).map(item))
}

pub(super) fn text(list: &str, typing: Typing) -> String {
    let is_decimal = |item: &str| item.contains('.') && parse_decimal(item, 0).is_some();
    if typing != Typing::Person(DecimalMark::Comma)
        || list.matches(',').count() == 0
        || !split(list, ',').any(is_decimal)
    {
        return list.to_owned();
    }
    split(list, ',')
        .map(|item| if is_decimal(item) { item.replace('.', ",") } else { item.to_owned() })
        .collect::<Vec<_>>()
        .join("; ")
}

pub(crate) fn items(list: &str) -> Vec<Value> {
    words(list)
        .map(|item| {
            Typing::Script.number(item, false).map_or_else(|| Value::Text(item.into()), Value::Number)
        })
        .collect()
}

pub(crate) fn words(list: &str) -> impl Iterator<Item = &str> {
    split(list, ',')
}

/// The list with its items' new names, if any has one.
pub(crate) fn renamed<'a>(list: &str, new_name: impl Fn(&str) -> Option<&'a str>) -> Option<String> {
    let item = |item: &str| new_name(item).unwrap_or(item).to_owned();
    words(list).any(|item| new_name(item).is_some()).then(|| join(words(list).map(item)))
}
