//! Godot's text format, of versions 3 and 4: tags in brackets, each followed by lines of `name = value`.

use crate::formats::assets::scripts::built_in;
use crate::formats::assets::tree::{Contents, Data, Kind, Node, Object, Script, Target, line_end};
use crate::table::is_too_long;
use crate::{ImportError, limits};

/// Each with the names of its parts. One whose name ends in `i` has whole numbers.
const VECTORS: [(&str, &[&str]); 5] = [
    ("Vector2", &["x", "y"]),
    ("Vector3", &["x", "y", "z"]),
    ("Vector4", &["x", "y", "z", "w"]),
    ("Rect2", &["x", "y", "width", "height"]),
    ("Color", &["r", "g", "b", "a"]),
];

/// `path` is the file's own, from which relative ones start.
pub(super) fn file(text: &str, path: &str) -> Result<Contents, ImportError> {
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut parser = Parser { text, at: start, depth: 0, dependencies: Default::default() };
    let (mut contents, mut header) = (Contents::default(), Vec::new());
    while parser.peek().is_some() {
        parser.expect('[')?;
        let (tag, attributes) = (parser.word(), parser.attributes()?);
        let end = line_end(text, parser.at);
        let attribute =
            |list: &[(&str, Node)], name| list.iter().find(|it| it.0 == name).and_then(|it| key(text, &it.1));
        match tag {
            "gd_resource" => {
                contents.id = attribute(&attributes, "uid");
                contents.version =
                    attribute(&attributes, "format").and_then(|it| it.parse().ok()).unwrap_or(3);
                (contents.dependencies_end, header) = (end, attributes);
            }
            "ext_resource" => {
                let id = attribute(&attributes, "id").unwrap_or_default();
                let path = attribute(&attributes, "path").map(|it| absolute(path, &it));
                let target = Target { id: attribute(&attributes, "uid"), path };
                contents.dependencies.push((super::reference(&id, contents.version), target.clone()));
                parser.dependencies.insert(id, target);
                contents.dependencies_end = end;
            }
            "sub_resource" => {
                let id = attribute(&attributes, "id").unwrap_or_default();
                contents.objects.push(Object { id, ..parser.object(attribute(&attributes, "type"))? });
            }
            "resource" => {
                let mut object = parser.object(attribute(&header, "type"))?;
                object.script.name = attribute(&header, "script_class").unwrap_or(object.script.name);
                contents.objects.insert(0, Object { name: Some(String::new()), ..object });
            }
            _ => return Err(parser.broken(format!("[{tag}] has no place in a resource"))),
        }
    }
    match contents.objects.first().is_some_and(|it| it.name.is_some()) {
        true => Ok(contents),
        false => Err(parser.broken("it has no [resource]")),
    }
}

/// Text that is one value and nothing else.
pub(in crate::formats::assets) fn value(text: &str) -> Option<Node> {
    let mut parser = Parser { text, at: 0, depth: 0, dependencies: Default::default() };
    parser.value().ok().filter(|_| parser.peek().is_none())
}

fn absolute(own: &str, path: &str) -> String {
    if path.contains("://") {
        return path.to_owned();
    }
    let mut parts: Vec<&str> = own.split('/').collect();
    for part in [".."].into_iter().chain(path.split('/')).filter(|it| *it != ".") {
        if part == ".." { _ = parts.pop() } else { parts.push(part) }
    }
    parts.join("/")
}

/// A value that names something: Godot 3 has numbers where Godot 4 has text.
fn key(text: &str, node: &Node) -> Option<String> {
    match &node.data {
        Data::Text(name) => Some(name.clone()),
        Data::Number(_) | Data::Boolean(_) => Some(text[node.span.clone()].to_owned()),
        _ => None,
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    dependencies: std::collections::HashMap<String, Target>,
}

impl<'a> Parser<'a> {
    fn broken(&self, cause: impl ToString) -> ImportError {
        ImportError::syntax("resource", self.text, self.at, cause)
    }

    /// The next sign, past spaces and comments.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.at = self.text.len() - self.text[self.at..].trim_start().len();
            match self.text[self.at..].chars().next() {
                Some(';') => self.at = line_end(self.text, self.at),
                sign => return sign,
            }
        }
    }

    /// Stays where it is if the sign is not next.
    fn takes(&mut self, sign: char) -> bool {
        let (start, is_next) = (self.at, self.peek() == Some(sign));
        self.at = if is_next { self.at + 1 } else { start };
        is_next
    }

    fn expect(&mut self, sign: char) -> Result<(), ImportError> {
        self.peek();
        if self.takes(sign) { Ok(()) } else { Err(self.broken(format!("expected {sign}"))) }
    }

    fn run(&mut self, holds: impl Fn(char) -> bool) -> &'a str {
        self.peek();
        let rest = &self.text[self.at..];
        let run = &rest[..rest.find(|c| !holds(c)).unwrap_or(rest.len())];
        self.at += run.len();
        run
    }

    fn word(&mut self) -> &'a str {
        self.run(|c| c.is_alphanumeric() || "_+-.".contains(c))
    }

    fn attributes(&mut self) -> Result<Vec<(&'a str, Node)>, ImportError> {
        let mut attributes = Vec::new();
        while !self.takes(']') {
            let name = self.word();
            self.expect('=')?;
            attributes.push((name, self.value()?));
        }
        Ok(attributes)
    }

    fn object(&mut self, class: Option<String>) -> Result<Object, ImportError> {
        let class = class.filter(|it| it != "Resource").unwrap_or_default();
        let (end, is_built_in) = (Some(line_end(self.text, self.at)), !class.is_empty());
        let mut object = Object {
            end,
            is_built_in,
            script: Script { id: class.clone(), name: class },
            ..Object::default()
        };
        while let Some(sign) = self.peek().filter(|it| *it != '[') {
            let name = if sign == '"' {
                self.string()?
            } else {
                self.run(|c| !"=\r\n".contains(c)).trim_end().to_owned()
            };
            if !self.takes('=') {
                return Err(self.broken("expected ="));
            }
            let node = self.value()?;
            object.end = Some(line_end(self.text, self.at));
            match (name.as_str(), &node.data) {
                ("script", Data::Link(Target { path: Some(path), .. })) => {
                    (object.script, object.is_built_in) =
                        (Script { id: path.clone(), name: String::new() }, false);
                }
                ("script" | "resource_local_to_scene" | "__meta__", _) => {}
                _ if name.starts_with("metadata/_") => {}
                _ => object.fields.push((name, node)),
            }
        }
        Ok(object)
    }

    fn string(&mut self) -> Result<String, ImportError> {
        let (mut text, mut signs) = (String::new(), self.text[self.at + 1..].chars());
        let mut units = Vec::new();
        loop {
            let sign = signs.next().ok_or_else(|| self.broken("this quote is never closed"))?;
            let escape = if sign == '\\' { signs.next() } else { None };
            if let Some(length) =
                escape.and_then(|it| [('u', 4), ('U', 6)].into_iter().find(|(mark, _)| *mark == it))
            {
                let code = u32::from_str_radix(&signs.by_ref().take(length.1).collect::<String>(), 16);
                let code = code.map_err(|_| self.broken("a letter's code is not a number"))?;
                // A letter beyond the first 65,536 may be written as two halves.
                match char::from_u32(code) {
                    Some(letter) => units.extend_from_slice(letter.encode_utf16(&mut [0; 2])),
                    None => units.push(code as u16),
                }
                continue;
            }
            text += &String::from_utf16_lossy(&std::mem::take(&mut units));
            match (sign, escape) {
                ('"', _) => break,
                ('\r', _) if signs.as_str().starts_with('\n') => {}
                ('\r', _) => text.push('\n'),
                (_, Some('n')) => text.push('\n'),
                (_, Some('t')) => text.push('\t'),
                (_, Some('r')) => text.push('\r'),
                (_, Some('b')) => text.push('\u{8}'),
                (_, Some('f')) => text.push('\u{c}'),
                (sign, escape) => text.push(escape.unwrap_or(sign)),
            }
        }
        self.at = self.text.len() - signs.as_str().len();
        Ok(text)
    }

    /// Up to a closing bracket. The span is what lies between the brackets, without the spaces at its ends.
    fn items(&mut self, closer: char) -> Result<(Vec<Node>, std::ops::Range<usize>), ImportError> {
        self.depth += 1;
        limits::NESTING.check(self.depth)?;
        self.peek();
        let (mut items, mut span) = (Vec::new(), self.at..self.at);
        while !self.takes(closer) {
            items.push(self.value()?);
            let goes_on = self.takes(',') || self.takes(':');
            span.end = self.at;
            if !goes_on {
                self.expect(closer)?;
                break;
            }
        }
        self.depth -= 1;
        Ok((items, span))
    }

    fn value(&mut self) -> Result<Node, ImportError> {
        // The mark of a StringName or a NodePath stays when the text changes.
        _ = self.takes('&') || self.takes('^') || self.takes('@');
        let (sign, start) = (self.peek(), self.at);
        let (kind, data) = match sign {
            Some('"') => (Kind::Text, Data::Text(self.string()?)),
            Some('[') => {
                self.at += 1;
                let (items, span) = self.items(']')?;
                return Ok(Node { span, kind: Kind::List(Box::default()), data: Data::List(items) });
            }
            Some('{') => {
                self.at += 1;
                let mut items = self.items('}')?.0.into_iter();
                let pairs = std::iter::from_fn(|| items.next().zip(items.next()));
                let fields: Option<_> =
                    pairs.map(|(name, value)| Some((key(self.text, &name)?, value))).collect();
                (Kind::Unknown, fields.map_or(Data::Other, Data::Map))
            }
            _ => match self.word() {
                "" => return Err(self.broken("expected a value")),
                "null" | "nil" => (Kind::Unknown, Data::Null),
                truth @ ("true" | "false") => (Kind::Boolean, Data::Boolean(truth == "true")),
                "inf" | "-inf" | "inf_neg" | "nan" => (Kind::Decimal, Data::Other),
                word if word.starts_with(char::is_alphabetic) => return self.call(word, start),
                word => match word.parse::<f64>() {
                    Ok(number) if number.is_finite() && !is_too_long(word) => {
                        (Kind::of_number(word), Data::Number(number))
                    }
                    Ok(_) => (Kind::Unknown, Data::Other),
                    Err(_) => return Err(self.broken(format!("{word} is not a number"))),
                },
            },
        };
        Ok(Node { span: start..self.at, kind, data })
    }

    /// Such as `Vector2(1, 2)`, `ExtResource("1")` or `Array[int]([1, 2])`.
    fn call(&mut self, name: &str, start: usize) -> Result<Node, ImportError> {
        let is_typed = ["Array", "Dictionary"].contains(&name) && self.takes('[');
        let types = if is_typed { &self.text[self.items(']')?.1] } else { "" };
        // The name of a type stands alone, inside brackets.
        if self.depth == 0 {
            self.expect('(')?;
        } else if !self.takes('(') {
            return Ok(Node { span: start..self.at, kind: Kind::Unknown, data: Data::Other });
        }
        let (mut items, inside) = self.items(')')?;
        let (span, id) =
            (start..self.at, items.first().and_then(|it| key(self.text, it)).unwrap_or_default());
        let list = |item: &str| Kind::List(built_in(item).into());
        let vector = VECTORS
            .iter()
            .find(|(it, parts)| *it == name.trim_end_matches('i') && parts.len() == items.len());
        let (kind, data) = match (name, vector) {
            ("Array", _) if items.len() == 1 => return Ok(Node { kind: list(types), ..items.remove(0) }),
            ("Dictionary" | "NodePath" | "StringName", _) if items.len() == 1 => return Ok(items.remove(0)),
            ("SubResource", _) => (Kind::Link, Data::Local(id)),
            ("Resource", _) => (Kind::Link, Data::Link(Target { id: None, path: Some(id) })),
            ("ExtResource", _) => {
                let target = self
                    .dependencies
                    .get(&id)
                    .ok_or_else(|| self.broken(format!("no ext_resource has the id {id}")))?;
                (Kind::Link, Data::Link(target.clone()))
            }
            (_, Some((_, parts))) if items.iter().all(|it| matches!(it.data, Data::Number(_))) => {
                let part = if name.ends_with('i') { Kind::Whole(4) } else { Kind::Decimal };
                (
                    Kind::Vector(part.into()),
                    Data::Map(parts.iter().map(|it| (*it).to_owned()).zip(items).collect()),
                )
            }
            _ => match built_in(name) {
                kind @ Kind::List(_) => return Ok(Node { span: inside, kind, data: Data::List(items) }),
                _ => (Kind::Unknown, Data::Other),
            },
        };
        Ok(Node { span, kind, data })
    }
}
