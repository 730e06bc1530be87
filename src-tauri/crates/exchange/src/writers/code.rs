//! What generated code has in common. A designer's text gets into it only as a literal or a mended name.

use prumo_model::Json;

use crate::export::FormatOption;

pub(super) const NOTICE: &str = "Written by Prumo. The next export overwrites any change made here.";

pub(super) const RELOADING: FormatOption = FormatOption {
    label: "The game",
    choices: &[("once", "Loads it once"), ("reloading", "Reloads it as it runs")],
};

/// Whether the start of a file says that an export wrote it.
pub fn has_notice(start: &[u8]) -> bool {
    String::from_utf8_lossy(start).lines().take(3).any(|line| line.contains(NOTICE))
}

/// The letters that every compiler here takes in a name, however old its Unicode tables are.
pub(super) fn is_letter(c: char) -> bool {
    let is_known = matches!(c,
        'A'..='z' | 'À'..='ſ' | 'Α'..='ω' | 'Ѐ'..='џ' | 'ぁ'..='ゔ' | 'ァ'..='ヺ' | 'ー' | '一'..='龥' | '가'..='힣');
    c == '_' || (is_known && c.is_alphabetic())
}

pub(super) fn is_name_part(c: char) -> bool {
    is_letter(c) || c.is_ascii_digit()
}

/// `max_hp` as `MaxHp`.
pub(super) fn pascal_case(name: &str) -> String {
    let capitalized = |word: &str| {
        let mut letters = word.chars();
        letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect::<String>()
    };
    name.split(|c: char| c == '_' || !is_name_part(c)).map(capitalized).collect()
}

/// In double quotes, with `escape` for what would end a line or hide in an editor.
pub(super) fn string(text: &str, escape: fn(u32) -> String) -> String {
    let mut out = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\n' => out += "\\n",
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' => out += &escape(c.into()),
            _ if c.is_control() => out += &escape(c.into()),
            _ => out.push(c),
        }
    }
    out + "\""
}

/// How a language writes data.
pub(super) struct Syntax {
    pub null: &'static str,
    pub list: [&'static str; 2],
    pub string: fn(&str) -> String,
    /// A field's name, and the sign that follows it.
    pub key: fn(&str) -> String,
}

impl Syntax {
    /// Takes a line for each member, down to `levels` deep.
    pub fn literal(&self, value: &Json, levels: usize, indent: &str) -> String {
        let inner = format!("{indent}  ");
        let member = |value| self.literal(value, levels.saturating_sub(1), &inner);
        let (brackets, members): (_, Vec<String>) = match value {
            Json::Null => return self.null.to_owned(),
            Json::String(text) => return (self.string)(text),
            Json::Bool(_) | Json::Number(_) => return value.to_string(),
            Json::Array(items) => (self.list, items.iter().map(member).collect()),
            Json::Object(fields) => {
                (["{", "}"], fields.iter().map(|(name, it)| (self.key)(name) + &member(it)).collect())
            }
        };
        enclosed(brackets, &members, levels, indent)
    }
}

/// On one line if `levels` is 0, and otherwise on a line each.
pub(super) fn enclosed([open, close]: [&str; 2], members: &[String], levels: usize, indent: &str) -> String {
    match levels {
        _ if members.is_empty() => format!("{open}{close}"),
        0 if open == "{" => format!("{{ {} }}", members.join(", ")),
        0 => format!("{open}{}{close}", members.join(", ")),
        _ => format!("{open}\n{indent}  {},\n{indent}{close}", members.join(&format!(",\n{indent}  "))),
    }
}
