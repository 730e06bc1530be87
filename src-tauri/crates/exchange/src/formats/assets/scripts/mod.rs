//! What a project's scripts declare: the types of fields, their defaults, and the labels of enums. A data file says
//! none of this. Only declarations are read, and what is not understood stays unknown.

mod csharp;
mod gdscript;

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use prumo_model::Label;

use super::godot::parse;
use super::tree::{Data, Kind, Script};
use crate::file_set::{ending, stem};
use crate::{FileSet, ImportError, limits};

/// The `fileID` of any script that has a file of its own.
const UNITY_SCRIPT: &str = "11500000";
const MOST_ANCESTORS: usize = 20;

/// A class, a struct or an enum.
#[derive(Default)]
struct Class {
    name: String,
    /// Its name, or the path of its script.
    base: String,
    members: Vec<Member>,
    /// An enum's labels, and its size in bytes.
    labels: Option<(Rc<[Label]>, usize)>,
    file: usize,
}

#[derive(Default)]
pub(super) struct Member {
    pub name: String,
    type_name: String,
    /// As the script spells it.
    default: Option<String>,
    /// Godot saves it.
    pub is_exported: bool,
    /// From Unity's `[FormerlySerializedAs]`.
    pub former_names: Vec<String>,
}

#[derive(Default)]
pub(super) struct Scripts {
    classes: Vec<Class>,
    by_name: HashMap<String, Vec<usize>>,
    /// The main class of each file, by its path in the project and by its guid.
    by_id: HashMap<String, usize>,
}

impl Scripts {
    /// `address` gives a file's path in the project.
    pub fn read(
        set: &FileSet<'_>,
        files: &[PathBuf],
        address: impl Fn(&PathBuf) -> String,
    ) -> Result<Self, ImportError> {
        let mut scripts = Self::default();
        for (file, path) in files.iter().enumerate() {
            let text =
                || Ok::<_, ImportError>(String::from_utf8_lossy(&set.read(path)?).replace('\u{feff}', ""));
            let (name, first) = (stem(path), scripts.classes.len());
            let classes = match ending(path).as_str() {
                "cs" => csharp::classes(&text()?),
                "gd" => gdscript::classes(&text()?, &name),
                // A script's .meta file comes right after it in the list.
                "meta" if ending(&name) == "cs" => {
                    let Some(guid) = guid(&text()?) else { continue };
                    let class = scripts.by_id.get(&address(&path.with_extension(""))).copied();
                    scripts.by_id.insert(format!("{guid}:{UNITY_SCRIPT}"), class.unwrap_or(first));
                    Vec::from_iter(class.is_none().then(|| Class { name: stem(&name), ..Class::default() }))
                }
                _ => continue,
            };
            let main = classes
                .iter()
                .position(|it| it.labels.is_none() && (it.name == name || ending(path) == "gd"));
            scripts.by_id.extend(main.map(|at| (address(path), first + at)));
            for (at, class) in (first..).zip(classes) {
                scripts.by_name.entry(class.name.clone()).or_default().push(at);
                scripts.classes.push(Class { file, ..class });
            }
        }
        Ok(scripts)
    }

    pub fn class_of(&self, script: &Script) -> Option<usize> {
        // Outside a project, a script is known only by its file's name.
        let by_file = || {
            let name = format!("/{}", script.id.rsplit_once('/')?.1);
            let mut loose =
                self.by_id.iter().filter(|(path, _)| path.ends_with(&name) && !path.contains("://"));
            loose.next().filter(|_| loose.next().is_none()).map(|it| *it.1)
        };
        self.by_id.get(&script.id).copied().or_else(|| self.named(&script.name, usize::MAX)).or_else(by_file)
    }

    pub fn name_of(&self, script: &Script, class: Option<usize>) -> String {
        match class {
            Some(class) => self.classes[class].name.clone(),
            None if script.name.is_empty() && script.id.contains('/') => stem(&script.id),
            None => script.name.clone(),
        }
    }

    /// Among several of one name, the one that `Owner.Name` points at, or else the one in the same file.
    fn named(&self, name: &str, file: usize) -> Option<usize> {
        let mut parts = name.rsplit('.');
        let (all, owner) =
            (self.by_name.get(parts.next()?)?, parts.next().and_then(|it| self.by_name.get(it)));
        let file = owner.and_then(|it| it.first()).map_or(file, |it| self.classes[*it].file);
        all.iter().find(|it| self.classes[**it].file == file || all.len() == 1).copied()
    }

    /// Its own and those that it inherits, the latter first, each after its class.
    pub fn members(&self, class: usize) -> Vec<(usize, &Member)> {
        let base = |at: &usize| {
            let Class { base, file, .. } = &self.classes[*at];
            self.by_id.get(base).copied().or_else(|| self.named(base, *file)).filter(|it| it != at)
        };
        let line: Vec<usize> = std::iter::successors(Some(class), base).take(MOST_ANCESTORS).collect();
        line.into_iter()
            .rev()
            .flat_map(|at| self.classes[at].members.iter().map(move |it| (at, it)))
            .collect()
    }

    pub fn kind(&self, class: usize, member: &Member) -> Kind {
        match self.kind_named(&member.type_name, class) {
            // GDScript takes the type from the default.
            Kind::Unknown if member.type_name.is_empty() => {
                let default = member.default.as_deref().unwrap_or_default();
                let of_enum = default.rsplit_once('.').map(|(name, _)| self.kind_named(name, class));
                match self.default_of(class, member).as_deref().and_then(parse::value).map(|it| it.kind) {
                    Some(Kind::Number) => of_enum.filter(Kind::is_whole).unwrap_or(Kind::Whole(8)),
                    kind => kind.unwrap_or_default(),
                }
            }
            kind => kind,
        }
    }

    fn kind_named(&self, name: &str, class: usize) -> Kind {
        let inside = |open: &str, close: char| name.split_once(open)?.1.strip_suffix(close);
        let item = name
            .strip_suffix("[]")
            .or(inside("List<", '>'))
            .or(inside("Array<", '>'))
            .or(inside("Array[", ']'));
        match (item, built_in(name)) {
            (Some(item), _) if name.len() < 200 => Kind::List(self.kind_named(item, class).into()),
            (_, Kind::Unknown) => self.named(name, self.classes[class].file).map_or(Kind::Unknown, |at| {
                self.classes[at]
                    .labels
                    .clone()
                    .map_or(Kind::Class(at), |(labels, width)| Kind::Enum(labels, width))
            }),
            (_, kind) => kind,
        }
    }

    /// As Godot's files would spell it, if it is a plain value, a constant or an enum's label.
    pub fn default_of(&self, class: usize, member: &Member) -> Option<String> {
        let Some(text) = member.default.as_deref() else {
            let zero = match (member.type_name.as_str(), self.kind_named(&member.type_name, class)) {
                (name @ ("Vector2" | "Vector2i"), _) => return Some(format!("{name}(0, 0)")),
                (name @ ("Vector3" | "Vector3i"), _) => return Some(format!("{name}(0, 0, 0)")),
                (_, Kind::Vector(_)) => return None,
                (_, Kind::Whole(_) | Kind::Enum(..)) => "0",
                (_, Kind::Decimal) => "0.0",
                (_, Kind::Boolean) => "false",
                (_, Kind::Text) => "\"\"",
                (_, Kind::List(_)) => "[]",
                _ => "null",
            };
            return Some(zero.to_owned());
        };
        let constant = self.members(class).into_iter().find(|(_, it)| it.name == text && !it.is_exported);
        let text = constant.and_then(|(_, it)| it.default.as_deref()).unwrap_or(text);
        let label = text.rsplit_once('.').and_then(|(name, label)| match self.kind_named(name, class) {
            Kind::Enum(labels, _) => Some(labels.iter().find(|it| it.name == label)?.number.to_string()),
            _ => None,
        });
        let digits = text.trim_end_matches(['f', 'F', 'd', 'D', 'm', 'L']).replace('_', "");
        let number = digits.parse::<f64>().is_ok().then_some(digits);
        let text = label.or(number).unwrap_or_else(|| text.to_owned());
        is_plain(&parse::value(&text)?.data).then_some(text)
    }
}

fn is_plain(data: &Data) -> bool {
    match data {
        Data::List(items) => items.iter().all(|it| is_plain(&it.data)),
        Data::Map(fields) => fields.iter().all(|it| is_plain(&it.1.data)),
        other => !matches!(other, Data::Other | Data::Local(_) | Data::Link(_)),
    }
}

/// A type of C#, of GDScript or of an engine.
pub(super) fn built_in(name: &str) -> Kind {
    let list = |item: Kind| Kind::List(item.into());
    match name {
        "byte" => Kind::Whole(1),
        "short" | "ushort" => Kind::Whole(2),
        "int" | "uint" => Kind::Whole(4),
        "long" | "ulong" => Kind::Whole(8),
        "float" | "double" => Kind::Decimal,
        "bool" => Kind::Boolean,
        "string" | "String" | "StringName" => Kind::Text,
        "Array" => list(Kind::Unknown),
        "PackedInt32Array" | "PackedInt64Array" | "PoolIntArray" => list(Kind::Whole(8)),
        "PackedFloat32Array" | "PackedFloat64Array" | "PoolRealArray" => list(Kind::Decimal),
        "PackedStringArray" | "PoolStringArray" => list(Kind::Text),
        "Vector2" | "Vector3" | "Vector4" | "Color" | "Quaternion" | "Rect" => {
            Kind::Vector(Kind::Decimal.into())
        }
        "Vector2Int" | "Vector3Int" | "Vector2i" | "Vector3i" => Kind::Vector(Kind::Whole(4).into()),
        _ => Kind::Unknown,
    }
}

/// From the text of one of Unity's `.meta` files.
pub(super) fn guid(meta: &str) -> Option<String> {
    let guid = meta.lines().find_map(|line| line.strip_prefix("guid:"))?.trim();
    guid.bytes().all(|it| it.is_ascii_alphanumeric()).then(|| guid.to_owned())
}

/// An enum of items such as `Fire` and `Ice = 4`. One with a negative or computed number has no labels.
fn enumeration<'a>(name: &str, items: impl Iterator<Item = &'a str>, width: usize) -> Class {
    let number = |text: &str| match text.split_once("<<") {
        Some((one, shift)) => one.trim().parse::<u32>().ok()?.checked_shl(shift.trim().parse().ok()?),
        None => text.trim().parse().ok(),
    };
    let mut next = 0;
    let label = |item: &str| {
        let (name, number) =
            item.split_once('=').map_or(Some((item, next)), |(name, it)| Some((name, number(it)?)))?;
        next = number.saturating_add(1);
        Some(Label { name: name.trim().to_owned(), number })
    };
    let labels: Option<Vec<Label>> = items.filter(|it| !it.trim().is_empty()).map(label).collect();
    let labels = labels.filter(|it| limits::LABELS.check(it.len()).is_ok()).unwrap_or_default();
    Class { name: name.to_owned(), labels: Some((labels.into(), width)), ..Class::default() }
}
