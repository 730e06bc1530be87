//! Keeps a stored formula meaning what it meant, after things were renamed or added.

use std::collections::HashMap;

use crate::compile::{Compiler, Manner};
use crate::span::splice;
use crate::{Context, Mention, Names, Scope, Span, functions, name};

/// What a name in a stored formula stood for.
#[derive(Clone, Debug)]
pub struct Pin {
    pub scope: Scope,
    pub written: String,
    /// What that thing is called now.
    pub current: String,
}

/// The formula with each pinned name brought up to date, and qualified where something else would take it.
pub fn relink(text: &str, context: Context<'_>, names: &dyn Names, pins: &[Pin]) -> String {
    let mut compiler = Compiler::new(context, names);
    compiler.pins = Some(pins);
    let mentions = compiler.run(text).mentions;
    let meant = mentions.iter().map(|mention| (mention.span, Some(mention)));
    let mut meant: Vec<_> = meant.chain(compiler.built_ins.iter().map(|span| (*span, None))).collect();
    meant.sort_by_key(|(span, _)| span.range().start);

    let is_renamed = |mention: &Mention| {
        pins.iter().any(|pin| {
            pin.scope == mention.scope && pin.current == *mention.name && pin.written != pin.current
        })
    };
    let spelled = |(span, mention): &(Span, Option<&Mention>)| match mention {
        Some(mention) if is_renamed(mention) => spell(&mention.name, mention.manner),
        _ => span.of(text).to_owned(),
    };
    let words: Vec<(Span, String)> = meant.iter().map(|entry| (entry.0, spelled(entry))).collect();
    let renamed = splice(text, words.clone());

    // Read as anyone would read it, each word must still reach the same scope.
    let mut reader = Compiler::new(context, names);
    let read = reader.run(&renamed).mentions;
    let scopes: HashMap<usize, Scope> =
        read.iter().map(|found| (found.span.range().start, found.scope)).collect();
    let mut prefixes = Vec::new();
    let mut shift = 0;
    for ((span, word), (_, mention)) in words.iter().zip(&meant) {
        let start = span.range().start.saturating_add_signed(shift);
        shift += word.len() as isize - span.range().len() as isize;
        let scope = scopes.get(&start).copied();
        let prefix = match mention {
            Some(Mention { manner: Manner::Bare, scope: meant, .. }) if scope != Some(*meant) => {
                if *meant == Scope::Project { "project" } else { "this" }
            }
            None if scope.is_some() => functions::PREFIX,
            _ => continue,
        };
        prefixes.push((Span::new(start, start), format!("{prefix}.")));
    }
    splice(&renamed, prefixes)
}

/// Replaces the names that no pin can hold, such as the `hp` of `unit.hp` where `unit` is a rule's parameter.
/// `replacement` is given the word before the dot, and then the name.
pub fn rename_loose_members(
    text: &str,
    context: Context<'_>,
    names: &dyn Names,
    replacement: impl Fn(&str, &str) -> Option<String>,
) -> String {
    let mut compiler = Compiler::new(context, names);
    compiler.run(text);
    let members = compiler.loose_members.iter();
    let changes = members.filter_map(|(name, manner)| {
        Some((name.span, spell(&replacement(name.span.word_before(text), &name.text)?, *manner)))
    });
    splice(text, changes.collect())
}

/// Replaces the `"wolf"` of `unit == "wolf"`, where `unit` is a parameter. `replacement` is given those two.
pub fn rename_loose_texts(
    text: &str,
    context: Context<'_>,
    names: &dyn Names,
    replacement: impl Fn(&str, &str) -> Option<String>,
) -> String {
    let mut compiler = Compiler::new(context, names);
    compiler.run(text);
    let texts = compiler.loose_texts.iter();
    let changes =
        texts.filter_map(|(input, it)| Some((it.span, name::quote_text(&replacement(input, &it.text)?))));
    splice(text, changes.collect())
}

/// Renames steps, where they are set and where they are read.
pub fn rename_steps(
    text: &str,
    context: Context<'_>,
    names: &dyn Names,
    replacement: impl Fn(&str) -> Option<String>,
) -> String {
    let mut compiler = Compiler::new(context, names);
    compiler.run(text);
    let steps = compiler.step_names.iter();
    splice(
        text,
        steps.filter_map(|it| Some((it.span, spell(&replacement(&it.text)?, Manner::Bare)))).collect(),
    )
}

/// Brings the pinned names up to date, and leaves all else as it is.
pub fn rename_pinned(text: &str, context: Context<'_>, names: &dyn Names, pins: &[Pin]) -> String {
    let mut compiler = Compiler::new(context, names);
    compiler.pins = Some(pins);
    let mentions = compiler.run(text).mentions;
    let is_pinned = |mention: &&Mention| {
        pins.iter().any(|pin| pin.scope == mention.scope && pin.current == *mention.name)
    };
    splice(text, mentions.iter().filter(is_pinned).map(|it| (it.span, spell(&it.name, it.manner))).collect())
}

/// A name that stands by itself, with no dot before it.
pub struct BareName<'a> {
    pub name: &'a str,
    pub meaning: Meaning,
    /// The built-in of this name would be taken if nothing else had it.
    pub hides_built_in: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Parameter,
    /// Of the curve that the formula belongs to.
    Setting,
    In(Scope),
}

/// Replaces each bare name for which `replacement` gives a text.
pub fn respell_bare_names(
    text: &str,
    context: Context<'_>,
    names: &dyn Names,
    mut replacement: impl FnMut(&BareName<'_>) -> Option<String>,
) -> String {
    let mut compiler = Compiler::new(context, names);
    let mentions = compiler.run(text).mentions;
    let mentioned = mentions.iter().filter(|it| it.manner == Manner::Bare);
    let mentioned = mentioned.map(|it| (&it.name, it.span, Meaning::In(it.scope)));
    let own = compiler.own_names.iter().map(|(name, meaning)| (&name.text, name.span, *meaning));
    let change = |(name, span, meaning): (&arcstr::ArcStr, Span, Meaning)| {
        let rest = text.get(span.range().end..)?.trim_start();
        let hides_built_in = functions::find(name).is_some_and(|it| it.most == 0 || rest.starts_with('('));
        Some((span, replacement(&BareName { name, meaning, hides_built_in })?))
    };
    let mut changes: Vec<(Span, String)> = mentioned.chain(own).filter_map(change).collect();
    changes.sort_by_key(|(span, _)| span.range().start);
    changes.dedup();
    splice(text, changes)
}

fn spell(name: &str, manner: Manner) -> String {
    match manner {
        Manner::Bare => name::quote(name).into_owned(),
        Manner::AfterDot => name::quote_member(name).into_owned(),
        Manner::Key => name::quote_text(name),
    }
}
