//! The project's arithmetic and the built-ins, written once as formulas on plain doubles. Each follows its namesake in
//! `arithmetic.rs` or `functions`, step for step, since another order of operations rounds differently.
//!
//! `fold(next for item in items for so_far in [start])` exists only here.

use std::sync::LazyLock;

use super::types::{GENERICS, NUMBER, Signature, Slot, TEXT, TRUTH, Type, Types, Var};
use crate::{
    Arithmetic, Context, Error, Handle, Member, Names, Offer, Program, Scope, Shape, Symbol, compile,
};

/// Each entry is a heading and an indented body. One without a body is a primitive. In a heading, `n` is a number, `b`
/// true or false and `t` text. A later entry of the same name is the one for `double` arithmetic.
const TEXT_OF_ALL: &str = include_str!("library.txt");

pub(super) struct Entry {
    pub name: &'static str,
    /// Each is a name and a type.
    parameters: Vec<(&'static str, &'static str)>,
    result: &'static str,
    pub body: String,
}

pub(super) static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let mut entries: Vec<Entry> = Vec::new();
    for line in TEXT_OF_ALL.lines() {
        match (
            line.strip_prefix("  "),
            line.split_once('(').and_then(|it| Some((it.0, it.1.split_once("): ")?))),
        ) {
            (Some(line), _) => entries.last_mut().into_iter().for_each(|it| it.body.extend([line, "\n"])),
            (None, Some((name, (parameters, result)))) => {
                let parameters = parameters.split(", ").filter_map(|it| it.split_once(": ")).collect();
                entries.push(Entry { name, parameters, result, body: String::new() });
            }
            _ => {}
        }
    }
    entries
});

pub(super) static PROGRAMS: LazyLock<Vec<Result<Program, Error>>> = LazyLock::new(|| {
    let program = |it: &Entry| {
        compile(&it.body, Context { parameters: &it.names(), ..Context::default() }, &Library).program
    };
    ENTRIES.iter().map(program).collect()
});

pub(super) fn find(name: &str, arithmetic: Arithmetic) -> Option<usize> {
    let mut all = (0..ENTRIES.len()).filter(|at| ENTRIES[*at].name == name);
    if arithmetic == Arithmetic::Double { all.next_back() } else { all.next() }
}

fn var(types: &mut Types, text: &str) -> Var {
    let inside = text.get(1..text.len() - 1).unwrap_or_default();
    match (text, inside.split_once('>')) {
        ("n", _) => NUMBER,
        ("b", _) => TRUTH,
        ("t", _) => TEXT,
        ("T" | "U", _) => GENERICS[usize::from(text == "U")].1,
        (_, Some((key, row))) => {
            let [key, row] = [key, row].map(|it| var(types, it));
            types.add(Type::Index { key, row })
        }
        _ => {
            let item = var(types, inside);
            types.list_of(item)
        }
    }
}

impl Entry {
    pub fn names(&self) -> Vec<String> {
        self.parameters.iter().map(|it| it.0.to_owned()).collect()
    }

    pub fn function(&self, types: &mut Types) -> Var {
        let mut slot = |text: &str| Slot {
            var: var(types, text.trim_end_matches('?')),
            is_optional: text.ends_with('?'),
        };
        let (parameters, result) = (self.parameters.iter().map(|it| slot(it.1)).collect(), slot(self.result));
        types.add(Type::Function(Signature { parameters, result, draws: false }))
    }
}

struct Library;

impl Names for Library {
    fn symbol(&self, name: &str) -> Option<Symbol> {
        let at = find(name, Arithmetic::Paper)?;
        Some(Symbol::Rule { handle: Handle(at as u32), parameters: ENTRIES[at].parameters.len() })
    }

    fn column(&self, _: Handle, _: &str) -> Option<(Handle, Shape)> {
        None
    }

    fn row(&self, _: Handle, _: &str) -> Option<u32> {
        None
    }

    fn member(&self, _: Handle, _: &str) -> Option<Member> {
        None
    }

    fn offers(&self, _: Scope) -> Vec<Offer> {
        Vec::new()
    }

    fn name_of(&self, handle: Handle) -> String {
        ENTRIES[handle.0 as usize].name.to_owned()
    }
}
