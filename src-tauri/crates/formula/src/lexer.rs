//! Text to tokens. It never fails: what it cannot read is a token that the parser refuses.

use arcstr::ArcStr;

use crate::error::Fault;
use crate::syntax::{Comparison, Operator};
use crate::{Span, limits, name};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Number,
    Text(ArcStr),
    Name(ArcStr),
    Keyword(Keyword),
    Operator(Operator),
    Comparison(Comparison),
    /// A single `=`: a step, or a comparison in a spreadsheet's habit.
    Equals,
    Percent,
    Dot,
    Range,
    Comma,
    Open(char),
    Close(char),
    Comment,
    Newline,
    Invalid(Fault),
    End,
}

/// A closed list: a new keyword would break the projects that use it as a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    And,
    Or,
    Not,
    If,
    For,
    In,
    True,
    False,
    This,
    Project,
}

impl Keyword {
    pub fn parse(word: &str) -> Option<Self> {
        Some(match word.to_ascii_lowercase().as_str() {
            "and" => Self::And,
            "or" => Self::Or,
            "not" => Self::Not,
            "if" => Self::If,
            "for" => Self::For,
            "in" => Self::In,
            "true" => Self::True,
            "false" => Self::False,
            "this" => Self::This,
            "project" => Self::Project,
            _ => return None,
        })
    }
}

/// Longer signs come first. The typographic ones are what pasting from a design document brings.
const SIGNS: &[(&str, Kind)] = &[
    ("..", Kind::Range),
    ("==", Kind::Comparison(Comparison::Equal)),
    ("!=", Kind::Comparison(Comparison::Unequal)),
    ("<>", Kind::Comparison(Comparison::Unequal)),
    ("≠", Kind::Comparison(Comparison::Unequal)),
    ("<=", Kind::Comparison(Comparison::AtMost)),
    ("≤", Kind::Comparison(Comparison::AtMost)),
    (">=", Kind::Comparison(Comparison::AtLeast)),
    ("≥", Kind::Comparison(Comparison::AtLeast)),
    ("<", Kind::Comparison(Comparison::Less)),
    (">", Kind::Comparison(Comparison::Greater)),
    ("=", Kind::Equals),
    ("+", Kind::Operator(Operator::Add)),
    ("-", Kind::Operator(Operator::Subtract)),
    ("−", Kind::Operator(Operator::Subtract)),
    ("**", Kind::Invalid(Fault::Misuse("Write ^ for a power."))),
    ("*", Kind::Operator(Operator::Multiply)),
    ("×", Kind::Operator(Operator::Multiply)),
    ("/", Kind::Operator(Operator::Divide)),
    ("÷", Kind::Operator(Operator::Divide)),
    ("^", Kind::Operator(Operator::Power)),
    ("%", Kind::Percent),
    (".", Kind::Dot),
    (",", Kind::Comma),
    (";", Kind::Comma),
    ("(", Kind::Open('(')),
    ("[", Kind::Open('[')),
    (")", Kind::Close(')')),
    ("]", Kind::Close(']')),
    ("\n", Kind::Newline),
];

pub(crate) fn tokenize(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        if first != '\n' && first.is_whitespace() {
            at += first.len_utf8();
            continue;
        }
        let after_dot = tokens.last().is_some_and(|token| token.kind == Kind::Dot);
        let (kind, length) = next_token(&text[at..], first, after_dot);
        tokens.push(Token { kind, span: Span::new(at, at + length) });
        at += length;
    }
    tokens
}

/// How many items the brackets at the start of `tokens` hold; 1 if there are no brackets.
pub(crate) fn count_arguments(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let inside = tokens.iter().map_while(|token| {
        depth +=
            i32::from(matches!(token.kind, Kind::Open(_))) - i32::from(matches!(token.kind, Kind::Close(_)));
        // What is nested deeper will be refused, and going on would make a run of open brackets quadratic.
        (1..=limits::NESTING as i32).contains(&depth).then_some(depth == 1 && token.kind == Kind::Comma)
    });
    1 + inside.filter(|is_separator| *is_separator).count()
}

fn next_token(rest: &str, first: char, after_dot: bool) -> (Kind, usize) {
    if let Some(length) = number_length(rest) {
        return (Kind::Number, length);
    }
    match first {
        '#' => (Kind::Comment, rest.find('\n').unwrap_or(rest.len())),
        '"' => quoted(rest, first, |text| Kind::Text(text.into())),
        '`' => quoted(rest, first, |text| Kind::Name(name::normalize(&text).into())),
        _ if name::starts_word(first) => {
            let word = &rest[..rest.find(|c| !name::continues_word(c)).unwrap_or(rest.len())];
            let keyword = Keyword::parse(word).filter(|_| !after_dot);
            (keyword.map_or_else(|| Kind::Name(name::normalize(word).into()), Kind::Keyword), word.len())
        }
        _ => match SIGNS.iter().find(|(sign, _)| rest.starts_with(sign)) {
            Some((sign, kind)) => (kind.clone(), sign.len()),
            None => (Kind::Invalid(Fault::Character(first)), first.len_utf8()),
        },
    }
}

fn number_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let digits_end =
        |from: usize| from + bytes.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = digits_end(0);
    // In `1..5` the dots are a range.
    let is_point = bytes.get(end) == Some(&b'.') && bytes.get(end + 1) != Some(&b'.');
    if is_point && (end > 0 || digits_end(1) > 1) {
        end = digits_end(end + 1);
    }
    if end > 0 && matches!(bytes.get(end), Some(b'e' | b'E')) {
        let exponent = end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'+' | b'-')));
        if digits_end(exponent) > exponent {
            end = digits_end(exponent);
        }
    }
    (end > 0).then_some(end)
}

/// As in spreadsheets, a doubled quote stands for one.
fn quoted(rest: &str, quote: char, kind: impl FnOnce(String) -> Kind) -> (Kind, usize) {
    let mut content = String::new();
    let mut characters = rest.char_indices().skip(1).peekable();
    while let Some((at, c)) = characters.next() {
        if c == '\n' {
            return (Kind::Invalid(Fault::Unclosed(quote)), at);
        }
        if c == quote && characters.next_if(|(_, next)| *next == quote).is_none() {
            return (kind(content), at + 1);
        }
        content.push(c);
    }
    (Kind::Invalid(Fault::Unclosed(quote)), rest.len())
}
