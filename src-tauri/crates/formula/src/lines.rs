//! Decides which line breaks end a step.

use crate::lexer::{Keyword, Kind, Token, count_arguments};
use crate::syntax::Operator;

pub(crate) fn starts_step(tokens: &[Token]) -> bool {
    matches!(tokens, [Token { kind: Kind::Name(_), .. }, Token { kind: Kind::Equals, .. }, ..])
}

/// Drops comments, and the line breaks that do not end a step.
pub(crate) fn join_lines(mut tokens: Vec<Token>) -> Vec<Token> {
    let is_infix = |kind: &Kind| {
        use Keyword::{And, Or};
        matches!(kind, Kind::Operator(_) | Kind::Comparison(_) | Kind::Range | Kind::Keyword(And | Or))
    };
    tokens.retain(|token| token.kind != Kind::Comment);
    tokens.dedup_by(|a, b| a.kind == Kind::Newline && b.kind == Kind::Newline);
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut open = 0;
    for (at, token) in tokens.iter().enumerate() {
        match (&token.kind, kept.last(), tokens.get(at + 1)) {
            (Kind::Open(_), ..) => open += 1,
            (Kind::Close(_), ..) => open -= 1,
            (Kind::Newline, Some(before), Some(after)) => {
                let unfinished = open > 0 || is_infix(&before.kind) || before.kind == Kind::Equals;
                let carries_on = is_infix(&after.kind) && !starts_value(&tokens[at + 1..]);
                if (unfinished || carries_on) && !starts_step(&tokens[at + 1..]) {
                    continue;
                }
            }
            (Kind::Newline, ..) => continue,
            _ => {}
        }
        kept.push(token.clone());
    }
    kept
}

/// A minus sign can begin a line of its own, and so can a spreadsheet's `AND(a, b)`.
fn starts_value(tokens: &[Token]) -> bool {
    match tokens {
        [Token { kind: Kind::Keyword(_), .. }, rest @ ..] => count_arguments(rest) > 1,
        [first, ..] => first.kind == Kind::Operator(Operator::Subtract),
        [] => false,
    }
}
