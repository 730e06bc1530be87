//! A file as an engine's parser gives it. Each value knows its place in the text.

use std::ops::Range;
use std::rc::Rc;

use prumo_model::Label;

#[derive(Default)]
pub(super) struct Contents {
    /// The engine's own id for the file, which outlasts a move.
    pub id: Option<String>,
    /// The main one first.
    pub objects: Vec<Object>,
    /// The files that it declares, each after the text that refers to it.
    pub dependencies: Vec<(String, Target)>,
    /// Where another such declaration would go.
    pub dependencies_end: usize,
    /// Of the engine's file format.
    pub version: u32,
}

#[derive(Default)]
pub(super) struct Object {
    /// Unique in its file.
    pub id: String,
    /// Only one that other files can refer to has a name.
    pub name: Option<String>,
    pub script: Script,
    pub fields: Vec<(String, Node)>,
    /// The end of its last line, if a field can be added there.
    pub end: Option<usize>,
    /// One of the engine's own types, such as a texture.
    pub is_built_in: bool,
}

/// Either may be empty.
#[derive(Clone, Default)]
pub(super) struct Script {
    pub id: String,
    pub name: String,
}

pub(super) struct Node {
    pub span: Range<usize>,
    /// As far as the text tells.
    pub kind: Kind,
    pub data: Data,
}

pub(super) enum Data {
    Null,
    Boolean(bool),
    Number(f64),
    Text(String),
    /// Unity's text without quotes, which may also be a number or a list, as the script has it.
    Plain(String),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
    /// Another object of the same file.
    Local(String),
    Link(Target),
    Other,
}

/// An asset in another file.
#[derive(Clone, Default)]
pub(super) struct Target {
    pub id: Option<String>,
    pub path: Option<String>,
}

/// A field's type.
#[derive(Clone, Default)]
pub(super) enum Kind {
    #[default]
    Unknown,
    /// With its size in bytes.
    Whole(usize),
    Decimal,
    /// Whole in the file, and no script says whether it has to be.
    Number,
    Boolean,
    Text,
    Enum(Rc<[Label]>, usize),
    List(Box<Kind>),
    /// One of the scripts' classes, by its index.
    Class(usize),
    /// One of the engine's, whose parts are all of this kind.
    Vector(Box<Kind>),
    Link,
    /// The name of an object's script, which cannot be changed.
    Script,
}

/// A value to write.
pub(super) enum Literal {
    Null,
    Boolean(bool),
    Number(f64),
    Text(String),
    List(Vec<Literal>),
}

/// The text that a new value replaces, and all that comes before it.
pub(super) struct Slot<'a> {
    pub before: &'a str,
    pub old: &'a str,
    pub line_break: &'a str,
}

impl Kind {
    pub fn item(&self) -> &Self {
        if let Self::List(item) = self { item } else { &Self::Unknown }
    }

    pub fn is_whole(&self) -> bool {
        matches!(self, Self::Whole(_) | Self::Enum(..))
    }

    pub fn is_single(&self) -> bool {
        self.is_whole() || matches!(self, Self::Decimal | Self::Number | Self::Boolean | Self::Text)
    }

    /// Of a number as it is written.
    pub fn of_number(text: &str) -> Self {
        if text.contains(['.', 'e', 'E']) { Self::Decimal } else { Self::Number }
    }
}

impl Node {
    pub fn get(&self, name: &str) -> Option<&Self> {
        let Data::Map(fields) = &self.data else { return None };
        fields.iter().find(|(it, _)| it == name).map(|(_, node)| node)
    }

    pub fn text(&self) -> Option<&str> {
        if let Data::Text(text) | Data::Plain(text) = &self.data { Some(text) } else { None }
    }
}

/// Before the line break that follows `at`.
pub(super) fn line_end(text: &str, at: usize) -> usize {
    text[at..].find(['\r', '\n']).map_or(text.len(), |it| at + it)
}
