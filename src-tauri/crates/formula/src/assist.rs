//! What an editor needs: colours and completions. They work on unfinished text.

use crate::compile::{Compiler, Wanted};
use crate::lexer::{Keyword, Kind, Token, count_arguments, tokenize};
use crate::span::splice;
use crate::{Context, Names, Offer, OfferKind, Scope, Span, functions};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenClass {
    Number,
    Text,
    Keyword,
    Function,
    Name,
    Operator,
    Comment,
}

fn is_called(tokens: &[Token], at: usize) -> bool {
    tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Open('('))
}

pub fn highlight(text: &str) -> Vec<(Span, TokenClass)> {
    let tokens = tokenize(text);
    let class = |(at, token): (usize, &Token)| {
        let class = match token.kind {
            Kind::Number | Kind::Percent => TokenClass::Number,
            Kind::Text(_) => TokenClass::Text,
            Kind::Name(_) | Kind::Keyword(Keyword::If) if is_called(&tokens, at) => TokenClass::Function,
            Kind::Name(_) => TokenClass::Name,
            Kind::Keyword(_) => TokenClass::Keyword,
            Kind::Comment => TokenClass::Comment,
            Kind::Newline | Kind::Invalid(_) | Kind::End => return None,
            _ => TokenClass::Operator,
        };
        Some((token.span, class))
    };
    tokens.iter().enumerate().filter_map(class).collect()
}

/// Replaces names that follow no dot. `replacement` gets each, with its count of arguments if it is called.
pub fn rename_words(text: &str, replacement: impl Fn(&str, Option<usize>) -> Option<String>) -> String {
    let tokens = tokenize(text);
    let arguments = |at: usize| count_arguments(&tokens[at + 1..]);
    let change = |(at, token): (usize, &Token)| match &token.kind {
        Kind::Name(name) if at == 0 || tokens[at - 1].kind != Kind::Dot => {
            Some((token.span, replacement(name, is_called(&tokens, at).then(|| arguments(at)))?))
        }
        _ => None,
    };
    splice(text, tokens.iter().enumerate().filter_map(change).collect())
}

/// Replaces a text that is the first argument after a dot, as in `duel.uses_of("zap")`. `replacement` gets both words.
pub fn rename_text_arguments(text: &str, replacement: impl Fn(&str, &str) -> Option<String>) -> String {
    let change = |tokens: &[Token]| match tokens.iter().map(|it| &it.kind).collect::<Vec<_>>().as_slice() {
        [Kind::Dot, Kind::Name(method), Kind::Open('('), Kind::Text(argument)] => {
            Some((tokens[3].span, crate::name::quote_text(&replacement(method, argument)?)))
        }
        _ => None,
    };
    splice(text, tokenize(text).windows(4).filter_map(change).collect())
}

/// What can be written at a cursor.
#[derive(Clone, Debug, Default)]
pub struct Offers {
    /// Where the word at the cursor begins.
    pub from: usize,
    pub after_dot: bool,
    pub offers: Vec<Offer>,
}

pub fn offers(text: &str, cursor: usize, context: Context<'_>, names: &dyn Names) -> Offers {
    let tokens = tokenize(text);
    let touched =
        tokens.iter().find(|token| token.span.range().start < cursor && cursor <= token.span.range().end);
    let word = match touched {
        Some(Token { kind: Kind::Name(_) | Kind::Keyword(_), span }) => span.range(),
        Some(Token { kind: Kind::Comment | Kind::Text(_) | Kind::Number | Kind::Invalid(_), .. }) => {
            return Offers { from: cursor, ..Offers::default() };
        }
        _ => cursor..cursor,
    };
    let (before, after) =
        (text.get(..word.start).unwrap_or_default(), text.get(word.end..).unwrap_or_default());
    let after_dot = tokenize(before).last().is_some_and(|token| token.kind == Kind::Dot);

    // A stand-in word makes the text whole. What follows it may declare a loop's name, or may be broken.
    let probe = |text: String| {
        let mut compiler = Compiler::new(context, names);
        compiler.probe = Some(word.start);
        compiler.run(&closed(text));
        compiler.wanted
    };
    let wanted = probe(format!("{before}_ {after}")).or_else(|| probe(format!("{before}_")));
    let offers = match wanted {
        Some(Wanted::In(scope)) => names.offers(scope),
        Some(Wanted::RollMembers) => {
            let offer = |name: &str| Offer::new(name, OfferKind::Setting, "", "");
            crate::Roll::MEMBERS.map(offer).into()
        }
        Some(Wanted::Anything { locals }) => everything(&locals, context, names),
        None if after_dot => Vec::new(),
        None => everything(context.parameters, context, names),
    };
    Offers { from: word.start, after_dot, offers }
}

fn closed(mut text: String) -> String {
    let mut closers = Vec::new();
    for token in tokenize(&text) {
        match token.kind {
            Kind::Open(opener) => closers.push(if opener == '(' { ')' } else { ']' }),
            Kind::Close(_) => drop(closers.pop()),
            _ => {}
        }
    }
    text.extend(closers.iter().rev());
    text
}

fn everything(locals: &[impl AsRef<str>], context: Context<'_>, names: &dyn Names) -> Vec<Offer> {
    let offer = Offer::new;
    let mut offers: Vec<Offer> =
        locals.iter().map(|local| offer(local.as_ref(), OfferKind::Step, String::new(), "")).collect();
    if let Some(table) = context.row_of {
        offers.extend(names.offers(Scope::Columns(table)));
    }
    if let Some(object) = context.settings_of {
        offers.extend(
            names.offers(Scope::Members(object)).into_iter().filter(|o| o.kind == OfferKind::Setting),
        );
    }
    offers.extend(names.offers(Scope::Project));
    offers.extend(functions::functions().map(|function| Offer {
        example: Some(function.example()),
        ..offer(function.name, OfferKind::Function, format!("({})", function.parameters), function.help)
    }));
    offers
}
