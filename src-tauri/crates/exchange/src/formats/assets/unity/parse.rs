//! Unity's YAML: a document for each object, under a line such as `--- !u!114 &11400000`.

use std::ops::Range;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, StrInput};

use crate::formats::assets::tree::{Contents, Data, Kind, Node, Object, Script, Target, line_end};
use crate::{ImportError, limits};

/// The class of MonoBehaviour, as which a ScriptableObject is saved.
const HEADER: &str = "--- !u!114 &";
pub(super) const MAIN_OBJECT: &str = "11400000";
const UNITYS_OWN: &str = "m_ObjectHideFlags m_CorrespondingSourceObject m_PrefabInstance m_PrefabAsset \
    m_PrefabParentObject m_PrefabInternal m_GameObject m_Enabled m_EditorHideFlags m_Script m_Name m_EditorClassIdentifier";

pub(super) fn file(text: &str, _: &str) -> Result<Contents, ImportError> {
    let bom = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut starts: Vec<usize> = text.match_indices("\n--- ").map(|(at, _)| at + 1).collect();
    starts.insert(0, bom);
    starts.push(text.len());
    let mut contents = Contents::default();
    for bounds in starts.windows(2) {
        let header_end = line_end(text, bounds[0]);
        if let Some(id) = text[bounds[0]..header_end].strip_prefix(HEADER) {
            let (copy, lines) = standard(text, header_end..bounds[1]);
            let mut reader = Reader { text, lines, parser: Parser::new_from_str(&copy), id: id.trim() };
            contents.objects.extend(reader.objects()?);
        }
    }
    contents.objects.sort_by_key(|it| it.id != MAIN_OBJECT);
    Ok(contents)
}

struct Line {
    start: usize,
    /// The spaces that the copy has before it.
    padding: usize,
    is_ascii: bool,
}

/// A copy of a document without what Unity writes and YAML forbids: a closing quote at the margin, and a letter that is
/// written as two halves.
fn standard(text: &str, span: Range<usize>) -> (String, Vec<Line>) {
    let (mut copy, mut lines, mut start, mut widest) = (String::new(), Vec::new(), span.start, 0);
    while start < span.end {
        let line = &text[start..line_end(text, start)];
        widest = widest.max(line.len() - line.trim_start_matches([' ', '-']).len());
        let padding = if line.starts_with(['\'', '"']) { widest.min(256) + 2 } else { 0 };
        copy.extend([&" ".repeat(padding), &*join_halves(line), "\n"]);
        lines.push(Line { start, padding, is_ascii: line.is_ascii() });
        start += line.len();
        start += if text[start..].starts_with("\r\n") { 2 } else { 1 };
    }
    (copy, lines)
}

fn join_halves(line: &str) -> String {
    let (mut joined, mut rest) = (String::new(), line);
    while let Some(at) = rest.find("\\uD") {
        let half = |at: usize| u16::from_str_radix(rest.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
        let letter =
            half(at).zip(half(at + 6)).and_then(|it| char::decode_utf16(<[u16; 2]>::from(it)).next()?.ok());
        let (new, length) = match letter.filter(|it| it.len_utf16() == 2) {
            Some(letter) => (format!("\\U{:08X}", u32::from(letter)), 12),
            None => ("\\uD".to_owned(), 3),
        };
        joined.extend([&rest[..at], &new]);
        rest = &rest[at + length..];
    }
    joined + rest
}

struct Reader<'a> {
    text: &'a str,
    lines: Vec<Line>,
    parser: Parser<'a, StrInput<'a>>,
    id: &'a str,
}

impl<'a> Reader<'a> {
    fn place(&self, mark: Marker) -> usize {
        let Some(line) = self.lines.get(mark.line().saturating_sub(1)) else {
            return self.lines.last().map_or(0, |it| line_end(self.text, it.start));
        };
        let column = mark.col().saturating_sub(line.padding);
        let rest = &self.text[line.start..];
        let offset = if line.is_ascii { column } else { rest.chars().take(column).map(char::len_utf8).sum() };
        line.start + rest.floor_char_boundary(offset)
    }

    fn next(&mut self) -> Result<(Event<'a>, Range<usize>), ImportError> {
        match self.parser.next() {
            Some(Ok((event, span))) => Ok((event, self.place(span.start)..self.place(span.end))),
            Some(Err(error)) => {
                Err(ImportError::syntax("asset", self.text, self.place(*error.marker()), error.info()))
            }
            None => Err(ImportError::syntax("asset", self.text, self.text.len(), "it ends too soon")),
        }
    }

    /// The document's object, and those that it holds by `[SerializeReference]`.
    fn objects(&mut self) -> Result<Vec<Object>, ImportError> {
        self.next()?;
        self.next()?;
        let first = self.next()?;
        let start = first.1.start;
        let document = self.node(first, start, 0)?;
        let Some(body) = fields(document).into_iter().next().map(|it| it.1) else {
            return Err(ImportError::syntax("asset", self.text, start, "expected MonoBehaviour:"));
        };
        let text = |name| body.get(name).and_then(Node::text).unwrap_or_default();
        let class = text("m_EditorClassIdentifier").rsplit([':', '.']).next().unwrap_or_default().to_owned();
        let script = match body.get("m_Script").map(|it| &it.data) {
            Some(Data::Link(Target { id: Some(id), .. })) => Script { id: id.clone(), name: class },
            _ => Script { id: class.clone(), name: class },
        };
        let (name, end) = (Some(text("m_Name").to_owned()), Some(line_end(self.text, body.span.end)));
        let mut own = fields(body);
        own.retain(|(name, _)| !UNITYS_OWN.split(' ').any(|it| it == name));
        let is_registry =
            |(name, node): &mut (String, Node)| name == "references" && node.get("RefIds").is_some();
        let registry: Vec<_> = own.extract_if(.., is_registry).flat_map(|(_, it)| fields(it)).collect();
        let held = registry
            .into_iter()
            .flat_map(|(_, it)| if let Data::List(items) = it.data { items } else { Vec::new() });
        let main = Object { id: self.id.to_owned(), name, script, fields: own, end, is_built_in: false };
        Ok([main].into_iter().chain(held.filter_map(|it| self.held(it))).collect())
    }

    fn held(&self, entry: Node) -> Option<Object> {
        let id = format!("{}/{}", self.id, entry.get("rid")?.text()?);
        let class = entry.get("type")?.get("class")?.text()?.rsplit('/').next()?.to_owned();
        let data = fields(entry).into_iter().find(|(name, _)| name == "data")?.1;
        Some(Object {
            id,
            script: Script { id: class.clone(), name: class },
            fields: fields(data),
            ..Object::default()
        })
    }

    /// `after` is the end of its key's colon, where an empty value or a list starts.
    fn node(
        &mut self,
        (event, span): (Event<'a>, Range<usize>),
        after: usize,
        depth: usize,
    ) -> Result<Node, ImportError> {
        limits::NESTING.check(depth)?;
        let (span, data) = match event {
            Event::Scalar(text, ScalarStyle::Plain, ..) if text.is_empty() => {
                (after..after + usize::from(self.text[after..].starts_with(' ')), Data::Plain(String::new()))
            }
            Event::Scalar(text, ScalarStyle::Plain, ..) => (span, Data::Plain(text.into())),
            Event::Scalar(text, ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted, ..) => {
                (span.start..span.start + quoted_length(&self.text[span.start..]), Data::Text(text.into()))
            }
            Event::SequenceStart(..) => {
                let (mut items, mut end) = (Vec::new(), after);
                let is_inline = self.text[after..].trim_start().starts_with('[');
                loop {
                    match self.next()? {
                        (Event::SequenceEnd, last) if is_inline => {
                            break (after..self.past(last.start), Data::List(items));
                        }
                        (Event::SequenceEnd, _) => break (after..end, Data::List(items)),
                        item => {
                            let dash = self.text[end..].find(['-', '[', ',']).map_or(end, |at| end + at + 1);
                            let item = self.node(item, dash, depth + 1)?;
                            end = item.span.end;
                            items.push(item);
                        }
                    }
                }
            }
            Event::MappingStart(..) => self.mapping(span.start, depth)?,
            _ => (span, Data::Other),
        };
        let kind = match data {
            Data::Text(_) => Kind::Text,
            Data::List(_) => Kind::List(Box::default()),
            Data::Null | Data::Link(_) | Data::Local(_) => Kind::Link,
            _ => Kind::Unknown,
        };
        Ok(Node { span, kind, data })
    }

    fn past(&self, sign: usize) -> usize {
        self.text.ceil_char_boundary(sign + 1)
    }

    fn mapping(&mut self, start: usize, depth: usize) -> Result<(Range<usize>, Data), ImportError> {
        let (mut fields, mut end) = (Vec::<(String, Node)>::new(), start);
        loop {
            match self.next()? {
                (Event::MappingEnd, last) => {
                    end = if self.text[start..].starts_with('{') { self.past(last.start) } else { end };
                    break;
                }
                (Event::Scalar(name, ..), key) => {
                    let colon = self.text[key.end..].find(':').map_or(key.end, |at| key.end + at + 1);
                    let first = self.next()?;
                    let node = self.node(first, colon, depth + 1)?;
                    end = node.span.end;
                    fields.extend((name != "serializedVersion").then(|| (name.into_owned(), node)));
                }
                (_, key) => {
                    return Err(ImportError::syntax(
                        "asset",
                        self.text,
                        key.start,
                        "expected a field's name",
                    ));
                }
            }
        }
        let text = |name: &str| fields.iter().find(|it| it.0 == name).and_then(|it| it.1.text());
        let data = match (text("fileID"), text("guid"), text("rid").filter(|_| fields.len() == 1)) {
            (Some("0"), ..) | (_, _, Some("-1" | "-2")) => Data::Null,
            (Some(object), Some(guid), _) => {
                Data::Link(Target { id: Some(format!("{guid}:{object}")), path: None })
            }
            (Some(object), None, _) => Data::Local(object.to_owned()),
            (_, _, Some(held)) => Data::Local(format!("{}/{held}", self.id)),
            _ => Data::Map(fields),
        };
        Ok((start..end, data))
    }
}

fn fields(node: Node) -> Vec<(String, Node)> {
    if let Data::Map(fields) = node.data { fields } else { Vec::new() }
}

/// Of the quoted text at the start. The parser's own span takes in the spaces and the comment after it.
fn quoted_length(text: &str) -> usize {
    let (bytes, mut at) = (text.as_bytes(), 1);
    while at < bytes.len() {
        match (bytes[0], bytes[at], bytes.get(at + 1)) {
            (b'"', b'\\', _) | (b'\'', b'\'', Some(b'\'')) => at += 2,
            (opener, sign, _) if opener == sign && sign.is_ascii() => return at + 1,
            _ => at += 1,
        }
    }
    text.len()
}
