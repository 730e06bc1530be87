//! The classes, fields and enums of a C# file.

use super::{Class, Member, built_in, enumeration};
use crate::formats::assets::tree::Kind;

const MODIFIERS: [&str; 12] = [
    "public",
    "private",
    "protected",
    "internal",
    "static",
    "readonly",
    "const",
    "new",
    "virtual",
    "override",
    "required",
    "volatile",
];

/// Words, strings and single signs, without comments and directives.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.trim_start().chars().next() {
        text = text.trim_start();
        let until =
            |end: &str, from: usize| text[from..].find(end).map_or(text.len(), |at| from + at + end.len());
        let is_word = |c: char| c.is_alphanumeric() || "_.".contains(c);
        let (length, is_kept) = match first {
            _ if first == '#' || text.starts_with("//") => (until("\n", 0), false),
            _ if text.starts_with("/*") => (until("*/", 2), false),
            _ if text.starts_with("@\"") => (until("\"", 2), true),
            '"' | '\'' => {
                let mut is_escaped = false;
                let closes = |c: char| {
                    let was_escaped = is_escaped;
                    is_escaped = c == '\\' && !was_escaped;
                    !was_escaped && (c == first || c == '\n')
                };
                (text[1..].find(closes).map_or(text.len(), |at| at + 2), true)
            }
            _ if is_word(first) => (text.find(|c| !is_word(c)).unwrap_or(text.len()), true),
            _ => (first.len_utf8(), true),
        };
        tokens.extend(is_kept.then_some(&text[..length]));
        text = &text[length..];
    }
    tokens
}

/// Takes the tokens up to the bracket that closes one that was just opened.
fn block<'a>(tokens: &mut impl Iterator<Item = &'a str>, open: &str, close: &str) -> Vec<&'a str> {
    let mut depth = 1;
    let is_inside = |token: &&str| {
        depth += i32::from(*token == open) - i32::from(*token == close);
        depth > 0
    };
    tokens.take_while(is_inside).collect()
}

pub(super) fn classes(text: &str) -> Vec<Class> {
    let (mut classes, mut open) = (Vec::<Class>::new(), Vec::<Option<usize>>::new());
    let (mut tokens, mut head, mut attributes) =
        (tokens(text).into_iter().peekable(), Vec::new(), Vec::new());
    while let Some(token) = tokens.next() {
        let owner = open.last().copied().flatten();
        let keyword = || head.iter().position(|it| ["class", "struct", "enum", "namespace"].contains(it));
        let mut found = Vec::new();
        match token {
            "[" if head.is_empty() => {
                attributes.extend(block(&mut tokens, "[", "]"));
                continue;
            }
            "}" => drop(open.pop()),
            ";" => found = fields(&head),
            "{" => match keyword().filter(|_| !head.contains(&"(")).map(|at| &head[at..]) {
                Some(["namespace", ..]) => open.push(None),
                Some(["enum", name, rest @ ..]) => {
                    let width = if let Some(Kind::Whole(width)) = rest.last().map(|it| built_in(it)) {
                        width
                    } else {
                        4
                    };
                    classes.push(enumeration(name, labels(block(&mut tokens, "{", "}")).split(','), width));
                }
                Some([_, name, rest @ ..]) => {
                    let base = rest.iter().skip_while(|it| **it != ":").nth(1).copied().unwrap_or_default();
                    open.push(Some(classes.len()));
                    classes.push(Class {
                        name: (*name).to_owned(),
                        base: base.to_owned(),
                        ..Class::default()
                    });
                }
                _ => {
                    let body = block(&mut tokens, "{", "}");
                    // A property's default follows its block, and a field's may have one inside it.
                    if tokens.peek() == Some(&"=") || (head.contains(&"=") && tokens.peek() == Some(&";")) {
                        head.extend(head.contains(&"=").then_some("{"));
                        continue;
                    }
                    found = if body.contains(&"get") { fields(&head) } else { Vec::new() };
                }
            },
            _ => {
                head.push(token);
                continue;
            }
        }
        if let Some(owner) = owner {
            let is_exported = attributes.contains(&"Export");
            let former = attributes.windows(3).filter(|it| it[0].ends_with("FormerlySerializedAs"));
            let former: Vec<String> = former.map(|it| it[2].trim_matches('"').to_owned()).collect();
            let member = |it| Member { is_exported, former_names: former.clone(), ..it };
            classes[owner].members.extend(found.into_iter().map(member));
        }
        (head, attributes) = (Vec::new(), Vec::new());
    }
    classes
}

/// The body of an enum, without the attributes of its labels.
fn labels(body: Vec<&str>) -> String {
    let (mut tokens, mut text) = (body.into_iter(), String::new());
    while let Some(token) = tokens.next() {
        if token == "[" { drop(block(&mut tokens, "[", "]")) } else { text += token }
    }
    text
}

/// From a declaration such as `public int min = 1, max = 5`.
fn fields(head: &[&str]) -> Vec<Member> {
    let head = &head[head.iter().take_while(|it| MODIFIERS.contains(it)).count()..];
    let mut depth = 0;
    let mut parts = head.split(|token| {
        depth += i32::from(["<", "(", "["].contains(token)) - i32::from([">", ")", "]"].contains(token));
        *token == "," && depth == 0
    });
    let split = |part: &[&str]| {
        let at = part.iter().position(|it| *it == "=").unwrap_or(part.len());
        let (name, type_name) = part[..at].split_last().filter(|_| !part[..at].contains(&"("))?;
        let default = part.get(at + 1..).map(<[&str]>::concat);
        Some(Member { name: (*name).to_owned(), type_name: type_name.concat(), default, ..Member::default() })
    };
    let Some(first) = parts.next().and_then(split) else { return Vec::new() };
    let others: Vec<Member> =
        parts.filter_map(split).map(|it| Member { type_name: first.type_name.clone(), ..it }).collect();
    [first].into_iter().chain(others).collect()
}
