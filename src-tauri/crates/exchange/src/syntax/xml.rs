//! XML records. An element's attributes and children are its fields, and children of one name are a list.

use std::collections::HashSet;

use prumo_model::{Fields, Json};
use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::{ImportError, limits};

/// By their root elements. They would give tables of markup.
const OTHER_FORMATS: [(&str, &str); 5] = [
    ("Workbook", "Excel 2003's XML"),
    ("office:document", "flat OpenDocument files"),
    ("plist", "property lists"),
    ("svg", "SVG pictures"),
    ("html", "web pages"),
];

#[derive(Default)]
pub(crate) struct Element {
    name: String,
    attributes: Vec<(String, String)>,
    children: Vec<Element>,
    text: String,
}

pub(super) fn starts_as_xml(text: &str) -> bool {
    let text = text.trim();
    let first_tag = text.strip_prefix('<').and_then(|it| it.split([' ', '>', '\r', '\n']).next());
    first_tag.is_some_and(|tag| tag == "?xml" || text.ends_with(&format!("</{tag}>")))
}

pub(super) fn parse(text: &str) -> Result<Element, ImportError> {
    limits::VALUES.check(text.matches('=').count() + text.matches('<').count() / 2)?;
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut element, mut parents) = (Element::default(), Vec::new());
    loop {
        let at = reader.buffer_position() as usize;
        let broken = |cause: &dyn ToString| ImportError::syntax("XML", text, at, cause.to_string());
        match reader.read_event().map_err(|error| broken(&error))? {
            Event::Start(tag) => {
                if let Some((_, what)) =
                    OTHER_FORMATS.iter().find(|it| parents.is_empty() && it.0 == tag.name().0)
                {
                    return Err(ImportError::Unsupported(what));
                }
                parents.push(std::mem::replace(&mut element, opened(&tag).map_err(|error| broken(&error))?));
                limits::NESTING.check(parents.len())?;
            }
            Event::End(_) => {
                let closed = std::mem::replace(&mut element, parents.pop().unwrap_or_default());
                element.children.push(closed);
            }
            Event::Text(part) => element.text += &part.xml10_content(),
            Event::CData(part) => element.text += &part.xml10_content(),
            Event::GeneralRef(name) => {
                element.text +=
                    &unescape(&format!("&{};", name.xml10_content())).map_err(|error| broken(&error))?;
            }
            Event::Eof if !parents.is_empty() => {
                return Err(broken(&format!("<{}> is never closed", element.name)));
            }
            Event::Eof if element.children.len() == 1 => return Ok(element.children.remove(0)),
            Event::Eof => return Ok(element),
            _ => {}
        }
    }
}

fn opened(tag: &BytesStart<'_>) -> Result<Element, quick_xml::Error> {
    let mut attributes = Vec::new();
    for attribute in tag.attributes() {
        let attribute = attribute?;
        let name = attribute.key.0;
        if !name.starts_with("xmlns") && !name.ends_with("chemaLocation") && name != "xsi:nil" {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            attributes.push((name.to_owned(), value.into_owned()));
        }
    }
    Ok(Element { name: tag.name().0.to_owned(), attributes, ..Element::default() })
}

impl Element {
    fn is_value(&self) -> bool {
        self.attributes.is_empty() && self.children.is_empty()
    }
}

/// The elements that are items of a list, each by its parent's name and its own. XML does not mark them, and a wolf's
/// only drop must be read as a bear's two are.
pub(super) struct Lists(HashSet<(String, String)>);

impl Lists {
    pub fn of<'a>(roots: impl Iterator<Item = &'a Element>) -> Self {
        let (mut lists, mut waiting) = (HashSet::new(), Vec::new());
        for root in roots {
            // Records stand side by side, unless each has a name of its own, as in <mobs><rat/><wolf/></mobs>.
            let names: HashSet<&str> = root.children.iter().map(|it| it.name.as_str()).collect();
            if (names.len() == 1 || names.len() < root.children.len())
                && !root.children.iter().any(Element::is_value)
            {
                lists.extend(names.into_iter().map(|name| (root.name.as_str(), name)));
            }
            waiting.push(root);
        }
        while let Some(parent) = waiting.pop() {
            let mut seen = HashSet::new();
            for Element { name, .. } in &parent.children {
                let is_singular =
                    parent.name.strip_suffix('s').is_some_and(|it| it.eq_ignore_ascii_case(name));
                if !seen.insert(name) || is_singular || name == "li" {
                    lists.insert((&parent.name, name));
                }
            }
            waiting.extend(&parent.children);
        }
        Self(lists.into_iter().map(|(parent, name)| (parent.to_owned(), name.to_owned())).collect())
    }

    pub fn values(&self, root: &Element) -> Json {
        self.fields(root).into()
    }

    fn value(&self, element: &Element) -> Json {
        if element.is_value() {
            return Some(element.text.trim()).filter(|it| !it.is_empty()).into();
        }
        let mut fields = self.fields(element);
        // <drops><drop/><drop/></drops> is the list itself.
        let is_list = fields.len() == 1 && fields.values().all(Json::is_array);
        fields.values_mut().next().filter(|_| is_list).map(Json::take).unwrap_or_else(|| fields.into())
    }

    fn fields(&self, element: &Element) -> Fields {
        let mut fields = Fields::new();
        let children: HashSet<&str> = element.children.iter().map(|it| it.name.as_str()).collect();
        for (name, value) in &element.attributes {
            let mark = if children.contains(name.as_str()) { "@" } else { "" };
            fields.insert(format!("{mark}{name}"), value.as_str().into());
        }
        for child in &element.children {
            let is_item = self.0.contains(&(element.name.clone(), child.name.clone()));
            match fields.entry(&child.name).or_insert(if is_item {
                Json::Array(Vec::new())
            } else {
                Json::Null
            }) {
                Json::Array(items) => items.push(self.value(child)),
                place => *place = self.value(child),
            }
        }
        if !element.text.trim().is_empty() {
            let name = if fields.contains_key("value") { "#text" } else { "value" };
            fields.insert(name.to_owned(), element.text.trim().into());
        }
        fields
    }
}
