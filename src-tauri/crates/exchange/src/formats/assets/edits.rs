//! The changes to one file's text. Every other byte stays.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use prumo_model::Id;

use super::Engine;
use super::load::File;
use super::record::{Field, Resolve, Value};
use super::tree::{Kind, Literal, Slot, Target};

/// Where a field is: the start of its value in the file, or else where its line would go, that line's assignment, and
/// the start of the value after that.
pub(super) type Place = (usize, String, usize);

pub(super) fn place(field: &Field) -> Place {
    match &field.omitted {
        Some(omitted) => (omitted.at, omitted.assignment.clone(), field.span.start),
        None => (field.span.start, String::new(), 0),
    }
}

type Replacements = BTreeMap<usize, (usize, String)>;

pub(super) struct Edits<'a> {
    engine: &'a Engine,
    file: &'a File,
    line_break: &'static str,
    /// The end and the new text of each value, by its start.
    replacements: Replacements,
    /// Lines to add, by their place and assignment: the value's default, and the changes to it.
    lines: BTreeMap<(usize, String), (String, Replacements)>,
    /// The text that refers to each row whose file is newly declared.
    declared: HashMap<Id, String>,
}

impl<'a> Edits<'a> {
    pub fn new(engine: &'a Engine, file: &'a File) -> Self {
        let line_break =
            if file.text.split('\n').next().is_some_and(|it| it.ends_with('\r')) { "\r\n" } else { "\n" };
        let (replacements, lines, declared) = Default::default();
        Self { engine, file, line_break, replacements, lines, declared }
    }

    fn replace(&mut self, field: &Field, text: String) {
        let replacements = match &field.omitted {
            Some(it) => {
                &mut self
                    .lines
                    .entry((it.at, it.assignment.clone()))
                    .or_insert((it.value.clone(), BTreeMap::new()))
                    .1
            }
            None => &mut self.replacements,
        };
        replacements.insert(field.span.start, (field.span.end, text));
    }

    fn spell(&self, field: &Field, kind: &Kind, value: &Literal) -> Result<String, &'static str> {
        let (text, Range { start, end }) =
            (field.omitted.as_ref().map_or(&self.file.text, |it| &it.value), field.span.clone());
        (self.engine.spell)(
            value,
            kind,
            &Slot { before: &text[..start], old: &text[start..end], line_break: self.line_break },
        )
    }

    /// Fails with what the field wants instead. `is_changed` tells which items of a list are new.
    pub fn set(
        &mut self,
        field: &Field,
        kind: &Kind,
        value: &Literal,
        is_changed: impl Fn(usize) -> bool,
    ) -> Result<(), &'static str> {
        let changes = match (&field.value, value) {
            (Value::List(old), Literal::List(new))
                if old.len() == new.len()
                    && old.iter().all(|it| matches!(&it[..], [only] if only.span != field.span)) =>
            {
                old.iter()
                    .flatten()
                    .zip(new)
                    .enumerate()
                    .filter(|(at, _)| is_changed(*at))
                    .map(|(_, (old, new))| (old, kind.item(), new))
                    .collect()
            }
            _ => vec![(field, kind, value)],
        };
        let texts = changes
            .iter()
            .map(|(field, kind, value)| self.spell(field, kind, value))
            .collect::<Result<Vec<_>, _>>()?;
        changes.into_iter().zip(texts).for_each(|((field, ..), text)| self.replace(field, text));
        Ok(())
    }

    /// Points a field at a row's asset. False if the engine would not find that.
    pub fn link(&mut self, field: &Field, row: Id, target: &Target, resolve: Resolve<'_>) -> bool {
        let contents = &self.file.contents;
        let known = contents.dependencies.iter().find(|(_, it)| resolve(it) == Some(row)).map(|it| &it.0);
        let text = match known.or(self.declared.get(&row)) {
            Some(text) => text.clone(),
            None => {
                let number = |text: &str| {
                    text.split(|c: char| !c.is_ascii_digit()).find(|it| !it.is_empty())?.parse::<u32>().ok()
                };
                let last =
                    contents.dependencies.iter().filter_map(|it| number(&it.0)).max().unwrap_or(0) as usize;
                let Some((text, line)) = (self.engine.link)(target, contents, last + 1 + self.declared.len())
                else {
                    return false;
                };
                self.lines.extend(line.map(|line| ((contents.dependencies_end, line), Default::default())));
                self.declared.insert(row, text.clone());
                text
            }
        };
        self.replace(field, text);
        true
    }

    /// `None` if nothing has changed.
    pub fn finish(self) -> Option<String> {
        let replaced = self.replacements.into_iter().map(|(start, (end, text))| (start, end, text));
        let added = self.lines.into_iter().map(|((at, assignment), (default, changes))| {
            let value = splice(&default, changes.into_iter().map(|(start, (end, text))| (start, end, text)));
            (at, at, format!("{}{assignment}{value}", self.line_break))
        });
        let mut changes: Vec<_> = replaced.chain(added).collect();
        changes.sort_by_key(|it| it.0);
        (!changes.is_empty()).then(|| splice(&self.file.text, changes.into_iter()))
    }
}

/// Takes the start, the end and the new text of each part, in order.
fn splice(text: &str, changes: impl Iterator<Item = (usize, usize, String)>) -> String {
    let (mut spliced, mut done) = (String::new(), 0);
    for (start, end, new) in changes {
        spliced.extend([&text[done..start.max(done)], &new]);
        done = end.max(done);
    }
    spliced + &text[done..]
}
