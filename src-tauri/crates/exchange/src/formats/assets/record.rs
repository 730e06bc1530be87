//! An asset as a flat list of fields. Structs and sub-resources give theirs under a path, such as `stats.hp`.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use prumo_model::{Fields, Id, Json, json_number};

use super::Engine;
use super::godot::parse;
use super::scripts::{Member, Scripts};
use super::tree::{Data, Kind, Node, Object, Target};
use super::unity::packed;
use crate::table::looks_like_code;
use crate::{ImportError, limits};

/// The last part of the path of the field that names a sub-resource's script.
pub(super) const SCRIPT: &str = "@script";
/// Of objects inside objects. Deeper ones are the nodes of a graph, not values.
const MOST_NESTED: usize = 6;
/// In bytes. Longer text is packed data, such as a picture.
const LONGEST_TEXT: usize = 100_000;

/// An item of a list of plain values has one field, whose path is empty.
pub(super) type Record = Vec<Field>;

pub(super) struct Field {
    pub path: String,
    pub kind: Kind,
    pub value: Value,
    /// In the file, or else in the text of `omitted`.
    pub span: Range<usize>,
    pub omitted: Option<Rc<Omitted>>,
}

pub(super) enum Value {
    Blank,
    /// Left out of the file, with a default that is not known.
    Unknown,
    /// There, but of a type that no cell can hold.
    Unread,
    Boolean(bool),
    /// With its text, for a column in which it stands among words.
    Number(f64, String),
    Text(String),
    Link(Target),
    List(Vec<Record>),
}

/// The line that the file would have for a value that it leaves out.
pub(super) struct Omitted {
    pub at: usize,
    pub assignment: String,
    pub value: String,
}

/// Gives the row that a reference points at.
pub(super) type Resolve<'a> = &'a dyn Fn(&Target) -> Option<Id>;

impl Field {
    /// The form in which a file, a cell and an origin are compared. True is 1, as Unity has it, and empty is null.
    pub fn json(&self, resolve: Resolve<'_>) -> Json {
        match &self.value {
            Value::Boolean(truth) => u8::from(*truth).into(),
            Value::Number(number, _) => json_number(*number),
            Value::Text(text) if !text.trim().is_empty() => text.as_str().into(),
            Value::Link(target) => resolve(target).map(|id| id.to_string()).into(),
            Value::List(items) if !items.is_empty() => items.iter().map(|it| json(it, resolve)).collect(),
            _ => Json::Null,
        }
    }
}

pub(super) fn json(record: &Record, resolve: Resolve<'_>) -> Json {
    match &record[..] {
        [only] if only.path.is_empty() => only.json(resolve),
        fields => {
            let values = fields.iter().map(|it| (it.path.clone(), it.json(resolve)));
            values.filter(|(_, it)| !it.is_null()).collect::<Fields>().into()
        }
    }
}

/// The fields that any file has, with their kinds, for each script.
pub(super) type Seen<'a> = HashMap<&'a str, Vec<(&'a str, Kind)>>;

pub(super) fn see<'a>(seen: &mut Seen<'a>, object: &'a Object) -> Result<(), ImportError> {
    let known = seen.entry(&object.script.id).or_default();
    for (name, node) in &object.fields {
        let kind = if let Data::Plain(text) = &node.data { guess(text) } else { node.kind.clone() };
        match known.iter_mut().find(|it| it.0 == name) {
            None => known.push((name, kind)),
            Some((_, old @ (Kind::Unknown | Kind::Number))) if !matches!(kind, Kind::Unknown) => *old = kind,
            Some(_) => {}
        }
        limits::COLUMNS.check(known.len())?;
    }
    Ok(())
}

/// The kind of Unity's text without quotes.
fn guess(text: &str) -> Kind {
    match text {
        "" => Kind::Unknown,
        "Infinity" | "-Infinity" | "NaN" => Kind::Decimal,
        _ if packed::looks_packed(text) => Kind::List(Box::default()),
        _ if text.parse().is_ok_and(f64::is_finite) && !looks_like_code(text) => Kind::of_number(text),
        _ => Kind::Text,
    }
}

pub(super) struct Flattener<'a> {
    pub engine: &'a Engine,
    pub scripts: &'a Scripts,
    pub seen: &'a Seen<'a>,
    /// The class of each script.
    pub classes: &'a HashMap<&'a str, Option<usize>>,
    pub text: &'a str,
    /// The file's objects, by id.
    pub objects: HashMap<&'a str, &'a Object>,
    /// Those that have become part of a record.
    pub used: HashSet<&'a str>,
    /// The outermost object, and then those that each open one holds. None of them is read again further in.
    pub open: Vec<HashSet<&'a str>>,
    /// Of all the files so far.
    pub count: &'a mut usize,
}

fn joined(path: &str, name: &str) -> String {
    if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") }
}

fn locals<'a>(node: &'a Node, ids: &mut HashSet<&'a str>) {
    match &node.data {
        Data::Local(id) => drop(ids.insert(id)),
        Data::List(items) => items.iter().for_each(|it| locals(it, ids)),
        Data::Map(fields) => fields.iter().for_each(|it| locals(&it.1, ids)),
        _ => {}
    }
}

impl<'a> Flattener<'a> {
    pub fn record(&mut self, object: &'a Object) -> Result<Record, ImportError> {
        let mut record = Record::new();
        self.open = vec![HashSet::from([object.id.as_str()])];
        self.object(object, "", &mut record).map(|()| record)
    }

    fn object(&mut self, object: &'a Object, path: &str, record: &mut Record) -> Result<(), ImportError> {
        let mut held = HashSet::new();
        object.fields.iter().for_each(|it| locals(&it.1, &mut held));
        self.used.insert(&object.id);
        self.open.push(held);
        let class = self.classes.get(object.script.id.as_str()).copied().flatten();
        let members = class.map(|it| self.scripts.members(it)).unwrap_or_default();
        let seen = self.seen.get(object.script.id.as_str()).map_or(&[][..], Vec::as_slice);
        let exported = members.iter().filter(|(_, it)| it.is_exported && self.engine.omits_defaults);
        let (own, mut done) = (object.fields.iter().map(|it| it.0.as_str()), HashSet::new());
        let names = exported.map(|(_, it)| it.name.as_str()).chain(own).chain(seen.iter().map(|it| it.0));
        let key = |name| current_name(&members, name);
        // Both engines take the last of two values.
        let nodes: HashMap<&str, &Node> =
            object.fields.iter().map(|(name, node)| (key(name), node)).collect();
        for name in names.filter(|name| done.insert(key(name))) {
            let (own, path) = (key(name), joined(path, key(name)));
            let member = members.iter().find(|(_, it)| it.name == own);
            let declared = member.map(|(class, it)| self.scripts.kind(*class, it)).unwrap_or_default();
            let usual = seen.iter().find(|it| it.0 == name).map(|it| it.1.clone()).unwrap_or_default();
            let is_declared = !matches!(declared, Kind::Unknown);
            if let Some(node) = nodes.get(own) {
                let kind = if is_declared || !matches!(usual, Kind::List(_)) { declared } else { usual };
                self.put(node, &kind, path, None, record)?;
                continue;
            }
            let kind = if is_declared { declared } else { usual };
            let Some(at) = object.end.filter(|_| self.engine.omits_defaults || kind.is_single()) else {
                continue;
            };
            let last = members.iter().rfind(|(_, it)| it.name == own);
            let default = last.and_then(|(class, it)| self.scripts.default_of(*class, it));
            let (node, value) =
                (default.as_deref().and_then(parse::value), default.unwrap_or_else(|| "null".into()));
            let span = 0..value.len();
            let omitted = Some(Rc::new(Omitted { at, assignment: (self.engine.assignment)(name), value }));
            match node {
                Some(node) => self.put(&node, &kind, path, omitted.as_ref(), record)?,
                None => self.add(Field { path, kind, value: Value::Unknown, span, omitted }, record)?,
            }
        }
        self.open.pop();
        Ok(())
    }

    fn add(&mut self, mut field: Field, record: &mut Record) -> Result<(), ImportError> {
        if matches!(&field.value, Value::Text(text) if text.len() > LONGEST_TEXT) {
            field.value = Value::Unread;
        }
        *self.count += 1;
        limits::FIELD_NAME.check(field.path.len())?;
        record.push(field);
        limits::ASSET_VALUES.check(*self.count)
    }

    fn put(
        &mut self,
        node: &Node,
        declared: &Kind,
        path: String,
        omitted: Option<&Rc<Omitted>>,
        record: &mut Record,
    ) -> Result<(), ImportError> {
        let mut kind = match (declared, &node.kind) {
            (Kind::List(item), own @ Kind::List(_)) if matches!(**item, Kind::Unknown) => own,
            (Kind::Unknown, own) => own,
            _ => declared,
        }
        .clone();
        let field = |path, kind, value| Field {
            path,
            kind,
            value,
            span: node.span.clone(),
            omitted: omitted.cloned(),
        };
        let value = match &node.data {
            Data::Null => Value::Blank,
            Data::Other => Value::Unread,
            Data::Boolean(truth) => Value::Boolean(*truth),
            Data::Text(text) => Value::Text(text.clone()),
            Data::Link(target) => Value::Link(target.clone()),
            Data::Number(number) => {
                Value::Number(*number, omitted.map_or(self.text, |it| &it.value)[node.span.clone()].into())
            }
            Data::Plain(text) => {
                if !kind.is_single() && !matches!(kind, Kind::List(_)) {
                    kind = guess(text);
                }
                match packed::unpack(text, kind.item()).filter(|_| matches!(kind, Kind::List(_))) {
                    Some(numbers) => {
                        let item = |it: i64| {
                            vec![field(
                                String::new(),
                                kind.item().clone(),
                                plain(&it.to_string(), kind.item()),
                            )]
                        };
                        *self.count += numbers.len();
                        limits::ASSET_VALUES.check(*self.count)?;
                        Value::List(numbers.into_iter().map(item).collect())
                    }
                    None => plain(text, &kind),
                }
            }
            Data::List(items) => {
                let item = |node| {
                    let mut item = Record::new();
                    self.put(node, kind.item(), String::new(), omitted, &mut item).map(|()| item)
                };
                Value::List(items.iter().map(item).collect::<Result<_, _>>()?)
            }
            Data::Map(fields) => {
                let members =
                    if let Kind::Class(class) = kind { self.scripts.members(class) } else { Vec::new() };
                for (name, node) in fields {
                    let name = current_name(&members, name);
                    let member = members.iter().find(|(_, it)| it.name == name);
                    let own = member.map(|(class, it)| self.scripts.kind(*class, it)).unwrap_or_default();
                    let part = if let Kind::Vector(part) = &kind { part } else { &own };
                    self.put(
                        node,
                        part,
                        joined(&path, if name.is_empty() { "_" } else { name }),
                        omitted,
                        record,
                    )?;
                }
                return Ok(());
            }
            Data::Local(id) => {
                let outer = &self.open[..self.open.len() - 1];
                let is_new = outer.len() <= MOST_NESTED && !outer.iter().any(|it| it.contains(id.as_str()));
                match self.objects.get(id.as_str()).copied().filter(|it| is_new && !it.is_built_in) {
                    Some(object) => {
                        let class = self.classes.get(object.script.id.as_str()).copied().flatten();
                        let name = Value::Text(self.scripts.name_of(&object.script, class));
                        self.add(field(joined(&path, SCRIPT), Kind::Script, name), record)?;
                        return self.object(object, &path, record);
                    }
                    None => Value::Unread,
                }
            }
        };
        self.add(field(path, kind, value), record)
    }
}

fn plain(text: &str, kind: &Kind) -> Value {
    let number = text.parse::<f64>().ok().filter(|it| it.is_finite() && !crate::table::is_too_long(text));
    match (kind, number) {
        _ if text.is_empty() => Value::Blank,
        (Kind::Text, _) => Value::Text(text.to_owned()),
        (Kind::Boolean, Some(number)) => Value::Boolean(number != 0.0),
        (Kind::Boolean, None) if ["true", "false"].contains(&text) => Value::Boolean(text == "true"),
        (Kind::List(_), _) | (_, None) => Value::Unread,
        (_, Some(number)) => Value::Number(number, text.to_owned()),
    }
}

/// Unity saves the property `Hp` as `<Hp>k__BackingField`, and a file keeps a field's former name until it is saved again.
fn current_name<'n>(members: &[(usize, &'n Member)], name: &'n str) -> &'n str {
    let plain = name.strip_prefix('<').and_then(|it| it.strip_suffix(">k__BackingField")).unwrap_or(name);
    let renamed = members.iter().find(|(_, it)| it.former_names.iter().any(|former| former == name));
    renamed.filter(|_| members.iter().all(|(_, it)| it.name != plain)).map_or(plain, |(_, it)| &it.name)
}
