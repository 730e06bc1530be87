//! A language's templates. Each starts with `@name:`, and runs to the next. `$0` to `$9` stand for its parts, which
//! [`super::printer`] gives.
//!
//! A primitive has either `@name:`, with the language's own function, or `@name():`, with a definition.

use std::collections::HashMap;

pub(super) struct Templates(HashMap<&'static str, &'static str>);

impl Templates {
    pub fn read(text: &'static str) -> Self {
        let entries = text.split("\n@").filter_map(|it| it.split_once(':'));
        Self(
            entries
                .map(|(name, text)| (name, text.strip_prefix([' ', '\n']).unwrap_or(text).trim_end()))
                .collect(),
        )
    }

    pub fn get(&self, name: &str) -> Option<&'static str> {
        self.0.get(name).copied()
    }

    /// The primitives that it defines.
    pub fn defined(&self) -> impl Iterator<Item = &'static str> {
        self.0.keys().filter_map(|it| it.strip_suffix("()"))
    }

    /// By the first of some templates that the language has. With none, it is the first part.
    pub fn fill(&self, names: &[&str], parts: &[&str]) -> String {
        let template = names.iter().find_map(|it| self.get(it)).unwrap_or("$0");
        let part = |piece: &str| parts.get(piece.chars().next()?.to_digit(10)? as usize);
        let line = |line: &str| {
            let (indent, mut pieces) = (&line[..line.len() - line.trim_start().len()], line.split('$'));
            let start = pieces.next().unwrap_or_default().to_owned();
            let filled = pieces.fold(start, |text, piece| match part(piece) {
                Some(part) => text + &part.replace('\n', &format!("\n{indent}")) + &piece[1..],
                None => text + "$" + piece,
            });
            // A line that held only an empty part goes with it.
            (line.is_empty() || !filled.trim().is_empty()).then_some(filled)
        };
        let text = template.lines().filter_map(line).collect::<Vec<_>>().join("\n");
        text.split('\n').map(|it| if it.trim().is_empty() { "" } else { it }).collect::<Vec<_>>().join("\n")
    }
}
